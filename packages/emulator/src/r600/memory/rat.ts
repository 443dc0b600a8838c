/** Stores and atomics on buffers and images. */
import { ChipClass, RAT_OPS, RatOp, WriteType, type RatWrite } from "@wavesmith/isa/r600";
import { badProgram, EmulatorError } from "../../core/error.ts";
import { RAT_UPDATES } from "../../generated/r600-kernels.ts";
import { TexelBufferView } from "../../resources/bindings.ts";
import type { ImageView } from "../../resources/image.ts";
import type { GpuBuffer } from "../../resources/memory.ts";
import { unsupported } from "../faults.ts";
import { listLanes, MOST_LANES } from "../lanes.ts";
import { CHANNELS } from "../rows.ts";
import type { Execute, Settings, WaveState } from "../state.ts";
import { formatOf } from "./slots.ts";
import { texelCoordinates, usedAxes } from "./texture-fetch.ts";
import { readWord, writeWord } from "./words.ts";

type Rat = TexelBufferView | ImageView;

/** What an operation reads of its data, and does to the element at `offset` for one lane. */
interface Access {
  readonly dataRows: readonly number[];
  readonly apply: (offset: number, lane: number) => void;
}

/** Runs in the wave's running lanes. */
export function prepareRatWrite(write: RatWrite, settings: Settings): Execute {
  const { operation, type } = write;
  const { name, returns } = RAT_OPS[operation];
  if (operation !== RatOp.STORE_TYPED && !RAT_UPDATES.has(operation)) throw unsupported(name);
  if (write.burst !== 1 || write.relative || (type !== WriteType.Indexed && type !== WriteType.IndexedAck))
    throw unsupported("a RAT write that is a burst, is relative or has no index");
  const data = CHANNELS.map((channel) => settings.gprs.row(write.gpr, channel));
  const index = CHANNELS.map((channel) => settings.gprs.row(write.indexGpr, channel));
  const isMarked = write.mark && type === WriteType.IndexedAck;
  const changesMemory = operation !== RatOp.NOP_RTN;

  return (wave) => {
    const { rows, running } = wave;
    if (running === 0n) return wave.workgroup.writes.issue(wave, isMarked, []);
    const helpers = listLanes(running & ~wave.valid);
    if (changesMemory && helpers.length > 0)
      throw new EmulatorError("helper-write", "a helper lane writes memory", { lane: helpers[0] });
    const slot = write.rat + wave.index(write.ratIndexMode);
    const rat = wave.slots.rats.get(slot);
    const axes = rat instanceof TexelBufferView ? [0] : usedAxes(rat);
    const access =
      operation === RatOp.STORE_TYPED ? store(wave, rat, write, data) : atomic(wave, rat, write, data);
    for (const axis of axes) rows.requireWritten(index[axis], running, "an address");
    for (const row of access.dataRows) rows.requireWritten(row, running, "stored data");
    if (returns > 0) rows.requireWritten(data[1], running, "a return address");

    const written: [lane: number, address: number][] = [];
    for (const lane of wave.runningLanes) {
      const [x, y, slice] = texelCoordinates(wave, axes, index, lane);
      const offset = rat instanceof TexelBufferView ? rat.texelOffset(x) : rat.texelOffset(x, y, slice, 0, 0);
      if (returns > 0) written.push([lane, giveBack(wave, slot, offset, rows.u32[data[1] + lane], lane)]);
      if (offset < 0 || !changesMemory) continue;
      access.apply(offset, lane);
      written.push([lane, storageOf(rat).address + offset]);
    }
    wave.workgroup.writes.issue(wave, isMarked, written);
  };
}

function storageOf(rat: Rat): GpuBuffer {
  return rat instanceof TexelBufferView ? rat.buffer : rat.image.buffer;
}

function store(wave: WaveState, rat: Rat, { componentMask }: RatWrite, data: readonly number[]): Access {
  const components = formatOf(rat)
    .channels.map(({ component }) => component)
    .filter((component) => component >= 0);
  if (components.some((component) => !(componentMask & (1 << component))))
    throw badProgram(`the mask leaves out a component of ${formatOf(rat).name}`);
  return {
    dataRows: components.map((component) => data[component]),
    apply(offset, lane) {
      rat.write(
        offset,
        data.map((row) => wave.rows.u32[row + lane]),
      );
      wave.memoryChanges++;
    },
  };
}

function atomic(wave: WaveState, rat: Rat, { operation }: RatWrite, data: readonly number[]): Access {
  const update = RAT_UPDATES.get(operation)!;
  const { name, bytes } = formatOf(rat);
  if (operation !== RatOp.NOP_RTN && bytes !== 4)
    throw new EmulatorError("bad-binding", `an atomic cannot work on ${name}`);
  const storage = storageOf(rat);
  const [first] = data;
  const second = data[wave.settings.chip.class === ChipClass.cayman ? 2 : 3];
  return {
    // An update has a parameter for the old word, and one for each operand that it reads.
    dataRows: [first, second].slice(0, update.length - 1),
    apply(offset, lane) {
      const old = readWord(storage, offset);
      writeWord(storage, offset, update(old, wave.rows.u32[first + lane], wave.rows.u32[second + lane]));
      if (readWord(storage, offset) !== old) wave.memoryChanges++;
    },
  };
}

/** Copies the element at `offset` to the RAT's return buffer, and gives its address there. */
function giveBack(wave: WaveState, slot: number, offset: number, element: number, lane: number): number {
  const own = wave.id * MOST_LANES + lane;
  if (element !== own)
    throw badProgram(`the return address is ${element}, but the lane's own is ${own}`, lane);
  const { view, stride } = wave.slots.returnBuffers.get(slot);
  const start = element * stride;
  if (offset < 0) view.buffer.bytes.fill(0, start, start + stride);
  else
    view.buffer.bytes.set(
      storageOf(wave.slots.rats.get(slot)).bytes.subarray(offset, offset + stride),
      start,
    );
  return view.buffer.address + start;
}
