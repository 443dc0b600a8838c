/** Where each SSA value lives in a wave's words. */
import { floatFromWords, floatHighWord, floatLowWord, signExtend, zeroExtend } from "@wavesmith/numerics";
import { Op, type Block, type Instr, type Shader } from "@wavesmith/ir";

/** Every component is a low and a high word, zero above its width, as `evaluateAlu` has them. */
export class Register {
  readonly base: number;
  /** 0 for a constant, which all lanes share. */
  readonly laneStride: number;
  readonly bits: number;
  readonly components: number;

  constructor(base: number, laneStride: number, { bits, components }: Instr) {
    this.base = base;
    this.laneStride = laneStride;
    this.bits = bits;
    this.components = components;
  }

  /** The index of a component's low word. */
  at(lane: number, component = 0): number {
    return this.base + lane * this.laneStride + 2 * component;
  }

  low(words: Uint32Array, lane: number, component = 0): number {
    return words[this.at(lane, component)];
  }

  high(words: Uint32Array, lane: number, component = 0): number {
    return words[this.at(lane, component) + 1];
  }

  signed(words: Uint32Array, lane: number, component = 0): number {
    const at = this.at(lane, component);
    return this.bits === 64 ? (words[at + 1] | 0) * 2 ** 32 + words[at] : signExtend(words[at], this.bits);
  }

  float(words: Uint32Array, lane: number, component = 0): number {
    const at = this.at(lane, component);
    return floatFromWords(words[at], words[at + 1], this.bits);
  }

  floats(words: Uint32Array, lane: number): number[] {
    return Array.from({ length: this.components }, (_, component) => this.float(words, lane, component));
  }

  /** Bits above the register's width are dropped. */
  write(words: Uint32Array, lane: number, component: number, low: number, high = 0): void {
    const at = this.at(lane, component);
    words[at] = this.bits < 32 ? zeroExtend(low, this.bits) : low;
    words[at + 1] = this.bits === 64 ? high : 0;
  }

  writeFloat(words: Uint32Array, lane: number, component: number, value: number): void {
    this.write(words, lane, component, floatLowWord(value, this.bits), floatHighWord(value, this.bits));
  }
}

/** Values share registers once they are dead, so that a wave's size follows pressure and not the shader's length. */
export class RegisterFile {
  private readonly waveSize: number;
  private readonly registers = new Map<Instr, Register>();
  private readonly constants: Instr[] = [];
  /** The bases of free registers, by component count. */
  private readonly free: number[][] = [];
  private size = 0;

  constructor(shader: Shader, waveSize: number) {
    this.waveSize = waveSize;
    this.allocateBlock(shader.body, new Lifetimes(shader));
  }

  of(value: Instr): Register {
    let register = this.registers.get(value);
    if (register) return register;
    register = new Register(this.size, 0, value);
    this.size += 2 * value.components;
    this.registers.set(value, register);
    if (value.isConstant) this.constants.push(value);
    return register;
  }

  /** What a wave starts with: the constants that `of` has been asked for. An undef reads as zero. */
  initialWords(): Uint32Array {
    const words = new Uint32Array(this.size);
    for (const constant of this.constants) this.of(constant).write(words, 0, 0, constant.low, constant.high);
    return words;
  }

  private allocateBlock(block: Block, lifetimes: Lifetimes): void {
    for (let instr = block.first; instr; instr = instr.next) {
      if (instr.bodies.length > 0) {
        // Phis are written on the way in, so they need their registers ahead of the construct.
        for (const phi of [...instr.bodies[0].headerPhis(), ...instr.exitPhis()]) this.allocate(phi);
        for (const body of instr.bodies) this.allocateBlock(body, lifetimes);
      } else if (instr.op !== Op.phi && hasRegister(instr)) this.allocate(instr);
      this.release(lifetimes.endingAt(instr));
    }
    this.release(lifetimes.endingAt(block));
  }

  private allocate(value: Instr): void {
    const laneStride = 2 * value.components;
    const reused = this.free[value.components]?.pop();
    this.registers.set(value, new Register(reused ?? this.size, laneStride, value));
    if (reused === undefined) this.size += laneStride * this.waveSize;
  }

  private release(values: readonly Instr[]): void {
    for (const value of values) (this.free[value.components] ??= []).push(this.of(value).base);
  }
}

/** A deref has none: each access works out its address from the path's indices. */
function hasRegister(value: Instr): boolean {
  return value.bits > 0 && value.block !== undefined && value.info.kind !== "deref";
}

/** A value lasts through the last instruction of its own block that uses it or holds a use; a phi's source, through the block. */
class Lifetimes {
  private readonly ends = new Map<Instr, Instr | Block>();
  private readonly ending = new Map<Instr | Block, Instr[]>();
  /** The instruction being visited in each open block. */
  private readonly current = new Map<Block, Instr | Block>();

  constructor(shader: Shader) {
    this.visit(shader.body);
    for (const [value, end] of this.ends) {
      const values = this.ending.get(end);
      if (values) values.push(value);
      else this.ending.set(end, [value]);
    }
  }

  endingAt(place: Instr | Block): readonly Instr[] {
    return this.ending.get(place) ?? [];
  }

  private visit(block: Block): void {
    for (let instr = block.first; instr; instr = instr.next) {
      this.current.set(block, instr);
      if (hasRegister(instr)) this.ends.set(instr, instr);
      if (instr.op !== Op.phi) for (const source of instr.sources) this.use(source);
      for (const body of instr.bodies) this.visit(body);
      if (instr.bodies.length === 0) continue;
      for (const phi of [...instr.bodies[0].headerPhis(), ...instr.exitPhis()]) {
        for (const source of phi.sources) this.use(source);
      }
    }
    this.current.set(block, block);
    for (const phi of block.headerPhis()) this.use(phi);
  }

  private use(value: Instr): void {
    if (hasRegister(value)) this.ends.set(value, this.current.get(value.block!)!);
    else for (const source of value.sources) this.use(source);
  }
}
