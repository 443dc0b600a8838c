/** Subgroup operations, each as GLSL over a 64-bit `value` and a `lane` number, and as a model. */

/** With a multiple of 64, RADV would never choose wave32. */
export const INVOCATIONS = 96;

export interface SubgroupCase {
  /** Gives the result's bits as a `uint64_t`. */
  readonly glsl: string;
  /** `wave` has each active lane's `value`. */
  readonly model: (wave: readonly (bigint | undefined)[], self: number, lane: number) => bigint;
}

interface Operation {
  readonly combine: (a: bigint, b: bigint) => bigint;
  readonly identity: bigint;
}

/** The model computes on integers. Floats are small whole numbers, so that no order of summing can round. */
interface ValueType {
  readonly name: string;
  readonly operations: Record<string, Operation>;
  readonly fromValue: (value: bigint) => bigint;
  readonly toBits: (result: bigint) => bigint;
  readonly glslValue: string;
  readonly glslBits: (result: string) => string;
}

const add = { combine: (a: bigint, b: bigint) => a + b, identity: 0n };
const smaller = (a: bigint, b: bigint): bigint => (a < b ? a : b);
const larger = (a: bigint, b: bigint): bigint => (a > b ? a : b);

function integerType(bits: number, isSigned: boolean): ValueType {
  const name = `${isSigned ? "" : "u"}int${bits}_t`;
  const lowest = isSigned ? -(1n << BigInt(bits - 1)) : 0n;
  const extremes = {
    Min: { combine: smaller, identity: lowest + (1n << BigInt(bits)) - 1n },
    Max: { combine: larger, identity: lowest },
  };
  const signless: Record<string, Operation> = {
    Add: add,
    Mul: { combine: (a, b) => BigInt.asUintN(bits, a * b), identity: 1n },
    And: { combine: (a, b) => a & b, identity: -1n },
    Or: { combine: (a, b) => a | b, identity: 0n },
    Xor: { combine: (a, b) => a ^ b, identity: 0n },
  };
  return {
    name,
    operations: isSigned ? extremes : { ...extremes, ...signless },
    // Odd values keep a long product from being zero.
    fromValue: (value) => (isSigned ? BigInt.asIntN : BigInt.asUintN)(bits, value | 1n),
    toBits: (result) => BigInt.asUintN(bits, result),
    glslValue: `${name}(value | 1ul)`,
    glslBits: (result) => `uint64_t(uint${bits}_t(${result}))`,
  };
}

function floatType(name: string): ValueType {
  const infinity = 1n << 20n;
  return {
    name,
    operations: {
      Add: add,
      Min: { combine: smaller, identity: infinity },
      Max: { combine: larger, identity: -infinity },
    },
    fromValue: (value) => BigInt.asIntN(8, value),
    toBits: (result) => BigInt.asUintN(32, result),
    glslValue: `${name}(int(value) << 24 >> 24)`,
    glslBits: (result) =>
      `uint64_t(uint(int(clamp(${result}, ${name}(-${infinity}), ${name}(${infinity})))))`,
  };
}

function arithmeticCases(type: ValueType): SubgroupCase[] {
  const spans: (readonly [
    prefix: string,
    argument: string,
    includes: (other: number, self: number) => boolean,
  ])[] = [
    ["", "", () => true],
    ["Inclusive", "", (other, self) => other <= self],
    ["Exclusive", "", (other, self) => other < self],
    ...[2, 4, 8, 16, 32].map(
      (size) => ["Clustered", `, ${size}`, (other: number, self: number) => (other ^ self) < size] as const,
    ),
  ];
  return Object.entries(type.operations).flatMap(([name, { combine, identity }]) =>
    spans.map(([prefix, argument, includes]): SubgroupCase => ({
      glsl: type.glslBits(`subgroup${prefix}${name}(${type.glslValue}${argument})`),
      model: (wave, self) => {
        const values = wave.flatMap((value, other) =>
          value !== undefined && includes(other, self) ? [type.fromValue(value)] : [],
        );
        return type.toBits(values.reduce(combine, identity));
      },
    })),
  );
}

function shuffleCases(type: ValueType): SubgroupCase[] {
  type Shuffle = [
    name: string,
    argument: string,
    glslSource: string,
    source: (self: number, lane: number) => number,
  ];
  const shuffles: Shuffle[] = [
    ["Shuffle", ", lane", "lane", (_self, lane) => lane],
    ["ShuffleXor", ", lane", "self ^ lane", (self, lane) => self ^ lane],
    ...[1, 7, 8, 16, 21].map((mask): Shuffle => [
      "ShuffleXor",
      `, ${mask}u`,
      `self ^ ${mask}`,
      (self) => self ^ mask,
    ]),
    ["ShuffleUp", ", 3u", "self - 3", (self) => self - 3],
    ["ShuffleDown", ", 1u", "self + 1", (self) => self + 1],
    ["QuadBroadcast", ", 2u", "self & ~3 | 2", (self) => (self & ~3) | 2],
    ["QuadSwapHorizontal", "", "self ^ 1", (self) => self ^ 1],
    ["QuadSwapVertical", "", "self ^ 2", (self) => self ^ 2],
    ["QuadSwapDiagonal", "", "self ^ 3", (self) => self ^ 3],
  ];
  // What an inactive lane gives is undefined, and the emulator would not let it be stored.
  return shuffles.map(([name, argument, glslSource, source]) => ({
    glsl: `mix(0ul, ${type.glslBits(`subgroup${name}(${type.glslValue}${argument})`)}, isActive(${glslSource}))`,
    model: (wave, self, lane) => {
      const value = wave[source(self, lane)];
      return value === undefined ? 0n : type.toBits(type.fromValue(value));
    },
  }));
}

const INTEGER_TYPES = [8, 16, 32, 64].flatMap((bits) => [integerType(bits, false), integerType(bits, true)]);

export const CASES_BY_SHADER = new Map<string, SubgroupCase[]>([
  ...[...INTEGER_TYPES, floatType("float"), floatType("double")].map(
    (type) => [type.name, arithmeticCases(type)] as const,
  ),
  ["shuffles", [16, 32, 64].flatMap((bits) => shuffleCases(integerType(bits, false)))],
]);
