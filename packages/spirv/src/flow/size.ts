/**
 * Reckons how many IR instructions an entry point has before any folding. Building as many as the limit allows takes
 * seconds, and one instruction of SPIR-V can stand for hundreds, so a shader that is too large is refused unbuilt.
 */
import { Builder, MAX_INSTRUCTIONS, Shader, Stage } from "@wavesmith/ir";
import { tooLarge } from "../errors.ts";
import { SpvStorageClass } from "../generated/enumerants.ts";
import { INSTRUCTIONS, SpvOp } from "../generated/instructions.ts";
import type { InstructionInfo } from "../module/instruction-info.ts";
import type { Module } from "../module/module.ts";
import { MAX_SSA_SCALARS, MAX_UNROLLED_SCALARS, UNSIZED } from "../module/types.ts";
import type { ValueTable } from "../value-table.ts";
import type { SpirvFunction } from "./functions.ts";

/** No arithmetic instruction stands for more. */
const HIGHEST_COST = 256;

const expansionCosts = new Map<InstructionInfo, number>();

export function checkSize(module: Module, values: ValueTable, main: SpirvFunction): void {
  const mayBeTooLarge = main.size * Math.max(HIGHEST_COST, values.highestAccessCost) > MAX_INSTRUCTIONS;
  if (mayBeTooLarge && new Reckoner(module, values).costOfFunction(main.id) > MAX_INSTRUCTIONS)
    throw tooLarge();
}

class Reckoner {
  private readonly module: Module;
  private readonly values: ValueTable;
  private readonly functionCosts = new Map<number, number>();

  constructor(module: Module, values: ValueTable) {
    this.module = module;
    this.values = values;
  }

  costOfFunction(id: number): number {
    const { module } = this;
    let cost = this.functionCosts.get(id);
    if (cost !== undefined) return cost;
    cost = 0;
    for (let at = module.definitionOf(id); module.opcodeAt(at) !== SpvOp.FunctionEnd; at = module.endOf(at)) {
      const isCall = module.opcodeAt(at) === SpvOp.FunctionCall;
      cost += isCall ? this.costOfFunction(module.words[at + 3]) : this.costAt(at);
    }
    this.functionCosts.set(id, cost);
    return cost;
  }

  private costAt(at: number): number {
    const { module } = this;
    const { words } = module;
    const opcode = module.opcodeAt(at);
    if (opcode === SpvOp.Load) return this.costOfAccess(words[at + 3], false);
    if (opcode === SpvOp.CopyMemory) return this.costOfAccess(words[at + 1], false);
    if (opcode === SpvOp.Store) {
      const maker = module.opcodeAt(module.definitionOf(words[at + 2]));
      return this.costOfAccess(
        words[at + 1],
        maker === SpvOp.CompositeInsert || maker === SpvOp.CompositeConstruct,
      );
    }
    const info = opcode === SpvOp.ExtInst ? module.extendedInfo(at) : INSTRUCTIONS[opcode];
    if (info?.resultWords !== 2) return 0;
    const cost = info.cost ?? costOfExpansion(info);
    const size = cost === 0 ? 0 : this.values.type(words[at + 1]).size;
    return size === UNSIZED ? 0 : cost * size;
  }

  /** A small local variable is likely to be in SSA form, and a large value that is not computed to be moved in a loop. */
  private costOfAccess(pointer: number, isComputed: boolean): number {
    const { storage, pointee } = this.values.typeOf(pointer);
    const isLocal = storage === SpvStorageClass.Function || storage === SpvStorageClass.Private;
    if (isLocal && pointee.size <= MAX_SSA_SCALARS) return 0;
    return isComputed || pointee.size <= MAX_UNROLLED_SCALARS ? pointee.accessCost : 0;
  }
}

/** What its expression builds for one component. */
function costOfExpansion(info: InstructionInfo): number {
  if (!info.each) return info.op === undefined ? 0 : 1;
  let cost = expansionCosts.get(info);
  if (cost === undefined) {
    const shader = new Shader(Stage.compute);
    const operand = shader.undef(32);
    info.each(new Builder(shader, { raw: true }), 32, operand, operand, operand, operand);
    cost = 0;
    for (let instr = shader.body.first; instr; instr = instr.next) cost++;
    expansionCosts.set(info, cost);
  }
  return cost;
}
