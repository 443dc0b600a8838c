/** What the memory and stage passes share about accesses and their paths. */
import {
  Attribute,
  derefMode,
  derefVariable,
  holdsDescriptors,
  Mode,
  Op,
  type Access,
  type Builder,
  type Instr,
  type Type,
  type Variable,
} from "@wavesmith/ir";

/** Memory that a pointer and a descriptor can both reach. */
export const BUFFER_MODES = Mode.ssbo | Mode.global;

/** The outer arrays of such a variable choose a descriptor. */
export const DESCRIPTOR_MODES = Mode.ubo | Mode.ssbo | Mode.image | Mode.uniform;

export function modesRead(instr: Instr): Mode {
  return instr.info.reads ? modesAt(instr, instr.info.derefsRead) : Mode.none;
}

export function modesWritten(instr: Instr): Mode {
  return instr.info.writes ? modesAt(instr, instr.info.derefsWritten) : Mode.none;
}

function modesAt(instr: Instr, positions: readonly number[]): Mode {
  let modes = instr.info.space;
  if (instr.info.spaceFromDeref) {
    for (let i = 0; i < positions.length; i++) modes |= derefMode(instr.sources[positions[i]]);
  }
  return modes;
}

/** The variable behind a deref or a handle, if it can be traced. */
export function resourceVariable(resource: Instr): Variable | undefined {
  return resource.op === Op.resource_index ? resource.variable : derefVariable(resource);
}

/** The flags of an access, with those of the variable that it goes to. */
export function accessFlags(instr: Instr, variable: Variable | undefined): Access {
  return instr.get(Attribute.access) | (variable?.get(Attribute.access) ?? 0);
}

/** How many of a variable's outer arrays choose a descriptor, and the type of what one descriptor names. */
export function descriptorShape({ mode, type }: Variable): { depth: number; type: Type } {
  let depth = 0;
  while (mode & DESCRIPTOR_MODES && holdsDescriptors(type)) {
    type = type.element;
    depth++;
  }
  return { depth, type };
}

/** Deletes a deref or a handle that has lost its last user, and the steps that led only to it. */
export function removeUnusedPath(path: Instr): void {
  let step: Instr | undefined = path;
  while (
    step?.block &&
    step.useCount === 0 &&
    (step.info.kind === "deref" || step.op === Op.resource_index)
  ) {
    step.remove();
    step = step.sources[0];
  }
}

/** The step that `step` takes, from another parent. */
export function repeatStep(builder: Builder, parent: Instr, step: Instr): Instr {
  if (step.op === Op.deref_array) return builder.derefArray(parent, step.sources[1]);
  return builder.derefStruct(parent, step.get(Attribute.member));
}

/** `sum + index * stride` at 32 bits, where an undefined sum is zero. */
export function addScaled(builder: Builder, sum: Instr | undefined, index: Instr, stride: number): Instr {
  const word = builder.convert(index, "int", "int", 32);
  const term = stride === 1 ? word : builder.imul(word, builder.int(stride));
  return sum ? builder.iadd(sum, term) : term;
}
