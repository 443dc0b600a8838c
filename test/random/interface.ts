/** The buffers that every random program runs on. */
import { Bindings, BufferView, Memory, type Dispatch, type GpuBuffer } from "@wavesmith/emulator";
import { floatHighWord, floatLowWord, highWord, lowWord } from "@wavesmith/numerics";
import { Random } from "./random.ts";

const WORKGROUPS = 2;
/** In the whole dispatch. */
export const MOST_LANES = 256;
/** A lane's result number n lies at `RESULT_BYTES * (n * MOST_LANES + lane)`. */
export const RESULT_BYTES = 8;
export const RESULT_COUNT = 256;
/** Each lane has this much of the work buffer to itself. */
export const WORK_BYTES = 64;
export const INPUT_BYTES = 2048;
export const DESCRIPTOR_COUNT = 4;
/** The push constants are this many bytes of numbers, then the address of the `integers` buffer. */
export const PUSHED_BYTES = 64;

interface BufferDescription {
  readonly binding: number;
  readonly size: number;
  /** The width of the floats that fill it, if integers do not. */
  readonly floatBits?: number;
  readonly count?: number;
}

export const BUFFERS = {
  results: { binding: 0, size: RESULT_BYTES * RESULT_COUNT * MOST_LANES },
  work: { binding: 1, size: WORK_BYTES * MOST_LANES },
  totals: { binding: 2, size: 256 },
  integers: { binding: 3, size: INPUT_BYTES },
  uniforms: { binding: 4, size: INPUT_BYTES },
  floats16: { binding: 5, size: INPUT_BYTES, floatBits: 16 },
  floats32: { binding: 6, size: INPUT_BYTES, floatBits: 32 },
  floats64: { binding: 7, size: INPUT_BYTES, floatBits: 64 },
  several: { binding: 8, size: INPUT_BYTES, count: DESCRIPTOR_COUNT },
} satisfies Record<string, BufferDescription>;

export type BufferName = keyof typeof BUFFERS;

/** A dispatch on fresh buffers, whose contents follow from the seed. */
export function seededDispatch(seed: number): { dispatch: Dispatch; buffers: GpuBuffer[] } {
  const random = new Random(seed);
  const memory = new Memory();
  const bindings = new Bindings();
  const buffers: GpuBuffer[] = [];
  for (const [name, { binding, size, floatBits, count = 1 }] of Object.entries<BufferDescription>(BUFFERS)) {
    const elements = Array.from({ length: count }, () => memory.allocate(size, name));
    if (name !== "results") for (const { bytes } of elements) fill(bytes, floatBits, random);
    bindings.bind(0, binding, ...elements.map((buffer) => ({ buffer: new BufferView(buffer) })));
    buffers.push(...elements);
  }
  const pushed = new DataView(new ArrayBuffer(PUSHED_BYTES + 8));
  fill(new Uint8Array(pushed.buffer), undefined, random);
  pushed.setBigUint64(PUSHED_BYTES, BigInt(buffers[BUFFERS.integers.binding].address), true);
  const pushConstants = new Uint8Array(pushed.buffer);
  return {
    dispatch: { memory, bindings, pushConstants, workgroups: [WORKGROUPS, 1, 1], seed, stepLimit: 5_000_000 },
    buffers,
  };
}

/** Drawing every number afresh would take longer than most runs, so buffers are cut from a stock of each type. */
const stocks = new Map<number | undefined, Uint8Array>();
const STOCK_BYTES = 1 << 16;

function fill(bytes: Uint8Array, floatBits: number | undefined, random: Random): void {
  const stock = stocks.get(floatBits) ?? drawStock(floatBits);
  stocks.set(floatBits, stock);
  const start = 8 * random.below((STOCK_BYTES - bytes.length) / 8);
  bytes.set(stock.subarray(start, start + bytes.length));
}

function drawStock(floatBits: number | undefined): Uint8Array {
  const random = new Random(floatBits ?? 0);
  const view = new DataView(new ArrayBuffer(STOCK_BYTES));
  for (let at = 0; at < view.byteLength; at += floatBits ? floatBits / 8 : 8) {
    const [low, high] = floatBits ? floatWords(random.float(), floatBits) : integerWords(random);
    if (floatBits === 16) view.setUint16(at, low, true);
    else view.setUint32(at, low, true);
    if (floatBits === undefined || floatBits === 64) view.setUint32(at + 4, high, true);
  }
  return new Uint8Array(view.buffer);
}

function floatWords(value: number, bits: number): number[] {
  return [floatLowWord(value, bits), floatHighWord(value, bits)];
}

function integerWords(random: Random): number[] {
  if (random.chance(0.5)) return [random.word(), random.word()];
  const value = random.integer(64);
  return [lowWord(value), random.chance(0.5) ? highWord(value) : lowWord(random.integer(32))];
}
