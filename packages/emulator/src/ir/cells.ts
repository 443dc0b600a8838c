/** Scalars in memory, as a low and a high word. No cell at all reads as zero and takes no writes. */
import type { Cell } from "./wave.ts";

/** A boolean takes a word. */
export function bytesOf(bits: number): number {
  return bits === 1 ? 4 : bits / 8;
}

/** The cell of `size` bytes at `offset` within a range of a view, if it is wholly inside. */
export function cellWithin(
  view: DataView,
  start: number,
  range: number,
  offset: number,
  size: number,
): Cell | undefined {
  return offset >= 0 && offset + size <= range ? { view, at: start + offset } : undefined;
}

export function readLow(cell: Cell | undefined, bits: number): number {
  if (!cell) return 0;
  if (bits === 8) return cell.view.getUint8(cell.at);
  if (bits === 16) return cell.view.getUint16(cell.at, true);
  const word = cell.view.getUint32(cell.at, true);
  return bits === 1 ? Number(word !== 0) : word;
}

export function readHigh(cell: Cell | undefined, bits: number): number {
  return cell && bits === 64 ? cell.view.getUint32(cell.at + 4, true) : 0;
}

/** Says whether memory changed. */
export function writeCell(cell: Cell | undefined, bits: number, low: number, high: number): boolean {
  if (!cell) return false;
  const changes = readLow(cell, bits) !== low || readHigh(cell, bits) !== high;
  if (bits === 8) cell.view.setUint8(cell.at, low);
  else if (bits === 16) cell.view.setUint16(cell.at, low, true);
  else cell.view.setUint32(cell.at, low, true);
  if (bits === 64) cell.view.setUint32(cell.at + 4, high, true);
  return changes;
}
