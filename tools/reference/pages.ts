/** The reference pages, made from the models that the IR's tables come from and from the pass registry. */
import { join } from "node:path";
import { ALL_PASSES, describePass } from "@wavesmith/passes";
import { aluModel, SOURCE_NAMES, type AluOp, type AluType } from "../../codegen/src/ir/alu-model.ts";
import { atomicModel } from "../../codegen/src/ir/atomic-model.ts";
import { intrinsicModel, type Intrinsic, type Shape } from "../../codegen/src/ir/intrinsic-model.ts";
import { Definitions } from "../../codegen/src/load/definitions.ts";
import { ROOT } from "../support/workspace.ts";
import { code, codeList, page, table } from "./markdown.ts";

export const REFERENCE_FOLDER = join(ROOT, "docs/reference");

/** Each page's text, by file name. */
export function referencePages(): Record<string, string> {
  const definitions = new Definitions(join(ROOT, "defs"));
  return {
    "ops.md": opsPage(definitions),
    "intrinsics.md": intrinsicsPage(definitions),
    "passes.md": passesPage(),
  };
}

function opsPage(definitions: Definitions): string {
  return page("ALU and atomic ops", [
    "## ALU ops",
    "Every source and result is a scalar. Types with no width share one of the listed widths, which a meaning calls `bits`.\n" +
      "An approximate op evaluates to its meaning, and compiled code may differ by what Vulkan allows.",
    table(
      ["Op", "Signature", "Widths", "What it computes", "Meaning", "Properties"],
      [...definitions.model(aluModel).values()].map(aluRow),
    ),
    "## Atomic ops",
    "These are the values of `atomic_op`. Text IR also reads the older name `FAMILY_atomic_SUFFIX`.",
    table(
      ["Op", "Type", "Intrinsic", "Stores", "Older suffix"],
      [...definitions.model(atomicModel).values()].map(({ name, type, swap, stores, legacy, legacyOnly }) => [
        code(name),
        type,
        code(swap ? "FAMILY_atomic_swap" : "FAMILY_atomic"),
        code(stores),
        (legacy ? code(legacy) : "") + (legacyOnly ? ` (${legacyOnly} only)` : ""),
      ]),
    ),
  ]);
}

function aluRow(op: AluOp): string[] {
  const { name, sources, result, widths, doc, meaning, laws = [], identity, approximate } = op;
  const typeName = ({ base, bits }: AluType): string => (base === "bool" ? base : base + (bits ?? ""));
  const parameters = sources.map((type, position) => `${SOURCE_NAMES[position]}: ${typeName(type)}`);
  const properties = [...laws, identity && `identity ${identity}`, approximate && "approximate"];
  return [
    code(name),
    code(`(${parameters.join(", ")}): ${typeName(result)}`),
    widths.join(", "),
    doc,
    code(meaning),
    properties.filter(Boolean).join(", "),
  ];
}

function intrinsicsPage(definitions: Definitions): string {
  const { intrinsics, sources, attributes, enums } = definitions.model(intrinsicModel);
  const section = (title: string, belongs: (intrinsic: Intrinsic) => boolean): string[] => [
    `## ${title}`,
    table(
      ["Op", "Sources", "Result", "Attributes", "What it does", "Properties"],
      [...intrinsics.values()].filter(belongs).map(intrinsicRow),
    ),
  ];
  const families = new Set([...intrinsics.values()].flatMap(({ family }) => family ?? []));
  const isSystemValue = ({ info }: Intrinsic): boolean => info?.includes("system_value") ?? false;
  const isSubgroup = ({ convergent, effect, family }: Intrinsic): boolean =>
    !family && convergent === true && effect !== "side-effects";
  return page("Intrinsics", [
    "A source marked `?` is optional. [The IR](../ir.md#classification) explains the properties.",
    ...section("Structure and derefs", ({ kind }) => kind !== undefined),
    ...section("System values", isSystemValue),
    ...section("Across lanes", isSubgroup),
    ...[...families]
      .sort()
      .flatMap((name) => section(`The ${code(name)} family`, ({ family }) => family === name)),
    ...section(
      "Others",
      (other) => !other.kind && !other.family && !isSystemValue(other) && !isSubgroup(other),
    ),
    "## Sources",
    table(
      ["Source", "Shape", "Role"],
      [...sources.values()].map((source) => [
        code(source.name),
        source.isDeref ? "deref" : source.likeResult ? "as the result" : shapeName(source),
        source.role ?? "",
      ]),
    ),
    "## Attributes",
    "Instructions, variables and shaders draw on one set of attributes.",
    table(
      ["Attribute", "Type", "Meaning"],
      [...attributes].map(([name, { type, doc }]) => [code(name), type, doc]),
    ),
    "## Types of attributes",
    table(
      ["Type", "Meaning", "Values"],
      [...enums].map(([name, { doc, flags, members }]) => [
        name,
        doc,
        (flags ? "any of " : "") + codeList(members),
      ]),
    ),
  ]);
}

function shapeName({ bits, components }: Shape): string {
  if (bits === undefined) return components === 1 ? "scalar" : "vector";
  return bits === 1 ? "bool" : `${bits}${components === 1 ? "" : `x${components}`}`;
}

function intrinsicRow(intrinsic: Intrinsic): string[] {
  const { name, names, sources, result, attributes, doc } = intrinsic;
  const { effect, reads, writes, space, convergent, divergence, info = [] } = intrinsic;
  const operands = sources.map((source) => source.name + (source.optional ? "?" : ""));
  const touches = [reads && "reads", writes && "writes"].filter(Boolean).join(" and ");
  const properties = [
    effect,
    touches && `${touches} ${space === "from-deref" ? "through its deref" : code(space!)}`,
    convergent && "convergent",
    divergence && `divergence ${divergence}`,
    ...info.map(code),
  ];
  return [
    code(name),
    codeList(names ? [names.toUpperCase(), ...operands] : operands),
    result ? shapeName(result) : "",
    codeList(attributes),
    doc,
    properties.filter(Boolean).join(", "),
  ];
}

function passesPage(): string {
  return page("Passes", [
    "Run one with `wavesmith opt FILE --pass NAME` or `--pass NAME:option=value,option=value`.",
    ...ALL_PASSES.flatMap((pass) => {
      const [heading, doc, ...options] = describePass(pass)
        .split("\n")
        .map((line) => line.trim());
      const rows = options
        .map((option) => option.split(/ {2}(.*)/))
        .map(([syntax, meaning]) => [code(syntax), meaning]);
      return [`## ${heading}`, doc, ...(rows.length > 0 ? [table(["Option", "Meaning"], rows)] : [])];
    }),
  ]);
}
