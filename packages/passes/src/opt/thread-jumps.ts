/**
 * Merges an if into the one just ahead of it, when an arm of the first decides the second: the two have one
 * condition, or the second tests a phi with a constant source. Short-circuit logic and exits from several levels
 * leave such flags. Nothing but a lone break is ever copied, so every instruction runs for the lanes that it did.
 */
import { Builder, list, Op, type Block, type Instr, type Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { blockOfUse, canonicaliseIf, joinArms, moveTail, swapArms } from "../frame/structure.ts";

/** A merge may nest the second if more deeply. Past this depth, it is not worth the time. */
const DEEPEST_MERGE = 32;
/** Each merge visits every phi of the first if and adds to them, so a long chain must be cut somewhere. */
const MOST_PHIS = 64;

export function optThreadJumps(shader: Shader): boolean {
  return shader.mayContain(Op.if) && threadBlock(new Builder(shader), shader.body, 0);
}

export const OPT_THREAD_JUMPS = definePass({
  name: "opt-thread-jumps",
  doc: "Merges an if into the one ahead of it, where that one decides its condition.",
  run: optThreadJumps,
});

function threadBlock(b: Builder, block: Block, depth: number): boolean {
  let changed = false;
  for (let instr = block.first; instr; instr = instr.next) {
    const { bodies } = instr;
    for (let i = 0; i < bodies.length; i++) changed = threadBlock(b, bodies[i], depth + 1) || changed;
    if (instr.op !== Op.if) continue;
    const merged = merge(b, instr, depth);
    if (merged) changed = true;
    instr = merged ?? instr;
    if (changed) canonicaliseIf(b, instr);
  }
  return changed;
}

/** Returns the earlier if, when `later` has gone into it. */
function merge(b: Builder, later: Instr, depth: number): Instr | undefined {
  const negation = later.sources[0].op === Op.inot ? later.sources[0] : undefined;
  const tested = negation?.sources[0] ?? later.sources[0];
  let earlier = later.previous === negation && negation?.useCount === 1 ? negation.previous : later.previous;
  let isFlag = false;
  for (let phis = 0; earlier?.op === Op.phi && phis < MOST_PHIS; phis++) {
    isFlag ||= earlier === tested;
    earlier = earlier.previous;
  }
  if (earlier?.op !== Op.if || earlier.bodies[0].endsInBreak || earlier.bodies[1].endsInBreak)
    return undefined;

  const conditions = isFlag ? [...tested.sources] : decidedBy(b, earlier.sources[0], tested);
  if (!conditions) return undefined;
  const taken = list(armTaken(conditions[0], negation), armTaken(conditions[1], negation));
  if (taken[0] === taken[1]) return undefined;
  const open = taken.indexOf(undefined);
  if (open >= 0 && (depth >= DEEPEST_MERGE || !isCopyable(later.bodies[taken[1 - open]!]))) return undefined;

  if (negation) {
    swapArms(later, tested);
    if (negation.useCount === 0) negation.remove();
  }
  moveInto(b, earlier, later, conditions, open);
  if (open >= 0) canonicaliseIf(b, merge(b, later, depth + 1) ?? later);
  return earlier;
}

/** The arm that an if takes on a condition, or on its negation, if that is constant. */
function armTaken(condition: Instr, negation: Instr | undefined): number | undefined {
  if (!condition.isConstant) return undefined;
  const holds = negation ? condition.low === 0 : condition.low !== 0;
  return holds ? 0 : 1;
}

/** What `tested` is in each arm of an if on `condition`. */
function decidedBy(b: Builder, condition: Instr, tested: Instr): Instr[] | undefined {
  if (tested === condition) return [b.bool(true), b.bool(false)];
  return condition.op === Op.inot && condition.sources[0] === tested
    ? [b.bool(false), b.bool(true)]
    : undefined;
}

function isCopyable(body: Block): boolean {
  return !body.first || body.first.op === Op.break;
}

/** `conditions` has the later if's condition for each arm of the earlier; in arm `open`, if any, it is not constant. */
function moveInto(
  b: Builder,
  earlier: Instr,
  later: Instr,
  conditions: readonly Instr[],
  open: number,
): void {
  const earlierPhis = earlier.exitPhis();
  const laterPhis = later.exitPhis();
  const [first, second] = earlier.bodies.map((body, arm) => {
    if (arm === open) {
      later.moveTo(body);
      b.position = later.position;
      return laterPhis.map((phi) => joinArms(b, later, phi.sources[0], phi.sources[1]));
    }
    const taken = conditions[arm].low ? 0 : 1;
    if (open < 0) moveTail(later.bodies[taken].first, body);
    else if (later.bodies[taken].first) copyBreak(b.moveToEnd(body), later.bodies[taken].first);
    return laterPhis.map((phi) => phi.sources[taken]);
  });
  if (open < 0) later.remove();
  laterPhis.forEach((phi, i) => {
    phi.setSource(0, first[i]);
    phi.setSource(1, second[i]);
  });
  for (const phi of earlierPhis) useSourcesInArms(phi, earlier);
}

function copyBreak(b: Builder, jump: Instr): void {
  const loop = jump.block!.innermostLoop()!;
  const { breaks } = loop.bodies[0];
  const position = breaks.indexOf(jump);
  b.position = jump.position;
  b.break();
  for (const phi of loop.exitPhis()) phi.setSource(breaks.length - 1, phi.sources[position]);
}

/** Code that has moved into an arm can no longer see the phi behind it. */
function useSourcesInArms(phi: Instr, branch: Instr): void {
  for (const user of phi.users()) {
    user.sources.forEach((source, position) => {
      if (source !== phi) return;
      const block = blockOfUse(user, position);
      const arm = branch.bodies.findIndex((body) => body.encloses(block));
      if (arm >= 0) user.setSource(position, phi.sources[arm]);
    });
  }
}
