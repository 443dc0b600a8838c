/** Rewrites that are too deep, or span too many values, to be rules. */
import { Attribute, Dim, Op, type Builder, type Instr } from "@wavesmith/ir";
import { sweep } from "../frame/edit.ts";

/** By the logarithm of a distance: the bits that move up when neighbouring groups of that many bits change places. */
const LOWER_GROUPS = [0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff];

/** Five swaps of neighbouring groups of bits, one at each distance and in any order, reverse a word. */
export function asBitReversal(b: Builder, last: Instr): Instr | undefined {
  let value = last;
  let swapped = 0;
  while (swapped !== 31) {
    if (value.op !== Op.ior || value.bits !== 32) return undefined;
    const first = shiftedBits(value.sources[0]);
    const second = first && shiftedBits(value.sources[1]);
    if (!first || second?.of !== first.of || second.distance !== -first.distance) return undefined;
    const distance = Math.abs(first.distance);
    const lower = LOWER_GROUPS[Math.log2(distance)];
    const [up, down] = first.distance > 0 ? [first, second] : [second, first];
    if (down.kept !== lower || up.kept !== ~lower || swapped & distance) return undefined;
    swapped |= distance;
    value = first.of;
  }
  return b.bitfieldReverse(value);
}

interface ShiftedBits {
  readonly of: Instr;
  /** To the left, if positive. */
  readonly distance: number;
  /** The bits of the result that come from the value. The rest are zero. */
  readonly kept: number;
}

/** A constant shift, with a constant mask before it or after it. */
function shiftedBits(value: Instr): ShiftedBits | undefined {
  const shift = withoutMask(value);
  if ((shift.op !== Op.ishl && shift.op !== Op.ushr) || !shift.sources[1].isConstant) return undefined;
  const count = shift.sources[1].low & 31;
  const before = maskOf(shift.sources[0]);
  const isLeft = shift.op === Op.ishl;
  const kept = maskOf(value) & (isLeft ? before << count : before >>> count);
  return { of: withoutMask(shift.sources[0]), distance: isLeft ? count : -count, kept };
}

function maskOf({ op, sources }: Instr): number {
  return op === Op.iand && sources[1].isConstant ? sources[1].low : -1;
}

function withoutMask(value: Instr): Instr {
  return maskOf(value) === -1 ? value : value.sources[0];
}

/** A cube map is read by direction alone, so there is no need to normalise a coordinate. */
export function dropCubeNormalisation(b: Builder, sample: Instr): boolean {
  const { coordinateSource } = sample.info;
  if (sample.get(Attribute.dim) !== Dim.cube || sample.source("ddx")) return false;
  const coordinate = sample.sources[coordinateSource!];
  if (coordinate.op !== Op.vec) return false;
  const axes = coordinate.sources.slice(0, 3);
  const scale = axes[0].sources.find((factor) => factor.op === Op.frsq);
  const isScaled = (axis: Instr): boolean =>
    axis.op === Op.fmul && !axis.exact && axis.useCount === 1 && axis.sources.includes(scale!);
  if (!scale || coordinate.useCount > 1 || !axes.every(isScaled)) return false;
  const plain = axes.map(({ sources }) => sources[sources[0] === scale ? 1 : 0]);
  sample.setSource(coordinateSource!, b.moveBefore(sample).vec([...plain, ...coordinate.sources.slice(3)]));
  sweep(coordinate);
  return true;
}
