/** Moves large tables of constants out of private variables, which each invocation would have to fill, into constant data. */
import { Access, Builder, constantDataOf, derefVariable, Op, walk } from "@wavesmith/ir";
import type { Instr, Shader, Variable } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { addScaled, removeUnusedPath } from "../memory/accesses.ts";
import { findTables, type Table } from "../opt/share-tables.ts";
import { placeOf, scalarCount } from "../opt/variable-slots.ts";

export interface ConstantTablesOptions {
  readonly fewest: number;
}

export const LOWER_CONSTANT_TABLES = definePass<ConstantTablesOptions>({
  name: "lower-constant-tables",
  doc: "Turns private tables of 32-bit constants into constant data, which is read from beside the code.",
  options: {
    fewest: { kind: "integer", default: 17, doc: "A table of fewer scalars is left, to become selects." },
  },
  run: lowerConstantTables,
});

const WORDS_AT_ONCE = 16;
/** A larger variable may be mostly unwritten, and would swell the binary. */
const MOST_WORDS = 2 ** 16;

interface PlacedTable {
  readonly table: Table;
  /** In words. */
  readonly start: number;
  readonly size: number;
}

function lowerConstantTables(shader: Shader, { fewest }: ConstantTablesOptions): boolean {
  const placed = new Map<Variable | undefined, PlacedTable>();
  const tables = findTables(shader);
  let end = tables.length > 0 ? constantDataOf(shader).length : 0;
  for (const table of tables) {
    const size = scalarCount(table.variable.type);
    if (size < fewest || size > MOST_WORDS || table.contents.some(({ bits }) => bits !== 32)) continue;
    placed.set(table.variable, { table, start: end, size });
    end += size;
  }
  if (placed.size === 0) return false;

  const b = new Builder(shader).moveToStart(shader.body);
  for (const table of placed.values()) declare(b, table);
  const address = b.constantAddress();
  walk(shader.body, (access) => {
    if (access.op !== Op.load_deref && access.op !== Op.store_deref) return;
    const deref = access.sources[access.op === Op.load_deref ? 0 : 1];
    const table = placed.get(derefVariable(deref));
    if (!table) return;
    if (access.op === Op.load_deref)
      access.replaceUsesWith(read(b.moveBefore(access), access, address, table));
    access.remove();
    removeUnusedPath(deref);
  });
  walk(shader.body, (instr) => {
    if (instr.info.kind === "deref" && placed.has(derefVariable(instr))) instr.remove();
  });
  shader.variables = shader.variables.filter((variable) => !placed.has(variable));
  return true;
}

function declare(b: Builder, { table, start, size }: PlacedTable): void {
  for (let first = 0; first < size; first += WORDS_AT_ONCE) {
    const length = Math.min(WORDS_AT_ONCE, size - first);
    const words = Array.from({ length }, (_, i) => table.contents[first + i] ?? b.int(0));
    b.constantData(b.vec(words), { base: 4 * (start + first) });
  }
}

/** An index that is out of bounds may give anything, but must not fault, so it is clamped. */
function read(b: Builder, load: Instr, address: Instr, { table, start }: PlacedTable): Instr {
  const { bits, components } = load;
  const { first, choices } = placeOf(load.sources[0], 0);
  // Only words were stored, so a part of any other width has no value.
  if (Number.isNaN(first) || bits !== 32) return b.undef(bits, components);
  let offset: Instr | undefined;
  for (const { index, count, stride } of choices) {
    const position = b.umin(b.convert(index, "int", "int", 32), b.int(count - 1));
    offset = addScaled(b, offset, position, 4 * stride);
  }
  if (!offset)
    return b.vec(Array.from({ length: components }, (_, i) => table.contents[first + i] ?? b.int(0)));
  const location = b.iadd(b.iadd(address, b.u2u64(offset)), b.int(4 * (start + first), 64));
  return b.loadGlobal(bits, components, location, {
    access: Access.non_writeable | Access.can_reorder,
    align: 4,
  });
}
