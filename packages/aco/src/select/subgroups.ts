/** Subgroup operations on lane masks and on 32-bit values. Lowering has reduced the other widths to these. */
import { Attribute, Op, type Instr } from "@wavesmith/ir";
import { Opcode } from "@wavesmith/isa";
import { constant, type Value } from "../machine/value.ts";
import type { Context } from "./context.ts";
import { countBelow, laneIndex, permuteQuads, readLane, shuffleLanes, swizzleLanes } from "./lanes.ts";

/** Returns undefined for an op that is not one of them. */
export function selectSubgroupOp(context: Context, instr: Instr): Value | undefined {
  const [first, second] = instr.sources.map((source) => context.value(source));
  switch (instr.op) {
    case Op.ballot: {
      const lanes = context.mask(Opcode.s_and_b64, first, context.exec);
      return lanes.size === 2 ? lanes : context.pair(lanes, constant(0));
    }
    case Op.vote_any:
      return context.spread(context.carry(context.mask(Opcode.s_and_b64, first, context.exec)));
    case Op.vote_all:
      return context.spread(context.carry(context.mask(Opcode.s_andn2_b64, context.exec, first)), true);
    case Op.elect: {
      const one = context.constantOf(context.program.waveSize, 1, 0);
      // A compute wave starts with its lowest lanes, so the first is on until some branch diverges.
      if (!context.isDivergent && context.arguments.stage === "compute") return context.toSgprs(one);
      return context.mask(Opcode.s_lshl_b64, one, context.mask(Opcode.s_ff1_i32_b64, context.exec));
    }
    case Op.load_subgroup_invocation:
      return laneIndex(context);
    case Op.mbcnt:
      return countBelow(context, context.split(first), second);
    default:
      return instr.bits === 32 ? selectLaneMove(context, instr, first, second) : undefined;
  }
}

function selectLaneMove(context: Context, instr: Instr, value: Value, lane: Value): Value | undefined {
  const pattern = instr.get(Attribute.pattern);
  switch (instr.op) {
    case Op.read_first_invocation:
      return context.toScalar(value);
    case Op.read_invocation:
      return readLane(context, value, laneOperand(context, lane));
    case Op.shuffle:
      if (!value.inVgprs || context.isUniform(instr.sources[0])) return value;
      if (context.isUniform(instr.sources[1])) return readLane(context, value, laneOperand(context, lane));
      return shuffleLanes(context, value, lane);
    case Op.quad_swizzle:
      return context.isUniform(instr) ? value : permuteQuads(context, value, pattern);
    case Op.masked_swizzle:
      if (context.isUniform(instr)) return value;
      return swizzleLanes(context, value, {
        and: pattern & 31,
        or: (pattern >> 5) & 31,
        xor: (pattern >> 10) & 31,
      });
    case Op.write_invocation:
      return writeLane(context, value, lane, context.value(instr.sources[2]));
    default:
      return undefined;
  }
}

/** The hardware ignores the upper bits of a lane number, and a constant one must be inline. */
function laneOperand({ program }: Context, lane: Value): Value {
  return lane.isConstant ? constant(lane.low & (program.waveSize - 1)) : lane;
}

/**
 * v_writelane ignores exec, and a lane that a branch has switched off may keep another value in the same register.
 * It also needs two scalar operands, which older chips cannot carry. Either way, a select does instead.
 */
function writeLane(context: Context, value: Value, replacement: Value, lane: Value): Value {
  if (!context.isDivergent && (lane.isConstant || context.program.chip.constantBusLimit > 1)) {
    return context.alu(Opcode.v_writelane_b32, [replacement, laneOperand(context, lane), value]);
  }
  return context.alu(Opcode.v_cndmask_b32, [
    value,
    replacement,
    context.alu(Opcode.v_cmp_eq_u32, [lane, laneIndex(context)]),
  ]);
}
