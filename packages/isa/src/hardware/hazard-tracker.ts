/**
 * Follows a stream of instructions through the hazard records. Its state is a list of open hazards: sequences
 * whose first steps have been seen. Each is packed into one integer, so states merge by plain union.
 */
import { lowestBit } from "@wavesmith/numerics";
import type { Target } from "../chip.ts";
import type { MachineInstruction } from "../generated/machine-instruction.ts";
import { Opcode } from "../generated/opcode.ts";
import { Unit } from "../generated/vocabulary.ts";
import { InstructionFacts, isOfKind, Registers } from "./facts.ts";
import { HazardIndex } from "./hazard-index.ts";
import type { Hazard, HazardStep } from "./hazard.ts";

export interface Violation {
  readonly hazard: Hazard;
  /** How many more wait states would avoid it, where any would. */
  readonly waitStates: number;
}

// An open hazard's fields, from bit 0: count (4), transcendentals (2), next step (2), record (5), registers (9 each).
const ONE_TRANSCENDENTAL = 1 << 4;
const ONE_STEP = 1 << 6;
const RECORD_SHIFT = 8;
const REGISTER_SHIFTS = [13, 22];
/** A code that no register has. */
const NO_REGISTER = 255;
const NO_REGISTERS = (NO_REGISTER << REGISTER_SHIFTS[0]) | (NO_REGISTER << REGISTER_SHIFTS[1]);

const countOf = (open: number): number => open & 15;
const transcendentalsOf = (open: number): number => (open >> 4) & 3;
const stepOf = (open: number): number => (open >> 6) & 3;
const recordOf = (open: number): number => (open >> RECORD_SHIFT) & 31;
const registerOf = (open: number, slot: number): number => (open >> REGISTER_SHIFTS[slot]) & 511;

export class HazardTracker {
  private readonly index: HazardIndex;
  private readonly hazards: readonly Hazard[];
  /** A bit for each hazard. */
  private readonly tracked: number;

  /** It tracks only the hazards whose last step occurs in `program`, and whose first step may. */
  constructor(target: Target, waveSize: number, program: Iterable<readonly MachineInstruction[]>) {
    this.index = HazardIndex.of(target, waveSize);
    this.hazards = this.index.hazards;
    let mayStart = 0;
    let mayEnd = 0;
    const blocks = Array.from(program);
    for (const instructions of blocks) {
      for (let i = 0; i < instructions.length; i++) {
        const { first, last } = this.index.rolesOf(instructions[i].opcode);
        mayStart |= first;
        mayEnd |= last;
      }
    }
    let unproven = mayStart & mayEnd;
    for (const instructions of blocks) {
      for (let i = 0; i < instructions.length && unproven !== 0; i++) {
        const candidates = this.index.rolesOf(instructions[i].opcode).last & unproven;
        if (candidates !== 0)
          unproven &= ~this.endedBy(new InstructionFacts(instructions[i], target, waveSize), candidates);
      }
    }
    this.tracked = mayStart & mayEnd & ~unproven;
  }

  private endedBy(facts: InstructionFacts, candidates: number): number {
    let ended = 0;
    for (let rest = candidates; rest !== 0; rest &= rest - 1) {
      const { steps } = this.hazards[lowestBit(rest)];
      if (steps[steps.length - 1].is(facts)) ended |= rest & -rest;
    }
    return ended;
  }

  get isEmpty(): boolean {
    return this.tracked === 0;
  }

  /**
   * For each instruction of a block, the hazards that are worth starting there: those whose second step may follow
   * soon enough, in the block or, if `goesOn`, after it.
   */
  worthStarting(instructions: readonly MachineInstruction[], goesOn: boolean): number[] {
    const { index, hazards, tracked } = this;
    const sets = new Array<number>(instructions.length).fill(0);
    // Distances are from the block's end, in instructions and in VALUs. Each hazard has that of its next second step.
    const secondAt = hazards.map((): number => (goesOn ? 0 : -1));
    let all = 0;
    let valus = 0;
    for (let i = instructions.length - 1; i >= 0; i--) {
      const { opcode } = instructions[i];
      const { first, second } = index.rolesOf(opcode);
      for (let rest = first & tracked; rest !== 0; rest &= rest - 1) {
        const record = lowestBit(rest);
        const { limit, countsValu } = hazards[record].steps[1];
        const between = (countsValu ? valus : all) - secondAt[record];
        if (secondAt[record] >= 0 && (limit === 0 || between < limit)) sets[i] |= rest & -rest;
      }
      all++;
      const { unit } = index.instructions[opcode]!;
      if (isValu(unit)) valus++;
      // Anything may come after a branch.
      for (
        let rest = unit === Unit.Branch && goesOn ? tracked : second & tracked;
        rest !== 0;
        rest &= rest - 1
      ) {
        const record = lowestBit(rest);
        secondAt[record] = hazards[record].steps[1].countsValu ? valus : all;
      }
    }
    return sets;
  }

  /** A hazard that the instruction would complete; of those that wait states avoid, the one that needs most. */
  firstViolation(
    state: readonly number[],
    facts: InstructionFacts,
    countsDisputed: boolean,
  ): Violation | undefined {
    const { last } = this.index.rolesOf(facts.info.opcode);
    let worst: Violation | undefined;
    for (let i = 0; i < state.length; i++) {
      const open = state[i];
      if (!(last & (1 << recordOf(open)))) continue;
      const hazard = this.hazards[recordOf(open)];
      const step = hazard.steps[stepOf(open)];
      if (stepOf(open) + 1 < hazard.steps.length || !matches(step, open, facts)) continue;
      if (!countsDisputed && hazard.disputed?.(facts)) continue;
      const waitStates = step.limit - countOf(open);
      if (hazard.fix !== "wait_states") return { hazard, waitStates };
      if (!worst || waitStates > worst.waitStates) worst = { hazard, waitStates };
    }
    return worst;
  }

  /** The state after an instruction, which starts none but the hazards in `wanted`. */
  advance(state: readonly number[], facts: InstructionFacts, wanted = this.tracked): number[] {
    const next: number[] = [];
    // Neighbours are often at one step of one hazard, and then the same instructions end them.
    let lastStep: HazardStep | undefined;
    let isEnded = false;
    for (let i = 0; i < state.length; i++) {
      const open = state[i];
      const hazard = this.hazards[recordOf(open)];
      const step = hazard.steps[stepOf(open)];
      if (step !== lastStep) isEnded = ends((lastStep = step), facts);
      if (isEnded || (hazard.endsOnOverwrite && overwrites(facts, open))) continue;
      if (stepOf(open) + 1 < hazard.steps.length) {
        if (matches(step, open, facts)) takeStep(step, open, facts, taken);
        // Only the first instruction to overwrite a register can race with its reader.
        if (step.uses === Registers.Writes && facts.writes.includes(registerOf(open, 0))) continue;
      }
      // Hazards that differ still do once they have aged.
      const aged = age(step, open, facts);
      if (aged !== undefined) next.push(aged);
    }
    for (let rest = this.index.rolesOf(facts.info.opcode).first & wanted; rest !== 0; rest &= rest - 1) {
      const record = lowestBit(rest);
      const first = this.hazards[record].steps[0];
      if (first.is(facts)) takeStep(first, NO_REGISTERS | (record << RECORD_SHIFT), facts, taken);
    }
    while (taken.length > 0) addOpen(next, taken.pop()!);
    return next;
  }
}

/** The steps that the current instruction takes, until they join the state. */
const taken: number[] = [];

function isValu(unit: Unit): boolean {
  return unit === Unit.Valu || unit === Unit.Transcendental;
}

/** Returns whether the state lacked it. */
export function addOpen(state: number[], open: number): boolean {
  if (state.includes(open)) return false;
  state.push(open);
  return true;
}

function matches(step: HazardStep, open: number, facts: InstructionFacts): boolean {
  if (!step.is(facts)) return false;
  if (step.uses === undefined) return true;
  const used = facts.registers(step.uses);
  return (
    used.includes(registerOf(open, 0)) &&
    (registerOf(open, 1) === NO_REGISTER || used.includes(registerOf(open, 1)))
  );
}

function ends({ unless }: HazardStep, facts: InstructionFacts): boolean {
  for (let i = 0; i < unless.length; i++) if (unless[i](facts)) return true;
  return false;
}

function overwrites({ writes }: InstructionFacts, open: number): boolean {
  return writes.includes(registerOf(open, 0)) || writes.includes(registerOf(open, 1));
}

function takeStep(step: HazardStep, open: number, facts: InstructionFacts, next: number[]): void {
  const advanced = (step.keepsCounting ? open : open & -ONE_STEP) + ONE_STEP;
  if (step.needs === undefined) {
    next.push(advanced);
    return;
  }
  const shift = REGISTER_SHIFTS[registerOf(open, 0) === NO_REGISTER ? 0 : 1];
  for (const code of facts.registers(step.needs)) {
    if (isOfKind(code, step.only))
      next.push(step.holds ? advanced ^ ((NO_REGISTER ^ code) << shift) : advanced);
  }
}

/** Counts the instruction towards the step's limits; undefined once it reaches one. */
function age(step: HazardStep, open: number, { instruction, info }: InstructionFacts): number | undefined {
  if (step.limit === 0) return open;
  const isTranscendental = info.unit === Unit.Transcendental;
  const waitStates = instruction.opcode === Opcode.s_nop ? (instruction.immediate & 15) + 1 : 1;
  const added = step.countsValu ? Number(isValu(info.unit)) : waitStates;
  if (countOf(open) + added >= step.limit) return undefined;
  if (step.transcendentalLimit === 0 || !isTranscendental) return open + added;
  return transcendentalsOf(open) + 1 >= step.transcendentalLimit
    ? undefined
    : open + added + ONE_TRANSCENDENTAL;
}
