/** Makes a pipeline out of one module. */
import { readFileSync } from "node:fs";
import { readShader } from "@wavesmith/compiler";
import {
  Attribute,
  Builder,
  BuiltInOutput,
  flatLength,
  Interpolation,
  Mode,
  numericType,
  Shader,
  Stage,
  withoutArrays,
} from "@wavesmith/ir";
import type { Instr, Variable } from "@wavesmith/ir";
import type { Rewrite } from "./latitudes.ts";

export const COLOUR_TARGETS = 8;
/** The attribute that holds true positions, and the varying that takes those which a vertex shader computes. */
export const SPARE_SLOT = 24;
const VEC4 = numericType("float", 32, 4);

/** The module, and a made-up shader of the other stage that feeds it or shows what it gives. */
export interface Pair {
  readonly vertex: Shader;
  readonly fragment: Shader;
  readonly subject: Shader;
}

export function readPair(file: string, rewrite?: Rewrite): Pair {
  const shader = readShader(readFileSync(file), { raw: true });
  clearOutputs(shader);
  rewrite?.(shader);
  return shader.stage === Stage.vertex ? pairForVertex(shader) : pairForFragment(shader);
}

export function variablesOf(shader: Shader, mode: Mode): Variable[] {
  return shader.variables.filter(
    (variable) => variable.mode === mode && variable.get(Attribute.built_in) === BuiltInOutput.none,
  );
}

export function slotsOf(variable: Variable): number[] {
  return Array.from(
    { length: flatLength(variable.type) ?? 1 },
    (_, element) => variable.get(Attribute.slot) + element,
  );
}

function declare(
  builder: Builder,
  mode: Mode,
  attributes: { slot?: number; builtIn?: BuiltInOutput; isFlat?: boolean },
  type = VEC4,
): Instr {
  const variable = builder.shader.addVariable(`added${builder.shader.variables.length}`, mode, type);
  variable.set(Attribute.slot, attributes.slot ?? 0);
  variable.set(Attribute.built_in, attributes.builtIn ?? BuiltInOutput.none);
  variable.set(Attribute.interpolation, attributes.isFlat ? Interpolation.flat : Interpolation.smooth);
  return builder.derefVar(variable);
}

function copy(builder: Builder, from: Instr, to: Instr, components = 4): void {
  builder.storeDeref(builder.loadDeref(32, components, from), to);
}

function passPosition(builder: Builder): void {
  copy(
    builder,
    declare(builder, Mode.input, { slot: SPARE_SLOT }),
    declare(builder, Mode.output, { builtIn: BuiltInOutput.position }),
  );
}

/** An output that some path leaves unwritten could otherwise hold anything. */
function clearOutputs(shader: Shader): void {
  const builder = new Builder(shader, { raw: true }).moveToStart(shader.body);
  for (const variable of variablesOf(shader, Mode.output)) {
    const { type } = variable;
    if (type.kind !== "numeric") continue;
    const zeros = Array.from({ length: type.components }, () => builder.int(0, type.bits));
    builder.storeDeref(builder.vec(zeros), builder.derefVar(variable));
  }
}

function pairForFragment(fragment: Shader): Pair {
  const builder = new Builder(new Shader(Stage.vertex), { raw: true });
  passPosition(builder);
  for (const slot of new Set(variablesOf(fragment, Mode.input).flatMap(slotsOf)))
    copy(builder, declare(builder, Mode.input, { slot }), declare(builder, Mode.output, { slot }));
  return { vertex: builder.shader, fragment, subject: fragment };
}

/** Each vertex becomes a point of its own, whose colours are its position and its first varyings. */
function pairForVertex(vertex: Shader): Pair {
  const position = vertex.variables.find(
    (variable) => variable.get(Attribute.built_in) === BuiltInOutput.position,
  );
  position?.set(Attribute.built_in, BuiltInOutput.none);
  position?.set(Attribute.slot, SPARE_SLOT);
  const shown = variablesOf(vertex, Mode.output).sort(
    (a, b) => b.get(Attribute.slot) - a.get(Attribute.slot),
  );
  passPosition(new Builder(vertex, { raw: true }).moveToStart(vertex.body));
  const builder = new Builder(new Shader(Stage.fragment), { raw: true });
  shown.slice(0, COLOUR_TARGETS).forEach((variable, target) => {
    const element = withoutArrays(variable.type);
    if (element.kind !== "numeric") return;
    const type = numericType("float", 32, element.components);
    const input = declare(builder, Mode.input, { slot: variable.get(Attribute.slot), isFlat: true }, type);
    copy(builder, input, declare(builder, Mode.output, { slot: target }, type), type.components);
  });
  return { vertex, fragment: builder.shader, subject: vertex };
}
