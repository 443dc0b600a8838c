/**
 * Finds what an `Invariant` output may depend on, which must then be computed as written. The search errs on the safe
 * side: a variable depends on all that is ever stored in it, a literal may be taken for an id, and whatever decides
 * a branch or reaches shared memory counts too.
 */
import { SpvStorageClass } from "./generated/enumerants.ts";
import { INSTRUCTIONS, SpvOp } from "./generated/instructions.ts";
import type { Module } from "./module/module.ts";

/** Storage that is read only through pointers derived from its own variable. */
const UNALIASED_STORAGE = [SpvStorageClass.Function, SpvStorageClass.Private, SpvStorageClass.Output];

/** Gives 1 for each id on which one of the variables may depend. */
export function findDependencies(module: Module, variables: readonly number[]): Uint8Array {
  const graph = new Dependencies(module);
  const needed = new Uint8Array(module.bound);
  const pending = [...variables, ...graph.alwaysNeeded];
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
    if (id >= module.bound || needed[id]) continue;
    needed[id] = 1;
    for (const other of graph.edges.get(id) ?? []) pending.push(other);
  }
  return needed;
}

class Dependencies {
  readonly edges = new Map<number, number[]>();
  readonly alwaysNeeded: number[] = [];
  private readonly module: Module;
  private readonly parameters = new Map<number, number[]>();

  constructor(module: Module) {
    this.module = module;
    const { words } = module;
    const calls: number[] = [];
    let functionId = 0;
    for (let at = module.functionsStart; at < words.length; at = module.endOf(at)) {
      const opcode = module.opcodeAt(at);
      if (opcode === SpvOp.Function) this.parameters.set((functionId = words[at + 2]), []);
      else if (opcode === SpvOp.FunctionParameter) this.parameters.get(functionId)?.push(words[at + 2]);
      else if (opcode === SpvOp.ReturnValue) this.link(functionId, words[at + 1]);
      else if (opcode === SpvOp.FunctionCall) calls.push(at);
      else if (opcode === SpvOp.Store && this.isUnaliased(words[at + 1]))
        this.link(words[at + 1], words[at + 2]);
      else if (opcode !== SpvOp.Line) this.addInstruction(at);
    }
    for (const at of calls) this.addCall(at);
  }

  private addInstruction(at: number): void {
    const { module } = this;
    const { words } = module;
    const isExtended = module.opcodeAt(at) === SpvOp.ExtInst;
    const { resultWords } = INSTRUCTIONS[module.opcodeAt(at)]!;
    const info = isExtended ? module.extendedInfo(at) : INSTRUCTIONS[module.opcodeAt(at)];
    const hasEffect = resultWords === 0 || info?.writes !== undefined || info?.atomic !== undefined;
    const result = words[at + resultWords];
    for (let i = at + 1 + resultWords + (isExtended ? 2 : 0); i < module.endOf(at); i++) {
      if (hasEffect) this.alwaysNeeded.push(words[i]);
      else this.derive(result, words[i]);
    }
    if (hasEffect && resultWords > 0) this.alwaysNeeded.push(result);
  }

  private addCall(at: number): void {
    const { words } = this.module;
    this.link(words[at + 2], words[at + 3]);
    this.parameters.get(words[at + 3])?.forEach((parameter, i) => this.derive(parameter, words[at + 4 + i]));
  }

  /** What is stored through a derived pointer is read through the original too. */
  private derive(result: number, operand: number): void {
    this.link(result, operand);
    if (this.isUnaliased(result) && this.isUnaliased(operand)) this.link(operand, result);
  }

  private link(id: number, needs: number): void {
    const others = this.edges.get(id);
    if (others) others.push(needs);
    else this.edges.set(id, [needs]);
  }

  private isUnaliased(pointer: number): boolean {
    const { words, definitions } = this.module;
    const at = definitions[pointer];
    if (!at || INSTRUCTIONS[this.module.opcodeAt(at)]!.resultWords < 2) return false;
    const type = definitions[words[at + 1]];
    return (
      !!type &&
      this.module.opcodeAt(type) === SpvOp.TypePointer &&
      UNALIASED_STORAGE.includes(words[type + 2])
    );
  }
}
