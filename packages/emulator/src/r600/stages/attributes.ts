/** Links a vertex shader's parameters to a fragment shader's attributes, by their semantic ids. */
import {
  DefaultInput,
  SPI_PS_IN_CONTROL_0,
  SPI_PS_INPUT_CNTL,
  type SpiPsInputCntlFields,
} from "@wavesmith/isa/r600";
import { f32FromBits, f32ToBits } from "@wavesmith/numerics";
import { badProgram } from "../../core/error.ts";
import type { Primitive } from "../../graphics/primitive.ts";
import type { Listing } from "../listing.ts";
import type { Parameter } from "../state.ts";

const DEFAULTS: Record<DefaultInput, readonly number[]> = {
  [DefaultInput.Zero]: [0, 0, 0, 0],
  [DefaultInput.ZeroWithOneInW]: [0, 0, 0, 1],
  [DefaultInput.OneWithZeroInW]: [1, 1, 1, 0],
  [DefaultInput.One]: [1, 1, 1, 1],
};

export interface Attribute extends SpiPsInputCntlFields {
  /** -1 if the vertex shader has none with the id. */
  readonly parameter: number;
  readonly isPrimitiveId: boolean;
}

export function linkAttributes(fragment: Listing, semantics: readonly number[]): Attribute[] {
  return Array.from({ length: fragment.register(SPI_PS_IN_CONTROL_0).attributes }, (_, index) => {
    const control = fragment.register(SPI_PS_INPUT_CNTL, `_${index}`);
    const isPrimitiveId = fragment.binary.layout.attributes?.[index]?.varying === "primitive-id";
    return { ...control, parameter: semantics.indexOf(control.semantic), isPrimitiveId };
  });
}

export function parameterOf(
  attributes: readonly Attribute[],
  index: number,
  channel: number,
  primitive: Primitive,
): Parameter {
  const attribute = attributes.at(index);
  if (!attribute)
    throw badProgram(
      `parameter ${index} is beyond the ${attributes.length} that SPI_PS_IN_CONTROL_0 declares`,
    );
  const { parameter, flat, pointSprite, isPrimitiveId, defaultValue } = attribute;
  // A point's barycentrics run across it and down it.
  if (pointSprite) return [f32ToBits(Number(channel === 3)), Number(channel === 0), Number(channel === 1)];
  if (parameter < 0) return [f32ToBits(DEFAULTS[defaultValue][channel]), 0, 0];
  if (isPrimitiveId) return [primitive.id, 0, 0];
  const [first, second, third] = primitive.vertices.map(
    ({ parameters }) => parameters[4 * parameter + channel],
  );
  const change = (word: number): number => (flat ? 0 : Math.fround(f32FromBits(word) - f32FromBits(first)));
  return [first, change(second), change(third)];
}

/** The barycentrics i and j at a place on the screen. */
export function barycentricsAt(
  primitive: Primitive,
  x: number,
  y: number,
  perspective: boolean,
): readonly number[] {
  const isPoint = primitive.vertices[0] === primitive.vertices[1];
  return isPoint
    ? primitive.pointCoordinates(x, y)
    : [1, 2].map((vertex) => primitive.weight(vertex, x, y, perspective));
}
