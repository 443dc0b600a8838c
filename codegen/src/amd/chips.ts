/** Generations and chips, from defs/amd/chips.yaml. */
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, camelCase, docComment, enumDeclaration } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";

type Limits = Record<string, number | Record<string, number>>;

interface ChipEntry {
  generation: string;
  elfMachine: number;
  aliases?: string[];
  features?: string[];
  variant?: string;
}

interface ChipsFile {
  features: Record<string, string>;
  generations: Record<string, { version: string; features: string[]; limits?: Limits }>;
  variants: Record<string, Limits>;
  chips: Record<string, ChipEntry>;
}

export interface ChipModel extends ChipsFile {
  /** Oldest first; a name's position is its value in the `Generation` enum. */
  readonly generationNames: readonly string[];
}

export function chipModel(definitions: Definitions): ChipModel {
  const file = definitions.read<ChipsFile>("amd/chips.yaml", "chips");
  checkChips(definitions, file, file.generations, "generation");
  return { ...file, generationNames: Object.keys(file.generations) };
}

interface Catalogue<Key extends string> {
  features: Record<string, string>;
  variants: Record<string, object>;
  chips: Record<string, Record<Key, string> & Pick<ChipEntry, "aliases" | "features" | "variant">>;
}

/** Reports unknown and repeated names. Each chip's `key` names one of the `generations`. */
export function checkChips<Key extends string>(
  definitions: Definitions,
  file: Catalogue<Key>,
  generations: Record<string, { features: string[] }>,
  key: Key,
): void {
  for (const { features = [] } of [...Object.values(generations), ...Object.values(file.chips)]) {
    features.forEach((feature, index) => {
      if (!(feature in file.features)) definitions.report(features, index, `unknown feature "${feature}"`);
    });
  }
  const names = new Set(Object.keys(file.chips));
  for (const chip of Object.values(file.chips)) {
    if (!(chip[key] in generations)) definitions.report(chip, key, `unknown ${key} "${chip[key]}"`);
    if (chip.variant !== undefined && !(chip.variant in file.variants))
      definitions.report(chip, "variant", `unknown variant "${chip.variant}"`);
    for (const alias of chip.aliases ?? []) {
      if (names.has(alias)) definitions.report(chip, "aliases", `"${alias}" already names a chip`);
      names.add(alias);
    }
  }
}

export function generateChips(definitions: Definitions): OutputFile[] {
  const model = definitions.model(chipModel);
  const chips = Object.entries(model.chips).map(([name, chip]) => chipLiteral(model, name, chip));
  return [
    generatedModule("isa", "chips", [
      `import type { Chip, ChipLimits } from "../chip.ts";`,
      enumDeclaration(
        "Generation",
        model.generationNames.map((name) => ({ name })),
      ),
      ...featureDeclarations(model.features),
      ...model.generationNames.map((_, index) => generationConstants(model, index)),
      block(
        "export const GENERATION_FEATURES: readonly ChipFeatures[] = [",
        model.generationNames.map((name) => `${name}Features,`),
        "];",
      ),
      block("export const CHIPS: readonly Chip[] = [", chips, "];"),
    ]),
  ];
}

export function featureDeclarations(features: Record<string, string>): string[] {
  const fields = Object.entries(features).flatMap(([name, doc]) => [
    ...docComment(doc),
    `readonly ${camelCase(name)}: boolean;`,
  ]);
  const absent = Object.keys(features).map((name) => `${camelCase(name)}: false,`);
  return [
    block("export interface ChipFeatures {", fields),
    block("const NO_FEATURES: ChipFeatures = {", absent, "};"),
  ];
}

function generationConstants(model: ChipModel, index: number): string {
  const name = model.generationNames[index];
  const { features, limits = {} } = model.generations[name];
  const inherited = index === 0 ? "wave32: undefined," : `...${model.generationNames[index - 1]},`;
  const waveSizes = "wave32" in limits ? ["waveSizes: [32, 64],"] : index === 0 ? ["waveSizes: [64],"] : [];
  return [
    block(`const ${name}: ChipLimits = {`, [inherited, ...waveSizes, ...limitLines(limits)], "};"),
    `const ${name}Features = ${withFeatures("NO_FEATURES", features)};`,
  ].join("\n");
}

function chipLiteral(model: ChipModel, name: string, chip: ChipEntry): string {
  const lines = [
    `name: "${name}",`,
    `aliases: ${JSON.stringify(chip.aliases ?? [])},`,
    `generation: Generation.${chip.generation},`,
    `elfMachine: ${chip.elfMachine},`,
    `features: ${withFeatures(`${chip.generation}Features`, chip.features ?? [])},`,
    `...${chip.generation},`,
    ...limitLines(model.variants[chip.variant ?? ""] ?? {}),
  ];
  return block("{", lines, "},");
}

export function limitLines(limits: Limits): string[] {
  return Object.entries(limits).map(([key, value]) => `${key}: ${JSON.stringify(value)},`);
}

export function withFeatures(base: string, features: readonly string[]): string {
  if (features.length === 0) return base;
  return `{ ...${base}, ${features.map((name) => `${camelCase(name)}: true`).join(", ")} }`;
}
