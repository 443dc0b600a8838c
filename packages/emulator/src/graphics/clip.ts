/** Clips in homogeneous coordinates. Attributes are left alone: a new corner only notes how it mixes the vertices. */
import type { ShadedVertex } from "./stages.ts";

export interface Corner {
  readonly position: readonly number[];
  /** How much of each of the primitive's three vertices is in it. */
  readonly weights: readonly number[];
}

export interface ClipVolume {
  /** How far x and y may go, in units of w. */
  readonly reach: readonly [number, number];
  readonly clipsDepth: boolean;
}

/** Negative outside a plane. */
type Distance = (corner: Corner) => number;

/** Keeps the division by w finite. */
const LEAST_W = 2 ** -100;

/** The convex polygon that is left of a triangle, or what is left of a point. */
export function clip(vertices: readonly ShadedVertex[], volume: ClipVolume): Corner[] {
  if (isCulled(vertices)) return [];
  const corners = vertices.map(({ position }, own): Corner => {
    return { position, weights: [0, 1, 2].map((vertex) => Number(vertex === own)) };
  });
  return planesOf(vertices, volume).reduce(clipToPlane, corners);
}

function isCulled(vertices: readonly ShadedVertex[]): boolean {
  if (!vertices.every(({ position }) => position.every(Number.isFinite))) return true;
  return vertices[0].cullDistances.some((_, plane) =>
    vertices.every(({ cullDistances }) => cullDistances[plane] < 0),
  );
}

function planesOf(vertices: readonly ShadedVertex[], { reach, clipsDepth }: ClipVolume): Distance[] {
  const planes: Distance[] = [];
  if (clipsDepth)
    planes.push(
      ({ position: [, , z] }) => z,
      ({ position: [, , z, w] }) => w - z,
    );
  for (const axis of [0, 1]) {
    for (const side of [-1, 1])
      planes.push(({ position }) => reach[axis] * position[3] + side * position[axis]);
  }
  planes.push(({ position }) => position[3] - LEAST_W);
  vertices[0].clipDistances.forEach((_, plane) => {
    const distances = vertices.map(({ clipDistances }) => clipDistances[plane] ?? 0);
    planes.push(({ weights }) => distances.reduce((sum, distance, i) => sum + distance * weights[i], 0));
  });
  return planes;
}

function clipToPlane(corners: Corner[], distance: Distance): Corner[] {
  const kept: Corner[] = [];
  for (const [index, corner] of corners.entries()) {
    const next = corners[(index + 1) % corners.length];
    const isInside = distance(corner) >= 0;
    if (isInside) kept.push(corner);
    if (isInside === distance(next) >= 0) continue;
    // Always from the inside, so that triangles which share an edge cut it at the very same place.
    kept.push(isInside ? crossing(corner, next, distance) : crossing(next, corner, distance));
  }
  return kept;
}

function crossing(inside: Corner, outside: Corner, distance: Distance): Corner {
  const share = distance(inside) / (distance(inside) - distance(outside));
  const mix = (from: readonly number[], to: readonly number[]): number[] =>
    from.map((value, index) => value + share * (to[index] - value));
  return { position: mix(inside.position, outside.position), weights: mix(inside.weights, outside.weights) };
}
