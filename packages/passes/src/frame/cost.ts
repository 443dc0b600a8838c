/** What an instruction costs, and whether it may run where it was not asked for. */
import { accessedModes, canReorder, Mode, Op, type Instr } from "@wavesmith/ir";
import { OP_COSTS } from "../generated/costs.ts";

/** Spaces in which a constant address is always there to be read. */
const ALWAYS_READABLE = Mode.ubo | Mode.push_constant | Mode.input;

/** About how many machine instructions it becomes, leaving out any bodies. */
export function costOf(instr: Instr): number {
  if (instr.op === Op.deref_array) return instr.sources[1].isConstant ? 0 : 1;
  return OP_COSTS[instr.op];
}

/** Whether running the instruction for more lanes, or more often, is harmless. */
export function canSpeculate(instr: Instr): boolean {
  const { kind, effect, convergent, reads, resourceClass } = instr.info;
  if (kind === "alu") return true;
  if (!reads) return effect === "pure" && !convergent && resourceClass === undefined;
  return (
    canReorder(instr) && !(accessedModes(instr) & ~ALWAYS_READABLE) && instr.sources.every(isFixedAddress)
  );
}

function isFixedAddress(value: Instr): boolean {
  if (!value.block) return true;
  const isPath = value.op === Op.resource_index || value.info.kind === "deref";
  return isPath && value.sources.every(isFixedAddress);
}
