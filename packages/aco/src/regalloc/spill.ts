/**
 * Lowers register demand to a limit. SGPRs spill to the lanes of VGPRs, and VGPRs to scratch memory.
 * A spilled temporary is stored where it is defined and reloaded for each use, so the lanes that reload it
 * are always among those that stored it. A spilled phi becomes stores in its predecessors.
 */
import { CompileError, copyList, list } from "@wavesmith/ir";
import { Inst, Pseudo } from "../machine/inst.ts";
import { CROSS_BLOCK_BANKS, type MachineBlock, type Program } from "../machine/program.ts";
import { Kind, type Value } from "../machine/value.ts";
import { computeLiveness, edgeIndex } from "./liveness.ts";
import { chooseFromCrowds, chooseSpills } from "./spill-choice.ts";
import { assignSlots } from "./spill-slots.ts";

type SpillBank = Kind.Scalar | Kind.Vector;

/** So many more values than there are registers that it hardly matters which of them stay. */
const CROWD = 512;

/** Needs liveness, and keeps it current. */
export function spill(program: Program, bank: SpillBank, limit: number): void {
  // Copies between spilled phis need a register of their own, which can take another round.
  for (let target = limit; program.demand[bank] > limit; target--) {
    const spilled = chooseSpills(program, bank, target);
    if (spilled.size === 0 && target < limit - 2) {
      const registers = bank === Kind.Scalar ? "SGPRs" : "VGPRs";
      throw new CompileError(
        "limit",
        `the shader needs ${program.demand[bank]} ${registers} at once, and may use ${limit}`,
      );
    }
    keepInMemory(program, bank, spilled);
    computeLiveness(program);
  }

  if (program.spilled[bank] === 0) return;
  if (bank === Kind.Scalar) program.spillLanes = assignSlots(program, bank, 0);
  else program.scratchBytes = 4 * assignSlots(program, bank, Math.ceil(program.scratchBytes / 4));
}

/** Runs before liveness, whose cost is the number of blocks times the values that are live across them. */
export function spillCrowds(program: Program): void {
  if (program.mostCrossing <= CROWD) return;
  for (const bank of CROSS_BLOCK_BANKS) keepInMemory(program, bank, chooseFromCrowds(program, bank, CROWD));
}

function keepInMemory(program: Program, bank: SpillBank, spilled: ReadonlySet<Value>): void {
  if (spilled.size === 0) return;
  for (const { size } of spilled) program.spilled[bank] += size;
  new Rewriter(program, bank, spilled).run();
}

/** Until slots are assigned, a slot is named by the id of a temporary. */
class Rewriter {
  private readonly program: Program;
  private readonly bank: SpillBank;
  private readonly spilled: ReadonlySet<Value>;
  private output = list<Inst>();

  constructor(program: Program, bank: SpillBank, spilled: ReadonlySet<Value>) {
    this.program = program;
    this.bank = bank;
    this.spilled = spilled;
  }

  run(): void {
    for (const block of this.program.blocks) {
      this.output = list();
      for (const inst of block.body) this.rewrite(inst);
      const successors = block.successors(this.bank);
      // Where a block has two successors, no phi takes a value from it.
      if (successors.length === 1) this.feedPhis(block, successors[0]);
      block.body = this.output;
    }
    for (const block of this.program.blocks)
      block.phis = block.phis.filter((phi) => !this.spilled.has(phi.result));
  }

  private rewrite(inst: Inst): void {
    const { definitions, operands } = inst;
    for (let i = 0; i < operands.length; i++) {
      const value = operands[i];
      if (!this.spilled.has(value)) continue;
      const reloaded = this.reload(value.id, value.size);
      for (let same = i; same < operands.length; same++)
        if (operands[same] === value) operands[same] = reloaded;
    }
    this.output.push(inst);
    for (let i = 0; i < definitions.length; i++) {
      if (this.spilled.has(definitions[i]) && !inst.leavesUnused(i))
        this.store(definitions[i].id, definitions[i]);
    }
  }

  private feedPhis(block: MachineBlock, successor: MachineBlock): void {
    const phis = successor.phis.filter(({ result }) => result.kind === this.bank);
    const edge = edgeIndex(successor.predecessors(this.bank), block);
    const results = new Set(phis.map(({ result }) => result));

    // Phis read their operands at once, so a slot that is both read and written here is first copied aside.
    const slots = phis.map(({ result, operands }) => {
      const value = operands[edge];
      if (!this.spilled.has(value) || !results.has(value) || value === result) return value.id;
      const aside = this.reload(value.id, value.size);
      this.store(aside.id, aside);
      return aside.id;
    });
    const fetch = (value: Value, index: number): Value =>
      this.spilled.has(value) ? this.reload(slots[index], value.size) : value;

    phis.forEach(({ result, operands }, index) => {
      const value = operands[edge];
      if (!this.spilled.has(result) || value === result || value.kind === Kind.Undefined) return;
      this.store(result.id, value.isConstant ? this.materialise(value) : fetch(value, index));
    });
    phis.forEach(({ result, operands }, index) => {
      if (!this.spilled.has(result)) operands[edge] = fetch(operands[edge], index);
    });
  }

  private materialise(constant: Value): Value {
    return this.add(Pseudo.Join, [this.program.temporary(this.bank, constant.size)], [constant], 0).result;
  }

  private reload(slot: number, size: number): Value {
    return this.add(Pseudo.Reload, [this.program.temporary(this.bank, size)], [], slot).result;
  }

  private store(slot: number, value: Value): void {
    this.add(Pseudo.Spill, [], [value], slot);
  }

  private add(pseudo: Pseudo, definitions: Value[], operands: Value[], slot: number): Inst {
    const inst = new Inst(undefined, pseudo, copyList(definitions), copyList(operands));
    inst.slot = slot;
    inst.position = this.output.at(-1)?.position;
    this.output.push(inst);
    return inst;
  }
}
