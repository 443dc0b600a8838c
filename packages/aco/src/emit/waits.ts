/**
 * Inserts the waits that memory instructions need.
 * A wait that is already in the code comes from a barrier, and is kept only for counters that may be running.
 */
import { list } from "@wavesmith/ir";
import {
  Behaviour,
  EXEC,
  Format,
  Generation,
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
  WaitCounter,
  waitCountLimits,
  type MachineInstruction,
  type OpcodeInfo,
  type WaitCounts,
} from "@wavesmith/isa";
import type { Program } from "../machine/program.ts";
import { shortInstruction } from "../machine/short-instruction.ts";
import type { Code, CodeBlock } from "./code.ts";
import { Outstanding, Queue, type Pending } from "./outstanding.ts";

/** The most instructions that are made to wait needlessly, to save one wait. */
const MERGE_DISTANCE = 8;

/** Waits for vector memory, and perhaps for scalar loads too. `insertWaits` keeps what is needed of that. */
export function drainMemory(code: Code, withLoads: boolean): void {
  const { generation } = code.program;
  const counts = { ...waitCountLimits(generation), vm: 0, ...(withLoads && { lgkm: 0 }) };
  code.add(Opcode.s_waitcnt, [], []).immediate = packWaitCounts(generation, counts);
  if (generation >= Generation.gfx10) code.add(Opcode.s_waitcnt_vscnt, [], [NULL]);
}

export function insertWaits(code: Code): void {
  const { blocks } = code;
  const tracker = new Tracker(code);
  const entries = list<Pending[]>();
  const outputs = list<MachineInstruction[]>();
  const stale: boolean[] = [];
  for (let i = 0; i < blocks.length; i++) {
    entries.push(list());
    stale.push(true);
  }
  /** Gives the block to go on from, which is an earlier one if a loop's header has learnt something. */
  const passOn = (successor: CodeBlock | undefined, index: number): number => {
    if (!successor || !tracker.outstanding.mergeInto(entries[successor.index])) return index;
    stale[successor.index] = true;
    return Math.min(index, successor.index);
  };
  for (let index = 0; index < blocks.length;) {
    if (!stale[index]) {
      index++;
      continue;
    }
    stale[index] = false;
    const block = blocks[index];
    outputs[index] = tracker.run(block, entries[index]);
    index = passOn(block.taken, passOn(block.next, index));
  }
  for (const block of blocks) block.instructions = outputs[block.index];
}

class Tracker {
  readonly outstanding: Outstanding;
  private readonly program: Program;
  private readonly imageAddresses: Code["imageAddresses"];
  private output = list<MachineInstruction>();

  constructor({ program, imageAddresses }: Code) {
    this.program = program;
    this.imageAddresses = imageAddresses;
    this.outstanding = new Outstanding(program.generation);
  }

  run({ instructions }: CodeBlock, entry: readonly Pending[]): MachineInstruction[] {
    const { outstanding } = this;
    outstanding.start(entry);
    this.output = list();
    for (let i = 0; i < instructions.length; i++) {
      const instruction = instructions[i];
      const info = this.program.instructions[instruction.opcode]!;
      if (info.behaviour === Behaviour.Wait || info.behaviour === Behaviour.WaitCounter) {
        this.honour(instruction, info);
        continue;
      }
      if (!outstanding.isEmpty) this.protect(instruction, info);
      if (outstanding.needsWait) this.flush(info.format === Format.Vinterp ? instruction : undefined);
      this.output.push(instruction);
      if (info.memory || info.unit === Unit.Lds) this.issue(instruction, info);
      else if (info.unit === Unit.Export) this.issueExport(instruction);
      else if (info.behaviour === Behaviour.LoadParameter)
        outstanding.add(Queue.Parameter, instruction.definitions[0], 1);
    }
    if (outstanding.needsWait) this.flush(undefined);
    return this.output;
  }

  private honour({ immediate }: MachineInstruction, info: OpcodeInfo): void {
    if (info.behaviour === Behaviour.WaitCounter) return this.outstanding.drain(WaitCounter.Vs);
    const { vm, exp, lgkm } = unpackWaitCounts(this.program.generation, immediate);
    if (vm === 0) this.outstanding.drain(WaitCounter.Vm);
    if (exp === 0) this.outstanding.drain(WaitCounter.Exp);
    if (lgkm === 0) this.outstanding.drain(WaitCounter.Lgkm);
  }

  private protect(instruction: MachineInstruction, info: OpcodeInfo): void {
    const { outstanding } = this;
    const { definitions, operands } = instruction;
    if (info.writes & State.Exec) outstanding.protect(EXEC, 1, true);
    for (let i = 0; i < definitions.length; i++) {
      outstanding.protect(definitions[i], this.dwords(instruction, info.definitions[i]), true);
    }
    for (let i = 0; i < operands.length; i++) {
      if (info.operands[i].size !== SizeRule.ImageAddress) {
        outstanding.protect(operands[i], this.dwords(instruction, info.operands[i]), false);
      } else
        for (const address of this.imageAddresses.get(instruction)!) outstanding.protect(address, 1, false);
    }
  }

  /** An interpolation has a field of its own for expcnt. */
  private flush(interpolation: MachineInstruction | undefined): void {
    const { limits } = this.outstanding;
    const wanted = this.outstanding.wait();
    if (interpolation) interpolation.waitExport = wanted.exp;
    if (wanted.vm < limits.vm || wanted.lgkm < limits.lgkm || (wanted.exp < limits.exp && !interpolation))
      this.addWait(wanted);
    if (wanted.vs < limits.vs) this.output.push(shortInstruction(Opcode.s_waitcnt_vscnt, [], [NULL]));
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
    const wait = shortInstruction(Opcode.s_waitcnt, [], []);
    wait.immediate = packWaitCounts(generation, counts);
    output.push(wait);
  }

  private issue(instruction: MachineInstruction, info: OpcodeInfo): void {
    const { generation } = this.program;
    const first = instruction.definitions.length > 0 ? instruction.definitions[0] : OFF;
    const size = first === OFF ? 0 : this.dwords(instruction, info.definitions[0]);
    if (info.unit === Unit.Lds) return this.outstanding.add(Queue.Lds, first, size);
    if (info.unit === Unit.Smem || info.unit === Unit.Flat)
      this.outstanding.add(Queue.Unordered, first, size);
    if (info.unit === Unit.Smem) return undefined;

    const effect = info.memory!.effect;
    if (generation === Generation.gfx6 && (effect === MemoryEffect.Store || effect === MemoryEffect.Atomic)) {
      const data = info.operands.length - 1;
      this.outstanding.add(
        Queue.StoreData,
        instruction.operands[data],
        this.dwords(instruction, info.operands[data]),
      );
    }
    return this.outstanding.add(
      size === 0 && generation >= Generation.gfx10 ? Queue.Store : Queue.Vector,
      first,
      size,
    );
  }

  private issueExport({ operands }: MachineInstruction): void {
    this.outstanding.add(Queue.Export, EXEC, 2);
    for (const register of operands) if (register !== OFF) this.outstanding.add(Queue.Export, register, 1);
  }

  private dwords(instruction: MachineInstruction, operand: OpcodeInfo["operands"][number]): number {
    return operandDwords(instruction, operand, this.program.chip, this.program.waveSize);
  }
}
