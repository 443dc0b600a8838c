import { floatHighWord, floatLowWord, zeroExtend } from "@wavesmith/numerics";
import { Block } from "./block.ts";
import {
  Attribute,
  Op,
  type AttributeTypes,
  type FloatControl,
  type Mode,
  type Stage,
} from "./generated/enums.ts";
import { OP_INFO } from "./generated/op-table.ts";
import { decodeAttribute, Instr } from "./instr.ts";
import { list } from "./list.ts";
import { OpSet } from "./op-set.ts";
import type { Type } from "./types.ts";

const SMALL_WORDS = 17;

/** Shared by the instructions that have none, and can gain none. */
export const NO_SOURCES: Instr[] = list();
export const NO_ATTRIBUTES: number[] = list();

/** Attributes of a variable or a shader. One that is not set reads as 0 or false. */
export class Attributed {
  readonly attributes = new Map<Attribute, number>();

  has(attribute: Attribute): boolean {
    return this.attributes.has(attribute);
  }

  get<A extends Attribute>(attribute: A): AttributeTypes[A] {
    return decodeAttribute(attribute, this.attributes.get(attribute) ?? 0);
  }

  set<A extends Attribute>(attribute: A, value: AttributeTypes[A]): this {
    this.attributes.set(attribute, Number(value));
    return this;
  }
}

/** An array of buffers, images or samplers has one descriptor for each element. */
export class Variable extends Attributed {
  /** Dense and unique in the shader. */
  readonly id: number;
  name: string;
  mode: Mode;
  type: Type;

  constructor(id: number, name: string, mode: Mode, type: Type) {
    super();
    this.id = id;
    this.name = name;
    this.mode = mode;
    this.type = type;
  }
}

/** One entry point, with every call inlined. */
export class Shader extends Attributed {
  readonly stage: Stage;
  name: string;
  workgroupSize: [number, number, number] = [1, 1, 1];
  variables: Variable[] = list();
  readonly body = new Block(undefined);
  /** Every instruction's id is below this. */
  idBound = 0;
  /** Every variable's id is below this. */
  variableBound = 0;
  /** The source that stands in for an optional one. */
  readonly absent: Instr;

  private readonly words = new Map<number, Instr>();
  /** Small words, which are most of those asked for, by value. */
  private readonly smallWords = new Array<Instr | undefined>(SMALL_WORDS);
  private narrowConstants: Map<number, Instr> | undefined = undefined;
  private wideConstants: Map<string, Instr> | undefined = undefined;
  private undefs: Map<number, Instr> | undefined = undefined;
  private readonly opsMade = new OpSet();
  private marks = 0;

  constructor(stage: Stage, name = "main") {
    super();
    this.stage = stage;
    this.name = name;
    this.absent = this.create(Op.absent, 0, 0, NO_SOURCES, NO_ATTRIBUTES);
  }

  addVariable(name: string, mode: Mode, type: Type): Variable {
    const variable = new Variable(this.variableBound++, name, mode, type);
    this.variables.push(variable);
    return variable;
  }

  /** A detached instruction. A Builder also places it. */
  create(op: Op, bits: number, components: number, sources: Instr[], attributes: number[]): Instr {
    this.opsMade.add(op);
    return new Instr(this.idBound++, op, bits, components, sources, attributes);
  }

  /** Gives an instruction another op that has the same sources and attributes. */
  changeOp(instr: Instr, op: Op): void {
    this.opsMade.add(op);
    instr.op = op;
    instr.info = OP_INFO[op];
  }

  /** A pass that has found no instruction with this op may say so, and spare later ones the search. */
  noteAbsent(op: Op): void {
    this.opsMade.delete(op);
  }

  /** False if the op was never made, or is known to be gone, so that a pass which looks for it can be skipped. */
  mayContain(op: Op): boolean {
    return this.opsMade.has(op);
  }

  mayContainAny(ops: OpSet): boolean {
    return this.opsMade.overlaps(ops);
  }

  /** A value that no instruction's `mark` has yet. It serves as a set that costs nothing to make. */
  newMark(): number {
    return ++this.marks;
  }

  /** What the shader demands of floats of this width. */
  floatControls(bits: number): FloatControl {
    if (bits === 32) return this.attributes.get(Attribute.float32_controls) ?? 0;
    return this.attributes.get(bits === 16 ? Attribute.float16_controls : Attribute.float64_controls) ?? 0;
  }

  /** Equal constants are one object. Bits above the width are dropped. */
  constant(bits: number, low: number, high = 0): Instr {
    if (bits === 32 && low >>> 0 < SMALL_WORDS) {
      return (this.smallWords[low >>> 0] ??= this.create(Op.const, bits, 1, NO_SOURCES, list(low >>> 0, 0)));
    }
    if (bits === 32) return this.intern(this.words, low | 0, bits, low >>> 0, 0);
    if (bits === 64)
      return this.intern(
        (this.wideConstants ??= new Map()),
        `${high | 0} ${low | 0}`,
        bits,
        low >>> 0,
        high >>> 0,
      );
    const value = zeroExtend(low, bits);
    return this.intern((this.narrowConstants ??= new Map()), (bits << 16) | value, bits, value, 0);
  }

  /** A signed or unsigned integer constant. */
  int(value: number, bits = 32): Instr {
    return this.constant(bits, value, bits === 64 ? Math.floor(value / 2 ** 32) : 0);
  }

  float(value: number, bits = 32): Instr {
    return this.constant(bits, floatLowWord(value, bits), floatHighWord(value, bits));
  }

  undef(bits: number, components = 1): Instr {
    const key = (components << 8) | bits;
    this.undefs ??= new Map();
    let undef = this.undefs.get(key);
    if (!undef)
      this.undefs.set(key, (undef = this.create(Op.undef, bits, components, NO_SOURCES, NO_ATTRIBUTES)));
    return undef;
  }

  private intern<Key>(table: Map<Key, Instr>, key: Key, bits: number, low: number, high: number): Instr {
    let constant = table.get(key);
    if (!constant) table.set(key, (constant = this.create(Op.const, bits, 1, NO_SOURCES, list(low, high))));
    return constant;
  }
}
