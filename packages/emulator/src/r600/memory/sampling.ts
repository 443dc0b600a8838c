/** Samples, gathers and level-of-detail queries. */
import { ChipClass, FETCH_OPS, FetchOp, type SamplingForm, type TextureFetch } from "@wavesmith/isa/r600";
import { f32ToBits } from "@wavesmith/numerics";
import { badProgram } from "../../core/error.ts";
import { faceDirection, faceGradient } from "../../resources/cube.ts";
import { DIMENSIONS } from "../../resources/footprint.ts";
import type { ImageView } from "../../resources/image.ts";
import { queryLevel, sample, type Sampler, type SampleRequest } from "../../resources/sampler.ts";
import { unsupported } from "../faults.ts";
import { hasLane, wholeQuads, type LaneSet } from "../lanes.ts";
import { GRADIENT_ROWS, OFFSET_ROWS } from "../rows.ts";
import type { Settings, WaveState } from "../state.ts";
import { fetchEachLane } from "./destination.ts";
import type { TextureOperation } from "./texture-fetch.ts";

/** A cube's z is its face plus this times its layer. */
const FACES_PER_LAYER = 8;
/** For each component that Evergreen gathers, which of Vulkan's it is. */
const EVERGREEN_GATHER_ORDER = [2, 0, 1, 3];

/** Undefined if the opcode has no sampling form. */
export function prepareSampling(
  fetch: TextureFetch,
  { chip }: Settings,
  viewOf: (wave: WaveState) => ImageView,
): TextureOperation | undefined {
  const form = FETCH_OPS[fetch.op].sampling;
  if (!form) return undefined;
  if (fetch.lodBias !== 0) throw unsupported("a sample with a constant bias");
  const isReordered = form.gathers && chip.class === ChipClass.evergreen;
  return (wave, source) => {
    const view = viewOf(wave);
    const sampler = samplerOf(wave, fetch);
    const requests = new Requests(wave, fetch, form, view, source);
    const poison = requests.poison();
    fetchEachLane(wave, poison, (lane, words) => {
      if (hasLane(poison, lane)) return;
      if (fetch.op === FetchOp.GET_LOD) return queryLod(view, sampler, requests.of(lane), words);
      sample(view, sampler, requests.of(lane), words);
      if (isReordered) words.set(EVERGREEN_GATHER_ORDER.map((component) => words[component]));
    });
  };
}

/** Whether coordinates are normalised is the instruction's to say. */
function samplerOf(wave: WaveState, fetch: TextureFetch): Sampler {
  const sampler = wave.slots.samplers.get(fetch.sampler + wave.index(fetch.samplerIndexMode));
  if (sampler.unnormalized) throw unsupported("a sampler with unnormalised coordinates on this family");
  return fetch.normalised & 1 ? sampler : { ...sampler, unnormalized: true };
}

function queryLod(view: ImageView, sampler: Sampler, request: SampleRequest, words: Uint32Array): void {
  const [level, lod] = queryLevel(view, sampler, request);
  words.set([lod, level, 0, 0].map(f32ToBits));
}

/** Reads each lane's request from the source's rows. */
class Requests {
  private readonly wave: WaveState;
  private readonly fetch: TextureFetch;
  private readonly form: SamplingForm;
  private readonly view: ImageView;
  private readonly coordinateRows: readonly number[];
  private readonly layerRow: number | undefined;
  private readonly lodRow: number | undefined;
  private readonly referenceRow: number | undefined;

  constructor(
    wave: WaveState,
    fetch: TextureFetch,
    form: SamplingForm,
    view: ImageView,
    source: readonly number[],
  ) {
    const { type, arrayed } = view.image;
    const [, , z, w] = source;
    this.wave = wave;
    this.fetch = fetch;
    this.form = form;
    this.view = view;
    this.coordinateRows = source.slice(0, DIMENSIONS[type]);
    this.layerRow = type === "cube" || (arrayed && fetch.op !== FetchOp.GET_LOD) ? z : undefined;
    this.lodRow = form.hasLod && w;
    this.referenceRow = form.compares && (form.hasLod ? z : w);
    if (form.compares && form.hasLod && (this.layerRow !== undefined || type === "3d"))
      throw badProgram("z cannot hold both a coordinate and the reference of a comparison");
    if (arrayed && this.layerRow !== undefined && fetch.normalised & 4 && fetch.op !== FetchOp.GET_LOD)
      throw badProgram("the layer of an array must not be marked as normalised");
    if (form.gradients === "quad" && wave.port.stage !== "fragment")
      throw badProgram(`a ${wave.port.stage} shader has no quads to take a level of detail from`);
  }

  /** Other lanes of the quad matter only if there are levels to choose from. */
  poison(): LaneSet {
    const { wave, form, coordinateRows, layerRow, lodRow, referenceRow } = this;
    const axes = coordinateRows.length;
    const own = [
      ...coordinateRows,
      ...[layerRow, lodRow, referenceRow].filter((row) => row !== undefined),
      ...(form.gradients === "set" ? GRADIENT_ROWS.flatMap((rows) => rows.slice(0, axes)) : []),
      ...(form.hasSetOffsets ? OFFSET_ROWS.slice(0, axes) : []),
    ];
    const usesQuad = form.gradients === "quad" && this.view.levels.length > 1;
    return wave.rows.anyPoison(own) | (usesQuad ? wholeQuads(wave.rows.anyPoison(coordinateRows)) : 0n);
  }

  of(lane: number): SampleRequest {
    const { fetch, form, view } = this;
    const { f32, i32 } = this.wave.rows;
    const float = (row: number | undefined): number | undefined =>
      row === undefined ? undefined : f32[row + lane];
    const isCube = view.image.type === "cube";
    const slice = Math.floor(float(this.layerRow) ?? 0);
    const offset = form.hasSetOffsets
      ? OFFSET_ROWS.map((row) => i32[row + lane])
      : [fetch.offsetX, fetch.offsetY, fetch.offsetZ].map((halves) => halves / 2);
    // An integer format is never filtered, and a gather of one then starts half a texel late.
    const lateness = form.gathers && view.image.format.sampledType !== "float" && !isCube ? 0.5 : 0;
    return {
      coordinates: this.coordinates(lane),
      face: isCube ? this.face(lane) : undefined,
      layer: isCube ? Math.floor(slice / FACES_PER_LAYER) : slice,
      lod: float(this.lodRow),
      gradients: form.gradients && [this.gradient(lane, 0), this.gradient(lane, 1)],
      offset: offset.map((texels) => texels + lateness),
      reference: float(this.referenceRow),
      gather: form.gathers && fetch.modifier,
    };
  }

  /** A cube's face runs from 1 to 2. */
  private coordinates(lane: number): number[] {
    const start = this.view.image.type === "cube" ? 1 : 0;
    return this.coordinateRows.map((row) => this.wave.rows.f32[row + lane] - start);
  }

  private face(lane: number): number {
    return Math.min(this.wave.rows.f32[this.layerRow! + lane] & (FACES_PER_LAYER - 1), 5);
  }

  private gradient(lane: number, screenAxis: number): number[] {
    if (this.form.gradients === "set")
      return GRADIENT_ROWS[screenAxis].map((row) => this.wave.rows.f32[row + lane]);
    const near = lane & ~3;
    const far = near + (1 << screenAxis);
    const difference = (from: number[], to: number[]): number[] =>
      to.map((value, axis) => value - from[axis]);
    if (this.view.image.type !== "cube") return difference(this.coordinates(near), this.coordinates(far));
    // The lanes of a quad may be on different faces.
    const [own, from, to] = [lane, near, far].map((member) => {
      const [s, t] = this.coordinates(member);
      return faceDirection(this.face(member), s, t);
    });
    return faceGradient(this.face(lane), own, difference(from, to));
  }
}
