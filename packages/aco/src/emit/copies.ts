/** Turns a parallel copy into moves and swaps. None of them changes scc, so a copy may stand anywhere. */
import { inlineConstant, isVgpr, Opcode } from "@wavesmith/isa";
import type { Code } from "./code.ts";
import { chooseEncoding } from "./encodings.ts";

/** One dword, from a register or else a constant. */
export interface DwordCopy {
  readonly to: number;
  readonly from: number | undefined;
  readonly word: number;
}

export function emitParallelCopy(code: Code, copies: readonly DwordCopy[]): void {
  const before = code.block.instructions.length;
  if (copies.length === 1) move(code, copies[0]);
  else sequence(code, copies);
  code.copies += code.block.instructions.length - before;
}

function sequence(code: Code, copies: readonly DwordCopy[]): void {
  const pending = new Map<number, DwordCopy>();
  const readers = new Map<number, number>();
  for (const copy of copies) {
    if (copy.from === copy.to) continue;
    pending.set(copy.to, copy);
    if (copy.from !== undefined) readers.set(copy.from, (readers.get(copy.from) ?? 0) + 1);
  }

  // A register may be written once nothing still has to read it. What is left after that are cycles.
  const isReady = (to: number): boolean => pending.has(to) && !readers.get(to);
  const ready = [...pending.keys()].filter(isReady).reverse();
  for (let to = ready.pop(); to !== undefined; to = ready.pop()) {
    if (!pending.has(to)) continue;
    const low = pending.get(to & ~1)!;
    const high = pending.get(to | 1)!;
    const isPair = isReady(to ^ 1) && movePair(code, low, high);
    if (!isPair) move(code, pending.get(to)!);
    for (const done of isPair ? [low, high] : [pending.get(to)!]) {
      pending.delete(done.to);
      if (done.from === undefined) continue;
      readers.set(done.from, readers.get(done.from)! - 1);
      if (isReady(done.from)) ready.push(done.from);
    }
  }
  for (const first of pending.values()) rotate(code, first, pending);
}

function move(code: Code, { to, from, word }: DwordCopy): void {
  const opcode = isVgpr(to) ? Opcode.v_mov_b32 : Opcode.s_mov_b32;
  if (from !== undefined) code.add(opcode, [to], [from]);
  else if (isVgpr(to)) code.addWithConstant(opcode, to, [], word);
  else moveScalarConstant(code, to, word);
}

export function moveScalarConstant(code: Code, to: number, word: number): void {
  chooseEncoding(code.program, code.addWithConstant(Opcode.s_mov_b32, to, [], word));
}

/** Moves an aligned pair of SGPRs at once, if the two copies allow it. */
function movePair(code: Code, low: DwordCopy, high: DwordCopy): boolean {
  if (isVgpr(low.to)) return false;
  let source: number | undefined;
  if (low.from !== undefined)
    source = low.from % 2 === 0 && high.from === low.from + 1 ? low.from : undefined;
  else if (high.from === undefined) source = inlineConstant(code.program.generation, 64, low.word, high.word);
  if (source !== undefined) code.add(Opcode.s_mov_b64, [low.to], [source]);
  return source !== undefined;
}

/** Performs the cycle that `first` is in, and takes it out of `pending`. */
function rotate(code: Code, first: DwordCopy, pending: Map<number, DwordCopy>): void {
  const isScalar = !isVgpr(first.to);
  if (isScalar) code.add(Opcode.s_mov_b32, [code.spareSgprs], [first.to]);
  let copy = first;
  for (; copy.from !== first.to; copy = pending.get(copy.from!)!) {
    if (isScalar) move(code, copy);
    else swapVgprs(code, copy.to, copy.from!);
    pending.delete(copy.to);
  }
  if (isScalar) code.add(Opcode.s_mov_b32, [copy.to], [code.spareSgprs]);
  pending.delete(copy.to);
}

function swapVgprs(code: Code, left: number, right: number): void {
  if (code.program.instructions[Opcode.v_swap_b32]) {
    code.add(Opcode.v_swap_b32, [left], [right]);
    return;
  }
  for (const target of [left, right, left]) code.add(Opcode.v_xor_b32, [target], [left, right]);
}
