import { expect, test } from "@jest/globals";
import fc from "fast-check";
import {
  cubeFaceIndex,
  cubeFaceS,
  cubeFaceT,
  divideFixup,
  divideMultiplyAdd,
  divideScale,
  divideScaleFlag,
  f32FromBits,
  floatClass,
  fusedMultiplyAdd,
  permuteBytes,
  twoOverPiSegment,
  unfusedMultiplyAdd,
  wholeQuads,
} from "../src/index.ts";

/** The sequence that compilers emit for a correctly rounded float division. */
function divide(numerator: number, denominator: number) {
  const fma = (a: number, b: number, c: number) => Math.fround(fusedMultiplyAdd(a, b, c, 32));
  const [d, n] = [denominator, numerator].map((value) =>
    Math.fround(divideScale(value, denominator, numerator, 32)),
  );
  const estimate = Math.fround(1 / d);
  const reciprocal = fma(fma(-d, estimate, 1), estimate, estimate);
  const rough = Math.fround(n * reciprocal);
  const quotient = fma(fma(-d, rough, n), reciprocal, rough);
  const scaled = Number(divideScaleFlag(denominator, numerator, 32));
  return divideFixup(
    Math.fround(divideMultiplyAdd(fma(-d, quotient, n), reciprocal, quotient, scaled, 32)),
    denominator,
    numerator,
  );
}

test("the division steps give the correctly rounded quotient at every scale", () => {
  const float = fc.noBias(fc.integer()).map(f32FromBits);
  fc.assert(
    fc.property(float, float, (a, b) => Object.is(divide(a, b), Math.fround(a / b))),
    { seed: 1, numRuns: 5000 },
  );
});

test("segments of 2/pi add up to it", () => {
  expect(twoOverPiSegment(1, 0) + twoOverPiSegment(1, 1)).toBe(2 / Math.PI);
});

test("floats fall into their classes", () => {
  const values = [NaN, -Infinity, -1, -1e-40, -0, 0, 1e-40, 1, Infinity];
  expect(values.map((value) => Math.log2(floatClass(value, 32)))).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
});

test("a direction finds its cube face and place", () => {
  expect([cubeFaceIndex, cubeFaceS, cubeFaceT].map((part) => part(-3, 1, 2))).toEqual([1, 2, -1]);
});

test("bytes, signs and constants are permuted", () => {
  expect(permuteBytes(0x88776655, 0x44332211, 0x0c0b0400)).toBe(0x00ff5511);
});

test("quads are filled", () => {
  expect(wholeQuads(0x80000120)).toBe(0xf0000ff0);
});

test("an unfused multiply-add rounds its product and flushes denormals", () => {
  expect(unfusedMultiplyAdd(1 + 2 ** -12, 1 + 2 ** -12, -1, 32)).toBe(2 ** -11);
  expect(unfusedMultiplyAdd(2 ** -100, 2 ** -30, 0, 32)).toBe(0);
});
