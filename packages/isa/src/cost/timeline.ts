/** Follows one wave through a stream of instructions, and works out the cycle in which each issues. */
import type { Chip } from "../chip.ts";
import { Generation } from "../generated/chips.ts";
import { Format } from "../generated/formats.ts";
import type { MachineInstruction } from "../generated/machine-instruction.ts";
import { Behaviour, BranchKind, MemorySpace, Unit, WaitCounter } from "../generated/vocabulary.ts";
import { InstructionFacts } from "../hardware/facts.ts";
import { EXEC_HI, NULL, OFF } from "../registers.ts";
import { unpackWaitCounts, waitCountLimits } from "../wait-counts.ts";
import { costTable, type Cost, type CostTable } from "./table.ts";

/** By wait counter: the cycles that each outstanding operation still needs, newest first. */
export type InFlight = readonly (readonly number[])[];

export class Timeline {
  /** The first cycle in which the wave could issue its next instruction. */
  now = 0;
  private readonly chip: Chip;
  private readonly waveSize: number;
  private readonly costs: CostTable;
  /** By register code: when an ALU's result arrives. Loads are waited for by counters instead. */
  private readonly readyAt = new Float64Array(OFF);
  private readonly pipeFreeAt: number[] = [];
  /** By counter: when each outstanding operation is done, oldest first. */
  private readonly outstanding: number[][] = [[], [], [], []];
  private readonly limits: number[] = [];

  constructor(chip: Chip, waveSize: number) {
    this.chip = chip;
    this.waveSize = waveSize;
    this.costs = costTable(chip.generation, waveSize);
    const { vm, exp, lgkm, vs } = waitCountLimits(chip.generation);
    this.limits[WaitCounter.Vm] = vm;
    this.limits[WaitCounter.Exp] = exp;
    this.limits[WaitCounter.Lgkm] = lgkm;
    this.limits[WaitCounter.Vs] = vs;
  }

  get inFlight(): InFlight {
    return this.outstanding.map((queue) => queue.map((done) => done - this.now).reverse());
  }

  /** Starts a block with the worst that any way into it leaves outstanding. */
  enter(arrivals: readonly InFlight[]): void {
    this.outstanding.forEach((queue, counter) => {
      queue.length = 0;
      for (const arrival of arrivals) {
        arrival[counter].forEach((left, age) => (queue[age] = Math.max(queue[age] ?? 0, this.now + left)));
      }
      queue.reverse();
    });
  }

  issue(instruction: MachineInstruction): Cost {
    const facts = new InstructionFacts(instruction, this.chip, this.waveSize);
    const cost = this.costs.of(instruction.opcode);
    const counter = counterOf(facts);
    this.honourWaits(facts);
    // A full counter holds the wave up too.
    if (counter !== undefined) this.waitFor(counter, this.limits[counter] - 1);

    let start = Math.max(this.now, this.pipeFreeAt[cost.pipe] ?? 0);
    for (const register of facts.reads) start = Math.max(start, this.readyAt[register]);
    this.pipeFreeAt[cost.pipe] = start + cost.busy;
    this.now = start + cost.issue;

    const done = start + (isIndexedLoad(facts) ? cost.indexedLatency : cost.latency);
    if (counter !== undefined) this.outstanding[counter].push(done);
    for (const register of facts.writes) this.readyAt[register] = counter === undefined ? done : 0;
    return cost;
  }

  private honourWaits({ instruction, info, generation }: InstructionFacts): void {
    if (info.behaviour === Behaviour.Wait) {
      const { vm, exp, lgkm } = unpackWaitCounts(generation, instruction.immediate);
      this.waitFor(WaitCounter.Vm, vm);
      this.waitFor(WaitCounter.Exp, exp);
      this.waitFor(WaitCounter.Lgkm, lgkm);
    } else if (info.behaviour === Behaviour.WaitCounter) {
      this.waitFor(info.counter!, instruction.immediate);
    } else if (info.format === Format.Vinterp) {
      this.waitFor(WaitCounter.Exp, instruction.waitExport);
    } else if (info.branch === BranchKind.End) {
      // A wave keeps its slot until its stores and exports are done.
      this.outstanding.forEach((_, counter) => this.waitFor(counter, 0));
    }
  }

  private waitFor(counter: WaitCounter, count: number): void {
    const queue = this.outstanding[counter];
    while (queue.length > Math.max(count, 0)) this.now = Math.max(this.now, queue.shift()!);
  }
}

function counterOf(facts: InstructionFacts): WaitCounter | undefined {
  const { unit, format } = facts.info;
  if (unit === Unit.Smem || unit === Unit.Lds) return WaitCounter.Lgkm;
  if (unit === Unit.Export || format === Format.Ldsdir) return WaitCounter.Exp;
  if (unit !== Unit.Vmem && unit !== Unit.Flat) return undefined;
  return facts.writes.length === 0 && facts.generation >= Generation.gfx10 ? WaitCounter.Vs : WaitCounter.Vm;
}

function isIndexedLoad({ instruction, info }: InstructionFacts): boolean {
  const offset = instruction.operands[1];
  return info.memory?.space === MemorySpace.ConstantBuffer && offset <= EXEC_HI && offset !== NULL;
}
