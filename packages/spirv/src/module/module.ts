import { invalid, pastLimit, unsupported } from "../errors.ts";
import { SpvBuiltIn } from "../generated/built-ins.ts";
import { ADDRESSING_MODEL, CAPABILITY, SpvDecoration } from "../generated/enumerants.ts";
import { EXTENDED_SETS, INSTRUCTIONS, SpvOp } from "../generated/instructions.ts";
import { blankList } from "../lists.ts";
import { NO_DECORATIONS, type Decorations } from "./decorations.ts";
import type { InstructionInfo, InstructionTable } from "./instruction-info.ts";
import { HEADER_WORDS, stringAt, wordsOf } from "./words.ts";

const MAX_ID_BOUND = 4_194_303;

/** An array, since a typed one takes longer to allocate than a small module takes to index. */
export type IdTable<Entry> = (Entry | undefined)[];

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
  /** For each id, the instruction that defines it. */
  readonly definitions: IdTable<number>;
  readonly capabilities: number[] = [];
  readonly entryPoints: number[] = [];
  readonly executionModes: number[] = [];
  /** Types, constants and global variables lie from here to the first function. */
  declarationsStart = 0;
  functionsStart = 0;
  workgroupSizeId = 0;
  hasCalls = false;
  /** Whether anything is decorated Aliased. Without that, no two variables overlap. */
  hasAliasing = false;

  private readonly names: IdTable<number>;
  private readonly decorated: IdTable<Decorations>;
  private decoratedMembers: Map<number, (Decorations | undefined)[]> | undefined = undefined;
  private extendedSets: Map<number, ExtendedSet> | undefined = undefined;
  private addressingModel: number | undefined = undefined;
  private unknownOpcode: number | undefined = undefined;

  constructor(bytes: Uint8Array) {
    this.words = wordsOf(bytes);
    this.bound = this.words[3];
    if (this.bound > MAX_ID_BOUND) throw pastLimit("the id bound", MAX_ID_BOUND, "ids");
    this.definitions = this.newIdTable();
    this.names = this.newIdTable();
    this.decorated = this.newIdTable();
    this.index();
  }

  /** Refuses a module that needs what the reader lacks. After this, every opcode is in the table. */
  checkSupported(): void {
    for (const capability of this.capabilities) CAPABILITY.check(capability);
    if (this.addressingModel === undefined) throw invalid("the module has no OpMemoryModel");
    ADDRESSING_MODEL.check(this.addressingModel);
    if (this.unknownOpcode !== undefined) throw unsupported(`the SPIR-V opcode ${this.unknownOpcode}`);
  }

  /** An empty table. A short module with a high bound gets a short one, which grows if it must. */
  newIdTable<Entry>(): IdTable<Entry> {
    return blankList(Math.min(this.bound, this.words.length));
  }

  endOf(at: number): number {
    return at + (this.words[at] >>> 16);
  }

  opcodeAt(at: number): SpvOp {
    return this.words[at] & 0xffff;
  }

  /** The instruction that defines an id. */
  definitionOf(id: number): number {
    const at = this.definitions[id];
    if (at === undefined) throw invalid(`the id %${id} is unknown`);
    return at;
  }

  /** The string that starts `offset` words into an instruction. */
  text(at: number, offset: number): string {
    return stringAt(this.words, at + offset, this.endOf(at));
  }

  nameOf(id: number): string {
    const at = this.names[id];
    return at === undefined ? "" : this.text(at, 2);
  }

  decorations(id: number): Decorations {
    return this.decorated[id] ?? NO_DECORATIONS;
  }

  memberDecorations(id: number): readonly (Decorations | undefined)[] | undefined {
    return this.decoratedMembers?.get(id);
  }

  /** What an OpExtInst does. Undefined if it is non-semantic and of no use. */
  extendedInfo(at: number): InstructionInfo | undefined {
    const info = this.findExtendedInfo(at);
    if (!info) {
      const { name, isSemantic } = this.extendedSet(this.words[at + 3]);
      if (isSemantic) throw unsupported(`instruction ${this.words[at + 4]} of ${name}`);
    } else if (at + 5 + info.operands > this.endOf(at)) throw invalid(`${info.name} has too few operands`);
    return info;
  }

  /** As `extendedInfo`, but it refuses no instruction. */
  findExtendedInfo(at: number): InstructionInfo | undefined {
    const { table } = this.extendedSet(this.words[at + 3]);
    const code = this.words[at + 4];
    return code < table.length ? table[code] : undefined;
  }

  private extendedSet(id: number): ExtendedSet {
    const known = this.extendedSets?.get(id);
    if (known) return known;
    const at = this.definitionOf(id);
    if (this.opcodeAt(at) !== SpvOp.ExtInstImport) throw invalid(`%${id} is not an extended instruction set`);
    const name = this.text(at, 2);
    const set = { name, table: EXTENDED_SETS.get(name) ?? [], isSemantic: !name.startsWith("NonSemantic.") };
    (this.extendedSets ??= new Map()).set(id, set);
    return set;
  }

  private index(): void {
    const { words, definitions, bound } = this;
    let inFunction = false;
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
        if (definitions[id] !== undefined) throw invalid(`the id %${id} is defined twice`);
        definitions[id] = at;
      }
      if (info.section === "header") this.indexHeader(opcode, at, at + count);
      else if (this.declarationsStart === 0) this.declarationsStart = at;
      if (opcode === SpvOp.Function || opcode === SpvOp.FunctionEnd) {
        if (inFunction === (opcode === SpvOp.Function))
          throw invalid(`${info.name} at word ${at} is out of place`);
        inFunction = !inFunction;
        this.functionsStart ||= at;
      } else if (opcode === SpvOp.FunctionCall) this.hasCalls = true;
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
        this.decorated[this.checkedTarget(first)] = this.decorations(first).with(words[at + 2], operand);
        this.hasAliasing ||= words[at + 2] === SpvDecoration.Aliased;
        if (words[at + 2] === SpvDecoration.BuiltIn && operand === SpvBuiltIn.WorkgroupSize) {
          this.workgroupSizeId = first;
        }
        break;
      }
      case SpvOp.MemberDecorate: {
        const members = this.membersOf(first);
        const earlier = members[words[at + 2]] ?? NO_DECORATIONS;
        members[words[at + 2]] = earlier.with(words[at + 3], at + 4 < end ? words[at + 4] : 0);
        break;
      }
      case SpvOp.GroupDecorate:
        for (let i = at + 2; i < end; i++) {
          const target = this.checkedTarget(words[i]);
          this.decorated[target] = this.decorations(target).withAll(this.decorations(first));
        }
        break;
      case SpvOp.GroupMemberDecorate:
        for (let i = at + 2; i + 1 < end; i += 2) {
          const members = this.membersOf(words[i]);
          members[words[i + 1]] = (members[words[i + 1]] ?? NO_DECORATIONS).withAll(this.decorations(first));
        }
        break;
      default:
        break;
    }
  }

  private membersOf(id: number): (Decorations | undefined)[] {
    this.decoratedMembers ??= new Map();
    let members = this.decoratedMembers.get(id);
    if (!members) this.decoratedMembers.set(this.checkedTarget(id), (members = []));
    return members;
  }

  private checkedTarget(id: number): number {
    if (id >= this.bound) throw invalid(`the id %${id} is outside the module's bound`);
    return id;
  }
}
