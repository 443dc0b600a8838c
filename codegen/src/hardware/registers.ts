/** Hardware registers and descriptors, from defs/amd/registers/. */
import { parseBits } from "../amd/bits.ts";
import { rangeModel, type ByRange } from "../amd/ranges.ts";
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, docComment, enumDeclaration, pascalCase } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import { mergeNamed } from "../load/merge.ts";
import type { Ranges } from "../load/ranges.ts";
import { hardwareNumbers } from "./texel-formats.ts";

/** `7` or `15:8`. Here, unlike in a layout, a pair is one run too. */
type Bits = string | number | [high: number, low: number];

interface FieldEntry {
  readonly bits: ByRange<Bits>;
  readonly values?: string;
  readonly doc: string;
}

interface RegisterEntry {
  readonly doc: string;
  readonly dwords?: number;
  readonly fields: Record<string, FieldEntry>;
}

type Enums = Record<string, Record<string, number>>;

interface RegistersFile {
  readonly enums?: Enums;
  readonly registers: Record<string, RegisterEntry>;
}

/** Where a field lies from generation `first` to `last`. */
interface Placement {
  readonly first: number;
  readonly last: number;
  readonly low: number;
  readonly width: number;
}

export function generateRegisters(definitions: Definitions): OutputFile[] {
  return [
    generatedModule("isa", "hardware-registers", [
      'import type { HardwareRegister } from "../hardware/register.ts";',
      ...registerDeclarations(definitions, "amd/registers", definitions.model(rangeModel)),
      "/** The numbers of the format 32_SFLOAT, which untyped buffers carry. */\n" +
        `export const DWORD_FORMAT = ${JSON.stringify(hardwareNumbers(definitions, [32], "SFLOAT"))};`,
    ]),
  ];
}

/** The enums of GCN and RDNA. `registerDeclarations` reports any that is defined twice. */
export function registerEnums(definitions: Definitions): Enums {
  const files = definitions.readFolder<RegistersFile>("amd/registers", "amd-registers");
  return Object.fromEntries(files.flatMap(({ enums = {} }) => Object.entries(enums)));
}

/** The enums, interfaces and constants for a folder of registers. They need the type `HardwareRegister`. */
export function registerDeclarations(definitions: Definitions, folder: string, ranges: Ranges): string[] {
  const files = definitions.readFolder<RegistersFile>(folder, "amd-registers");
  const enums = mergeNamed(definitions, "enum", ...files.map((file) => file.enums ?? {}));
  const registers = mergeNamed(definitions, "register", ...files.map((file) => file.registers));
  return [
    ...Object.entries(enums).map(([name, members]) =>
      enumDeclaration(
        name,
        Object.entries(members).map(([name, value]) => ({ name, value })),
      ),
    ),
    ...Object.entries(registers).flatMap(([name, register]) => [
      fieldsInterface(name, register),
      registerConstant(name, register, layOut(definitions, ranges, register, enums)),
    ]),
  ];
}

function layOut(
  definitions: Definitions,
  ranges: Ranges,
  register: RegisterEntry,
  enums: Enums,
): Map<string, Placement[]> {
  const layout = new Map<string, Placement[]>();
  for (const [name, field] of Object.entries(register.fields)) {
    const report = (message: string): void => definitions.report(register.fields, name, `${name} ${message}`);
    if (field.values !== undefined && !(field.values in enums))
      report(`names the unknown enum ${field.values}`);
    const largestValue = Math.max(0, ...Object.values(enums[field.values ?? ""] ?? {}));
    const placements = placementsOf(ranges, field);
    for (const placement of placements) {
      const { low, width } = placement;
      if (width < 1 || width > 32) report("must have 1 to 32 bits, written HIGH:LOW");
      else if (largestValue >= 2 ** width) report(`is too narrow for ${field.values}`);
      if (low + width > 32 * (register.dwords ?? 1)) report("runs past the end of its register");
      for (const [other, others] of layout) {
        if (others.some((earlier) => overlap(earlier, placement))) report(`overlaps ${other}`);
      }
    }
    layout.set(name, placements);
  }
  return layout;
}

function placementsOf(ranges: Ranges, field: FieldEntry): Placement[] {
  const places = ranges.entries<Bits>(field.bits);
  return places.map(([generations, bits]) => {
    const [run] = parseBits(Array.isArray(bits) ? bits.join(":") : bits);
    return { first: generations[0], last: generations.at(-1)!, ...run };
  });
}

function overlap(a: Placement, b: Placement): boolean {
  return a.first <= b.last && b.first <= a.last && a.low < b.low + b.width && b.low < a.low + a.width;
}

function interfaceName(register: string): string {
  return `${pascalCase(register.toLowerCase())}Fields`;
}

function fieldsInterface(name: string, register: RegisterEntry): string {
  const lines = Object.entries(register.fields).flatMap(([field, { doc, values }]) => [
    ...docComment(doc),
    `${field}: ${values ?? "number"};`,
  ]);
  return block(`export interface ${interfaceName(name)} {`, lines);
}

function registerConstant(name: string, register: RegisterEntry, layout: Map<string, Placement[]>): string {
  const fields = [...layout].map(([field, placements]) => {
    const rows = placements.map(({ first, last, low, width }) => `[${first}, ${last}, ${low}, ${width}]`);
    return `${field}: [${rows.join(", ")}],`;
  });
  const lines = [`name: "${name}",`, `dwords: ${register.dwords ?? 1},`, block("fields: {", fields, "},")];
  const opening = `export const ${name}: HardwareRegister<${interfaceName(name)}> = {`;
  return [...docComment(register.doc), block(opening, lines, "};")].join("\n");
}
