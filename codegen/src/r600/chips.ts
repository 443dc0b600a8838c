/** Classes and chips, from defs/r600/chips.yaml. */
import { checkChips, featureDeclarations, limitLines, withFeatures } from "../amd/chips.ts";
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, enumDeclaration } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import { Ranges } from "../load/ranges.ts";

type Limits = Record<string, number>;

interface ChipEntry {
  class: string;
  variant?: string;
  aliases?: string[];
  features?: string[];
}

interface ChipsFile {
  features: Record<string, string>;
  classes: Record<string, { features: string[]; limits: Limits }>;
  variants: Record<string, Limits>;
  chips: Record<string, ChipEntry>;
}

const RANGE = /^(\w+)(?:(\+)|-(\w+))?$/;

export function chipModel(definitions: Definitions): ChipsFile {
  const file = definitions.read<ChipsFile>("r600/chips.yaml", "r600-chips");
  checkChips(definitions, file, file.classes, "class");
  return file;
}

/** Ranges of classes, such as `r600-r700`, `evergreen+` and `cayman`. */
export function classRanges(definitions: Definitions): Ranges {
  const names = Object.keys(definitions.model(chipModel).classes);
  return new Ranges(definitions, {
    names,
    isRange: (key) => names.some((name) => key.startsWith(name)),
    bounds(range) {
      const [, from, open, to = from] = RANGE.exec(range) ?? [];
      return [names.indexOf(from), open ? names.length - 1 : names.indexOf(to)];
    },
  });
}

export function generateChips(definitions: Definitions): OutputFile[] {
  const model = definitions.model(chipModel);
  const classNames = Object.keys(model.classes);
  const chips = Object.entries(model.chips);
  const names = chips.flatMap(([name, { aliases = [] }]) => [name, ...aliases]);
  return [
    generatedModule("isa", "r600-chips", [
      'import type { Chip, ChipLimits } from "../r600/chip.ts";',
      enumDeclaration(
        "ChipClass",
        classNames.map((name) => ({ name })),
      ),
      block(
        "export type ChipName =",
        names.map((name) => `| "${name}"`),
        ";",
      ),
      ...featureDeclarations(model.features),
      ...classNames.map((name, index) => classConstants(model, name, classNames[index - 1])),
      block(
        "export const CHIPS: readonly Chip[] = [",
        chips.map(([name, chip]) => chipLiteral(model, name, chip)),
        "];",
      ),
    ]),
  ];
}

function classConstants(model: ChipsFile, name: string, previous: string | undefined): string {
  const { features, limits } = model.classes[name];
  const inherited = previous === undefined ? [] : [`...${previous},`];
  return [
    block(`const ${name}: ChipLimits = {`, [...inherited, ...limitLines(limits)], "};"),
    `const ${name}Features = ${withFeatures("NO_FEATURES", features)};`,
  ].join("\n");
}

function chipLiteral(model: ChipsFile, name: string, chip: ChipEntry): string {
  const lines = [
    `name: "${name}",`,
    `aliases: ${JSON.stringify(chip.aliases ?? [])},`,
    `class: ChipClass.${chip.class},`,
    `features: ${withFeatures(`${chip.class}Features`, chip.features ?? [])},`,
    `...${chip.class},`,
    ...limitLines(model.variants[chip.variant ?? ""] ?? {}),
  ];
  return block("{", lines, "},");
}
