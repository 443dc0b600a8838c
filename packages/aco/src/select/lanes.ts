/** Moves 32-bit values between lanes, by the cheapest means that the generation has. */
import { DppControl, Encoding, Generation, Opcode } from "@wavesmith/isa";
import { Pseudo, type Inst } from "../machine/inst.ts";
import { Above, constant, fixed, Kind, type Value } from "../machine/value.ts";
import type { Context } from "./context.ts";

const SWIZZLE_QUAD_MODE = 0x8000;
const ALL_ROWS = 0b1111;
const FETCH_INACTIVE_AND_BOUND_CONTROL = 0b11;

/** Within 32 lanes, lane i reads lane `((i & and) | or) ^ xor`. */
export interface Swizzle {
  readonly and: number;
  readonly or: number;
  readonly xor: number;
}

export function xorSwizzle(xor: number): Swizzle {
  return { and: 31, or: 0, xor };
}

/** The addend plus the number of bits of a mask, given as its words, that lie below the lane. */
export function countBelow(context: Context, words: readonly Value[], addend: Value): Value {
  const low = context.alu(Opcode.v_mbcnt_lo_u32_b32, [words[0], addend]);
  return context.program.waveSize === 32 ? low : context.alu(Opcode.v_mbcnt_hi_u32_b32, [words[1], low]);
}

export function laneIndex(context: Context): Value {
  return countBelow(context, [constant(-1), constant(-1)], constant(0));
}

export function readLane(context: Context, value: Value, lane: Value): Value {
  return value.inVgprs ? context.alu(Opcode.v_readlane_b32, [value, lane]) : value;
}

/**
 * Runs `emit` with every lane switched on. It gets each input in a linear VGPR, with the filler in the lanes that
 * were off, and what it returns stays valid until the block ends.
 */
export function inWholeWave<Result>(
  context: Context,
  inputs: readonly Value[],
  filler: Value,
  emit: (linear: Value[]) => Result,
): Result {
  const operands = inputs.flatMap((value) => [context.toVgprs(value), filler]);
  context.vectorKind = Kind.Linear;
  const saved = context.sgprs(context.program.maskSize);
  const linear = inputs.map(({ size }) => context.vgprs(size));
  context.pseudo(Pseudo.WholeWave, [saved, ...linear], operands);
  const result = emit(linear);
  context.vectorKind = Kind.Vector;
  context.setExec(Opcode.s_mov_b64, saved);
  return result;
}

/** Copies the active lanes of a linear VGPR to an ordinary one. */
export function fromLinear(context: Context, value: Value): Value {
  return value.kind === Kind.Linear
    ? context.pseudo(Pseudo.Join, [context.vgprs(value.size)], [value]).result
    : value;
}

/** Makes an instruction read its first operand through DPP. With `old`, lanes that have no source or row keep that. */
export function applyDpp(inst: Inst, control: number, old?: Value, rows = ALL_ROWS): Value {
  const { modifiers } = inst;
  modifiers.encoding = Encoding.Dpp;
  modifiers.dppControl = control;
  modifiers.rowMask = rows;
  modifiers.boundControl = old === undefined;
  if (old) inst.tied = inst.operands.push(old) - 1;
  return inst.result;
}

export function moveByDpp(
  context: Context,
  value: Value,
  control: number,
  old?: Value,
  rows = ALL_ROWS,
): Value {
  const source = context.toVgprs(value);
  const kept = old && context.toVgprs(old);
  return applyDpp(context.add(Opcode.v_mov_b32, [context.vgprs(1)], [source]), control, kept, rows);
}

function swizzleInLds(context: Context, value: Value, pattern: number): Value {
  const inst = context.add(Opcode.ds_swizzle_b32, [context.vgprs(1)], [context.toVgprs(value)]);
  inst.modifiers.offset = pattern;
  return inst.result;
}

/** `pattern` has two bits for each lane of a quad. */
export function permuteQuads(context: Context, value: Value, pattern: number): Value {
  if (context.generation < Generation.gfx8) return swizzleInLds(context, value, SWIZZLE_QUAD_MODE | pattern);
  return moveByDpp(context, value, DppControl.QuadPermute + pattern);
}

/** Packs the lane that each of `count` lanes from `first` reads, in fields of `bits`. */
function selectors({ and, or, xor }: Swizzle, first: number, count: number, bits: number): number {
  let packed = 0;
  for (let i = 0; i < count; i++) {
    const source = (((first + i) & and) | or) ^ xor;
    packed |= (source % 2 ** bits) << (bits * i);
  }
  return packed;
}

/** The DPP control that performs a swizzle, if there is one. */
export function dppControlFor(generation: Generation, swizzle: Swizzle): number | undefined {
  const { and, or, xor } = swizzle;
  if (generation < Generation.gfx8) return undefined;
  if (and >= 28 && or < 4 && xor < 4) return DppControl.QuadPermute + selectors(swizzle, 0, 4, 2);
  const isXor = and === 31 && or === 0;
  if (isXor && xor === 8) return DppControl.RowRotateRight + 8;
  if (isXor && xor === 15) return DppControl.RowMirror;
  if (isXor && xor === 7) return DppControl.RowHalfMirror;
  if (generation < Generation.gfx11 || xor >= 16) return undefined;
  if (and === 16 && or < 16) return DppControl.RowShare + (or ^ xor);
  return isXor ? DppControl.RowXorMask + xor : undefined;
}

export function swizzleLanes(context: Context, value: Value, swizzle: Swizzle): Value {
  const { and, or, xor } = swizzle;
  const control = dppControlFor(context.generation, swizzle);
  if (control !== undefined) return moveByDpp(context, value, control);
  if (context.generation < Generation.gfx10 || and < 16 || or >= 16) {
    return swizzleInLds(context, value, and | (or << 5) | (xor << 10));
  }
  if (and >= 24 && or < 8 && xor < 8) {
    const { modifiers, result } = context.add(Opcode.v_mov_b32, [context.vgprs(1)], [context.toVgprs(value)]);
    modifiers.encoding = Encoding.Dpp8;
    modifiers.laneSelect = selectors(swizzle, 0, 8, 3);
    return result;
  }
  const lanes = [0, 8].map((first) => constant(selectors(swizzle, first, 8, 4)));
  const result = context.alu(xor >= 16 ? Opcode.v_permlanex16_b32 : Opcode.v_permlane16_b32, [
    value,
    ...lanes,
  ]);
  result.definer!.modifiers.opsel = FETCH_INACTIVE_AND_BOUND_CONTROL;
  return result;
}

/** Each lane reads the lane that it names. */
export function shuffleLanes(context: Context, value: Value, lane: Value): Value {
  const { generation, program } = context;
  if (generation < Generation.gfx8) return shuffleOneByOne(context, value, lane);
  const address = context.alu(Opcode.v_lshlrev_b32, [constant(2), lane]);
  const permute = (from: Value, data: Value): Value =>
    context.add(Opcode.ds_bpermute_b32, [context.vgprs(1)], [from, data]).result;
  const near = permute(address, value);
  if (generation < Generation.gfx10 || program.waveSize === 32) return near;

  // An RDNA wave64 permutes each half by itself, so the other half is fetched from a copy with the halves swapped.
  const far = inWholeWave(context, [address, value], constant(0), ([from, data]) =>
    permute(from, swapHalves(context, data)),
  );
  const crossing = context.alu(Opcode.v_and_b32, [
    constant(32),
    context.alu(Opcode.v_xor_b32, [lane, laneIndex(context)]),
  ]);
  return context.alu(Opcode.v_cndmask_b32, [
    near,
    far,
    context.alu(Opcode.v_cmp_ne_u32, [constant(0), crossing]),
  ]);
}

function shuffleOneByOne(context: Context, value: Value, lane: Value): Value {
  let result = value;
  for (let source = 0; source < context.program.waveSize; source++) {
    const isWanted = context.alu(Opcode.v_cmp_eq_u32, [constant(source), lane]);
    result = context.alu(Opcode.v_cndmask_b32, [
      result,
      readLane(context, value, constant(source)),
      isWanted,
    ]);
  }
  return result;
}

/** Needs every lane on. GFX10 has no instruction for it, but has VGPRs whose 32 lanes both halves see. */
function swapHalves(context: Context, value: Value): Value {
  if (context.has(Opcode.v_permlane64_b32)) return context.alu(Opcode.v_permlane64_b32, [value]);
  const inPlace = DppControl.QuadPermute + selectors(xorSwizzle(0), 0, 4, 2);
  const halves = [0b0011, 0b1100];
  const shared = halves.map((rows, half) => {
    const register = fixed(Above.SharedVgprs + half, 1);
    return applyDpp(context.add(Opcode.v_mov_b32, [register], [value]), inPlace, undefined, rows);
  });
  context.program.sharedVgprs = shared.length;
  const fetch = (old: Value, half: number): Value =>
    applyDpp(
      context.add(Opcode.v_mov_b32, [context.vgprs(1)], [shared[1 - half]]),
      inPlace,
      old,
      halves[half],
    );
  return fetch(fetch(value, 0), 1);
}
