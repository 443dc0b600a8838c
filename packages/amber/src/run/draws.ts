/** From a draw command to the vertices and fixed-function state that the emulator takes. */
import { BufferView, type Draw, type GpuBuffer, type VertexInput } from "@wavesmith/emulator";
import { texelFormats } from "@wavesmith/numerics";
import { ScriptError } from "../error.ts";
import type { DrawArea, DrawArray } from "../script.ts";
import type { Buffers } from "./buffers.ts";

type Geometry = Pick<
  Draw,
  "topology" | "count" | "first" | "instanceCount" | "firstInstance" | "vertexInputs" | "indices"
>;
type FixedFunction = Pick<Draw, "viewport" | "depthTest" | "depthClamp" | "stencilTest">;

/** The corners of a cell, as steps right and down. Their order decides which way it faces, and is Amber's. */
const CORNERS = {
  triangle_strip: [
    [0, 1],
    [0, 0],
    [1, 1],
    [1, 0],
  ],
  triangle_list: [
    [1, 1],
    [0, 1],
    [0, 0],
    [1, 1],
    [0, 0],
    [1, 0],
  ],
};
const POSITION_FORMAT = "R32G32_SFLOAT";
const POSITION_BYTES = 8;

export class Draws {
  private readonly buffers: Buffers;
  /** Kept so that a repeated draw takes no more memory. */
  private readonly areas = new Map<DrawArea, Geometry>();

  constructor(buffers: Buffers) {
    this.buffers = buffers;
  }

  describe(command: DrawArea | DrawArray): Geometry & FixedFunction {
    const { viewport, depth, stencil } = command.pipeline.graphics;
    return {
      ...(command.kind === "draw-area" ? this.area(command) : this.array(command)),
      viewport,
      depthTest: depth.test ? depth : undefined,
      depthClamp: depth.clamp,
      stencilTest: stencil.test ? stencil : undefined,
    };
  }

  private area(command: DrawArea): Geometry {
    const known = this.areas.get(command);
    if (known) return known;
    const topology = command.cells ? "triangle_list" : "triangle_strip";
    const count = CORNERS[topology].length * (command.cells ? command.cells.columns * command.cells.rows : 1);
    const positions = this.buffers.memory.allocate(count * POSITION_BYTES, "vertices");
    writeCorners(positions, command, CORNERS[topology]);
    const input = {
      location: 0,
      buffer: new BufferView(positions),
      format: texelFormats().get(POSITION_FORMAT)!,
    };
    const geometry: Geometry = { topology, count, vertexInputs: [input] };
    this.areas.set(command, geometry);
    return geometry;
  }

  private array(command: DrawArray): Geometry {
    const { pipeline, topology, start, firstInstance, instanceCount } = command;
    const vertexInputs = [...pipeline.graphics.vertexData].map(
      ([location, { buffer, offset, ...layout }]) => {
        const { storage } = this.buffers.get(buffer);
        if (offset <= storage.size) return { ...layout, location, buffer: new BufferView(storage, offset) };
        throw new ScriptError("fail", command.line, `OFFSET ${offset} lies beyond ${buffer.name}`);
      },
    );
    const geometry = { topology, vertexInputs, firstInstance, instanceCount };
    if (!command.indexed) {
      const input = vertexInputs.find(({ rate }) => rate === "vertex");
      return { ...geometry, first: start, count: countOf(command, input && elementsIn(input), "vertices") };
    }
    const { storage, type } = this.buffers.get(pipeline.graphics.indexData!);
    return {
      ...geometry,
      count: countOf(command, storage.size / type.stride, "indices"),
      // Amber adds START_IDX to each index, and skips none.
      indices: { buffer: new BufferView(storage), bits: type.stride === 2 ? 16 : 32, vertexOffset: start },
    };
  }
}

function writeCorners(
  { view }: GpuBuffer,
  { pipeline, area, cells }: DrawArea,
  corners: readonly number[][],
): void {
  const { columns, rows } = cells ?? { columns: 1, rows: 1 };
  const { size } = pipeline.graphics;
  let offset = 0;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      for (const [right, down] of corners) {
        const x = area.x + (area.width * (column + right)) / columns;
        const y = area.y + (area.height * (row + down)) / rows;
        view.setFloat32(offset, (2 * x) / size.width - 1, true);
        view.setFloat32(offset + 4, (2 * y) / size.height - 1, true);
        offset += POSITION_BYTES;
      }
    }
  }
}

function elementsIn({ buffer, format, stride }: Required<VertexInput>): number {
  return Math.max(Math.floor((buffer.range - format.bytes) / stride) + 1, 0);
}

/** With no data to draw from, `available` is undefined and any COUNT will do. */
function countOf({ line, start, count }: DrawArray, available: number | undefined, things: string): number {
  if (available === undefined) {
    if (count !== undefined) return count;
    throw new ScriptError("fail", line, "a draw with no VERTEX_DATA for its vertices needs a COUNT");
  }
  const end = start + (count ?? 0);
  if (end > available)
    throw new ScriptError("fail", line, `the draw needs ${end} ${things}, but has ${available}`);
  return count ?? available - start;
}
