/** The forms in which an instruction's `immediate` is written: counters, messages, hardware registers and so on. */
import {
  DELAY_FIELDS,
  DEPENDENCIES_FIELDS,
  HARDWARE_REGISTER_FIELDS,
  MESSAGE_FIELDS,
  WAIT_COUNTS_FIELDS,
} from "../generated/immediates.ts";
import * as names from "../generated/names.ts";
import { Syntax } from "../generated/vocabulary.ts";
import { fieldLimit, readField, writeField, type BitFields, type Names, type Since } from "../symbols.ts";
import { hex, type Dialect } from "./dialect.ts";
import type { Scanner } from "./scanner.ts";

/** A plain number is always accepted too, and is printed where `print` gives nothing. */
interface ImmediateSyntax {
  print(value: number, dialect: Dialect): string | undefined;
  parse(scanner: Scanner, dialect: Dialect): number;
}

export function printImmediate(syntax: Syntax, value: number, dialect: Dialect): string {
  return SYNTAXES[syntax]?.print(value, dialect) ?? (value <= 64 ? String(value) : hex(value));
}

export function parseImmediate(syntax: Syntax, scanner: Scanner, dialect: Dialect): number {
  const special = SYNTAXES[syntax];
  if (special && !/^[-\d]/.test(scanner.rest)) return special.parse(scanner, dialect);
  return scanner.integer(-0x8000, 0xffff) & 0xffff;
}

function usedBits(fields: BitFields): number {
  return Object.values(fields).reduce((word, field) => writeField(field, word, -1), 0);
}

/** Reads `name(value)` for some of the fields, with any separator that LLVM allows. */
function parseFields(
  scanner: Scanner,
  fields: BitFields,
  initial: number,
  value: (name: string) => number,
): number {
  let word = initial;
  do {
    const start = scanner.position;
    const name = scanner.tryWord() ?? "";
    if (!Object.hasOwn(fields, name))
      scanner.fail(`expected one of ${Object.keys(fields).join(", ")}`, start);
    scanner.expect("(");
    word = writeField(fields[name], word, value(name));
    scanner.expect(")");
  } while (scanner.take("&") || scanner.take("|") || scanner.take(",") || !scanner.atEnd);
  return word;
}

/** Counters that are left out stay at their limit. */
function counters(table: Since<BitFields>): ImmediateSyntax {
  return {
    print(value, dialect) {
      const fields = dialect.table(table);
      let [text, rest] = ["", value];
      for (const name in fields) {
        const count = readField(fields[name], value);
        if (count !== fieldLimit(fields[name]))
          text += text === "" ? `${name}(${count})` : ` ${name}(${count})`;
        rest = writeField(fields[name], rest, 0);
      }
      return rest === 0 && text !== "" ? text : undefined;
    },
    parse(scanner, dialect) {
      const fields = dialect.table(table);
      return parseFields(scanner, fields, usedBits(fields), (name) =>
        scanner.integer(0, fieldLimit(fields[name])),
      );
    },
  };
}

function delayNames(field: string): Since<Names> {
  return field === "instskip" ? names.DELAY_SKIP_NAMES : names.DELAY_DEPENDENCY_NAMES;
}

const delay: ImmediateSyntax = {
  print(value, dialect) {
    const fields = dialect.table(DELAY_FIELDS);
    let [text, rest] = ["", value];
    for (const field in fields) {
      const part = readField(fields[field], value);
      const name = dialect.nameOf(delayNames(field), part);
      if (part === 0 || name === undefined) continue;
      text += text === "" ? `${field}(${name})` : ` | ${field}(${name})`;
      rest = writeField(fields[field], rest, 0);
    }
    return rest === 0 && text !== "" ? text : undefined;
  },
  parse: (scanner, dialect) =>
    parseFields(scanner, dialect.table(DELAY_FIELDS), 0, (field) =>
      scanner.name(dialect.table(delayNames(field)), `a value for ${field}`),
    ),
};

const hardwareRegister: ImmediateSyntax = {
  print(value, dialect) {
    const { id, offset, lastBit } = dialect.table(HARDWARE_REGISTER_FIELDS);
    const name = dialect.nameOf(names.HARDWARE_REGISTER_NAMES, readField(id, value)) ?? readField(id, value);
    const [first, width] = [readField(offset, value), readField(lastBit, value) + 1];
    return first === 0 && width === 32 ? `hwreg(${name})` : `hwreg(${name}, ${first}, ${width})`;
  },
  parse(scanner, dialect) {
    const { id, offset, lastBit } = dialect.table(HARDWARE_REGISTER_FIELDS);
    scanner.expect("hwreg(");
    const register = scanner.nameOrInteger(
      dialect.table(names.HARDWARE_REGISTER_NAMES),
      `a hardware register of ${dialect.chip.name}`,
      fieldLimit(id),
    );
    let [first, width] = [0, 32];
    if (scanner.take(",")) {
      first = scanner.integer(0, 31);
      scanner.expect(",");
      width = scanner.integer(1, 32);
    }
    scanner.expect(")");
    return writeField(id, 0, register) | writeField(offset, 0, first) | writeField(lastBit, 0, width - 1);
  },
};

const message: ImmediateSyntax = {
  print(value, dialect) {
    const fields = dialect.table(MESSAGE_FIELDS);
    const plain = dialect.nameOf(names.MESSAGE_NAMES, value);
    if (plain !== undefined) return `sendmsg(${plain})`;
    if (value & ~usedBits(fields)) return undefined;

    const [id, operation, stream] = [fields.id, fields.operation, fields.stream].map((field) =>
      readField(field ?? [], value),
    );
    const geometry = [
      dialect.nameOf(names.GEOMETRY_MESSAGE_NAMES, id),
      dialect.nameOf(names.GEOMETRY_OPERATION_NAMES, operation),
    ];
    const system = [
      dialect.nameOf(names.SYSTEM_MESSAGE_NAMES, id),
      dialect.nameOf(names.SYSTEM_OPERATION_NAMES, operation),
    ];
    if (geometry.every(Boolean) && operation !== 0) return `sendmsg(${geometry.join(", ")}, ${stream})`;
    if (geometry[0] === "MSG_GS_DONE" && operation === 0 && stream === 0)
      return `sendmsg(${geometry.join(", ")})`;
    if (system.every(Boolean) && stream === 0) return `sendmsg(${system.join(", ")})`;
    return `sendmsg(${id}, ${operation}, ${stream})`;
  },
  parse(scanner, dialect) {
    const { id, operation = [], stream = [] } = dialect.table(MESSAGE_FIELDS);
    const merged = (...tables: Since<Names>[]): Names =>
      Object.assign({}, ...tables.map((table) => dialect.table(table))) as Names;
    const messages = merged(names.MESSAGE_NAMES, names.GEOMETRY_MESSAGE_NAMES, names.SYSTEM_MESSAGE_NAMES);
    const operations = merged(names.GEOMETRY_OPERATION_NAMES, names.SYSTEM_OPERATION_NAMES);
    scanner.expect("sendmsg(");
    let value = writeField(
      id,
      0,
      scanner.nameOrInteger(messages, `a message of ${dialect.chip.name}`, fieldLimit(id)),
    );
    if (scanner.take(","))
      value = writeField(
        operation,
        value,
        scanner.nameOrInteger(operations, "an operation", fieldLimit(operation)),
      );
    if (scanner.take(",")) value = writeField(stream, value, scanner.integer(0, fieldLimit(stream)));
    scanner.expect(")");
    return value;
  },
};

const version: ImmediateSyntax = {
  print: () => undefined,
  parse(scanner, dialect) {
    let value = 0;
    do value |= scanner.nameOrInteger(dialect.table(names.VERSION_NAMES), "a version", 0xffff);
    while (scanner.take("|"));
    return value;
  },
};

const indexMode: ImmediateSyntax = {
  print(value, dialect) {
    const modes = Object.entries(dialect.table(names.INDEX_MODE_NAMES)).filter(([, bit]) => value & bit);
    return value < 16 ? `gpr_idx(${modes.map(([name]) => name).join(",")})` : undefined;
  },
  parse(scanner, dialect) {
    scanner.expect("gpr_idx(");
    let value = 0;
    while (!scanner.take(")")) {
      value |= scanner.name(dialect.table(names.INDEX_MODE_NAMES), "SRC0, SRC1, SRC2 or DST");
      scanner.take(",");
    }
    return value;
  },
};

const parameter: ImmediateSyntax = {
  print: (value, dialect) => dialect.nameOf(names.PARAMETER_NAMES, value),
  parse: (scanner, dialect) => scanner.name(dialect.table(names.PARAMETER_NAMES), "p10, p20 or p0"),
};

const SYNTAXES: Partial<Record<Syntax, ImmediateSyntax>> = {
  [Syntax.WaitCounts]: counters(WAIT_COUNTS_FIELDS),
  [Syntax.Dependencies]: counters(DEPENDENCIES_FIELDS),
  [Syntax.Delay]: delay,
  [Syntax.HardwareRegister]: hardwareRegister,
  [Syntax.Message]: message,
  [Syntax.Version]: version,
  [Syntax.IndexMode]: indexMode,
  [Syntax.Parameter]: parameter,
};
