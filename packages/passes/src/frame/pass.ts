import type { Shader, Stage } from "@wavesmith/ir";
import { completeOptions, parseOptions, type OptionSpec, type OptionSpecs } from "./options.ts";
import type { Pass } from "./runner.ts";
import type { TargetOptions } from "./target.ts";

interface PassDescription<Options> {
  /** In kebab-case. */
  readonly name: string;
  /** One sentence. */
  readonly doc: string;
  /** Shaders of other stages are left alone. Every stage, if absent. */
  readonly stages?: readonly Stage[];
  readonly options?: OptionSpecs<Options>;
  /** Says whether it changed anything. */
  readonly run: (shader: Shader, options: Options, target: TargetOptions) => boolean;
}

/** A pass as the registry knows it, whatever its options. */
export interface PassDefinition {
  readonly name: string;
  readonly doc: string;
  readonly stages: readonly Stage[] | undefined;
  readonly options: Readonly<Record<string, OptionSpec>>;
  /** The pass, ready to run, with options from text such as `modes=ssbo|shared,limit=4`. */
  parse(target: TargetOptions, options: string): Pass<Shader>;
}

export interface TypedPassDefinition<Options> extends PassDefinition {
  /** The pass, ready to run. Options that are not given take their defaults. */
  with(target: TargetOptions, options?: Partial<Options>): Pass<Shader>;
}

export function definePass<Options = object>(
  description: PassDescription<Options>,
): TypedPassDefinition<Options> {
  const { name, doc, stages, run, options: specs = {} as OptionSpecs<Options> } = description;
  const bind = (target: TargetOptions, options: Options): Pass<Shader> => ({
    name,
    run: (shader) => (!stages || stages.includes(shader.stage)) && run(shader, options, target),
  });
  let defaults: Options | undefined;
  const complete = (given: Partial<Options> | undefined): Options =>
    given ? completeOptions(name, specs, given) : (defaults ??= completeOptions(name, specs, {}));
  return {
    name,
    doc,
    stages,
    options: specs as PassDefinition["options"],
    parse: (target, text) => bind(target, parseOptions(name, specs, text)),
    with: (target, options) => bind(target, complete(options)),
  };
}
