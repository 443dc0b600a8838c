import { expect, test } from "@jest/globals";
import fc from "fast-check";
import * as numerics from "../src/index.ts";

fc.configureGlobal({ seed: 1, numRuns: 400 });

// The model holds a real number exactly, as an integer count of 2^-SCALE, and a float as its bit pattern.
const SCALE = 2200n;
const LAYOUTS = { 16: [5n, 10n], 32: [8n, 23n], 64: [11n, 52n] };

function exactValue(pattern, bits) {
  const [exponentBits, fractionBits] = LAYOUTS[bits];
  const exponent = BigInt.asUintN(Number(exponentBits), pattern >> fractionBits);
  const significand =
    BigInt.asUintN(Number(fractionBits), pattern) + (exponent > 0n ? 1n << fractionBits : 0n);
  const bias = (1n << (exponentBits - 1n)) - 1n;
  const magnitude = significand << (SCALE + (exponent > 0n ? exponent : 1n) - bias - fractionBits);
  return pattern >> BigInt(bits - 1) ? -magnitude : magnitude;
}

const infinityPattern = (bits) => ((1n << LAYOUTS[bits][0]) - 1n) << LAYOUTS[bits][1];

/** Bit patterns grow with magnitude, so a binary search finds the two floats around a value. */
function nearestPattern(value, bits) {
  const magnitude = value < 0n ? -value : value;
  let [below, above] = [0n, infinityPattern(bits)];
  while (above - below > 1n) {
    const middle = (below + above) / 2n;
    if (exactValue(middle, bits) <= magnitude) below = middle;
    else above = middle;
  }
  const excess = 2n * magnitude - exactValue(below, bits) - exactValue(above, bits);
  const nearest = excess > 0n || (excess === 0n && below % 2n === 1n) ? above : below;
  return value < 0n ? nearest | (1n << BigInt(bits - 1)) : nearest;
}

const toNumber = (pattern, bits) =>
  numerics.floatFromWords(numerics.lowWord(pattern), numerics.highWord(pattern), bits);
const toPattern = (value, bits) =>
  numerics.u64FromWords(numerics.floatLowWord(value, bits), numerics.floatHighWord(value, bits));
const finite = (bits) =>
  fc
    .tuple(fc.bigInt(1n, infinityPattern(bits) - 1n), fc.boolean())
    .map(([magnitude, negative]) => (negative ? magnitude | (1n << BigInt(bits - 1)) : magnitude));

test.each([16, 32, 64])("a %i-bit fused multiply-add rounds once", (bits) => {
  fc.assert(
    fc.property(finite(bits), finite(bits), finite(bits), fc.boolean(), (a, b, addend, cancels) => {
      const [x, y] = [toNumber(a, bits), toNumber(b, bits)];
      const c = cancels ? toPattern(-x * y, bits) : addend;
      const z = toNumber(c, bits);
      const exact = ((exactValue(a, bits) * exactValue(b, bits)) >> SCALE) + exactValue(c, bits);
      fc.pre(Number.isFinite(z) && exact !== 0n);
      expect(toPattern(numerics.fusedMultiplyAdd(x, y, z, bits), bits)).toBe(nearestPattern(exact, bits));
    }),
  );
});

test("a fused multiply-add just off a tie does not round twice", () => {
  const side = 1 + 2 ** -12;
  expect(Math.fround(numerics.fusedMultiplyAdd(side, side, 2 ** -80, 32))).toBe(1 + 2 ** -11 + 2 ** -23);
  expect(Math.fround(numerics.fusedMultiplyAdd(side, side, -(2 ** -80), 32))).toBe(1 + 2 ** -11);
});

test.each([16, 32])("a double rounds to the nearest %i-bit float", (bits) => {
  fc.assert(
    fc.property(finite(bits), fc.constantFrom(1, 1 + 2 ** -11, 1 + 2 ** -24, 1.3), (pattern, factor) => {
      const value = toNumber(pattern, bits) * factor;
      const wanted = nearestPattern(exactValue(toPattern(value, 64), 64), bits);
      expect(numerics.roundFloat(value, bits)).toBe(toNumber(wanted, bits));
    }),
  );
});

test.each([32, 64])("a 64-bit integer rounds to the nearest %i-bit float", (bits) => {
  const justOverTie = 2n ** 60n + 2n ** 36n + 1n;
  fc.assert(
    fc.property(fc.oneof(fc.bigInt(-(2n ** 63n), 2n ** 64n), fc.constant(justOverTie)), (value) => {
      expect(toPattern(numerics.floatFromBigInt(value, bits), bits)).toBe(
        nearestPattern(value << SCALE, bits),
      );
    }),
  );
});

test("every half converts both ways, and a tie between two goes to the even one", () => {
  const wrong = [];
  for (let pattern = 0; pattern < 0x7c00; pattern++) {
    const value = Number(exactValue(BigInt(pattern), 16) >> (SCALE - 24n)) / 2 ** 24;
    const tie = (value + Math.min(numerics.f16FromBits(pattern + 1), 65536)) / 2;
    const converts =
      numerics.f16FromBits(pattern) === value && numerics.f16ToBits(-value) === pattern + 0x8000;
    if (!converts || numerics.f16ToBits(tie) !== pattern + (pattern & 1)) wrong.push(pattern);
  }
  expect(wrong).toEqual([]);
  expect([0xfc00, 0x7c01, 0x8000].map(numerics.f16FromBits)).toEqual([-Infinity, NaN, -0]);
  expect([-Infinity, NaN, 1e-300].map(numerics.f16ToBits)).toEqual([0xfc00, 0x7e00, 0]);
});

test("ldexp rounds once, and undoes frexp", () => {
  fc.assert(
    fc.property(finite(64), fc.integer({ min: -1100, max: 1100 }), (pattern, exponent) => {
      const value = toNumber(pattern, 64);
      const wanted = nearestPattern(exactValue(pattern, 64) << BigInt(exponent), 64);
      expect(toPattern(numerics.ldexp(value, exponent), 64)).toBe(wanted);
      const significand = numerics.frexpSignificand(value);
      expect(Math.floor(Math.abs(significand) * 2)).toBe(1);
      expect(numerics.ldexp(significand, numerics.frexpExponent(value))).toBe(value);
    }),
  );
});

test.each([
  ["roundEven", [2.5], 2],
  ["roundEven", [-3.5], -4],
  ["roundEven", [-0.5], -0],
  ["roundEven", [0.49999999999999994], 0],
  ["minNumber", [NaN, 1], 1],
  ["minNumber", [0, -0], -0],
  ["maxNumber", [1, NaN], 1],
  ["maxNumber", [-0, 0], 0],
  ["saturate", [NaN], 0],
  ["saturate", [7], 1],
  ["fract", [-1e-30, 32], 1 - 2 ** -24],
  ["fract", [-1.25, 16], 0.75],
  ["truncateInto", [NaN, -8, 7], 0],
  ["truncateInto", [-9.5, -8, 7], -8],
  ["truncateInto64", [Infinity, 0n, 2n ** 64n - 1n], 2n ** 64n - 1n],
  ["roundHalfTowardZero", [1e6], 65504],
  ["roundHalfTowardZero", [-(2 - 2 ** -20)], -(2 - 2 ** -10)],
  ["sinTurns", [1000.25], 1],
  ["sinTurns", [-0], -0],
  ["cosTurns", [0.25], 0],
  ["cosTurns", [-0.5], -1],
])("%s%p", (name, sources, wanted) => {
  expect(numerics[name](...sources)).toBe(wanted);
});
