import { Mode, type Builder, type Instr } from "@wavesmith/ir";
import { addressOf } from "./addresses.ts";
import { invalid, pastLimit, unsupported } from "./errors.ts";
import { START, type Moment, type Region, type SsaBuilder } from "./flow/ssa.ts";
import { INSTRUCTIONS } from "./generated/instructions.ts";
import { mapList } from "./lists.ts";
import type { IdTable, Module } from "./module/module.ts";
import { Kind, type SpirvType } from "./module/types.ts";
import { checkShape, Deferred, MemoryPointer, type Made, type Value } from "./values.ts";

/** Composites are copied whole, so this bounds the time and memory that large ones can take. */
const MAX_SCALARS_HANDLED = 2 ** 25;

interface BroughtOut {
  readonly value: Made;
  /** When the id was defined, which tells one inlining of its function from the next. */
  readonly origin: Moment;
  readonly region: Region;
}

/** What each id stands for. A value that is read outside the construct that defined it comes out through phis. */
export class ValueTable {
  /** Once unreachable code has been skipped, a missing value is no proof of a broken module. */
  someCodeIsSkipped = false;
  /** The highest `accessCost` of a type that is pointed at. */
  highestAccessCost = 0;
  private readonly module: Module;
  private readonly builder: Builder;
  private readonly ssa: SsaBuilder;
  /** The type that an id is, or that its value has. */
  private readonly types: IdTable<SpirvType>;
  private readonly values: IdTable<Value>;
  /** When each value was defined. Those from before the first branch are visible everywhere, and need no entry. */
  private origins: IdTable<Moment> | undefined = undefined;
  private broughtOut: Map<number, BroughtOut> | undefined = undefined;
  private scalarsHandled = 0;

  constructor(module: Module, builder: Builder, ssa: SsaBuilder) {
    this.module = module;
    this.builder = builder;
    this.ssa = ssa;
    this.types = module.newIdTable();
    this.values = module.newIdTable();
  }

  findType(id: number): SpirvType | undefined {
    const type = this.types[id];
    return type?.id === id ? type : undefined;
  }

  type(id: number): SpirvType {
    const type = this.findType(id);
    if (type) return type;
    this.module.definitionOf(id);
    throw invalid(`%${id} is not a type`);
  }

  defineType(type: SpirvType): void {
    this.types[type.id] = type;
  }

  /** The type of a value, or of a function's result. */
  typeOf(id: number): SpirvType {
    const type = this.types[id];
    return type && type.id !== id ? type : this.declaredTypeOf(id);
  }

  private declaredTypeOf(id: number): SpirvType {
    const at = this.module.definitionOf(id);
    if (INSTRUCTIONS[this.module.opcodeAt(at)]!.resultWords < 2) throw invalid(`%${id} is not a value`);
    return this.type(this.module.words[at + 1]);
  }

  define(id: number, type: SpirvType, value: Value): void {
    if (Array.isArray(value)) this.account(value, type);
    this.values[id] = value;
    this.types[id] = type;
    const { moment } = this.ssa;
    if (moment.time !== START) (this.origins ??= this.module.newIdTable<Moment>())[id] = moment;
  }

  spend(scalars: number): void {
    this.scalarsHandled += scalars;
    if (this.scalarsHandled > MAX_SCALARS_HANDLED) {
      throw pastLimit("the size of all values together", MAX_SCALARS_HANDLED, "scalars");
    }
  }

  /** The value as it was defined, if that was in the present region. */
  peek(id: number): Value | undefined {
    const region = this.origins?.[id]?.region ?? this.ssa.outermost;
    return region === this.ssa.region ? this.values[id] : undefined;
  }

  /** The value as it was defined, if it can be used here as it is. */
  peekVisible(id: number): Value | undefined {
    return this.origins?.[id]?.region.isOpen === false ? undefined : this.values[id];
  }

  get(id: number): Made {
    const value = this.peekVisible(id);
    if (Array.isArray(value)) return value;
    return value === undefined || value instanceof Deferred ? this.prepare(id) : value;
  }

  numbers(id: number): Instr[] {
    const value = this.get(id);
    return Array.isArray(value) ? value : this.addressIn(id, value);
  }

  private addressIn(id: number, value: Made): Instr[] {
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
    return constant.high === 0 ? constant.low : constant.high * 2 ** 32 + constant.low;
  }

  private account(scalars: readonly Instr[], type: SpirvType): void {
    checkShape(scalars, type);
    this.spend(scalars.length);
  }

  /** A value that is deferred, or was defined in a construct that has ended. */
  private prepare(id: number): Made {
    let value = this.values[id];
    if (value === undefined) return this.missing(id, "is used before it is defined");
    if (value instanceof Deferred) {
      value = this.values[id] = value.make();
      if (Array.isArray(value)) this.account(value, this.typeOf(id));
    }
    const origin = this.origins?.[id];
    return origin === undefined || origin.region.isOpen ? value : this.bringOut(id, value, origin);
  }

  private bringOut(id: number, value: Made, origin: Moment): Made {
    const known = this.broughtOut?.get(id);
    if (known?.origin === origin && known.region.isOpen) return known.value;

    const region = this.ssa.openAncestor(origin.region);
    if (!region) return this.missing(id, "is used where its definition does not dominate");
    const bringOut = (scalar: Instr): Instr => this.ssa.bringOut(scalar, origin);
    const outside = Array.isArray(value) ? mapList(value, bringOut) : value.broughtOut(bringOut);
    (this.broughtOut ??= new Map()).set(id, { value: outside, origin, region });
    return outside;
  }

  private missing(id: number, fault: string): Made {
    const type = this.typeOf(id);
    if (!this.someCodeIsSkipped) throw invalid(`%${id} ${fault}`);
    this.spend(type.widths.length);
    return type.widths.map((bits) => this.builder.undef(bits));
  }
}
