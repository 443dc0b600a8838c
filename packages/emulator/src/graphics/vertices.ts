/** Chooses a draw's vertices, fetches their attributes, and groups them into primitives. */
import { EmulatorError } from "../core/error.ts";
import { readTexelOrZero } from "../resources/image.ts";
import type { Draw, IndexInput, Topology, VertexInput } from "./draw.ts";
import type { AssembledPrimitive, Grouping } from "./stages.ts";

/** The vertex index of each vertex of one instance. */
export function vertexIndices({ count, first = 0, indices }: Draw): number[] {
  return Array.from({ length: count }, (_, at) => (indices ? readIndex(indices, first + at) : first + at));
}

/** What is added to the hardware's vertex id to make the vertex index. */
export function baseVertex({ indices, first }: Draw): number {
  return (indices ? indices.vertexOffset : first) ?? 0;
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

export function* assemble(topology: Topology, vertices: number): Generator<AssembledPrimitive> {
  const { primitives, corners } = ASSEMBLIES[topology];
  for (let id = 0; id < primitives(vertices); id++) yield { id, corners: corners(id) };
}

export interface PrimitiveGroup {
  readonly vertexIndices: number[];
  readonly primitives: AssembledPrimitive[];
}

/** Splits an instance into groups. No group has more primitives than it may have vertices. */
export function groupPrimitives(
  topology: Topology,
  indices: readonly number[],
  grouping: Grouping,
): PrimitiveGroup[] {
  const groups: PrimitiveGroup[] = [];
  const placeOfIndex = new Map<number, number>();
  const hasRoom = ({ vertexIndices, primitives }: PrimitiveGroup, corners: number): boolean =>
    vertexIndices.length + corners <= grouping.vertices && primitives.length < grouping.vertices;
  for (const { id, corners } of assemble(topology, indices.length)) {
    let group = groups.at(-1);
    if (!group || !hasRoom(group, corners.length)) {
      group = { vertexIndices: [], primitives: [] };
      groups.push(group);
      placeOfIndex.clear();
    }
    const places: number[] = [];
    for (const corner of corners) {
      const place = placeOfIndex.get(indices[corner]) ?? group.vertexIndices.push(indices[corner]) - 1;
      if (grouping.sharesVertices) placeOfIndex.set(indices[corner], place);
      places.push(place);
    }
    group.primitives.push({ id, corners: places });
  }
  return groups;
}
