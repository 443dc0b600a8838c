/** Starts the waves of a fragment shader with their inputs in GPRs, and takes their exports. */
import {
  CB_SHADER_MASK,
  DB_SHADER_CONTROL,
  DepthOrder,
  ExportBase,
  ExportType,
  SPI_BARYC_CNTL,
  SPI_INPUT_Z,
  SPI_PS_IN_CONTROL_0,
  SPI_PS_IN_CONTROL_1,
  SQ_PGM_EXPORTS_PS,
  type DbShaderControlFields,
  type SpiPsInControl0Fields,
  type SpiPsInControl1Fields,
} from "@wavesmith/isa/r600";
import { f32FromBits, f32ToBits } from "@wavesmith/numerics";
import { badProgram } from "../../core/error.ts";
import type { FragmentBatch } from "../../graphics/fragments.ts";
import type { Primitive } from "../../graphics/primitive.ts";
import { pixelX, pixelY } from "../../graphics/quads.ts";
import { PIXEL_CENTER } from "../../graphics/samples.ts";
import type { FragmentNeeds } from "../../graphics/stages.ts";
import { hasLane, lanesWhere } from "../lanes.ts";
import type { Listing } from "../listing.ts";
import type { Slots } from "../memory/slots.ts";
import { CHANNELS } from "../rows.ts";
import { WaveState, type Port } from "../state.ts";
import { barycentricsAt, linkAttributes, parameterOf, type Attribute } from "./attributes.ts";
import { Exports } from "./exports.ts";

type Sampling = "Sample" | "Center" | "Centroid";

/** In the order in which they arrive. */
const BARYCENTRIC_PAIRS = (["perspective", "linear"] as const).flatMap((kind) =>
  (["Sample", "Center", "Centroid"] as const).map((sampling) => ({ kind, sampling })),
);
const DEPTH_BASE: number = ExportBase.Depth;

export class FragmentStage {
  readonly listing: Listing;
  readonly needs: FragmentNeeds;
  private readonly attributes: readonly Attribute[];
  private readonly pairs: typeof BARYCENTRIC_PAIRS;
  private readonly control: SpiPsInControl0Fields & SpiPsInControl1Fields;
  private readonly depthControl: DbShaderControlFields;

  /** `semantics` are those of the vertex shader's parameters. */
  constructor(listing: Listing, semantics: readonly number[]) {
    const enabled = listing.settings.chip.features.interpolation
      ? listing.register(SPI_BARYC_CNTL)
      : undefined;
    this.listing = listing;
    this.attributes = linkAttributes(listing, semantics);
    this.pairs = BARYCENTRIC_PAIRS.filter(({ kind, sampling }) => enabled?.[`${kind}${sampling}`]);
    this.control = { ...listing.register(SPI_PS_IN_CONTROL_0), ...listing.register(SPI_PS_IN_CONTROL_1) };
    this.depthControl = listing.register(DB_SHADER_CONTROL);

    const { depthBeforeShader, depthOrder, kill, depthExport, maskExport, stencilExport } = this.depthControl;
    const mayTestEarly =
      depthOrder === DepthOrder.EarlyThenLate && !(kill || depthExport || maskExport || stencilExport);
    const perSample =
      Boolean(this.control.fixedPosition || this.control.positionAtSample) ||
      this.pairs.some(({ sampling }) => sampling === "Sample") ||
      this.attributes.some(({ sample }) => sample);
    const isPure = !listing.binary.layout.bindings.some((binding) => "rat" in binding);
    this.needs = {
      earlyTests: Boolean(depthBeforeShader) || mayTestEarly,
      perSample,
      interlock: "none",
      isPure,
    };
  }

  start(batch: FragmentBatch, slots: Slots): WaveState {
    const { settings } = this.listing;
    const port: Port = {
      stage: "fragment",
      exports: new Exports([ExportType.Pixel], (wave, exports) => {
        this.deliverColours(exports, batch);
        this.deliverCoverage(wave, exports, batch);
      }),
      parameter: (lane, index, channel) =>
        parameterOf(this.attributes, index, channel, batch.quadOf(lane).primitive),
    };
    const wave = new WaveState(settings, slots, port, 4 * batch.quads.length);
    wave.valid = lanesWhere(wave.rows.width, (lane) => !batch.isHelper(lane));
    if (settings.chip.features.interpolation) this.loadBarycentrics(wave, batch);
    else this.loadAttributes(wave, batch);
    this.loadSystemValues(wave, batch);
    return wave;
  }

  private loadBarycentrics({ rows, settings }: WaveState, batch: FragmentBatch): void {
    this.pairs.forEach(({ kind, sampling }, pair) => {
      const weights = this.weights(batch, sampling, kind === "perspective");
      for (const axis of [0, 1])
        rows.fillFloats(settings.gprs.row(pair >> 1, 2 * (pair & 1) + axis), (lane) => weights[lane][axis]);
    });
  }

  /** Before Evergreen, fixed function interpolates. */
  private loadAttributes({ rows, settings, port }: WaveState, batch: FragmentBatch): void {
    this.attributes.forEach(({ flat, linear, centroid, sample }, index) => {
      const weights = flat ? undefined : this.weights(batch, samplingOf(sample, centroid), !linear);
      for (const channel of CHANNELS) {
        rows.fillWords(settings.gprs.row(index, channel), (lane) => {
          const [word, alongI, alongJ] = port.parameter!(lane, index, channel);
          if (!weights) return word;
          const [i, j] = weights[lane];
          return f32ToBits(f32FromBits(word) + alongI * i + alongJ * j);
        });
      }
    });
  }

  /** Each lane's i and j. */
  private weights(batch: FragmentBatch, sampling: Sampling, perspective: boolean): (readonly number[])[] {
    if (!(perspective ? this.control.perspectiveGradients : this.control.linearGradients))
      throw badProgram(
        `SPI_PS_IN_CONTROL_0 does not enable gradients ${perspective ? "with" : "without"} perspective`,
      );
    return Array.from(batch.sampleMasks, (_, lane) =>
      barycentricsAt(...placeOf(batch, lane, sampling), perspective),
    );
  }

  private loadSystemValues({ rows, settings: { gprs } }: WaveState, batch: FragmentBatch): void {
    const { control } = this;
    if (control.position) {
      const sampling = samplingOf(control.positionAtSample, control.positionAtCentroid);
      const load = (channel: number, value: (primitive: Primitive, x: number, y: number) => number): void =>
        rows.fillFloats(gprs.row(control.positionGpr, channel), (lane) =>
          value(...placeOf(batch, lane, sampling)),
        );
      load(0, (_, x) => x);
      load(1, (_, _x, y) => y);
      if (this.listing.register(SPI_INPUT_Z).provideZ) load(2, (primitive, x, y) => primitive.depth(x, y));
      load(3, (primitive, x, y) => 1 / primitive.inverseW(x, y));
    }
    if (control.frontFace) {
      const [front, back] = control.frontFaceAllBits ? [1, 0] : [1, -1].map(f32ToBits);
      rows.fillWords(gprs.row(control.frontFaceGpr, 2), (lane) => batch.quadOf(lane).coverage[lane & 3]);
      rows.fillWords(gprs.row(control.frontFaceGpr, control.frontFaceChannel), (lane) =>
        batch.quadOf(lane).primitive.facesFront ? front : back,
      );
    }
    if (control.fixedPosition)
      rows.fillWords(gprs.row(control.fixedPositionGpr, 3), (lane) => batch.quadOf(lane).sample ?? 0);
  }

  private deliverColours(exports: Exports, batch: FragmentBatch): void {
    const declared = this.listing.register(SQ_PGM_EXPORTS_PS);
    const vectors = exports.all(ExportType.Pixel);
    const hasDepth = vectors.has(DEPTH_BASE);
    const colours = vectors.size - Number(hasDepth);
    if (colours !== declared.colours || hasDepth !== Boolean(declared.depth)) {
      const describe = (count: number, depth: unknown): string =>
        `${count} colours and ${depth ? "a" : "no"} depth`;
      throw badProgram(
        `SQ_PGM_EXPORTS_PS declares ${describe(declared.colours, declared.depth)}, but the shader exports ${describe(colours, hasDepth)}`,
      );
    }
    const { components } = this.listing.register(CB_SHADER_MASK);
    for (const [target, vector] of vectors) {
      if (target === DEPTH_BASE) continue;
      if (target >= colours) throw badProgram(`colour ${target} is exported, but not every one before it`);
      for (const channel of CHANNELS) {
        if (!((components >>> (4 * target + channel)) & 1)) continue;
        vector[channel]?.forEach((word, lane) => (batch.colorWords(target)[4 * lane + channel] = word));
      }
    }
  }

  private deliverCoverage({ valid }: WaveState, exports: Exports, batch: FragmentBatch): void {
    const { depthExport, stencilExport, maskExport, kill } = this.depthControl;
    const channel = (index: number): Uint32Array => exports.required(ExportType.Pixel, DEPTH_BASE, index);
    if (depthExport) batch.depths = new Float32Array(channel(0).buffer);
    if (stencilExport) batch.stencils = Uint8Array.from(channel(1));
    if (maskExport) batch.sampleMasks.set(channel(2));
    for (const lane of batch.sampleMasks.keys()) {
      if (hasLane(valid, lane) || batch.isHelper(lane)) continue;
      if (!kill) throw badProgram("a pixel is killed, but DB_SHADER_CONTROL does not allow for that", lane);
      batch.sampleMasks[lane] = 0;
    }
  }
}

function samplingOf(atSample: number, atCentroid: number): Sampling {
  if (atSample) return "Sample";
  return atCentroid ? "Centroid" : "Center";
}

function placeOf(batch: FragmentBatch, lane: number, sampling: Sampling): [Primitive, x: number, y: number] {
  const quad = batch.quadOf(lane);
  const offCenter = sampling === "Centroid" ? batch.centroid(lane) : batch.shadedPlace(lane);
  const [x, y] = sampling === "Center" ? PIXEL_CENTER : offCenter;
  return [quad.primitive, pixelX(quad, lane) + x, pixelY(quad, lane) + y];
}
