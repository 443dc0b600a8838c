/** A clipped primitive on the screen: which samples it covers, and its depth and barycentrics anywhere. */
import { clip, type Corner } from "./clip.ts";
import type { Viewport } from "./draw.ts";
import type { ShadedVertex } from "./stages.ts";

/** Corners snap to this fraction of a pixel. That, and the guard band, keep edge functions exact in doubles. */
const SUBPIXELS = 256;
/** How many pixels from the viewport's centre a triangle may reach before it is clipped at the sides. */
export const GUARD_BAND = 2 ** 15;
const LARGEST_POINT = 1024;

/** In pixels. The right and bottom sides are outside it. */
export interface Rectangle {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export interface Screen {
  readonly viewport: Required<Viewport>;
  readonly frame: Rectangle;
  readonly clipsDepth: boolean;
}

interface Point {
  readonly x: number;
  readonly y: number;
}

interface ScreenCorner extends Point {
  readonly depth: number;
  /** Each vertex's weight over w, which is linear on the screen. */
  readonly weightsOverW: readonly number[];
}

type Triangle = readonly [ScreenCorner, ScreenCorner, ScreenCorner];

/** Twice the signed area; positive when the points run clockwise on the screen. */
function cross(a: Point, b: Point, c: Point): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/** An edge of a clockwise triangle. */
class Edge {
  private readonly from: Point;
  private readonly dx: number;
  private readonly dy: number;
  /** A sample exactly on an edge is covered only by a top or a left one. */
  private readonly ownsTies: boolean;

  constructor(from: Point, to: Point) {
    this.from = from;
    this.dx = to.x - from.x;
    this.dy = to.y - from.y;
    this.ownsTies = this.dy < 0 || (this.dy === 0 && this.dx > 0);
  }

  admits(x: number, y: number): boolean {
    const side = this.dx * (y - this.from.y) - this.dy * (x - this.from.x);
    return side > 0 || (side === 0 && this.ownsTies);
  }

  /** Asks about the corner that is furthest inside. */
  admitsPartOf({ left, top, right, bottom }: Rectangle): boolean {
    return this.admits(this.dy < 0 ? right : left, this.dx > 0 ? bottom : top);
  }
}

/** A value that is linear on the screen. */
class Plane {
  private readonly origin: Point;
  private readonly start: number;
  private readonly alongX: number;
  private readonly alongY: number;

  constructor([a, b, c]: Triangle, valueAt: (corner: ScreenCorner) => number) {
    const area = cross(a, b, c);
    const toB = valueAt(b) - valueAt(a);
    const toC = valueAt(c) - valueAt(a);
    this.origin = a;
    this.start = valueAt(a);
    this.alongX = (toB * (c.y - a.y) - toC * (b.y - a.y)) / area;
    this.alongY = (toC * (b.x - a.x) - toB * (c.x - a.x)) / area;
  }

  at(x: number, y: number): number {
    return this.start + this.alongX * (x - this.origin.x) + this.alongY * (y - this.origin.y);
  }
}

/** What clipping splits stays one primitive, so that no pixel is shaded twice along the split. */
export class Primitive {
  /** Its number in its instance. */
  readonly id: number;
  /** From the provoking vertex. A point has its one vertex three times. */
  readonly vertices: readonly ShadedVertex[];
  readonly facesFront: boolean;
  readonly isPoint: boolean;
  /** No pixel outside it is covered. */
  readonly bounds: Rectangle;
  private readonly corner: Point;
  private readonly pieces: readonly (readonly Edge[])[];
  private readonly depthPlane: Plane;
  private readonly weightPlanes: readonly Plane[];

  /** The pieces have an area, and all wind one way. The first gives the planes. */
  constructor(
    id: number,
    vertices: readonly ShadedVertex[],
    pieces: readonly Triangle[],
    scissor: Rectangle,
  ) {
    const [first] = pieces;
    this.id = id;
    this.isPoint = vertices.length === 1;
    this.vertices = this.isPoint ? [vertices[0], vertices[0], vertices[0]] : vertices;
    this.facesFront = cross(...first) < 0;
    this.bounds = intersection(scissor, boundsOf(pieces.flat()));
    this.corner = first[0];
    this.pieces = pieces.map(([a, b, c]) => {
      const clockwise = this.facesFront ? [a, c, b] : [a, b, c];
      return clockwise.map((from, index) => new Edge(from, clockwise[(index + 1) % 3]));
    });
    this.depthPlane = new Plane(first, ({ depth }) => depth);
    this.weightPlanes = this.vertices.map(
      (_, vertex) => new Plane(first, (corner) => corner.weightsOverW[vertex]),
    );
  }

  covers(x: number, y: number): boolean {
    const { left, top, right, bottom } = this.bounds;
    if (x < left || x >= right || y < top || y >= bottom) return false;
    for (const edges of this.pieces) {
      if (edges[0].admits(x, y) && edges[1].admits(x, y) && edges[2].admits(x, y)) return true;
    }
    return false;
  }

  mayCover(area: Rectangle): boolean {
    return this.pieces.some((edges) => edges.every((edge) => edge.admitsPartOf(area)));
  }

  depth(x: number, y: number): number {
    return this.depthPlane.at(x, y);
  }

  inverseW(x: number, y: number): number {
    const planes = this.weightPlanes;
    return planes[0].at(x, y) + planes[1].at(x, y) + planes[2].at(x, y);
  }

  /** The barycentric weight of a vertex. */
  weight(vertex: number, x: number, y: number, perspective: boolean): number {
    const overW = this.weightPlanes[vertex].at(x, y);
    return perspective ? overW / this.inverseW(x, y) : overW * this.vertices[vertex].position[3];
  }

  /** From 0 to 1 across a point, and down it. */
  pointCoordinates(x: number, y: number): [number, number] {
    const size = pointSizeOf(this.vertices[0]);
    return [(x - this.corner.x) / size, (y - this.corner.y) / size];
  }
}

/** Makes a point of one vertex or a triangle of three, unless nothing is left of it. */
export function setUp(id: number, vertices: readonly ShadedVertex[], screen: Screen): Primitive | undefined {
  return vertices.length === 1 ? setUpPoint(id, vertices[0], screen) : setUpTriangle(id, vertices, screen);
}

function setUpTriangle(id: number, vertices: readonly ShadedVertex[], screen: Screen): Primitive | undefined {
  const { viewport, frame, clipsDepth } = screen;
  const { x, y, width, height } = viewport;
  const reach = [(2 * GUARD_BAND) / width, (2 * GUARD_BAND) / Math.abs(height)] as const;
  const corners = clip(vertices, { reach, clipsDepth }).map((corner) => project(corner, viewport));
  const fan = corners.slice(2).map((corner, index): Triangle => [corners[0], corners[index + 1], corner]);
  // The largest piece gives the truest planes. Snapping may have flattened or flipped a sliver.
  fan.sort((a, b) => Math.abs(cross(...b)) - Math.abs(cross(...a)));
  const pieces = fan.filter((piece) => cross(...piece) * cross(...fan[0]) > 0);
  if (pieces.length === 0) return undefined;
  const view = { left: x, right: x + width, top: Math.min(y, y + height), bottom: Math.max(y, y + height) };
  return new Primitive(id, vertices, pieces, intersection(frame, view));
}

/** A point is clipped by its centre alone. */
function setUpPoint(id: number, vertex: ShadedVertex, screen: Screen): Primitive | undefined {
  const kept = clip([vertex], { reach: [1, 1], clipsDepth: screen.clipsDepth });
  if (kept.length === 0) return undefined;
  const center = project(kept[0], screen.viewport);
  const radius = pointSizeOf(vertex) / 2;
  const corner = (across: number, down: number): ScreenCorner => {
    return { ...center, x: snap(center.x + across * radius), y: snap(center.y + down * radius) };
  };
  const halves: Triangle[] = [
    [corner(-1, -1), corner(-1, 1), corner(1, 1)],
    [corner(-1, -1), corner(1, 1), corner(1, -1)],
  ];
  return new Primitive(id, [vertex], halves, screen.frame);
}

function pointSizeOf({ pointSize }: ShadedVertex): number {
  return pointSize > 1 ? Math.min(pointSize, LARGEST_POINT) : 1;
}

function project({ position: [x, y, z, w], weights }: Corner, viewport: Required<Viewport>): ScreenCorner {
  return {
    x: snap(viewport.x + ((x / w + 1) * viewport.width) / 2),
    y: snap(viewport.y + ((y / w + 1) * viewport.height) / 2),
    depth: viewport.minDepth + (z / w) * (viewport.maxDepth - viewport.minDepth),
    weightsOverW: weights.map((weight) => weight / w),
  };
}

function snap(coordinate: number): number {
  return Math.round(coordinate * SUBPIXELS) / SUBPIXELS;
}

function boundsOf(points: readonly Point[]): Rectangle {
  const xs = points.map(({ x }) => x);
  const ys = points.map(({ y }) => y);
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

function intersection(a: Rectangle, b: Rectangle): Rectangle {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}
