/** Expands copies of whole values and of bytes into loads and stores. */
import {
  accessedModes,
  Attribute,
  Builder,
  CompileError,
  derefMode,
  derefType,
  MAX_INSTRUCTIONS,
  Mode,
  numericType,
  Op,
  sizeOf,
  walk,
  type Instr,
  type Shader,
  type Type,
} from "@wavesmith/ir";
import { buildCountedLoop } from "../counted-loop.ts";
import { loadFrom, storeTo } from "./access.ts";
import { alignmentWithin, displaced, type Place } from "./place.ts";

/** A longer array is copied in a loop, so that code size does not follow data size. */
const MAX_UNROLLED_BYTES = 256;

/** Expands each copy_deref that reads or writes one of these spaces, and says whether there was any. */
export function expandCopies(shader: Shader, modes: Mode): boolean {
  if (!shader.mayContain(Op.copy_deref)) return false;
  const b = new Builder(shader);
  let changed = false;
  walk(shader.body, (instr) => {
    if (instr.op !== Op.copy_deref || !(accessedModes(instr) & modes)) return;
    expandCopy(b.moveBefore(instr), instr);
    instr.remove();
    changed = true;
  });
  return changed;
}

/** Builds a copy_deref's load_deref and store_deref instructions at the cursor. */
export function expandCopy(b: Builder, copy: Instr): void {
  const [destination, origin] = copy.sources;
  const idLimit = b.shader.idBound + MAX_INSTRUCTIONS;
  const access = copy.get(Attribute.access);
  const mayLoop = !((derefMode(destination) | derefMode(origin)) & (Mode.input | Mode.output));

  const copyValue = (to: Instr, from: Instr, type: Type): void => {
    if (b.shader.idBound > idLimit) {
      throw new CompileError(
        "limit",
        `a copy takes more than the limit of ${MAX_INSTRUCTIONS} instructions`,
        copy.position,
      );
    }
    if (type.kind === "numeric") {
      b.storeDeref(b.loadDeref(type.bits, type.components, from, { access }), to, { access });
    } else if (type.kind === "struct") {
      type.members.forEach((member, i) =>
        copyValue(b.derefStruct(to, i), b.derefStruct(from, i), member.type),
      );
    } else if (type.kind === "array") {
      const length = type.length ?? 0;
      const copyElement = (i: Instr): void =>
        copyValue(b.derefArray(to, i), b.derefArray(from, i), type.element);
      if (mayLoop && sizeOf(type) > MAX_UNROLLED_BYTES) {
        buildCountedLoop(b, b.int(0), b.int(length), 1, copyElement);
      } else {
        for (let i = 0; i < length; i++) copyElement(b.int(i));
      }
    }
  };
  copyValue(destination, origin, derefType(destination));
}

/** Builds a memcpy_deref as a loop over words if everything is aligned to them, or else over bytes. */
export function expandMemcpy(b: Builder, copy: Instr, destination: Place, origin: Place): void {
  const count = copy.sources[2];
  const offsets = destination.multiple | destination.constant | origin.multiple | origin.constant;
  const step = count.isConstant && alignmentWithin(4, offsets | count.low) === 4 ? 4 : 1;
  const unit = numericType("uint", 8 * step);
  buildCountedLoop(b, b.int(0), count, step, (offset) => {
    const at = (place: Place): Place =>
      displaced(b, place, unit, place.mode === Mode.global ? b.u2u64(offset) : offset, step);
    storeTo(b, at(destination), copy, loadFrom(b, at(origin), copy), 1);
  });
}
