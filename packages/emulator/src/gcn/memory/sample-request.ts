/** Reads what a lane asks of the sampler out of its address registers. */
import { Generation, ImageFeature, ResourceType } from "@wavesmith/isa";
import { roundEven, signExtend } from "@wavesmith/numerics";
import { faceCoordinates, faceDirection } from "../../resources/cube.ts";
import type { SampleRequest } from "../../resources/sampler.ts";
import type { DecodedImage } from "../driver/descriptors.ts";
import type { WaveState } from "../state.ts";
import type { Site } from "../step.ts";
import type { AddressPart, ImageAddress } from "./image-address.ts";

export interface ImageResource extends DecodedImage {
  readonly address: ImageAddress;
}

/** A cube's slice coordinate is its face plus this times its layer. */
const CUBE_LAYER_STRIDE = 8;
const OFFSET_BITS = 6;

/** A request holds only until the next is read, as they share their arrays. */
export class RequestReader {
  private readonly hasGradients: boolean;
  /** Up to GFX8 an integer format forces the nearest filter, which starts a gather half a texel late. */
  private readonly gathersIntegersLate: boolean;
  private readonly coordinates = new Float64Array(3);
  private readonly corner = new Float64Array(3);
  private readonly gradients = [new Float64Array(3), new Float64Array(3)] as const;
  private readonly offset = new Float64Array(3);

  constructor({ info, settings }: Site) {
    this.hasGradients = (info.memory!.image & (ImageFeature.Lod | ImageFeature.LevelZero)) === 0;
    this.gathersIntegersLate = settings.chip.generation <= Generation.gfx8;
  }

  read(
    { address, type, format }: ImageResource,
    wave: WaveState,
    lane: number,
    gather: number | undefined,
  ): SampleRequest {
    const { coordinates, gradients, offset } = this;
    const slice = address.slice?.float(wave, lane) ?? 0;
    const face = type === ResourceType.Cube ? faceOf(slice) : undefined;
    readCoordinates(address, wave, lane, face, coordinates);
    if (address.gradients.length > 0) {
      for (let along = 0; along < 2; along++)
        readFloats(address.gradients[along], wave, lane, gradients[along]);
    } else if (this.hasGradients) this.takeDifferences(address, wave, lane & ~3, face);

    const offsets = address.offset?.integer(wave, lane) ?? 0;
    const isLate = gather !== undefined && this.gathersIntegersLate && format.sampledType !== "float";
    for (let axis = 0; axis < 3; axis++)
      offset[axis] = signExtend(offsets >> (8 * axis), OFFSET_BITS) + (isLate ? 0.5 : 0);
    return {
      coordinates,
      face,
      layer: face === undefined ? slice : Math.floor(roundEven(slice) / CUBE_LAYER_STRIDE),
      lod: (address.level ?? address.bias)?.float(wave, lane),
      gradients: this.hasGradients ? gradients : undefined,
      minLod: address.minLod?.float(wave, lane),
      offset,
      reference: address.reference?.float(wave, lane),
      gather,
    };
  }

  /** It reads the quad's lanes whether or not they are active: without whole-quad mode, they hold stale values. */
  private takeDifferences(
    address: ImageAddress,
    wave: WaveState,
    first: number,
    face: number | undefined,
  ): void {
    const { corner } = this;
    readCoordinates(address, wave, first, face, corner);
    for (let along = 0; along < 2; along++) {
      const gradient = this.gradients[along];
      readCoordinates(address, wave, first + 1 + along, face, gradient);
      for (let axis = 0; axis < address.coordinates.length; axis++) gradient[axis] -= corner[axis];
    }
  }
}

function readFloats(
  parts: readonly AddressPart[],
  wave: WaveState,
  lane: number,
  floats: Float64Array,
): void {
  for (let axis = 0; axis < parts.length; axis++) floats[axis] = parts[axis].float(wave, lane);
}

/** A cube's coordinates run from 1 to 2 across a face. Those of a lane on another face are projected onto `face`. */
function readCoordinates(
  address: ImageAddress,
  wave: WaveState,
  lane: number,
  face: number | undefined,
  floats: Float64Array,
): void {
  readFloats(address.coordinates, wave, lane, floats);
  if (face === undefined) return;
  floats[0] -= 1;
  floats[1] -= 1;
  const ownFace = faceOf(address.slice?.float(wave, lane) ?? 0);
  if (ownFace !== face) floats.set(faceCoordinates(face, faceDirection(ownFace, floats[0], floats[1])));
}

function faceOf(slice: number): number {
  return Math.min(roundEven(slice) & (CUBE_LAYER_STRIDE - 1), 5);
}
