/** Links a vertex shader's parameters to a fragment shader's attributes, and lays them out as interpolation reads them. */
import type { FragmentAttribute, ShaderBinary } from "@wavesmith/isa";
import { badProgram } from "../../core/error.ts";
import type { Primitive } from "../../graphics/primitive.ts";
import { GARBAGE } from "../state.ts";

/** A channel's three words: the provoking vertex's value, and the other vertices' differences from it. */
export enum Parameter {
  P0,
  P10,
  P20,
}

/** One primitive's attributes, as words and as floats. */
export interface PrimitiveParameters {
  readonly words: Int32Array;
  readonly floats: Float32Array;
}

export interface WaveParameters {
  readonly attributes: number;
  readonly byQuad: readonly PrimitiveParameters[];
}

/** Where a channel's `P0` is in `PrimitiveParameters`. */
export function channelStart(attribute: number, channel: number): number {
  return 3 * (4 * attribute + channel);
}

/** What a driver puts in one `SPI_PS_INPUT_CNTL`. */
interface Link extends FragmentAttribute {
  /** -1 if the vertex shader has no such parameter, and zeros stand in. */
  readonly parameter: number;
}

export class Attributes {
  readonly count: number;
  private readonly links: readonly Link[];
  private readonly known = new WeakMap<Primitive, PrimitiveParameters>();

  constructor(vertex: ShaderBinary, fragment: ShaderBinary, declared: number) {
    const { parameters = [] } = vertex.layout;
    const { attributes = [] } = fragment.layout;
    if (attributes.length !== declared) {
      throw badProgram(
        `the layout has ${attributes.length} attributes, but SPI_PS_IN_CONTROL declares ${declared}`,
      );
    }
    this.count = declared;
    this.links = attributes.map((attribute) => ({
      ...attribute,
      parameter: parameters.indexOf(attribute.varying),
    }));
  }

  of(primitive: Primitive): PrimitiveParameters {
    let parameters = this.known.get(primitive);
    if (!parameters) {
      const words = new Int32Array(channelStart(this.count, 0));
      parameters = { words, floats: new Float32Array(words.buffer) };
      for (const [attribute, link] of this.links.entries()) fill(parameters, attribute, link, primitive);
      this.known.set(primitive, parameters);
    }
    return parameters;
  }
}

function fill(
  { words, floats }: PrimitiveParameters,
  attribute: number,
  link: Link,
  { vertices }: Primitive,
): void {
  if (link.varying === "point-coord") {
    // A point's barycentrics run across it and down it.
    floats[channelStart(attribute, 0) + Parameter.P10] = 1;
    floats[channelStart(attribute, 1) + Parameter.P20] = 1;
  }
  if (link.parameter < 0) return;
  for (let channel = 0; channel < 4; channel++) {
    const start = channelStart(attribute, channel);
    for (let vertex = 0; vertex < (link.mode === "flat" ? 1 : 3); vertex++) {
      words[start + vertex] = vertices[vertex].parameters[4 * link.parameter + channel] ?? GARBAGE;
      if (vertex > 0 && link.mode === "interpolated") floats[start + vertex] -= floats[start];
    }
  }
}
