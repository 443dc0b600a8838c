/** The tests in defs/amd/hazards.yaml that look at an instruction's modifiers. */
import { Encoding } from "../encoding.ts";

import { AtomicOperation, Behaviour, MemorySpace, SizeRule, WaitCounter } from "../generated/vocabulary.ts";
import { unpackWaitCounts } from "../wait-counts.ts";
import { EXEC_HI, NULL } from "../registers.ts";
import { Registers, type InstructionFacts } from "./facts.ts";
import { dependencyBits, isReleaseMessage, type DependencyCounter } from "./immediates.ts";

const WAIT_COUNTERS = { vm: WaitCounter.Vm, vs: WaitCounter.Vs, lgkm: WaitCounter.Lgkm };

/** An NSA instruction has the first address in its two base dwords, and four more in each further dword. */
const ADDRESSES_IN_THREE_DWORDS = 5;

/** Whether the instruction waits for a counter to reach zero. */
export function drains(
  { instruction, info, generation }: InstructionFacts,
  counter: "vm" | "vs" | "lgkm" | DependencyCounter,
): boolean {
  const isDependency = counter !== "vm" && counter !== "vs" && counter !== "lgkm";
  switch (info.behaviour) {
    case Behaviour.WaitIdle:
      return true;
    case Behaviour.WaitDependencies:
      return isDependency && (instruction.immediate & dependencyBits(generation, counter)) === 0;
    case Behaviour.Wait:
      return (
        (counter === "vm" || counter === "lgkm") &&
        unpackWaitCounts(generation, instruction.immediate)[counter] === 0
      );
    case Behaviour.WaitCounter:
      return (
        !isDependency &&
        info.counter === WAIT_COUNTERS[counter] &&
        instruction.immediate === 0 &&
        instruction.operands[0] === NULL
      );
    case Behaviour.LoadParameter:
      return counter === "va_vdst" && instruction.waitVector === 0;
    default:
      return false;
  }
}

export function dpp({ instruction }: InstructionFacts): boolean {
  return instruction.encoding === Encoding.Dpp;
}

export function gds({ instruction }: InstructionFacts): boolean {
  return instruction.gds;
}

export function ldsByM0({ instruction, info: { memory } }: InstructionFacts): boolean {
  return instruction.lds || (memory?.space === MemorySpace.Lds && memory.addsLane);
}

/** A buffer store with an SGPR offset, or an image store with a full descriptor, has a cycle to spare. */
export function wideStore(facts: InstructionFacts): boolean {
  const { instruction, info } = facts;
  const space = info.memory?.space;
  if (space === MemorySpace.Buffer && instruction.operands[2] <= EXEC_HI) return false;
  if (space === undefined || space === MemorySpace.Lds || (space === MemorySpace.Image && !instruction.r128))
    return false;
  return facts.registers(Registers.Data).length > 2;
}

export function floatAtomic({ info }: InstructionFacts): boolean {
  const { Fadd, Fmin, Fmax, Fcmpxchg } = AtomicOperation;
  const atomic = info.memory?.atomic;
  return atomic === Fadd || atomic === Fmin || atomic === Fmax || atomic === Fcmpxchg;
}

export function nsa({ instruction }: InstructionFacts): boolean {
  return instruction.addresses !== undefined;
}

export function longNsa({ instruction }: InstructionFacts): boolean {
  return instruction.addresses !== undefined && instruction.addresses.length > ADDRESSES_IN_THREE_DWORDS;
}

export function offsetBit1Or2({ instruction }: InstructionFacts): boolean {
  return (instruction.offset & 6) !== 0;
}

export function releasesVgprs({ instruction, info, generation }: InstructionFacts): boolean {
  return info.behaviour === Behaviour.SendMessage && isReleaseMessage(generation, instruction.immediate);
}

export function matrix({ info }: InstructionFacts): boolean {
  return info.definitions[0]?.size === SizeRule.Matrix;
}
