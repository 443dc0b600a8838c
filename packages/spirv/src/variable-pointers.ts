/** Logical pointers that are chosen or moved at run time. They stay paths, whose indices are computed. */
import type { Builder, Instr } from "@wavesmith/ir";
import { unsupported } from "./errors.ts";
import { LocalPointer, MemoryPointer, type Value } from "./values.ts";

/** The two must take the same steps into one variable, apart from the values of their indices. */
export function selectPointer(b: Builder, condition: Instr, first: Value, second: Value): Value {
  // The search for what a loop writes does not follow a choice, and SPIR-V allows none between local variables.
  if (first instanceof LocalPointer || second instanceof LocalPointer)
    throw unsupported("a choice between logical pointers to local variables");
  if (condition.isConstant) return condition.low ? first : second;
  if (first === second) return first;
  if (first instanceof MemoryPointer && second instanceof MemoryPointer) {
    const { parent, step } = first;
    if (parent === second.parent && step === second.step) return first;
    const isElement = typeof step === "object" && typeof second.step === "object";
    if (
      parent instanceof MemoryPointer &&
      second.parent instanceof MemoryPointer &&
      (isElement || step === second.step)
    ) {
      const outer = selectPointer(b, condition, parent, second.parent) as MemoryPointer;
      const index = isElement ? b.bcsel(condition, asWord(b, step), asWord(b, second.step as Instr)) : step;
      const access = first.access | second.access;
      const chosen = new MemoryPointer(first.mode, first.type, first.layout, access, outer, index);
      return step !== second.step || outer.isNonUniform ? chosen.asNonUniform() : chosen;
    }
  }
  throw unsupported("a choice between logical pointers that are not into like parts of one variable");
}

/** A pointer to the element that lies some way further along the same array. */
export function movePointer(b: Builder, pointer: MemoryPointer, elements: Instr): MemoryPointer {
  if (elements.isConstant && elements.signedValue === 0) return pointer;
  const { mode, type, layout, access, parent, step } = pointer;
  if (typeof step !== "object")
    throw unsupported("moving a logical pointer that is not to an element of an array");
  return new MemoryPointer(mode, type, layout, access, parent, b.iadd(asWord(b, step), asWord(b, elements)));
}

function asWord(b: Builder, index: Instr): Instr {
  return b.convert(index, "int", "int", 32);
}
