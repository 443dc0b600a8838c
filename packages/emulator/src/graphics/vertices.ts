/** Chooses a draw's vertices, fetches their attributes, and groups them into primitives. */
import { EmulatorError } from "../core/error.ts";
import { readTexelOrZero } from "../resources/image.ts";
import type { Draw, IndexInput, Topology, VertexInput } from "./draw.ts";

/** The vertex index of each vertex of one instance. */
export function vertexIndices({ count, first = 0, indices }: Draw): number[] {
  return Array.from({ length: count }, (_, at) => (indices ? readIndex(indices, first + at) : first + at));
}

function readIndex(
  { buffer: { buffer, offset, range }, bits, vertexOffset = 0 }: IndexInput,
  at: number,
): number {
  const bytes = bits / 8;
  if ((at + 1) * bytes > range) {
    throw new EmulatorError("bad-binding", `the index buffer ${buffer.name} has no index ${at}`);
  }
  const place = offset + at * bytes;
  const index = bits === 16 ? buffer.view.getUint16(place, true) : buffer.view.getUint32(place, true);
  return (index + vertexOffset) >>> 0;
}

export function vertexInputAt({ vertexInputs = [] }: Draw, location: number): VertexInput {
  const input = vertexInputs.find((candidate) => candidate.location === location);
  if (!input) throw new EmulatorError("bad-binding", `no vertex data is bound at location ${location}`);
  return input;
}

/** Gives the four words of `readTexel`. */
export function fetchAttribute(
  input: VertexInput,
  vertex: number,
  instance: number,
  words: Uint32Array,
): void {
  const { buffer, offset, range } = input.buffer;
  const { format, stride = format.bytes } = input;
  const start = stride * (input.rate === "instance" ? instance : vertex);
  readTexelOrZero(format, buffer, start + format.bytes <= range ? offset + start : -1, words);
}

interface Assembly {
  readonly primitives: (vertices: number) => number;
  /** The vertices of a primitive, from the provoking one, in an order that keeps its winding. */
  readonly corners: (primitive: number) => number[];
}

export const ASSEMBLIES: Readonly<Record<Topology, Assembly>> = {
  point_list: { primitives: (vertices) => vertices, corners: (i) => [i] },
  triangle_list: {
    primitives: (vertices) => Math.floor(vertices / 3),
    corners: (i) => [3 * i, 3 * i + 1, 3 * i + 2],
  },
  triangle_strip: {
    primitives: (vertices) => vertices - 2,
    corners: (i) => (i % 2 === 0 ? [i, i + 1, i + 2] : [i, i + 2, i + 1]),
  },
  triangle_fan: { primitives: (vertices) => vertices - 2, corners: (i) => [i + 1, i + 2, 0] },
};
