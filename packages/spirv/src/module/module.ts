import { invalid, pastLimit, unsupported } from "../errors.ts";
import { SpvBuiltIn } from "../generated/built-ins.ts";
import { ADDRESSING_MODEL, CAPABILITY, DECORATION, SpvDecoration } from "../generated/enumerants.ts";
import { EXTENDED_SETS, INSTRUCTIONS, SpvOp } from "../generated/instructions.ts";
import { Decorations, NO_DECORATIONS } from "./decorations.ts";
import type { InstructionInfo, InstructionTable } from "./instruction-info.ts";
import { HEADER_WORDS, stringAt, wordsOf } from "./words.ts";

const MAX_ID_BOUND = 4_194_303;
/** How many times `newIdTable` may be called. */
const ID_TABLES = 5;

interface ExtendedSet {
  readonly name: string;
  readonly table: InstructionTable;
  readonly isSemantic: boolean;
}

/**
 * Where everything in a module is, found in one pass. An instruction is known by the position of its first word.
 * The pass checks that each one has its operands, and that each result is in bounds and defined once.
 */
export class Module {
  readonly words: Uint32Array;
  readonly bound: number;
  /** For each id, the instruction that defines it, or 0. */
  readonly definitions: Int32Array;
  readonly capabilities: number[] = [];
  readonly entryPoints: number[] = [];
  readonly executionModes: number[] = [];
  /** For each function, the functions that it calls. */
  readonly callees = new Map<number, number[]>();
  /** Types, constants and global variables lie from here to the first function. */
  declarationsStart = 0;
  functionsStart = 0;
  workgroupSizeId = 0;

  private readonly tables: ArrayBuffer;
  private tablesTaken = 0;
  private readonly names: Int32Array;
  private readonly decorated: (Decorations | undefined)[];
  private readonly extendedSets = new Map<number, ExtendedSet>();
  private addressingModel: number | undefined = undefined;
  private unknownOpcode: number | undefined = undefined;

  constructor(bytes: Uint8Array) {
    this.words = wordsOf(bytes);
    this.bound = this.words[3];
    if (this.bound > MAX_ID_BOUND) throw pastLimit("the id bound", MAX_ID_BOUND, "ids");
    this.tables = new ArrayBuffer(4 * this.bound * ID_TABLES);
    this.definitions = this.newIdTable();
    this.names = this.newIdTable();
    this.decorated = new Array<Decorations | undefined>(this.bound);
    this.index();
  }

  /** Refuses a module that needs what the reader lacks. After this, every opcode is in the table. */
  checkSupported(): void {
    for (const capability of this.capabilities) CAPABILITY.check(capability);
    if (this.addressingModel === undefined) throw invalid("the module has no OpMemoryModel");
    ADDRESSING_MODEL.check(this.addressingModel);
    if (this.unknownOpcode !== undefined) throw unsupported(`the SPIR-V opcode ${this.unknownOpcode}`);
  }

  /** A zero for each id. The tables share one buffer, since allocating costs more than a small module's whole index. */
  newIdTable(): Int32Array {
    return new Int32Array(this.tables, 4 * this.bound * this.tablesTaken++, this.bound);
  }

  endOf(at: number): number {
    return at + (this.words[at] >>> 16);
  }

  opcodeAt(at: number): SpvOp {
    return this.words[at] & 0xffff;
  }

  /** The instruction that defines an id. */
  definitionOf(id: number): number {
    const at = id < this.bound ? this.definitions[id] : 0;
    if (at === 0) throw invalid(`the id %${id} is unknown`);
    return at;
  }

  /** The string that starts `offset` words into an instruction. */
  text(at: number, offset: number): string {
    return stringAt(this.words, at + offset, this.endOf(at));
  }

  nameOf(id: number): string {
    return this.names[id] === 0 ? "" : this.text(this.names[id], 2);
  }

  decorations(id: number): Decorations {
    return this.decorated[id] ?? NO_DECORATIONS;
  }

  /** What an OpExtInst does. Undefined if it is non-semantic and of no use. */
  extendedInfo(at: number): InstructionInfo | undefined {
    const set = this.extendedSets.get(this.words[at + 3]);
    if (!set) throw invalid(`%${this.words[at + 3]} is not an extended instruction set`);
    const code = this.words[at + 4];
    const info = code < set.table.length ? set.table[code] : undefined;
    if (!info && set.isSemantic) throw unsupported(`instruction ${code} of ${set.name}`);
    if (info && at + 5 + info.operands > this.endOf(at)) throw invalid(`${info.name} has too few operands`);
    return info;
  }

  private index(): void {
    const { words, definitions, bound } = this;
    let inFunction = false;
    let callees: number[] = [];
    for (let at = HEADER_WORDS, count; at < words.length; at += count) {
      count = words[at] >>> 16;
      if (count === 0) throw invalid(`the instruction at word ${at} has a length of 0`);
      if (at + count > words.length)
        throw invalid(`the module is truncated in the instruction at word ${at}`);
      const opcode: SpvOp = words[at] & 0xffff;
      const info = opcode < INSTRUCTIONS.length ? INSTRUCTIONS[opcode] : undefined;
      if (!info) {
        this.unknownOpcode ??= opcode;
        continue;
      }
      if (count <= info.resultWords + info.operands) {
        throw invalid(`${info.name} at word ${at} has too few operands`);
      }
      if (info.resultWords > 0) {
        const id = words[at + info.resultWords];
        if (id === 0 || id >= bound) throw invalid(`the id %${id} is outside the module's bound`);
        if (definitions[id] !== 0) throw invalid(`the id %${id} is defined twice`);
        definitions[id] = at;
      }
      if (info.section === "header") this.indexHeader(opcode, at, at + count);
      else if (this.declarationsStart === 0) this.declarationsStart = at;
      if (opcode === SpvOp.Function || opcode === SpvOp.FunctionEnd) {
        if (inFunction === (opcode === SpvOp.Function))
          throw invalid(`${info.name} at word ${at} is out of place`);
        inFunction = !inFunction;
        this.functionsStart ||= at;
        if (inFunction) this.callees.set(words[at + 2], (callees = []));
      } else if (opcode === SpvOp.FunctionCall) callees.push(words[at + 3]);
    }
    if (inFunction) throw invalid("the module is truncated in a function");
    if (this.functionsStart === 0) throw invalid("the module is truncated before its first function");
  }

  private indexHeader(opcode: SpvOp, at: number, end: number): void {
    const { words } = this;
    const first = words[at + 1];
    switch (opcode) {
      case SpvOp.Capability:
        this.capabilities.push(first);
        break;
      case SpvOp.MemoryModel:
        this.addressingModel = first;
        break;
      case SpvOp.ExtInstImport: {
        const name = this.text(at, 2);
        const table = EXTENDED_SETS.get(name) ?? [];
        this.extendedSets.set(first, { name, table, isSemantic: !name.startsWith("NonSemantic.") });
        break;
      }
      case SpvOp.EntryPoint:
        this.entryPoints.push(at);
        break;
      case SpvOp.ExecutionMode:
      case SpvOp.ExecutionModeId:
        this.executionModes.push(at);
        break;
      case SpvOp.Name:
        this.names[this.checkedTarget(first)] = at;
        break;
      case SpvOp.Decorate: {
        const operand = at + 3 < end ? words[at + 3] : 0;
        if (DECORATION.accepts(words[at + 2])) this.ownDecorations(first).add(words[at + 2], operand);
        if (words[at + 2] === SpvDecoration.BuiltIn && operand === SpvBuiltIn.WorkgroupSize) {
          this.workgroupSizeId = first;
        }
        break;
      }
      case SpvOp.MemberDecorate:
        if (DECORATION.accepts(words[at + 3])) {
          const member = this.ownDecorations(first).ownMember(words[at + 2]);
          member.add(words[at + 3], at + 4 < end ? words[at + 4] : 0);
        }
        break;
      case SpvOp.GroupDecorate:
        for (let i = at + 2; i < end; i++) this.ownDecorations(words[i]).addAll(this.decorations(first));
        break;
      case SpvOp.GroupMemberDecorate:
        for (let i = at + 2; i + 1 < end; i += 2) {
          const member = this.ownDecorations(words[i]).ownMember(words[i + 1]);
          member.addAll(this.decorations(first));
        }
        break;
      default:
        break;
    }
  }

  private ownDecorations(id: number): Decorations {
    return (this.decorated[this.checkedTarget(id)] ??= new Decorations());
  }

  private checkedTarget(id: number): number {
    if (id >= this.bound) throw invalid(`the id %${id} is outside the module's bound`);
    return id;
  }
}
