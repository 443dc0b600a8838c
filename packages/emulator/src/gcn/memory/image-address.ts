/** Finds the parts of an image instruction's address in its VGPRs. */
import {
  Behaviour,
  Generation,
  ImageDimension,
  ImageFeature,
  MemoryEffect,
  ResourceType,
} from "@wavesmith/isa";
import { f16FromBits } from "@wavesmith/numerics";
import { rowOf, type WaveState } from "../state.ts";
import type { Site } from "../step.ts";

/** One number of an address: a VGPR, or half of one. */
export class AddressPart {
  readonly code: number;
  private readonly bits: 16 | 32;
  private readonly shift: number;

  constructor(code: number, bits: 16 | 32, shift: number) {
    this.code = code;
    this.bits = bits;
    this.shift = shift;
  }

  integer(wave: WaveState, lane: number): number {
    const word = wave.u32[rowOf(this.code) + lane];
    return this.bits === 32 ? word : (word >>> this.shift) & 0xffff;
  }

  float(wave: WaveState, lane: number): number {
    return this.bits === 32 ? wave.f32[rowOf(this.code) + lane] : f16FromBits(this.integer(wave, lane));
  }
}

export interface ImageAddress {
  readonly offset: AddressPart | undefined;
  readonly bias: AddressPart | undefined;
  readonly reference: AddressPart | undefined;
  /** Along x, then along y; empty if the instruction has none. */
  readonly gradients: readonly (readonly AddressPart[])[];
  readonly coordinates: readonly AddressPart[];
  /** The layer, or a cube's face and layer. */
  readonly slice: AddressPart | undefined;
  readonly sample: AddressPart | undefined;
  /** The mip level or level of detail. */
  readonly level: AddressPart | undefined;
  readonly minLod: AddressPart | undefined;
  /** Every VGPR that holds a part. */
  readonly registers: readonly number[];
}

/** The number of coordinates, and whether a slice and a sample follow them. */
type Shape = readonly [coordinates: number, hasSlice: boolean, hasSample: boolean];

const SHAPES: Record<ImageDimension, Shape> = {
  [ImageDimension.D1]: [1, false, false],
  [ImageDimension.D2]: [2, false, false],
  [ImageDimension.D3]: [3, false, false],
  [ImageDimension.Cube]: [2, true, false],
  [ImageDimension.D1Array]: [1, true, false],
  [ImageDimension.D2Array]: [2, true, false],
  [ImageDimension.D2Multisample]: [2, false, true],
  [ImageDimension.D2MultisampleArray]: [2, true, true],
};

/** Before GFX10 the descriptor gives the shape, and the instruction only says whether there is a slice. */
function shapeOf({ instruction, info, settings }: Site, type: ResourceType): Shape {
  if (info.memory!.image & ImageFeature.NoCoordinates) return [0, false, false];
  if (settings.chip.generation >= Generation.gfx10) return SHAPES[instruction.dim as ImageDimension];
  const [coordinates, , hasSample] = SHAPES[(type - ResourceType.D1) as ImageDimension];
  const isSampledCube = type === ResourceType.Cube && info.memory!.effect === MemoryEffect.Sample;
  return [coordinates, coordinates < 3 && (instruction.da || isSampledCube), hasSample];
}

export function layOutAddress(site: Site, type: ResourceType): ImageAddress {
  const { instruction, info, settings } = site;
  const has = (feature: ImageFeature): boolean => (info.memory!.image & feature) !== 0;
  const separate = instruction.addresses ?? [instruction.operands[2]];
  const registers: number[] = [];

  /** Each group starts a new dword. The last separate address runs on into the registers after it. */
  const group = (count: number, isNarrow: boolean): AddressPart[] =>
    Array.from({ length: count }, (_, index) => {
      const isHigh = isNarrow && index % 2 === 1;
      if (!isHigh) registers.push(separate[registers.length] ?? registers[registers.length - 1] + 1);
      return new AddressPart(registers[registers.length - 1], isNarrow ? 16 : 32, isHigh ? 16 : 0);
    });

  const [dimensions, hasSlice, hasSample] = shapeOf(site, type);
  const [offset] = group(Number(has(ImageFeature.Offset)), false);
  const [bias] = group(Number(has(ImageFeature.Bias)), instruction.a16);
  const [reference] = group(Number(has(ImageFeature.Compare)), false);
  const narrowGradients =
    has(ImageFeature.G16) || (instruction.a16 && settings.chip.generation < Generation.gfx10);
  const gradients = has(ImageFeature.Derivatives) ? [0, 1].map(() => group(dimensions, narrowGradients)) : [];
  const hasLevel = has(ImageFeature.Lod) || has(ImageFeature.Mip) || info.behaviour === Behaviour.ImageSize;
  const extras = [hasSlice, hasSample, hasLevel, has(ImageFeature.Clamp)];
  const body = group(dimensions + extras.filter(Boolean).length, instruction.a16);
  const coordinates = body.splice(0, dimensions);
  const [slice, sample, level, minLod] = extras.map((isPresent) => (isPresent ? body.shift() : undefined));
  return { offset, bias, reference, gradients, coordinates, slice, sample, level, minLod, registers };
}
