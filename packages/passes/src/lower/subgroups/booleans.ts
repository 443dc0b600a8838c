/** Subgroup operations on booleans, as arithmetic on ballots. */
import { Attribute, CompileError, Op, opInfo, type Builder, type Instr } from "@wavesmith/ir";
import { low } from "../alu/words.ts";

/** The condition in a lane of each lane's choosing. */
export function readBoolean(b: Builder, condition: Instr, lane: Instr, waveSize: number): Instr {
  return isOdd(b, bitsFrom(b, b.ballot(condition), lane, waveSize));
}

/** A reduction or a scan. `clusterSize` is 0 for the whole wave. */
export function combineBooleans(b: Builder, instr: Instr, clusterSize: number, waveSize: number): Instr {
  const condition = instr.sources[0];
  const op = logicalOp(instr);
  if (instr.op === Op.reduce && clusterSize === 0 && op !== Op.ixor) {
    return op === Op.iand ? b.voteAll(condition) : b.voteAny(condition);
  }

  // Inactive lanes must not count, so a conjunction looks for the lanes that are false.
  const lanes = b.ballot(op === Op.iand ? b.inot(condition) : condition);
  const fromCount = (count: Instr): Instr => {
    if (op === Op.ixor) return isOdd(b, count);
    return op === Op.iand ? b.ieq(count, b.int(0)) : b.ine(count, b.int(0));
  };
  if (instr.op !== Op.reduce) {
    const below = fromCount(b.mbcnt(lanes, b.int(0)));
    return instr.op === Op.exclusive_scan ? below : b.alu(op, [below, condition]);
  }
  if (clusterSize === 0) return fromCount(countLanes(b, lanes, waveSize));
  const firstLane = b.iand(b.loadSubgroupInvocation(), b.int(-clusterSize));
  const cluster = b.iand(bitsFrom(b, lanes, firstLane, waveSize), b.int(2 ** clusterSize - 1));
  return fromCount(op === Op.ixor ? b.bitCount(cluster) : cluster);
}

export function countLanes(b: Builder, lanes: Instr, waveSize: number): Instr {
  return b.bitCount(waveSize === 32 ? low(b, lanes) : lanes);
}

/** What an integer op is at one bit. A signed true is -1, so it is the smaller value. */
function logicalOp(instr: Instr): Op {
  const op = instr.get(Attribute.reduction);
  switch (op) {
    case Op.iand:
    case Op.imul:
    case Op.umin:
    case Op.imax:
      return Op.iand;
    case Op.ior:
    case Op.umax:
    case Op.imin:
      return Op.ior;
    case Op.ixor:
    case Op.iadd:
      return Op.ixor;
    default:
      throw new CompileError("invalid", `${opInfo(op).name} cannot combine booleans`, instr.position);
  }
}

/** A word of a ballot, starting at a lane. */
function bitsFrom(b: Builder, lanes: Instr, first: Instr, waveSize: number): Instr {
  return waveSize === 32 ? b.ushr(low(b, lanes), first) : low(b, b.ushr(lanes, first));
}

function isOdd(b: Builder, word: Instr): Instr {
  return b.ine(b.iand(word, b.int(1)), b.int(0));
}
