import { Mode, type Builder, type Instr } from "@wavesmith/ir";
import { addressOf } from "./addresses.ts";
import { invalid, pastLimit, unsupported } from "./errors.ts";
import type { Region, SsaBuilder } from "./flow/ssa.ts";
import { INSTRUCTIONS } from "./generated/instructions.ts";
import type { Module } from "./module/module.ts";
import { Kind, type SpirvType } from "./module/types.ts";
import { checkShape, Deferred, MemoryPointer, type Value } from "./values.ts";

/** Composites are copied whole, so this bounds the time and memory that large ones can take. */
const MAX_SCALARS_HANDLED = 2 ** 25;

interface BroughtOut {
  readonly value: Value;
  /** When the id was defined, which tells one inlining of its function from the next. */
  readonly time: number;
  readonly region: Region;
}

/** What each id stands for. A value that is read outside the construct that defined it comes out through phis. */
export class ValueTable {
  /** Once unreachable code has been skipped, a missing value is no proof of a broken module. */
  someCodeIsSkipped = false;
  private readonly module: Module;
  private readonly builder: Builder;
  private readonly ssa: SsaBuilder;
  private readonly types: (SpirvType | undefined)[];
  private readonly values: (Value | undefined)[];
  private readonly homes: (Region | undefined)[];
  private readonly times: Int32Array;
  private readonly broughtOut = new Map<number, BroughtOut>();
  private scalarsHandled = 0;

  constructor(module: Module, builder: Builder, ssa: SsaBuilder) {
    this.module = module;
    this.builder = builder;
    this.ssa = ssa;
    this.types = new Array<SpirvType | undefined>(module.bound);
    this.values = new Array<Value | undefined>(module.bound);
    this.homes = new Array<Region | undefined>(module.bound);
    this.times = module.newIdTable();
  }

  findType(id: number): SpirvType | undefined {
    return this.types[id];
  }

  type(id: number): SpirvType {
    const type = this.types[id];
    if (type) return type;
    this.module.definitionOf(id);
    throw invalid(`%${id} is not a type`);
  }

  defineType(type: SpirvType): void {
    this.types[type.id] = type;
  }

  /** The type of a value, or of a function's result. */
  typeOf(id: number): SpirvType {
    const at = this.module.definitionOf(id);
    if (INSTRUCTIONS[this.module.opcodeAt(at)]!.resultWords < 2) throw invalid(`%${id} is not a value`);
    return this.type(this.module.words[at + 1]);
  }

  define(id: number, type: SpirvType, value: Value): void {
    if (Array.isArray(value)) {
      checkShape(value, type);
      this.spend(value.length);
    }
    this.values[id] = value;
    this.homes[id] = this.ssa.region;
    this.times[id] = this.ssa.now;
  }

  spend(scalars: number): void {
    this.scalarsHandled += scalars;
    if (this.scalarsHandled > MAX_SCALARS_HANDLED) {
      throw pastLimit("the size of all values together", MAX_SCALARS_HANDLED, "scalars");
    }
  }

  /** The value as it was defined, if that was in the present region. */
  peek(id: number): Value | undefined {
    return this.homes[id] === this.ssa.region ? this.values[id] : undefined;
  }

  /** Never a Deferred. */
  get(id: number): Value {
    let value = this.values[id];
    if (value === undefined) return this.missing(id, "is used before it is defined");
    if (value instanceof Deferred) value = this.values[id] = value.make();
    return this.homes[id]!.isOpen ? value : this.bringOut(id, value as Exclude<Value, Deferred>);
  }

  numbers(id: number): Instr[] {
    const value = this.get(id);
    if (Array.isArray(value)) return value;
    if (value instanceof MemoryPointer && value.mode === Mode.global) return [addressOf(this.builder, value)];
    const isPointer = this.typeOf(id).kind === Kind.pointer;
    throw unsupported(`using ${isPointer ? "a logical pointer" : "an image or a sampler"} as a value`);
  }

  scalar(id: number): Instr {
    const scalars = this.numbers(id);
    if (scalars.length !== 1) throw invalid(`%${id} is not a scalar`);
    return scalars[0];
  }

  /** The value of a constant, unsigned. */
  integer(id: number): number {
    const constant = this.scalar(id);
    if (!constant.isConstant) throw invalid(`%${id} is not a constant`);
    return constant.high * 2 ** 32 + constant.low;
  }

  private bringOut(id: number, value: Exclude<Value, Deferred>): Value {
    const home = this.homes[id]!;
    const time = this.times[id];
    const known = this.broughtOut.get(id);
    if (known?.time === time && known.region.isOpen) return known.value;

    const region = this.ssa.openAncestor(home);
    if (!region) return this.missing(id, "is used where its definition does not dominate");
    const bringOut = (scalar: Instr): Instr => this.ssa.bringOut(scalar, home, time);
    const outside = Array.isArray(value) ? value.map(bringOut) : value.broughtOut(bringOut);
    this.broughtOut.set(id, { value: outside, time, region });
    return outside;
  }

  private missing(id: number, fault: string): Value {
    const type = this.typeOf(id);
    if (!this.someCodeIsSkipped) throw invalid(`%${id} ${fault}`);
    return type.widths.map((bits) => this.builder.undef(bits));
  }
}
