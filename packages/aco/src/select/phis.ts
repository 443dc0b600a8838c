/** Phis. Values in VGPRs join over the logical graph, and values in SGPRs over the linear one. */
import { copyList, list, Op, type Instr } from "@wavesmith/ir";
import { Opcode } from "@wavesmith/isa";
import { hasScalarPattern } from "../generated/patterns.ts";
import { Inst, Pseudo } from "../machine/inst.ts";
import { withItem, type MachineBlock } from "../machine/program.ts";
import { constant, Kind, UNDEFINED, type Value } from "../machine/value.ts";
import type { Context } from "./context.ts";

/** One way into a join: the block that it comes from, and the phis' source for it. */
export interface Arrival {
  readonly from: MachineBlock;
  readonly source: number;
}

/** How far to look back for what a loop-carried value is computed by. */
const LOOK_BACK = 3;

/** Runs `emit` at the end of an earlier block. */
function at<Result>(context: Context, block: MachineBlock, emit: () => Result): Result {
  const current = context.block;
  context.block = block;
  const result = emit();
  context.block = current;
  return result;
}

function operandFrom(context: Context, from: MachineBlock, value: Value, kind: Kind): Value {
  if (value.isConstant || value.kind === kind) return value;
  return at(context, from, () => (kind === Kind.Vector ? context.toVgprs(value) : context.toSgprs(value)));
}

function addPhi(context: Context, kind: Kind, size: number, operands: Value[]): Inst {
  const phi = new Inst(
    undefined,
    Pseudo.Phi,
    list(context.program.temporary(kind, size)),
    copyList(operands),
  );
  context.block.phis = withItem(context.block.phis, phi);
  return phi;
}

/** Defines an IR phi in the current block. `byLane` says that lanes may come different ways. */
export function joinValues(
  context: Context,
  phi: Instr,
  arrivals: readonly Arrival[],
  byLane: boolean,
): void {
  const incoming = arrivals.map(({ source }) => context.components(phi.sources[source]));
  const results = incoming[0].map((first, component) => {
    const values = incoming.map((components) => components[component]);
    if (arrivals.length === 1 && !byLane) return first;
    if (phi.bits === 1 && byLane) return joinBooleansInVgprs(context, values, arrivals);
    const kind = byLane || values.some((value) => value.inVgprs) ? Kind.Vector : Kind.Scalar;
    const operands = values.map((value, i) => operandFrom(context, arrivals[i].from, value, kind));
    return addPhi(context, kind, first.size, operands).result;
  });
  context.defineComponents(phi, results);
}

/** Lanes leave a loop one after another, and a VGPR keeps each one's boolean with no mask to update at each break. */
function joinBooleansInVgprs(context: Context, masks: readonly Value[], arrivals: readonly Arrival[]): Value {
  const operands = masks.map((mask, i) => {
    if (mask.isConstant) return constant(mask.low & 1);
    return at(context, arrivals[i].from, () =>
      context.alu(Opcode.v_cndmask_b32, [constant(0), constant(1), mask]),
    );
  });
  return context.alu(Opcode.v_cmp_ne_u32, [constant(0), addPhi(context, Kind.Vector, 1, operands).result]);
}

/** Brings a lane mask out of an arm that ends at `end`, into the block that the wave also reaches by skipping the arm. */
export function carryMaskOut(context: Context, mask: Value, end: MachineBlock): Value {
  if (mask.isConstant) return mask;
  const operands = context.block.linearPredecessors.map((from) => (from === end ? mask : UNDEFINED));
  return addPhi(context, Kind.Scalar, mask.size, operands).result;
}

/** The lanes of `first` where the condition holds, and of `second` elsewhere. */
export function blendMasks(context: Context, condition: Value, first: Value, second: Value): Value {
  if (first.isConstant)
    return context.mask(first.low ? Opcode.s_or_b64 : Opcode.s_andn2_b64, second, condition);
  if (second.isConstant)
    return context.mask(second.low ? Opcode.s_orn2_b64 : Opcode.s_and_b64, first, condition);
  return context.mask(
    Opcode.s_or_b64,
    context.mask(Opcode.s_and_b64, first, condition),
    context.mask(Opcode.s_andn2_b64, second, condition),
  );
}

/** Defines a phi at the top of a loop. `closeLoopPhi` adds the operands for the back edge. */
export function openLoopPhi(context: Context, phi: Instr, preheader: MachineBlock): Inst[] {
  const inVgprs = phi.bits > 1 && (!context.isUniform(phi) || endsUpInVgprs(phi.sources[1], LOOK_BACK));
  const kind = inVgprs ? Kind.Vector : Kind.Scalar;
  const phis = context.components(phi.sources[0]).map((initial) => {
    return addPhi(context, kind, initial.size, [operandFrom(context, preheader, initial, kind)]);
  });
  context.defineComponents(
    phi,
    phis.map(({ result }) => result),
  );
  return phis;
}

export function closeLoopPhi(context: Context, phi: Instr, machinePhis: readonly Inst[]): void {
  context.components(phi.sources[1]).forEach((value, component) => {
    const { operands, result } = machinePhis[component];
    operands.push(operandFrom(context, context.block, value, result.kind));
  });
}

/** A guess for a uniform value that is not selected yet. A wrong one costs a copy on the back edge. */
function endsUpInVgprs(value: Instr, depth: number): boolean {
  const isAlu = value.info.kind === "alu";
  if (isAlu && !hasScalarPattern(value.op)) return value.bits > 1;
  if (depth === 0 || !(isAlu || value.op === Op.phi) || value.sources.length > 4) return false;
  return value.sources.some((source) => endsUpInVgprs(source, depth - 1));
}
