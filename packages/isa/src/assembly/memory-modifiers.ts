/** The modifiers of memory instructions, in the order that LLVM wants them. */
import { Generation } from "../generated/chips.ts";
import { Format } from "../generated/formats.ts";
import * as names from "../generated/names.ts";
import { Behaviour, MemoryEffect, Syntax } from "../generated/vocabulary.ts";
import { OFF } from "../registers.ts";
import type { Names, Since } from "../symbols.ts";
import { hex } from "./dialect.ts";
import {
  decimal,
  flag,
  mask,
  named,
  printedWhen,
  valued,
  type ModifierSyntax,
  type Subject,
} from "./modifier-syntax.ts";
import type { Scanner } from "./scanner.ts";
import { parseSwizzle, printSwizzle } from "./swizzle.ts";

export function parseOffset(scanner: Scanner): number {
  return scanner.integer(-0x80000000, 0x7fffffff);
}

/** A scalar instruction writes its offset as a modifier only when a register has the operand's place. */
function hasRegisterOffset({ instruction, entry, dialect }: Subject): boolean {
  return (
    dialect.statement(entry).items.some(({ syntax }) => syntax === Syntax.ScalarOffset) &&
    instruction.operands[1] !== OFF
  );
}

function offsetKeyword({ entry }: Subject): string {
  return entry.memory?.pairStride ? "offset0" : "offset";
}

const offset: ModifierSyntax = {
  name: "offset",
  keywords: ["offset", "offset0"],
  always: ({ instruction }) => instruction.zeroOffset,
  print(subject) {
    const { instruction, entry } = subject;
    if (entry.format === Format.Smem)
      return hasRegisterOffset(subject) ? `offset:${hex(instruction.offset)}` : "";
    if (entry.behaviour === Behaviour.Swizzle) return `offset:${printSwizzle(instruction.offset)}`;
    return `${offsetKeyword(subject)}:${instruction.offset}`;
  },
  parse(scanner, subject, keyword) {
    const { instruction, entry, dialect } = subject;
    if (keyword !== offsetKeyword(subject) || instruction.offset !== 0)
      scanner.fail(`${entry.name} cannot have ${keyword} here`);
    scanner.expect(":");
    instruction.offset = scanner.take("swizzle(") ? parseSwizzle(scanner) : parseOffset(scanner);
    const canSpellZero = entry.format === Format.Smem && dialect.generation === Generation.gfx9;
    instruction.zeroOffset = canSpellZero && instruction.offset === 0 && hasRegisterOffset(subject);
  },
};

const DEFAULT_DATA_FORMAT = 1;

const bufferFormat = valued(
  "bufferFormat",
  "format",
  (value, { dialect }) => {
    const unified = dialect.nameOf(names.BUFFER_FORMAT_NAMES, value);
    if (dialect.generation >= Generation.gfx10) return unified === undefined ? String(value) : `[${unified}]`;
    return `[${dialect.nameOf(names.DATA_FORMAT_NAMES, value & 15)},${dialect.nameOf(names.NUMBER_FORMAT_NAMES, value >> 4)}]`;
  },
  (scanner, { dialect }) => {
    if (!scanner.sees("[")) return scanner.integer(0, 127);
    const what = `a buffer format of ${dialect.chip.name}`;
    if (dialect.generation >= Generation.gfx10) {
      scanner.expect("[");
      const format = scanner.name(dialect.table(names.BUFFER_FORMAT_NAMES), what);
      scanner.expect("]");
      return format;
    }
    let [data, number] = [DEFAULT_DATA_FORMAT, 0];
    scanner.list(() => {
      const found = scanner.tryName(dialect.table(names.DATA_FORMAT_NAMES));
      if (found === undefined) number = scanner.name(dialect.table(names.NUMBER_FORMAT_NAMES), what);
      else data = found;
    });
    return data | (number << 4);
  },
);

const SYSTEM_SCOPE = 3;

/** The names of the instruction's cache hints, with those that apply only at system scope first. */
function hintTables({ entry }: Subject): [system: Since<Names>, usual: Since<Names>] {
  if (entry.memory?.effect === MemoryEffect.Atomic) return [names.ATOMIC_HINT_NAMES, names.ATOMIC_HINT_NAMES];
  const stores = entry.definitions.length === 0 && entry.operands.some(({ name }) => name === "data");
  return stores
    ? [names.SYSTEM_STORE_HINT_NAMES, names.STORE_HINT_NAMES]
    : [names.SYSTEM_LOAD_HINT_NAMES, names.LOAD_HINT_NAMES];
}

const temporalHint = valued(
  "temporalHint",
  "th",
  (value, subject) => {
    const [system, usual] = hintTables(subject).map((table) => subject.dialect.nameOf(table, value));
    return (subject.instruction.scope === SYSTEM_SCOPE ? system : undefined) ?? usual;
  },
  (scanner, subject) => {
    const [system, usual] = hintTables(subject).map((table) => subject.dialect.table(table));
    return scanner.tryName(system) ?? scanner.name(usual, `a cache hint for ${subject.entry.name}`);
  },
);

const dim = valued(
  "dim",
  "dim",
  (value, { dialect }) => dialect.nameOf(names.DIMENSION_NAMES, value),
  (scanner, { dialect }) => {
    const start = scanner.position;
    const name = scanner.match(/(?:SQ_RSRC_IMG_)?(\w+)/y)?.[1];
    return (
      dialect.table(names.DIMENSION_NAMES)[`SQ_RSRC_IMG_${name}`] ??
      scanner.fail("expected an image dimension", start)
    );
  },
);

const cachePolicy = [
  flag("glc"),
  flag("slc"),
  flag("dlc"),
  temporalHint,
  named("scope", "scope", names.SCOPE_NAMES),
];

export const MEMORY_MODIFIERS: readonly ModifierSyntax[] = [
  bufferFormat,
  flag("idxen"),
  flag("offen"),
  flag("addr64"),
  offset,
  decimal("offset1", "offset1", 255),
  flag("gds"),
  ...cachePolicy,
  flag("lds"),
  flag("tfe"),
];

export const IMAGE_MODIFIERS: readonly ModifierSyntax[] = [
  mask("dmask", "dmask"),
  printedWhen(({ dialect }) => dialect.generation >= Generation.gfx10, dim),
  flag("unorm"),
  ...cachePolicy,
  flag("r128"),
  flag("a16"),
  flag("tfe"),
  flag("lwe"),
  flag("da"),
  flag("d16"),
];

export const RAY_MODIFIERS: readonly ModifierSyntax[] = [flag("a16")];

/** Ray intersections have these values without saying so. */
export function rayModifiers(generation: Generation): { dmask: number; r128: boolean; unorm: boolean } {
  return { dmask: 15, r128: true, unorm: generation < Generation.gfx12 };
}
