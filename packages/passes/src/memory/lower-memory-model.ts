/**
 * Replaces the barriers' make-visible and make-available with `coherent` on the reads that may follow and the
 * writes that may come before. Run it ahead of opt-access, whose inferred flags would exempt accesses.
 */
import { Access, Attribute, canReorder, Mode, Op, Semantics } from "@wavesmith/ir";
import { OpSet, walkOps, type Block, type Instr, type Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { modesRead, modesWritten } from "./accesses.ts";

export const LOWER_MEMORY_MODEL = definePass({
  name: "lower-memory-model",
  doc: "Replaces the make-visible and make-available semantics of barriers with coherent accesses.",
  run: lowerMemoryModel,
});

interface Direction {
  readonly semantics: Semantics;
  readonly start: "first" | "last";
  readonly step: "next" | "previous";
  readonly modesAffected: (instr: Instr) => Mode;
}

const DIRECTIONS: readonly Direction[] = [
  { semantics: Semantics.make_visible, start: "first", step: "next", modesAffected: modesRead },
  { semantics: Semantics.make_available, start: "last", step: "previous", modesAffected: modesWritten },
];

const EXEMPT = Access.coherent | Access.non_readable | Access.non_writeable;

const BARRIERS = OpSet.where((info) => info.sync === "from-attributes");

function lowerMemoryModel(shader: Shader): boolean {
  if (!shader.mayContainAny(BARRIERS)) return false;
  const barriers: Instr[] = [];
  walkOps(shader.body, BARRIERS, (barrier) => barriers.push(barrier));

  let changed = false;
  for (const direction of DIRECTIONS) {
    const sources = barriers.filter((barrier) => barrier.get(Attribute.semantics) & direction.semantics);
    if (sources.length === 0) continue;
    spread(shader.body, Mode.none, direction, modesWithin(sources));
    for (const barrier of sources) {
      barrier.set(Attribute.semantics, barrier.get(Attribute.semantics) & ~direction.semantics);
    }
    changed = true;
  }
  return changed;
}

/** The modes of each barrier, and for each if and loop those of the barriers in it. */
function modesWithin(barriers: readonly Instr[]): Map<Instr, Mode> {
  const within = new Map<Instr, Mode>();
  for (const barrier of barriers) {
    const modes = barrier.get(Attribute.modes);
    for (let holder: Instr | undefined = barrier; holder; holder = holder.block!.owner) {
      const known = within.get(holder) ?? Mode.none;
      if ((known | modes) === known) break;
      within.set(holder, known | modes);
    }
  }
  return within;
}

function spread(block: Block, modes: Mode, direction: Direction, within: Map<Instr, Mode>): void {
  for (let instr = block[direction.start]; instr; instr = instr[direction.step]) {
    const modesAfter = modes | (within.get(instr) ?? Mode.none);
    for (const body of instr.bodies) {
      const repeats = instr.op === Op.loop && !body.endsInBreak;
      spread(body, repeats ? modesAfter : modes, direction, within);
    }
    if (modes & direction.modesAffected(instr) && instr.has(Attribute.access)) {
      const access = instr.get(Attribute.access);
      if (!(access & EXEMPT) && !canReorder(instr)) instr.set(Attribute.access, access | Access.coherent);
    }
    modes = modesAfter;
  }
}
