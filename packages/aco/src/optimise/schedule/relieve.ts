/**
 * Lowers register demand where it costs waves. Arithmetic that frees more VGPRs than it takes moves up, to the first
 * place where it is the last user of those operands. No point in the program needs more registers for that.
 */
import { State, Unit } from "@wavesmith/isa";
import type { Inst } from "../../machine/inst.ts";
import type { Program } from "../../machine/program.ts";
import { Kind, type Value } from "../../machine/value.ts";
import { forEachRegion, Pin, pinOf } from "./node.ts";

/** Needs each instruction's kills. Says whether it moved anything, which makes those and the demand stale. */
export function relievePressure(program: Program): boolean {
  const reliever = new Reliever(program.temporaries.length);
  forEachRegion(program, (body, start, end) => reliever.reorder(body, start, end));
  return reliever.hasMoved;
}

class Reliever {
  hasMoved = false;
  /** By id: the uses that are still to be placed, the one at which it dies if that may move, and whether it is still to be defined. */
  private readonly uses: Int32Array;
  private readonly killers: (Inst | undefined)[];
  private readonly isAwaited: Uint8Array;

  constructor(temporaries: number) {
    this.uses = new Int32Array(temporaries);
    this.killers = new Array<Inst | undefined>(temporaries).fill(undefined);
    this.isAwaited = new Uint8Array(temporaries);
  }

  reorder(body: Inst[], start: number, end: number): void {
    const region = body.slice(start, end);
    for (const inst of region) this.note(inst);
    let place = start;
    const ready: Inst[] = [];
    for (const inOrder of region) {
      const wasMoved = inOrder.definitions[0]?.kind === Kind.Vector && !this.isAwaited[inOrder.result.id];
      for (let inst = wasMoved ? undefined : inOrder; inst; inst = ready.pop()) {
        body[place++] = inst;
        for (const { id } of inst.definitions) if (id >= 0) this.isAwaited[id] = 0;
        for (const { id } of inst.operands) if (id >= 0) this.uses[id]--;
        for (const value of inst.definitions) this.offerKiller(value, ready);
        for (const value of inst.operands) this.offerKiller(value, ready);
      }
    }
    this.hasMoved ||= region.some((inst, i) => inst !== body[start + i]);
  }

  private note(inst: Inst): void {
    const { operands, definitions } = inst;
    const canMove = isPlainArithmetic(inst);
    for (let i = 0; i < operands.length; i++) {
      const { id, kind } = operands[i];
      if (id < 0) continue;
      this.uses[id]++;
      if (canMove && kind === Kind.Vector && inst.killsOperand(i)) this.killers[id] = inst;
    }
    for (const { id } of definitions) if (id >= 0) this.isAwaited[id] = 1;
  }

  private offerKiller({ id }: Value, ready: Inst[]): void {
    const killer = id >= 0 && this.uses[id] === 1 ? this.killers[id] : undefined;
    if (!killer || !this.isAwaited[killer.result.id] || ready.includes(killer)) return;
    let freed = 0;
    for (const operand of killer.operands) {
      if (operand.id < 0) continue;
      if (this.isAwaited[operand.id]) return;
      if (this.killers[operand.id] === killer && this.uses[operand.id] === 1) freed += operand.size;
    }
    if (freed > killer.result.size) ready.push(killer);
  }
}

function isPlainArithmetic(inst: Inst): boolean {
  const { info, definitions, tied } = inst;
  if (info?.unit !== Unit.Valu || info.reads & ~State.Exec || tied >= 0) return false;
  return definitions.length === 1 && definitions[0].kind === Kind.Vector && pinOf(inst) === Pin.None;
}
