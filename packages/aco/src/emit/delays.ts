/**
 * From GFX11, an ALU instruction that needs a result still in the pipeline stalls the whole SIMD, unless `s_delay_alu`
 * has said so, and lets another wave run. The hint never changes a result. One holds two dependencies, if close together.
 */
import { list } from "@wavesmith/ir";
import {
  Behaviour,
  costTable,
  dependencyBits,
  EXEC_HI,
  Generation,
  isVgpr,
  namedValues,
  NULL,
  OFF,
  Opcode,
  packDelays,
  SizeRule,
  Unit,
  type CostTable,
  type MachineInstruction,
  type OpcodeInfo,
  type OperandInfo,
} from "@wavesmith/isa";
import type { Program } from "../machine/program.ts";
import { shortInstruction } from "../machine/short-instruction.ts";
import type { Code } from "./code.ts";

/** The furthest that a hint's second instruction can be from its first. */
const MAX_SKIP = 5;
const NO_DEPENDENCY = 0;

/** By unit: the name of a dependency on the latest result, and how many results back the names reach. */
const DEPENDENCIES = new Map([
  [Unit.Valu, { first: "VALU_DEP_1", reach: 4 }],
  [Unit.Transcendental, { first: "TRANS32_DEP_1", reach: 3 }],
  [Unit.Salu, { first: "SALU_CYCLE_1", reach: 3 }],
]);

/** Runs last, since a hint counts the instructions that it skips. */
export function insertDelays({ blocks, program }: Code): void {
  if (program.generation < Generation.gfx11) return;
  const pipeline = new Pipeline(program);
  for (const block of blocks) {
    // A jump takes longer than any result does.
    if (!block.predecessors.includes(block.index - 1)) pipeline.drain();
    const output = list<MachineInstruction>();
    // The last hint, while it has room for a second dependency.
    let open: { readonly dependency: number; readonly place: number } | undefined;
    for (const instruction of block.instructions) {
      const dependency = pipeline.issue(instruction);
      const skip = open ? output.length - open.place - 1 : 0;
      if (dependency !== NO_DEPENDENCY && open && skip <= MAX_SKIP) {
        output[open.place].immediate = packDelays(program.generation, open.dependency, skip, dependency);
        open = undefined;
      } else if (dependency !== NO_DEPENDENCY) {
        const hint = shortInstruction(Opcode.s_delay_alu, [], []);
        hint.immediate = packDelays(program.generation, dependency, 0, NO_DEPENDENCY);
        open = { dependency, place: output.push(hint) - 1 };
      }
      output.push(instruction);
    }
    block.instructions = output;
  }
}

// By register: its last writer's unit, that one's number in the unit, and its first and last cycles.
// One set serves every shader, since making it takes longer than a small shader's pass.
const units = new Uint8Array(OFF);
const numbers = new Int32Array(OFF);
const issuedAt = new Int32Array(OFF);
const readyAt = new Int32Array(OFF);

/** The results that the ALUs have yet to deliver, by the cost model. */
class Pipeline {
  private readonly program: Program;
  private readonly costs: CostTable;
  private readonly vectorResults: number;
  private readonly names: ReturnType<typeof namedValues>;
  private now = 0;
  /** Vector results issued before this cycle have been waited for. */
  private drainedAt = 0;
  /** By unit: the instructions issued so far. */
  private readonly issued = [0, 0, 0];
  /** Of the current instruction's registers, the one that arrives last, or -1. */
  private latest = -1;

  constructor(program: Program) {
    this.program = program;
    this.costs = costTable(program.generation, program.waveSize);
    this.vectorResults = dependencyBits(program.generation, "va_vdst");
    this.names = namedValues(program.generation, "delayDependency");
    readyAt.fill(0);
  }

  drain(): void {
    this.drainedAt = ++this.now;
  }

  /** Returns what the instruction must be delayed for. Waiting for its last operand covers the others. */
  issue(instruction: MachineInstruction): number {
    const info = this.program.instructions[instruction.opcode]!;
    if (info.unit > Unit.Transcendental) {
      if (this.waitsForVectorResults(instruction, info)) this.drain();
      else this.now++;
      return NO_DEPENDENCY;
    }
    const { partner } = instruction;
    this.latest = -1;
    this.read(instruction);
    if (partner) this.read(partner);
    const dependency = this.latest < 0 ? NO_DEPENDENCY : this.dependencyOn(this.latest);
    if (this.latest >= 0) this.now = readyAt[this.latest];

    const { issue, latency } = this.costs.of(info.opcode);
    this.issued[info.unit]++;
    // What follows s_getpc counts on being next to it.
    if (info.behaviour !== Behaviour.GetPc) this.write(instruction, latency);
    if (partner) this.write(partner, latency);
    this.now += issue;
    return dependency;
  }

  private waitsForVectorResults({ immediate }: MachineInstruction, { unit, behaviour }: OpcodeInfo): boolean {
    if (behaviour === Behaviour.WaitDependencies) return (immediate & this.vectorResults) === 0;
    return unit === Unit.Vmem || unit === Unit.Flat || unit === Unit.Lds || unit === Unit.Export;
  }

  private read({ opcode, operands }: MachineInstruction): void {
    const wanted = this.program.instructions[opcode]!.operands;
    for (let i = 0; i < operands.length; i++) {
      const end = this.endOf(operands[i], wanted[i]);
      for (let register = operands[i]; register < end; register++) {
        const isLatest = readyAt[register] > (this.latest < 0 ? this.now : readyAt[this.latest]);
        if (isLatest && issuedAt[register] >= this.drainedAt) this.latest = register;
      }
    }
  }

  private write({ opcode, definitions }: MachineInstruction, latency: number): void {
    const info = this.program.instructions[opcode]!;
    for (let i = 0; i < definitions.length; i++) {
      const end = this.endOf(definitions[i], info.definitions[i]);
      for (let register = definitions[i]; register < end; register++) {
        units[register] = info.unit;
        numbers[register] = this.issued[info.unit];
        issuedAt[register] = this.now;
        readyAt[register] = this.now + latency;
      }
    }
  }

  private endOf(first: number, { size, dwords }: OperandInfo): number {
    if (!isVgpr(first) && (first > EXEC_HI || first === NULL)) return first;
    return first + (size === SizeRule.LaneMask ? this.program.maskSize : dwords);
  }

  /** Vector results are named by how many back they are, and scalar ones by the cycles left. */
  private dependencyOn(register: number): number {
    const unit: Unit = units[register];
    const { first, reach } = DEPENDENCIES.get(unit)!;
    const back =
      unit === Unit.Salu ? readyAt[register] - this.now - 1 : this.issued[unit] - numbers[register];
    return back < reach ? this.names[first]! + back : NO_DEPENDENCY;
  }
}
