import { FloatControl, type Builder, type Instr } from "@wavesmith/ir";
import { Bookmark } from "../bookmark.ts";
import { invalid } from "../errors.ts";
import type { Moment } from "../flow/ssa.ts";
import { dot, Minors, multiply, type Matrix } from "../linear-algebra.ts";
import { mapList } from "../lists.ts";
import { Kind } from "../module/types.ts";
import type { Reader } from "../reader.ts";
import { Deferred } from "../values.ts";

const MAX_FACTORS = 8;

/** A product of matrices. If it only ever meets a vector, that goes through the factors, and it is never built. */
class Product extends Deferred {
  readonly factors: readonly Matrix[];
  private readonly reader: Reader;
  private readonly moment: Moment;
  private readonly place: Bookmark;

  constructor(reader: Reader, factors: readonly Matrix[]) {
    super();
    this.factors = factors;
    this.reader = reader;
    this.moment = reader.ssa.moment;
    this.place = new Bookmark(reader.b);
  }

  make(): Instr[] {
    const { reader, place } = this;
    // Past any branch it must go back to where it was defined, or a break in between could not take it along.
    if (reader.ssa.moment !== this.moment) return place.revisit(reader, () => this.multiplyOut(reader.b));
    const { b } = reader;
    const { position, exact } = b;
    b.position = place.position;
    b.exact = false;
    const scalars = this.multiplyOut(b);
    b.position = position;
    b.exact = exact;
    return scalars;
  }

  private multiplyOut(b: Builder): Instr[] {
    return this.factors.reduce((left, right) => multiply(b, left, right)).scalars as Instr[];
  }
}

function matrixOperand(r: Reader, operand: number): Matrix {
  const type = r.typeOf(operand);
  if (type.kind !== Kind.matrix) throw invalid(`%${r.word(operand)} is not a matrix`);
  return { scalars: r.numbers(operand), rows: type.element!.length, columns: type.length };
}

function mayRegroup({ b }: Reader): boolean {
  const { shader } = b;
  const controls = shader.floatControls(16) | shader.floatControls(32) | shader.floatControls(64);
  return !b.raw && !b.exact && !(controls & FloatControl.preserve_special);
}

/** A product from outside the present construct is built there, once, since this may be a loop. */
function factorsOf(r: Reader, operand: number): readonly Matrix[] {
  const value = r.values.peek(r.word(operand));
  const isProduct = value instanceof Product && value.factors.length < MAX_FACTORS;
  return isProduct && mayRegroup(r) ? value.factors : [matrixOperand(r, operand)];
}

export function matrixTimesMatrix(r: Reader): void {
  const left = factorsOf(r, 0);
  const right = factorsOf(r, 1);
  if (!mayRegroup(r)) {
    r.define(multiply(r.b, left[0], right[0]).scalars as Instr[]);
    return;
  }
  const type = r.resultType;
  const fits =
    type.kind === Kind.matrix &&
    type.length === right[right.length - 1].columns &&
    type.element!.length === left[0].rows &&
    left[0].scalars[0].bits === type.bits &&
    right[0].scalars[0].bits === type.bits;
  if (!fits) throw invalid("the operands do not give the result's type");
  r.define(new Product(r, left.concat(right)));
}

export function matrixTimesVector(r: Reader): void {
  const factors = factorsOf(r, 0);
  const scalars = r.anyVector(1);
  let column: Matrix = { scalars, rows: scalars.length, columns: 1 };
  for (let i = factors.length - 1; i >= 0; i--) column = multiply(r.b, factors[i], column);
  r.define(column.scalars as Instr[]);
}

export function vectorTimesMatrix(r: Reader): void {
  const scalars = r.anyVector(0);
  let row: Matrix = { scalars, rows: 1, columns: scalars.length };
  for (const factor of factorsOf(r, 1)) row = multiply(r.b, row, factor);
  r.define(row.scalars as Instr[]);
}

export function outerProduct(r: Reader): void {
  const column = r.anyVector(0);
  r.define(r.anyVector(1).flatMap((factor) => column.map((value) => r.b.fmul(value, factor))));
}

export function dotProduct(r: Reader): void {
  r.defineScalar(dot(r.b, r.anyVector(0), r.anyVector(1)));
}

export function transpose(r: Reader): void {
  const { scalars, rows, columns } = matrixOperand(r, 0);
  r.define(mapList(scalars, (_, i) => scalars[(i % columns) * rows + Math.floor(i / columns)]));
}

/** Half floats lose too much to cancellation, so a matrix of them is worked on in single precision. */
function throughMinors(r: Reader, compute: (minors: Minors, size: number) => Instr[]): void {
  const { b } = r;
  const matrix = matrixOperand(r, 0);
  const isHalf = matrix.scalars[0].bits === 16;
  const scalars = isHalf ? matrix.scalars.map((value) => b.f2f32(value)) : matrix.scalars;
  const result = compute(new Minors(b, { ...matrix, scalars }), matrix.rows);
  r.define(isHalf ? result.map((value) => b.f2f16(value)) : result);
}

export function determinant(r: Reader): void {
  throughMinors(r, (minors) => [minors.of(minors.all, minors.all)]);
}

export function inverse(r: Reader): void {
  const { b } = r;
  throughMinors(r, (minors, size) => {
    const scale = b.frcp(minors.of(minors.all, minors.all));
    const scalars: Instr[] = [];
    for (let column = 0; column < size; column++) {
      for (let row = 0; row < size; row++) {
        const minor = minors.of(minors.all & ~(1 << column), minors.all & ~(1 << row));
        scalars.push(b.fmul(minor, (row + column) % 2 === 0 ? scale : b.fneg(scale)));
      }
    }
    return scalars;
  });
}
