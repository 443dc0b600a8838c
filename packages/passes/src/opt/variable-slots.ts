/** Decides which private variables can live in values, and numbers their scalars. */
import { derefRoot, derefType, elementType, Mode, Op, OpSet, walkOps } from "@wavesmith/ir";
import type { Instr, Shader, Type, Variable } from "@wavesmith/ir";

/** A larger variable stays in memory even if every index is constant. */
const MOST_SCALARS = 4096;

const INTRINSICS = OpSet.where(({ kind }) => kind === "intrinsic");

/** How many scalars a type holds; Infinity if it cannot be split. */
export function scalarCount(type: Type): number {
  if (type.kind === "numeric") return type.components;
  if (type.kind === "array") return type.length ? type.length * scalarCount(type.element) : Infinity;
  if (type.kind !== "struct") return Infinity;
  return type.members.reduce((sum, member) => sum + scalarCount(member.type), 0);
}

export function elementCount(type: Type): number {
  return type.kind === "array" ? type.length! : scalarCount(type);
}

/** The variables whose every access is a load, a store or a copy that chooses among at most `selectLimit` scalars. */
export function findPromotable(shader: Shader, selectLimit: number): Set<Variable> {
  const isCandidate = ({ mode, type }: Variable): boolean =>
    mode === Mode.private && scalarCount(type) <= MOST_SCALARS;
  const promotable = new Set(shader.variables.filter(isCandidate));
  if (promotable.size === 0) return promotable;
  walkOps(shader.body, INTRINSICS, (instr) => {
    for (const source of instr.sources) {
      const variable = source.info.kind === "deref" ? derefRoot(source).variable : undefined;
      if (!variable || !promotable.has(variable)) continue;
      const isPlain = instr.op === Op.load_deref || instr.op === Op.store_deref || instr.op === Op.copy_deref;
      const choices = choiceCount(source);
      if (!isPlain || (choices > 1 && choices * scalarCount(derefType(source)) > selectLimit))
        promotable.delete(variable);
    }
  });
  return promotable;
}

/** How many places a path may lead to. */
function choiceCount(deref: Instr): number {
  if (deref.op === Op.deref_var) return 1;
  const [parent, index] = deref.sources;
  const isDynamic = deref.op === Op.deref_array && !index.isConstant;
  return choiceCount(parent) * (isDynamic ? elementCount(derefType(parent)) : 1);
}

/** A step of a path whose index is not constant. */
export interface Choice {
  readonly index: Instr;
  readonly count: number;
  /** Slots from one element to the next. */
  readonly stride: number;
}

/** The slots that a path leads to: `first`, plus each choice's index times its stride. */
export interface Place {
  /** NaN if a constant index is out of bounds. */
  readonly first: number;
  readonly choices: readonly Choice[];
  readonly type: Type;
}

export function placeOf(deref: Instr, firstSlot: number): Place {
  if (deref.op === Op.deref_var) return { first: firstSlot, choices: [], type: deref.variable!.type };
  const { first, choices, type } = placeOf(deref.sources[0], firstSlot);
  if (type.kind === "struct") {
    const member = deref.attributes[0];
    const ahead = scalarCount({ kind: "struct", members: type.members.slice(0, member) });
    return { first: first + ahead, choices, type: type.members[member].type };
  }
  const element = elementType(type)!;
  const choice = { index: deref.sources[1], count: elementCount(type), stride: scalarCount(element) };
  if (!choice.index.isConstant) return { first, choices: [...choices, choice], type: element };
  const position = choice.index.signedValue;
  return {
    first: position >= 0 && position < choice.count ? first + position * choice.stride : NaN,
    choices,
    type: element,
  };
}
