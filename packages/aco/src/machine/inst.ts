import { Mode, type SourcePosition } from "@wavesmith/ir";
import { Encoding, MachineInstruction, type OpcodeInfo } from "@wavesmith/isa";
import { shortInstruction } from "./short-instruction.ts";
import { Kind, type Value } from "./value.ts";

/** Operations that exist only until the code is expanded. */
export enum Pseudo {
  /** A real instruction. */
  None,
  /** Defines the arguments, in the registers where the hardware leaves them. */
  Start,
  /** One operand for each predecessor in the graph that its bank follows. */
  Phi,
  /** Joins its operands into one tuple. With one operand, it is a copy. */
  Join,
  /** Takes a tuple apart. */
  Split,
  /**
   * Saves exec in the first definition and enables every lane. Each further definition is a linear VGPR that takes
   * a pair of operands: a value for the lanes that were active, and a constant for the others.
   */
  WholeWave,
  /** Gives the address of the constant data, which follows the code. */
  ConstantAddress,
  /** Stores its operand in spill slot `slot`. */
  Spill,
  Reload,
  /** Keeps memory accesses on their own side of it, and any operands alive. It emits nothing. */
  Fence,
  /** Says that the operation before it runs with helper lanes. It emits nothing. */
  Wqm,
  /** Says that helper lanes are off from here on. It emits nothing. */
  Exact,
}

/** What expansion puts directly around an instruction, where no copy or spill can come between. */
export enum Guard {
  None,
  /** Helper lanes are switched off for it. */
  LiveLanes,
  /** It waits for the wave's stores. */
  StoresDone,
  /** It waits for all of the wave's accesses to memory. */
  AccessesDone,
}

/** How an instruction is ordered with other accesses to memory. */
export interface MemoryOrder {
  readonly modes: Mode;
  /** `free`: a load that nothing can change. `load`: any other. `strict`: stores, atomics, fences and volatile loads. */
  readonly ordering: "free" | "load" | "strict";
}

export const FREE_LOAD: MemoryOrder = { modes: Mode.none, ordering: "free" };

/** One part of a parallel copy, between register codes. */
export class Move {
  readonly value: Value;
  /** Unused for a constant. */
  readonly from: number;
  readonly to: number;

  constructor(value: Value, from: number, to: number) {
    this.value = value;
    this.from = from;
    this.to = to;
  }
}

const UNASSIGNED: number[] = [];

/**
 * An instruction in SSA form. Definitions and operands come in the opcode table's order. After those may come the
 * condition code, an image's further addresses, or the old value that a DPP instruction keeps in disabled lanes.
 */
export class Inst {
  /** Undefined for a pseudo-op. */
  info: OpcodeInfo | undefined;
  readonly pseudo: Pseudo;
  definitions: Value[];
  operands: Value[];
  /** The operand whose register the first definition must start in, or -1. */
  tied: number;
  order: MemoryOrder | undefined;
  guard: Guard;
  slot: number;
  position: SourcePosition | undefined;
  /** Made on demand: most instructions have no modifiers until they are encoded. */
  machine: MachineInstruction | undefined;

  /** Bit n says that operand n is not used after this. Liveness sets it, and the next three. */
  kills: number;
  /** Bit n says that definition n is never used. */
  unused: number;
  /** The registers in use while it runs. */
  sgprDemand: number;
  vgprDemand: number;

  definitionRegisters: number[];
  operandRegisters: number[];
  /** A parallel copy that the allocator needs just before the instruction. */
  moves: Move[] | undefined;
  /** Of a join: the register where its operands have started to gather, or -1 if there was no room. */
  gatheringAt: number | undefined;

  /** It keeps both arrays, which should be `list`s. */
  constructor(info: OpcodeInfo | undefined, pseudo: Pseudo, definitions: Value[], operands: Value[]) {
    this.info = info;
    this.pseudo = pseudo;
    this.definitions = definitions;
    this.operands = operands;
    this.tied = -1;
    this.order = undefined;
    this.guard = Guard.None;
    this.slot = 0;
    this.position = undefined;
    this.machine = undefined;
    this.kills = 0;
    this.unused = 0;
    this.sgprDemand = 0;
    this.vgprDemand = 0;
    this.definitionRegisters = UNASSIGNED;
    this.operandRegisters = UNASSIGNED;
    this.moves = undefined;
    this.gatheringAt = undefined;
    for (let i = 0; i < definitions.length; i++) if (definitions[i].id >= 0) definitions[i].definer = this;
  }

  /** The modifiers of a real instruction, to read or set. */
  get modifiers(): MachineInstruction {
    return (this.machine ??= new MachineInstruction(
      this.info!.opcode,
      UNASSIGNED,
      UNASSIGNED,
      Encoding.Native,
    ));
  }

  /** Spares an instruction whose only modifier is an offset the room for the rest. */
  setOnlyOffset(offset: number): void {
    (this.machine = shortInstruction(this.info!.opcode, UNASSIGNED, UNASSIGNED)).offset = offset;
  }

  get result(): Value {
    return this.definitions[0];
  }

  /** Whether it does more than define its temporaries. */
  get hasEffect(): boolean {
    if (this.definitions.length === 0 || this.order?.ordering === "strict" || this.pseudo === Pseudo.Start)
      return true;
    return this.definitions[0].kind === Kind.Fixed;
  }

  killsOperand(position: number): boolean {
    return (this.kills & (1 << position)) !== 0;
  }

  leavesUnused(position: number): boolean {
    return (this.unused & (1 << position)) !== 0;
  }
}
