/** Which hazards each opcode may take part in, so that most instructions need no closer look. */
import type { Target } from "../chip.ts";
import { HAZARDS } from "../generated/hazards.ts";
import type { Opcode } from "../generated/opcode.ts";
import type { InstructionSet } from "../opcode-info.ts";
import { instructionSet } from "../tables.ts";
import { mayHave } from "./facts.ts";
import type { Hazard } from "./hazard.ts";

/** Sets of hazards, with a bit for each of an index's: those whose first, second and last step an opcode may be. */
export interface Roles {
  readonly first: number;
  readonly second: number;
  readonly last: number;
}

const indexes = { 32: new Map<Target, HazardIndex>(), 64: new Map<Target, HazardIndex>() };

export class HazardIndex {
  /** Those of one generation and wave size. */
  readonly hazards: readonly Hazard[];
  readonly instructions: InstructionSet;
  private readonly roles: (Roles | undefined)[];

  static of(target: Target, waveSize: number): HazardIndex {
    const known = indexes[waveSize === 32 ? 32 : 64];
    let index = known.get(target);
    if (!index) known.set(target, (index = new HazardIndex(target, waveSize)));
    return index;
  }

  private constructor(target: Target, waveSize: number) {
    const generation = typeof target === "number" ? target : target.generation;
    this.hazards = HAZARDS.filter(
      (hazard) =>
        hazard.since <= generation &&
        generation <= hazard.until &&
        (hazard.waveSize ?? waveSize) === waveSize,
    );
    this.instructions = instructionSet(target);
    this.roles = new Array<Roles | undefined>(this.instructions.length).fill(undefined);
  }

  rolesOf(opcode: Opcode): Roles {
    return (this.roles[opcode] ??= {
      first: this.withStep(opcode, 0),
      second: this.withStep(opcode, 1),
      last: this.withStep(opcode, -1),
    });
  }

  private withStep(opcode: Opcode, position: number): number {
    const info = this.instructions[opcode]!;
    return this.hazards.reduce((set, { steps }, record) => {
      const { mayBe, needs, only } = steps.at(position)!;
      return mayBe({ info }) && (needs === undefined || mayHave(info, needs, only))
        ? set | (1 << record)
        : set;
    }, 0);
  }
}
