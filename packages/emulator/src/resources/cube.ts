/** The geometry of cube maps. Faces are +X, -X, +Y, -Y, +Z, -Z. */

type Vector = ArrayLike<number>;

/** For each face, the directions in which s and t grow, and the one that it faces. */
// prettier-ignore
const FACE_AXES = [
  [[0, 0, -1], [0, -1, 0], [1, 0, 0]],
  [[0, 0, 1], [0, -1, 0], [-1, 0, 0]],
  [[1, 0, 0], [0, 0, 1], [0, 1, 0]],
  [[1, 0, 0], [0, 0, -1], [0, -1, 0]],
  [[1, 0, 0], [0, -1, 0], [0, 0, 1]],
  [[-1, 0, 0], [0, -1, 0], [0, 0, -1]],
];

function inFaceSpace(face: number, vector: Vector): number[] {
  return FACE_AXES[face].map(([x, y, z]) => x * vector[0] + y * vector[1] + z * vector[2]);
}

/** The face that a direction points at. Ties go to Z, then Y. */
export function cubeFace(direction: Vector): number {
  const [x, y, z] = [0, 1, 2].map((axis) => Math.abs(direction[axis]));
  const major = z >= x && z >= y ? 2 : y >= x ? 1 : 0;
  return 2 * major + (direction[major] < 0 ? 1 : 0);
}

/** Where a direction meets a face, from 0 to 1 across it. */
export function faceCoordinates(face: number, direction: Vector): number[] {
  const [s, t, major] = inFaceSpace(face, direction);
  return [s, t].map((coordinate) => (0.5 * coordinate) / major + 0.5);
}

/** How fast `faceCoordinates` change when the direction changes by `gradient`. */
export function faceGradient(face: number, direction: Vector, gradient: Vector): number[] {
  const at = inFaceSpace(face, direction);
  const change = inFaceSpace(face, gradient);
  return [0, 1].map((axis) => (0.5 * (change[axis] * at[2] - at[axis] * change[2])) / at[2] ** 2);
}

/** The inverse of `faceCoordinates`; the point may lie beyond the face's edge. */
export function faceDirection(face: number, s: number, t: number): number[] {
  const [alongS, alongT, facing] = FACE_AXES[face];
  return facing.map((major, axis) => major + (2 * s - 1) * alongS[axis] + (2 * t - 1) * alongT[axis]);
}
