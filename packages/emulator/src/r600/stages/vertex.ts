/** Starts the waves of a vertex shader, stands in for its fetch shader, and takes its exports. */
import {
  ExportBase,
  ExportType,
  PA_CL_VS_OUT_CNTL,
  SPI_VS_OUT_CONFIG,
  SPI_VS_OUT_ID,
  type PaClVsOutCntlFields,
} from "@wavesmith/isa/r600";
import { f32FromBits } from "@wavesmith/numerics";
import { badProgram } from "../../core/error.ts";
import type { Draw } from "../../graphics/draw.ts";
import type { ShadedVertex, VertexBatch } from "../../graphics/stages.ts";
import { fetchAttribute, vertexInputAt } from "../../graphics/vertices.ts";
import { unsupported } from "../faults.ts";
import type { Listing } from "../listing.ts";
import type { Slots } from "../memory/slots.ts";
import { CHANNELS, GARBAGE } from "../rows.ts";
import { WaveState } from "../state.ts";
import { Exports } from "./exports.ts";

const DISTANCE_COUNT = 8;

export class VertexStage {
  readonly listing: Listing;
  /** By parameter. */
  readonly semantics: readonly number[];
  private readonly positions: PaClVsOutCntlFields;

  constructor(listing: Listing) {
    if (listing.settings.stackSize < 1) throw badProgram("a vertex shader needs a stack size of at least 1");
    this.listing = listing;
    this.positions = listing.register(PA_CL_VS_OUT_CNTL);
    this.semantics = Array.from(
      { length: listing.register(SPI_VS_OUT_CONFIG).exportCount + 1 },
      (_, parameter) => {
        const { semantic0, semantic1, semantic2, semantic3 } = listing.register(
          SPI_VS_OUT_ID,
          `_${parameter >> 2}`,
        );
        return [semantic0, semantic1, semantic2, semantic3][parameter & 3];
      },
    );
  }

  start(batch: VertexBatch, draw: Draw, slots: Slots): WaveState {
    const { settings } = this.listing;
    const exports = new Exports([ExportType.Position, ExportType.Parameter], (_, exported) => {
      this.deliverPositions(exported, batch.results, draw);
      this.deliverParameters(exported, batch.results);
    });
    const callFetchShader = (wave: WaveState): void => this.fetchInputs(wave, batch, draw);
    const wave = new WaveState(
      settings,
      slots,
      { stage: "vertex", exports, callFetchShader },
      batch.results.length,
    );
    const [vertex, , primitive, instance] = CHANNELS.map((channel) => settings.gprs.row(0, channel));
    wave.rows.fillWords(vertex, (lane) => batch.vertexIndices[lane]);
    // Vertices are shaded before there are primitives. The fragment stage puts in the true id.
    wave.rows.fill(primitive, 0);
    wave.rows.fill(instance, batch.instanceIndex - (draw.firstInstance ?? 0));
    return wave;
  }

  private fetchInputs(
    { rows, settings }: WaveState,
    { vertexIndices, instanceIndex }: VertexBatch,
    draw: Draw,
  ): void {
    this.listing.binary.layout.vertexInputs?.forEach((location, index) => {
      const input = vertexInputAt(draw, location);
      const attributes = vertexIndices.map((vertex) => {
        const words = new Uint32Array(4);
        fetchAttribute(input, vertex, instanceIndex, words);
        return words;
      });
      for (const channel of CHANNELS)
        rows.fillWords(settings.gprs.row(1 + index, channel), (lane) => attributes[lane][channel]);
    });
  }

  /** The vectors that are enabled follow the position without gaps. */
  private deliverPositions(exports: Exports, vertices: readonly ShadedVertex[], draw: Draw): void {
    const {
      miscVector,
      distanceVector0,
      distanceVector1,
      pointSize,
      layer,
      viewport,
      clipDistances,
      cullDistances,
    } = this.positions;
    const count = 1 + miscVector + distanceVector0 + distanceVector1;
    const first: number = ExportBase.Position;
    const bases = [...exports.all(ExportType.Position).keys()];
    if (bases.length !== count || bases.some((base) => base < first || base >= first + count))
      throw badProgram(
        `PA_CL_VS_OUT_CNTL asks for ${count} positions from ${first}, but the shader exports ${bases.join(", ")}`,
      );
    const channelOf = (vector: number, channel: number): Uint32Array =>
      exports.required(ExportType.Position, first + vector, channel);
    const deliver = (
      vector: number,
      channel: number,
      put: (vertex: ShadedVertex, value: number) => void,
    ): void => channelOf(vector, channel).forEach((word, lane) => put(vertices[lane], f32FromBits(word)));

    for (const channel of CHANNELS)
      deliver(0, channel, (vertex, value) => (vertex.position[channel] = value));
    if (!miscVector && (pointSize || layer || viewport))
      throw badProgram("PA_CL_VS_OUT_CNTL uses a vector that it does not enable");
    if (pointSize) deliver(1, 0, (vertex, value) => (vertex.pointSize = value));
    if ((layer && channelOf(1, 2).some(Boolean)) || (viewport && channelOf(1, 3).some(Boolean)))
      throw unsupported("a draw to a layer or viewport other than 0");
    // Later chips only cull points, and nothing says that these do more, so code must not count on it.
    const clipping = draw.topology === "point_list" ? 0 : clipDistances;
    for (let distance = 0; distance < DISTANCE_COUNT; distance++) {
      const vector = 1 + miscVector + (distance < 4 ? 0 : distanceVector0);
      if ((clipping >> distance) & 1)
        deliver(vector, distance & 3, (vertex, value) => vertex.clipDistances.push(value));
      if ((cullDistances >> distance) & 1)
        deliver(vector, distance & 3, (vertex, value) => vertex.cullDistances.push(value));
    }
  }

  private deliverParameters(exports: Exports, vertices: readonly ShadedVertex[]): void {
    const vectors = exports.all(ExportType.Parameter);
    const { length: count } = this.semantics;
    const extra = [...vectors.keys()].find((parameter) => parameter >= count);
    if (extra !== undefined)
      throw badProgram(`parameter ${extra} is beyond the ${count} that SPI_VS_OUT_CONFIG declares`);
    for (let parameter = 0; parameter < count; parameter++) {
      for (const channel of CHANNELS) {
        const words = vectors.get(parameter)?.[channel];
        vertices.forEach(
          (vertex, lane) => (vertex.parameters[4 * parameter + channel] = words?.[lane] ?? GARBAGE),
        );
      }
    }
  }
}
