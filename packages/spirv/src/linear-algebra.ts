/** Vectors and matrices as scalar arithmetic. */
import { Op, type Builder, type Instr } from "@wavesmith/ir";
import { invalid } from "./errors.ts";
import { blankList } from "./lists.ts";

export interface Matrix {
  /** Column after column. */
  readonly scalars: readonly Instr[];
  readonly rows: number;
  readonly columns: number;
}

const DOT_OPS = [Op.fmul, Op.fdot2, Op.fdot3, Op.fdot4];

export function dot(b: Builder, left: readonly Instr[], right: readonly Instr[]): Instr {
  if (left.length !== right.length) throw invalid("the operands differ in size");
  const sources = blankList<Instr>(2 * left.length);
  for (let i = 0; i < left.length; i++) {
    sources[i] = left[i];
    sources[left.length + i] = right[i];
  }
  return b.alu(DOT_OPS[left.length - 1], sources);
}

export function multiply(b: Builder, left: Matrix, right: Matrix): Matrix {
  const inner = left.columns;
  if (inner !== right.rows) throw invalid("the operands' sizes do not allow a product");
  const scalars = blankList<Instr>(right.columns * left.rows);
  for (let column = 0; column < right.columns; column++) {
    for (let row = 0; row < left.rows; row++) {
      const sources = blankList<Instr>(2 * inner);
      for (let i = 0; i < inner; i++) {
        sources[i] = left.scalars[i * left.rows + row];
        sources[inner + i] = right.scalars[column * inner + i];
      }
      scalars[column * left.rows + row] = b.alu(DOT_OPS[inner - 1], sources);
    }
  }
  return { scalars, rows: left.rows, columns: right.columns };
}

/** The determinants of a square matrix's parts, each built once. A part is a mask of rows and one of columns. */
export class Minors {
  private readonly b: Builder;
  private readonly matrix: Matrix;
  private readonly known = new Map<number, Instr>();
  readonly all: number;

  constructor(b: Builder, matrix: Matrix) {
    if (matrix.rows !== matrix.columns) throw invalid("the matrix is not square");
    this.b = b;
    this.matrix = matrix;
    this.all = (1 << matrix.rows) - 1;
  }

  of(rows: number, columns: number): Instr {
    const key = (rows << 4) | columns;
    let minor = this.known.get(key);
    if (!minor) this.known.set(key, (minor = this.expand(rows, columns)));
    return minor;
  }

  /** Laplace's expansion. A part of three columns is expanded along the one that leaves 0 and 1, or 2 and 3. */
  private expand(rows: number, columns: number): Instr {
    const { b, matrix } = this;
    const takesLast = columns === 0b0111 || columns === 0b1011;
    const column = 31 - Math.clz32(takesLast ? columns : columns & -columns);
    const otherColumns = columns & ~(1 << column);
    let sum: Instr | undefined;
    let isNegative = false;
    for (let row = 0; row < matrix.rows; row++) {
      if ((rows & (1 << row)) === 0) continue;
      const entry = matrix.scalars[column * matrix.rows + row];
      if (otherColumns === 0) return entry;
      const term = b.fmul(entry, this.of(rows & ~(1 << row), otherColumns));
      sum = !sum ? term : isNegative ? b.fsub(sum, term) : b.fadd(sum, term);
      isNegative = !isNegative;
    }
    return sum!;
  }
}
