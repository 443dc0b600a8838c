/** Runs a program as it was written and as it was compiled, and compares what the two leave in memory. */
import { compile, optimise } from "@wavesmith/compiler";
import {
  GcnEngine,
  GcnGraphicsEngine,
  IrEngine,
  IrGraphicsEngine,
  type Engine,
  type GpuBuffer,
  type GraphicsEngine,
} from "@wavesmith/emulator";
import { R600Engine, R600GraphicsEngine } from "@wavesmith/emulator/r600";
import { cloneShader, CompileError, Stage, type Shader } from "@wavesmith/ir";
import { findChip as findR600Chip, type Chip as R600Chip, type R600Binary } from "@wavesmith/isa/r600";
import { compileR600 } from "@wavesmith/r600";
import { seededDraw, VERTEX_SHADER } from "./frame.ts";
import type { RandomProgram } from "./generate.ts";
import { MOST_LANES, RESULT_BYTES, seededDispatch } from "./interface.ts";

export interface Target {
  /** A chip; `ir` for the optimised IR; or `ir:CHIP` for the IR as it is optimised for that chip. */
  readonly name: string;
  readonly waveSize: 32 | 64;
}

export interface Fault {
  /** `unsupported` is the compiler's refusal; `error` is anything else that it or an engine throws. */
  readonly kind: "mismatch" | "error" | "unsupported";
  readonly message: string;
}

/** The engine that runs a shader on a target. Every step of the compiler is validated. */
export function compiledEngine(shader: Shader, { name, waveSize }: Target, maxVgprs?: number): Engine {
  const options = { waveSize, maxVgprs, validate: true };
  const [kind, chip] = name.split(":");
  if (kind === "ir") return new IrEngine(optimise(shader, { ...options, target: chip }), { waveSize });
  const r600 = findR600Chip(name);
  if (r600) return new R600Engine(r600Binary(shader, r600));
  return new GcnEngine(compile(shader, { ...options, target: name }).binary);
}

function compiledGraphicsEngine(
  shader: Shader,
  { name, waveSize }: Target,
  maxVgprs?: number,
): GraphicsEngine {
  const options = { waveSize, maxVgprs, validate: true };
  const [kind, chip] = name.split(":");
  const r600 = findR600Chip(name);
  if (r600) return new R600GraphicsEngine(r600Binary(VERTEX_SHADER, r600), r600Binary(shader, r600));
  if (kind !== "ir") {
    const build = (stage: Shader) => compile(stage, { ...options, target: name }).binary;
    return new GcnGraphicsEngine(build(VERTEX_SHADER), build(shader));
  }
  const [vertex, fragment] = [VERTEX_SHADER, shader].map((stage) =>
    optimise(stage, { ...options, target: chip }),
  );
  return new IrGraphicsEngine(vertex, fragment, { waveSize });
}

/** The family has no spilling, so a program with too many values is refused like one with a feature that it lacks. */
function r600Binary(shader: Shader, chip: R600Chip): R600Binary {
  try {
    return compileR600(cloneShader(shader), chip, { validate: true }).binary;
  } catch (error) {
    throw error instanceof CompileError && error.kind === "limit"
      ? new CompileError("unsupported", error.message)
      : error;
  }
}

/** The buffers and colour targets after a run of the unoptimised IR. */
export function referenceRun({ shader, seed }: RandomProgram, waveSize: 32 | 64): GpuBuffer[] {
  if (shader.stage === Stage.compute) return run(new IrEngine(shader, { waveSize }), seed);
  return run(new IrGraphicsEngine(VERTEX_SHADER, shader, { waveSize }), seed);
}

export function findFault(
  program: RandomProgram,
  target: Target,
  expected = referenceRun(program, target.waveSize),
): Fault | undefined {
  const { shader, maxVgprs, seed, inexact } = program;
  const engineFor = shader.stage === Stage.compute ? compiledEngine : compiledGraphicsEngine;
  return faultOf(() =>
    firstDifference(expected, run(engineFor(shader, target, maxVgprs), seed, seed, inexact)),
  );
}

/** `check` describes a mismatch, or throws. */
export function faultOf(check: () => string | undefined): Fault | undefined {
  try {
    const message = check();
    return message === undefined ? undefined : { kind: "mismatch", message };
  } catch (error) {
    const isRefusal = error instanceof CompileError && error.kind === "unsupported";
    return { kind: isRefusal ? "unsupported" : "error", message: String(error) };
  }
}

/** `order` chooses how waves interleave. */
export function run(
  engine: Engine | GraphicsEngine,
  seed: number,
  order = seed,
  inexact = false,
): GpuBuffer[] {
  const { dispatch, buffers } = seededDispatch(seed);
  if ("dispatch" in engine) {
    engine.dispatch({ ...dispatch, seed: order, inexact });
    return buffers;
  }
  const { draw, targets } = seededDraw(dispatch);
  engine.draw({ ...draw, seed: order, inexact });
  return [...targets, ...buffers];
}

export function firstDifference(
  expected: readonly GpuBuffer[],
  actual: readonly GpuBuffer[],
): string | undefined {
  for (const [index, { name, bytes, view }] of expected.entries()) {
    if (Buffer.compare(bytes, actual[index].bytes) === 0) continue;
    const at = bytes.findIndex((byte, offset) => byte !== actual[index].bytes[offset]) & ~7;
    const element = at / RESULT_BYTES;
    const lane = element % MOST_LANES;
    const place = name === "results" ? `results[${element - lane} + lane ${lane}]` : `${name} at byte ${at}`;
    const hex = (source: DataView): string => `0x${source.getBigUint64(at, true).toString(16)}`;
    return `${place} should be ${hex(view)}, but is ${hex(actual[index].view)}`;
  }
  return undefined;
}
