/** What the R600 passes and the back end must agree on: the order of bindings, and the slots that each takes. */
import { Attribute, holdsDescriptors, Mode, Op, type Instr, type Variable } from "@wavesmith/ir";

/** The elements that a runtime-sized array has room for. Slots are few: 18 samplers, 16 buffers, 12 RATs. */
const RUNTIME_TEXTURES = 16;
const RUNTIME_OTHERS = 8;

export function descriptorCount({ type, mode }: Variable): number {
  let count = 1;
  for (; holdsDescriptors(type); type = type.element) {
    count *= type.length ?? (mode === Mode.uniform ? RUNTIME_TEXTURES : RUNTIME_OTHERS);
  }
  return count;
}

export function byBinding(left: Variable, right: Variable): number {
  return (
    left.get(Attribute.set) - right.get(Attribute.set) ||
    left.get(Attribute.binding) - right.get(Attribute.binding)
  );
}

/** Whether a source is a handle whose element is computed. */
export function isIndexed(handle: Instr): boolean {
  return handle.op === Op.resource_index && !handle.sources[0].isConstant;
}
