/** Takes a vertex wave's positions and parameters. */
import {
  Generation,
  OFF,
  PA_CL_VS_OUT_CNTL,
  SPI_SHADER_POS_FORMAT,
  SPI_VS_OUT_CONFIG,
  type PaClVsOutCntlFields,
} from "@wavesmith/isa";
import { bitCount } from "@wavesmith/numerics";
import { badProgram, EmulatorError } from "../../core/error.ts";
import type { ShadedVertex } from "../../graphics/stages.ts";
import type { ShaderRegisters } from "../driver/settings.ts";
import { forActiveLanes } from "../memory/transfer.ts";
import { Port } from "../port.ts";
import type { WaveState } from "../state.ts";
import { exportedIndex, type Export } from "./export.ts";

/** What a position export holds. Those that a shader has are numbered in this order, with no gaps. */
type PositionKind = "position" | "misc" | "distances-0" | "distances-1";

/** The exports that the registers announce. */
export interface VertexOutputs {
  readonly generation: Generation;
  readonly control: PaClVsOutCntlFields;
  readonly positions: readonly PositionKind[];
  readonly parameters: number;
}

export function readVertexOutputs(registers: ShaderRegisters): VertexOutputs {
  const control = registers.read(PA_CL_VS_OUT_CNTL);
  const positions: PositionKind[] = ["position"];
  if (control.miscExport) positions.push("misc");
  if (control.distanceExport & 1) positions.push("distances-0");
  if (control.distanceExport & 2) positions.push("distances-1");
  const declared = bitCount(registers.read(SPI_SHADER_POS_FORMAT).formats);
  if (declared !== positions.length) {
    throw badProgram(
      `PA_CL_VS_OUT_CNTL uses ${positions.length} positions, but SPI_SHADER_POS_FORMAT declares ${declared}`,
    );
  }
  const { lastParameter, noParameters } = registers.read(SPI_VS_OUT_CONFIG);
  const { generation } = registers.chip;
  return { generation, control, positions, parameters: noParameters ? 0 : lastParameter + 1 };
}

export class VertexPort extends Port {
  protected readonly outputs: VertexOutputs;
  /** By lane. */
  protected readonly vertices: readonly ShadedVertex[];
  /** For each lane, one bit for each position that it has exported. */
  private readonly exported: number[];
  private isDone = false;

  constructor(outputs: VertexOutputs, vertices: readonly ShadedVertex[]) {
    super();
    this.outputs = outputs;
    this.vertices = vertices;
    this.exported = vertices.map(() => 0);
  }

  override export(wave: WaveState, values: Export): void {
    if (values.compressed) throw badProgram("a vertex shader's exports cannot be compressed");
    if (values.kind === "pos") this.exportPosition(wave, values);
    else if (values.kind === "param") this.exportParameter(wave, values);
    else super.export(wave, values);
  }

  override finish(): void {
    const all = 2 ** this.outputs.positions.length - 1;
    const lane = this.exported.findIndex((exported) => exported !== all);
    if (lane >= 0) throw badProgram("the wave ends before a vertex has exported each of its positions", lane);
    if (!this.isDone && this.vertices.length > 0)
      throw badProgram("the wave's last position export is not marked done");
  }

  private exportPosition(wave: WaveState, values: Export): void {
    const { positions } = this.outputs;
    const kind = positions.at(values.index);
    if (!kind)
      throw badProgram(`${values.name} is beyond the ${positions.length} positions that the shader declared`);
    if (this.isDone) throw badProgram("a position is exported after the one that is marked done");
    this.isDone = values.done;
    forActiveLanes(wave, (_, lane) => {
      const vertex = this.vertices.at(lane);
      if (!vertex) throw badProgram("a lane that has no vertex exports a position");
      this.exported[lane] |= 1 << values.index;
      const float = (channel: number): number => wave.f32[exportedIndex(wave, values, channel, lane)];
      if (kind === "position") for (let axis = 0; axis < 4; axis++) vertex.position[axis] = float(axis);
      else if (kind === "misc") this.takeMisc(wave, values, lane);
      else this.takeDistances(vertex, kind === "distances-0" ? 0 : 4, float);
    });
  }

  private takeMisc(wave: WaveState, values: Export, lane: number): void {
    const { control, generation } = this.outputs;
    const requireZero = (isUsed: number, channel: number, what: string): void => {
      if (!isUsed || wave.u32[exportedIndex(wave, values, channel, lane)] === 0) return;
      throw new EmulatorError("unsupported", `a draw cannot have ${what} other than 0`);
    };
    if (control.pointSize) this.vertices[lane].pointSize = wave.f32[exportedIndex(wave, values, 0, lane)];
    requireZero(control.shadingRate, 1, "a shading rate");
    requireZero(control.layer, 2, "a layer or viewport");
    requireZero(control.viewport, generation >= Generation.gfx9 ? 2 : 3, "a layer or viewport");
  }

  private takeDistances(vertex: ShadedVertex, first: number, float: (channel: number) => number): void {
    const { clipDistances, cullDistances } = this.outputs.control;
    for (let channel = 0; channel < 4; channel++) {
      if ((clipDistances >> (first + channel)) & 1) vertex.clipDistances.push(float(channel));
      if ((cullDistances >> (first + channel)) & 1) vertex.cullDistances.push(float(channel));
    }
  }

  private exportParameter(wave: WaveState, values: Export): void {
    const { parameters } = this.outputs;
    if (values.index >= parameters) {
      throw badProgram(`${values.name} is beyond the ${parameters} parameters that the shader declared`);
    }
    for (let lane = 0; lane < this.vertices.length; lane++) {
      for (let channel = 0; channel < 4 && wave.isActive(lane); channel++) {
        if (values.sources[channel] === OFF) continue;
        const word = wave.u32[exportedIndex(wave, values, channel, lane)];
        this.vertices[lane].parameters[4 * values.index + channel] = word;
      }
    }
  }
}
