/** What must be known of a function before it is emitted: its tree, and how it uses its pointers. */
import { MAX_INSTRUCTIONS } from "@wavesmith/ir";
import { checkNesting, invalid, tooLarge } from "../errors.ts";
import { SpvStorageClass } from "../generated/enumerants.ts";
import { INSTRUCTIONS, SpvOp } from "../generated/instructions.ts";
import type { IdTable, Module } from "../module/module.ts";
import { Kind } from "../module/types.ts";
import type { ValueTable } from "../value-table.ts";
import { reduceJumps } from "./jumps.ts";
import { BasicBlock, NodeKind, type Node } from "./nodes.ts";
import { Structurer } from "./structure.ts";

export class SpirvFunction {
  readonly id: number;
  readonly parameters: number[] = [];
  readonly phis: number[] = [];
  /** The Private variables that it, or what it calls, may store to. */
  globalWrites: Set<number> | undefined = undefined;
  /** Undefined while it is being analysed. */
  body: readonly Node[] | undefined = undefined;
  /** How many instructions it has once its calls are inlined. */
  size = 0;
  flowDepth = 0;
  callDepth = 0;
  /** How far the search for its callees has got. */
  searched: number;

  constructor(id: number, at: number) {
    this.id = id;
    this.searched = at;
  }
}

/** A Function or Private variable, or a parameter, and what is done through the pointers that derive from it. */
class Root {
  readonly id: number;
  /** Whether an array or a matrix in it is indexed by what is not a constant. */
  isIndexed = false;
  isWritten = false;

  constructor(id: number) {
    this.id = id;
  }
}

export class FunctionTable {
  private readonly module: Module;
  private readonly words: Uint32Array;
  private readonly values: ValueTable;
  private readonly functions = new Map<number, SpirvFunction>();
  /** By the id of a pointer. */
  private readonly roots: IdTable<Root>;

  constructor(module: Module, values: ValueTable) {
    this.module = module;
    this.words = module.words;
    this.values = values;
    this.roots = module.newIdTable();
  }

  addRoot(id: number): void {
    this.roots[id] = new Root(id);
  }

  isDynamicallyIndexed(variable: number): boolean {
    return this.roots[variable]!.isIndexed;
  }

  /** Analyses the function on first use, after those that it calls. */
  get(id: number): SpirvFunction {
    const known = this.functions.get(id);
    if (known) return known;
    const first = this.add(id);
    const waiting = [first];
    while (waiting.length > 0) {
      const callee = this.nextNewCallee(waiting[waiting.length - 1]);
      if (callee) waiting.push(callee);
      else this.analyse(waiting.pop()!);
    }
    return first;
  }

  private add(id: number): SpirvFunction {
    const at = this.module.definitions[id];
    if (!at || this.module.opcodeAt(at) !== SpvOp.Function) throw invalid(`%${id} is not a function`);
    const fn = new SpirvFunction(id, at);
    this.functions.set(id, fn);
    return fn;
  }

  private nextNewCallee(fn: SpirvFunction): SpirvFunction | undefined {
    const { module, words } = this;
    if (!module.hasCalls) return undefined;
    for (let at = fn.searched; module.opcodeAt(at) !== SpvOp.FunctionEnd; at = module.endOf(at)) {
      if (module.opcodeAt(at) !== SpvOp.FunctionCall) continue;
      const id = words[at + 3];
      const known = this.functions.get(id);
      if (known?.body) continue;
      if (known) throw invalid(`the function ${module.nameOf(id) || `%${id}`} is recursive`);
      fn.searched = at;
      return this.add(id);
    }
    return undefined;
  }

  private analyse(fn: SpirvFunction): void {
    const { module } = this;
    const blocks = this.scanFunction(fn);
    if (blocks.length === 0) throw invalid(`the function %${fn.id} has no body`);
    if (fn.size > MAX_INSTRUCTIONS) throw tooLarge();
    const entry = blocks[0];
    const returnsAtOnce = INSTRUCTIONS[module.opcodeAt(entry.terminator)]!.ends === "return";
    // Most shaders are one block, which has no structure to find.
    if (returnsAtOnce && entry.merge === 0 && entry.calls.length === 0 && fn.phis.length === 0) {
      fn.body = [{ kind: NodeKind.code, start: entry.start, end: entry.end, phiInputs: entry.phiInputs }];
      return;
    }

    const blocksById = new Map<number, BasicBlock>();
    for (const block of blocks) blocksById.set(block.id, block);
    for (const phi of fn.phis) this.linkPhi(phi, blocksById);
    const structurer = new Structurer(module, blocksById, this.values);
    fn.body = reduceJumps(structurer.build(entry));
    fn.flowDepth = structurer.deepest;
  }

  private scanFunction(fn: SpirvFunction): BasicBlock[] {
    const { module, words } = this;
    const blocks: BasicBlock[] = [];
    const start = module.endOf(module.definitionOf(fn.id));
    for (let at = start; module.opcodeAt(at) !== SpvOp.FunctionEnd; at = module.endOf(at)) {
      const opcode = module.opcodeAt(at);
      if (opcode === SpvOp.Label) {
        const block = new BasicBlock(words[at + 1], module.endOf(at));
        blocks.push(block);
        this.scanBlock(fn, block);
        at = block.terminator;
      } else if (opcode === SpvOp.FunctionParameter) {
        fn.parameters.push(words[at + 2]);
        if (this.isLocalPointer(words[at + 2])) this.addRoot(words[at + 2]);
      } else if (INSTRUCTIONS[opcode]!.section !== "any") {
        throw invalid(`${INSTRUCTIONS[opcode]!.name} at word ${at} is in no block`);
      }
    }
    return blocks;
  }

  private isLocalPointer(id: number): boolean {
    const { kind, storage } = this.values.typeOf(id);
    return (
      kind === Kind.pointer && (storage === SpvStorageClass.Function || storage === SpvStorageClass.Private)
    );
  }

  private scanBlock(fn: SpirvFunction, block: BasicBlock): void {
    const { words } = this;
    for (let at = block.start; ; at += words[at] >>> 16) {
      const opcode: SpvOp = words[at] & 0xffff;
      const info = INSTRUCTIONS[opcode]!;
      let isCode = opcode !== SpvOp.Line && opcode !== SpvOp.NoLine;
      fn.size++;
      switch (opcode) {
        case SpvOp.Variable:
          this.addRoot(words[at + 2]);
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
    const root = this.roots[words[at + 3]];
    this.roots[words[at + 2]] = root;
    if (!root || at + 4 >= module.endOf(at)) return;
    let type = this.values.typeOf(words[at + 3]).pointee;
    for (let i = at + 4; i < module.endOf(at) && type.kind !== Kind.vector; i++) {
      const isConstant = module.definitionOf(words[i]) < module.functionsStart;
      if (!isConstant) root.isIndexed = true;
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
      const outer = this.roots[argument];
      const inner = this.roots[parameter];
      if (!outer) return;
      if (!inner) throw invalid(`the argument %${argument} does not have its parameter's type`);
      outer.isIndexed ||= inner.isIndexed;
      if (inner.isWritten) this.noteWrite(fn, block, argument);
    });
    block.calls.push(at);
    fn.size += callee.size;
    if (fn.size > MAX_INSTRUCTIONS) throw tooLarge();
    for (const variable of callee.globalWrites ?? []) this.noteWrite(fn, block, variable);
    block.calleeDepth = Math.max(block.calleeDepth, callee.flowDepth);
    fn.callDepth = Math.max(fn.callDepth, callee.callDepth + 1);
    checkNesting("calls", fn.callDepth);
  }

  private noteWrite(fn: SpirvFunction, block: BasicBlock, pointer: number): void {
    const root = this.roots[pointer];
    if (!root) return;
    root.isWritten = true;
    block.writes.push(root.id);
    if (this.module.definitionOf(root.id) < this.module.functionsStart)
      (fn.globalWrites ??= new Set()).add(root.id);
  }

  /** A phi is treated as a variable that each predecessor stores to as it ends. */
  private linkPhi(phi: number, blocks: ReadonlyMap<number, BasicBlock>): void {
    const { module, words } = this;
    const at = module.definitionOf(phi);
    for (let i = at + 3; i + 1 < module.endOf(at); i += 2) {
      const predecessor = blocks.get(words[i + 1]);
      if (!predecessor) throw invalid(`the phi %${phi} names %${words[i + 1]}, which is not a block`);
      predecessor.phiInputs.push(phi, words[i]);
    }
  }
}
