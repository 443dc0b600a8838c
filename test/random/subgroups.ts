/** Subgroup operations. What an inactive lane would give is replaced, and float totals are exact in any order. */
import { ALL_OPS, Op, opInfo, type Instr } from "@wavesmith/ir";
import type { Statement } from "./control-flow.ts";
import { FREE, type Writer } from "./writer.ts";

export const REDUCTIONS = ALL_OPS.filter((op) => opInfo(op).identity !== undefined);

export function subgroupStatements(writer: Writer): Statement[] {
  if (!writer.has("subgroups")) return [];
  const define = (write: (writer: Writer) => Instr) => () => void writer.define(write(writer), false, FREE);
  return [
    [5, define(vote)],
    [8, define(exchange)],
    [9, define(combination)],
  ];
}

function anyValue(writer: Writer): Instr {
  return writer.integer(writer.random.chance(0.2) ? 1 : writer.width(), writer.random.chance(0.15)).instr;
}

function vote(writer: Writer): Instr {
  const { builder, random } = writer;
  const condition = (): Instr => writer.integer(1).instr;
  const ballot = (): Instr => builder.ballot(condition());
  return random.pick([
    () => builder.voteAny(condition()),
    () => builder.voteAll(condition()),
    () => builder.elect(),
    () => builder.unpack642x32SplitX(ballot()),
    () => builder.unpack642x32SplitY(ballot()),
    () => builder.bitCount(ballot()),
    () => builder.mbcnt(ballot(), writer.integer(32).instr),
    () => builder.loadSubgroupInvocation(),
    () => builder.loadSubgroupId(),
  ])();
}

function exchange(writer: Writer): Instr {
  const { builder, random } = writer;
  const value = anyValue(writer);
  const someLane = (): Instr =>
    builder.iand(writer.index(64).instr, builder.isub(builder.loadSubgroupSize(), builder.int(1)));
  const agreedLane = (): Instr =>
    random.chance(0.4) ? builder.int(random.below(32)) : builder.readFirstInvocation(someLane());
  const ifActive = (lane: Instr, read: Instr): Instr => {
    const bit = builder.unpack642x32SplitX(builder.ushr(builder.ballot(builder.bool(true)), lane));
    return builder.bcsel(
      builder.ine(builder.iand(bit, builder.int(1)), builder.int(0)),
      read,
      builder.int(0, read.bits),
    );
  };
  return random.pick([
    () => builder.readFirstInvocation(value),
    () => {
      const lane = agreedLane();
      return ifActive(lane, builder.readInvocation(value, lane));
    },
    () => {
      const lane = someLane();
      return ifActive(lane, builder.shuffle(value, lane));
    },
    () => {
      const pattern = random.below(256);
      const self = builder.loadSubgroupInvocation();
      const inQuad = builder.ubfe(
        builder.int(pattern),
        builder.ishl(builder.iand(self, builder.int(3)), builder.int(1)),
        builder.int(2),
      );
      return ifActive(
        builder.ior(builder.iand(self, builder.int(~3)), inQuad),
        builder.quadSwizzle(value, { pattern }),
      );
    },
    () => {
      const [and, or, xor] = swizzleMasks(random.word());
      const kept = builder.iand(builder.loadSubgroupInvocation(), builder.int(and | 32));
      const lane = builder.ixor(builder.ior(kept, builder.int(or)), builder.int(xor));
      return ifActive(lane, builder.maskedSwizzle(value, { pattern: and | (or << 5) | (xor << 10) }));
    },
    () => {
      const replacement = builder.readFirstInvocation(writer.integer(value.bits).instr);
      return builder.writeInvocation(value, replacement, agreedLane());
    },
  ])();
}

/** The AND, OR and XOR masks of a swizzle. Most stay within 4, 8 or 16 lanes, for which chips have shortcuts. */
export function swizzleMasks(word: number): [number, number, number] {
  const reach = [3, 7, 15, 31][word & 3];
  const [and, or, xor] = [5, 10, 15].map((shift) => (word >> shift) & reach);
  const form = (word >> 2) & 3;
  if (form === 0) return [31, 0, xor];
  return [(31 & ~reach) | (form === 1 ? 0 : and), or, xor];
}

function combination(writer: Writer): Instr {
  const { builder, random, floatWidths } = writer;
  const reduction = random.pick(
    REDUCTIONS.filter((op) => floatWidths.length > 0 || opInfo(op).result!.base !== "float"),
  );
  const { result, widths } = opInfo(reduction);
  const isBoolean = widths.includes(1) && random.chance(0.3);
  const value =
    result!.base === "float"
      ? orderFreeFloat(writer, reduction)
      : writer.integer(isBoolean ? 1 : writer.width(), random.chance(0.25)).instr;
  return random.pick([
    () => builder.reduce(value, { reduction }),
    () => builder.reduce(value, { reduction, clusterSize: 2 ** random.below(7) }),
    () => builder.inclusiveScan(value, { reduction }),
    () => builder.exclusiveScan(value, { reduction }),
  ])();
}

function orderFreeFloat(writer: Writer, reduction: Op): Instr {
  const { builder, random } = writer;
  const bits = random.pick(writer.floatWidths);
  const uniform = random.chance(0.25);
  if (opInfo(reduction).associative) return writer.withoutNaN(writer.float(bits, uniform).instr);
  if (reduction === Op.fadd) return builder.convert(writer.index(16, uniform).instr, "uint", "float", bits);
  return builder.bcsel(writer.integer(1, uniform).instr, builder.float(-1, bits), builder.float(1, bits));
}
