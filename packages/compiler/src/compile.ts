import { compileShader, targetOptions, type Inspection, type ShaderStats } from "@wavesmith/aco";
import {
  cloneShader,
  CompileError,
  parseShader,
  printShader,
  Stage,
  validateShader,
  type Shader,
} from "@wavesmith/ir";
import type { PipelineState, R600Binary, ShaderBinary } from "@wavesmith/isa";
import type { Chip as R600Chip } from "@wavesmith/isa/r600";
import { defaultPipeline, runPasses, type Pipeline, type TargetOptions } from "@wavesmith/passes";
import type { R600Lowering, R600Stats } from "@wavesmith/r600";
import { readSpirv, type SpecializationValue } from "@wavesmith/spirv";
import { r600BackEnd } from "./r600/load.ts";
import { checkInputSize } from "./source.ts";
import { keepingSpecimens } from "./specimens.ts";
import {
  resolveR600Target,
  resolveTarget,
  type R600Target,
  type UntypedChoice,
  type TargetChoice,
} from "./target.ts";
import type { StageName } from "./tools.ts";

/** A SPIR-V module, text IR, or a shader in memory, which is left as it was. */
export type ShaderInput = Uint8Array | Uint32Array | string | Shader;

export interface ReadOptions {
  /** The input's name, for messages. */
  readonly file?: string;
  /** Chooses among a module's entry points, as `stage` does. */
  readonly entryPoint?: string;
  readonly stage?: StageName;
  /** Values for specialization constants, by id. */
  readonly specialization?:
    ReadonlyMap<number, SpecializationValue> | Readonly<Record<number, SpecializationValue>>;
  /** Checks the program after every step, which is slower. */
  readonly validate?: boolean;
}

export interface CompileOptions extends ReadOptions, TargetChoice {
  /** Spills rather than use more vector registers than this. */
  readonly maxVgprs?: number;
  readonly pipeline?: PipelineState;
  /** Each step adds its milliseconds here, under its name. */
  readonly timings?: Map<string, number>;
  /** Sees the program as text after each step: first IR, then machine IR. */
  readonly afterPass?: (name: string, text: string) => void;
  /** Also gives an `inspection`. */
  readonly inspect?: boolean;
  /** For the R600 family: lowerings to leave out, to see what each is for. The code may then be wrong. */
  readonly skipLowerings?: readonly R600Lowering[];
}

export interface CompiledShader {
  readonly code: Uint8Array;
  readonly stats: ShaderStats;
  /** The code with what a driver needs to run it. */
  readonly binary: ShaderBinary;
  /** Live registers and the explanation of occupancy, if they were asked for. */
  readonly inspection?: Inspection;
}

export interface R600CompiledShader {
  readonly code: Uint8Array;
  readonly stats: R600Stats;
  readonly binary: R600Binary;
  readonly inspection?: undefined;
}

/** What a target that is known only at run time may give. `"gprs" in stats` tells the R600 family. */
export type AnyCompiledShader = CompiledShader | R600CompiledShader;

/**
 * Throws a CompileError for a shader that is wrong, too large, or needs something that the target lacks.
 * A target that is typed as any string is taken for GCN or RDNA; if it may not be, use `AnyCompiledShader`.
 */
export function compile(input: ShaderInput, options: CompileOptions & UntypedChoice): CompiledShader;
export function compile(
  input: ShaderInput,
  options: CompileOptions & { readonly target: R600Target },
): R600CompiledShader;
export function compile(input: ShaderInput, options?: CompileOptions): CompiledShader;
export function compile(input: ShaderInput, options: CompileOptions = {}): AnyCompiledShader {
  const r600Chip = resolveR600Target(options);
  const bytes = ArrayBuffer.isView(input) ? input.byteLength : Infinity;
  return keepingSpecimens(bytes, () =>
    r600Chip ? compileForR600(input, r600Chip, options) : compileForGcn(input, options),
  );
}

function compileForR600(input: ShaderInput, chip: R600Chip, options: CompileOptions): R600CompiledShader {
  const { validate, pipeline, timings, afterPass, skipLowerings: skip } = options;
  if (options.maxVgprs !== undefined)
    throw new CompileError(
      "unsupported",
      `a limit on registers needs spilling, which ${chip.name} does not have`,
    );
  const shader = readTimed(input, options);
  const { binary, stats } = r600BackEnd().compileR600(shader, chip, {
    validate,
    pipeline,
    timings,
    afterPass,
    skip,
  });
  return { code: binary.code, stats, binary };
}

function compileForGcn(input: ShaderInput, options: CompileOptions): CompiledShader {
  const { chip, waveSize } = resolveTarget(options);
  const { validate, maxVgprs, pipeline, timings, afterPass, inspect } = options;
  const shader = optimise(input, options);
  const { binary, stats, inspection } = compileShader(shader, {
    chip,
    waveSize,
    validate,
    maxVgprs,
    pipeline,
    timings,
    afterPass,
    inspect,
  });
  const { code } = binary;
  return inspection ? { code, stats, binary, inspection } : { code, stats, binary };
}

/** The IR as the back end gets it. */
export function optimise(input: ShaderInput, options: CompileOptions = {}): Shader {
  const pipeline = targetPipeline(options);
  const shader = readTimed(input, options);
  applyPasses(shader, pipeline, options);
  return shader;
}

/** The passes that `compile` runs on the IR. */
export function targetPipeline(
  options: TargetChoice & Pick<CompileOptions, "skipLowerings">,
): Pipeline<Shader> {
  const r600Chip = resolveR600Target(options);
  return r600Chip
    ? r600BackEnd().r600Pipeline(r600Chip, options.skipLowerings)
    : defaultPipeline(passOptions(options));
}

function readTimed(input: ShaderInput, options: CompileOptions): Shader {
  const { timings } = options;
  const start = timings ? performance.now() : 0;
  const shader = readShader(input, options);
  timings?.set("read", (timings.get("read") ?? 0) + performance.now() - start);
  return shader;
}

/** Runs a pipeline in place, with the checks, timings and dumps that `options` ask for. */
export function applyPasses(shader: Shader, pipeline: Pipeline<Shader>, options: CompileOptions): void {
  const { validate, timings, afterPass } = options;
  const dump = (name: string, result: Shader, changed: boolean): void => {
    if (changed) afterPass?.(name, printShader(result));
  };
  runPasses(shader, pipeline, { validate, timings, afterPass: afterPass && dump });
}

/** What passes need to know about a target. */
export function passOptions(choice: TargetChoice): TargetOptions {
  const r600Chip = resolveR600Target(choice);
  if (r600Chip) return r600BackEnd().targetOptions(r600Chip);
  const { chip, waveSize } = resolveTarget(choice);
  return targetOptions(chip, waveSize);
}

/** The IR before any pass. With `raw`, nothing is folded while reading either. */
export function readShader(
  input: ShaderInput,
  options: ReadOptions & { readonly raw?: boolean } = {},
): Shader {
  const { file, entryPoint, raw } = options;
  if (typeof input === "string") {
    checkInputSize(input.length, file);
    return parseShader(input.replace(/^\uFEFF/, ""), file);
  }
  if (!ArrayBuffer.isView(input)) return cloneShader(checkIsShader(input));
  checkInputSize(input.byteLength, file);
  const bytes = new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  const stage = options.stage && Stage[options.stage];
  const shader = readSpirv(bytes, {
    file,
    entryPoint,
    stage,
    raw,
    specialization: toMap(options.specialization),
  });
  if (options.validate) validateShader(shader);
  return shader;
}

/** Callers in plain JavaScript can pass anything. */
function checkIsShader(input: Shader): Shader {
  if (input?.body) return input;
  throw new CompileError("invalid", "the input must be SPIR-V in a Uint8Array, text IR, or a Shader");
}

function toMap(values: ReadOptions["specialization"]): ReadonlyMap<number, SpecializationValue> | undefined {
  if (values === undefined || "get" in values) return values;
  return new Map(Object.entries(values).map(([id, value]) => [Number(id), value]));
}
