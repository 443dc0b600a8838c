/** Simplifies one run of phis. `joined` is the if or loop that they follow, or undefined if they open a loop. */
import { copyList, hashOfValue, isSameValue, Op, type Builder, type Instr } from "@wavesmith/ir";
import { hasOwnSource } from "../frame/edit.ts";
import { isVisibleIn } from "../frame/structure.ts";

/** Splits each vector phi, so that its components can fold, and die, one by one. */
export function scalarisePhis(b: Builder, first: Instr, joined: Instr | undefined): boolean {
  const split: [phi: Instr, parts: Instr[]][] = [];
  for (let phi: Instr | undefined = first; phi?.op === Op.phi; phi = phi.next) {
    if (phi.components === 1) continue;
    split.push([phi, splitPhi(b, phi, joined)]);
  }
  if (split.length === 0) return false;
  b.moveAfter(first);
  for (const [phi, parts] of split) phi.replaceWith(b.vec(parts));
  return true;
}

function splitPhi(b: Builder, phi: Instr, joined: Instr | undefined): Instr[] {
  const ways = phi.sources.map((source, position) => moveToWayIn(b, phi, joined, position).split(source));
  b.moveBefore(phi);
  return Array.from({ length: phi.components }, (_, i) => {
    const sources = ways.map((way) => way[i]);
    return b.insert(Op.phi, phi.bits, 1, copyList(sources), phi.attributes);
  });
}

function moveToWayIn(b: Builder, phi: Instr, joined: Instr | undefined, position: number): Builder {
  if (!joined) return position === 0 ? b.moveBefore(phi.block!.owner!) : b.moveToEnd(phi.block!);
  return joined.op === Op.if
    ? b.moveToEnd(joined.bodies[position])
    : b.moveBefore(joined.bodies[0].breaks[position]);
}

/** Removes the phis that are unused, that have only one value, or that repeat another. */
export function simplifyPhis(b: Builder, first: Instr | undefined, joined: Instr | undefined): boolean {
  const twins = new Twins();
  let changed = false;
  for (let phi = first; phi?.op === Op.phi; phi = phi.next) {
    if (phi.useCount > 0) {
      const replacement = onlyValue(b, phi, joined) ?? asLogic(b, phi, joined) ?? twins.earlier(phi);
      if (!replacement) continue;
      phi.replaceUsesWith(replacement);
    }
    phi.remove();
    changed = true;
  }
  return changed;
}

function onlyValue(b: Builder, phi: Instr, joined: Instr | undefined): Instr | undefined {
  const { sources } = phi;
  let only: Instr | undefined;
  for (let i = 0; i < sources.length; i++) {
    const source = sources[i];
    if (source === phi || source === only || source.op === Op.undef) continue;
    if (only) return undefined;
    only = source;
  }
  if (!only) return b.undef(phi.bits, phi.components);
  return isVisibleIn(only, joined ? phi.block! : phi.block!.parent!) ? only : undefined;
}

/** A boolean phi after an if, of values from ahead of it, is plain logic. */
function asLogic(b: Builder, phi: Instr, joined: Instr | undefined): Instr | undefined {
  if (phi.bits !== 1 || joined?.op !== Op.if) return undefined;
  const [first, second] = phi.sources;
  if (!isVisibleIn(first, phi.block!) || !isVisibleIn(second, phi.block!)) return undefined;
  // Ahead of the if, it does not come between that if and a later one that could merge with it.
  return b.moveBefore(joined).bcsel(joined.sources[0], first, second);
}

/** Finds the phis of one run that have the same sources. */
class Twins {
  private byHash: Map<number, Instr> | undefined = undefined;

  earlier(phi: Instr): Instr | undefined {
    if (hasOwnSource(phi)) return undefined;
    const hash = hashOfValue(phi) & 0x3fffffff;
    const twin = (this.byHash ??= new Map<number, Instr>()).get(hash);
    if (twin && isSameValue(twin, phi)) return twin;
    this.byHash.set(hash, phi);
    return undefined;
  }
}
