/** Narrows medium-precision variables, which loads then widen and stores narrow. */
import {
  arrayType,
  Attribute,
  Builder,
  derefVariable,
  isAtomic,
  Mode,
  numericType,
  Op,
  walk,
} from "@wavesmith/ir";
import {
  withoutArrays,
  type Instr,
  type NumericType,
  type Shader,
  type Type,
  type Variable,
} from "@wavesmith/ir";
import { narrowLoad, narrowStore } from "./conversions.ts";

/** The spaces whose layout nothing outside the shader sees. */
export const NARROWABLE_MODES = Mode.private | Mode.shared;

export function narrowVariables(shader: Shader, modes: Mode): boolean {
  const narrowed = new Set(shader.variables.filter((variable) => mayNarrow(variable, modes)));
  if (narrowed.size === 0) return false;

  const accesses: [Instr, Variable][] = [];
  const copyPartners = new Map<Variable, Variable[]>([...narrowed].map((variable) => [variable, []]));
  const keptWide: Variable[] = [];
  let hasUntracedAtomic = false;
  walk(shader.body, (instr) => {
    if (instr.info.kind !== "intrinsic") return;
    const variables = instr.sources.filter((source) => source.info.kind === "deref").map(derefVariable);
    const candidates = variables.filter((variable): variable is Variable => narrowed.has(variable!));
    if (isAtomic(instr.op) && variables.includes(undefined)) hasUntracedAtomic = true;
    if (candidates.length === 0) return;

    const [first, second] = candidates;
    if (instr.op === Op.load_deref || instr.op === Op.store_deref) accesses.push([instr, first]);
    else if (instr.op === Op.copy_deref && second) {
      copyPartners.get(first)!.push(second);
      copyPartners.get(second)!.push(first);
    } else keptWide.push(...candidates);
  });
  if (hasUntracedAtomic) return false;
  // The ends of a copy must agree, so a variable that stays wide keeps its partners wide.
  for (const variable of keptWide) {
    if (narrowed.delete(variable)) copyPartners.get(variable)!.forEach((partner) => keptWide.push(partner));
  }

  for (const variable of narrowed) variable.type = narrowType(variable.type);
  const builder = new Builder(shader);
  for (const [access, variable] of accesses) {
    if (!narrowed.has(variable)) continue;
    const { base } = withoutArrays(variable.type) as NumericType;
    access.set(Attribute.align, 0);
    if (access.info.writes) narrowStore(builder, access, base);
    else narrowLoad(builder, access, base);
  }
  return narrowed.size > 0;
}

function mayNarrow(variable: Variable, modes: Mode): boolean {
  if (!(variable.mode & modes & NARROWABLE_MODES) || variable.get(Attribute.aliased)) return false;
  const type = withoutArrays(variable.type);
  return variable.get(Attribute.mediump) && type.kind === "numeric" && type.bits === 32;
}

function narrowType(type: Type): Type {
  if (type.kind === "array") return arrayType(narrowType(type.element), type.length);
  const { base, components } = type as NumericType;
  return numericType(base, 16, components);
}
