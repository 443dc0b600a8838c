/** The state of a program that is being written: its builder, and the values that later code may use. */
import {
  arrayType,
  Attribute,
  Builder,
  FloatControl,
  Mode,
  numericType,
  Shader,
  Stage,
  structType,
  type Instr,
  type SourcePosition,
  type Type,
  type Variable,
} from "@wavesmith/ir";
import { highWord, lowWord } from "@wavesmith/numerics";
import { FOREIGN_FEATURES, type Dialect, type Feature } from "./features.ts";
import { BUFFERS, INPUT_BYTES, PUSHED_BYTES, type BufferName } from "./interface.ts";
import { Random } from "./random.ts";
import { ComputeCode, FragmentCode, type StageCode } from "./stages.ts";

/**
 * Source positions tell the shrinker what it may change and still have a well-defined program. A `FREE` value
 * may be anything, and a `FREE` effect may go. `LOOSE` is a free float that may hold any NaN, so that only
 * float ops may read it. Unmarked code guards against unspecified results, and stays while it is used.
 */
export const FREE: SourcePosition = { file: "free", line: 1, column: 1 };
export const LOOSE: SourcePosition = { file: "loose", line: 1, column: 1 };

export interface Value {
  readonly instr: Instr;
  /** Whether it is the same throughout the workgroup, or in a fragment shader the quad. */
  readonly uniform: boolean;
  readonly isFloat: boolean;
}

const EXPONENT_MASK = 0x7f800000;

export class Writer {
  readonly random: Random;
  readonly dialect: Dialect;
  readonly shader: Shader;
  readonly builder: Builder;
  readonly stage: StageCode;
  /** The values that are visible at the cursor, oldest first. */
  readonly values: Value[] = [];
  /** Whether every lane of the workgroup or quad reaches the cursor together, as a barrier or derivative needs. */
  converged = true;
  /** What runs once the body is written. */
  readonly epilogue: (() => void)[] = [];
  private readonly features: ReadonlySet<Feature>;
  private readonly variables = new Map<string, Variable>();

  constructor(seed: number, features: readonly Feature[], dialect: Dialect) {
    const leftOut = [...FOREIGN_FEATURES[dialect.stage], ...(dialect.lackedFeatures ?? [])];
    this.random = new Random(seed);
    this.dialect = dialect;
    this.features = new Set(features.filter((feature) => !leftOut.includes(feature)));
    this.shader = new Shader(Stage[dialect.stage]);
    this.builder = new Builder(this.shader, { raw: true });
    const controls = {
      16: Attribute.float16_controls,
      32: Attribute.float32_controls,
      64: Attribute.float64_controls,
    } as const;
    for (const bits of this.floatWidths) {
      const denormals = this.flushes(bits) ? FloatControl.denorm_flush : FloatControl.denorm_preserve;
      this.shader.set(controls[bits], denormals | FloatControl.preserve_special);
    }
    this.stage = dialect.stage === "compute" ? new ComputeCode(this) : new FragmentCode(this);
  }

  has(feature: Feature): boolean {
    return this.features.has(feature);
  }

  get integerWidths(): number[] {
    return [...(this.has("narrow") ? [8, 16] : []), 32, ...(this.has("wide") ? [64] : [])];
  }

  get floatWidths(): (16 | 32 | 64)[] {
    const isOn = { 16: this.has("halves"), 32: true, 64: this.has("wide") };
    return ([16, 32, 64] as const).filter((bits) => this.has("floats") && isOn[bits]);
  }

  /** An integer width, most often 32. */
  width(): number {
    return this.random.chance(0.4) ? 32 : this.random.pick(this.integerWidths);
  }

  /** Offers a value to later code. */
  define(instr: Instr, uniform: boolean, mark = FREE, isFloat = mark === LOOSE): Value {
    instr.position = mark;
    const value = { instr, uniform, isFloat };
    this.values.push(value);
    return value;
  }

  /** Lets the shrinker remove an effect. */
  optional(effect: Instr): void {
    effect.position = FREE;
  }

  /** A value whose every bit is specified. */
  integer(bits: number, uniform = false): Value {
    const { random, shader } = this;
    if (random.chance(bits === 1 ? 0.03 : 0.2)) {
      const constant = random.integer(bits);
      return {
        instr: shader.constant(bits, lowWord(constant), highWord(constant)),
        uniform: true,
        isFloat: false,
      };
    }
    const known = this.candidates(bits, uniform);
    if (known.length > 0 && random.chance(bits === 1 ? 0.6 : 0.9))
      return this.specified(random.pickRecent(known));
    return bits === 1 ? this.comparison(uniform) : this.input("integers", bits, uniform);
  }

  /** A value for a float op to read. */
  float(bits: number, uniform = false): Value {
    const { random } = this;
    if (random.chance(0.2))
      return this.normal({ instr: this.shader.float(random.float(), bits), uniform: true, isFloat: true });
    const anyBits = random.chance(0.1);
    const known = this.candidates(bits, uniform).filter(({ isFloat }) => isFloat || anyBits);
    if (known.length > 0 && random.chance(0.8)) return this.normal(random.pickRecent(known));
    return this.normal(this.input(`floats${bits}` as BufferName, bits, uniform));
  }

  /** The value, with one pattern in place of any NaN that it may hold. */
  specified(value: Value): Value {
    if (value.instr.position !== LOOSE) return value;
    return this.define(this.withoutNaN(value.instr), value.uniform, FREE, true);
  }

  withoutNaN(float: Instr): Instr {
    const { builder } = this;
    builder.exact = true;
    const isNumber = builder.feq(float, float);
    builder.exact = false;
    return builder.bcsel(isNumber, float, builder.float(77, float.bits));
  }

  /** A 32-bit index below `length`. */
  index(length: number, uniform = false): Value {
    const { builder, random } = this;
    if (random.chance(0.25))
      return { instr: builder.int(random.below(length)), uniform: true, isFloat: false };
    const value = random.pickRecent(this.candidates(32, uniform).filter(({ isFloat }) => !isFloat));
    const isPower = (length & (length - 1)) === 0;
    const instr = isPower
      ? builder.iand(value.instr, builder.int(length - 1))
      : builder.umod(value.instr, builder.int(length));
    return { ...value, instr };
  }

  /** Stores a value where the comparison of two runs will see it. */
  show(value: Value): void {
    const { builder } = this;
    let { instr } = this.specified(value);
    if (instr.bits === 1) instr = builder.b2i32(instr);
    this.optional(this.stage.report(instr));
  }

  /** The variable of that name, declared on first use. */
  variable(name: string, mode: Mode, type: Type): Variable {
    if (!this.variables.has(name)) this.variables.set(name, this.shader.addVariable(name, mode, type));
    return this.variables.get(name)!;
  }

  /** An element of a buffer, seen as an array of some type. */
  element(buffer: BufferName, bits: number, components: number, stride: number, index: Instr): Instr {
    const { builder } = this;
    const isUniform = buffer === "uniforms" || this.dialect.lacksStorageBuffers;
    const array = arrayType(
      numericType("uint", bits, components),
      isUniform ? INPUT_BYTES / stride : undefined,
      stride,
    );
    const name = `${buffer}.${bits}x${components}`;
    const variable = this.variable(
      name,
      isUniform ? Mode.ubo : Mode.ssbo,
      structType([{ type: array, offset: 0 }]),
    );
    variable.set(Attribute.binding, BUFFERS[buffer].binding);
    return builder.derefArray(builder.derefStruct(builder.derefVar(variable), 0), index);
  }

  /** The push constants' numbers are member 0, and their address member 1. */
  pushed(member: number): Instr {
    const type = structType([
      { type: arrayType(numericType("uint", 32), PUSHED_BYTES / 4, 4), offset: 0 },
      ...(this.has("pointers") ? [{ type: numericType("uint", 64), offset: PUSHED_BYTES }] : []),
    ]);
    return this.builder.derefStruct(
      this.builder.derefVar(this.variable("pushed", Mode.push_constant, type)),
      member,
    );
  }

  private flushes(bits: number): boolean {
    return bits === 32 && this.dialect.flushesDenormals === true;
  }

  /** Where denormals are flushed, an op such as a negation may or may not flush one. So none is given one. */
  private normal(value: Value): Value {
    const { builder } = this;
    const { instr } = value;
    if (!this.flushes(instr.bits) || instr.position === LOOSE) return value;
    const hasExponent = builder.ine(builder.iand(instr, builder.int(EXPONENT_MASK)), builder.int(0));
    return { ...value, instr: builder.bcsel(hasExponent, instr, builder.iand(instr, builder.int(1 << 31))) };
  }

  private candidates(bits: number, uniform: boolean): Value[] {
    return this.values.filter((value) => value.instr.bits === bits && (value.uniform || !uniform));
  }

  private input(buffer: BufferName, bits: number, uniform: boolean): Value {
    const { builder, random } = this;
    const length = (8 * INPUT_BYTES) / bits;
    const byLane = !uniform && random.chance(0.5);
    const index = byLane
      ? {
          instr: builder.iand(
            builder.iadd(this.stage.lane, builder.int(random.below(length))),
            builder.int(length - 1),
          ),
          uniform: false,
        }
      : this.index(length, uniform);
    const loaded = builder.loadDeref(bits, 1, this.element(buffer, bits, 1, bits / 8, index.instr));
    return this.define(loaded, index.uniform, FREE, buffer !== "integers");
  }

  /** A condition that is often true and often false. */
  private comparison(uniform: boolean): Value {
    const { builder, random } = this;
    const left = this.integer(32, uniform);
    const right = this.integer(32, uniform);
    if (random.chance(0.5))
      return this.define(builder.ult(left.instr, right.instr), left.uniform && right.uniform);
    return this.define(
      builder.ine(builder.iand(left.instr, builder.int(random.between(1, 7))), builder.int(0)),
      left.uniform,
    );
  }
}
