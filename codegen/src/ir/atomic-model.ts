import type { Definitions } from "../load/definitions.ts";
import { ExpressionError, parseExpression, type Expression } from "../load/expression.ts";
import { aluModel, type AluOp } from "./alu-model.ts";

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
      check(expression, entry.swap ? ["old", "data", "compare"] : ["old", "data"], aluOps);
      ops.set(name, { ...entry, name, expression });
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      definitions.report(entry, "stores", error.message);
    }
  }
  return ops;
}

function check(expression: Expression, names: readonly string[], aluOps: Map<string, AluOp>): void {
  if (expression.kind === "name" && !names.includes(expression.name)) {
    throw new ExpressionError(`"${expression.name}" is not one of: ${names.join(", ")}`);
  }
  if (expression.kind !== "call") return;
  const op = aluOps.get(expression.name);
  if (!op) throw new ExpressionError(`there is no ALU op "${expression.name}"`);
  if (op.sources.length !== expression.arguments.length) {
    throw new ExpressionError(`${op.name} takes ${op.sources.length} sources`);
  }
  for (const argument of expression.arguments) check(argument, names, aluOps);
}
