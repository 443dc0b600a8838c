/** Float ops whose results are not specified to the last bit, each alone, within the error that Vulkan allows. */
import { describe, expect, test } from "@jest/globals";
import { Bindings, BufferView, Memory } from "@wavesmith/emulator";
import { ALL_OPS, opInfo, parseShader } from "@wavesmith/ir";
import { floatFromWords, roundFloat } from "@wavesmith/numerics";
import { compiledEngine, type Target } from "./compare.ts";
import { Random } from "./random.ts";
import { floatPattern } from "./subgroup-model.ts";

const LANES = 64;
const RECORD_BYTES = 128;
const PRECISIONS: Record<number, number> = { 16: 11, 32: 24, 64: 53 };

interface Bound {
  /** Where the operands lie. Their signs are free unless the range starts above zero. */
  readonly range: readonly [number, number];
  readonly exact: (...operands: number[]) => number;
  /** The largest error, given the size of the last place of a number. */
  readonly error: (ulp: (value: number) => number, exact: number, operands: number[], bits: number) => number;
}

const ulps =
  (count: number): Bound["error"] =>
  (ulp, exact) =>
    count * ulp(exact);
const absolute: Bound["error"] = (_ulp, _exact, _operands, bits) => (bits === 16 ? 2 ** -7 : 2 ** -11);
/** For sums of products, which round at the size of their terms. */
const termUlps =
  (count: number): Bound["error"] =>
  (ulp, _exact, operands) =>
    count * ulp(Math.max(1, ...operands.map(Math.abs)) ** 2);
const dot = (...operands: number[]) =>
  operands.slice(operands.length / 2).reduce((sum, value, index) => sum + value * operands[index], 0);

/** A remainder jumps by its divisor where the quotient is all but whole. */
const remainderError: Bound["error"] = (ulp, _exact, [a, b]) =>
  4 * ulp(a) + 2 * ulp(b) + (Math.abs(a / b - Math.round(a / b)) <= 3 * ulp(a / b) ? Math.abs(b) : 0);

const BOUNDS: Record<string, Bound> = {
  fdiv: { range: [0.1, 100], exact: (a, b) => a / b, error: ulps(2.5) },
  frcp: { range: [0.01, 1000], exact: (a) => 1 / a, error: ulps(2.5) },
  frsq: { range: [0.01, 1000], exact: (a) => a ** -0.5, error: ulps(2) },
  fsqrt: { range: [0.01, 1000], exact: Math.sqrt, error: ulps(4.5) },
  fmod: { range: [-20, 20], exact: (a, b) => ((a % b) + b) % b, error: remainderError },
  frem: { range: [-20, 20], exact: (a, b) => a % b, error: remainderError },
  flrp: { range: [-4, 4], exact: (a, b, t) => a + (b - a) * t, error: termUlps(6) },
  fexp2: {
    range: [-10, 10],
    exact: (a) => 2 ** a,
    error: (ulp, exact, [a]) => (3 + 2 * Math.abs(a)) * ulp(exact),
  },
  flog2: {
    range: [0.01, 100],
    exact: Math.log2,
    error: (ulp, exact) => Math.max(3 * ulp(exact), 4 * ulp(1)),
  },
  fpow: { range: [0.5, 4], exact: (a, b) => a ** b, error: ulps(64) },
  fsin: { range: [-3.14, 3.14], exact: Math.sin, error: absolute },
  fcos: { range: [-3.14, 3.14], exact: Math.cos, error: absolute },
  fsin_amd: { range: [-0.5, 0.5], exact: (a) => Math.sin(2 * Math.PI * a), error: absolute },
  fcos_amd: { range: [-0.5, 0.5], exact: (a) => Math.cos(2 * Math.PI * a), error: absolute },
  fsin_r600: { range: [-Math.PI, Math.PI], exact: Math.sin, error: absolute },
  fcos_r600: { range: [-Math.PI, Math.PI], exact: Math.cos, error: absolute },
  fdot2: { range: [-8, 8], exact: dot, error: termUlps(4) },
  fdot3: { range: [-8, 8], exact: dot, error: termUlps(7) },
  fdot4: { range: [-8, 8], exact: dot, error: termUlps(10) },
};

const APPROXIMATE = ALL_OPS.map(opInfo).filter(({ approximate }) => approximate);

/** Runs one op on a row of operands in each lane. */
function evaluate(
  target: Target,
  name: string,
  bits: number,
  rows: readonly number[][],
  flags = "",
): number[] {
  const operands = rows[0].map((_, position) => `%${position}`);
  const loads = operands.map(
    (operand, position) =>
      `${operand}.at = iadd %own, ${8 * position}\n${operand} = load_ssbo:${bits} %buffer, ${operand}.at`,
  );
  const shader = parseShader(`shader compute workgroup=${rows.length}
    var @records ssbo {[stride 4]u32 at 0} binding=0
    %buffer = resource_index @records, 0
    %lane = load_local_invocation_index
    %own = imul %lane, ${RECORD_BYTES}
    ${loads.join("\n")}
    %result = ${name} ${operands.join(", ")} ${flags}
    store_ssbo %result, %buffer, %own`);
  const memory = new Memory();
  const buffer = memory.allocate(rows.length * RECORD_BYTES);
  for (const [lane, row] of rows.entries()) {
    row.forEach((value, position) =>
      buffer.view.setBigUint64(lane * RECORD_BYTES + 8 * position, floatPattern(value, bits), true),
    );
  }
  const bindings = new Bindings().bind(0, 0, { buffer: new BufferView(buffer) });
  compiledEngine(shader, target).dispatch({ memory, bindings, workgroups: [1, 1, 1] });
  const word = (at: number) => buffer.view.getUint32(at, true);
  return rows.map((_, lane) =>
    floatFromWords(word(lane * RECORD_BYTES), word(lane * RECORD_BYTES + 4), bits),
  );
}

test("every approximate op has a bound", () => {
  expect(APPROXIMATE.map(({ name }) => name).filter((name) => !BOUNDS[name])).toEqual([]);
});

describe.each(["ir", "gfx601", "gfx803", "gfx900", "gfx1030", "gfx1100"])("on %s", (name) => {
  const target = { name, waveSize: 64 } as const;

  test("approximate ops stay within their bounds", () => {
    const random = new Random(1);
    const faults = APPROXIMATE.flatMap(({ name, sources, widths }) =>
      widths.flatMap((bits) => {
        const {
          range: [lowest, highest],
          exact,
          error,
        } = BOUNDS[name];
        // Vulkan asks no more of doubles than of floats.
        const ulp = (value: number) =>
          2 ** (Math.max(Math.floor(Math.log2(Math.abs(value))), -14) - PRECISIONS[Math.min(bits, 32)] + 1);
        const operand = () => roundFloat(lowest + (highest - lowest) * random.fraction(), bits);
        const rows = Array.from({ length: LANES }, () => sources.map(operand));
        const results = evaluate(target, name, bits, rows);
        const wrong = rows.findIndex(
          (row, lane) => !(Math.abs(results[lane] - exact(...row)) <= error(ulp, exact(...row), row, bits)),
        );
        return wrong < 0
          ? []
          : [`${name}:${bits}(${rows[wrong].join(", ")}) is ${results[wrong]}, not ${exact(...rows[wrong])}`];
      }),
    );
    expect(faults).toEqual([]);
  });

  test.each([16, 32, 64])("a %d-bit fused multiply-add rounds once, and an unfused one twice", (bits) => {
    // (1 + e)(1 - e) - 1 is -e², which a rounded product loses.
    const epsilon = 2 ** (bits === 16 ? -7 : 1 - PRECISIONS[bits]);
    const rows = [
      [1 + epsilon, 1 - epsilon, -1],
      [1 - epsilon, 1 + epsilon, -1],
    ];
    expect(evaluate(target, "ffma", bits, rows, "exact")).toEqual([-(epsilon ** 2), -(epsilon ** 2)]);
    expect(evaluate(target, "fmad", bits, rows, "exact")).toEqual([0, 0]);
  });
});
