import { Op, opInfo, type Instr } from "@wavesmith/ir";
import { invalid, unsupported } from "../errors.ts";
import { lane, presentLanes, word } from "../expansions.ts";
import { GROUP_OPERATION, SpvGroupOperation } from "../generated/enumerants.ts";
import { pickComponent } from "../pointers.ts";
import type { Reader } from "../reader.ts";
import { ballotWords } from "../system-values.ts";

const WIDEST_SUBGROUP = 64;
/** From SPIR-V 1.5, a broadcast's lane need only be the same in all lanes. */
const DYNAMIC_LANE_VERSION = 0x10500;
/** A quad_swizzle pattern in which every lane reads lane 1. */
const QUAD_BROADCAST = 0b01_01_01_01;
/** The patterns that swap horizontally, vertically and diagonally. */
const QUAD_SWAPS = [0b10_11_00_01, 0b01_00_11_10, 0b00_01_10_11];

export function allEqual(r: Reader): void {
  const { b } = r;
  const equals = r.typeOf(0).base === "float" ? Op.feq : Op.ieq;
  const matches = r.anyVector(0).map((value) => b.alu(equals, [value, b.readFirstInvocation(value)]));
  r.defineScalar(b.voteAll(matches.reduce((left, right) => b.iand(left, right))));
}

function broadcastLane(r: Reader, laneCount: number): Instr {
  const index = r.scalar(1);
  if (index.isConstant && r.constant(1) >= laneCount) {
    throw invalid(`the broadcast lane ${r.constant(1)} is out of range, as there are at most ${laneCount}`);
  }
  if (!index.isConstant && !r.info.dynamicLane && r.words[1] < DYNAMIC_LANE_VERSION) {
    throw invalid("before SPIR-V 1.5, a broadcast's lane must be a constant");
  }
  return word(r.b, index);
}

export function broadcast(r: Reader): void {
  const index = broadcastLane(r, WIDEST_SUBGROUP);
  r.define(r.anyVector(0).map((value) => r.b.readInvocation(value, index)));
}

export function quadBroadcast(r: Reader): void {
  const { b } = r;
  const index = broadcastLane(r, 4);
  const from = (value: Instr, source: number): Instr =>
    b.quadSwizzle(value, { pattern: source * QUAD_BROADCAST });
  const result = r.anyVector(0).map((value) => {
    if (index.isConstant) return from(value, index.low);
    return pickComponent(b, [from(value, 0), from(value, 1), from(value, 2), from(value, 3)], index);
  });
  r.define(result);
}

export function quadSwap(r: Reader): void {
  const pattern = QUAD_SWAPS[r.constant(1)];
  if (pattern === undefined) throw invalid(`${r.constant(1)} is not a direction`);
  r.define(r.anyVector(0).map((value) => r.b.quadSwizzle(value, { pattern })));
}

/** The pattern's fields come as a constant vector. */
export function swizzle(r: Reader): void {
  const op = r.info.op!;
  const [fieldCount, fieldBits] = op === Op.quad_swizzle ? [4, 2] : [3, 5];
  let pattern = 0;
  r.vector(1, fieldCount).forEach((field, position) => {
    if (!field.isConstant || field.low >= 1 << fieldBits) {
      throw invalid(`the pattern must be constants below ${1 << fieldBits}`);
    }
    pattern |= field.low << (position * fieldBits);
  });
  r.define(r.anyVector(0).map((value) => r.b.intrinsic(op, value.bits, 1, [value], [pattern])));
}

function clusterSize(r: Reader, operand: number): number {
  const size = r.constant(operand);
  if (size === 0 || size & (size - 1)) throw invalid(`the cluster size ${size} is not a power of two`);
  return Math.min(size, WIDEST_SUBGROUP);
}

export function rotate(r: Reader): void {
  const { b } = r;
  const size = r.operandCount > 2 ? b.int(clusterSize(r, 2)) : b.loadSubgroupSize();
  const source = b.bitfieldSelect(b.isub(size, b.int(1)), b.iadd(lane(b), word(b, r.scalar(1))), lane(b));
  r.define(r.anyVector(0).map((value) => b.shuffle(value, source)));
}

export function ballot(r: Reader): void {
  const { bits, size } = r.resultType;
  if (bits !== 32 || size !== 4)
    throw invalid("a ballot must be four 32-bit words, or it may be narrower than the wave");
  r.define(ballotWords(r.b, r.b.ballot(r.scalar(0))));
}

function ballotOperand(r: Reader, operand: number): Instr {
  const [low, high] = r.vector(operand, 4);
  return r.b.pack642x32Split(low, high);
}

export function ofBallot(r: Reader): void {
  const mask = ballotOperand(r, 0);
  r.defineScalar(
    r.info.each!(r.b, r.resultType.bits, mask, r.info.operands > 2 ? r.scalar(1) : mask, mask, mask),
  );
}

export function countBallot(r: Reader): void {
  const { b, resultType } = r;
  const operation = GROUP_OPERATION.get(r.word(0));
  const mask = ballotOperand(r, 1);
  if (resultType.size !== 1 || resultType.bits < 8) throw invalid("the result is not an integer");
  let count: Instr;
  if (operation === Op.reduce) count = b.bitCount(b.iand(mask, presentLanes(b)));
  else if (operation === Op.exclusive_scan) count = b.mbcnt(mask, b.int(0));
  else count = b.mbcnt(mask, b.iand(word(b, b.ushr(mask, lane(b))), b.int(1)));
  r.defineScalar(b.convert(count, "uint", "uint", resultType.bits));
}

/** Reductions and scans. */
export function reduce(r: Reader): void {
  const { b } = r;
  const reduction = r.info.op!;
  const operation = GROUP_OPERATION.get(r.word(0));
  const cluster = r.word(0) === SpvGroupOperation.ClusteredReduce ? clusterSize(r, 2) : 0;
  const scalars = r.anyVector(1);
  const { bits } = scalars[0];
  if (!opInfo(reduction).widths.includes(bits)) {
    throw unsupported(`${r.info.name} of ${bits === 1 ? "booleans" : `${bits}-bit values`}`);
  }
  const result = scalars.map((value) => {
    if (operation === Op.reduce) return b.reduce(value, { reduction, clusterSize: cluster });
    return operation === Op.inclusive_scan
      ? b.inclusiveScan(value, { reduction })
      : b.exclusiveScan(value, { reduction });
  });
  r.define(result);
}
