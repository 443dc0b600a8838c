import type { Definitions } from "../load/definitions.ts";
import { ExpressionError, parseExpression, type Expression } from "../load/expression.ts";
import { aluModel, type AluOp, type AluType } from "./alu-model.ts";

interface AtomicEntry {
  type: "int" | "uint" | "float";
  swap?: boolean;
  legacy?: string;
  legacyOnly?: "memory" | "images";
  stores: string;
}

export interface AtomicOp extends AtomicEntry {
  readonly name: string;
  readonly expression: Expression;
}

export function atomicModel(definitions: Definitions): Map<string, AtomicOp> {
  const table = definitions.read<Record<string, AtomicEntry>>("ir/atomic-ops.yaml", "ir-atomic-ops");
  const aluOps = definitions.model(aluModel);
  const ops = new Map<string, AtomicOp>();
  const suffixes = new Set<string | undefined>();
  for (const [name, entry] of Object.entries(table)) {
    if (entry.legacy && suffixes.has(entry.legacy)) {
      definitions.report(entry, "legacy", `another op has the suffix ${entry.legacy}`);
    }
    suffixes.add(entry.legacy);
    try {
      const expression = parseExpression(entry.stores);
      if (isBoolean(expression, entry.swap ? ["old", "data", "compare"] : ["old", "data"], aluOps)) {
        throw new ExpressionError("a boolean cannot be stored");
      }
      ops.set(name, { ...entry, name, expression });
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      definitions.report(entry, "stores", error.message);
      // The op stays known, so that what names it is not reported too.
      ops.set(name, { ...entry, name, expression: { kind: "name", name: "old" } });
    }
  }
  return ops;
}

/** Checks an expression, whose every part is a boolean or a value of the atomic's width. */
function isBoolean(expression: Expression, names: readonly string[], aluOps: Map<string, AluOp>): boolean {
  if (expression.kind === "name" && !names.includes(expression.name)) {
    throw new ExpressionError(`"${expression.name}" is not one of: ${names.join(", ")}`);
  }
  if (expression.kind !== "call") return false;
  const op = aluOps.get(expression.name);
  if (!op) throw new ExpressionError(`there is no ALU op "${expression.name}"`);
  if (op.sources.length !== expression.arguments.length) {
    throw new ExpressionError(`${op.name} takes ${op.sources.length} sources`);
  }
  const booleans = expression.arguments.map((argument) => isBoolean(argument, names, aluOps));
  const sharesBoolean =
    op.widths.includes(1) && booleans[op.sources.findIndex(({ bits }) => bits === undefined)];
  const holdsBoolean = ({ bits }: AluType): boolean => (bits === undefined ? sharesBoolean : bits === 1);
  const wrong = op.sources.findIndex((source, position) => holdsBoolean(source) !== booleans[position]);
  if (wrong >= 0) {
    throw new ExpressionError(
      `source ${wrong} of ${op.name} must ${booleans[wrong] ? "not " : ""}be a boolean`,
    );
  }
  return holdsBoolean(op.result);
}
