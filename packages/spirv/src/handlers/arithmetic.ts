import { Attribute, FloatControl, list, type Builder, type Instr, type Op } from "@wavesmith/ir";
import { storeThrough } from "../accesses.ts";
import { invalid, unsupported } from "../errors.ts";
import { ROUNDING_MODE, SpvDecoration, SpvRoundingMode } from "../generated/enumerants.ts";
import { blankList } from "../lists.ts";
import type { Expansion } from "../module/instruction-info.ts";
import { Kind, type SpirvType } from "../module/types.ts";
import { pointerOperand } from "../pointers.ts";
import type { Reader } from "../reader.ts";
import { selectPointer } from "../variable-pointers.ts";

export function componentwise(r: Reader): void {
  const { plainOp, each, operands, scoped } = r.info;
  const count = operands - (scoped ? 1 : 0);
  const isPlain = plainOp !== undefined && r.nonUniform === undefined;
  r.define(isPlain ? applyOp(r, plainOp, count) : expand(r, each!, r.resultType, count));
}

/** As `expand`, for one op. Most arithmetic is, and so shares this one call of the builder. */
function applyOp(r: Reader, op: Op, count: number): Instr[] {
  r.resultType.checkIsValue();
  const { size } = r.resultType;
  const a = operand(r, 0, size);
  const b = count > 1 ? operand(r, 1, size) : a;
  const c = count > 2 ? operand(r, 2, size) : a;
  const result = blankList<Instr>(size);
  for (let i = 0; i < size; i++) {
    const first = component(a, i);
    const second = component(b, i);
    const sources =
      count === 2 ? list(first, second) : count === 1 ? list(first) : list(first, second, component(c, i));
    result[i] = r.b.alu(op, sources);
  }
  return result;
}

export function select(r: Reader): void {
  if (r.resultType.kind !== Kind.pointer || r.resultType.isPhysicalPointer) return componentwise(r);
  const condition = r.scalar(0);
  if (condition.bits !== 1) throw invalid("the condition is not a boolean");
  r.define(selectPointer(r.b, condition, pointerOperand(r, 1), pointerOperand(r, 2)));
}

/** The second result is the struct's second member, or is stored through a pointer. */
export function componentPairs(r: Reader): void {
  const { each, second, writes, operands } = r.info;
  const type = r.resultType;
  if (writes === undefined) {
    r.define(expand(r, each!, type.part(0), operands).concat(expand(r, second!, type.part(1), operands)));
    return;
  }
  r.define(expand(r, each!, type, writes));
  storeThrough(r, pointerOperand(r, writes), expand(r, second!, r.typeOf(writes).pointee, writes));
}

/** Applies an expression to each component of the first `count` operands. A scalar goes with every component. */
function expand(r: Reader, expansion: Expansion, type: SpirvType, count: number): Instr[] {
  const { b: builder } = r;
  const a = operand(r, 0, type.size);
  const b = count > 1 ? operand(r, 1, type.size) : a;
  const c = count > 2 ? operand(r, 2, type.size) : a;
  const d = count > 3 ? operand(r, 3, type.size) : a;
  type.checkIsValue();
  const widens = r.info.widened && type.bits === 16;
  const result = blankList<Instr>(type.size);
  for (let i = 0; i < result.length; i++) {
    const first = component(a, i);
    const second = component(b, i);
    if (widens) result[i] = inSinglePrecision(builder, expansion, first, second, count);
    else result[i] = expansion(builder, type.bits, first, second, component(c, i), component(d, i));
    if (r.nonUniform?.has(first) || r.nonUniform?.has(second)) r.nonUniform.add(result[i]);
  }
  return result;
}

function operand(r: Reader, position: number, size: number): Instr[] {
  const scalars = r.numbers(position);
  if (scalars.length !== size && scalars.length !== 1) throw invalid("the operands differ in size");
  return scalars;
}

function component(scalars: readonly Instr[], position: number): Instr {
  return scalars[scalars.length === 1 ? 0 : position];
}

function inSinglePrecision(
  b: Builder,
  expansion: Expansion,
  first: Instr,
  second: Instr,
  count: number,
): Instr {
  const x = b.f2f32(first);
  return b.f2f16(expansion(b, 32, x, count > 1 ? b.f2f32(second) : x, x, x));
}

export function combineComponents(r: Reader): void {
  const scalars = r.numbers(0);
  if (r.typeOf(0).kind !== Kind.vector) throw invalid("the operand is not a vector");
  r.defineScalar(scalars.reduce((left, right) => r.b.alu(r.info.op!, [left, right])));
}

export function convertFloat(r: Reader): void {
  const { b, resultType } = r;
  const mode = r.module.decorations(r.resultId).get(SpvDecoration.FPRoundingMode);
  if (mode !== undefined) ROUNDING_MODE.check(mode);
  const truncatesHalves = (r.shader.get(Attribute.float16_controls) & FloatControl.round_to_zero) !== 0;
  const truncates =
    mode === undefined ? truncatesHalves && resultType.bits === 16 : mode === SpvRoundingMode.RTZ;
  const from = r.typeOf(0).bits;
  if (!truncates || from <= resultType.bits) componentwise(r);
  else if (from === 32) r.define(r.numbers(0).map((value) => b.f2f16Rtz(value)));
  else throw unsupported("narrowing a double float towards zero");
}

export function bitcast(r: Reader): void {
  const { b, resultType } = r;
  let scalars = r.numbers(0);
  const from = r.typeOf(0);
  const isNumeric = from.isLeaf && resultType.isLeaf && from.bits > 1 && resultType.bits > 1;
  if (!isNumeric || from.bits * from.size !== resultType.bits * resultType.size) {
    throw invalid("a bitcast must be between numbers of one total width");
  }
  // Going by way of words keeps 64-bit shifts out of the result.
  if (from.bits === 64 && resultType.bits < 64) {
    scalars = scalars.flatMap((value) => [b.unpack642x32SplitX(value), b.unpack642x32SplitY(value)]);
  }
  scalars = regroup(b, scalars, Math.min(resultType.bits, Math.max(scalars[0].bits, 32)));
  if (scalars[0].bits < resultType.bits) {
    const words = scalars;
    scalars = Array.from({ length: resultType.size }, (_, i) =>
      b.pack642x32Split(words[2 * i], words[2 * i + 1]),
    );
  }
  r.define(scalars);
}

/** The same bits in pieces of another width, lowest first. */
function regroup(b: Builder, scalars: Instr[], bits: number): Instr[] {
  const from = scalars[0].bits;
  if (from === bits) return scalars;
  const pieces: Instr[] = [];
  for (let start = 0; start < from * scalars.length; start += Math.min(from, bits)) {
    const source = scalars[Math.floor(start / from)];
    const narrowed = start % from === 0 ? source : b.ushr(source, b.int(start % from));
    const piece = b.convert(narrowed, "uint", "uint", bits);
    pieces.push(start % bits === 0 ? piece : b.ior(pieces.pop()!, b.ishl(piece, b.int(start % bits))));
  }
  return pieces;
}

export function pack(r: Reader): void {
  const { b } = r;
  const components = r.numbers(0);
  let packed: Instr | undefined;
  components.forEach((value, position) => {
    const field = r.info.each!(b, 32, value, value, value, value);
    packed = packed ? b.ior(packed, b.ishl(field, b.int((32 / components.length) * position))) : field;
  });
  r.define(packed ? [packed] : []);
}

export function unpack(r: Reader): void {
  const { b } = r;
  const packed = r.scalar(0);
  const { widths } = r.resultType;
  r.define(
    widths.map((_, i) => r.info.each!(b, 32, packed, b.int((32 / widths.length) * i), packed, packed)),
  );
}

export function packHalves(r: Reader): void {
  const [low, high] = r.vector(0, 2);
  r.defineScalar(r.b.packHalf2x16Split(low, high));
}

export function unpackHalves(r: Reader): void {
  const packed = r.scalar(0);
  r.define([r.b.unpackHalf2x16SplitX(packed), r.b.unpackHalf2x16SplitY(packed)]);
}

export function integerDot(r: Reader): void {
  const { b, info } = r;
  const { bits } = r.resultType;
  if (r.resultType.kind !== Kind.scalar || bits === 1) throw invalid("the result is not an integer");
  const factors = (position: number, isSigned: boolean): Instr[] => {
    const given = r.numbers(position);
    if (!r.typeOf(position).isLeaf || given[0].bits === 1)
      throw invalid("an operand is not made of integers");
    const components = given.length === 1 ? regroup(b, given, 8) : given;
    return components.map((value) => b.convert(value, isSigned ? "int" : "uint", "uint", bits));
  };
  const left = factors(0, info.signedFirst);
  const right = factors(1, info.signedSecond);
  if (left.length !== right.length) throw invalid("the operands differ in size");
  const sum = left.map((value, i) => b.imul(value, right[i])).reduce((total, term) => b.iadd(total, term));
  r.defineScalar(info.accumulator ? addSaturating(b, sum, r.scalar(2), info.signedFirst) : sum);
}

function addSaturating(b: Builder, x: Instr, y: Instr, isSigned: boolean): Instr {
  const { bits } = x;
  const sum = b.iadd(x, y);
  if (!isSigned) return b.bcsel(b.ult(sum, x), b.int(-1, bits), sum);
  const overflows = b.ilt(b.iand(b.ixor(sum, x), b.ixor(sum, y)), b.int(0, bits));
  const highest = b.ushr(b.int(-1, bits), b.int(1));
  return b.bcsel(overflows, b.ixor(b.ishr(x, b.int(bits - 1)), highest), sum);
}
