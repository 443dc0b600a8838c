/** Starts a vertex shader's waves: on the hardware's VS, or as NGG groups on its GS. */
import {
  BUFFER_DESCRIPTOR,
  Generation,
  NGG_GROUP_INFO,
  NGG_PRIMITIVE,
  NGG_RING_OFFSET,
  NGG_WAVE_INFO,
  packRegister,
  SPI_SHADER_PGM_RSRC1_GS,
  SPI_SHADER_PGM_RSRC1_VS,
  SPI_SHADER_PGM_RSRC2_GS,
  SPI_SHADER_PGM_RSRC2_VS,
  VGPR0,
  VGT_PRIMITIVEID_EN,
  VGT_SHADER_STAGES_EN,
  type ShaderBinary,
  type UserArgument,
  type VgtShaderStagesEnFields,
} from "@wavesmith/isa";
import { badProgram } from "../../core/error.ts";
import type { GroupJob } from "../../core/scheduler.ts";
import type { Draw } from "../../graphics/draw.ts";
import type { AssembledPrimitive, Grouping, VertexGroup } from "../../graphics/stages.ts";
import { baseVertex, vertexInputAt } from "../../graphics/vertices.ts";
import { encodeVertexBuffer } from "../driver/descriptors.ts";
import { Driver } from "../driver/driver.ts";
import { ShaderRegisters } from "../driver/settings.ts";
import { Listing } from "../program.ts";
import { requireDeclaredVgpr } from "../register-use.ts";
import { GARBAGE, rowOf, type WaveState } from "../state.ts";
import type { Wave } from "../wave.ts";
import { AttributeRing, RING_UNIT } from "./attribute-ring.ts";
import { NggPort, type NggGroup } from "./ngg-exports.ts";
import { readVertexOutputs, VertexPort, type VertexOutputs } from "./vertex-exports.ts";

const NGG_GROUP_SIZE = 128;
const NGG_FIRST_SYSTEM_SGPR = 2;
const NGG_FIRST_USER_SGPR = 8;
/** The primitive's VGPRs come before the vertex's. */
const NGG_FIRST_VERTEX_VGPR = 5;

/** A vertex shader, with what its registers say. */
export class VertexShader {
  readonly listing: Listing;
  readonly outputs: VertexOutputs;
  readonly stages: VgtShaderStagesEnFields;
  readonly grouping: Grouping;
  readonly hasPrimitiveId: boolean;
  /** The last of the vertex's, and of the primitive's, input VGPRs that is filled. */
  readonly lastVertexVgpr: number;
  readonly lastPrimitiveVgpr: number;

  constructor(binary: ShaderBinary) {
    const registers = new ShaderRegisters(binary, "vertex");
    const primitiveId = registers.optional(VGT_PRIMITIVEID_EN);
    this.stages = registers.optional(VGT_SHADER_STAGES_EN);
    this.outputs = readVertexOutputs(registers);
    this.hasPrimitiveId = primitiveId.enable === 1;
    if (this.stages.ngg) {
      const fields = {
        ...registers.read(SPI_SHADER_PGM_RSRC1_GS),
        ...registers.read(SPI_SHADER_PGM_RSRC2_GS),
      };
      this.listing = new Listing(binary, registers.settings(fields, NGG_FIRST_USER_SGPR));
      this.grouping = { vertices: NGG_GROUP_SIZE, sharesVertices: !primitiveId.noProvokingReuse };
      this.lastVertexVgpr = fields.lastVertexVgpr;
      this.lastPrimitiveVgpr = fields.lastPrimitiveVgpr;
    } else {
      if (registers.chip.generation >= Generation.gfx11)
        throw badProgram("from GFX11 a vertex shader must use NGG");
      const fields = {
        ...registers.read(SPI_SHADER_PGM_RSRC1_VS),
        ...registers.read(SPI_SHADER_PGM_RSRC2_VS),
      };
      this.listing = new Listing(binary, registers.settings(fields));
      this.grouping = { vertices: binary.waveSize, sharesVertices: !this.hasPrimitiveId };
      this.lastVertexVgpr = fields.lastInputVgpr;
      this.lastPrimitiveVgpr = -1;
    }
    if (this.stages.ngg && this.stages.wave32 !== Number(binary.waveSize === 32)) {
      throw badProgram(
        `VGT_SHADER_STAGES_EN does not launch the wave${binary.waveSize} that the code is for`,
      );
    }
    const lastInput = (this.stages.ngg ? NGG_FIRST_VERTEX_VGPR : 0) + this.lastVertexVgpr;
    requireDeclaredVgpr(this.listing.settings, VGPR0 + lastInput);
  }
}

/** The vertex stage of one draw. */
export class VertexStage {
  readonly driver: Driver;
  private readonly shader: VertexShader;
  private readonly draw: Draw;
  private readonly generation: Generation;
  private readonly outputs: VertexOutputs;
  private ring: AttributeRing | undefined = undefined;

  constructor(shader: VertexShader, draw: Draw) {
    this.driver = new Driver(shader.listing, draw);
    this.shader = shader;
    this.draw = draw;
    this.generation = shader.outputs.generation;
    // The hardware only culls points, so a clip distance needs its cull bit too.
    const { control } = shader.outputs;
    const clipDistances = draw.topology === "point_list" ? 0 : control.clipDistances;
    this.outputs = { ...shader.outputs, control: { ...control, clipDistances } };
  }

  upload(): void {
    const { driver, shader } = this;
    if (this.generation >= Generation.gfx11)
      this.ring = new AttributeRing(driver, shader.outputs, NGG_GROUP_SIZE);
    driver.upload((argument) => this.argumentWords(argument));
  }

  start(group: VertexGroup): GroupJob {
    return this.shader.stages.ngg ? this.startNgg(group) : { waves: [this.startLegacy(group)] };
  }

  private argumentWords(argument: UserArgument): number[] | undefined {
    const { draw, driver, ring } = this;
    const { vertexInputs = [], addressHigh } = this.shader.listing.binary.layout;
    switch (argument.kind) {
      case "vertex-buffers": {
        const words = vertexInputs.flatMap((at) =>
          encodeVertexBuffer(this.generation, vertexInputAt(draw, at)),
        );
        return [driver.uploadWords("the vertex buffer descriptors", Uint32Array.from(words))];
      }
      case "attribute-ring": {
        if (!ring) return undefined;
        const table = new Uint32Array(argument.offset / 4 + BUFFER_DESCRIPTOR.dwords);
        table.set(ring.descriptor(), argument.offset / 4);
        return [driver.uploadWords("the table of rings", table), addressHigh];
      }
      case "base-vertex":
        return [baseVertex(draw)];
      case "base-instance":
        return [draw.firstInstance ?? 0];
      case "draw-index":
      case "view-index":
        return [0];
      default:
        return undefined;
    }
  }

  private startLegacy(group: VertexGroup): Wave {
    const wave = this.driver.createWave();
    const { state } = wave;
    state.port = new VertexPort(this.outputs, group.results);
    state.activateLanes(group.results.length);
    this.driver.setSystemSgprs(state, []);
    this.setVertexVgprs(state, 0, group, 0);
    if (this.shader.hasPrimitiveId && this.shader.lastVertexVgpr >= 2) {
      for (const { id, corners } of group.primitives)
        for (const lane of corners) state.setLane(rowOf(VGPR0 + 2) + lane, id, false);
    }
    return wave;
  }

  /** Exec is left unwritten, as on hardware: the shader derives it from the wave's counts. */
  private startNgg(vertices: VertexGroup): GroupJob {
    const { driver, generation, ring, shader } = this;
    const { waveSize } = shader.listing.settings;
    const needsMessage = !(shader.stages.passthrough && shader.stages.noAllocMessage);
    const group: NggGroup = { ...vertices, needsMessage, ring, ringOffset: ring?.take() ?? 0 };
    const counts = { vertices: group.results.length, primitives: group.primitives.length };
    const count = Math.ceil(Math.max(counts.vertices, counts.primitives) / waveSize);
    const lds = driver.createLds();
    const waves = Array.from({ length: count }, (_, waveIndex) => {
      const wave = driver.createWave();
      const { state } = wave;
      const first = waveIndex * waveSize;
      const port = new NggPort(this.outputs, group, first, waveSize);
      const inWave = (total: number): number => Math.min(Math.max(total - first, 0), waveSize);
      const own = { vertices: inWave(counts.vertices), primitives: inWave(counts.primitives) };
      const system = [
        packRegister(NGG_GROUP_INFO, generation, counts),
        packRegister(NGG_WAVE_INFO, generation, { ...own, waveIndex, waves: count }),
        GARBAGE,
      ];
      if (ring)
        system.push(packRegister(NGG_RING_OFFSET, generation, { offset: group.ringOffset / RING_UNIT }));
      state.port = port;
      state.attributeRing = ring?.memory;
      state.lds = lds;
      driver.setSystemSgprs(state, system, NGG_FIRST_SYSTEM_SGPR);
      this.setVertexVgprs(state, NGG_FIRST_VERTEX_VGPR, group, first);
      port.primitives.forEach((primitive, lane) => this.setPrimitiveVgprs(state, primitive, lane));
      return wave;
    });
    return { waves, finished: () => ring?.giveBack(group.ringOffset) };
  }

  /** The ids count from zero. The instance's is in the fourth VGPR, and before GFX10 in the second too. */
  private setVertexVgprs(wave: WaveState, firstVgpr: number, group: VertexGroup, firstVertex: number): void {
    const { draw } = this;
    const instance = group.instanceIndex - (draw.firstInstance ?? 0);
    const holders = this.generation < Generation.gfx10 ? [1, 3] : [3];
    const instanceVgprs = holders.filter((vgpr) => vgpr <= this.shader.lastVertexVgpr);
    for (const [lane, index] of group.vertexIndices.slice(firstVertex, firstVertex + wave.size).entries()) {
      wave.setLane(rowOf(VGPR0 + firstVgpr) + lane, index - baseVertex(draw), false);
      for (const vgpr of instanceVgprs) wave.setLane(rowOf(VGPR0 + firstVgpr + vgpr) + lane, instance, false);
    }
  }

  private setPrimitiveVgprs(wave: WaveState, { id, corners }: AssembledPrimitive, lane: number): void {
    const { stages, hasPrimitiveId, lastPrimitiveVgpr } = this.shader;
    const [first, second = 0, third = 0] = corners;
    const set = (vgpr: number, word: number): void => {
      if (vgpr <= lastPrimitiveVgpr) wave.setLane(rowOf(VGPR0 + vgpr) + lane, word, false);
    };
    if (stages.passthrough) set(0, packRegister(NGG_PRIMITIVE, this.generation, { first, second, third }));
    else {
      set(0, first | (second << 16));
      set(1, third);
    }
    if (hasPrimitiveId) set(2, id);
    // The edge flags.
    set(3, 0);
  }
}
