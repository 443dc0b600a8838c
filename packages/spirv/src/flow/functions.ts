/** What must be known of a function before it is emitted: its tree, and how it uses its pointers. */
import { MAX_INSTRUCTIONS } from "@wavesmith/ir";
import { checkNesting, invalid, pastLimit } from "../errors.ts";
import { SpvStorageClass } from "../generated/enumerants.ts";
import { INSTRUCTIONS, SpvOp } from "../generated/instructions.ts";
import type { Module } from "../module/module.ts";
import { Kind } from "../module/types.ts";
import type { ValueTable } from "../value-table.ts";
import { reduceJumps } from "./jumps.ts";
import { runNested, type Nested } from "./nested.ts";
import { BasicBlock, type Node } from "./nodes.ts";
import { Structurer } from "./structure.ts";

export class SpirvFunction {
  readonly id: number;
  readonly parameters: number[] = [];
  readonly phis: number[] = [];
  /** The Private variables that it, or what it calls, may store to. */
  readonly globalWrites = new Set<number>();
  /** Undefined while it is being analysed. */
  body: readonly Node[] | undefined = undefined;
  /** How many instructions it has once its calls are inlined. */
  size = 0;
  flowDepth = 0;
  callDepth = 0;

  constructor(id: number) {
    this.id = id;
  }
}

const INDEXED = 1;
const WRITTEN = 2;

export class FunctionTable {
  private readonly module: Module;
  private readonly words: Uint32Array;
  private readonly values: ValueTable;
  private readonly functions = new Map<number, SpirvFunction>();
  /** For a pointer into a Function or Private variable, or derived from a parameter: that variable or parameter. */
  private readonly roots: Int32Array;
  /** For each root, INDEXED and WRITTEN. */
  private readonly uses: Int32Array;

  constructor(module: Module, values: ValueTable) {
    this.module = module;
    this.words = module.words;
    this.values = values;
    this.roots = module.newIdTable();
    this.uses = module.newIdTable();
  }

  addPrivateVariable(id: number): void {
    this.roots[id] = id;
  }

  /** Whether an array or a matrix in the variable is indexed by what is not a constant. */
  isDynamicallyIndexed(variable: number): boolean {
    return (this.uses[variable] & INDEXED) !== 0;
  }

  /** Analyses the function, and those that it calls, on first use. */
  get(id: number): SpirvFunction {
    if (!this.functions.has(id)) runNested(this.calleesFirst(id));
    return this.functions.get(id)!;
  }

  private *calleesFirst(id: number): Nested {
    const callees = this.module.callees.get(id);
    if (!callees) throw invalid(`%${id} is not a function`);
    const fn = new SpirvFunction(id);
    this.functions.set(id, fn);
    for (const callee of callees) {
      const known = this.functions.get(callee);
      if (!known) yield this.calleesFirst(callee);
      else if (!known.body)
        throw invalid(`the function ${this.module.nameOf(callee) || `%${callee}`} is recursive`);
    }
    this.analyse(fn);
  }

  private analyse(fn: SpirvFunction): void {
    const { module, words } = this;
    let at = module.definitionOf(fn.id);
    const blocks = new Map<number, BasicBlock>();
    for (at = module.endOf(at); module.opcodeAt(at) !== SpvOp.FunctionEnd; at = module.endOf(at)) {
      const opcode = module.opcodeAt(at);
      if (opcode === SpvOp.Label) {
        const block = new BasicBlock(words[at + 1], module.endOf(at));
        blocks.set(block.id, block);
        this.scanBlock(fn, block);
        at = block.terminator;
      } else if (opcode === SpvOp.FunctionParameter) {
        fn.parameters.push(words[at + 2]);
        this.roots[words[at + 2]] = words[at + 2];
      } else if (INSTRUCTIONS[opcode]!.section !== "any") {
        throw invalid(`${INSTRUCTIONS[opcode]!.name} at word ${at} is in no block`);
      }
    }
    const [entry] = blocks.values();
    if (!entry) throw invalid(`the function %${fn.id} has no body`);
    if (fn.size > MAX_INSTRUCTIONS) throw tooLarge();
    for (const phi of fn.phis) this.linkPhi(phi, blocks);

    const structurer = new Structurer(module, blocks, (id) => this.values.typeOf(id).bits);
    fn.body = reduceJumps(structurer.build(entry));
    fn.flowDepth = structurer.deepest;
  }

  private scanBlock(fn: SpirvFunction, block: BasicBlock): void {
    const { words, roots } = this;
    for (let at = block.start; ; at += words[at] >>> 16) {
      const opcode: SpvOp = words[at] & 0xffff;
      const info = INSTRUCTIONS[opcode]!;
      let isCode = opcode !== SpvOp.Line && opcode !== SpvOp.NoLine;
      fn.size++;
      switch (opcode) {
        case SpvOp.Variable:
          roots[words[at + 2]] = words[at + 2];
          break;
        case SpvOp.AccessChain:
        case SpvOp.InBoundsAccessChain:
        case SpvOp.CopyObject:
          this.scanDerived(at);
          break;
        case SpvOp.FunctionCall:
          this.scanCall(fn, block, at);
          break;
        case SpvOp.ExtInst: {
          const extended = this.module.extendedInfo(at);
          isCode = extended?.section === "code";
          if (extended?.writes !== undefined) this.noteWrite(fn, block, words[at + 5 + extended.writes]);
          break;
        }
        case SpvOp.Phi:
          fn.phis.push(words[at + 2]);
          block.phis.push(words[at + 2]);
          break;
        case SpvOp.SelectionMerge:
        case SpvOp.LoopMerge:
          block.merge = at;
          break;
        case SpvOp.Label:
        case SpvOp.FunctionEnd:
          throw invalid(`the block %${block.id} has no terminator`);
        default:
          if (info.section === "declarations" || info.section === "header") {
            throw invalid(`${info.name} at word ${at} is inside a function`);
          }
          if (info.writes !== undefined)
            this.noteWrite(fn, block, words[at + 1 + info.resultWords + info.writes]);
      }
      if (info.ends === undefined) {
        block.hasCode ||= isCode;
        continue;
      }
      const builds = opcode === SpvOp.ReturnValue || (info.ends === "stop" && opcode !== SpvOp.Unreachable);
      const followsMerge = block.merge !== 0 && this.module.endOf(block.merge) === at;
      block.hasCode ||= builds;
      block.terminator = at;
      block.end = builds ? this.module.endOf(at) : followsMerge ? block.merge : at;
      return;
    }
  }

  private scanDerived(at: number): void {
    const { module, words } = this;
    const root = this.rootOf(words[at + 3]);
    this.roots[words[at + 2]] = root;
    if (root === 0 || at + 4 >= module.endOf(at)) return;
    let type = this.values.typeOf(words[at + 3]).pointee;
    for (let i = at + 4; i < module.endOf(at) && type.kind !== Kind.vector; i++) {
      const isConstant = module.definitionOf(words[i]) < module.functionsStart;
      if (!isConstant) this.uses[root] |= INDEXED;
      type = type.part(type.kind === Kind.struct ? this.values.integer(words[i]) : 0);
    }
  }

  private scanCall(fn: SpirvFunction, block: BasicBlock, at: number): void {
    const callee = this.get(this.words[at + 3]);
    if (this.module.endOf(at) - at - 4 !== callee.parameters.length) {
      throw invalid(`the call at word ${at} has the wrong number of arguments`);
    }
    callee.parameters.forEach((parameter, position) => {
      const argument = this.words[at + 4 + position];
      this.uses[this.rootOf(argument)] |= this.uses[parameter] & INDEXED;
      if (this.uses[parameter] & WRITTEN) this.noteWrite(fn, block, argument);
    });
    block.calls.push(at);
    fn.size += callee.size;
    if (fn.size > MAX_INSTRUCTIONS) throw tooLarge();
    for (const variable of callee.globalWrites) this.noteWrite(fn, block, variable);
    block.calleeDepth = Math.max(block.calleeDepth, callee.flowDepth);
    fn.callDepth = Math.max(fn.callDepth, callee.callDepth + 1);
    checkNesting("calls", fn.callDepth);
  }

  private noteWrite(fn: SpirvFunction, block: BasicBlock, pointer: number): void {
    const root = this.rootOf(pointer);
    if (root === 0) return;
    const { storage } = this.values.typeOf(root);
    if (storage !== SpvStorageClass.Function && storage !== SpvStorageClass.Private) return;
    this.uses[root] |= WRITTEN;
    block.writes.push(root);
    if (this.module.definitions[root] < this.module.functionsStart) fn.globalWrites.add(root);
  }

  /** A phi is treated as a variable that each predecessor stores to as it ends. */
  private linkPhi(phi: number, blocks: ReadonlyMap<number, BasicBlock>): void {
    const { module, words } = this;
    const at = module.definitions[phi];
    for (let i = at + 3; i + 1 < module.endOf(at); i += 2) {
      const predecessor = blocks.get(words[i + 1]);
      if (!predecessor) throw invalid(`the phi %${phi} names %${words[i + 1]}, which is not a block`);
      predecessor.phiInputs.push(phi, words[i]);
    }
  }

  private rootOf(id: number): number {
    return id < this.roots.length ? this.roots[id] : 0;
  }
}

export function tooLarge(): Error {
  return pastLimit("the shader's size after inlining", MAX_INSTRUCTIONS, "instructions");
}
