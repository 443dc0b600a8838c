/** Reads the selection patterns, expands their families and checks them against the ALU ops and the opcodes. */
import { aluModel, type AluOp } from "../ir/alu-model.ts";
import type { Definitions } from "../load/definitions.ts";
import { substitute, type Row } from "../load/expand.ts";
import { ExpressionError, parseExpression, type Expression } from "../load/expression.ts";
import { floatBits, isWrittenAsFloat, parseInteger } from "../load/numbers.ts";
import type { Dialect } from "./dialects.ts";

interface PatternEntry {
  match: string;
  if?: string;
  each?: Record<string, (string | number)[]>;
  /** Code, under the names of its dialect's units. */
  [unit: string]: unknown;
}

export type Match =
  | { readonly kind: "value" | "constant"; readonly name: string }
  | { readonly kind: "number"; readonly value: bigint; readonly bits: number | undefined }
  | OpMatch;

export interface OpMatch {
  readonly kind: "op";
  readonly op: AluOp;
  readonly bits: number | undefined;
  readonly sources: readonly Match[];
}

/** One way to compute one tree of ops. */
export interface Pattern {
  readonly text: string;
  readonly unit: string;
  readonly match: OpMatch;
  /** A test of the constants that were matched. */
  readonly guard: string | undefined;
  readonly emit: Expression;
  readonly waveSize: number | undefined;
}

export function readPatterns(definitions: Definitions, dialect: Dialect): Pattern[] {
  const { family } = dialect;
  const files = definitions.readFolder<{ patterns: PatternEntry[] }>(
    `${family}/selection`,
    `${family}-selection`,
  );
  return files.flatMap(({ patterns }) =>
    patterns.flatMap((entry) => expandEntry(definitions, dialect, entry)),
  );
}

function expandEntry(definitions: Definitions, dialect: Dialect, written: PatternEntry): Pattern[] {
  const patterns: Pattern[] = [];
  if (!dialect.units.some((unit) => written[unit]))
    definitions.report(written, "match", `the pattern needs ${dialect.units.join(" or ")} code`);
  let key = "match";
  try {
    for (const row of combinations(written.each ?? {})) {
      const entry = substitute(written, row);
      key = "match";
      const names = new Set<string>();
      const match = toRootMatch(parseExpression(entry.match), definitions.model(aluModel), names);
      key = "if";
      if (entry.if) checkGuard(dialect, parseExpression(entry.if), names);
      for (const unit of dialect.units) {
        key = unit;
        for (const choice of [entry[unit] ?? []].flat() as string[]) {
          for (const waveSize of choice.includes("{wave}") ? [32, 64] : [undefined]) {
            const emit = parseExpression(choice.replaceAll("{wave}", String(waveSize)));
            checkEmit(definitions, dialect, emit, names);
            patterns.push({ text: entry.match, unit, match, guard: entry.if, emit, waveSize });
          }
        }
      }
    }
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    definitions.report(written, key, error.message);
  }
  return patterns;
}

function combinations(each: Record<string, (string | number)[]>): Row[] {
  let rows: Row[] = [{}];
  for (const [key, values] of Object.entries(each)) {
    rows = rows.flatMap((row) => values.map((value) => ({ ...row, [key]: value })));
  }
  return rows;
}

function toRootMatch(expression: Expression, ops: Map<string, AluOp>, names: Set<string>): OpMatch {
  const match = toMatch(expression, ops, names);
  if (match.kind !== "op") throw new ExpressionError("a pattern must match an ALU op");
  if (match.bits === undefined && match.op.widths.length > 0) {
    throw new ExpressionError(
      `${match.op.name} exists at several widths; write ${match.op.name}@32 or the like`,
    );
  }
  return match;
}

/** `ownBits` is the width of the value that it matches, if the ops around it say. */
function toMatch(
  expression: Expression,
  ops: Map<string, AluOp>,
  names: Set<string>,
  ownBits?: number,
): Match {
  if (expression.kind === "number")
    return { kind: "number", value: bitsOfNumber(expression.text, ownBits), bits: ownBits };
  if (expression.kind === "name") {
    const name = expression.name.replace("#", "");
    if (!/^[a-h]$/.test(name))
      throw new ExpressionError(`name a source with one of the letters a to h, not "${name}"`);
    if (names.has(name)) throw new ExpressionError(`"${name}" is matched twice`);
    names.add(name);
    return { kind: name === expression.name ? "value" : "constant", name };
  }
  const [name, width] = expression.name.split("@") as [string, string?];
  const op = ops.get(name);
  if (!op) throw new ExpressionError(`there is no ALU op "${name}"`);
  if (op.sources.length !== expression.arguments.length)
    throw new ExpressionError(`${name} takes ${op.sources.length} sources`);
  const bits = width === undefined ? undefined : Number(width);
  if (bits !== undefined && !op.widths.includes(bits))
    throw new ExpressionError(`${name} has no shared width of ${width}`);
  const shared = bits ?? (op.result.bits === undefined ? ownBits : undefined);
  const sources = expression.arguments.map((source, position) =>
    toMatch(source, ops, names, op.sources[position].bits ?? shared),
  );
  return { kind: "op", op, bits, sources };
}

function bitsOfNumber(text: string, bits: number | undefined): bigint {
  if (!isWrittenAsFloat(text)) return parseInteger(text);
  if (bits === 32 || bits === 64) return floatBits(Number(text), bits);
  if (Object.is(Number(text), 0)) return 0n;
  throw new ExpressionError(
    `${text} is not known to have 32 or 64 bits; give its op a width, or write its bits`,
  );
}

function checkGuard({ guards }: Dialect, guard: Expression, names: ReadonlySet<string>): void {
  if (guard.kind !== "call" || guards[guard.name] !== guard.arguments.length)
    throw new ExpressionError(
      `the test must be one of ${Object.keys(guards).join(", ")}, with its arguments`,
    );
  if (!guard.arguments.every((argument) => argument.kind === "name" && names.has(argument.name)))
    throw new ExpressionError(`${guard.name} takes sources of the match`);
}

function checkEmit(
  definitions: Definitions,
  dialect: Dialect,
  expression: Expression,
  names: ReadonlySet<string>,
): void {
  if (expression.kind === "name" && !names.has(expression.name)) {
    throw new ExpressionError(`the match has no source "${expression.name}"`);
  }
  if (expression.kind !== "call") return;
  const count = Object.hasOwn(dialect.helpers, expression.name)
    ? dialect.helpers[expression.name]
    : dialect.argumentCount(definitions, expression.name);
  if (count === undefined) throw new ExpressionError(`there is no opcode "${expression.name}"`);
  if (expression.arguments.length !== count)
    throw new ExpressionError(`${expression.name} takes ${count} arguments`);
  for (const argument of expression.arguments) checkEmit(definitions, dialect, argument, names);
}
