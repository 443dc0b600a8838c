/**
 * Merges equal values of which neither can see the other, as in the two arms of an if. The earlier moves out to
 * just ahead of the if or loop that hid it. Its sources are visible there, since the later value has the same ones.
 */
import { hashOfValue, isSameValue, Op, type Block, type Instr, type Shader } from "@wavesmith/ir";
import { canSpeculate } from "../frame/cost.ts";
import { hasOwnSource } from "../frame/edit.ts";
import { definePass } from "../frame/pass.ts";

/** Over more instructions than this, holding a register costs more than computing the value again. */
const FURTHEST = 160;

export function optShare(shader: Shader): boolean {
  if (!shader.mayContain(Op.if)) return false;
  const sharer = new Sharer();
  sharer.block(shader.body);
  return sharer.changed;
}

export const OPT_SHARE = definePass({
  name: "opt-share",
  doc: "Computes a value once, ahead of an if, when an arm and some nearby later code both need it.",
  run: optShare,
});

/** Taken earlier, with more of its quad active, it is the same wherever it was defined before. */
function isDerivative({ info }: Instr): boolean {
  return info.convergent && info.attributes.length === 0 && info.info.includes("quad");
}

class Sharer {
  changed = false;
  /** By hash: the latest value that is near enough to the start of its if or loop to move out. */
  private readonly latest = new Map<number, Instr>();
  /** The place of each if and loop in the walk. */
  private readonly places = new Map<Instr, number>();
  private place = 0;

  block(block: Block): void {
    const start = block.owner ? this.places.get(block.owner)! : 0;
    for (let instr = block.first; instr; instr = instr.next) {
      const { bodies } = instr;
      if (bodies.length > 0) this.places.set(instr, this.place);
      this.place++;
      for (let i = 0; i < bodies.length; i++) this.block(bodies[i]);
      const mayMoveOut = block.owner !== undefined && this.place - start <= FURTHEST;
      const mayHaveEqual = this.latest.size > 0 && !hasOwnSource(instr);
      if ((mayMoveOut || mayHaveEqual) && (canSpeculate(instr) || isDerivative(instr)))
        this.share(instr, mayMoveOut);
    }
  }

  private share(instr: Instr, mayMoveOut: boolean): void {
    const hash = hashOfValue(instr) & 0x3fffffff;
    const earlier = this.latest.get(hash);
    if (earlier && isSameValue(earlier, instr) && this.expose(earlier, instr.block!)) {
      earlier.exact ||= instr.exact;
      instr.replaceWith(earlier);
      this.changed = true;
    } else if (mayMoveOut) {
      this.latest.set(hash, instr);
    }
  }

  /** Makes a value visible in `block`, unless it would have to go too far back. */
  private expose(value: Instr, block: Block): boolean {
    let holder = value;
    while (!holder.block!.encloses(block)) holder = holder.block!.owner!;
    if (holder === value) return true;
    if (this.place - this.places.get(holder)! > FURTHEST) return false;
    value.moveTo(holder.block!, holder);
    return true;
  }
}
