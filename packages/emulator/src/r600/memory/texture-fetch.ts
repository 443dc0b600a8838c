/** The texture unit: texels by their coordinates, sizes, and differences across a quad. */
import { ChipClass, FETCH_OPS, FetchOp, type TextureFetch } from "@wavesmith/isa/r600";
import type { ImageView } from "../../resources/image.ts";
import { flush, storeFloat } from "../alu/kernel.ts";
import { unsupported } from "../faults.ts";
import { hasLane, lanesWhere } from "../lanes.ts";
import { CHANNELS, GRADIENT_ROWS, OFFSET_ROWS, RESULT_ROWS, SOURCE_ROWS } from "../rows.ts";
import type { Execute, Settings, WaveState } from "../state.ts";
import { fetchEachLane, selectedRow } from "./destination.ts";
import { prepareSampling } from "./sampling.ts";

/** Fills the result rows, given the rows of the source's x, y, z and w. */
export type TextureOperation = (wave: WaveState, source: readonly number[]) => void;

const STAGING_ROWS = SOURCE_ROWS.flat();

export function prepareTextureFetch(fetch: TextureFetch, settings: Settings): Execute {
  const operation = prepareOperation(fetch, settings);
  return (wave) =>
    operation(
      wave,
      fetch.sourceSwizzle.map((select, channel) =>
        selectedRow(wave, fetch.source, select, STAGING_ROWS[channel]),
      ),
    );
}

function prepareOperation(fetch: TextureFetch, settings: Settings): TextureOperation {
  const viewOf = (wave: WaveState): ImageView =>
    wave.slots.images.get(fetch.resource + wave.index(fetch.resourceIndexMode));
  const isFine = fetch.modifier === 1 && settings.chip.class >= ChipClass.evergreen;
  switch (fetch.op) {
    case FetchOp.LD:
      if (fetch.modifier !== 0) throw unsupported("LD of a sample map");
      return (wave, source) => load(wave, viewOf(wave), source, fetch);
    case FetchOp.GET_TEXTURE_RESINFO:
      return (wave, source) => querySize(wave, viewOf(wave), source[3]);
    case FetchOp.GET_NUMBER_OF_SAMPLES:
      return (wave) =>
        fetchEachLane(wave, 0n, (_, words) => words.set([0, 0, 0, viewOf(wave).image.samples]));
    case FetchOp.GET_GRADIENTS_H:
      return differences(1, isFine);
    case FetchOp.GET_GRADIENTS_V:
      return differences(2, isFine);
    case FetchOp.SET_GRADIENTS_H:
      return keepIn(GRADIENT_ROWS[0]);
    case FetchOp.SET_GRADIENTS_V:
      return keepIn(GRADIENT_ROWS[1]);
    case FetchOp.SET_TEXTURE_OFFSETS:
      return keepIn(OFFSET_ROWS);
    default: {
      const sampling = prepareSampling(fetch, settings, viewOf);
      if (!sampling) throw unsupported(FETCH_OPS[fetch.op].name);
      return sampling;
    }
  }
}

function keepIn(kept: readonly number[]): TextureOperation {
  return ({ rows }, source) => {
    kept.forEach((row, axis) => rows.copy(row, source[axis]));
    rows.poisonAll(RESULT_ROWS);
  };
}

/** `step` is the bit of a lane's number that moves along the axis. Inactive lanes give what their GPRs hold. */
function differences(step: number, isFine: boolean): TextureOperation {
  const nearLane = (lane: number): number => lane & ~(isFine ? step : 3);
  return ({ rows }, source) => {
    for (const channel of CHANNELS) {
      const row = source[channel];
      const poison = rows.poison(row);
      for (let lane = 0; lane < rows.width; lane++) {
        const near = nearLane(lane);
        storeFloat(
          rows,
          RESULT_ROWS[channel] + lane,
          flush(rows.f32[row + near + step]) - flush(rows.f32[row + near]),
        );
      }
      const isPoison = (lane: number): boolean =>
        hasLane(poison, nearLane(lane)) || hasLane(poison, nearLane(lane) + step);
      rows.setPoison(RESULT_ROWS[channel], lanesWhere(rows.width, isPoison));
    }
  };
}

/** Which of x, y and z an image uses. A layer is always in z. */
export function usedAxes({ image: { type, arrayed } }: ImageView): number[] {
  const hasSlices = arrayed || type === "3d" || type === "cube";
  return [0, ...(type === "1d" ? [] : [1]), ...(hasSlices ? [2] : [])];
}

/** The x, y and slice of a lane's texel. */
export function texelCoordinates(
  { rows }: WaveState,
  axes: readonly number[],
  source: readonly number[],
  lane: number,
): number[] {
  return [0, 1, 2].map((axis) => (axes.includes(axis) ? rows.i32[source[axis] + lane] : 0));
}

function load(
  wave: WaveState,
  view: ImageView,
  source: readonly number[],
  { offsetX, offsetY, offsetZ }: TextureFetch,
): void {
  const { rows, workgroup } = wave;
  const axes = usedAxes(view);
  const poison = rows.anyPoison([...axes, 3].map((axis) => source[axis]));
  const isMultisampled = view.image.samples > 1;
  fetchEachLane(wave, poison, (lane, words) => {
    const [x, y, slice] = texelCoordinates(wave, axes, source, lane);
    const last = rows.i32[source[3] + lane];
    const [level, sample] = isMultisampled ? [0, last] : [last, 0];
    const offset = view.texelOffset(
      x + (offsetX >> 1),
      y + (offsetY >> 1),
      slice + (offsetZ >> 1),
      level,
      sample,
    );
    if (offset >= 0) workgroup.writes.checkRead(wave, lane, view.image.buffer.address + offset);
    view.read(offset, words);
  });
}

function querySize(wave: WaveState, { image, levels }: ImageView, levelRow: number): void {
  fetchEachLane(wave, wave.rows.poison(levelRow), (lane, words) => {
    const { width = 0, height = 0, slices = 0 } = levels[wave.rows.u32[levelRow + lane]] ?? {};
    words.set([width, image.type === "1d" ? slices : height, slices, levels.length]);
  });
}
