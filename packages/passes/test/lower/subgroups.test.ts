import { describe, expect, test } from "@jest/globals";
import { observeShader } from "@wavesmith/emulator";
import {
  ALL_OPS,
  arrayType,
  Attribute,
  Builder,
  Mode,
  numericType,
  Op,
  opInfo,
  Shader,
  Stage,
  type Instr,
} from "@wavesmith/ir";
import { LOWER_SUBGROUPS, targetOptions, type TargetOptions } from "@wavesmith/passes";
import { instructionsOf, runAndCompare } from "./compare.ts";

type Results = (b: Builder, hash: Instr) => Instr[];

const REDUCTIONS = ALL_OPS.filter((op) => opInfo(op).identity !== undefined);
const MOVES = [
  Op.read_first_invocation,
  Op.read_invocation,
  Op.shuffle,
  Op.quad_swizzle,
  Op.masked_swizzle,
  Op.write_invocation,
];
const EVERY_LANE = 0xffffffffffffffffn;
const SPARSE_LANES = 0x80f0_a531_7c00_96e4n;

const MOST_RESULTS = 16;
const WORDS = 2 * 64 * MOST_RESULTS;
const ROOM = { "@out": new Uint32Array(WORDS).fill(0xdead) };

/** One wave, in which the lanes of `active` store each result as two words. `hash` differs between lanes. */
function shaderOf(waveSize: number, active: bigint, results: Results): Shader {
  const shader = new Shader(Stage.compute);
  shader.workgroupSize = [waveSize, 1, 1];
  const b = new Builder(shader, { raw: true });
  const out = shader.addVariable("out", Mode.ssbo, arrayType(numericType("uint", 32), WORDS, 4));
  const lane = b.loadSubgroupInvocation();
  const mask = shader.constant(64, Number(active & 0xffffffffn), Number(active >> 32n));
  const branch = b.beginIf(b.ine(b.iand(b.ushr(mask, lane), b.int(1, 64)), b.int(0, 64)));
  const hash = b.imul(b.u2u64(b.iadd(lane, b.int(3))), shader.constant(64, 0x7f4a7c15, 0x9e3779b9));
  const values = results(b, hash);
  if (values.length > MOST_RESULTS) throw new Error("the results do not fit");
  values.forEach((value, i) => {
    const wide = b.convert(value, value.bits === 1 ? "bool" : "uint", "uint", 64);
    const offset = b.imul(b.iadd(lane, b.int(i * waveSize)), b.int(8));
    b.storeSsbo(wide, b.resourceIndex(out, b.int(0)), offset);
  });
  b.end(branch);
  return shader;
}

/** Floats are powers of two near one, so that no order of combining them rounds. */
function valueFrom(b: Builder, hash: Instr, bits: number, isFloat = false): Instr {
  const top = b.u2u32(b.ushr(hash, b.int(61)));
  if (bits === 1) return b.ult(top, b.int(6));
  if (!isFloat) return b.convert(hash, "uint", "uint", bits);
  const pick = (below: number, value: number, otherwise: Instr) =>
    b.bcsel(b.ult(top, b.int(below)), b.float(value, bits), otherwise);
  return pick(1, 2, pick(2, 0.5, pick(5, -1, b.float(1, bits))));
}

function check(target: TargetOptions, active: bigint, results: Results): Instr[] {
  const waveSize = target.waveSize as 32 | 64;
  const shader = shaderOf(waveSize, active, results);
  const lowered = runAndCompare(shader, [LOWER_SUBGROUPS.with(target)], { waveSize, contents: ROOM });
  for (const instr of lowered) {
    if (MOVES.includes(instr.op)) expect(instr.bits).toBe(32);
    if (!instr.has(Attribute.reduction)) continue;
    const isNativeHalf =
      target.halfArithmetic && opInfo(instr.get(Attribute.reduction)).result!.base === "float";
    expect(instr.bits).toBeGreaterThanOrEqual(isNativeHalf ? 16 : 32);
    expect([0, 2, 4, 8, 16, 32].filter((size) => size < waveSize)).toContain(
      instr.get(Attribute.cluster_size),
    );
  }
  return lowered;
}

function combinations(b: Builder, value: Instr, reduction: Op): Instr[] {
  return [
    ...[0, 1, 2, 4, 32, 64].map((clusterSize) => b.reduce(value, { reduction, clusterSize })),
    b.inclusiveScan(value, { reduction }),
    b.exclusiveScan(value, { reduction }),
  ];
}

describe.each([
  ["wave64", targetOptions()],
  ["wave32 without half arithmetic", targetOptions({ waveSize: 32, halfArithmetic: false })],
])("%s", (_, target) => {
  test.each(REDUCTIONS.map((op) => [opInfo(op).name, op] as const))(
    "%s reduces and scans as before",
    (_, op) => {
      const { widths, result } = opInfo(op);
      for (const bits of widths) {
        check(target, SPARSE_LANES, (b, hash) =>
          [hash, b.readFirstInvocation(hash)].flatMap((source) =>
            combinations(b, valueFrom(b, source, bits, result!.base === "float"), op),
          ),
        );
      }
    },
  );

  // At 64 bits, the two words of each value differ, so pairing a low word with a high one would show.
  test.each([1, 8, 16, 32, 64])("%i-bit values move between lanes as before", (bits) => {
    check(target, EVERY_LANE, (b, hash) => {
      const lane = b.iand(b.u2u32(b.ushr(hash, b.int(40))), b.int(target.waveSize - 1));
      const uniform = valueFrom(b, b.readInvocation(hash, b.int(9)), bits);
      const other = valueFrom(b, b.readInvocation(hash, b.int(13)), bits);
      const moves = (value: Instr) => [
        b.readFirstInvocation(value),
        b.readInvocation(value, b.int(target.waveSize - 2)),
        b.shuffle(value, lane),
        b.shuffle(value, b.readFirstInvocation(lane)),
        b.quadSwizzle(value, { pattern: 0b00011011 }),
        b.maskedSwizzle(value, { pattern: 31 | (21 << 10) }),
      ];
      return [
        ...moves(valueFrom(b, hash, bits)),
        ...moves(uniform),
        b.writeInvocation(uniform, other, b.int(5)),
      ];
    });
  });
});

const TARGET = targetOptions();

test("a boolean cluster of one lane is a copy and nothing more", () => {
  const lowered = check(TARGET, SPARSE_LANES, (b, hash) => [
    b.reduce(valueFrom(b, hash, 1), { reduction: Op.ixor, clusterSize: 1 }),
  ]);
  expect(lowered.filter((instr) => instr.info.convergent)).toEqual([]);
});

test("a boolean cluster of 32 lanes sees its last lane", () => {
  check(TARGET, EVERY_LANE, (b) => {
    const isLast = b.ieq(b.loadSubgroupInvocation(), b.int(31));
    return [Op.ior, Op.ixor].map((reduction) => b.reduce(isLast, { reduction, clusterSize: 32 }));
  });
});

test("a signed true is -1, so imin is or and imax is and", () => {
  const resultOf = (reduction: Op) => {
    const shader = shaderOf(64, SPARSE_LANES, (b, hash) => combinations(b, valueFrom(b, hash, 1), reduction));
    LOWER_SUBGROUPS.with(TARGET).run(shader);
    return observeShader(shader, { contents: ROOM }).memory["@out"].join();
  };
  const [and, or, xor] = [Op.iand, Op.ior, Op.ixor].map(resultOf);
  expect(new Set([and, or, xor]).size).toBe(3);
  expect([Op.imax, Op.umin, Op.imul, Op.imin, Op.umax, Op.iadd].map(resultOf)).toEqual([
    and,
    and,
    and,
    or,
    or,
    xor,
  ]);
});

test.each([Infinity, NaN])("the exclusive sum of a uniform %d starts at zero", (value) => {
  const lowered = check(TARGET, SPARSE_LANES, (b) => [
    b.exclusiveScan(b.float(value), { reduction: Op.fadd }),
  ]);
  expect(lowered.map((instr) => instr.op)).not.toContain(Op.exclusive_scan);
});

test("a scan of uniform factors stays a scan, and its result is not uniform", () => {
  const lowered = check(TARGET, SPARSE_LANES, (b) => [
    b.readFirstInvocation(b.inclusiveScan(b.int(3), { reduction: Op.imul })),
  ]);
  expect(lowered.map((instr) => instr.op)).toEqual(
    expect.arrayContaining([Op.inclusive_scan, Op.read_first_invocation]),
  );
});

test("uniform sums, extremes and votes need no data from other lanes", () => {
  const lowered = check(TARGET, SPARSE_LANES, (b) => [
    ...[Op.iadd, Op.ixor, Op.umin, Op.ior].map((reduction) => b.exclusiveScan(b.int(5), { reduction })),
    b.voteAll(b.bool(true)),
  ]);
  expect(new Set(lowered.filter((instr) => instr.info.convergent).map(({ op }) => op))).toEqual(
    new Set([Op.ballot, Op.elect]),
  );
});

test("a second run changes nothing", () => {
  const shader = shaderOf(64, SPARSE_LANES, (b, hash) => combinations(b, valueFrom(b, hash, 8), Op.imin));
  const pass = LOWER_SUBGROUPS.with(TARGET);
  expect([pass.run(shader), pass.run(shader)]).toEqual([true, false]);
  expect(instructionsOf(shader).filter(({ op }) => op === Op.reduce)).toHaveLength(5);
});

test.each<[string, Results]>([
  ["fadd cannot combine booleans", (b, hash) => [b.reduce(valueFrom(b, hash, 1), { reduction: Op.fadd })]],
  ["the pattern 256 of quad_swizzle is out of range", (b, hash) => [b.quadSwizzle(hash, { pattern: 256 })]],
])("it is refused that %s", (message, results) => {
  expect(() => LOWER_SUBGROUPS.with(TARGET).run(shaderOf(64, EVERY_LANE, results))).toThrow(message);
});
