/** Compiles the selection patterns into a switch on the root op, with a function for each op and unit. */
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, pascalCase } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import type { Expression } from "../load/expression.ts";
import { floatBits, isWrittenAsFloat } from "../load/numbers.ts";
import type { Dialect } from "./dialects.ts";
import { readPatterns, type Match, type OpMatch, type Pattern } from "./model.ts";

const PARAMETERS = "bits: number, sources: readonly Source[]";

export function generateMatcher(definitions: Definitions, dialect: Dialect): OutputFile[] {
  const patterns = readPatterns(definitions, dialect);
  return [
    generatedModule(dialect.packageName, "patterns", [
      `import { Op } from "@wavesmith/ir";\n${dialect.imports}`,
      ...dialect.queried.map((unit) => unitQuery(unit, patterns)),
      ...dialect.units.flatMap((unit) => unitFunctions(dialect, unit, patterns)),
    ]),
  ];
}

function unitQuery(unit: string, patterns: readonly Pattern[]): string {
  const roots = new Set(
    patterns.filter((pattern) => pattern.unit === unit).map(({ match }) => match.op.name),
  );
  const cases = [...roots].map((name) => `case Op.${name}:`);
  return block(`export function has${pascalCase(unit)}Pattern(op: Op): boolean {`, [
    block("switch (op) {", [...cases, "  return true;", "default:", "  return false;"]),
  ]);
}

function unitFunctions(dialect: Dialect, unit: string, patterns: readonly Pattern[]): string[] {
  const returns = `${dialect.resultType} | undefined`;
  const byRoot = new Map<string, Pattern[]>();
  for (const pattern of patterns.filter((pattern) => pattern.unit === unit)) {
    byRoot.set(pattern.match.op.name, [...(byRoot.get(pattern.match.op.name) ?? []), pattern]);
  }
  const cases = [...byRoot.keys()].map(
    (name) => `case Op.${name}: return ${unit}_${name}(s, bits, sources);`,
  );
  const dispatch = block(
    `export function select${pascalCase(unit)}(s: AluSelector, op: Op, ${PARAMETERS}): ${returns} {`,
    [block("switch (op) {", [...cases, "default: return undefined;"])],
  );
  const functions = [...byRoot].map(([name, group]) => {
    const attempts = group
      .toSorted((left, right) => size(right.match) - size(left.match))
      .flatMap((pattern) => attemptsAt(dialect, pattern));
    return block(`function ${unit}_${name}(s: AluSelector, ${PARAMETERS}): ${returns} {`, [
      ...attempts,
      "return undefined;",
    ]);
  });
  return [dispatch, ...functions];
}

function size(match: Match): number {
  if (match.kind === "op") return match.sources.reduce((sum, source) => sum + size(source), 1);
  return match.kind === "value" ? 0 : 1;
}

/** Every order of the commutative ops' sources that makes a difference. */
function commutedForms(match: Match): Match[] {
  if (match.kind !== "op") return [match];
  let lists: Match[][] = [[]];
  for (const source of match.sources)
    lists = lists.flatMap((list) => commutedForms(source).map((form) => [...list, form]));
  const orderMatters = match.sources.slice(0, 2).some(({ kind }) => kind !== "value");
  if (match.op.laws?.includes("commutative") && orderMatters) {
    lists.push(...lists.map(([first, second, ...rest]) => [second, first, ...rest]));
  }
  return lists.map((sources) => ({ ...match, sources }));
}

function attemptsAt(dialect: Dialect, { text, match, guard, emit, waveSize }: Pattern): string[] {
  const { statements, opcodes } = emission(dialect, emit);
  const guarded = guard ? [block(`if (s.${guard}) {`, statements)] : statements;
  const attempts = commutedForms(match).map((form) => {
    const tests = match.bits === undefined ? [] : [`bits === ${match.bits}`];
    if (waveSize) tests.push(`s.waveSize === ${waveSize}`);
    const bindings: string[] = [];
    (form as OpMatch).sources.forEach((source, position) =>
      addTests(source, `sources[${position}]`, tests, bindings),
    );
    tests.push(...opcodes.map((opcode) => `s.has(${dialect.opcodeEnum}.${opcode})`));
    return block(`if (${tests.join(" && ") || "bits > 0"}) {`, [...bindings, ...guarded]);
  });
  return [`// ${text}`, ...attempts];
}

function addTests(match: Match, path: string, tests: string[], bindings: string[]): void {
  if (match.kind === "op") {
    tests.push(`s.absorbs(${path}, Op.${match.op.name}${match.bits === undefined ? "" : `, ${match.bits}`})`);
    match.sources.forEach((source, position) =>
      addTests(source, `s.sourceOf(${path}, ${position})`, tests, bindings),
    );
  } else if (match.kind === "number") {
    tests.push(`s.isWord(${path}, ${BigInt.asIntN(32, match.value)})`);
    if (match.bits === 64) tests.push(`(${path}.high | 0) === ${BigInt.asIntN(32, match.value >> 32n)}`);
  } else {
    if (match.kind === "constant") tests.push(`${path}.isConstant`);
    bindings.push(`const ${match.name} = ${path};`);
  }
}

/** One statement for each distinct call, in the order of evaluation. */
function emission(
  { helpers, opcodeEnum }: Dialect,
  root: Expression,
): { statements: string[]; opcodes: string[] } {
  const results = new Map<string, string>();
  const opcodes = new Set<string>();
  const value = (expression: Expression): string => {
    if (expression.kind === "name") return expression.name;
    if (expression.kind === "number") return `constant(${wordOf(expression.text)})`;
    const { name } = expression;
    const values = expression.arguments.map(value).join(", ");
    if (!(name in helpers)) opcodes.add(name);
    const call = name in helpers ? `s.${name}(${values})` : `s.emit(${opcodeEnum}.${name}, [${values}])`;
    if (!results.has(call)) results.set(call, `step${results.size}`);
    return results.get(call)!;
  };
  const last = value(root);
  const steps = [...results].map(([call, name]) =>
    name === last ? `return ${call};` : `const ${name} = ${call};`,
  );
  return { statements: root.kind === "call" ? steps : [`return s.value(${last});`], opcodes: [...opcodes] };
}

/** An emitted float has 32 bits. */
function wordOf(text: string): string {
  return isWrittenAsFloat(text) ? `0x${floatBits(Number(text), 32).toString(16)}` : text;
}
