/** Turns an expression of IR ops into a TypeScript function that builds it. */
import { block, camelCase } from "../emit/typescript.ts";
import { aluModel, type AluOp } from "../ir/alu-model.ts";
import { intrinsicModel } from "../ir/intrinsic-model.ts";
import type { Definitions } from "../load/definitions.ts";
import { ExpressionError, parseExpression, type Expression } from "../load/expression.ts";

export interface ExpansionScope {
  /** How many of a, b, c and d there are. */
  readonly operands: number;
  readonly helpers?: readonly string[];
  readonly where?: Readonly<Record<string, string>>;
}

type Call = Extract<Expression, { kind: "call" }>;

const OPERAND_NAMES = ["a", "b", "c", "d"];
const CONVERSION_WIDTHS = [8, 16, 32, 64];

/** The text of an `Expansion` for the expression at `entry[key]`. Mistakes are reported there. */
export function compileExpansion<Key extends string>(
  definitions: Definitions,
  entry: Partial<Record<Key, string>>,
  key: Key,
  scope: ExpansionScope,
): string {
  try {
    return new ExpansionCompiler(definitions, scope).compile(entry[key]!);
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    definitions.report(entry, key, error.message);
    return "undefined";
  }
}

/** The ALU op, if the expression only applies one to all of the operands in order. */
export function plainOpOf(definitions: Definitions, text: string, operands: number): string | undefined {
  const [name] = text.split("(");
  const isPlain = text === `${name}(${OPERAND_NAMES.slice(0, operands).join(", ")})`;
  return isPlain && operands <= 3 && definitions.model(aluModel).has(name) ? name : undefined;
}

class ExpansionCompiler {
  private readonly definitions: Definitions;
  private readonly aluOps: Map<string, AluOp>;
  private readonly scope: ExpansionScope;
  private readonly operands: string[];
  private readonly statements: string[] = [];
  private readonly locals = new Map<string, string>();

  constructor(definitions: Definitions, scope: ExpansionScope) {
    this.definitions = definitions;
    this.aluOps = definitions.model(aluModel);
    this.scope = scope;
    this.operands = OPERAND_NAMES.slice(0, scope.operands);
  }

  compile(text: string): string {
    for (const [name, part] of Object.entries(this.scope.where ?? {})) {
      this.locals.set(name, this.bind(this.value(parseExpression(part), "bits")));
    }
    const result = this.value(parseExpression(text), "bits");
    const head = `(${["build", "bits", ...this.operands].join(", ")}) =>`;
    if (this.statements.length === 0) return `${head} ${result}`;
    return block(`${head} {`, [...this.statements, `return ${result};`]);
  }

  /** `width` is the TypeScript for the width that a number takes here. */
  private value(expression: Expression, width: string): string {
    if (expression.kind === "call") return this.call(expression);
    if (expression.kind === "number") {
      const { text } = expression;
      return text.includes(".") ? `build.float(${Number(text)}, ${width})` : `build.int(${text}, ${width})`;
    }
    const { name } = expression;
    if (this.operands.includes(name)) return name;
    if (this.scope.helpers?.includes(name)) return `helpers.${name}(build)`;
    const local = this.locals.get(name);
    if (!local) throw new ExpressionError(`${name} is not an operand, a helper or a part named in "where"`);
    return local;
  }

  private call(call: Call): string {
    const { name } = call;
    if (this.scope.helpers?.includes(name)) {
      return `helpers.${name}(build, ${call.arguments.map((part) => this.value(part, "32")).join(", ")})`;
    }
    const alu = this.aluOps.get(name);
    if (alu) return `build.${camelCase(name)}(${this.sources(call, alu.sources)})`;
    const intrinsic = this.definitions.model(intrinsicModel).intrinsics.get(name);
    if (intrinsic) return `build.${camelCase(name)}(${this.sources(call, intrinsic.sources)})`;

    const conversion = this.aluOps.get(`${name}32`);
    if (!conversion?.conversion) throw new ExpressionError(`${name} is not an IR op or a helper`);
    const ops = CONVERSION_WIDTHS.map((bits) =>
      this.aluOps.has(name + bits) ? `ir.Op.${name}${bits}` : "undefined",
    );
    return `helpers.convert(build, ${this.sources(call, conversion.sources)}, bits, ${ops.join(", ")})`;
  }

  /** A number is as wide as its source must be, or else as the other open sources, or else as the result. */
  private sources(call: Call, wanted: readonly { readonly bits?: number }[]): string {
    if (call.arguments.length !== wanted.length) {
      throw new ExpressionError(`${call.name} takes ${wanted.length} sources, not ${call.arguments.length}`);
    }
    const hasNumber = call.arguments.some((part) => part.kind === "number");
    const built = call.arguments.map((part) => {
      if (part.kind === "number") return undefined;
      return hasNumber ? this.bind(this.value(part, "bits")) : this.value(part, "bits");
    });
    const model = built.find((source, position) => source && wanted[position].bits === undefined);
    const openWidth = model ? `${model}.bits` : "bits";
    return built
      .map((source, at) => source ?? this.value(call.arguments[at], String(wanted[at].bits ?? openWidth)))
      .join(", ");
  }

  /** A name for the value, so that it can be mentioned twice and built once. */
  private bind(code: string): string {
    if (/^\w+$/.test(code)) return code;
    const name = `part${this.statements.length}`;
    this.statements.push(`const ${name} = ${code};`);
    return name;
  }
}
