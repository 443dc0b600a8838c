import { expect, test } from "@jest/globals";
import fc from "fast-check";
import * as numerics from "../src/index.ts";

fc.configureGlobal({ seed: 1, numRuns: 500 });

const word = fc.oneof(fc.nat(2 ** 32 - 1), fc.constantFrom(0, 1, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1));
const wide = fc.bigInt(0n, 2n ** 64n - 1n);
const signed = (value, bits = 32) => BigInt.asIntN(bits, BigInt(value));
const digits = (value, bits) => [...value.toString(2).padStart(bits, "0")].reverse();

test("the high half of a product", () => {
  fc.assert(
    fc.property(word, word, (a, b) => {
      expect(numerics.mulHighUnsigned(a, b) >>> 0).toBe(Number((BigInt(a) * BigInt(b)) >> 32n));
      expect(numerics.mulHighSigned(a, b)).toBe(Number((signed(a) * signed(b)) >> 32n));
    }),
  );
});

test.each([
  [32, word, numerics.bitCount, numerics.reverseBits, numerics.lowestBit, numerics.highestBit],
  [64, wide, numerics.bitCount64, numerics.reverseBits64, numerics.lowestBit64, numerics.highestBit64],
])(
  "bit searches agree with the digits of a %i-bit integer",
  (bits, values, count, reverse, lowest, highest) => {
    fc.assert(
      fc.property(values, (value) => {
        const written = digits(value, bits);
        expect(count(value)).toBe(written.filter((digit) => digit === "1").length);
        expect(BigInt(reverse(value))).toBe(BigInt(`0b${written.join("")}`));
        expect(lowest(value)).toBe(written.indexOf("1"));
        expect(highest(value)).toBe(written.lastIndexOf("1"));
      }),
    );
  },
);

test("bit fields", () => {
  fc.assert(
    fc.property(word, fc.nat(31), fc.nat(32), (value, offset, width) => {
      const unsigned = BigInt.asUintN(width, BigInt(value) >> BigInt(offset));
      expect(numerics.extractUnsigned(value, offset, width)).toBe(Number(unsigned));
      expect(numerics.extractSigned(value, offset, width)).toBe(
        Number(signed(signed(value) >> BigInt(offset), width)),
      );
    }),
  );
});

test("a floored remainder has the divisor's sign and differs from the dividend by a multiple", () => {
  fc.assert(
    fc.property(fc.integer(), fc.integer(), (a, b) => {
      fc.pre(b !== 0);
      const remainder = numerics.floorModulo64(BigInt(a), BigInt(b));
      expect(remainder).toBe(BigInt(a) - BigInt(b) * BigInt(Math.floor(a / b)));
      expect(BigInt(numerics.floorModulo(a, b))).toBe(remainder);
    }),
  );
});

test("64-bit integers split into words and join again", () => {
  fc.assert(
    fc.property(wide, (value) => {
      const words = [numerics.lowWord(value), numerics.highWord(value)];
      expect(BigInt(words[0]) + (BigInt(words[1]) << 32n)).toBe(value);
      expect(numerics.u64FromWords(...words)).toBe(value);
      expect(numerics.i64FromWords(...words)).toBe(signed(value, 64));
    }),
  );
});
