/**
 * Moves the constants that an offset's indices hide to its outside, where an instruction's immediate can take them
 * and neighbouring accesses share the rest: `(i + 1) * 4` becomes `i * 4 + 4`. A constant goes into `base` only
 * if the sum provably does not wrap.
 */
import {
  Attribute,
  Builder,
  list,
  matching,
  Mode,
  Op,
  OpSet,
  walkOps,
  type Instr,
  type Shader,
} from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { multipleOfFirstSource, OFFSET_DEPTH } from "./accesses/address.ts";

/** Hardware adds an immediate to an offset into these spaces without wrapping, so it takes only a provable sum. */
const UNWRAPPED_MODES = Mode.ubo | Mode.push_constant | Mode.private;

/** A larger constant fits no immediate, and taking it out could push an amul's source past 24 bits. */
const LARGEST_CONSTANT = 2 ** 16;

const OFFSET_ACCESSES = OpSet.where(
  ({ offsetSource, space }) => offsetSource !== undefined && space !== Mode.counter,
);

function optOffsets(shader: Shader): boolean {
  if (!shader.mayContain(Op.iadd)) return false;
  const b = new Builder(shader, { numbering: true, expected: 0 });
  let changed = false;
  walkOps(shader.body, OFFSET_ACCESSES, (access) => {
    const { offsetSource, space } = access.info;
    const offset = access.sources[offsetSource!];
    if (offset.bits !== 32 || offset.isConstant) return;
    const constant = constantIn(offset, 1, OFFSET_DEPTH);
    if (constant === 0) return;

    const base = access.get(Attribute.base) + constant;
    const cannotWrap = base >= 0 && boundOfRest(shader, offset, 1, OFFSET_DEPTH) + base < 2 ** 31;
    const movesToBase = cannotWrap && access.has(Attribute.base);
    const isOutermost = offset.op === Op.iadd && offset.sources[1] === b.int(constant);
    if (!movesToBase && (isOutermost || constant < 0 || (!cannotWrap && space & UNWRAPPED_MODES))) return;

    const rest = buildRest(b.moveBefore(access), offset, 1, OFFSET_DEPTH);
    access.setSource(offsetSource!, movesToBase ? rest : b.iadd(rest, b.int(constant)));
    if (movesToBase) access.set(Attribute.base, base);
    changed = true;
  });
  return changed;
}

export const OPT_OFFSETS = definePass({
  name: "opt-offsets",
  doc: "Moves constants out of the indices in an offset, to its outermost sum or its base.",
  run: optOffsets,
});

// These three take an offset apart in the same way. `factor` is what the whole offset scales the value by.

function constantIn(value: Instr, factor: number, depth: number): number {
  if (isMovable(value, factor)) return value.signedValue * factor;
  if (depth === 0) return 0;
  const { op, sources } = value;
  if (op === Op.iadd)
    return constantIn(sources[0], factor, depth - 1) + constantIn(sources[1], factor, depth - 1);
  const multiple = multipleOfFirstSource(value);
  return multiple > 0 ? constantIn(sources[0], factor * multiple, depth - 1) : 0;
}

function boundOfRest(shader: Shader, value: Instr, factor: number, depth: number): number {
  if (isMovable(value, factor)) return 0;
  if (constantIn(value, factor, depth) === 0) return matching.upperBound(shader, value) * factor;
  const { op, sources } = value;
  if (op !== Op.iadd)
    return boundOfRest(shader, sources[0], factor * multipleOfFirstSource(value), depth - 1);
  return (
    boundOfRest(shader, sources[0], factor, depth - 1) + boundOfRest(shader, sources[1], factor, depth - 1)
  );
}

function buildRest(b: Builder, value: Instr, factor: number, depth: number): Instr {
  if (isMovable(value, factor)) return b.int(0);
  if (constantIn(value, factor, depth) === 0) return value;
  const { op, sources } = value;
  if (op !== Op.iadd) {
    return b.alu(
      op,
      list(buildRest(b, sources[0], factor * multipleOfFirstSource(value), depth - 1), sources[1]),
    );
  }
  return b.iadd(buildRest(b, sources[0], factor, depth - 1), buildRest(b, sources[1], factor, depth - 1));
}

function isMovable(value: Instr, factor: number): boolean {
  return value.isConstant && Math.abs(value.signedValue * factor) < LARGEST_CONSTANT;
}
