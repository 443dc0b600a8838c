/** Small edits that several passes make, and questions that go with them. */
import { canRemove, list, Op, type Instr } from "@wavesmith/ir";

const pending: Instr[] = list();

/**
 * Removes an instruction that has no uses, and whatever only it used, so that use counts stay true for the rules
 * that ask. Phis are left, since a walk may not have reached their sources yet.
 */
export function sweep(first: Instr): void {
  for (let instr: Instr | undefined = first; instr; instr = pending.pop()) {
    if (!instr.block) continue;
    instr.remove();
    const { sources } = instr;
    for (let i = 0; i < sources.length; i++) {
      const source = sources[i];
      if (source.useCount === 0 && source.block && source.op !== Op.phi && canRemove(source))
        pending.push(source);
    }
  }
}

/**
 * Replaces an instruction with a value that was built, if at all, between `previous` and it.
 * Returns where a walk should go on, so as to visit what was built.
 */
export function replaceAndRewind(instr: Instr, value: Instr, previous: Instr | undefined): Instr | undefined {
  let next = previous ? previous.next : instr.block!.first;
  instr.replaceUsesWith(value);
  sweep(instr);
  while (next && !next.block) next = next.next;
  return next;
}

/** Whether an instruction has a source, other than a constant, that nothing else uses, so that no other value can be equal to it. */
export function hasOwnSource({ sources }: Instr): boolean {
  for (let i = 0; i < sources.length; i++) if (sources[i].useCount === 1 && sources[i].block) return true;
  return false;
}
