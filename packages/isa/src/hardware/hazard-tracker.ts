/**
 * Follows a stream of instructions through the hazard records. Its state is a list of open hazards: sequences
 * whose first steps have been seen. Each is packed into one integer, so states merge by plain union.
 */
import type { Target } from "../chip.ts";
import { HAZARDS } from "../generated/hazards.ts";
import type { MachineInstruction } from "../generated/machine-instruction.ts";
import { Opcode } from "../generated/opcode.ts";
import { Unit } from "../generated/vocabulary.ts";
import { InstructionFacts, isOfKind, Registers } from "./facts.ts";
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
  private readonly hazards: readonly Hazard[];

  /** It tracks only the hazards whose last step occurs in `program`. */
  constructor(target: Target, waveSize: number, program: Iterable<readonly MachineInstruction[]>) {
    const generation = typeof target === "number" ? target : target.generation;
    let unseen = HAZARDS.filter(
      (hazard) =>
        hazard.since <= generation &&
        generation <= hazard.until &&
        (hazard.waveSize ?? waveSize) === waveSize,
    );
    const seen: Hazard[] = [];
    for (const instructions of program) {
      for (const instruction of instructions) {
        const facts = new InstructionFacts(instruction, target, waveSize);
        for (const hazard of unseen) {
          if (!hazard.steps[hazard.steps.length - 1].is(facts)) continue;
          seen.push(hazard);
          unseen = unseen.filter((other) => other !== hazard);
        }
      }
    }
    this.hazards = seen;
  }

  get isEmpty(): boolean {
    return this.hazards.length === 0;
  }

  /** A hazard that the instruction would complete; of those that wait states avoid, the one that needs most. */
  firstViolation(
    state: readonly number[],
    facts: InstructionFacts,
    countsDisputed: boolean,
  ): Violation | undefined {
    let worst: Violation | undefined;
    for (const open of state) {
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

  /** The state after an instruction. */
  advance(state: readonly number[], facts: InstructionFacts): number[] {
    const next: number[] = [];
    for (const open of state) {
      const hazard = this.hazards[recordOf(open)];
      const step = hazard.steps[stepOf(open)];
      if (isBroken(hazard, step, open, facts)) continue;
      if (stepOf(open) + 1 < hazard.steps.length) {
        if (matches(step, open, facts)) takeStep(step, open, facts, next);
        // Only the first instruction to overwrite a register can race with its reader.
        if (step.uses === Registers.Writes && facts.writes.includes(registerOf(open, 0))) continue;
      }
      const aged = age(step, open, facts);
      if (aged !== undefined) addOpen(next, aged);
    }
    for (let record = 0; record < this.hazards.length; record++) {
      const [first] = this.hazards[record].steps;
      if (first.is(facts)) takeStep(first, NO_REGISTERS | (record << RECORD_SHIFT), facts, next);
    }
    return next;
  }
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

function isBroken(hazard: Hazard, step: HazardStep, open: number, facts: InstructionFacts): boolean {
  for (const isOfClass of step.unless) if (isOfClass(facts)) return true;
  return (
    hazard.endsOnOverwrite &&
    (facts.writes.includes(registerOf(open, 0)) || facts.writes.includes(registerOf(open, 1)))
  );
}

function takeStep(step: HazardStep, open: number, facts: InstructionFacts, next: number[]): void {
  const advanced = (step.keepsCounting ? open : open & -ONE_STEP) + ONE_STEP;
  if (step.needs === undefined) {
    addOpen(next, advanced);
    return;
  }
  const shift = REGISTER_SHIFTS[registerOf(open, 0) === NO_REGISTER ? 0 : 1];
  for (const code of facts.registers(step.needs)) {
    if (isOfKind(code, step.only))
      addOpen(next, step.holds ? advanced ^ ((NO_REGISTER ^ code) << shift) : advanced);
  }
}

/** Counts the instruction towards the step's limits; undefined once it reaches one. */
function age(step: HazardStep, open: number, { instruction, info }: InstructionFacts): number | undefined {
  if (step.limit === 0) return open;
  const isTranscendental = info.unit === Unit.Transcendental;
  const waitStates = instruction.opcode === Opcode.s_nop ? (instruction.immediate & 15) + 1 : 1;
  const added = step.countsValu ? Number(isTranscendental || info.unit === Unit.Valu) : waitStates;
  if (countOf(open) + added >= step.limit) return undefined;
  if (step.transcendentalLimit === 0 || !isTranscendental) return open + added;
  return transcendentalsOf(open) + 1 >= step.transcendentalLimit
    ? undefined
    : open + added + ONE_TRANSCENDENTAL;
}
