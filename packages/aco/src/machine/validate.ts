import { OperandKind, SizeRule, State, type OperandInfo } from "@wavesmith/isa";
import { computeLiveSets } from "../regalloc/liveness.ts";
import { Guard, Pseudo, type Inst } from "./inst.ts";
import { printInst } from "./print.ts";
import type { MachineBlock, Program } from "./program.ts";
import { Kind, NONE, type Value } from "./value.ts";

/** Throws if the machine IR breaks one of its rules, which is always a bug in the compiler. */
export function validateProgram(program: Program): void {
  const defined = new Set<Value>();
  let isExact = false;
  for (const block of program.blocks) {
    let condition: Value | undefined;
    for (const inst of [...block.phis, ...block.body]) {
      const fault =
        ssaFault(inst, defined) ??
        conditionFault(inst, condition) ??
        (isExact && inst.pseudo === Pseudo.Wqm ? "helper lanes are off by now" : undefined) ??
        (inst.info ? signatureFault(program, inst) : pseudoFault(block, inst));
      if (fault) throw new Error(`b${block.index}: ${fault}: ${printInst(inst)}`);
      isExact ||= inst.pseudo === Pseudo.Exact;
      if (overwritesCondition(inst))
        condition = inst.definitions.find((value) => value.kind === Kind.Condition);
    }
  }
  // A value that is not defined on every path to its use stays live all the way up to the entry.
  computeLiveSets(program, true);
  for (const block of program.blocks) {
    const [stray] = block.liveIn.flatMap((values, bank) =>
      block.predecessors(bank).length > 0 ? [] : values,
    );
    if (stray) throw new Error(`b${block.index}: %${stray.id} is not defined on every path to its uses`);
  }
}

function overwritesCondition(inst: Inst): boolean {
  if (inst.guard === Guard.LiveLanes) return true;
  return inst.info
    ? (inst.info.writes & State.Scc) !== 0
    : inst.pseudo === Pseudo.WholeWave || inst.pseudo === Pseudo.ConstantAddress;
}

function ssaFault(inst: Inst, defined: Set<Value>): string | undefined {
  const early = inst.operands.find((value) => value.id >= 0 && !defined.has(value));
  if (early && inst.pseudo !== Pseudo.Phi) return `%${early.id} is used before its definition`;
  for (const value of inst.definitions) {
    if (value.id >= 0 && defined.has(value)) return `%${value.id} is defined twice`;
    defined.add(value);
  }
  return undefined;
}

function conditionFault(inst: Inst, current: Value | undefined): string | undefined {
  const read = inst.operands.find((value) => value.kind === Kind.Condition);
  if (read && read !== current) return "scc was overwritten since its definition";
  if (!read && inst.info && inst.info.reads & State.Scc)
    return "it reads scc, which is not among its operands";
  const defines = inst.definitions.some((value) => value.kind === Kind.Condition);
  return defines && !overwritesCondition(inst) ? "it does not write scc" : undefined;
}

function signatureFault(program: Program, { info, definitions, operands }: Inst): string | undefined {
  const definition = info!.definitions.findIndex((wanted, i) => !fits(program, definitions[i], wanted));
  if (definition >= 0) return `definition ${definition} does not fit the opcode`;
  const operand = info!.operands.findIndex((wanted, i) => !fits(program, operands[i], wanted));
  return operand >= 0 ? `operand ${operand} does not fit the opcode` : undefined;
}

function fits(program: Program, value: Value | undefined, wanted: OperandInfo): boolean {
  if (!value) return false;
  if (value === NONE) return wanted.optional;
  if (value.kind === Kind.Fixed) return true;
  if (value.isConstant) return wanted.kind !== OperandKind.Vgpr && wanted.kind !== OperandKind.Sgpr;
  if (wanted.size === SizeRule.Fixed && value.size !== wanted.dwords) return false;
  if (wanted.size === SizeRule.LaneMask && value.size !== program.maskSize) return false;
  return wanted.kind === OperandKind.Any || value.inVgprs === (wanted.kind === OperandKind.Vgpr);
}

function pseudoFault(block: MachineBlock, { pseudo, definitions, operands }: Inst): string | undefined {
  const total = (values: Value[]): number => values.reduce((sum, { size }) => sum + size, 0);
  const [result] = definitions;
  if (pseudo === Pseudo.Phi) {
    if (operands.length !== block.predecessors(result.kind).length)
      return "it needs an operand for each predecessor";
    const isLike = ({ kind, size }: Value): boolean =>
      kind === Kind.Undefined || ((kind === result.kind || kind === Kind.Constant) && size === result.size);
    return operands.every(isLike) ? undefined : "its operands are unlike its result";
  }
  if (pseudo !== Pseudo.Join && pseudo !== Pseudo.Split) return undefined;
  if (total(definitions) !== total(operands)) return "its sizes do not add up";
  return !result.inVgprs && operands.some((value) => value.inVgprs)
    ? "it copies a VGPR to an SGPR"
    : undefined;
}
