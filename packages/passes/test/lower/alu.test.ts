import { describe, expect, test } from "@jest/globals";
import { ALL_OPS, Builder, Op, opInfo, Shader, Stage, validateShader, walk, type Instr } from "@wavesmith/ir";
import { highWord, lowWord, u64FromWords } from "@wavesmith/numerics";
import { LOWER_ALU, targetOptions, type TargetOptions } from "@wavesmith/passes";
import { Random } from "../../../../test/random/random.ts";
import {
  edgeFloats,
  edgeIntegers,
  evaluate,
  floatBits,
  floatOf,
  randomFloat,
  randomInteger,
} from "./values.ts";

const NEW_TARGET = targetOptions();
const OLD_TARGET = targetOptions({
  fastFma: 64,
  fastMad: 32,
  halfArithmetic: false,
  roundsDoubles: false,
  narrowTrigRange: true,
});

/** What a GCN or RDNA back end selects, by the op's shared width. It is spelled out here to judge the pass by. */
function selectable(target: TargetOptions): Record<number, string[]> {
  const rounding = "ffloor fceil ftrunc fround_even";
  const floats =
    "fadd fmul ffma fneg fabs fsat fmin fmax ffract ldexp frexp_sig frexp_exp frcp frsq fsqrt feq fneu flt fge";
  const shortFloats = `${floats} ${rounding} fexp2 flog2 fsin_amd fcos_amd`;
  const words = (...lists: (string | false)[]) => lists.filter(Boolean).join(" ").split(" ");
  return {
    1: words("iand ior ixor inot ieq ine bcsel b2i32 b2f32"),
    8: words("u2u32 i2i32 bcsel"),
    16: words("u2u32 i2i32 bcsel f2f32", target.halfArithmetic && shortFloats),
    32: words(
      "iadd isub ineg iabs imul imul24 umul24 imul_high umul_high uadd_carry usub_borrow imin imax umin umax",
      "iand ior ixor inot bcsel ishl ishr ushr ubfe ibfe bfm bitfield_select bitfield_reverse bit_count",
      "find_lsb ufind_msb ifind_msb ieq ine ilt ige ult uge u2u8 u2u16 pack_64_2x32_split fmulz",
      "f2f16 f2f16_rtz f2f64 i2f32 u2f32 i2f64 u2f64 f2i32 f2u32",
      "unpack_half_2x16_split_x unpack_half_2x16_split_y pack_half_2x16_split",
      shortFloats,
    ),
    64: words(
      "iadd ishl ishr ushr unpack_64_2x32_split_x unpack_64_2x32_split_y f2f32 f2i32 f2u32",
      floats,
      target.roundsDoubles && rounding,
    ),
  };
}

/** The R600 family makes ops of its own, after this pass. */
const isForGcn = (op: Op) => !opInfo(op).name.endsWith("_r600");

const widthOf = (instr: Instr) => instr.sources[instr.info.widthSource].bits;

/** A lowered expression over opaque inputs, which can be run. */
class Lowered {
  readonly steps: Instr[] = [];
  private readonly inputs: Instr[];
  private readonly output: Instr;

  constructor(target: TargetOptions, inputBits: number[], build: (b: Builder, inputs: Instr[]) => Instr) {
    const shader = new Shader(Stage.compute);
    const b = new Builder(shader, { raw: true });
    this.inputs = inputBits.map((bits) => (bits === 1 ? b.elect() : b.loadShared(bits, 1, b.int(0))));
    this.output = b.readFirstInvocation(build(b, this.inputs));
    const pass = LOWER_ALU.with(target);
    pass.run(shader);
    validateShader(shader);
    walk(shader.body, (instr) => void (instr.info.kind === "alu" && this.steps.push(instr)));

    const allowed = selectable(target);
    const refused = this.steps.filter((instr) => !allowed[widthOf(instr)].includes(instr.info.name));
    expect(refused.map((instr) => `${instr.info.name}@${widthOf(instr)}`)).toEqual([]);
    expect(pass.run(shader)).toBe(false);
  }

  /** `reciprocalError` is added to the bits of each frcp. */
  run(inputs: readonly bigint[], reciprocalError = 0n): bigint {
    const values = new Map(this.inputs.map((input, i) => [input, inputs[i]]));
    const read = (value: Instr) =>
      value.isConstant ? u64FromWords(value.low, value.high) : values.get(value)!;
    for (const step of this.steps) {
      const result = evaluate(step.op, widthOf(step), step.sources.map(read));
      values.set(step, step.op === Op.frcp ? result + reciprocalError : result);
    }
    return read(this.output.sources[0]);
  }
}

const DIVISIONS = [Op.udiv, Op.umod, Op.idiv, Op.irem, Op.imod];

function isSpecified(op: Op, width: number, inputs: readonly bigint[]): boolean {
  if (DIVISIONS.includes(op)) return inputs[1] !== 0n;
  if (op === Op.f2i64) return Math.abs(floatOf(inputs[0], width)) < 2 ** 63;
  return op !== Op.f2u64 || (floatOf(inputs[0], width) > -1 && floatOf(inputs[0], width) < 2 ** 64);
}

/** Every pair of edge values in the first two sources, then random values. Approximate ops get moderate ones. */
function inputsFor(op: Op, width: number, random: Random): bigint[][] {
  const { sources, approximate } = opInfo(op);
  const draw = () =>
    sources.map(({ base, bits = width }) => {
      if (approximate)
        return floatBits(
          (0.25 + random.word() / 2 ** 30) * (op !== Op.fpow && random.below(2) ? -1 : 1),
          bits,
        );
      return base === "float" ? randomFloat(random, bits) : randomInteger(random, bits);
    });
  const inputs = Array.from({ length: 60 }, draw);
  if (approximate) return inputs;
  const [first, second] = sources.map(({ base, bits = width }) =>
    (base === "float" ? edgeFloats : edgeIntegers)(bits),
  );
  for (const x of first) {
    if (second) inputs.push(...second.map((y) => [x, y, ...draw().slice(2)]));
    else inputs.push([x]);
  }
  return inputs.filter((values) => isSpecified(op, width, values));
}

function agrees(op: Op, width: number, inputs: readonly bigint[], actual: bigint): boolean {
  const { result, approximate } = opInfo(op);
  const wanted = evaluate(op, width, inputs);
  if (actual === wanted || result!.base !== "float") return actual === wanted;
  const [got, exact] = [actual, wanted].map((pattern) => floatOf(pattern, result!.bits ?? width));
  if (!approximate || Number.isNaN(exact)) return Object.is(got, exact);
  const tolerance = { 16: 2 ** -5, 32: 2 ** -18, 64: 2 ** -47 }[width]! * Math.max(Math.abs(exact), 1);
  // A quotient that rounds across an integer moves a remainder by one divisor.
  const slip = op === Op.fmod || op === Op.frem ? Math.abs(floatOf(inputs[1], width)) : 0;
  return Math.abs(got - exact) <= tolerance || Math.abs(Math.abs(got - exact) - slip) <= tolerance;
}

function widthsOf(op: Op): readonly number[] {
  const { widths, sources } = opInfo(op);
  return widths.length > 0 ? widths : [sources[0].bits!];
}

const hex = (values: readonly bigint[]) => values.map((value) => value.toString(16)).join(" ");
const ALU_OPS = ALL_OPS.filter(isForGcn).filter((op) => opInfo(op).kind === "alu");

describe("every op at every width becomes selectable, and keeps its value", () => {
  test.each(ALU_OPS.map((op) => [opInfo(op).name, op] as const))("%s", (_, op) => {
    const { sources } = opInfo(op);
    const hasFloats = sources.some(({ base }) => base === "float");
    for (const target of hasFloats ? [NEW_TARGET, OLD_TARGET] : [OLD_TARGET]) {
      for (const width of widthsOf(op)) {
        const inputBits = sources.map(({ bits = width }) => bits);
        const lowered = new Lowered(target, inputBits, (b, inputs) => b.alu(op, inputs.slice()));
        if (lowered.steps.length === 1 && lowered.steps[0].op === op) continue;
        const wrong = inputsFor(op, width, new Random(op + width)).filter(
          (inputs) => !agrees(op, width, inputs, lowered.run(inputs)),
        );
        expect({ width, wrong: wrong.slice(0, 3).map(hex) }).toEqual({ width, wrong: [] });
      }
    }
  });
});

describe.each([8, 16, 32, 64])("division at %i bits", (width) => {
  const random = new Random(width);
  const wrap = (value: bigint) => BigInt.asUintN(width, value);
  /** Errors show first on either side of the largest multiples. */
  const dividendsFor = (divisor: bigint) => {
    const magnitude = BigInt.asIntN(width, divisor) < 0n ? wrap(-divisor) : divisor;
    const unsigned = (wrap(-1n) / divisor) * divisor;
    const signed = ((wrap(-1n) >> 1n) / magnitude) * magnitude;
    const top = 1n << BigInt(width - 1);
    const near = [unsigned, unsigned - 1n, signed, signed - 1n, -signed, 1n - signed, -1n, top, top - 1n, 0n];
    return [...near, randomInteger(random, width)].map(wrap);
  };
  const divisors = (count: number) =>
    [
      ...edgeIntegers(width),
      5n,
      6n,
      14n,
      28n,
      ...Array.from({ length: count }, () => randomInteger(random, width)),
    ].filter((divisor) => divisor !== 0n);

  test.each(DIVISIONS.map((op) => [opInfo(op).name, op] as const))("%s by constants is exact", (_, op) => {
    for (const divisor of divisors(12)) {
      const lowered = new Lowered(NEW_TARGET, [width], (b, [dividend]) =>
        b.alu(op, [dividend, b.shader.constant(width, lowWord(divisor), highWord(divisor))]),
      );
      expect(lowered.steps.map((step) => step.op)).not.toContain(Op.frcp);
      const wrong = dividendsFor(divisor).filter(
        (x) => lowered.run([x]) !== evaluate(op, width, [x, divisor]),
      );
      expect({ divisor, wrong }).toEqual({ divisor, wrong: [] });
    }
  });

  test.each([-1n, 1n])("udiv is exact when frcp is off by %i ulp", (error) => {
    const lowered = new Lowered(NEW_TARGET, [width, width], (b, [x, y]) => b.udiv(x, y));
    for (const divisor of divisors(width === 32 ? 200 : 20)) {
      const wrong = dividendsFor(divisor).filter((x) => lowered.run([x, divisor], error) !== x / divisor);
      expect({ divisor, wrong }).toEqual({ divisor, wrong: [] });
    }
  });
});

test("a double's quotient is refined from a reciprocal with a float's precision", () => {
  const lowered = new Lowered(NEW_TARGET, [64, 64], (b, [x, y]) => b.fdiv(x, y));
  const divide = (x: number, y: number, error = 0n) =>
    floatOf(lowered.run([floatBits(x, 64), floatBits(y, 64)], error), 64);
  expect([divide(1, 3, 1n << 29n), divide(10, 7, -(1n << 29n))]).toEqual([1 / 3, 10 / 7]);
  expect([divide(-0, 1), divide(1, 0), divide(1, -Infinity), divide(Infinity, 2)]).toEqual([
    -0,
    Infinity,
    -0,
    Infinity,
  ]);
});

test("a sine's argument is reduced only where the target needs it", () => {
  const opsFor = (target: TargetOptions) =>
    new Lowered(target, [32], (b, [x]) => b.fsin(x)).steps.map(({ op }) => op);
  expect(opsFor(NEW_TARGET)).toEqual([Op.fmul, Op.fsin_amd]);
  expect(opsFor(OLD_TARGET)).toEqual([Op.fmul, Op.ffract, Op.fsin_amd]);
});

test("chains of integer ops keep their values where their expansions meet", () => {
  const integerOps = ALU_OPS.filter((op) => {
    const { sources, result } = opInfo(op);
    return !DIVISIONS.includes(op) && [...sources, result!].every(({ base }) => base !== "float");
  });
  const WIDTHS = [1, 8, 16, 32, 64];
  for (let seed = 0; seed < 300; seed++) {
    const random = new Random(seed);
    const inputs = WIDTHS.map((bits) => randomInteger(random, bits));
    let wanted = 0n;
    const lowered = new Lowered(NEW_TARGET, WIDTHS, (b, opaque) => {
      const values = new Map(opaque.map((input, i) => [input, inputs[i]]));
      const constant = (bits: number) => {
        const value = random.pick(edgeIntegers(bits));
        const instr = b.shader.constant(bits, lowWord(value), highWord(value));
        values.set(instr, value);
        return instr;
      };
      let last = random.pick(opaque);
      for (let step = 0; step < 6; step++) {
        const takesLast = (op: Op) => widthsOf(op).includes(last.bits);
        const op = random.pick(integerOps.filter(takesLast));
        const { sources: wantedSources, widthSource } = opInfo(op);
        const sources = wantedSources.map(({ bits = last.bits }, i) => {
          if (i === widthSource) return last;
          return random.below(2)
            ? constant(bits)
            : random.pick([...values.keys()].filter((value) => value.bits === bits));
        });
        wanted = evaluate(
          op,
          last.bits,
          sources.map((source) => values.get(source)!),
        );
        last = b.alu(op, sources);
        values.set(last, wanted);
      }
      return last;
    });
    expect({ seed, value: lowered.run(inputs) }).toEqual({ seed, value: wanted });
  }
});
