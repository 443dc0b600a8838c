/** Division and roots that are built on approximate instructions must survive the worst that those may do. */
import { describe, expect, test } from "@jest/globals";
import { Bindings, BufferView, Memory, type Engine } from "@wavesmith/emulator";
import { parseShader } from "@wavesmith/ir";
import { GENERATIONS } from "../tools/support/targets.ts";
import { compiledEngine } from "./random/compare.ts";
import { Random } from "./random/random.ts";

const LANES = 256;
type Row = readonly bigint[];

/** Each lane has two operands %a and %b of `bits`, and stores each of `results`. */
function engineFor(name: string, bits: number, prepare: string, results: readonly string[]): Engine {
  const stores = results.map(
    (result, at) =>
      `%at${at} = iadd %own, ${8 * at}\n%r${at} = ${result}\nstore_ssbo %r${at}, %buffer, %at${at}`,
  );
  const shader = parseShader(`shader compute workgroup=${LANES}
    var @records ssbo {[stride 4]u32 at 0} binding=0
    %buffer = resource_index @records, 0
    %lane = load_local_invocation_index
    %own = imul %lane, 32
    %next = iadd %own, 8
    %a = load_ssbo:${bits} %buffer, %own
    %b = load_ssbo:${bits} %buffer, %next
    ${prepare}
    ${stores.join("\n")}`);
  return compiledEngine(shader, { name, waveSize: 64 });
}

/** Four words for each row. An even seed errs upwards and an odd one downwards. */
function run(engine: Engine, rows: readonly Row[], seed: number, inexact = true): BigUint64Array {
  const memory = new Memory();
  const buffer = memory.allocate(32 * LANES);
  const words = new BigUint64Array(buffer.bytes.buffer);
  rows.forEach((row, lane) => words.set(row, 4 * lane));
  const bindings = new Bindings().bind(0, 0, { buffer: new BufferView(buffer) });
  engine.dispatch({ memory, bindings, workgroups: [1, 1, 1], seed, inexact });
  return words;
}

/** Dividends at and just below a multiple of the divisor, where an estimate that is slightly off goes wrong. */
function divisions(width: number): Row[] {
  const random = new Random(width);
  const below = (bits: number) => BigInt.asUintN(bits, random.doubleWord());
  return Array.from({ length: LANES }, (_, lane) => {
    const divisor = below(1 + (lane % width)) + (lane < width ? 0n : 3n) || 1n;
    const large = lane % 3 === 0 ? 2n ** BigInt(width) - 1n : below(width);
    const multiple = large - (large % divisor) - BigInt(lane & 1);
    return [BigInt.asUintN(width, multiple), BigInt.asUintN(width, divisor) || 1n];
  });
}

const bitsOf = (value: number) => new BigUint64Array(Float64Array.of(value).buffer)[0];

test("a reciprocal errs by one ulp either way, except at a power of two", () => {
  const engine = engineFor("gfx1030", 32, "", ["frcp %a", "frcp %b"]);
  const [three, four] = [0x40400000n, 0x40800000n];
  const results = (seed: number, inexact: boolean) =>
    [...run(engine, [[three, four]], seed, inexact).subarray(0, 2)].map(Number);
  expect([results(1, false), results(0, true), results(1, true)]).toEqual([
    [0x3eaaaaab, 0x3e800000],
    [0x3eaaaaab, 0x3e800000],
    [0x3eaaaaaa, 0x3e800000],
  ]);
});

describe.each(GENERATIONS)("on %s", (name) => {
  test.each([8, 16, 24, 32, 64])("%i-bit values divide exactly", (width) => {
    const bits = width === 64 ? 64 : 32;
    const spare = bits - width;
    const narrowed = ["a", "b"].map(
      (it) =>
        `%${it}.top = ishl %${it}, ${spare}\n%${it}.u = ushr %${it}.top, ${spare}\n%${it}.i = ishr %${it}.top, ${spare}`,
    );
    const operations = ["udiv %a.u, %b.u", "umod %a.u, %b.u", "idiv %a.i, %b.i", "irem %a.i, %b.i"];
    const engine = engineFor(name, bits, narrowed.join("\n"), operations);
    const rows = divisions(width);
    const wanted = rows.flatMap(([a, b]) => {
      const [left, right] = [a, b].map((value) => BigInt.asIntN(width, value));
      return [a / b, a % b, left / right, left % right].map((value) => BigInt.asUintN(bits, value));
    });
    for (const seed of [0, 1]) {
      const wrong = run(engine, rows, seed).findIndex((word, at) => word !== wanted[at]);
      expect(
        wrong < 0 ? undefined : `${operations[wrong & 3]} of ${rows[wrong >> 2].join(", ")}`,
      ).toBeUndefined();
    }
  });

  test("doubles divide and take roots to within an ulp", () => {
    const random = new Random(5);
    const operand = () =>
      (1 + random.word() / 2 ** 32 + random.word() / 2 ** 64) * 2 ** ((random.word() % 80) - 40);
    const pairs = Array.from({ length: LANES }, () => [operand(), operand()]);
    const rows = pairs.map((pair) => pair.map(bitsOf));
    const wanted = pairs.flatMap(([a, b]) => [a / b, Math.sqrt(a), 0, 0].map(bitsOf));
    const engine = engineFor(name, 64, "", ["fdiv %a, %b", "fsqrt %a"]);
    for (const seed of [0, 1]) {
      const errors = Array.from(run(engine, rows, seed), (word, at) => Math.abs(Number(word - wanted[at])));
      expect(Math.max(...errors)).toBeLessThanOrEqual(1);
    }
  });
});
