/**
 * Inserts the waits that memory instructions need. It tracks the registers that outstanding instructions will write,
 * each with the number of later ones in its queue: a queue that finishes in order need only drain down to that.
 * A wait that is already in the code comes from a barrier, and is kept only for counters that may be running.
 */
import {
  Behaviour,
  EXEC,
  Format,
  Generation,
  MachineInstruction,
  MemoryEffect,
  NULL,
  OFF,
  Opcode,
  operandDwords,
  packWaitCounts,
  SizeRule,
  State,
  Unit,
  unpackWaitCounts,
  waitCountLimits,
  type OpcodeInfo,
  type WaitCounts,
} from "@wavesmith/isa";
import type { Program } from "../machine/program.ts";
import type { Code, CodeBlock } from "./code.ts";

enum Queue {
  /** Vector memory, on vmcnt. */
  Vector,
  /** Vector stores, which have a counter of their own from GFX10. */
  Store,
  Lds,
  /** Scalar loads and flat accesses, which count on lgkmcnt and finish in any order. */
  Unordered,
  /** GFX6 reads a store's data late, and counts that on expcnt. */
  StoreData,
  /** Exports read their registers and exec late. They count on expcnt, and finish in any order. */
  Export,
  /** GFX11's parameter loads, on expcnt too. */
  Parameter,
}

/** The most instructions that are made to wait needlessly, to save one wait. */
const MERGE_DISTANCE = 8;

const COUNTERS = ["vm", "vs", "lgkm", "lgkm", "exp", "exp", "exp"] as const;
type Counts = WaitCounts & { vs: number };

/** Registers that an instruction has yet to write or, for `StoreData` and `Export`, to read. An empty range only marks the queue. */
interface Pending {
  readonly queue: Queue;
  readonly first: number;
  readonly end: number;
  later: number;
}

/** Waits for vector memory, and perhaps for scalar loads too. `insertWaits` keeps what is needed of that. */
export function drainMemory(code: Code, withLoads: boolean): void {
  const { generation } = code.program;
  const counts = { ...waitCountLimits(generation), vm: 0, ...(withLoads && { lgkm: 0 }) };
  code.add(Opcode.s_waitcnt, [], []).immediate = packWaitCounts(generation, counts);
  if (generation >= Generation.gfx10) code.add(Opcode.s_waitcnt_vscnt, [], [NULL]);
}

export function insertWaits(code: Code): void {
  const { blocks } = code;
  const limits = waitCountLimits(code.program.generation);
  const entries: Pending[][] = blocks.map(() => []);
  const outputs: MachineInstruction[][] = [];
  const stale = blocks.map(() => true);
  for (let index = 0; index < blocks.length;) {
    if (!stale[index]) {
      index++;
      continue;
    }
    stale[index] = false;
    const block = blocks[index];
    const tracker = new Tracker(code, limits, entries[index]);
    outputs[index] = tracker.run(block);
    for (const successor of [block.next, block.taken]) {
      if (!successor || !mergeInto(entries[successor.index], tracker.pending)) continue;
      stale[successor.index] = true;
      index = Math.min(index, successor.index);
    }
  }
  for (const block of blocks) block.instructions = outputs[block.index];
}

function isOrdered(queue: Queue): boolean {
  return queue !== Queue.Unordered && queue !== Queue.Export;
}

/** Keeps whatever either path may have outstanding. Returns whether that is news. */
function mergeInto(known: Pending[], arriving: readonly Pending[]): boolean {
  let changed = false;
  for (const entry of arriving) {
    const same = known.find(
      ({ queue, first, end }) => queue === entry.queue && first === entry.first && end === entry.end,
    );
    if (same && same.later <= entry.later) continue;
    if (same) same.later = entry.later;
    else known.push({ ...entry });
    changed = true;
  }
  return changed;
}

class Tracker {
  pending: Pending[];
  private readonly program: Program;
  private readonly imageAddresses: Code["imageAddresses"];
  private readonly limits: Readonly<Counts>;
  private readonly output: MachineInstruction[] = [];
  /** The counts to wait for before the next instruction. */
  private wanted: Counts | undefined;

  constructor({ program, imageAddresses }: Code, limits: Readonly<Counts>, entry: readonly Pending[]) {
    this.program = program;
    this.imageAddresses = imageAddresses;
    this.limits = limits;
    this.pending = entry.map((pending) => ({ ...pending }));
  }

  run(block: CodeBlock): MachineInstruction[] {
    for (const instruction of block.instructions) {
      const info = this.program.instructions[instruction.opcode]!;
      if (info.behaviour === Behaviour.Wait || info.behaviour === Behaviour.WaitCounter) {
        this.honour(instruction, info);
        continue;
      }
      if (this.pending.length > 0) this.protect(instruction, info);
      this.flush(info.format === Format.Vinterp ? instruction : undefined);
      this.output.push(instruction);
      if (info.memory || info.unit === Unit.Lds) this.issue(instruction, info);
      else if (info.unit === Unit.Export) this.issueExport(instruction);
      else if (info.behaviour === Behaviour.LoadParameter)
        this.enqueue(Queue.Parameter, instruction.definitions[0], 1);
    }
    this.flush();
    return this.output;
  }

  private honour({ immediate }: MachineInstruction, info: OpcodeInfo): void {
    const asked: Partial<Counts> =
      info.behaviour === Behaviour.Wait ? unpackWaitCounts(this.program.generation, immediate) : { vs: 0 };
    for (const { queue } of this.pending) if (asked[COUNTERS[queue]] === 0) this.want(queue, 0);
  }

  private protect(instruction: MachineInstruction, info: OpcodeInfo): void {
    const { definitions, operands } = instruction;
    if (info.writes & State.Exec) this.waitFor(EXEC, 1, true);
    for (let i = 0; i < definitions.length; i++) {
      this.waitFor(definitions[i], this.dwords(instruction, info.definitions[i]), true);
    }
    for (let i = 0; i < operands.length; i++) {
      if (info.operands[i].size !== SizeRule.ImageAddress) {
        this.waitFor(operands[i], this.dwords(instruction, info.operands[i]), false);
      } else for (const address of this.imageAddresses.get(instruction)!) this.waitFor(address, 1, false);
    }
  }

  private waitFor(register: number, size: number, isWrite: boolean): void {
    for (const { queue, first, end, later } of this.pending) {
      const onlyReads = queue === Queue.StoreData || queue === Queue.Export;
      if (register >= end || register + size <= first || (onlyReads && !isWrite)) continue;
      this.want(queue, isOrdered(queue) ? later : 0);
    }
  }

  private want(queue: Queue, count: number): void {
    const counter = COUNTERS[queue];
    this.wanted ??= { ...this.limits };
    this.wanted[counter] = Math.min(this.wanted[counter], count, this.limits[counter] - 1);
  }

  /** An interpolation has a field of its own for expcnt. */
  private flush(interpolation?: MachineInstruction): void {
    const { wanted, limits } = this;
    if (!wanted) return;
    this.wanted = undefined;
    if (interpolation) interpolation.waitExport = wanted.exp;
    if (wanted.vm < limits.vm || wanted.lgkm < limits.lgkm || (wanted.exp < limits.exp && !interpolation)) {
      this.addWait(wanted);
    }
    if (wanted.vs < limits.vs) this.output.push(new MachineInstruction(Opcode.s_waitcnt_vscnt, [], [NULL]));
    this.pending = this.pending.filter(({ queue, later }) => {
      const count = wanted[COUNTERS[queue]];
      return count >= limits[COUNTERS[queue]] || count > (isOrdered(queue) ? later : 0);
    });
  }

  /** A wait that closely follows another, with nothing issued to memory between, makes that one stricter instead. */
  private addWait(counts: WaitCounts): void {
    const { generation, instructions } = this.program;
    const { output } = this;
    for (let i = output.length - 1; i >= 0 && i >= output.length - 1 - MERGE_DISTANCE; i--) {
      const { unit, behaviour } = instructions[output[i].opcode]!;
      if (behaviour === Behaviour.Wait) {
        const { vm, exp, lgkm } = unpackWaitCounts(generation, output[i].immediate);
        const both = {
          vm: Math.min(vm, counts.vm),
          exp: Math.min(exp, counts.exp),
          lgkm: Math.min(lgkm, counts.lgkm),
        };
        output[i].immediate = packWaitCounts(generation, both);
        return;
      }
      if (unit > Unit.Transcendental) break;
    }
    const wait = new MachineInstruction(Opcode.s_waitcnt, [], []);
    wait.immediate = packWaitCounts(generation, counts);
    output.push(wait);
  }

  private issue(instruction: MachineInstruction, info: OpcodeInfo): void {
    const { generation } = this.program;
    const first = instruction.definitions[0] ?? OFF;
    const size = first === OFF ? 0 : this.dwords(instruction, info.definitions[0]);
    if (info.unit === Unit.Lds) return this.enqueue(Queue.Lds, first, size);
    if (info.unit === Unit.Smem || info.unit === Unit.Flat) this.enqueue(Queue.Unordered, first, size);
    if (info.unit === Unit.Smem) return undefined;

    const effect = info.memory!.effect;
    if (generation === Generation.gfx6 && (effect === MemoryEffect.Store || effect === MemoryEffect.Atomic)) {
      const data = info.operands.length - 1;
      this.enqueue(
        Queue.StoreData,
        instruction.operands[data],
        this.dwords(instruction, info.operands[data]),
      );
    }
    return this.enqueue(
      size === 0 && generation >= Generation.gfx10 ? Queue.Store : Queue.Vector,
      first,
      size,
    );
  }

  private issueExport({ operands }: MachineInstruction): void {
    this.enqueue(Queue.Export, EXEC, 2);
    for (const register of operands) if (register !== OFF) this.enqueue(Queue.Export, register, 1);
  }

  private enqueue(queue: Queue, first: number, size: number): void {
    const end = first + size;
    const limit = this.limits[COUNTERS[queue]];
    const isReplaced = (entry: Pending): boolean =>
      entry.queue === queue && entry.first === first && entry.end === end;
    this.pending = this.pending.filter((entry) => !isReplaced(entry));
    for (const entry of this.pending)
      if (entry.queue === queue) entry.later = Math.min(entry.later + 1, limit);
    this.pending.push({ queue, first, end, later: 0 });
  }

  private dwords(instruction: MachineInstruction, operand: OpcodeInfo["operands"][number]): number {
    return operandDwords(instruction, operand, this.program.chip, this.program.waveSize);
  }
}
