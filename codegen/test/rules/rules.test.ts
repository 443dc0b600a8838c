/** Tries the generated matcher of every rule at every width, and evaluates what it matched and what it made. */
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "@jest/globals";
import { Attribute, Builder, FloatControl, Shader, Stage, type Instr } from "@wavesmith/ir";
import { targetOptions, type TargetOptions } from "@wavesmith/passes";
import { Definitions } from "../../src/load/definitions.ts";
import { BUILDER_GROUP, floatWidthsOf, ruleModel, type Rule } from "../../src/rules/model.ts";
import { subterms } from "../../src/rules/terms.ts";
import {
  evaluate,
  Instance,
  sampleFloat,
  sampleInteger,
  seededPick,
  suits,
  widthChoices,
} from "./samples.ts";
import type { Pick } from "./samples.ts";

type Matcher = (b: Builder, ...rest: (Instr | TargetOptions)[]) => Instr | undefined;

const ATTEMPTS = 400;
const INSTANCES = 8;
const SAMPLES = 24;
const TOLERANCE: Record<number, number> = { 16: 2 ** -6, 32: 2 ** -18, 64: 2 ** -44 };

const rules = new Definitions(fileURLToPath(new URL("../../../defs", import.meta.url))).model(ruleModel);
const matchers = new Map<string, Record<string, Matcher[]>>();
for (const group of new Set(rules.map((rule) => rule.group))) {
  const folder = `../../../packages/${group === BUILDER_GROUP ? "ir" : "passes"}/src/generated`;
  matchers.set(group, (await import(`${folder}/rules-${group}.ts`)).MATCHERS);
}

/** Whether results may differ by rounding, so that they are compared on moderate values, with a tolerance. */
function isApproximate(rule: Rule) {
  const hasApproximateOp = [rule.match, rule.becomes]
    .flatMap(subterms)
    .some((term) => term.kind === "op" && term.op.approximate);
  return hasApproximateOp || rule.assumes.includes("reassociation") || rule.assumes.includes("contraction");
}

function targetFor(rule: Rule) {
  const settings = rule.when.map(({ option, negated, width }) => [
    option,
    width ? (negated ? 0 : -1) : !negated,
  ]);
  return targetOptions(Object.fromEntries(settings));
}

function apply(rule: Rule, b: Builder, { sources, info }: Instr) {
  const orders = info.commutative ? [sources, [sources[1], sources[0], ...sources.slice(2)]] : [sources];
  // The generated switch checks the ops of the root's sources before it calls a matcher.
  const fits = (order: Instr[]) =>
    rule.match.sources.every((term, i) => {
      if (term.kind === "op") return order[i].info.name === term.op.name;
      return order[i].isConstant || (term.kind === "value" && !term.constant);
    });
  for (const order of orders.filter(fits)) {
    for (const matcher of matchers.get(rule.group)![rule.name]) {
      const replacement = matcher(b, ...order, targetFor(rule));
      if (replacement) return replacement;
    }
  }
  return undefined;
}

function floatsAmong(values: Map<Instr, Instr>, instance: Instance) {
  const found: number[] = [];
  const visit = (instr: Instr, isFloat: boolean) => {
    if (isFloat) found.push((values.get(instr) ?? instr).floatValue);
    instr.sources.forEach((source, i) => visit(source, instr.info.sources[i].base === "float"));
  };
  visit(instance.root, instance.root.info.result!.base === "float");
  for (const [input, kind] of instance.inputs)
    if (kind === "float") found.push(values.get(input)!.floatValue);
  return found;
}

/** Returns how many samples were compared. */
function compare(rule: Rule, shader: Shader, instance: Instance, replacement: Instr, pick: Pick) {
  const { root } = instance;
  const approximate = isApproximate(rule);
  const hasFloats = floatWidthsOf(rule.match).length > 0;
  const isFloat =
    root.info.result!.base === "float" || (root.info.name === "bcsel" && hasFloats && root.bits >= 16);
  const unspecified = rule.unspecified && instance.build(rule.unspecified);
  let compared = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    const values = new Map<Instr, Instr>();
    for (const [input, kind] of instance.inputs) {
      const { bits } = input;
      values.set(
        input,
        kind === "float" ? sampleFloat(shader, bits, pick, approximate) : sampleInteger(shader, bits, pick),
      );
    }
    const wanted = evaluate(shader, root, values);
    const actual = evaluate(shader, replacement, values);
    const floats = floatsAmong(values, instance);
    if (unspecified && evaluate(shader, unspecified, values).low) continue;
    if ((approximate || rule.assumes.includes("finite")) && !floats.every(Number.isFinite)) continue;
    compared++;
    if (actual === wanted) continue;
    if (isFloat && actual.bits === wanted.bits) {
      const [left, right] = [wanted.floatValue, actual.floatValue];
      if (Object.is(left, right) || (left === right && rule.assumes.includes("no-signed-zero"))) continue;
      const narrowest = Math.min(
        ...[...values.values()].map(({ bits }) => bits).filter((bits) => bits >= 16),
      );
      if (
        approximate &&
        Math.abs(left - right) <= TOLERANCE[narrowest] * Math.max(1, ...floats.map(Math.abs))
      )
        continue;
    }
    const show = ({ low, high, bits }: Instr) =>
      `0x${((BigInt(high) << 32n) | BigInt(low)).toString(16)}:${bits}`;
    const trace = [...values].map(([instr, value]) => {
      const sources = instr.sources.map((source) => show(values.get(source) ?? source));
      return `${instance.inputs.has(instr) ? "input" : instr.info.name}(${sources.join(", ")}) = ${show(value)}`;
    });
    throw new Error(`${rule.summary} gives ${show(actual)}, not ${show(wanted)}\n${trace.join("\n")}`);
  }
  return compared;
}

function expectRefusals(rule: Rule, b: Builder, root: Instr) {
  b.exact = true;
  expect(apply(rule, b, root)).toBeUndefined();
  b.exact = false;
  if (rule.assumes.every((assumption) => assumption === "contraction")) return;
  const strictest = FloatControl.preserve_special | FloatControl.denorm_flush | FloatControl.denorm_preserve;
  const { float16_controls, float32_controls, float64_controls } = Attribute;
  for (const controls of [float16_controls, float32_controls, float64_controls] as const)
    b.shader.set(controls, strictest);
  expect(apply(rule, b, root)).toBeUndefined();
  b.shader.attributes.clear();
}

describe.each([...matchers.keys()])("%s", (group) => {
  test.each(rules.filter((rule) => rule.group === group))("$name", (rule) => {
    const pick = seededPick(rule.summary.length);
    const shader = new Shader(Stage.compute);
    const b = new Builder(shader, { raw: true });
    const varies = rule.where.length > 0 || rule.summary.includes("#");
    let compared = 0;
    for (const widths of widthChoices(rule)) {
      if (!suits(widths)) {
        expect(apply(rule, b, new Instance(rule, b, widths, pick, true).root)).toBeUndefined();
        continue;
      }
      let wanted = varies ? INSTANCES : 2;
      for (let attempt = 0; attempt < ATTEMPTS && wanted > 0; attempt++) {
        const instance = new Instance(rule, b, widths, pick, isApproximate(rule));
        if (rule.assumes.length > 0 && attempt < INSTANCES) expectRefusals(rule, b, instance.root);
        const replacement = apply(rule, b, instance.root);
        if (!replacement) continue;
        compared += compare(rule, shader, instance, replacement, pick);
        wanted--;
      }
    }
    expect(compared).toBeGreaterThan(0);
  });
});
