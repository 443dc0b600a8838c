/** Questions about derefs and the accesses through them. */
import { Access, Attribute, Mode, Op } from "./generated/enums.ts";
import type { Instr } from "./instr.ts";
import type { Synchronisation } from "./op-info.ts";
import type { Variable } from "./shader.ts";
import { elementType, type StructType, type Type } from "./types.ts";

/** Memory whose contents outlive the shader. */
export const EXTERNAL_MODES = Mode.ssbo | Mode.global | Mode.image | Mode.counter;

/** Spaces that no shader writes. */
const READ_ONLY_MODES = Mode.ubo | Mode.push_constant | Mode.uniform | Mode.input;

/** The deref_var or deref_cast at which a path starts. */
export function derefRoot(deref: Instr): Instr {
  while (deref.op === Op.deref_array || deref.op === Op.deref_struct) deref = deref.sources[0];
  return deref;
}

/** The steps of a path, from its root to the deref itself. */
export function derefPath(deref: Instr): Instr[] {
  const path = [deref];
  while (deref.op === Op.deref_array || deref.op === Op.deref_struct) path.push((deref = deref.sources[0]));
  return path.reverse();
}

/** Undefined if the path starts at a cast. */
export function derefVariable(deref: Instr): Variable | undefined {
  return derefRoot(deref).variable;
}

export function derefMode(deref: Instr): Mode {
  const root = derefRoot(deref);
  return root.variable?.mode ?? root.get(Attribute.mode);
}

export function derefType(deref: Instr): Type {
  if (deref.op === Op.deref_array) return elementType(derefType(deref.sources[0]))!;
  if (deref.op !== Op.deref_struct) return deref.variable?.type ?? deref.type!;
  return (derefType(deref.sources[0]) as StructType).members[deref.get(Attribute.member)].type;
}

/** The spaces that an instruction reads or writes. */
export function accessedModes(instr: Instr): Mode {
  const { space, spaceFromDeref, derefsRead, derefsWritten } = instr.info;
  if (!spaceFromDeref) return space;
  return modesAt(instr, derefsRead) | modesAt(instr, derefsWritten);
}

function modesAt({ sources }: Instr, positions: readonly number[]): Mode {
  let modes = Mode.none;
  for (let i = 0; i < positions.length; i++) modes |= derefMode(sources[positions[i]]);
  return modes;
}

/** The ordering that a barrier, or an instruction like one, gives other accesses. */
export function synchronisationOf(instr: Instr): Synchronisation | undefined {
  const { sync } = instr.info;
  if (sync !== "from-attributes") return sync;
  return { semantics: instr.get(Attribute.semantics), modes: instr.get(Attribute.modes) };
}

/** Whether equal sources give an equal result wherever the instruction stands, so that it may merge or move. */
export function canReorder(instr: Instr): boolean {
  const { effect, reads, convergent } = instr.info;
  if (effect !== "pinned") return effect === "pure";
  if (!reads || convergent) return false;
  const access = instr.get(Attribute.access);
  if (access & Access.volatile) return false;
  return (access & Access.can_reorder) !== 0 || (accessedModes(instr) & ~READ_ONLY_MODES) === 0;
}

/** Whether the instruction may be deleted once nothing uses it. */
export function canRemove(instr: Instr): boolean {
  const { effect, reads } = instr.info;
  return effect !== "side-effects" && !(reads && instr.get(Attribute.access) & Access.volatile);
}

/** The components that a store writes. */
export function writeMaskOf(store: Instr): number {
  return store.get(Attribute.write_mask) || (1 << store.sources[store.info.dataSource!].components) - 1;
}
