/** What the preview draws. The viewer looks down the z axis from +z, with y up. */
import type { ShapeName } from "../state.ts";

export type Vector = readonly number[];

export interface Vertex {
  /** From -1 to 1 across the picture. */
  readonly position: Vector;
  readonly normal: Vector;
  /** From the top left. */
  readonly uv: Vector;
  readonly color: Vector;
  /** Which layer it belongs to. */
  readonly part: number;
}

export interface Mesh {
  readonly vertices: readonly Vertex[];
  /** Of front-facing triangles, from back to front. */
  readonly indices: readonly number[];
}

const FACING = [0, 0, 1];
const SPHERE_CELLS = 16;
const LAYER_COLORS = [
  [0.85, 0.2, 0.15, 0.6],
  [0.15, 0.7, 0.3, 0.6],
  [0.15, 0.35, 0.9, 0.6],
];

/** `parts` grids of `cells` by `cells`, each bent by `place`. */
function grids(
  parts: number,
  cells: number,
  place: (u: number, v: number, part: number) => Partial<Vertex>,
): Mesh {
  const vertices: Vertex[] = [];
  const indices: number[] = [];
  for (let part = 0; part < parts; part++) {
    for (let row = 0; row <= cells; row++) {
      for (let column = 0; column <= cells; column++) {
        const [here, below] = [vertices.length, vertices.length + cells + 1];
        if (row < cells && column < cells) indices.push(here, below, here + 1, here + 1, below, below + 1);
        const [u, v] = [column / cells, row / cells];
        const flat = {
          position: [2 * u - 1, 1 - 2 * v, 0],
          normal: FACING,
          uv: [u, v],
          color: [u, v, 1 - u, 1],
          part,
        };
        vertices.push({ ...flat, ...place(u, v, part) });
      }
    }
  }
  return { vertices, indices };
}

export const MESHES: Readonly<Record<Exclude<ShapeName, "auto">, () => Mesh>> = {
  quad: () => grids(1, 1, () => ({})),

  // Only the near half, which hides the other.
  sphere: () =>
    grids(1, SPHERE_CELLS, (u, v) => {
      const radius = Math.sin(Math.PI * v);
      const normal = [-radius * Math.cos(Math.PI * u), Math.cos(Math.PI * v), radius * Math.sin(Math.PI * u)];
      return { normal, position: normal.map((each) => 0.88 * each) };
    }),

  layers: () =>
    grids(LAYER_COLORS.length, 1, (u, v, part) => {
      const angle = (2 * Math.PI * part) / LAYER_COLORS.length + 0.3;
      const [x, y] = [u - 0.4, 0.7 - v];
      const position = [
        x * Math.cos(angle) - y * Math.sin(angle),
        x * Math.sin(angle) + y * Math.cos(angle),
        0.2 * part,
      ];
      return { position, color: LAYER_COLORS[part] };
    }),
};
