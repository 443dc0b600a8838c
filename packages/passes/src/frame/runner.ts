/** Runs a pipeline over any kind of program: a shader here, machine code in a back end. */
import { validateShader, type Shader } from "@wavesmith/ir";

export interface Pass<Unit> {
  readonly name: string;
  /** Returns false if it changed nothing. */
  readonly run: (unit: Unit) => unknown;
}

/** Runs `passes`, then `cleanup` if they changed anything; and so again, until they do not or `rounds` are done. */
export interface Rounds<Unit> {
  readonly passes: Pipeline<Unit>;
  readonly cleanup: Pipeline<Unit>;
  readonly rounds: number;
}

/** Runs `passes` only on a program for which they are worth the time. */
export interface Conditional<Unit> {
  readonly passes: Pipeline<Unit>;
  readonly when: (unit: Unit) => boolean;
}

type Step<Unit> = Pass<Unit> | Rounds<Unit> | Conditional<Unit>;

export type Pipeline<Unit> = readonly Step<Unit>[];

export interface RunOptions<Unit> {
  /** Checks the result of each pass, and throws if it is broken. */
  readonly validate?: (unit: Unit) => void;
  /** Sees the result of each pass before it is validated, for dumps. */
  readonly afterPass?: (name: string, unit: Unit, changed: boolean) => void;
  /** Each pass adds its milliseconds here, under its name. */
  readonly timings?: Map<string, number>;
}

/** A pass left its program broken, which is a bug in the compiler. */
export class BrokenPassError extends Error {
  override readonly name = "BrokenPassError";
  readonly pass: string;

  constructor(pass: string, cause: unknown) {
    super(`after ${pass}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
    this.pass = pass;
  }
}

/** Says whether any pass changed anything. */
export function runPipeline<Unit>(
  unit: Unit,
  pipeline: Pipeline<Unit>,
  options: RunOptions<Unit> = {},
): boolean {
  let changed = false;
  for (const step of pipeline) {
    if (runStep(unit, step, options)) changed = true;
  }
  return changed;
}

export interface ShaderRunOptions extends Omit<RunOptions<Shader>, "validate"> {
  /** Whether to validate the input, and the result of each pass. */
  readonly validate?: boolean;
}

/** `runPipeline` with the IR's own validator. */
export function runPasses(
  shader: Shader,
  pipeline: Pipeline<Shader>,
  options: ShaderRunOptions = {},
): boolean {
  const validate = options.validate ? validateShader : undefined;
  validate?.(shader);
  return runPipeline(shader, pipeline, { ...options, validate });
}

function runStep<Unit>(unit: Unit, step: Step<Unit>, options: RunOptions<Unit>): boolean {
  if ("run" in step) return runPass(unit, step, options);
  if ("rounds" in step) return runRounds(unit, step, options);
  return step.when(unit) && runPipeline(unit, step.passes, options);
}

function runRounds<Unit>(unit: Unit, step: Rounds<Unit>, options: RunOptions<Unit>): boolean {
  let round = 0;
  while (round < step.rounds && runPipeline(unit, step.passes, options)) {
    runPipeline(unit, step.cleanup, options);
    round++;
  }
  return round > 0;
}

function runPass<Unit>(unit: Unit, { name, run }: Pass<Unit>, options: RunOptions<Unit>): boolean {
  const { timings } = options;
  const start = timings ? performance.now() : 0;
  const changed = run(unit) !== false;
  timings?.set(name, (timings.get(name) ?? 0) + performance.now() - start);
  options.afterPass?.(name, unit, changed);
  try {
    options.validate?.(unit);
  } catch (error) {
    throw new BrokenPassError(name, error);
  }
  return changed;
}
