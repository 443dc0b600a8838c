import type { Instr, Variable } from "@wavesmith/ir";
import type { Triple } from "../core/engine.ts";
import type { FaultPlace } from "../core/error.ts";
import { hashWords } from "../core/fingerprint.ts";
import { WaveStatus, type ScheduledWave } from "../core/scheduler.ts";
import type { Trace } from "../core/trace.ts";
import type { FragmentBatch } from "../graphics/fragments.ts";
import type { PixelPlace } from "../graphics/samples.ts";
import type { Resource } from "../resources/bindings.ts";
import type { LocatedScalar } from "./locations.ts";
import type { Program } from "./program.ts";
import { Tracer } from "./tracer.ts";

/** One decoded instruction, run for the wave's active lanes. */
export type Step = (wave: Wave) => void;

/** Something that each lane has or does. */
export type PerLane<Result> = (wave: Wave, lane: number) => Result;

/** A byte in memory. */
export interface Cell {
  readonly view: DataView;
  readonly at: number;
}

/** What a run gives a shader from outside. */
export interface Environment {
  readonly workgroups: Triple;
  readonly pushConstants: DataView;
  /** Whether helper lanes' lowered stores and atomics reach memory. */
  readonly helpersWrite: boolean;
  descriptor<Part extends keyof Resource>(
    part: Part,
    variable: Variable,
    element: number,
  ): NonNullable<Resource[Part]>;
  global(address: number, size: number): Cell;
  /** One word of a system value that does not follow from the lane's place in its dispatch. */
  systemValue(instr: Instr, invocation: number, component: number): number;
  input(scalar: LocatedScalar, invocation: number): number;
  /** Only a draw's fragments have these. */
  readonly pixels?: Pixels;
}

export interface Pixels {
  readonly batch: FragmentBatch;
  interpolate(scalar: LocatedScalar, lane: number, place: PixelPlace): number;
}

export interface Output {
  readonly scalar: LocatedScalar;
  /** By invocation. */
  readonly values: number[];
}

export interface Launch {
  readonly counts: Triple;
  readonly base: number;
  readonly size: number;
}

/** Memory starts with this in every byte, so that a missing initialisation shows. */
const UNWRITTEN = 0xcd;

export class Workgroup {
  readonly id: Triple;
  readonly shared: DataView;
  readonly payload: DataView;
  /** By the name of a location. */
  readonly outputs = new Map<string, Output>();
  launch: Launch | undefined = undefined;

  constructor({ storage }: Program, id: Triple) {
    this.id = id;
    const shared = new Uint8Array(storage.sharedSize).fill(UNWRITTEN);
    for (const { start, size } of storage.zeroedShared) shared.fill(0, start, start + size);
    this.shared = new DataView(shared.buffer);
    this.payload = new DataView(new Uint8Array(storage.payloadSize).fill(UNWRITTEN).buffer);
  }

  valuesAt(scalar: LocatedScalar): number[] {
    let output = this.outputs.get(scalar.location);
    if (!output) this.outputs.set(scalar.location, (output = { scalar, values: [] }));
    return output.values;
  }
}

const FINISHED = 2 ** 31 - 1;

/**
 * Each lane waits at a step of its own, and the wave runs those that wait at the earliest.
 * Steps are in program order, so that reconverges lanes exactly where their if or loop ends.
 */
export class Wave implements ScheduledWave {
  status = WaveStatus.Running;
  readonly program: Program;
  readonly environment: Environment;
  readonly workgroup: Workgroup;
  /** The wave's place in its workgroup. */
  readonly index: number;
  readonly laneCount: number;
  readonly words: Uint32Array;
  /** Each lane's own memory in turn. */
  readonly privateMemory: DataView;
  /** The active lanes, in ascending order. */
  readonly lanes: number[] = [];
  /** The lane being worked on, for messages. */
  lane: number | undefined = undefined;
  readonly beganAsHelper: boolean[] = [];
  /** Set for helpers, and for lanes that were demoted or terminated. */
  readonly isHelper: boolean[] = [];
  /** How often the wave has changed memory. */
  changes = 0;
  /** Only kept up for the lanes that are not active. */
  private readonly waitsAt: Int32Array;
  /** The earliest step at which one of those waits. */
  private othersWaitAt = FINISHED;
  private current = 0;
  private next = 0;
  private isStalled = false;
  private tracer: Tracer | undefined = undefined;

  constructor(
    program: Program,
    environment: Environment,
    workgroup: Workgroup,
    index: number,
    lanes: number,
  ) {
    this.program = program;
    this.environment = environment;
    this.workgroup = workgroup;
    this.index = index;
    this.laneCount = lanes;
    this.words = program.initialWords.slice();
    this.privateMemory = new DataView(new ArrayBuffer(program.storage.privateSize * lanes));
    this.waitsAt = new Int32Array(lanes);
    this.reconverge();
  }

  /** The lane's number in its workgroup. */
  invocation(lane: number): number {
    return this.index * this.program.waveSize + lane;
  }

  get width(): number {
    return this.laneCount;
  }

  follow(lane: number, report: Trace["report"]): void {
    this.tracer = new Tracer(lane, report);
  }

  run(budget: number): number {
    const { steps } = this.program;
    let count = 0;
    this.isStalled = false;
    for (; count < budget && this.status === WaveStatus.Running && !this.isStalled; count++) {
      this.current = this.next++;
      if (this.tracer) this.tracer.execute(this.current, this);
      else steps[this.current](this);
    }
    return count;
  }

  /** Gives up the wave's turn, to try the same step again in the next. */
  stall(): void {
    this.next = this.current;
    this.isStalled = true;
  }

  /** Makes a lane wait at a step. Call `reconverge` once every active lane has been sent somewhere. */
  send(lane: number, step: number): void {
    this.waitsAt[lane] = step;
  }

  jump(step: number): void {
    if (step < this.othersWaitAt) {
      this.next = step;
      return;
    }
    for (const lane of this.lanes) this.send(lane, step);
    this.reconverge();
  }

  /** Ends the active lanes. */
  finish(): void {
    this.jump(FINISHED);
  }

  reconverge(): void {
    const { waitsAt, lanes } = this;
    let earliest = FINISHED;
    for (let lane = 0; lane < waitsAt.length; lane++) earliest = Math.min(earliest, waitsAt[lane]);
    lanes.length = 0;
    this.othersWaitAt = FINISHED;
    for (let lane = 0; lane < waitsAt.length; lane++) {
      if (waitsAt[lane] === earliest) lanes.push(lane);
      else this.othersWaitAt = Math.min(this.othersWaitAt, waitsAt[lane]);
    }
    this.next = earliest;
    if (earliest === FINISHED) this.status = WaveStatus.Finished;
  }

  /** Whether every lane that has not ended is active. */
  isConverged(): boolean {
    return this.waitsAt.filter((step) => step !== FINISHED).length === this.lanes.length;
  }

  place(): FaultPlace {
    return { ...this.program.placeOf(this.current), lane: this.lane };
  }

  fingerprint(): number {
    return hashWords(this.words, hashWords(this.waitsAt, this.next ^ Math.imul(this.changes, 0x9e3779b1)));
  }
}

/** The waves of a workgroup of `invocations` lanes. */
export function createWaves(
  program: Program,
  environment: Environment,
  id: Triple,
  invocations: number,
): Wave[] {
  const { waveSize } = program;
  const workgroup = new Workgroup(program, id);
  return Array.from({ length: Math.ceil(invocations / waveSize) }, (_, index) => {
    const lanes = Math.min(waveSize, invocations - index * waveSize);
    return new Wave(program, environment, workgroup, index, lanes);
  });
}

/** A step that acts on each active lane in turn. A fault in it names the lane. */
export function eachLane(action: PerLane<void>): Step {
  return (wave) => {
    for (const lane of wave.lanes) {
      wave.lane = lane;
      action(wave, lane);
    }
    wave.lane = undefined;
  };
}
