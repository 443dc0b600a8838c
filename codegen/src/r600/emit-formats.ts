/** A packer and an unpacker for each format, as straight-line code. */
import { hex, totalWidth, type BitRun } from "../amd/bits.ts";
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, docComment, pascalCase, wrapList } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import { classRanges } from "./chips.ts";
import { formatModel, type Field, type FormatModel } from "./formats.ts";

/** The statements for a field where it has these bits, or none. */
type Emit = (runs: readonly BitRun[] | undefined) => string[];

/** What stands in for the items of a list that a record leaves out. */
const BLANK_ITEMS: Readonly<Record<string, string>> = { sources: "NO_SOURCE", locks: "NO_LOCK" };

export function generateFormats(definitions: Definitions): OutputFile[] {
  const classNames = definitions.model(classRanges).names;
  const formats = [...definitions.model(formatModel).values()].filter(({ record }) => record !== undefined);
  const records = new Set(formats.map(({ record }) => `type ${record}`));
  const enums = new Set(formats.flatMap(({ fields }) => fields.flatMap(({ values }) => values ?? [])));
  const imports = [
    'import { fit, fitSigned, refuse, type Codec } from "../r600/codec.ts";',
    block("import {", wrapList([...Object.values(BLANK_ITEMS), ...records]), '} from "../r600/program.ts";'),
    'import { ChipClass } from "./r600-chips.ts";',
    block("import {", wrapList([...enums]), '} from "./r600-vocabulary.ts";'),
  ];
  const codecs = formats.map((format) => new CodecWriter(format, classNames).codec());
  return [generatedModule("isa", "r600-codecs", [imports.join("\n"), ...codecs])];
}

class CodecWriter {
  private readonly format: FormatModel;
  private readonly classNames: readonly string[];

  constructor(format: FormatModel, classNames: readonly string[]) {
    this.format = format;
    this.classNames = classNames;
  }

  codec(): string {
    const { name, doc, record, words, fields } = this.format;
    const plainFields = fields.filter(({ path }) => !path.includes("."));
    const members = [
      `words: ${words},`,
      block("fields: [", plainFields.map(describeField), "],"),
      block("opcode(chipClass, words, at) {", this.opcode(), "},"),
      block("pack(chipClass, record, frame, words, at) {", this.pack(), "},"),
      block("unpack(chipClass, record, frame, words, at) {", this.unpack(), "},"),
    ];
    const opening = `export const ${name.toUpperCase()}: Codec<${record}> = {`;
    return [...docComment(doc), block(opening, members, "};")].join("\n");
  }

  private opcode(): string[] {
    const { classes, match, frame } = this.format;
    const mismatches = match.map(({ runs, value }) => `(${extract(runs)}) !== ${hex(value)}`);
    if (classes.length < this.classNames.length) mismatches.unshift(`!(${this.isAmong(classes)})`);
    const opcode = frame.find(({ path }) => path === "opcode");
    return [
      ...mismatches.map((mismatch) => `if (${mismatch}) return -1;`),
      ...(opcode ? this.byClass(opcode, (runs) => [`return ${extract(runs!)};`]) : ["return 0;"]),
    ];
  }

  private pack(): string[] {
    const { words, match, frame, fields, absent, always } = this.format;
    const wordNames = Array.from({ length: words }, (_, word) => `word${word}`);
    const items = new Set([...fields.map(({ path }) => path), ...absent].flatMap(listItemOf));
    return [
      ...[...items].map((item) => {
        const [list, index] = item.split(".");
        return `const ${list}${index} = record.${list}[${index}] ?? ${BLANK_ITEMS[list]};`;
      }),
      ...absent.map((path) => `if (${packedValue(path)}) refuse("${path}");`),
      ...always.map((path) => `if (!${packedValue(path)}) refuse("way to turn ${path} off");`),
      `let ${wordNames.map((word) => `${word} = 0`).join(", ")};`,
      ...match.flatMap(({ runs, value }) => insert(hex(value), runs)),
      ...frame.flatMap((field) => this.packField(field, `frame.${field.path}`)),
      ...fields.flatMap((field) => this.packField(field, packedValue(field.path))),
      ...wordNames.map((word, index) => `words[at + ${index}] = ${word};`),
    ];
  }

  private packField(field: Field, value: string): string[] {
    return this.byClass(field, (runs) => {
      if (!runs) return [`if (${value}) refuse("${field.path}");`];
      if (field.isFlag) return insert(`(${value} ? 1 : 0)`, runs);
      const stored = field.bias ? `${value} - ${field.bias}` : value;
      return insert(
        `${field.signed ? "fitSigned" : "fit"}(${stored}, ${totalWidth(runs)}, "${field.path}")`,
        runs,
      );
    });
  }

  private unpack(): string[] {
    const { frame, fields, always } = this.format;
    const unpackField = (field: Field, owner: string): string[] =>
      this.byClass(field, (runs) =>
        runs ? [`${access(owner, field.path)} = ${valueOf(field, runs)};`] : [],
      );
    return [
      ...frame.flatMap((field) => unpackField(field, "frame")),
      ...fields.flatMap((field) => unpackField(field, "record")),
      ...always.map((path) => `${access("record", path)} = true;`),
    ];
  }

  /** One branch for each placement that the field has. */
  private byClass(field: Field, emit: Emit): string[] {
    const branches = new Map<string, number[]>();
    for (const chipClass of this.format.classes) {
      const code = emit(field.runs[chipClass]).join("\n");
      branches.set(code, [...(branches.get(code) ?? []), chipClass]);
    }
    if (branches.size === 1) return [...branches.keys()];
    const isExhaustive = !branches.delete("");
    return [...branches].map(([code, classes], index) => {
      const test = isExhaustive && index === branches.size - 1 ? "" : `if (${this.isAmong(classes)}) `;
      return block(`${index > 0 ? "else " : ""}${test}{`, [code]);
    });
  }

  private isAmong(classes: readonly number[]): string {
    return classes.map((chipClass) => `chipClass === ChipClass.${this.classNames[chipClass]}`).join(" || ");
  }
}

function describeField({ path, values }: Field): string {
  return `{ name: "${path}"${values === undefined ? "" : `, values: ${pascalCase(values)}`} },`;
}

/** `sources.0` for `sources.0.select`. */
function listItemOf(path: string): string[] {
  return /^\w+\.\d+(?=\.)/.exec(path) ?? [];
}

function access(owner: string, path: string): string {
  return `${owner}.${path.replace(/\.(\d+)/, "[$1]")}`;
}

function packedValue(path: string): string {
  return listItemOf(path).length > 0 ? path.replace(".", "") : access("record", path);
}

function insert(value: string, runs: readonly BitRun[]): string[] {
  let shift = 0;
  return runs.map(({ low, width }) => {
    const part = runs.length === 1 ? value : `((${value} >>> ${shift}) & ${hex(2 ** width - 1)})`;
    shift += width;
    return `word${low >> 5} |= ${part} << ${low & 31};`;
  });
}

function extract(runs: readonly BitRun[]): string {
  let shift = 0;
  const parts = runs.map(({ low, width }) => {
    const word = `words[at + ${low >> 5}]`;
    const part = width === 32 ? word : `(${word} >>> ${low & 31}) & ${hex(2 ** width - 1)}`;
    shift += width;
    return runs.length === 1 ? part : `((${part}) << ${shift - width})`;
  });
  return parts.join(" | ");
}

function valueOf(field: Field, runs: readonly BitRun[]): string {
  const bits = extract(runs);
  const spare = 32 - totalWidth(runs);
  if (field.isFlag) return `(${bits}) === 1`;
  if (field.signed) return `((${bits}) << ${spare}) >> ${spare}`;
  return field.bias ? `(${bits}) + ${field.bias}` : bits;
}
