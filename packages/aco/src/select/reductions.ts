/**
 * Reductions and scans. They run with every lane on and the identity in those that were off. Each step combines
 * a lane's total with one fetched from another lane; a lane that has nothing to add fetches the identity.
 */
import { Attribute, identityOf, Op, type Instr } from "@wavesmith/ir";
import { DppControl, Format, Generation, Opcode } from "@wavesmith/isa";
import { constant, type Value } from "../machine/value.ts";
import type { AluSelector } from "./alu.ts";
import type { Context } from "./context.ts";
import {
  applyDpp,
  dppControlFor,
  fromLinear,
  inWholeWave,
  moveByDpp,
  permuteQuads,
  readLane,
  swizzleLanes,
  xorSwizzle,
  type Swizzle,
} from "./lanes.ts";

const ODD_ROWS = 0b1010;
const UPPER_ROWS = 0b1100;
const QUAD_SHIFTED_BY_ONE = 0b10_01_00_00;

/** Taking a lane's own value back out of an inclusive scan is cheaper than shifting first. */
const UNDO = new Map([
  [Op.iadd, Op.isub],
  [Op.ixor, Op.ixor],
]);

export function selectReduction(context: Context, alu: AluSelector, instr: Instr): void {
  const source = context.value(instr.sources[0]);
  const op = instr.get(Attribute.reduction);
  if (instr.bits === 1) context.refuse(`${instr.info.name} of booleans`);
  const reducer = new Reducer(context, alu, op, instr.bits);
  const undo = instr.op === Op.exclusive_scan && instr.bits === 32 ? UNDO.get(op) : undefined;

  const result = inWholeWave(context, [source], reducer.identity, ([value]) => {
    if (instr.op === Op.reduce)
      return reducer.reduce(value, instr.get(Attribute.cluster_size) || context.program.waveSize);
    return reducer.scan(
      instr.op === Op.exclusive_scan && undo === undefined ? reducer.shiftUp(value) : value,
    );
  });
  context.define(
    instr,
    undo === undefined ? fromLinear(context, result) : alu.inVectorCode(undo, 32, [result, source]),
  );
}

class Reducer {
  readonly identity: Value;
  private readonly context: Context;
  private readonly alu: AluSelector;
  private readonly op: Op;
  private readonly bits: number;
  /** Only GFX8 and GFX9 have DPP that reaches from one row of 16 lanes into another. */
  private readonly crossesRows: boolean;

  constructor(context: Context, alu: AluSelector, op: Op, bits: number) {
    this.context = context;
    this.alu = alu;
    this.op = op;
    this.bits = bits;
    this.identity = context.value(identityOf(context.shader, op, bits));
    this.crossesRows = context.generation === Generation.gfx8 || context.generation === Generation.gfx9;
  }

  /** A whole wave's total comes back in SGPRs. */
  reduce(value: Value, clusterSize: number): Value {
    const { generation, program } = this.context;
    const isWholeWave = clusterSize >= program.waveSize;
    let total = value;
    for (let size = 2; size <= Math.min(clusterSize, isWholeWave && this.crossesRows ? 16 : 32); size *= 2) {
      // Both halves of a cluster are already uniform, so mirroring it serves as well as swapping them.
      const isMirror = generation >= Generation.gfx8 && (size === 8 || size === 16);
      total = this.combineSwizzled(total, xorSwizzle(isMirror ? size - 1 : size / 2));
    }
    if (!isWholeWave) return total;
    if (this.crossesRows) total = this.addRowTotals(total);
    else if (program.waveSize === 64) total = this.combine(total, this.lane(total, 0));
    return this.lane(total, program.waveSize - 1);
  }

  scan(value: Value): Value {
    const { generation, program } = this.context;
    let total = value;
    for (let step = 1; step < 32; step *= 2) {
      if (generation >= Generation.gfx8 && step < 16)
        total = this.combineByDpp(total, DppControl.RowShiftRight + step);
      else if (this.crossesRows) return this.addRowTotals(total);
      else {
        // The upper half of each group of 2 * step lanes adds the total of the lower half.
        const lower = this.swizzled(total, { and: 32 - step, or: step - 1, xor: step });
        total = this.combine(
          total,
          this.choose((lane) => (lane & step) !== 0, lower, this.identity),
        );
      }
    }
    if (program.waveSize === 32) return total;
    return this.combine(
      total,
      this.choose((lane) => lane >= 32, this.lane(total, 31), this.identity),
    );
  }

  /** Each lane takes the value of the one below, and the first the identity. */
  shiftUp(value: Value): Value {
    const { context } = this;
    if (this.crossesRows) return this.fetchByDpp(value, DppControl.WaveShiftRight);
    const hasDpp = context.generation >= Generation.gfx10;
    let shifted = hasDpp
      ? this.fetchByDpp(value, DppControl.RowShiftRight + 1)
      : this.byWords((word) => permuteQuads(context, word, QUAD_SHIFTED_BY_ONE), value);
    // The first lane of a quad or a row is mirrored onto the last lane of the one before.
    for (const size of hasDpp ? [16] : [4, 8, 16]) {
      const before = this.swizzled(value, xorSwizzle(2 * size - 1));
      shifted = this.choose((lane) => lane % (2 * size) === size, before, shifted);
    }
    if (context.program.waveSize === 64) shifted = this.withLane(shifted, 32, this.lane(value, 31));
    return hasDpp ? shifted : this.withLane(shifted, 0, this.identity);
  }

  private addRowTotals(total: Value): Value {
    const halves = this.combineByDpp(total, DppControl.RowBroadcast15, ODD_ROWS);
    return this.combineByDpp(halves, DppControl.RowBroadcast31, UPPER_ROWS);
  }

  private combine(total: Value, other: Value): Value {
    return this.alu.inVectorCode(this.op, this.bits, [other, total]);
  }

  private combineSwizzled(total: Value, swizzle: Swizzle): Value {
    const control = dppControlFor(this.context.generation, swizzle);
    const fused = control === undefined ? undefined : this.fuse(total, control);
    return fused ?? this.combine(total, this.swizzled(total, swizzle));
  }

  private combineByDpp(total: Value, control: number, rows?: number): Value {
    return this.fuse(total, control, rows) ?? this.combine(total, this.fetchByDpp(total, control, rows));
  }

  /** An op that is one short instruction can fetch its own operand. If it is not, what this emits is dead code. */
  private fuse(total: Value, control: number, rows?: number): Value | undefined {
    const inst = this.combine(total, total).definer!;
    const canFetch =
      inst.info?.hasDpp &&
      inst.info.format === Format.Vop2 &&
      inst.definitions.length === 1 &&
      this.bits === 32;
    return canFetch ? applyDpp(inst, control, total, rows) : undefined;
  }

  private fetchByDpp(value: Value, control: number, rows?: number): Value {
    return this.byWords(
      (word, identity) => moveByDpp(this.context, word, control, identity, rows),
      value,
      this.identity,
    );
  }

  private swizzled(value: Value, swizzle: Swizzle): Value {
    return this.byWords((word) => swizzleLanes(this.context, word, swizzle), value);
  }

  private lane(value: Value, lane: number): Value {
    return this.byWords((word) => readLane(this.context, word, constant(lane)), value);
  }

  private withLane(value: Value, lane: number, scalar: Value): Value {
    return this.byWords(
      (word, part) => this.context.alu(Opcode.v_writelane_b32, [part, constant(lane), word]),
      value,
      scalar,
    );
  }

  private choose(isChosen: (lane: number) => boolean, chosen: Value, other: Value): Value {
    const { context } = this;
    const words = [0, 0];
    for (let lane = 0; lane < 64; lane++) if (isChosen(lane)) words[lane >> 5] |= 1 << lane;
    const mask = context.toSgprs(context.constantOf(context.program.waveSize, words[0], words[1]));
    return this.byWords((yes, no) => context.alu(Opcode.v_cndmask_b32, [no, yes, mask]), chosen, other);
  }

  private byWords(emit: (word: Value, other: Value) => Value, value: Value, other = value): Value {
    const { context } = this;
    const others = context.split(other);
    const [low, high] = context.split(value).map((word, i) => emit(word, others[i]));
    return high ? context.pair(low, high) : low;
  }
}
