/**
 * Brings loads of neighbouring uniforms and push constants together across control flow, for opt-merge-accesses
 * to make one load of them. What is gathered stays in scalar registers for longer, so there is a budget.
 */
import { Mode, Op, type Block, type Instr, type Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { isResizable } from "./accesses/explicit-access.ts";
import { Member } from "./accesses/groups.ts";
import { CONSTANT_MODES, endOf, firstOf, splitIntoRuns } from "./accesses/runs.ts";

export interface GatherOptions {
  readonly words: number;
}

/** This bounds the searches for a place to gather at. */
const MOST_TRIED = 32;

class Load extends Member {
  /** Loads in one stretch of straight code merge without help. */
  readonly stretch: number;
  /** Every load of its buffer, in program order. */
  readonly peers: readonly Load[];

  constructor(instr: Instr, stretch: number, peers: readonly Load[]) {
    super(instr);
    this.stretch = stretch;
    this.peers = peers;
    this.order = peers.length;
  }
}

function optGatherConstants(shader: Shader, { words }: GatherOptions): boolean {
  if (!shader.mayContain(Op.load_ubo) && !shader.mayContain(Op.load_push_constant)) return false;
  if (!shader.mayContain(Op.if)) return false;
  const candidates = findLoads(shader)
    .filter((loads) => loads[0].stretch !== loads[loads.length - 1].stretch)
    .flatMap((loads) => splitIntoRuns(loads))
    .map((run) => ({
      run,
      saved: new Set(run.map((load) => load.stretch)).size - 1,
      size: (endOf(run) - run[0].start) / 4,
    }))
    .filter(({ saved }) => saved > 0)
    .sort((left, right) => right.saved / right.size - left.saved / left.size);

  let wordsLeft = words;
  for (const { run, size } of candidates.slice(0, MOST_TRIED)) {
    if (size <= wordsLeft && gather(run)) wordsLeft -= size;
  }
  return wordsLeft < words;
}

export const OPT_GATHER_CONSTANTS = definePass<GatherOptions>({
  name: "opt-gather-constants",
  doc: "Moves loads of neighbouring uniforms and push constants to one place, so that they can merge.",
  options: { words: { kind: "integer", default: 32, doc: "The most words to gather in all." } },
  run: optGatherConstants,
});

/** The loads of words at constant offsets, by buffer. */
function findLoads(shader: Shader): Load[][] {
  const byBuffer = new Map<number, Load[]>();
  let stretch = 0;
  const visit = (block: Block): void => {
    for (let instr = block.first; instr; instr = instr.next) {
      const { space, effect, writes } = instr.info;
      if (effect === "side-effects" && !writes) stretch++;
      for (let i = 0; i < instr.bodies.length; i++) {
        visit(instr.bodies[i]);
        stretch++;
      }
      const buffer = space & CONSTANT_MODES ? constantBuffer(shader, instr) : undefined;
      if (buffer === undefined) continue;
      const loads = byBuffer.get(buffer) ?? [];
      byBuffer.set(buffer, loads);
      loads.push(new Load(instr, stretch, loads));
    }
  };
  visit(shader.body);
  return [...byBuffer.values()];
}

/** A number for the buffer that a load reads, if that and its offset are constant. */
function constantBuffer(shader: Shader, load: Instr): number | undefined {
  const { offsetSource, resourceSource } = load.info;
  if (load.bits !== 32 || !isResizable(load) || !load.sources[offsetSource!].isConstant) return undefined;
  if (resourceSource === undefined) return -1;
  const { op, variable, sources } = load.sources[resourceSource];
  if (op !== Op.resource_index || !sources[0].isConstant) return undefined;
  return sources[0].id * shader.variableBound + variable!.id;
}

/** Moves a run to the last place that comes before all its loads, if the buffer is known to be bound there. */
function gather(run: readonly Load[]): boolean {
  const first = firstOf(run);
  let place = first.instr;
  for (const { instr } of run) {
    while (!place.block!.encloses(instr.block)) place = place.block!.owner!;
  }
  const block = place.block!;
  const witness = run[0].peers.find((load) => load.order <= first.order && load.instr.block!.encloses(block));
  const { space, resourceSource } = first.instr.info;
  if (!witness && space !== Mode.push_constant) return false;

  for (const { instr } of run) {
    if (resourceSource !== undefined) instr.setSource(resourceSource, witness!.instr.sources[resourceSource]);
    if (instr !== place) instr.moveTo(block, place);
  }
  return true;
}
