import { Block } from "../block.ts";
import type { SourcePosition } from "../errors.ts";
import { DataType, Op, type AtomicOp, type Mode } from "../generated/enums.ts";
import { OpBuilder } from "../generated/op-builder.ts";
import { SIMPLIFY_RULES } from "../generated/rules-simplify.ts";
import { atomicInfo, type AtomicTerm } from "../atomics.ts";
import type { Instr } from "../instr.ts";
import { copyList, list } from "../list.ts";
import { canReorder } from "../memory.ts";
import type { BaseType } from "../op-info.ts";
import { conversionOp, opInfo } from "../ops.ts";
import { NO_ATTRIBUTES, NO_SOURCES, type Shader, type Variable } from "../shader.ts";
import type { Type } from "../types.ts";
import { aluResultBits, foldConstants } from "./fold.ts";
import { ValueTable } from "./value-table.ts";

export interface BuilderOptions {
  /** Builds exactly what is asked for: no folding, rewriting or merging. */
  readonly raw?: boolean;
  /** Reuses earlier instructions that compute the same value. The cursor must then only move forwards. */
  readonly numbering?: boolean;
  /** With `numbering`, about how many values there will be. By default, as many as the shader has. */
  readonly expected?: number;
  /** Sees each ALU op before it is built, so that a front end can refuse one that is ill-typed. */
  readonly checkAlu?: (op: Op, sources: readonly Instr[]) => void;
}

/** Inserts instructions at a cursor, simplifying as it goes: a method may return an older value or a constant. */
export class Builder extends OpBuilder {
  readonly shader: Shader;
  readonly raw: boolean;
  /** The cursor is in this block, ahead of `before`, or at the end if that is undefined. */
  block: Block;
  before: Instr | undefined = undefined;
  /** New instructions take these two. */
  position: SourcePosition | undefined = undefined;
  exact = false;
  private readonly values: ValueTable | undefined;
  private readonly checkAlu: BuilderOptions["checkAlu"];

  constructor(shader: Shader, options: BuilderOptions = {}) {
    super();
    this.shader = shader;
    this.block = shader.body;
    this.raw = options.raw ?? false;
    this.checkAlu = options.checkAlu;
    this.values =
      options.numbering && !this.raw ? new ValueTable(options.expected ?? shader.idBound) : undefined;
  }

  /** Puts the cursor ahead of an instruction, and takes on its source position and exactness. */
  moveBefore(instr: Instr): this {
    this.block = instr.block!;
    this.before = instr;
    this.position = instr.position;
    this.exact = instr.exact;
    return this;
  }

  /** As `moveBefore`, but behind the instruction and any phis that follow it. */
  moveAfter(instr: Instr): this {
    this.moveBefore(instr);
    do this.before = this.before!.next;
    while (this.before?.op === Op.phi);
    return this;
  }

  /** Puts the cursor behind any phis that open the block. */
  moveToStart(block: Block): this {
    this.block = block;
    this.before = block.first;
    while (this.before?.op === Op.phi) this.before = this.before.next;
    return this;
  }

  /** Puts the cursor ahead of any break that ends the block. */
  moveToEnd(block: Block): this {
    this.block = block;
    this.before = block.endsInBreak ? block.last : undefined;
    return this;
  }

  get absent(): Instr {
    return this.shader.absent;
  }

  int(value: number, bits = 32): Instr {
    return this.shader.int(value, bits);
  }

  float(value: number, bits = 32): Instr {
    return this.shader.float(value, bits);
  }

  bool(value: boolean): Instr {
    return this.shader.constant(1, value ? 1 : 0);
  }

  undef(bits: number, components = 1): Instr {
    return this.shader.undef(bits, components);
  }

  /** The builder keeps, and may reorder, the array of sources. */
  alu(op: Op, sources: Instr[]): Instr {
    this.checkAlu?.(op, sources);
    if (!this.raw) {
      if (opInfo(op).commutative) orderCommutedSources(sources);
      const simpler = this.simplify(op, sources);
      if (simpler) return simpler;
    }
    const instr = this.pure(op, aluResultBits(op, sources), 1, sources, NO_ATTRIBUTES, undefined);
    instr.exact ||= this.exact;
    return instr;
  }

  /** A simpler way to compute an ALU op, built at the cursor, if there is one. */
  simplify(op: Op, sources: readonly Instr[]): Instr | undefined {
    return foldConstants(this.shader, op, sources) ?? SIMPLIFY_RULES[op]?.(this, sources);
  }

  intrinsic(
    op: Op,
    bits: number,
    components: number,
    sources: Instr[],
    attributes: number[],
    variable?: Variable,
  ): Instr {
    if (opInfo(op).effect === "pure") return this.pure(op, bits, components, sources, attributes, variable);
    const instr = this.insert(op, bits, components, sources, attributes);
    instr.variable = variable;
    const earlier = this.number(instr);
    if (earlier !== instr) instr.remove();
    return earlier;
  }

  /** Builds an intrinsic with those attributes of `model` that it has too. */
  intrinsicLike(
    model: Instr,
    op: Op,
    sources: Instr[],
    bits = model.bits,
    components = model.components,
  ): Instr {
    return this.intrinsic(op, bits, components, sources, model.attributesFor(op), model.variable);
  }

  /** An earlier instruction that may stand in for one already placed; or else that one, now remembered. */
  number(instr: Instr): Instr {
    if (!this.values || instr.type || !canRepeat(instr)) return instr;
    const earlier = this.values.intern(instr);
    earlier.exact ||= instr.exact;
    return earlier;
  }

  /** Converts between kinds and widths of number. Between integers, the source's sign decides. */
  convert(value: Instr, from: BaseType, to: BaseType, bits: number): Instr {
    if (value.bits === bits && (from === "float") === (to === "float")) return value;
    return this.alu(conversionOp(from, to, bits)!, list(value));
  }

  /** One scalar is its own vector. */
  vec(components: Instr[]): Instr {
    if (components.length === 1) return components[0];
    const whole = this.raw ? undefined : this.simplifyVec(components);
    if (whole) return whole;
    return this.pure(
      Op.vec,
      components[0].bits,
      components.length,
      copyList(components),
      NO_ATTRIBUTES,
      undefined,
    );
  }

  /** The existing vector that these components make up, if there is one. */
  simplifyVec(components: readonly Instr[]): Instr | undefined {
    const first = components[0];
    if (first.op === Op.undef) {
      return components.every(({ op }) => op === Op.undef)
        ? this.undef(first.bits, components.length)
        : undefined;
    }
    if (first.op !== Op.extract || first.sources[0].components !== components.length) return undefined;
    const whole = first.sources[0];
    for (let i = 0; i < components.length; i++) {
      const { op, sources, attributes } = components[i];
      if (op !== Op.extract || sources[0] !== whole || attributes[0] !== i) return undefined;
    }
    return whole;
  }

  extract(vector: Instr, component: number): Instr {
    if (vector.components === 1) return vector;
    if (!this.raw && vector.op === Op.vec) return vector.sources[component];
    if (!this.raw && vector.op === Op.undef) return this.undef(vector.bits);
    return this.pure(Op.extract, vector.bits, 1, list(vector), list(component), undefined);
  }

  /** Every component of a vector. */
  split(vector: Instr): Instr[] {
    const components: Instr[] = [];
    for (let i = 0; i < vector.components; i++) components.push(this.extract(vector, i));
    return components;
  }

  derefVar(variable: Variable): Instr {
    return this.pure(Op.deref_var, 32, 1, NO_SOURCES, NO_ATTRIBUTES, variable);
  }

  derefCast(address: Instr, mode: Mode, type: Type): Instr {
    const cast = this.insert(Op.deref_cast, 32, 1, list(address), list(mode));
    cast.type = type;
    return cast;
  }

  derefArray(parent: Instr, index: Instr): Instr {
    return this.pure(Op.deref_array, 32, 1, list(parent, index), NO_ATTRIBUTES, undefined);
  }

  derefStruct(parent: Instr, member: number): Instr {
    return this.pure(Op.deref_struct, 32, 1, list(parent), list(member), undefined);
  }

  /** What an atomic op would store, as ALU ops. Only a swap reads `compare`. */
  atomicResult(atomicOp: AtomicOp, old: Instr, data: Instr, compare: Instr = data): Instr {
    const { type, stores } = atomicInfo(atomicOp);
    const build = (term: AtomicTerm): Instr => {
      if (typeof term === "string") return { old, data, compare }[term];
      if (typeof term === "object") return this.alu(term.op, copyList(term.sources.map(build)));
      return type === DataType.float ? this.float(term, old.bits) : this.int(term, old.bits);
    };
    return build(stores);
  }

  /** Inserts an if, and moves into its first arm. */
  beginIf(condition: Instr): Instr {
    const branch = this.insert(Op.if, 0, 0, list(condition), NO_ATTRIBUTES);
    branch.bodies = list(new Block(branch), new Block(branch));
    this.moveToEnd(branch.bodies[0]);
    return branch;
  }

  beginElse(branch: Instr): void {
    this.moveToEnd(branch.bodies[1]);
  }

  /** Inserts a loop, and moves into its body. */
  beginLoop(): Instr {
    const loop = this.insert(Op.loop, 0, 0, NO_SOURCES, NO_ATTRIBUTES);
    loop.bodies = list(new Block(loop));
    this.moveToEnd(loop.bodies[0]);
    return loop;
  }

  /** Moves out behind an if or a loop. */
  end(construct: Instr): void {
    const { position, exact } = this;
    this.moveAfter(construct);
    this.position = position;
    this.exact = exact;
  }

  /** Leaves the innermost loop. Phis that already follow the loop get an undef for the new break. */
  break(): Instr {
    const loop = this.block.innermostLoop()!;
    const jump = this.insert(Op.break, 0, 0, NO_SOURCES, NO_ATTRIBUTES);
    loop.bodies[0].breaks.push(jump);
    for (const phi of loop.exitPhis()) phi.addSource(this.undef(phi.bits, phi.components));
    return jump;
  }

  /** A phi right behind an if or a loop, wherever the cursor is: a source for each arm, or for each break. */
  exitPhi(
    construct: Instr,
    sources: Instr[],
    bits = sources[0].bits,
    components = sources[0].components,
  ): Instr {
    return this.phi(construct.block!, construct.next, copyList(sources), bits, components);
  }

  /** A phi at the top of a loop, wherever the cursor is. Its second source, from the end of the body, starts as undef. */
  headerPhi(loop: Instr, initial: Instr): Instr {
    const { bits, components } = initial;
    const body = loop.bodies[0];
    return this.phi(body, body.first, list(initial, this.undef(bits, components)), bits, components);
  }

  /** Inserts an instruction at the cursor as it is. */
  insert(op: Op, bits: number, components: number, sources: Instr[], attributes: number[]): Instr {
    const instr = this.shader.create(op, bits, components, sources, attributes);
    instr.position = this.position;
    this.block.link(instr, this.before);
    return instr;
  }

  private phi(
    block: Block,
    before: Instr | undefined,
    sources: Instr[],
    bits: number,
    components: number,
  ): Instr {
    const phi = this.shader.create(Op.phi, bits, components, sources, NO_ATTRIBUTES);
    phi.position = this.position;
    block.link(phi, before);
    return phi;
  }

  private pure(
    op: Op,
    bits: number,
    components: number,
    sources: Instr[],
    attributes: number[],
    variable: Variable | undefined,
  ): Instr {
    const earlier = this.values?.find(this.block, op, bits, components, sources, attributes, variable);
    if (earlier) return earlier;
    const instr = this.insert(op, bits, components, sources, attributes);
    instr.variable = variable;
    this.values?.add(instr);
    return instr;
  }
}

/** A sample that needs its quad may not move, but a later one runs for no lane that the earlier did not. */
function canRepeat(instr: Instr): boolean {
  return canReorder(instr) || instr.info.resourceClass === "texture";
}

/** One order for the first two sources of a commutative op, so that equal values look alike: a constant goes second. */
export function orderCommutedSources(sources: Instr[]): void {
  const first = sources[0];
  const second = sources[1];
  if (first.isConstant === second.isConstant ? first.id > second.id : first.isConstant) {
    sources[0] = second;
    sources[1] = first;
  }
}
