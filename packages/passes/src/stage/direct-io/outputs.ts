/** Keeps a shader's outputs in values, so that each is stored once, at the end. */
import { Attribute, Builder, DataType, Mode, numericType, Op } from "@wavesmith/ir";
import type { Instr, Variable } from "@wavesmith/ir";
import { select } from "../../frame/structure.ts";
import { optVarsToSsa } from "../../opt/vars-to-ssa.ts";
import { buildAt, dataBits, locationKey } from "./access.ts";

/** One component of an output location. */
interface Cell {
  /** Any access to it, and the offset at which that reaches it. */
  readonly model: Instr;
  readonly offset: number;
  readonly bits: number;
  /** What it holds, until an access inside control flow moves it to a variable. */
  value: Instr;
  variable: Variable | undefined;
}

const COMPONENTS = 4;

interface Location {
  readonly key: number;
  /** By component. */
  readonly cells: (Cell | undefined)[];
}

export class Outputs {
  private readonly b: Builder;
  /** In the order of their keys. */
  private readonly locations: Location[] = [];
  private hasVariables = false;

  constructor(b: Builder) {
    this.b = b;
  }

  read(access: Instr, offset: number, component: number): Instr {
    return this.valueOf(this.cellAt(access, offset, component));
  }

  /** With a condition, the output keeps its value wherever that does not hold. */
  write(access: Instr, offset: number, component: number, value: Instr, condition: Instr | undefined): void {
    const { b } = this;
    const cell = this.cellAt(access, offset, component);
    const stored = condition ? select(b, condition, value, this.valueOf(cell)) : value;
    if (cell.variable) b.storeDeref(stored, b.derefVar(cell.variable));
    else cell.value = stored;
  }

  /** Makes one store for each run of like components in a location. */
  storeAll(): void {
    const { b } = this;
    b.moveToEnd(b.shader.body);
    for (const { cells } of this.locations) {
      for (let first = 0; first < COMPONENTS;) first = this.storeRun(cells, first);
    }
    if (this.hasVariables) optVarsToSsa(b.shader);
  }

  /** Stores the run that starts at a component, if one does, and gives the component after it. */
  private storeRun(cells: Location["cells"], first: number): number {
    const { b } = this;
    const start = cells[first];
    if (!isWritten(start)) return first + 1;
    b.position = start.model.position;
    const values = [this.valueOf(start)];
    let end = first + 1;
    for (; end < COMPONENTS; end++) {
      const cell = cells[end];
      if (!isWritten(cell) || !areAlike(start, cell)) break;
      values.push(this.valueOf(cell));
    }
    buildAt(b, start.model, Op.store_output, start.offset, first, b.vec(values));
    return end;
  }

  private valueOf({ value, variable, bits }: Cell): Instr {
    return variable ? this.b.loadDeref(bits, 1, this.b.derefVar(variable)) : value;
  }

  private cellAt(access: Instr, offset: number, component: number): Cell {
    const { cells } = this.locationAt(locationKey(access, offset));
    const cell = (cells[component] ??= this.newCell(access, offset, component));
    if (!cell.variable && access.block !== this.b.shader.body) this.moveToVariable(cell, access);
    return cell;
  }

  private locationAt(key: number): Location {
    const { locations } = this;
    let place = locations.length;
    while (place > 0 && locations[place - 1].key > key) place--;
    if (place > 0 && locations[place - 1].key === key) return locations[place - 1];
    locations.splice(place, 0, { key, cells: [undefined, undefined, undefined, undefined] });
    return locations[place];
  }

  private newCell(model: Instr, offset: number, component: number): Cell {
    const { shader } = this.b;
    const bits = Math.min(dataBits(model), 32);
    const value = model.get(Attribute.framebuffer_fetch)
      ? buildAt(
          new Builder(shader).moveToStart(shader.body),
          model,
          Op.load_output,
          offset,
          component,
          undefined,
        )
      : shader.undef(bits);
    return { model, offset, bits, value, variable: undefined };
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
    this.hasVariables = true;
    const ahead = new Builder(shader).moveBefore(construct);
    ahead.storeDeref(cell.value, ahead.derefVar(cell.variable));
  }
}

function isWritten(cell: Cell | undefined): cell is Cell {
  return cell !== undefined && (cell.variable !== undefined || cell.value.op !== Op.undef);
}

function areAlike(left: Cell, right: Cell): boolean {
  return left.bits === right.bits && storedType(left.model) === storedType(right.model);
}

function storedType(access: Instr): DataType {
  return dataBits(access) === 64 ? DataType.uint : access.get(Attribute.data_type);
}
