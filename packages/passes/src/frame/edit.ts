/** Small edits that several passes make. */
import { canRemove, Op, type Instr } from "@wavesmith/ir";

const pending: Instr[] = [];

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
