import { Builder, CompileError, list, MAX_INSTRUCTIONS, Stage } from "@wavesmith/ir";
import type { Instr, Shader, SourcePosition } from "@wavesmith/ir";
import { invalid, tooLarge, unsupported } from "./errors.ts";
import { FastMath } from "./fast-math.ts";
import { Emitter } from "./flow/emitter.ts";
import { FunctionTable } from "./flow/functions.ts";
import { SsaBuilder, type Slot } from "./flow/ssa.ts";
import { SCOPE, SpvDecoration, SpvScope } from "./generated/enumerants.ts";
import { INSTRUCTIONS, SpvOp } from "./generated/instructions.ts";
import { HANDLERS } from "./handlers/index.ts";
import { findDependencies } from "./invariance.ts";
import { blankList } from "./lists.ts";
import { NO_DECORATIONS } from "./module/decorations.ts";
import type { InstructionInfo } from "./module/instruction-info.ts";
import type { Module } from "./module/module.ts";
import { Kind, SpirvType } from "./module/types.ts";
import { checkWidths } from "./operand-widths.ts";
import type { ReadOptions } from "./options.ts";
import { ValueTable } from "./value-table.ts";
import { LocalPointer, MemoryPointer, SampledImage, TexelPointer, type Made, type Value } from "./values.ts";

const NO_TYPE = new SpirvType(0, Kind.opaque);

/** The state of reading one entry point, and the operands of the instruction that a handler is given. */
export class Reader {
  readonly module: Module;
  readonly words: Uint32Array;
  readonly shader: Shader;
  readonly options: ReadOptions;
  b: Builder;
  readonly ssa: SsaBuilder;
  readonly values: ValueTable;
  readonly functions: FunctionTable;
  readonly flow: Emitter;
  /** Global variables that have an initialiser. */
  readonly initialised: number[] = [];
  /** The values that are decorated NonUniform, or computed from one that is. */
  nonUniform: Set<Instr> | undefined = undefined;
  /** By the id of an OpString. */
  fileNames: Map<number, string> | undefined = undefined;
  readonly fastMath: FastMath;
  /** The outputs that are decorated Invariant. */
  readonly invariantOutputs: number[] = [];
  /** By id: whether one of those may depend on the value. */
  private feedsInvariant: Uint8Array | undefined = undefined;

  /** The instruction being read, or 0 between instructions. */
  at = 0;
  info: InstructionInfo = INSTRUCTIONS[SpvOp.Nop]!;
  resultId = 0;
  resultType = NO_TYPE;
  private decorations = NO_DECORATIONS;
  /** Where its operands start and end. */
  private first = 0;
  private end = 0;

  constructor(module: Module, shader: Shader, options: ReadOptions) {
    this.module = module;
    this.words = module.words;
    this.shader = shader;
    this.options = options;
    this.b = new Builder(shader, {
      raw: options.raw,
      numbering: true,
      checkAlu: checkWidths,
      expected: (this.words.length - module.functionsStart) >> 2,
    });
    this.ssa = new SsaBuilder(this.b);
    this.values = new ValueTable(module, this.b, this.ssa);
    this.functions = new FunctionTable(module, this.values);
    this.fastMath = new FastMath(shader);
    this.flow = new Emitter(this);
  }

  readDeclarations(): void {
    const { module, b } = this;
    // Array lengths and the like must be constants, so specialization folds even in a raw shader.
    if (b.raw) this.b = new Builder(this.shader, { checkAlu: checkWidths });
    for (let at = module.declarationsStart; at < module.functionsStart; at = module.endOf(at)) {
      const info = INSTRUCTIONS[module.opcodeAt(at)]!;
      if (info.section === "code") throw invalid(`${info.name} at word ${at} is outside a function`);
      this.execute(at, info);
    }
    this.at = 0;
    this.b = b;
    b.position = undefined;
    if (this.invariantOutputs.length > 0)
      this.feedsInvariant = findDependencies(module, this.invariantOutputs);
  }

  /** Reads the instructions in a range of words. */
  run(start: number, end: number): void {
    const { words } = this;
    for (let at = start; at < end; at += words[at] >>> 16) {
      this.execute(at, INSTRUCTIONS[words[at] & 0xffff]!);
      this.checkRoomFor(0);
    }
    this.at = 0;
  }

  /** Reads the present instruction as another, whose operands start after the first `skipped` of its own. */
  dispatch(info: InstructionInfo, skipped: number): void {
    this.info = info;
    this.first += skipped;
    if (info.stage !== undefined || info.scoped) this.checkPlace(info);
    this.b.exact =
      info.exact || this.fastMath.isExact(this.decorations) || this.feedsInvariant?.[this.resultId] === 1;
    HANDLERS[info.handler](this);
  }

  /** The error, with the instruction and the source line that were being read. */
  locate(error: CompileError): CompileError {
    if (this.at === 0) return error;
    const result = this.resultId === 0 ? "" : `%${this.resultId} = `;
    const message = `${error.message} (${result}${this.info.name} at word ${this.at})`;
    return new CompileError(error.kind, message, this.position);
  }

  get position(): SourcePosition | undefined {
    return this.b.position;
  }

  get operandCount(): number {
    return this.end - this.first;
  }

  /** An operand as it is written: a literal or an id. */
  word(operand: number): number {
    if (this.first + operand >= this.end) throw invalid("an operand is missing");
    return this.words[this.first + operand];
  }

  value(operand: number): Made {
    return this.values.get(this.word(operand));
  }

  numbers(operand: number): Instr[] {
    return this.values.numbers(this.word(operand));
  }

  /** An operand that must have so many scalars. */
  vector(operand: number, size: number): Instr[] {
    const scalars = this.numbers(operand);
    if (scalars.length !== size) throw invalid(`%${this.word(operand)} does not have ${size} components`);
    return scalars;
  }

  /** An operand that must be a scalar or a vector. */
  anyVector(operand: number): Instr[] {
    if (!this.typeOf(operand).isLeaf) throw invalid(`%${this.word(operand)} is not a scalar or a vector`);
    return this.numbers(operand);
  }

  scalar(operand: number): Instr {
    return this.values.scalar(this.word(operand));
  }

  constant(operand: number): number {
    return this.values.integer(this.word(operand));
  }

  typeOf(operand: number): SpirvType {
    return this.values.typeOf(this.word(operand));
  }

  isDecorated(decoration: SpvDecoration): boolean {
    return this.decorations !== NO_DECORATIONS && this.decorations.has(decoration);
  }

  /** Gives the instruction its result. */
  define(value: Value): void {
    const marked = this.isDecorated(SpvDecoration.NonUniform) ? this.markNonUniform(value) : value;
    this.values.define(this.resultId, this.resultType, marked);
  }

  defineScalar(scalar: Instr): void {
    this.define(list(scalar));
  }

  /** Refuses the shader if so many more instructions would take it past the limit. */
  checkRoomFor(instructions: number): void {
    if (this.shader.idBound + instructions > MAX_INSTRUCTIONS) throw tooLarge();
  }

  /** A variable in SSA form, with no value yet. */
  newLocal(type: SpirvType): LocalPointer {
    const { widths } = type;
    const slots = blankList<Slot>(widths.length);
    for (let i = 0; i < widths.length; i++) slots[i] = this.ssa.newSlot(widths[i]);
    return new LocalPointer(slots, 0, type, undefined);
  }

  private execute(at: number, info: InstructionInfo): void {
    const { words } = this;
    this.at = at;
    this.info = info;
    this.first = at + 1 + info.resultWords;
    this.end = at + (words[at] >>> 16);
    this.resultId = info.resultWords === 0 ? 0 : words[at + info.resultWords];
    this.decorations = this.module.decorations(this.resultId);
    this.resultType = info.resultWords === 2 ? this.values.type(words[at + 1]) : NO_TYPE;
    this.dispatch(info, 0);
  }

  /** Some instructions are for one stage, and some take a scope, which must be the subgroup. */
  private checkPlace({ name, stage, scoped }: InstructionInfo): void {
    if (stage !== undefined && stage !== this.shader.stage) {
      throw unsupported(`${name} outside a ${Stage[stage]} shader`);
    }
    if (!scoped) return;
    const scope = this.constant(0);
    if (scope !== SpvScope.Subgroup) throw unsupported(`${name} at ${SCOPE.name(scope)} scope`);
    this.first++;
  }

  private markNonUniform(value: Value): Value {
    if (value instanceof MemoryPointer) return value.asNonUniform();
    if (value instanceof SampledImage) {
      return new SampledImage(value.image.asNonUniform(), value.sampler.asNonUniform());
    }
    if (value instanceof TexelPointer) {
      return new TexelPointer(value.image.asNonUniform(), value.coordinate, value.sample);
    }
    if (!Array.isArray(value)) return value;
    this.nonUniform ??= new Set();
    for (const scalar of value) if (!scalar.isConstant) this.nonUniform.add(scalar);
    return value;
  }
}
