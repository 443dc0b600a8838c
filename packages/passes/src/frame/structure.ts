/** Edits of ifs and loops, and questions about them. */
import { list, Op, type Block, type Builder, type Instr, type Shader } from "@wavesmith/ir";

/** Passes that nest code more deeply stop at this depth, far short of the IR's limit. */
export const DEEPEST_NESTING = 200;

/** The first instruction behind an if or a loop and its phis. */
export function afterPhis(construct: Instr): Instr | undefined {
  let next = construct.next;
  while (next?.op === Op.phi) next = next.next;
  return next;
}

/** The if or loop that a phi follows; undefined for one that opens a loop. */
export function joinedConstruct(phi: Instr): Instr | undefined {
  let previous = phi.previous;
  while (previous?.op === Op.phi) previous = previous.previous;
  return previous;
}

/** The block in which a source is read. A phi reads at the end of the way in. */
export function blockOfUse(user: Instr, position: number): Block {
  if (user.op !== Op.phi) return user.block!;
  const joined = joinedConstruct(user);
  if (!joined) return position === 0 ? user.block!.parent! : user.block!;
  return joined.op === Op.if ? joined.bodies[position] : joined.bodies[0].breaks[position].block!;
}

/** Whether a value that is used in, or just behind, a construct in `block` is defined outside that construct. */
export function isVisibleIn(value: Instr, block: Block): boolean {
  return !value.block || value.block.encloses(block);
}

/** Moves `first` and all that follows it. */
export function moveTail(first: Instr | undefined, block: Block, before?: Instr): void {
  while (first) {
    const { next } = first;
    first.moveTo(block, before);
    first = next;
  }
}

/** Replaces each phi with its source from one way in. */
export function resolvePhis(phis: readonly Instr[], position: number): void {
  for (const phi of phis) phi.replaceWith(phi.sources[position]);
}

/** Exchanges the arms of an if, and gives it the opposite condition. */
export function swapArms(branch: Instr, opposite: Instr): void {
  branch.setSource(0, opposite);
  branch.bodies = list(branch.bodies[1], branch.bodies[0]);
  for (const phi of branch.exitPhis()) phi.sources.reverse();
}

/** Removes what follows a break. A phi that took a value from there gets undef. */
export function removeAfter(shader: Shader, jump: Instr): void {
  const block = jump.block!;
  while (block.last !== jump) {
    const last = block.last!;
    if (last.useCount > 0) last.replaceUsesWith(shader.undef(last.bits, last.components));
    last.remove();
  }
}

/** Moves an arm's contents out behind its if, for when nothing else reaches that place. */
export function hoistArm(shader: Shader, branch: Instr, arm: number): void {
  const body = branch.bodies[arm];
  const jump = body.endsInBreak ? body.last : undefined;
  resolvePhis(branch.exitPhis(), arm);
  moveTail(body.first, branch.block!, branch.next);
  if (jump) removeAfter(shader, jump);
}

/** Gives an if that leaves its loop the form `if c { ...; break }`, and any other a condition that is not negated. */
export function canonicaliseIf(b: Builder, branch: Instr): boolean {
  const condition = branch.sources[0];
  const first = branch.bodies[0];
  const second = branch.bodies[1];
  const areAlike = (first.first === undefined) === (second.first === undefined);
  const swap = !first.endsInBreak && (second.endsInBreak || (condition.op === Op.inot && areAlike));
  if (swap) swapArms(branch, b.moveBefore(branch).inot(condition));
  const hoist =
    branch.bodies[0].endsInBreak && (branch.bodies[1].first !== undefined || branch.next?.op === Op.phi);
  if (hoist) hoistArm(b.shader, branch, 1);
  return swap || hoist;
}

/** What stands behind an if for a value from each arm: a phi, unless one of them will do. */
export function joinArms(b: Builder, branch: Instr, first: Instr, second: Instr): Instr {
  if ((first === second || second.op === Op.undef) && isVisibleIn(first, branch.block!)) return first;
  if (first.op === Op.undef && isVisibleIn(second, branch.block!)) return second;
  return b.exitPhi(branch, [first, second]);
}

/** A select between scalars or vectors. */
export function select(b: Builder, condition: Instr, first: Instr, second: Instr): Instr {
  if (first.op === Op.undef) return second;
  if (second.op === Op.undef) return first;
  if (first.components === 1) return b.bcsel(condition, first, second);
  return b.vec(b.split(first).map((part, i) => b.bcsel(condition, part, b.extract(second, i))));
}
