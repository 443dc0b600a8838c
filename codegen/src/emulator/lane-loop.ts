/** Wraps an opcode's meaning in a loop over rows of lanes. */
import type { OpcodeModel } from "../amd/opcodes.ts";
import { block } from "../emit/typescript.ts";
import { mentions } from "../load/meaning.ts";
import { plainFloatLane } from "./plain-floats.ts";

const OPERAND_NAMES = ["a", "b", "c", "d"];
const RESULT_LANE = "resultRow + lane";

interface Source {
  readonly name: string;
  readonly type: string;
}

export function usesName({ meaning, carry, scc }: OpcodeModel, name: string): boolean {
  return mentions([meaning, carry, scc].join(" "), name);
}

/** The type of what the meaning sees. */
function seenType(opcode: OpcodeModel, type: string): string {
  if (type === "mixed") return "f32";
  if (!type.endsWith("x2")) return type;
  return opcode.packed ? type.slice(0, -2) : "b32";
}

/** The statements of a kernel, which has the parameters `wave`, `call` and `mode`. */
export function laneLoop(opcode: OpcodeModel): string[] {
  const operands = opcode.operands.map(({ type }, index) => ({
    name: OPERAND_NAMES[index],
    type: seenType(opcode, type),
  }));
  const sources = [...operands, { name: "scc", type: "mask" }]
    .map((source, index) => ({ ...source, index }))
    .filter(({ name }) => usesName(opcode, name));
  const resultType = opcode.meaning === undefined ? undefined : seenType(opcode, opcode.definitions[0].type);
  const flag = opcode.carry ?? opcode.scc;

  const body = [
    ...sources.map(({ name, type }) => `const ${name} = ${readLane(type, `${name}Row + lane`)};`),
    ...(resultType === undefined ? [] : writeLane(opcode, resultType)),
    ...(flag === undefined ? [] : [`i32[FLAG_ROW + lane] = (${flag}) ? 1 : 0;`]),
  ];
  const loops = loopsAround(body, opcode, resultType, sources);
  const roundsDoubles = resultType === "f64" && /[-+*/] |Multiply|sqrt|ldexp/.test(opcode.meaning!);
  // Whatever the loop reads is first taken into a local, which V8 cannot do itself past a store or a call.
  const locals = (owner: string, names: readonly string[]): string[] => {
    const used = names.filter((name) => mentions(loops.join(), name));
    return used.length === 0 ? [] : [`const { ${used.join(", ")} } = ${owner};`];
  };
  return [
    ...locals("wave", ["i32", "u32", "f32"]),
    ...locals("mode", ["sourceFloor16", "sourceFloor32", "sourceFloor64"]),
    ...locals("call", ["lanes", "clamp", "neg"]),
    ...(resultType === undefined ? [] : ["const resultRow = call.result;"]),
    ...(resultType === "f32" ? ["const plainFrom = leastPlainResult(call, mode);"] : []),
    ...(roundsDoubles ? ["requireNearestDoubles(mode);"] : []),
    ...sources.map(({ name, index }) => `const ${name}Row = call.sources[${index}];`),
    ...loops,
  ];
}

/**
 * V8 checks each array anew on every round of a loop, and after every call. So the simple vector operations,
 * which are most of what shaders run, get a loop that takes four lanes a round and calls nothing.
 */
function loopsAround(
  body: readonly string[],
  opcode: OpcodeModel,
  resultType: string | undefined,
  sources: readonly Source[],
): string[] {
  const isVector = opcode.unit === "valu";
  if (isVector && isWordArithmetic(opcode, resultType)) return ["let lane = 0;", fourLanesARound(body)];
  const isFloat = resultType === "f32" && sources.every(({ type }) => type === "f32");
  const names = sources.map(({ name }) => name);
  const plainBody = isVector && isFloat ? plainFloatLane(opcode.meaning!, names) : undefined;
  if (!plainBody) return [block("for (let lane = 0; lane < lanes; lane++) {", body)];
  return [
    "let lane = 0;",
    block("if (!Number.isNaN(plainFrom)) {", [fourLanesARound(plainBody)]),
    block("for (; lane < lanes; lane++) {", body),
  ];
}

function fourLanesARound(body: readonly string[]): string {
  return block("while (lane < lanes) {", new Array<string>(4).fill(block("{", [...body, "lane++;"])));
}

function isWordArithmetic({ meaning = "" }: OpcodeModel, resultType: string | undefined): boolean {
  return /^[biu]32$/.test(resultType ?? "") && /^(Math\.imul|[abc\d&|^~<>+?:(), -])+$/.test(meaning);
}

function readLane(type: string, index: string): string {
  const word = `u32[${index}]`;
  const words = `${word}, u32[${index} + ROW]`;
  const float = (value: string): string => `flush(${value}, sourceFloor${type.slice(1)})`;
  switch (type) {
    case "f16":
      return float(`f16FromBits(${word})`);
    case "f32":
      return float(`f32[${index}]`);
    case "f64":
      return float(`f64FromWords(${words})`);
    case "i16":
      return `(${word} << 16) >> 16`;
    case "i32":
      return `i32[${index}]`;
    case "i64":
      return `i64FromWords(${words})`;
    default:
      if (type.endsWith("64")) return `u64FromWords(${words})`;
      return type.endsWith("16") ? `${word} & 0xffff` : word;
  }
}

function writeLane(opcode: OpcodeModel, type: string): string[] {
  const { errorUlps } = opcode;
  const exactMeaning = opcode.meaning!;
  const meaning = errorUlps
    ? `withError(${exactMeaning}, a, wave.skew * ${errorUlps}, ${type.slice(1)})`
    : exactMeaning;
  // A class test needs the bits: a number is flushed already, and does not say whether a NaN signals.
  const test = meaning.replace("floatClass(a,", "classOfBits(wave, aRow + lane,");
  if (type === "mask") return [`i32[${RESULT_LANE}] = (${test}) ? 1 : 0;`];
  const bits = Number(type.slice(-2));
  if (type === "f32") {
    return [
      `const value = ${exactEnough(meaning)};`,
      `if (Math.abs(value) >= plainFrom) f32[${RESULT_LANE}] = value;`,
      `else storeF32(wave, ${RESULT_LANE}, value, call, mode);`,
    ];
  }
  if (type.startsWith("f")) return [`storeF${bits}(wave, ${RESULT_LANE}, ${meaning}, call, mode);`];
  return writeInteger(meaning, type.startsWith("i"), bits, opcode.saturates);
}

function writeInteger(meaning: string, isSigned: boolean, bits: number, saturates = false): string[] {
  const wrapped = {
    16: "value & 0xffff",
    32: isSigned ? "value | 0" : "value >>> 0",
    64: `BigInt.as${isSigned ? "Int" : "Uint"}N(64, value)`,
  }[bits];
  const stored = saturates ? `clamp ? ${saturated(isSigned, bits)} : result` : "result";
  return [
    `const value = ${meaning};`,
    `const result = ${wrapped};`,
    bits === 64 ? `store64(wave, ${RESULT_LANE}, ${stored});` : `i32[${RESULT_LANE}] = ${stored};`,
  ];
}

function saturated(isSigned: boolean, bits: number): string {
  const count = 2n ** BigInt(bits);
  const least = isSigned ? -count / 2n : 0n;
  const suffix = bits === 64 ? "n" : "";
  const clamped = `clampInteger(value, ${least}${suffix}, ${least + count - 1n}${suffix})`;
  return bits === 16 ? `${clamped} & 0xffff` : clamped;
}

/** A double holds a sum of floats well enough to round it to nearest, but not to round it in one direction. */
function exactEnough(meaning: string): string {
  const sum = /^(\w) ([-+]) (\w)$/.exec(meaning);
  if (!sum) return meaning;
  const [, left, sign, right] = sum;
  return `mode.round32 === RoundMode.NearestEven ? ${meaning} : fusedMultiplyAdd(${right}, ${sign}1, ${left}, 32)`;
}
