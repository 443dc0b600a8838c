/** The VGPRs that a fragment wave starts with. */
import {
  fieldPosition,
  PositionPlace,
  PS_ANCILLARY,
  SPI_BARYC_CNTL,
  SPI_PS_IN_CONTROL,
  SPI_PS_INPUT_ENA,
  VGPR0,
  type DbShaderControlFields,
  type SpiPsInputEnaFields,
} from "@wavesmith/isa";
import { f32ToBits } from "@wavesmith/numerics";
import { badProgram } from "../../core/error.ts";
import type { FragmentBatch } from "../../graphics/fragments.ts";
import { coverageOf, pixelX, pixelY, type Quad } from "../../graphics/quads.ts";
import { PIXEL_CENTER, type PixelPlace } from "../../graphics/samples.ts";
import type { ShaderRegisters } from "../driver/settings.ts";
import { ROW, rowOf, type WaveState } from "../state.ts";

type InputName = keyof SpiPsInputEnaFields;
type PlaceOf = (batch: FragmentBatch, lane: number) => PixelPlace;
/** Writes one lane of an input, whose first word is at `index` in the rows. */
type Fill = (wave: WaveState, index: number, batch: FragmentBatch, lane: number) => void;

interface Input {
  readonly name: InputName;
  readonly vgprs: number;
  readonly fill: Fill;
  /** Which bit of its field enables it; 0 by default. */
  readonly bit?: number;
}

interface PlacedInput extends Input {
  readonly row: number;
  /** It is a centroid whose centre is computed too. */
  readonly mayBeSkipped: boolean;
}

const PLACES: Readonly<Record<PositionPlace, PlaceOf>> = {
  [PositionPlace.Center]: () => PIXEL_CENTER,
  [PositionPlace.Centroid]: (batch, lane) => batch.centroid(lane),
  [PositionPlace.Sample]: (batch, lane) => batch.shadedPlace(lane),
};
const CENTERS: Partial<Record<InputName, InputName>> = {
  perspectiveCentroid: "perspectiveCenter",
  linearCentroid: "linearCenter",
};

export class FragmentInputs {
  readonly perSample: boolean;
  /** The VGPR after the last input. */
  readonly end: number;
  private readonly placed: PlacedInput[] = [];

  constructor(registers: ShaderRegisters, control: DbShaderControlFields) {
    const enabled = registers.read(SPI_PS_INPUT_ENA);
    const reserved = registers.read(SPI_PS_INPUT_ENA, "SPI_PS_INPUT_ADDR");
    const { alwaysCentroid } = registers.read(SPI_PS_IN_CONTROL);
    checkEnabled(enabled);
    let code = VGPR0;
    for (const input of listInputs(registers, control)) {
      const { name, bit = 0 } = input;
      const [isEnabled, isReserved] = [enabled, reserved].map((fields) => (fields[name] >> bit) & 1);
      if (isEnabled && !isReserved) throw badProgram(`SPI_PS_INPUT_ADDR has no room for the input ${name}`);
      const mayBeSkipped = !alwaysCentroid && name in CENTERS && enabled[CENTERS[name]!] === 1;
      if (isEnabled) this.placed.push({ ...input, row: rowOf(code), mayBeSkipped });
      if (isReserved) code += input.vgprs;
    }
    this.end = code;
    const positionIsAtSample = registers.read(SPI_BARYC_CNTL).positionAt === PositionPlace.Sample;
    this.perSample = positionIsAtSample || enabled.perspectiveSample + enabled.linearSample > 0;
  }

  /** Fills whole quads, helper lanes too. Returns whether it left the centroids unwritten. */
  fill(wave: WaveState, batch: FragmentBatch): boolean {
    const lanes = 4 * batch.quads.length;
    let skipsCentroids = false;
    for (const { row, vgprs, fill, mayBeSkipped } of this.placed) {
      if (mayBeSkipped && isWhollyCovered(batch)) {
        skipsCentroids = true;
        continue;
      }
      for (let lane = 0; lane < lanes; lane++) fill(wave, row + lane, batch, lane);
      for (let vgpr = 0; vgpr < vgprs; vgpr++) wave.defineLanes(row + vgpr * ROW, lanes);
    }
    return skipsCentroids;
  }
}

/** The hardware hangs on these. */
function checkEnabled(enabled: SpiPsInputEnaFields): void {
  const perspective =
    enabled.perspectiveSample + enabled.perspectiveCenter + enabled.perspectiveCentroid + enabled.pullModel;
  const linear = enabled.linearSample + enabled.linearCenter + enabled.linearCentroid;
  if (perspective + linear === 0) throw badProgram("SPI_PS_INPUT_ENA must enable some barycentrics");
  if (perspective === 0 && enabled.position & 8) {
    throw badProgram("SPI_PS_INPUT_ENA must enable perspective barycentrics along with w");
  }
}

function isWhollyCovered({ quads, samplePlaces }: FragmentBatch): boolean {
  const everySample = 2 ** samplePlaces.length - 1;
  return quads.every(({ coverage }) => coverage.every((mask) => mask === everySample));
}

/** In the order of their VGPRs. */
function listInputs(registers: ShaderRegisters, { coverageAfterTests }: DbShaderControlFields): Input[] {
  const { positionAt, frontFaceAllBits } = registers.read(SPI_BARYC_CNTL);
  const { Center, Centroid, Sample } = PositionPlace;
  const sampleShift = fieldPosition(PS_ANCILLARY, registers.chip.generation, "sample")!.shift;
  const positionPlace = PLACES[positionAt] ?? PLACES[Center];
  const position = (bit: number, value: (quad: Quad, x: number, y: number) => number): Input => ({
    name: "position",
    bit,
    vgprs: 1,
    fill: atPlace(positionPlace, ({ f32 }, index, quad, x, y) => (f32[index] = value(quad, x, y))),
  });
  const word = (
    name: InputName,
    value: (quad: Quad, lane: number, batch: FragmentBatch) => number,
  ): Input => ({
    name,
    vgprs: 1,
    fill: ({ i32 }, index, batch, lane) => (i32[index] = value(batch.quadOf(lane), lane, batch)),
  });
  const [front, back] = frontFaceAllBits ? [-1, 0] : [1, -1].map(f32ToBits);
  return [
    barycentrics("perspectiveSample", Sample, true),
    barycentrics("perspectiveCenter", Center, true),
    barycentrics("perspectiveCentroid", Centroid, true),
    { name: "pullModel", vgprs: 3, fill: atPlace(PLACES[Center], fillPullModel) },
    barycentrics("linearSample", Sample, false),
    barycentrics("linearCenter", Center, false),
    barycentrics("linearCentroid", Centroid, false),
    word("lineStipple", () => 0),
    position(0, (_, x) => x),
    position(1, (_, _x, y) => y),
    position(2, ({ primitive }, x, y) => primitive.depth(x, y)),
    position(3, ({ primitive }, x, y) => 1 / primitive.inverseW(x, y)),
    word("frontFace", ({ primitive }) => (primitive.facesFront ? front : back)),
    word("ancillary", ({ sample = 0 }) => sample << sampleShift),
    // A lane that shades one sample still learns of all that its pixel has.
    word("coverage", (quad, lane, { samplePlaces }) =>
      coverageAfterTests
        ? quad.live[lane & 3]
        : coverageOf(quad.primitive, pixelX(quad, lane), pixelY(quad, lane), samplePlaces),
    ),
    word("fixedPosition", (quad, lane) => pixelX(quad, lane) | (pixelY(quad, lane) << 16)),
  ];
}

type FillAt = (wave: WaveState, index: number, quad: Quad, x: number, y: number) => void;

function atPlace(placeOf: PlaceOf, fill: FillAt): Fill {
  return (wave, index, batch, lane) => {
    const quad = batch.quadOf(lane);
    const place = placeOf(batch, lane);
    fill(wave, index, quad, pixelX(quad, lane) + place[0], pixelY(quad, lane) + place[1]);
  };
}

/** The weights of the second and third vertices. A point is drawn as a square whose corners those are. */
function barycentrics(name: InputName, place: PositionPlace, perspective: boolean): Input {
  const fill: FillAt = ({ f32 }, index, { primitive }, x, y) => {
    if (primitive.isPoint) [f32[index], f32[index + ROW]] = primitive.pointCoordinates(x, y);
    else {
      f32[index] = primitive.weight(1, x, y, perspective);
      f32[index + ROW] = primitive.weight(2, x, y, perspective);
    }
  };
  return { name, vgprs: 2, fill: atPlace(PLACES[place], fill) };
}

function fillPullModel({ f32 }: WaveState, index: number, { primitive }: Quad, x: number, y: number): void {
  const inverseW = primitive.inverseW(x, y);
  const [i, j] = primitive.isPoint
    ? primitive.pointCoordinates(x, y)
    : [1, 2].map((vertex) => primitive.weight(vertex, x, y, true));
  f32[index] = i * inverseW;
  f32[index + ROW] = j * inverseW;
  f32[index + 2 * ROW] = inverseW;
}
