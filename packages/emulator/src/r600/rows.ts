/** A wave's registers. A row is one channel in every lane, and is named by the index of its first word. */
import { GPR_COUNT, type Chip } from "@wavesmith/isa/r600";
import { EmulatorError } from "../core/error.ts";
import { ALL_LANES, hasLane, listLanes, MOST_LANES, onlyLane, type LaneSet } from "./lanes.ts";

export const GARBAGE = 0xbaadf00d;
export const CHANNEL_NAMES = "xyzw";
export const CHANNELS = [0, 1, 2, 3];

const SLOT_COUNT = 5;
const SOURCES_PER_SLOT = 3;
const MOST_TEMPORARIES = 4;

let fixedWords = 0;

function reserveRows(count: number): number[] {
  fixedWords += count * MOST_LANES;
  return Array.from({ length: count }, (_, index) => fixedWords + (index - count) * MOST_LANES);
}

/** By slot: where sources that need work are put, the results of the running group, and PV and PS. */
export const SOURCE_ROWS = Array.from({ length: SLOT_COUNT }, () => reserveRows(SOURCES_PER_SLOT));
export const RESULT_ROWS = reserveRows(SLOT_COUNT);
export const PREVIOUS_ROWS = reserveRows(SLOT_COUNT);
export const ADDRESS_ROWS = reserveRows(4);
export const [SPARE_ROW] = reserveRows(1);
/** What the SET_ instructions of a fetch clause leave for later ones: two gradients, and offsets. */
export const GRADIENT_ROWS = [reserveRows(3), reserveRows(3)];
export const OFFSET_ROWS = reserveRows(3);
export const TEMPORARY_ROWS = reserveRows(4 * MOST_TEMPORARIES);
const FIRST_GPR_ROW = fixedWords;

/** Finds the rows of GPRs, and refuses those beyond the declared count. */
export class GprFile {
  readonly count: number;
  private readonly firstTemporary: number;

  constructor(chip: Chip, count: number) {
    if (count > chip.gprs) {
      throw new EmulatorError(
        "limit",
        `the shader declares ${count} GPRs, but ${chip.name} has ${chip.gprs}`,
      );
    }
    this.count = count;
    this.firstTemporary = GPR_COUNT - chip.clauseTemporaries;
  }

  /** An ALU clause may also use the clause temporaries. */
  aluRow(gpr: number, channel: number): number {
    if (gpr < this.firstTemporary) return this.row(gpr, channel);
    return TEMPORARY_ROWS[4 * (gpr - this.firstTemporary) + channel];
  }

  row(gpr: number, channel: number): number {
    if (this.has(gpr)) return FIRST_GPR_ROW + (4 * gpr + channel) * MOST_LANES;
    throw new EmulatorError(
      "undeclared-register",
      `R${gpr} is beyond the ${this.count} GPRs that the shader declares`,
    );
  }

  has(gpr: number): boolean {
    return gpr >= 0 && gpr < this.count;
  }
}

export function rowName(row: number): string {
  const named = (prefix: string, first: number): string => {
    const index = (row - first) / MOST_LANES;
    return `${prefix}${index >> 2}.${CHANNEL_NAMES[index & 3]}`;
  };
  if (row >= FIRST_GPR_ROW) return named("R", FIRST_GPR_ROW);
  if (row >= TEMPORARY_ROWS[0]) return named("T", TEMPORARY_ROWS[0]);
  if (ADDRESS_ROWS.includes(row)) return `AR.${CHANNEL_NAMES[ADDRESS_ROWS.indexOf(row)]}`;
  const slot = PREVIOUS_ROWS.indexOf(row);
  if (slot < 0) return "a source";
  return slot < CHANNELS.length ? `PV.${CHANNEL_NAMES[slot]}` : "PS";
}

/** Lanes that were never written hold garbage, and are marked as poison, which follows them through arithmetic. */
export class Rows {
  /** How many lanes the wave was started with. */
  readonly width: number;
  readonly i32: Int32Array;
  readonly u32: Uint32Array;
  readonly f32: Float32Array;
  private readonly poisons: LaneSet[];

  constructor(width: number, gprs: GprFile) {
    this.width = width;
    this.i32 = new Int32Array(FIRST_GPR_ROW + 4 * gprs.count * MOST_LANES).fill(GARBAGE);
    this.u32 = new Uint32Array(this.i32.buffer);
    this.f32 = new Float32Array(this.i32.buffer);
    this.poisons = new Array<LaneSet>(this.i32.length / MOST_LANES).fill(ALL_LANES);
  }

  poison(row: number): LaneSet {
    return this.poisons[row / MOST_LANES];
  }

  setPoison(row: number, lanes: LaneSet): void {
    this.poisons[row / MOST_LANES] = lanes;
  }

  poisonAll(rows: readonly number[]): void {
    for (const row of rows) this.setPoison(row, ALL_LANES);
  }

  /** The lanes in which any of the rows is poison. */
  anyPoison(rows: readonly number[]): LaneSet {
    let lanes = 0n;
    for (const row of rows) if (this.poison(row) !== 0n) lanes |= this.poison(row);
    return lanes;
  }

  /** `use` is what the row decides, such as "a branch". */
  requireWritten(row: number, lanes: LaneSet, use: string): void {
    const unwritten = this.poison(row) & lanes;
    if (unwritten === 0n) return;
    const reason = `${rowName(row)} decides ${use}, but stems from a register that was never written`;
    throw new EmulatorError("undefined-value", reason, { lane: listLanes(unwritten)[0] });
  }

  fill(row: number, word: number): void {
    this.i32.fill(word, row, row + this.width);
    this.setPoison(row, 0n);
  }

  fillWords(row: number, wordOf: (lane: number) => number): void {
    for (let lane = 0; lane < this.width; lane++) this.i32[row + lane] = wordOf(lane);
    this.setPoison(row, 0n);
  }

  fillFloats(row: number, floatOf: (lane: number) => number): void {
    for (let lane = 0; lane < this.width; lane++) this.f32[row + lane] = floatOf(lane);
    this.setPoison(row, 0n);
  }

  copy(to: number, from: number): void {
    this.i32.copyWithin(to, from, from + this.width);
    this.setPoison(to, this.poison(from));
  }

  /** `list` has the members of `lanes`. */
  copyLanes(to: number, from: number, lanes: LaneSet, list: readonly number[]): void {
    if (list.length === this.width) return this.copy(to, from);
    const { i32 } = this;
    for (const lane of list) i32[to + lane] = i32[from + lane];
    this.setPoison(to, (this.poison(to) & ~lanes) | (this.poison(from) & lanes));
  }

  copyLane(to: number, from: number, lane: number): void {
    this.i32[to + lane] = this.i32[from + lane];
    const isPoison = hasLane(this.poison(from), lane);
    if (isPoison !== hasLane(this.poison(to), lane)) this.setPoison(to, this.poison(to) ^ onlyLane(lane));
  }
}
