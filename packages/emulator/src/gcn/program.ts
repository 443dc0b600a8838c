/** A shader's code, decoded once, and prepared an instruction at a time as waves first reach it. */
import {
  Behaviour,
  decode,
  disassemble,
  Encoding,
  Format,
  Generation,
  HazardTracker,
  InstructionFacts,
  isVgpr,
  MemoryEffect,
  OFF,
  Unit,
  VGPR0,
  type ShaderBinary,
} from "@wavesmith/isa";
import { EmulatorError, type FaultPlace } from "../core/error.ts";
import type { Settings } from "./driver/settings.ts";
import { DeclaredRegisters } from "./register-use.ts";
import { semanticsOf } from "./semantics.ts";
import { rowOf } from "./state.ts";
import { dwordsOf, type Execute, type Site } from "./step.ts";
import { Queue } from "./waits.ts";

/** An operation that a wait counter counts, and the registers that it holds until then. */
export interface Issue {
  readonly queue: Queue;
  readonly first: number;
  readonly dwords: number;
}

export interface Step {
  readonly facts: InstructionFacts;
  /** The dword index of the instruction after this one. */
  readonly next: number;
  readonly execute: Execute;
  readonly issues: readonly Issue[];
  /** Whether it uses VGPRs in lanes that are not active. */
  readonly crossesLanes: boolean;
}

interface Listed {
  readonly facts: InstructionFacts;
  readonly next: number;
}

/** The instructions of a binary, by dword index. Words that are no instruction may be constant data. */
export class Listing {
  readonly instructions: (Listed | undefined)[];
  readonly hazards: HazardTracker;
  private readonly binary: ShaderBinary;

  constructor(binary: ShaderBinary, { chip, waveSize }: Settings) {
    const words = new Uint32Array(Uint8Array.from(binary.code).buffer, 0, binary.code.length >> 2);
    this.binary = binary;
    this.instructions = new Array<Listed | undefined>(words.length).fill(undefined);
    for (let index = 0; index < words.length;) {
      const decoded = decode(words, index, chip);
      const next = index + (decoded?.length ?? 1);
      if (decoded)
        this.instructions[index] = { facts: new InstructionFacts(decoded.instruction, chip, waveSize), next };
      index = next;
    }
    const program = this.instructions.flatMap((listed) => (listed ? [listed.facts.instruction] : []));
    this.hazards = new HazardTracker(chip, waveSize, [program]);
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

/** The steps of one dispatch. They cache descriptors, which hold only while its memory stays as it is. */
export class Program {
  readonly listing: Listing;
  private readonly settings: Settings;
  private readonly steps: (Step | undefined)[];
  private readonly declared: DeclaredRegisters;

  constructor(listing: Listing, settings: Settings) {
    this.listing = listing;
    this.settings = settings;
    this.steps = listing.instructions.map(() => undefined);
    this.declared = new DeclaredRegisters(settings);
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
    const { settings } = this;
    const site = { instruction: facts.instruction, info: facts.info, settings };
    for (const code of [...facts.reads, ...facts.writes]) this.declared.add(code);
    const shared = facts.writes.filter((code) => isVgpr(code) && code - VGPR0 >= settings.vgprs);
    const execute = shared.reduce(sharingBetweenHalves, semanticsOf(site));
    const step = { facts, next, execute, issues: issuesOf(site), crossesLanes: crossesLanes(site) };
    this.steps[index] = step;
    return step;
  }
}

function issuesOf(site: Site): Issue[] {
  const { instruction, info, settings } = site;
  const queue = queueOf(site);
  if (queue === undefined) return [];
  const { generation } = settings.chip;
  const [first = OFF] = instruction.definitions;
  const issues: Issue[] = [];
  // From GFX10 stores have a counter of their own, which guards no register.
  if (first !== OFF) issues.push({ queue, first, dwords: dwordsOf(site, info.definitions[0]) });
  else if (info.memory && (queue !== Queue.VectorMemory || generation < Generation.gfx10))
    issues.push({ queue, first, dwords: 0 });

  const isBuffer = info.format === Format.Mubuf || info.format === Format.Mtbuf;
  if (generation === Generation.gfx6 && isBuffer && info.memory && info.memory.effect !== MemoryEffect.Load) {
    issues.push({
      queue: Queue.StoreData,
      first: instruction.operands[3],
      dwords: dwordsOf(site, info.operands[3]),
    });
  }
  return issues;
}

function queueOf({ info, settings }: Site): Queue | undefined {
  switch (info.unit) {
    case Unit.Smem:
      return Queue.ScalarMemory;
    case Unit.Lds:
      return Queue.Lds;
    case Unit.Vmem:
    case Unit.Flat: {
      const isSample = info.memory?.effect === MemoryEffect.Sample;
      return isSample && settings.chip.generation >= Generation.gfx10 ? Queue.Sampler : Queue.VectorMemory;
    }
    default:
      return undefined;
  }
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
