/**
 * Gives lowered inputs and outputs the form that export hardware needs. Every access is to a constant place and is
 * at most 32 bits wide. Outputs are kept in values, and stored once as the shader ends. It follows `lower-io`.
 */
import {
  Attribute,
  Builder,
  DataType,
  Mode,
  numericType,
  Op,
  opInfo,
  Stage,
  walk,
  writeMaskOf,
} from "@wavesmith/ir";
import type { Block, Instr, Shader, Variable } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { select } from "../frame/structure.ts";
import { optVarsToSsa } from "../opt/vars-to-ssa.ts";
import { firstLocation, IO_MODES, MAX_SLOTS, renumberBases, tooManySlots } from "./io-slots.ts";

export const LOWER_DIRECT_IO = definePass({
  name: "lower-direct-io",
  doc: "Puts inputs and outputs at constant places, splits 64-bit ones, and stores each output once, at the end.",
  stages: [Stage.vertex, Stage.fragment],
  run: lowerDirectIo,
});

/** One component of an output location. */
interface Cell {
  /** Any access to it, and the offset at which that reaches it. */
  readonly model: Instr;
  readonly offset: number;
  readonly component: number;
  readonly bits: number;
  /** What it holds, until an access inside control flow moves it to a variable. */
  value: Instr;
  variable: Variable | undefined;
}

function lowerDirectIo(shader: Shader): boolean {
  const accesses: Instr[] = [];
  walk(shader.body, (instr) => {
    if (instr.info.space & IO_MODES) accesses.push(instr);
  });
  const stores = accesses.filter((access) => access.info.space === Mode.output);
  if (accesses.every(isDirect) && areStoredOnce(shader, stores)) return moveToEnd(shader.body, stores);
  const indirect = accesses.filter((access) => access.info.space === Mode.output || !isDirect(access));

  const b = new Builder(shader);
  const outputs = new Outputs(b);
  for (const access of indirect) {
    b.moveBefore(access);
    if (access.info.writes) store(b, access, outputs);
    else access.replaceUsesWith(load(b, access, outputs));
    access.remove();
  }
  outputs.storeAll();
  renumberBases(shader);
  return true;
}

/** Whether these are plain stores at the top level, each to a location of its own, as they are in most shaders. */
function areStoredOnce(shader: Shader, accesses: readonly Instr[]): boolean {
  const keys: number[] = [];
  for (const access of accesses) {
    if (!access.info.writes || access.block !== shader.body || access.get(Attribute.write_mask)) return false;
    const key = locationKey(access, offsetOf(access).low);
    if (keys.includes(key)) return false;
    keys.push(key);
  }
  return true;
}

function moveToEnd(block: Block, instrs: readonly Instr[]): boolean {
  const areLast = instrs.every((instr, i) => instr.next === instrs[i + 1]);
  if (!areLast) for (const instr of instrs) instr.moveTo(block);
  return !areLast;
}

function isDirect(access: Instr): boolean {
  const offset = offsetOf(access);
  const isInPlace = offset.isConstant && (offset.low === 0 || access.get(Attribute.built_in) !== 0);
  return isInPlace && dataBits(access) < 64 && access.get(Attribute.slot_count) === 0;
}

function offsetOf(access: Instr): Instr {
  return access.sources[access.info.offsetSource!];
}

/** Each offset that the access may have, with the condition on which it does. */
function possibleOffsets(b: Builder, access: Instr): [offset: number, condition: Instr][] {
  const offset = offsetOf(access);
  const count = access.get(Attribute.slot_count);
  if (offset.isConstant) return count === 0 || offset.low < count ? [[offset.low, b.bool(true)]] : [];
  if (count > MAX_SLOTS) throw tooManySlots(count - 1, access);
  return Array.from({ length: count }, (_, i) => [i, b.ieq(offset, b.int(i))]);
}

function load(b: Builder, access: Instr, outputs: Outputs): Instr {
  const isWide = access.bits === 64;
  let result = b.undef(access.bits, access.components);
  for (const [offset, condition] of possibleOffsets(b, access)) {
    const parts = Array.from({ length: access.components * (isWide ? 2 : 1) }, (_, i) => {
      const place = access.get(Attribute.component) + i;
      const [location, component] = [offset + (place >> 2), place & 3];
      if (access.info.space === Mode.output) return outputs.read(access, location, component);
      return buildAt(b, access, access.op, location, component, undefined);
    });
    const wide = (i: number): Instr => b.pack642x32Split(parts[2 * i], parts[2 * i + 1]);
    const value = b.vec(isWide ? Array.from({ length: access.components }, (_, i) => wide(i)) : parts);
    result = select(b, condition, value, result);
  }
  return result;
}

function store(b: Builder, access: Instr, outputs: Outputs): void {
  const data = access.sources[0];
  const mask = writeMaskOf(access);
  for (const [offset, condition] of possibleOffsets(b, access)) {
    for (let i = 0; i < data.components; i++) {
      if (!(mask & (1 << i))) continue;
      const value = b.extract(data, i);
      const words = data.bits === 64 ? [b.unpack642x32SplitX(value), b.unpack642x32SplitY(value)] : [value];
      words.forEach((word, half) => {
        const place = access.get(Attribute.component) + i * words.length + half;
        outputs.write(access, offset + (place >> 2), place & 3, word, condition);
      });
    }
  }
}

function dataBits(access: Instr): number {
  return access.info.writes ? access.sources[0].bits : access.bits;
}

/** A store of `data`, or a load of one component, like `model` but at a constant place. */
function buildAt(
  b: Builder,
  model: Instr,
  op: Op,
  offset: number,
  component: number,
  data: Instr | undefined,
): Instr {
  const isBuiltIn = model.get(Attribute.built_in) !== 0;
  const where = b.int(isBuiltIn ? offset : 0);
  const rest = model.info.convergent ? [model.sources[1]] : [];
  const access = b.insert(
    op,
    data ? 0 : Math.min(dataBits(model), 32),
    data ? 0 : 1,
    data ? [data, where] : [where, ...rest],
    opInfo(op).attributes.map((attribute) => Number(model.get(attribute))),
  );
  access.set(Attribute.component, component);
  access.set(Attribute.slot_count, 0);
  if (data) access.set(Attribute.write_mask, 0);
  if (dataBits(model) === 64) access.set(Attribute.data_type, DataType.uint);
  if (isBuiltIn) return access;
  const location = firstLocation(model) + offset;
  const isPacked = model.get(Attribute.half_slot);
  access.set(Attribute.slot, isPacked ? location >> 1 : location);
  access.set(Attribute.high_half, isPacked && (location & 1) === 1);
  return access;
}

class Outputs {
  private readonly b: Builder;
  /** By a key that puts built-ins first, and the components of one location side by side. */
  private readonly cells = new Map<number, Cell>();

  constructor(b: Builder) {
    this.b = b;
  }

  read(access: Instr, offset: number, component: number): Instr {
    return this.valueOf(this.cellAt(access, offset, component));
  }

  write(access: Instr, offset: number, component: number, value: Instr, condition: Instr): void {
    const { b } = this;
    const cell = this.cellAt(access, offset, component);
    const stored = condition === b.bool(true) ? value : select(b, condition, value, this.valueOf(cell));
    if (cell.variable) b.storeDeref(stored, b.derefVar(cell.variable));
    else cell.value = stored;
  }

  /** Makes one store for each run of like components in a location. */
  storeAll(): void {
    const { b } = this;
    b.moveToEnd(b.shader.body);
    const keys = Array.from(this.cells.keys()).sort((left, right) => left - right);
    const written = keys.filter(
      (key) => this.cells.get(key)!.variable ?? this.cells.get(key)!.value.op !== Op.undef,
    );
    let run: Cell[] = [];
    for (const key of written) {
      const cell = this.cells.get(key)!;
      run.push(cell);
      if (cell.component < 3 && written.includes(key + 1) && areAlike(cell, this.cells.get(key + 1)!))
        continue;
      const { model, offset, component } = run[0];
      b.position = model.position;
      buildAt(b, model, Op.store_output, offset, component, b.vec(run.map(this.valueOf, this)));
      run = [];
    }
    if (keys.some((key) => this.cells.get(key)!.variable)) optVarsToSsa(b.shader);
  }

  private valueOf({ value, variable, bits }: Cell): Instr {
    return variable ? this.b.loadDeref(bits, 1, this.b.derefVar(variable)) : value;
  }

  private cellAt(model: Instr, offset: number, component: number): Cell {
    const { shader } = this.b;
    const key = locationKey(model, offset) * 4 + component;
    let cell = this.cells.get(key);
    if (!cell) {
      const bits = Math.min(dataBits(model), 32);
      cell = { model, offset, component, bits, value: shader.undef(bits), variable: undefined };
      if (model.get(Attribute.framebuffer_fetch)) {
        const start = new Builder(shader).moveToStart(shader.body);
        cell.value = buildAt(start, model, Op.load_output, offset, component, undefined);
      }
      this.cells.set(key, cell);
    }
    if (!cell.variable && model.block !== shader.body) this.moveToVariable(cell, model);
    return cell;
  }

  /** The variable takes the cell's value ahead of the outermost if or loop around the access. */
  private moveToVariable(cell: Cell, access: Instr): void {
    const { shader } = this.b;
    let construct = access;
    while (construct.block!.owner) construct = construct.block!.owner;
    cell.variable = shader.addVariable(
      `output${shader.variableBound}`,
      Mode.private,
      numericType("uint", cell.bits),
    );
    const ahead = new Builder(shader).moveBefore(construct);
    ahead.storeDeref(cell.value, ahead.derefVar(cell.variable));
  }
}

/** A small number for a location. Built-ins come first. */
function locationKey(access: Instr, offset: number): number {
  const builtIn = access.get(Attribute.built_in);
  const location = builtIn ? offset : firstLocation(access) + offset;
  if (location >= 2 * MAX_SLOTS) throw tooManySlots(location, access);
  return (builtIn ? -builtIn : access.get(Attribute.blend_index)) * 2 * MAX_SLOTS + location;
}

function areAlike(left: Cell, right: Cell): boolean {
  const typeOf = ({ model }: Cell): DataType =>
    dataBits(model) === 64 ? DataType.uint : model.get(Attribute.data_type);
  return left.bits === right.bits && typeOf(left) === typeOf(right);
}
