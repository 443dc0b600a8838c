/** Scan conversion. */
import type { Primitive } from "./primitive.ts";
import type { PixelPlace } from "./samples.ts";

/** Two by two pixels of one primitive. Lanes 0 and 1 are its top row. */
export interface Quad {
  readonly primitive: Primitive;
  readonly x: number;
  readonly y: number;
  /** The sample that it shades, when each has a lane of its own. */
  readonly sample: number | undefined;
  /** A mask of each pixel's covered samples. */
  readonly coverage: readonly number[];
  /** Those that early tests have not ruled out. A lane with none is a helper. */
  readonly live: number[];
}

export const LARGEST_FRAME = 16384;
const TILE_SIZE = 8;
/** Bounds the memory that sorting into tiles takes. */
const ENTRIES_IN_PASS = 2 ** 14;

/**
 * Each pixel's quads come in primitive order. They come tile by tile, so that those which overlap
 * are shaded at about the same time, and a missing interlock shows.
 */
export function* scan(primitives: Iterable<Primitive>, places: readonly PixelPlace[]): Generator<Quad> {
  const tiles = new Map<number, Primitive[]>();
  let entries = 0;
  for (const primitive of primitives) {
    entries += addToTiles(primitive, tiles);
    if (entries < ENTRIES_IN_PASS) continue;
    yield* drainTiles(tiles, places);
    entries = 0;
  }
  yield* drainTiles(tiles, places);
}

/** Gives the number of tiles that the primitive touches. */
function addToTiles(primitive: Primitive, tiles: Map<number, Primitive[]>): number {
  const { bounds } = primitive;
  const tileStart = (pixel: number): number => Math.floor(pixel / TILE_SIZE) * TILE_SIZE;
  let touched = 0;
  for (let top = tileStart(bounds.top); top < bounds.bottom; top += TILE_SIZE) {
    for (let left = tileStart(bounds.left); left < bounds.right; left += TILE_SIZE) {
      if (!primitive.mayCover({ left, top, right: left + TILE_SIZE, bottom: top + TILE_SIZE })) continue;
      const firstPixel = top * LARGEST_FRAME + left;
      const earlier = tiles.get(firstPixel);
      if (earlier) earlier.push(primitive);
      else tiles.set(firstPixel, [primitive]);
      touched++;
    }
  }
  return touched;
}

function* drainTiles(tiles: Map<number, Primitive[]>, places: readonly PixelPlace[]): Generator<Quad> {
  for (const [firstPixel, primitives] of tiles) {
    const left = firstPixel % LARGEST_FRAME;
    const top = Math.floor(firstPixel / LARGEST_FRAME);
    for (const primitive of primitives) yield* quadsInTile(primitive, left, top, places);
  }
  tiles.clear();
}

function quadsInTile(primitive: Primitive, left: number, top: number, places: readonly PixelPlace[]): Quad[] {
  const quads: Quad[] = [];
  for (let y = top; y < top + TILE_SIZE; y += 2) {
    for (let x = left; x < left + TILE_SIZE; x += 2) {
      const coverage = [0, 1, 2, 3].map((lane) =>
        coverageOf(primitive, x + (lane & 1), y + (lane >> 1), places),
      );
      if (coverage.some(Boolean))
        quads.push({ primitive, x, y, sample: undefined, coverage, live: coverage.slice() });
    }
  }
  return quads;
}

export function coverageOf(
  primitive: Primitive,
  x: number,
  y: number,
  places: readonly PixelPlace[],
): number {
  let mask = 0;
  for (let sample = 0; sample < places.length; sample++) {
    if (primitive.covers(x + places[sample][0], y + places[sample][1])) mask |= 1 << sample;
  }
  return mask;
}

/** The part of a quad that one sample of each pixel has. */
export function quadOfSample(quad: Quad, sample: number): Quad {
  const own = (mask: number): number => mask & (1 << sample);
  return { ...quad, sample, coverage: quad.coverage.map(own), live: quad.live.map(own) };
}

/** A number for the quad's tile. Those of neighbouring tiles differ by an odd amount. */
export function tileOf({ x, y }: Quad): number {
  return Math.floor(y / TILE_SIZE) * (LARGEST_FRAME + 1) + Math.floor(x / TILE_SIZE);
}

export function pixelX(quad: Quad, lane: number): number {
  return quad.x + (lane & 1);
}

export function pixelY(quad: Quad, lane: number): number {
  return quad.y + ((lane >> 1) & 1);
}
