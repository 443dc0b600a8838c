/** Gets the sources of ALU instructions into rows. */
import {
  AddressMode,
  CONSTANTS_PER_LINE,
  INLINE_CONSTANTS,
  IndexMode,
  isGpr,
  isParameter,
  LOCK_SELECTS,
  LockMode,
  lockOf,
  Select,
  Slot,
  type AluGroup,
  type AluInstruction,
  type AluSource,
  type ConstantLock,
} from "@wavesmith/isa/r600";
import { badProgram } from "../../core/error.ts";
import { readWord } from "../memory/words.ts";
import { unsupported } from "../faults.ts";
import { onlyLane } from "../lanes.ts";
import { WAVES_PER_ENGINE } from "../memory/slots.ts";
import { ADDRESS_ROWS, PREVIOUS_ROWS } from "../rows.ts";
import type { LockedLines, Settings, WaveState } from "../state.ts";

/** Gives the row that holds the source. */
export type ReadSource = (wave: WaveState) => number;

const SIGN = 1 << 31;
const CONSTANT_BYTES = 16;
const ADDRESS_REACH = 256;

const WAVE_VALUES: Partial<Record<Select, (wave: WaveState) => number>> = {
  [Select.WaveId]: ({ id }) => id % WAVES_PER_ENGINE,
  [Select.EngineId]: ({ id }) => Math.floor(id / WAVES_PER_ENGINE),
  [Select.MaskLow]: ({ running }) => Number(BigInt.asUintN(32, running)),
  [Select.MaskHigh]: ({ running }) => Number(running >> 32n),
};

/** The LDS queue that a select reads, and whether that pops it. */
export const QUEUE_READS: Partial<Record<Select, { readonly queue: number; readonly pops: boolean }>> = {
  [Select.LdsQueueA]: { queue: 0, pops: false },
  [Select.LdsQueueB]: { queue: 1, pops: false },
  [Select.LdsQueueAPop]: { queue: 0, pops: true },
  [Select.LdsQueueBPop]: { queue: 1, pops: true },
};

export interface SourceSite {
  readonly settings: Settings;
  readonly group: AluGroup;
  readonly instruction: AluInstruction;
  /** A row of the source's own. */
  readonly staging: number;
}

export function prepareSource(source: AluSource, site: SourceSite): ReadSource {
  const read = prepareSelect(source, site);
  if (!source.negate && !source.absolute) return read;
  const { staging } = site;
  const kept = source.absolute ? ~SIGN : -1;
  const flipped = source.negate ? SIGN : 0;
  return (wave) => {
    const { rows } = wave;
    const row = read(wave);
    for (let lane = 0; lane < rows.width; lane++)
      rows.i32[staging + lane] = (rows.i32[row + lane] & kept) ^ flipped;
    rows.setPoison(staging, rows.poison(row));
    return staging;
  };
}

function prepareSelect(source: AluSource, site: SourceSite): ReadSource {
  const { channel, relative } = source;
  const select: Select = source.select;
  const { settings, group, staging } = site;
  const fixed =
    (row: number): ReadSource =>
    () =>
      row;
  const staged =
    (stage: (wave: WaveState) => void): ReadSource =>
    (wave) => {
      stage(wave);
      return staging;
    };
  const uniform = (word: (wave: WaveState) => number): ReadSource =>
    staged((wave) => wave.rows.fill(staging, word(wave)));

  if (isGpr(select))
    return relative
      ? staged((wave) => gatherGprs(wave, source, site))
      : fixed(settings.gprs.aluRow(select, channel));
  if (relative) throw unsupported("relative addressing of anything but GPRs");
  if (select === Select.PreviousVector) return fixed(PREVIOUS_ROWS[channel]);
  if (select === Select.PreviousScalar) return fixed(PREVIOUS_ROWS[Slot.Trans]);

  const word = select === Select.Literal ? group.literals[channel] : INLINE_CONSTANTS.get(select);
  if (word !== undefined) return uniform(() => word);
  const lock = lockOf(settings.chip, select);
  if (lock >= 0)
    return uniform((wave) => readConstant(wave.locks[lock], select - LOCK_SELECTS[lock], channel));
  const waveValue = WAVE_VALUES[select];
  if (waveValue) return uniform(waveValue);
  const queueRead = QUEUE_READS[select];
  if (queueRead) return staged((wave) => readQueue(wave, queueRead.queue, staging));
  if (isParameter(settings.chip, select))
    throw badProgram("only the last source of an INTERP_ opcode can be a parameter");
  throw unsupported(`the ALU source ${Select[select] ?? select}`);
}

/** What the address register adds in each lane. It must have been loaded in this clause. */
export function addressOffsets(wave: WaveState, { addressMode }: AluInstruction): (lane: number) => number {
  if (addressMode > AddressMode.ArW) throw unsupported(`the address mode ${AddressMode[addressMode]}`);
  const { rows } = wave;
  const row = ADDRESS_ROWS[addressMode];
  rows.requireWritten(row, wave.running, "a GPR's number");
  return (lane) => Math.min(Math.max(rows.i32[row + lane], -ADDRESS_REACH), ADDRESS_REACH - 1);
}

/** A lane that reads beyond the GPRs gets poison, since code may make such a read and not use it. */
function gatherGprs(
  wave: WaveState,
  { select, channel }: AluSource,
  { instruction, staging }: SourceSite,
): void {
  const { rows, settings } = wave;
  const offsetOf = addressOffsets(wave, instruction);
  for (const lane of wave.runningLanes) {
    const gpr = select + offsetOf(lane);
    if (settings.gprs.has(gpr)) rows.copyLane(staging, settings.gprs.row(gpr, channel), lane);
    else rows.setPoison(staging, rows.poison(staging) | onlyLane(lane));
  }
}

function readQueue({ rows, ldsQueues }: WaveState, queue: number, staging: number): void {
  const [oldest] = ldsQueues[queue];
  if (!oldest) throw badProgram(`LDS queue ${"AB"[queue]} is read while it is empty`);
  rows.fillWords(staging, (lane) => oldest[lane]);
}

/** The lines are chosen as the clause starts, so an index that the clause itself loads comes too late. */
export function lockLines(
  wave: WaveState,
  { bank, line, mode, indexMode }: ConstantLock,
): LockedLines | undefined {
  if (mode === LockMode.None) return undefined;
  if (mode === LockMode.LoopRelative) throw unsupported("a lock that is relative to the loop index");
  return {
    buffer: wave.slots.constantBuffer(bank + wave.index(indexMode), indexMode !== IndexMode.None),
    firstConstant: line * CONSTANTS_PER_LINE,
    constants: (mode === LockMode.TwoLines ? 2 : 1) * CONSTANTS_PER_LINE,
  };
}

function readConstant(lines: LockedLines | undefined, constant: number, channel: number): number {
  if (!lines || constant >= lines.constants)
    throw badProgram("the clause has not locked the constant's line");
  const { buffer, offset, range } = lines.buffer;
  const at = (lines.firstConstant + constant) * CONSTANT_BYTES + 4 * channel;
  return at + 4 <= range ? readWord(buffer, offset + at) | 0 : 0;
}
