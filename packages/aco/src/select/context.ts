import { CompileError, Divergence, list, Op, type Block, type Instr, type Shader } from "@wavesmith/ir";
import type { Arguments } from "../abi/arguments.ts";
import { Pseudo } from "../machine/inst.ts";
import { MemoryOpcodes } from "../machine/memory-opcodes.ts";
import type { Program } from "../machine/program.ts";
import { constant, wideConstant, type Value } from "../machine/value.ts";
import { Emitter } from "./emitter.ts";

/** What every part of instruction selection shares: the emitter, and the machine value of each IR value. */
export class Context extends Emitter {
  readonly shader: Shader;
  readonly arguments: Arguments;
  readonly divergence: Divergence;
  readonly memoryOpcodes: MemoryOpcodes;
  /** The IR block that is being selected. */
  scope: Block;
  /** Whether some lanes that began the shader may be switched off here. */
  isDivergent = false;
  /** Whether a fragment shader is in whole-quad mode here. */
  runsHelpers = false;
  /** Whether a lane may have been terminated while others of its quad run on. */
  hasBrokenQuads = false;
  /** Gives the x, y and layer that an input attachment is read at. Only a fragment shader has it. */
  attachmentTexel: (() => Value[]) | undefined = undefined;
  /** Samples often share an array layer, which each needs rounded. */
  readonly roundedLayers = new Map<Value, { scope: Block; rounded: Value }>();
  private readonly scalars: (Value | undefined)[];
  private readonly vectors: (readonly Value[] | undefined)[];

  constructor(program: Program, shader: Shader, args: Arguments) {
    super(program);
    this.shader = shader;
    this.arguments = args;
    this.divergence = new Divergence(shader);
    this.memoryOpcodes = MemoryOpcodes.of(program.instructions);
    this.scope = shader.body;
    this.scalars = new Array<Value | undefined>(shader.idBound);
    this.vectors = new Array<readonly Value[] | undefined>(shader.idBound);
  }

  get hasWholeQuads(): boolean {
    return this.runsHelpers && !this.isDivergent && !this.hasBrokenQuads;
  }

  defineArguments(): void {
    this.pseudo(Pseudo.Start, this.arguments.values, []).definitionRegisters = this.arguments.registers;
  }

  /** An undef becomes zero, so that no register that was never written can decide anything. */
  value(instr: Instr): Value {
    if (instr.op === Op.const) return this.constantOf(instr.bits, instr.low, instr.high);
    return instr.op === Op.undef ? this.constantOf(instr.bits, 0, 0) : this.scalars[instr.id]!;
  }

  values(instrs: readonly Instr[]): Value[] {
    const values = list<Value>();
    for (let i = 0; i < instrs.length; i++) values.push(this.value(instrs[i]));
    return values;
  }

  components(instr: Instr): readonly Value[] {
    if (instr.components === 1) return list(this.value(instr));
    return instr.op === Op.undef
      ? new Array<Value>(instr.components).fill(this.value(instr))
      : this.vectors[instr.id]!;
  }

  define(instr: Instr, value: Value): void {
    this.scalars[instr.id] = value;
  }

  defineComponents(instr: Instr, values: readonly Value[]): void {
    if (instr.components === 1) this.define(instr, values[0]);
    else this.vectors[instr.id] = values;
  }

  /** Defines a result from its dwords: one for each component, or two at 64 bits. */
  defineDwords(instr: Instr, dwords: readonly Value[]): void {
    if (instr.bits < 64) return this.defineComponents(instr, dwords);
    const pairs = Array.from({ length: instr.components }, (_, i) =>
      this.pair(dwords[2 * i], dwords[2 * i + 1]),
    );
    return this.defineComponents(instr, pairs);
  }

  dwords(instr: Instr): readonly Value[] {
    return instr.bits < 64
      ? this.components(instr)
      : this.components(instr).flatMap((value) => this.split(value));
  }

  isUniform(instr: Instr): boolean {
    return !this.divergence.isDivergent(instr);
  }

  constantOf(bits: number, low: number, high: number): Value {
    if (bits === 1) return this.maskOf(low !== 0);
    return bits === 64 ? wideConstant(low, high) : constant(low);
  }

  /** `what` is named as it would be in a sentence. */
  refuse(what: string): never {
    throw new CompileError(
      "unsupported",
      `${what} cannot be compiled for ${this.program.chip.name}`,
      this.position,
    );
  }
}

/** A mask of the components that anything reads. */
export function usedComponents(instr: Instr): number {
  const all = (1 << instr.components) - 1;
  if (instr.components === 1) return Math.min(instr.useCount, 1);
  let used = 0;
  const users = instr.users();
  for (let i = 0; i < users.length; i++)
    used |= users[i].op === Op.extract ? 1 << users[i].attributes[0] : all;
  return used;
}
