/** Writes each bit layout twice: as a packer for the encoder, and as an unpacker for the decoder. */
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, camelCase, enumDeclaration, pascalCase, wrapList } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import { hex, totalWidth, type BitRun } from "./bits.ts";
import { holdsRegister, layoutModel, type Field, type Layout } from "./layouts.ts";
import { modifierModel, type Modifier } from "./modifiers.ts";
import { rangeModel } from "./ranges.ts";

type Modifiers = ReadonlyMap<string, Modifier>;

interface Written {
  readonly name: string;
  readonly record: string;
  readonly packer: string;
  readonly unpacker: string;
}

const IMPORT_INSTRUCTION = `import type { MachineInstruction } from "./machine-instruction.ts";`;

export function generateLayouts(definitions: Definitions): OutputFile[] {
  const { formats, layouts, registerFields } = definitions.model(layoutModel);
  const modifiers = definitions.model(modifierModel);
  const ranges = definitions.model(rangeModel);

  // Generations mostly share layouts, so each distinct one is written once, under its first generation.
  const distinct = new Map<string, Written>();
  const lists = layouts.map((list, generation) =>
    list.map((layout) => {
      const group = formats[layout.format].group;
      const record = layoutRecord(layout, group, modifiers, registerFields);
      const [packer, unpacker] = [packerBody(layout, modifiers), unpackerBody(layout, modifiers)];
      const key = [record, packer, unpacker].join();
      const name = camelCase(`${layout.name}_${ranges.names[generation]}`);
      if (!distinct.has(key)) distinct.set(key, { name, record, packer, unpacker });
      return distinct.get(key)!.name;
    }),
  );
  const written = [...distinct.values()];
  const byGeneration = (opening: string): string =>
    block(
      opening,
      lists.map((names) => block("[", wrapList(names), "],")),
      "];",
    );
  const vop3Offsets = Object.values(formats).map(({ vop3Offset }) =>
    JSON.stringify(ranges.names.map((_, generation) => ranges.at(vop3Offset, generation) ?? -1)),
  );

  return [
    generatedModule("isa", "formats", [
      enumDeclaration(
        "Format",
        Object.entries(formats).map(([name, { doc }]) => ({ name: pascalCase(name), doc })),
      ),
      enumDeclaration(
        "Field",
        [...registerFields, "none"].map((name) => ({ name })),
      ),
      "/** By format and generation, what the VOP3 form adds to an opcode's number; -1 if there is none. */\n" +
        block("export const VOP3_OFFSETS: readonly (readonly number[])[] = [", wrapList(vop3Offsets), "];"),
    ]),
    generatedModule("isa", "packers", [
      [
        `import { Encoding } from "../encoding.ts";`,
        `import { sourceBits, vgprBits, type Layout } from "../layout.ts";`,
        `import { OFF } from "../registers.ts";`,
        `import { Format } from "./formats.ts";`,
        IMPORT_INSTRUCTION,
      ].join("\n"),
      ...modifierMasks(modifiers),
      ...written.map(({ name, record, packer }) => {
        const pack = block("pack(instruction, opcode, fields, addresses, words) {", [packer], "},");
        return block(`const ${name}: Layout = {`, [record, pack], "};");
      }),
      byGeneration("export const LAYOUTS: readonly (readonly Layout[])[] = ["),
    ]),
    generatedModule("isa", "unpackers", [
      `import type { Unpacker } from "../layout.ts";\nimport { OFF } from "../registers.ts";`,
      ...written.map(({ name, unpacker }) => block(`const ${name}: Unpacker = {`, [unpacker], "};")),
      byGeneration("export const UNPACKERS: readonly (readonly Unpacker[])[] = ["),
    ]),
  ].map((file) => ({ ...file, text: withFieldNumbers(file.text, registerFields) }));
}

/** Numbers index faster than the members of a plain enum. */
function withFieldNumbers(text: string, registerFields: readonly string[]): string {
  return text.replaceAll(
    /fields\[([a-z]\w*)\]/g,
    (_, name: string) => `fields[${registerFields.indexOf(name)} /* ${name} */]`,
  );
}

function groupOf(modifiers: Modifiers, group: string | undefined): Modifier[] {
  return [...modifiers.values()].filter((modifier) => modifier.group === group);
}

/** For each group, a function that gives a bit for each of its modifiers that is in use. */
function modifierMasks(modifiers: Modifiers): string[] {
  const groups = new Set([undefined, ...[...modifiers.values()].map(({ group }) => group)]);
  return [...groups].map((group) => {
    const members = groupOf(modifiers, group);
    const tests = members.map(({ name, initial }, bit) => {
      const condition = initial === false ? `instruction.${name}` : `instruction.${name} !== ${initial}`;
      return `if (${condition}) used |= ${hex(1 << bit)};`;
    });
    const names = `names: ${JSON.stringify(members.map(({ name }) => name))},`;
    const body = ["let used = 0;", ...tests, "return used;"];
    const used = block("used(instruction: MachineInstruction): number {", body, "},");
    return block(`const ${group ?? "no"}Modifiers = {`, [names, used], "};");
  });
}

function layoutRecord(
  layout: Layout,
  group: string | undefined,
  modifiers: Modifiers,
  registerFields: readonly string[],
): string {
  const fields = [...layout.fields.values()];
  const groupNames = groupOf(modifiers, group).map(({ name }) => name);
  const maskOf = (all: readonly string[], names: readonly string[]): string =>
    hex(all.reduce((mask, name, bit) => (names.includes(name) ? mask | (1 << bit) : mask), 0));
  const own = fields.filter(({ holds }) => holds === "modifiers").map(({ name }) => name);
  const held = [...own, ...layout.implies, ...(layout.halves ? ["opsel"] : [])];
  const registers = fields.filter(holdsRegister).map(({ name }) => name);
  return [
    `format: Format.${pascalCase(layout.format)}, encoding: Encoding.${pascalCase(layout.encoding)},`,
    `variant: ${JSON.stringify(layout.variant)}, words: ${layout.words}, addresses: ${layout.addresses.length},`,
    `literal: ${layout.literal}, constant: ${layout.fields.has("constant")}, halves: ${layout.halves},`,
    `fields: ${maskOf(registerFields, registers)}, group: ${group ?? "no"}Modifiers,`,
    `allowed: ${maskOf(groupNames, held)}, required: ${maskOf(groupNames, layout.implies)},`,
  ].join("\n");
}

function wordOf(bits: ReadonlyMap<number, number>, word: number, wanted: (value: number) => boolean): number {
  let result = 0;
  for (const [position, value] of bits) {
    if (position >> 5 === word && wanted(value)) result |= 1 << position;
  }
  return result;
}

function ones(width: number): number {
  return 2 ** width - 1;
}

function shifted(value: string, left: number): string {
  if (left === 0) return value;
  return left > 0 ? `(${value} << ${left})` : `(${value} >> ${-left})`;
}

function isFlag(field: Field, modifiers: Modifiers): boolean {
  return field.holds === "modifiers" && modifiers.get(field.name)?.initial === false;
}

function packerBody(layout: Layout, modifiers: Modifiers): string {
  const lines: string[] = [];
  const terms = Array.from({ length: layout.words }, (_, word) => {
    const fixed = wordOf(new Map([...layout.match, ...layout.fill]), word, (value) => value === 1);
    return fixed === 0 ? [] : [hex(fixed)];
  });
  const place = (value: string, runs: readonly BitRun[], shift: number, masked: boolean): void => {
    for (const { low, width } of runs) {
      const part = masked ? `(${shifted(value, -shift)} & ${hex(ones(width))})` : shifted(value, -shift);
      terms[low >> 5].push(shifted(part, low % 32));
      shift += width;
    }
  };

  for (const field of layout.fields.values()) {
    const { name, bits, shift = 0, signed = false } = field;
    if (isFlag(field, modifiers)) {
      terms[bits[0].low >> 5].push(`(instruction.${name} ? ${hex(1 << bits[0].low)} : 0)`);
      continue;
    }
    const width = totalWidth(bits);
    const biased = signed ? `(${name} + ${hex(2 ** (width - 1))})` : name;
    if (field.holds !== "opcode") lines.push(`const ${name} = ${packedValue(field)};`);
    lines.push(`if (${biased} & ~${hex(ones(width) * 2 ** shift)}) return "${name}";`);
    place(name, bits, shift, signed || bits.length > 1);
    for (const { low, width } of field.present)
      terms[low >> 5].push(`(fields[${name}] === OFF ? 0 : ${hex(ones(width) << low)})`);
  }
  layout.addresses.forEach((run, index) => place(`addresses[${index}]`, [run], 0, false));
  const stores = terms.map((list, word) => `words[${word}] = ${list.join(" | ") || 0};`);
  return [...lines, ...stores, "return undefined;"].join("\n");
}

function packedValue(field: Field): string {
  if (field.holds === "constant") return "instruction.literal | 0";
  if (field.holds === "modifiers") return `instruction.${field.name}`;
  const off = field.off ?? (field.optional || field.present.length > 0 ? 0 : -1);
  const value = `${field.holds === "vgprs" ? "vgprBits" : "sourceBits"}(fields[${field.name}], ${off})`;
  return field.flip === undefined ? value : `${value} ^ ${hex(field.flip)}`;
}

function extracted(runs: readonly BitRun[], shift = 0): string {
  const parts = runs.map(({ low, width }) => {
    const part = `(${shifted(`word${low >> 5}`, -(low % 32))} & ${hex(ones(width))})`;
    shift += width;
    return shifted(part, shift - width);
  });
  return parts.length === 1 ? parts[0] : `(${parts.join(" | ")})`;
}

function unpackerBody(layout: Layout, modifiers: Modifiers): string {
  const words = [...Array(layout.words).keys()];
  const lines = words.map((word) => `const word${word} = words[index + ${word}];`);
  for (const field of layout.fields.values()) {
    if (field.holds !== "opcode") lines.push(unpackedField(field, modifiers));
  }
  lines.push(...layout.implies.map((name) => `instruction.${name} = true;`));
  lines.push(...layout.addresses.map((run, index) => `addresses[${index}] = ${extracted([run])};`));

  const masks = [0, 1].map((word) => wordOf(layout.match, word, () => true));
  const values = [0, 1].map((word) => wordOf(layout.match, word, (value) => value === 1));
  const opcode = layout.fields.get("opcode");
  return [
    `mask0: ${masks[0]}, match0: ${values[0]}, mask1: ${masks[1]}, match1: ${values[1]},`,
    `matchedBits: ${layout.match.size},`,
    `opcode: (word0, word1) => ${opcode ? extracted(opcode.bits) : 0},`,
    block("unpack(words, index, instruction, fields, addresses) {", lines, "},"),
  ].join("\n");
}

function unpackedField(field: Field, modifiers: Modifiers): string {
  const raw = extracted(field.bits, field.shift);
  if (isFlag(field, modifiers)) return `instruction.${field.name} = ${raw} !== 0;`;
  if (!holdsRegister(field)) {
    const spare = 32 - totalWidth(field.bits);
    const value = field.signed ? `(${raw} << ${spare}) >> ${spare}` : raw;
    if (field.holds === "constant") return `instruction.literal = (${value}) >>> 0;`;
    return `instruction.${field.name} = ${value};`;
  }
  let value = field.holds === "vgprs" ? `256 + ${raw}` : raw;
  if (field.flip !== undefined) value = `${raw} ^ ${hex(field.flip)}`;
  if (field.off !== undefined) value = `${raw} === ${field.off} ? OFF : ${value}`;
  if (field.present.length > 0) value = `${extracted(field.present)} === 0 ? OFF : ${value}`;
  return `fields[${field.name}] = ${value};`;
}
