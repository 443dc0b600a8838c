import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import { importNumerics } from "../load/meaning.ts";
import { aluModel, SOURCE_NAMES, type AluOp, type AluType } from "./alu-model.ts";

const DISPATCH = `/**
 * Evaluates an ALU op at the shared width \`bits\`. Each value is a low and a high word, zero above its width:
 * source n is read from \`words[2 * n]\` onwards, and the result is written to the first two words.
 */
export function evaluateAlu(op: Op, bits: number, words: Uint32Array): void {
  if (op >= EVALUATIONS.length) throw new Error(\`op \${op} is not an ALU op\`);
  EVALUATIONS[op](bits, words);
}`;

const WRITERS = `function writeFloat(words: Uint32Array, value: number, bits: number): void {
  words[0] = floatLowWord(value, bits);
  words[1] = floatHighWord(value, bits);
}

function writeWord(words: Uint32Array, value: number, bits: number): void {
  words[0] = zeroExtend(value, bits);
  words[1] = 0;
}

function writeBigInt(words: Uint32Array, value: bigint): void {
  words[0] = lowWord(value);
  words[1] = highWord(value);
}`;

/** The one evaluator that the constant folder and the interpreter share. */
export function generateEvaluator(definitions: Definitions): OutputFile[] {
  const ops = [...definitions.model(aluModel).values()];
  const table = block(
    "const EVALUATIONS = [",
    ops.map((op) => `evaluate_${op.name},`),
    "];",
  );
  const code = [
    DISPATCH,
    `/** ALU ops come first in the Op enum. */\n${table}`,
    WRITERS,
    ...ops.map(evaluation),
  ];
  const imports = `${importNumerics(code.join("\n"))}\nimport type { Op } from "./enums.ts";`;
  return [generatedModule("ir", "evaluate", [imports, ...code])];
}

function evaluation(op: AluOp): string {
  const sharesInteger = op.sources.some(({ base, bits }) => bits === undefined && base !== "float");
  const lines = statements(op, op.meaning, "bits");
  if (sharesInteger && op.widths.includes(64)) {
    lines.unshift(block("if (bits === 64) {", statements(op, op.meaning64 ?? op.meaning, 64)));
  }
  return block(`function evaluate_${op.name}(bits: number, words: Uint32Array): void {`, lines);
}

function statements(op: AluOp, meaning: string, shared: 64 | "bits"): string[] {
  const reads = op.sources.map(
    (type, position) => `const ${SOURCE_NAMES[position]} = ${read(type, position, shared)};`,
  );
  return [...reads, `return ${write(op.result, meaning, shared)};`];
}

function read(type: AluType, position: number, shared: 64 | "bits"): string {
  const bits = type.bits ?? shared;
  const low = `words[${2 * position}]`;
  const both = `${low}, words[${2 * position + 1}]`;
  if (type.base === "bool") return `${low} !== 0`;
  if (type.base === "float") return `floatFromWords(${both}, ${bits})`;
  if (bits === 64) return `${type.base === "int" ? "i64" : "u64"}FromWords(${both})`;
  return type.base === "int" ? `signExtend(${low}, ${bits})` : low;
}

function write(type: AluType, meaning: string, shared: 64 | "bits"): string {
  const bits = type.bits ?? shared;
  if (type.base === "bool") return `writeWord(words, Number(${meaning}), 1)`;
  if (type.base === "float") return `writeFloat(words, ${meaning}, ${bits})`;
  return bits === 64 ? `writeBigInt(words, ${meaning})` : `writeWord(words, ${meaning}, ${bits})`;
}
