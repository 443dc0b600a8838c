/** Runs a shader of any stage on made-up inputs, so that a test can compare it before and after a pass. */
import { alignUp, Stage, type Shader } from "@wavesmith/ir";
import type { Triple } from "../../core/engine.ts";
import { EmulatorError } from "../../core/error.ts";
import { WaveStatus, workgroupIds } from "../../core/scheduler.ts";
import { workgroupInvocations } from "../engine.ts";
import { Program } from "../program.ts";
import { collectOutputs, fillInputs } from "../variables.ts";
import { createWaves, type Wave, type Workgroup } from "../wave.ts";
import { SeededEnvironment } from "./seeded-environment.ts";

export interface ObserveOptions {
  /** Chooses the contents of everything that the shader reads; 0 by default. */
  readonly seed?: number;
  /** 64 by default. */
  readonly waveSize?: 32 | 64;
  /** The shader whose variables give the contents their types, if a pass has changed or removed this one's. */
  readonly original?: Shader;
  /** The first words of some memory, named as in `Observation.memory`, or of `push constants`. */
  readonly contents?: Readonly<Record<string, ArrayLike<number>>>;
  /** Of a compute or task shader; two along x by default. */
  readonly workgroups?: Triple;
  /** The vertices or fragments; 64 by default. Fragments are rounded up to whole quads. */
  readonly invocations?: number;
  readonly viewIndex?: number;
  /** Lets helper lanes' lowered stores and atomics reach memory, as on hardware that does not mask them. */
  readonly helperWrites?: boolean;
  /** The most instructions that all waves together may run; a million by default. */
  readonly stepLimit?: number;
}

export interface TaskLaunch {
  readonly workgroup: Triple;
  readonly counts: Triple;
  readonly payload: Uint8Array;
}

/** Equal for shaders that behave alike. */
export interface Observation {
  /**
   * The words of each buffer, image and page of global memory that has changed: `0:1` by set and binding,
   * `0:1[2]` in an array, `@name` without a binding, `counters 0`, or `global 0x100`.
   */
  readonly memory: Record<string, Uint32Array>;
  /**
   * Each invocation's value at a location such as `slot 3.1` or `position[0].2`. What is unwritten or discarded
   * is zero, and a location that is all zeros is left out.
   */
  readonly outputs: Record<string, number[]>;
  /** The invocations that began as helpers. */
  readonly helpers: number[];
  /** The others that were demoted or terminated. */
  readonly discarded: number[];
  /** Those that start at least one workgroup. */
  readonly launches: TaskLaunch[];
}

const TASK_COUNT = "task_count[0].0";

/** Waves run in order, each up to its next barrier, so that a pass does not change how they interleave. */
export function observeShader(shader: Shader, options: ObserveOptions = {}): Observation {
  const {
    seed = 0,
    waveSize = 64,
    original = shader,
    contents = {},
    viewIndex = 0,
    helperWrites = false,
  } = options;
  const hasWorkgroups = shader.stage === Stage.compute || shader.stage === Stage.task;
  const workgroups: Triple = hasWorkgroups ? (options.workgroups ?? [2, 1, 1]) : [1, 1, 1];
  const invocations = hasWorkgroups
    ? workgroupInvocations(shader)
    : alignUp(options.invocations ?? 64, shader.stage === Stage.fragment ? 4 : 1);
  const environment = new SeededEnvironment({
    seed,
    original,
    contents,
    workgroups,
    viewIndex,
    helperWrites,
  });
  const program = new Program(shader, waveSize);
  const observation: Observation = { memory: {}, outputs: {}, helpers: [], discarded: [], launches: [] };

  let stepsLeft = options.stepLimit ?? 1_000_000;
  for (const id of workgroupIds(workgroups)) {
    const waves = createWaves(program, environment, id, invocations);
    for (const wave of waves) beginWave(wave, environment);
    stepsLeft = runInOrder(waves, stepsLeft);
    for (const wave of waves) endWave(wave, observation);
    if (shader.stage === Stage.task) observation.launches.push(...launchesOf(waves[0].workgroup));
    else Object.assign(observation.outputs, outputsOf(waves[0].workgroup, invocations));
  }
  return { ...observation, memory: environment.changedMemory() };
}

/** Returns the steps that are left. */
function runInOrder(waves: readonly Wave[], steps: number): number {
  let running = waves;
  while (running.length > 0) {
    for (const wave of running) {
      try {
        wave.status = WaveStatus.Running;
        steps -= wave.run(steps);
        if (wave.status === WaveStatus.Running)
          throw new EmulatorError("step-limit", "the run passes its step limit");
      } catch (error) {
        if (!(error instanceof EmulatorError)) throw error;
        throw error.at({ workgroup: wave.workgroup.id, wave: wave.index, ...wave.place() });
      }
    }
    running = running.filter(({ status }) => status === WaveStatus.AtBarrier);
  }
  return steps;
}

function beginWave(wave: Wave, environment: SeededEnvironment): void {
  const isFragment = wave.program.shader.stage === Stage.fragment;
  for (const lane of wave.lanes) {
    wave.beganAsHelper[lane] = wave.isHelper[lane] =
      isFragment && environment.beginsAsHelper(wave.invocation(lane));
  }
  fillInputs(wave);
}

function endWave(wave: Wave, observation: Observation): void {
  collectOutputs(wave);
  for (let lane = 0; lane < wave.laneCount; lane++) {
    if (!wave.isHelper[lane]) continue;
    const invocation = wave.invocation(lane);
    observation[wave.beganAsHelper[lane] ? "helpers" : "discarded"].push(invocation);
    for (const { values } of wave.workgroup.outputs.values()) values[invocation] = 0;
  }
}

function outputsOf({ outputs }: Workgroup, invocations: number): Record<string, number[]> {
  const written = [...outputs].filter(([, { values }]) => values.some((value) => value !== 0));
  return Object.fromEntries(
    written.map(([location, { values }]) => [
      location,
      Array.from({ length: invocations }, (_, index) => values[index] ?? 0),
    ]),
  );
}

/** Without a launch instruction, a task count output launches with the whole payload. */
function launchesOf({ id, launch, outputs, payload }: Workgroup): TaskLaunch[] {
  const counts: Triple = launch?.counts ?? [outputs.get(TASK_COUNT)?.values[0] ?? 0, 1, 1];
  if (counts.includes(0)) return [];
  const bytes = new Uint8Array(payload.buffer);
  return [
    { workgroup: id, counts, payload: launch ? bytes.slice(launch.base, launch.base + launch.size) : bytes },
  ];
}
