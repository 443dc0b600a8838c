/** Float arithmetic on lanes with no denormal, NaN or modifier, written out so that it calls nothing. */

/** How to work out `value` in a plain lane, and the magnitudes below which a source and the result are flushed. */
interface PlainArithmetic {
  readonly statements: readonly string[];
  readonly sourceFloor: string;
  readonly resultFloor: string;
}

const MODE_FLOORS = { sourceFloor: "sourceFloor32", resultFloor: "plainFrom" };
const SMALLEST_NORMAL = "2 ** -126";

const MULTIPLY_ADDS: Readonly<Record<string, PlainArithmetic>> = {
  // A double that is exact, or has a bit past the 25 that decide a float, narrows as the exact sum would.
  "fusedMultiplyAdd(a, b, c, 32)": {
    ...MODE_FLOORS,
    statements: [
      "const product = a * b;",
      "const value = product + c;",
      "const scaled = value * (2 ** 28 + 1);",
      "if ((value - product !== c || value - c !== product) && scaled - (scaled - value) === value) break;",
    ],
  },
  "unfusedMultiplyAdd(a, b, c, 32)": {
    sourceFloor: SMALLEST_NORMAL,
    resultFloor: SMALLEST_NORMAL,
    statements: [
      "const product = Math.fround(a * b);",
      breakIfFlushed("product", SMALLEST_NORMAL),
      "const value = product + c;",
    ],
  },
};

/** One lane of a sum, a product or a multiply-add. It leaves the loop at anything that needs more than rounding. */
export function plainFloatLane(meaning: string, sources: readonly string[]): string[] | undefined {
  const isOneOperator = /^\w [-+*] \w$/.test(meaning);
  const arithmetic = isOneOperator
    ? { ...MODE_FLOORS, statements: [`const value = ${meaning};`] }
    : MULTIPLY_ADDS[meaning];
  if (!arithmetic) return undefined;
  return [
    ...sources.flatMap((name) => [
      `const ${name} = f32[${name}Row + lane];`,
      breakIfFlushed(name, arithmetic.sourceFloor),
    ]),
    ...arithmetic.statements,
    `if (!(Math.abs(value) >= ${arithmetic.resultFloor}) && value !== 0) break;`,
    "f32[resultRow + lane] = value;",
  ];
}

function breakIfFlushed(name: string, floor: string): string {
  return `if (Math.abs(${name}) < ${floor} && ${name} !== 0) break;`;
}
