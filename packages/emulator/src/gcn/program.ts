/** A shader's code, decoded once, and prepared an instruction at a time as waves first reach it. */
import {
  Behaviour,
  decode,
  disassemble,
  Encoding,
  Format,
  HazardTracker,
  InstructionFacts,
  isVgpr,
  MemoryEffect,
  MemorySpace,
  POPS_EXITING_WAVE_ID,
  VGPR0,
  type ShaderBinary,
} from "@wavesmith/isa";
import { EmulatorError, type FaultPlace } from "../core/error.ts";
import type { Settings } from "./driver/settings.ts";
import { HazardStates, HazardTransitions } from "./hazard-states.ts";
import { issuesOf } from "./issues.ts";
import { DeclaredRegisters } from "./register-use.ts";
import { semanticsOf } from "./semantics.ts";
import { rowOf } from "./state.ts";
import type { Execute, Site } from "./step.ts";
import type { Issue } from "./waits.ts";

export interface Step {
  readonly facts: InstructionFacts;
  /** Those that it reads or writes. */
  readonly registers: readonly number[];
  /** The dword index of the instruction after this one. */
  readonly next: number;
  readonly execute: Execute;
  readonly issues: readonly Issue[];
  /** Whether it uses VGPRs in lanes that are not active. */
  readonly crossesLanes: boolean;
  /** The count that it first waits for `expcnt` to reach, if it does. */
  readonly exportWait: number | undefined;
  readonly hazards: HazardTransitions;
}

interface Listed {
  readonly facts: InstructionFacts;
  readonly next: number;
}

/** The instructions of a binary, by dword index. Words that are no instruction may be constant data. */
export class Listing {
  readonly instructions: (Listed | undefined)[];
  readonly hazards: HazardStates;
  /** Whether it may write memory that other waves see. */
  readonly writesMemory: boolean;
  readonly binary: ShaderBinary;
  readonly settings: Settings;

  constructor(binary: ShaderBinary, settings: Settings) {
    const { chip, waveSize } = settings;
    const words = new Uint32Array(
      Uint8Array.from(binary.code).buffer,
      0,
      (binary.dataOffset ?? binary.code.length) >> 2,
    );
    this.binary = binary;
    this.settings = settings;
    this.instructions = new Array<Listed | undefined>(words.length).fill(undefined);
    for (let index = 0; index < words.length;) {
      const decoded = decode(words, index, chip);
      const next = index + (decoded?.length ?? 1);
      if (decoded)
        this.instructions[index] = { facts: new InstructionFacts(decoded.instruction, chip, waveSize), next };
      index = next;
    }
    const program = this.instructions.flatMap((listed) => (listed ? [listed.facts] : []));
    this.hazards = new HazardStates(
      new HazardTracker(chip, waveSize, [program.map((facts) => facts.instruction)]),
    );
    this.writesMemory = program.some(writesMemory);
  }

  place(index: number): FaultPlace {
    const { code, target, waveSize, sourceMap } = this.binary;
    const address = 4 * index;
    const source = sourceMap.findLast(({ offset }) => offset <= address);
    const listed = this.instructions[index];
    const text = listed && disassemble(code.slice(address, 4 * listed.next), { target, waveSize });
    return { instruction: text?.trim(), address, file: source?.file, line: source?.line };
  }
}

/** The steps of one dispatch or draw. They cache descriptors, which hold only while its memory stays as it is. */
export class Program {
  readonly listing: Listing;
  private readonly steps: (Step | undefined)[];
  private readonly declared: DeclaredRegisters;

  constructor(listing: Listing) {
    this.listing = listing;
    this.steps = listing.instructions.map(() => undefined);
    this.declared = new DeclaredRegisters(listing.settings);
  }

  step(index: number): Step {
    return this.steps[index] ?? this.prepare(index);
  }

  private prepare(index: number): Step {
    const listed = this.listing.instructions[index];
    if (!listed) {
      const isInside = index >= 0 && index < this.steps.length;
      throw new EmulatorError(
        "bad-program",
        isInside ? "no instruction starts at this address" : "the wave has left the code",
      );
    }
    const { facts, next } = listed;
    const { settings } = this.listing;
    const site = { instruction: facts.instruction, info: facts.info, settings };
    const registers = [...new Set([...facts.reads, ...facts.writes])];
    for (const code of registers) this.declared.add(code);
    const shared = facts.writes.filter((code) => isVgpr(code) && code - VGPR0 >= settings.vgprs);
    const execute = shared.reduce(sharingBetweenHalves, semanticsOf(site));
    const step: Step = {
      facts,
      registers,
      next,
      execute: site.instruction.operands.includes(POPS_EXITING_WAVE_ID) ? polling(execute) : execute,
      issues: issuesOf(site),
      crossesLanes: crossesLanes(site),
      exportWait: site.info.format === Format.Vinterp ? site.instruction.waitExport : undefined,
      hazards: new HazardTransitions(this.listing.hazards, facts),
    };
    this.steps[index] = step;
    return step;
  }
}

function writesMemory({ info: { memory } }: InstructionFacts): boolean {
  const writes = memory?.effect === MemoryEffect.Store || memory?.effect === MemoryEffect.Atomic;
  return writes && memory.space !== MemorySpace.Scratch;
}

function polling(execute: Execute): Execute {
  return (wave) => {
    wave.setScalar(POPS_EXITING_WAVE_ID, 0, wave.port.exitingWaveId(wave), 0);
    execute(wave);
  };
}

function crossesLanes({ instruction: { encoding }, info: { behaviour } }: Site): boolean {
  const isDpp = [Encoding.Dpp, Encoding.Dpp8, Encoding.Vop3Dpp, Encoding.Vop3Dpp8].includes(encoding);
  const { ReadLane, WriteLane, PermuteRow, PermuteCrossRow, PermuteHalves } = Behaviour;
  return (
    isDpp || [ReadLane, WriteLane, PermuteRow, PermuteCrossRow, PermuteHalves].some((it) => it === behaviour)
  );
}

/** A shared VGPR has 32 lanes, so what one half of the wave writes, the other sees. */
function sharingBetweenHalves(execute: Execute, code: number): Execute {
  const row = rowOf(code);
  return (wave) => {
    const before = wave.i32.slice(row, row + 32);
    const poisonBefore = wave.poison[row >> 5];
    execute(wave);
    let changedInLow = wave.poison[row >> 5] ^ poisonBefore;
    for (let lane = 0; lane < 32; lane++)
      if (wave.i32[row + lane] !== before[lane]) changedInLow |= 1 << lane;
    wave.copyLanes(row + 32, row, 0, changedInLow);
    wave.copyLanes(row, row + 32, 0, -1);
  };
}
