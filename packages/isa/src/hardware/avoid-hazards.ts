/** The compiler's half of the hazard records: inserts what breaks up each sequence, on every path. */
import type { Target } from "../chip.ts";
import { MachineInstruction } from "../generated/machine-instruction.ts";
import { Opcode } from "../generated/opcode.ts";
import { Behaviour, Unit } from "../generated/vocabulary.ts";
import { NULL, ZERO } from "../registers.ts";
import { InstructionFacts } from "./facts.ts";
import { addOpen, HazardTracker, type Violation } from "./hazard-tracker.ts";
import { dependencyBits } from "./immediates.ts";

export interface HazardBlock {
  readonly instructions: MachineInstruction[];
  /** The index of every block from which a wave can jump or fall to this one. */
  readonly predecessors: readonly number[];
}

const NO_DEPENDENCY_WAIT = 0xffff;

/** `blocks` are in layout order. Their instruction arrays are changed in place, so resolve branches afterwards. */
export function avoidHazards(blocks: readonly HazardBlock[], target: Target, waveSize: number): void {
  const tracker = new HazardTracker(
    target,
    waveSize,
    blocks.map(({ instructions }) => instructions),
  );
  if (!tracker.isEmpty) repairBlocks(blocks, tracker, target, waveSize);
}

function repairBlocks(
  blocks: readonly HazardBlock[],
  tracker: HazardTracker,
  target: Target,
  waveSize: number,
): void {
  const factsOf = (instruction: MachineInstruction): InstructionFacts =>
    new InstructionFacts(instruction, target, waveSize);
  const entryStates = blocks.map((): number[] => []);
  const successors = blocks.map((): number[] => []);
  blocks.forEach(({ predecessors }, index) =>
    predecessors.forEach((predecessor) => successors[predecessor].push(index)),
  );

  // Entry states only grow and are finite, so going back to a loop's header when its state grows must end.
  const isStale = blocks.map(() => true);
  for (let index = 0; index < blocks.length;) {
    let next = index + 1;
    if (isStale[index]) {
      isStale[index] = false;
      const exitState = repairBlock(
        blocks[index].instructions,
        entryStates[index],
        successors[index].length > 0,
        tracker,
        factsOf,
      );
      for (const successor of successors[index]) {
        for (const open of exitState) if (addOpen(entryStates[successor], open)) isStale[successor] = true;
        if (isStale[successor]) next = Math.min(next, successor);
      }
    }
    index = next;
  }
}

/** Returns the hazards that are open at the end of the block, or after any branch in it. */
function repairBlock(
  instructions: MachineInstruction[],
  entryState: readonly number[],
  goesOn: boolean,
  tracker: HazardTracker,
  factsOf: (instruction: MachineInstruction) => InstructionFacts,
): number[] {
  const exitState: number[] = [];
  let state = entryState;
  const worthStarting = tracker.worthStarting(instructions, goesOn);
  const original = instructions.splice(0);
  for (let i = 0; i < original.length; i++) {
    const instruction = original[i];
    if (state.length === 0 && worthStarting[i] === 0) {
      instructions.push(instruction);
      continue;
    }
    const facts = factsOf(instruction);
    let violation = tracker.firstViolation(state, facts, true);
    while (violation) {
      const { hazard } = violation;
      const fix = mitigation(violation, facts);
      state = tracker.advance(state, factsOf(fix));
      if (waitsByItself(facts, hazard.fix)) instruction.waitVector = 0;
      else append(instructions, fix);
      violation = tracker.firstViolation(state, facts, true);
      if (violation?.hazard === hazard)
        throw new Error(`the fix of the hazard ${hazard.name} does not end it`);
    }
    state = tracker.advance(state, facts, worthStarting[i]);
    instructions.push(instruction);
    if (facts.info.unit === Unit.Branch) exitState.push(...state);
  }
  return exitState.concat(state);
}

function waitsByItself({ info }: InstructionFacts, fix: Violation["hazard"]["fix"]): boolean {
  return fix === "va_vdst" && info.behaviour === Behaviour.LoadParameter;
}

/** Two waits on dependency counters in a row become one. */
function append(instructions: MachineInstruction[], fix: MachineInstruction): void {
  const last = instructions.at(-1);
  if (fix.opcode === Opcode.s_waitcnt_depctr && last?.opcode === fix.opcode) last.immediate &= fix.immediate;
  else instructions.push(fix);
}

function mitigation(
  { hazard: { fix }, waitStates }: Violation,
  { instruction: { operands }, generation }: InstructionFacts,
): MachineInstruction {
  switch (fix) {
    case "wait_states":
      return withImmediate(Opcode.s_nop, waitStates - 1);
    case "vector_nop":
      return new MachineInstruction(Opcode.v_nop);
    case "scalar_move":
      return new MachineInstruction(Opcode.s_mov_b32, [NULL], [ZERO]);
    case "move_source":
      return new MachineInstruction(Opcode.v_mov_b32, [operands[0]], [operands[0]]);
    case "store_wait":
      return new MachineInstruction(Opcode.s_waitcnt_vscnt, [], [NULL]);
    default:
      return withImmediate(Opcode.s_waitcnt_depctr, NO_DEPENDENCY_WAIT & ~dependencyBits(generation, fix));
  }
}

function withImmediate(opcode: Opcode, immediate: number): MachineInstruction {
  const instruction = new MachineInstruction(opcode);
  instruction.immediate = immediate;
  return instruction;
}
