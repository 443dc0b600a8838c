/** Writes each group of rules as a module: a table by root op of functions that test the ops of the sources. */
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, docComment, pascalCase } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import { commutedForms, sourcesInForm } from "./commute.ts";
import { matcherFunction, requiredOp } from "./matcher.ts";
import { BUILDER_GROUP, ruleModel, type Rule } from "./model.ts";
import { subterms, type Term } from "./terms.ts";

const BUILDER_IMPORTS = `import type { Builder } from "../build/builder.ts";
import * as matching from "../build/matching.ts";
import type { Instr } from "../instr.ts";
import { FloatControl, Op } from "./enums.ts";`;

const PASS_IMPORTS = `import { FloatControl, matching, Op, type Builder, type Instr } from "@wavesmith/ir";
import type { Rules } from "../frame/rules.ts";
import type { TargetOptions } from "./target-options.ts";`;

export function generateRules(definitions: Definitions): OutputFile[] {
  const rules = definitions.model(ruleModel);
  const groups = new Set([BUILDER_GROUP, ...rules.map((rule) => rule.group)]);
  return [...groups].map((group) =>
    groupModule(
      group,
      rules.filter((rule) => rule.group === group),
    ),
  );
}

function groupModule(group: string, rules: readonly Rule[]): OutputFile {
  const forBuilder = group === BUILDER_GROUP;
  const target = forBuilder ? "" : ", target: TargetOptions";
  const roots = [...new Set(rules.map((rule) => rule.match.op.name))];
  const byRoot = roots.map((root) => {
    const own = rules.filter((rule) => rule.match.op.name === root);
    const signature = `function rewrite_${root}(b: Builder, sources: readonly Instr[]${target}): Instr | undefined {`;
    return block(signature, rootBody(own));
  });
  const name = `${group.toUpperCase().replaceAll("-", "_")}_RULES`;
  const table = block(
    `export const ${name} = matching.byOp${forBuilder ? "" : "<Rules>"}({`,
    roots.map((root) => `[Op.${root}]: rewrite_${root},`),
    "});",
  );
  return generatedModule(forBuilder ? "ir" : "passes", `rules-${group}`, [
    forBuilder ? BUILDER_IMPORTS : PASS_IMPORTS,
    table,
    ...byRoot,
    ...rules.flatMap(matchers),
    matcherTable(rules),
  ]);
}

/** Swapping the root's sources only swaps the arguments, so just the inner ops need a function for each form. */
function innerForms(rule: Rule): { name: string; swapped: ReadonlySet<Term> }[] {
  const name = `try${pascalCase(rule.name)}`;
  const forms = commutedForms(rule, subterms(rule.match).slice(1));
  return forms.map((swapped, position) => ({ name: position > 0 ? `${name}_${position}` : name, swapped }));
}

function matchers(rule: Rule): string[] {
  return innerForms(rule).map(({ name, swapped }) =>
    [...docComment(rule.summary), matcherFunction(name, rule, swapped)].join("\n"),
  );
}

function rootBody(rules: readonly Rule[]): string[] {
  const reads = rules[0].match.sources.map((_, i) => `const s${i} = sources[${i}], op${i} = s${i}.op;`);
  const attempts = rules.flatMap((rule) =>
    commutedForms(rule, [rule.match]).flatMap((swapped) => attemptsAt(rule, swapped)),
  );
  return [...reads, "let result: Instr | undefined;", ...attempts, "return undefined;"];
}

/** For one order of the root's sources, a call of each form, behind the tests that need no call. */
function attemptsAt(rule: Rule, swapped: ReadonlySet<Term>): string[] {
  const placed = sourcesInForm(rule.match, swapped);
  const tests = placed.flatMap((term, position) => {
    const first = placed.indexOf(term);
    if (first < position) return [`s${position} === s${first}`];
    return requiredOp(term) ? [`op${position} === ${requiredOp(term)}`] : [];
  });
  const sources = placed.map((_, position) => `s${position}`);
  if (swapped.has(rule.match)) sources.splice(0, 2, "s1", "s0");
  const given = ["b", ...sources, ...(rule.when.length > 0 ? ["target"] : [])].join(", ");
  return innerForms(rule).map(({ name }) => {
    const conditions = [...tests, `(result = ${name}(${given}))`];
    return `if (${conditions.join(" && ")}) return result;`;
  });
}

function matcherTable(rules: readonly Rule[]): string {
  const rows = rules.map((rule) => {
    const names = innerForms(rule).map(({ name }) => name);
    return `"${rule.name}": [${names.join(", ")}],`;
  });
  const doc = "/** The forms of each rule, so that a test can try one rule alone. */";
  return `${doc}\n${block("export const MATCHERS = {", rows, "};")}`;
}
