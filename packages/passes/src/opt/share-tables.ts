/**
 * A front end copies a constant table into a new variable wherever it is indexed. This keeps one variable for each
 * table, and fills it once, outside every loop. Filling early is safe, as what was read before then was undefined.
 */
import { Builder, derefVariable, Mode, Op, printType, walk, writeMaskOf } from "@wavesmith/ir";
import type { Instr, Shader, Variable } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { placeOf } from "./variable-slots.ts";

/** A private variable in which each scalar is only ever given one constant. */
export interface Table {
  readonly variable: Variable;
  /** The constants, by slot. */
  readonly contents: Instr[];
  readonly stores: Instr[];
}

function optShareTables(shader: Shader): boolean {
  if (!shader.variables.some(({ mode }) => mode === Mode.private)) return false;
  const alike = new Map<string, Table[]>();
  for (const table of findTables(shader)) {
    const key = `${printType(table.variable.type)} ${table.contents.map(({ id }) => id).join()}`;
    const copies = alike.get(key) ?? [];
    alike.set(key, copies);
    copies.push(table);
  }
  const groups = [...alike.values()].filter(
    (copies) => copies.length > 1 || copies[0].stores.some((store) => store.block!.innermostLoop()),
  );
  if (groups.length === 0) return false;

  const loads = redirectToFirstCopies(shader, groups);
  const b = new Builder(shader);
  for (const copies of groups) {
    const [kept] = copies;
    const readers = loads.get(kept.variable)!;
    if (readers.length > 0) fill(b.moveBefore(placeAhead(readers)), kept);
    for (const store of copies.flatMap(({ stores }) => stores)) store.remove();
  }
  return true;
}

export const OPT_SHARE_TABLES = definePass({
  name: "opt-share-tables",
  doc: "Keeps one private variable for each table of constants, and fills it outside loops.",
  run: optShareTables,
});

export function findTables(shader: Shader): Table[] {
  const tables = new Map<Variable | undefined, Table>();
  for (const variable of shader.variables) {
    if (variable.mode === Mode.private) tables.set(variable, { variable, contents: [], stores: [] });
  }
  if (tables.size === 0) return [];
  walk(shader.body, (instr) => {
    if (instr.info.kind === "deref" || instr.op === Op.load_deref) return;
    for (const source of instr.sources) {
      const table = source.info.kind === "deref" ? tables.get(derefVariable(source)) : undefined;
      if (table && !(instr.op === Op.store_deref && record(table, instr))) tables.delete(table.variable);
    }
  });
  return [...tables.values()].filter(({ stores }) => stores.length > 0);
}

function scalarsOf(value: Instr): readonly Instr[] {
  return value.op === Op.vec ? value.sources : [value];
}

/** False if the store shows that the variable is no table. */
function record({ contents, stores }: Table, store: Instr): boolean {
  const [value, deref] = store.sources;
  const { first, choices } = placeOf(deref, 0);
  if (choices.length > 0 || Number.isNaN(first)) return false;
  if (writeMaskOf(store) !== 2 ** value.components - 1) return false;
  for (const [component, scalar] of scalarsOf(value).entries()) {
    contents[first + component] ??= scalar;
    if (!scalar.isConstant || contents[first + component] !== scalar) return false;
  }
  stores.push(store);
  return true;
}

/** Drops the other copies, and gives the loads of each first copy in program order. */
function redirectToFirstCopies(shader: Shader, groups: readonly Table[][]): Map<Variable, Instr[]> {
  const firstCopies = new Map<Variable, Variable>();
  const loads = new Map<Variable, Instr[]>();
  for (const copies of groups) {
    for (const { variable } of copies) firstCopies.set(variable, copies[0].variable);
    loads.set(copies[0].variable, []);
  }
  const resolve = (variable: Variable): Variable => firstCopies.get(variable) ?? variable;
  walk(shader.body, (instr) => {
    if (instr.op === Op.deref_var) instr.variable = resolve(instr.variable!);
    if (instr.op === Op.load_deref) loads.get(derefVariable(instr.sources[0])!)?.push(instr);
  });
  shader.variables = shader.variables.filter((variable) => resolve(variable) === variable);
  return loads;
}

/** The last instruction that is in no loop, and that comes before or holds every load. */
function placeAhead(loads: readonly Instr[]): Instr {
  let place = loads[0];
  for (const { block } of loads) {
    while (!place.block!.encloses(block)) place = place.block!.owner!;
  }
  while (place.block!.innermostLoop()) place = place.block!.owner!;
  return place;
}

function fill(b: Builder, { variable, stores }: Table): void {
  const root = b.derefVar(variable);
  const rebuild = ({ op, sources, attributes }: Instr): Instr => {
    if (op === Op.deref_var) return root;
    const parent = rebuild(sources[0]);
    return op === Op.deref_struct ? b.derefStruct(parent, attributes[0]) : b.derefArray(parent, sources[1]);
  };
  // Unrolling repeats the stores.
  const filled = new Set<string>();
  for (const store of stores) {
    const [value, deref] = store.sources;
    const slots = `${placeOf(deref, 0).first}+${value.components}`;
    if (!filled.has(slots)) b.storeDeref(b.vec([...scalarsOf(value)]), rebuild(deref));
    filled.add(slots);
  }
}
