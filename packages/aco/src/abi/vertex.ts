/** The registers that a vertex wave starts with, what it exports, and the state that says so. */
import { BuiltInOutput, CompileError, list, Op, type Shader } from "@wavesmith/ir";
import {
  Generation,
  PA_CL_VS_OUT_CNTL,
  packRegister,
  SPI_SHADER_PGM_RSRC1_GS,
  SPI_SHADER_PGM_RSRC1_VS,
  SPI_SHADER_PGM_RSRC2_GS,
  SPI_SHADER_PGM_RSRC2_VS,
  SPI_SHADER_POS_FORMAT,
  SPI_VS_OUT_CONFIG,
  VGT_PRIMITIVEID_EN,
  VGT_SHADER_STAGES_EN,
  type ArgumentLayout,
  type PipelineState,
  type Varying,
} from "@wavesmith/isa";
import type { Program } from "../machine/program.ts";
import type { Value } from "../machine/value.ts";
import { usedComponents } from "../select/context.ts";
import { Arguments, graphicsUserSgprs, SCRATCH_SGPR } from "./arguments.ts";
import {
  CHANNELS,
  firstScalar,
  MAX_LOCATIONS,
  Outputs,
  writtenMask,
  type OutputVector,
} from "./interface.ts";
import type { Needs } from "./needs.ts";
import type { WaveResources } from "./registers.ts";

/** The system SGPRs that come before an NGG wave's user SGPRs. The last two hold nothing. */
export enum NggSgpr {
  GroupInfo = 2,
  WaveInfo = 3,
  /** The scratch offset before GFX11, and the attribute ring's from then on. */
  Offset = 5,
  Unused = 6,
  FirstUser = 8,
}

/** The VGPRs that hold a wave's ids. NGG has those of a primitive first. */
const LEGACY_VGPRS = { vertex: 0, instance: 1 };
const NGG_VGPRS = { vertex: 5, instance: 8 };
export const PRIMITIVE_ID_VGPR = 2;

const MAX_NGG_VERTICES = 256;
const MAX_DISTANCES = 8;
/** One export's four bits of `SPI_SHADER_POS_FORMAT`. */
const FOUR_FLOATS = 4;

const DISTANCE_VARYINGS = [
  { builtIn: BuiltInOutput.clip_distance, first: "clip-0", second: "clip-1" },
  { builtIn: BuiltInOutput.cull_distance, first: "cull-0", second: "cull-1" },
] as const;

const EXTRAS = [
  BuiltInOutput.point_size,
  BuiltInOutput.primitive_shading_rate,
  BuiltInOutput.layer,
  BuiltInOutput.viewport_index,
];

type DrawParameter = "base-vertex" | "base-instance" | "draw-index" | "view-index";

export interface Attribute {
  readonly location: number;
  /** Up to the last that is read. */
  readonly channels: number;
  readonly isPerInstance: boolean;
}

export interface Parameter {
  readonly varying: Varying;
  /** Empty for the primitive's id, which the shader itself does not compute. */
  readonly scalars: OutputVector;
}

export class VertexArguments extends Arguments {
  readonly stage = "vertex";
  readonly isNgg: boolean;
  readonly attributes: readonly Attribute[];
  readonly outputs: Outputs;
  readonly parameters: readonly Parameter[];
  /** Clip distances, then cull distances. */
  readonly distances: OutputVector;

  /** Whether a second position export holds the point size, shading rate, layer and viewport. */
  readonly exportsExtras: boolean;
  readonly vertexBuffers: Value | undefined = undefined;
  readonly draw: Record<DrawParameter, Value | undefined> = {
    "base-vertex": undefined,
    "base-instance": undefined,
    "draw-index": undefined,
    "view-index": undefined,
  };
  readonly vertexId: Value;
  readonly instanceId: Value | undefined = undefined;
  readonly primitiveId: Value | undefined = undefined;
  /** From GFX11, parameters go through memory. */
  readonly ring: { readonly address: Value; readonly waveInfo: Value; readonly offset: Value } | undefined =
    undefined;

  constructor(program: Program, shader: Shader, needs: Needs, state: PipelineState) {
    const isNgg = program.generation >= Generation.gfx10;
    const attributes = attributesOf(needs, state);
    const usesInstance =
      needs.reads(Op.load_instance_index) || attributes.some((input) => input.isPerInstance);
    const usesBaseVertex =
      needs.reads(Op.load_vertex_index) ||
      needs.reads(Op.load_base_vertex) ||
      attributes.some((input) => !input.isPerInstance);
    const kinds = list<DrawParameter>();
    if (usesBaseVertex) kinds.push("base-vertex");
    if (usesInstance || needs.reads(Op.load_base_instance)) kinds.push("base-instance");
    if (needs.reads(Op.load_draw_index)) kinds.push("draw-index");
    if (needs.reads(Op.load_view_index)) kinds.push("view-index");
    const start = isNgg ? NggSgpr.FirstUser : SCRATCH_SGPR + 2;
    const first = start + (attributes.length > 0 ? 2 : 0);
    const end = (isNgg ? start : 0) + graphicsUserSgprs(program) - kinds.length;
    super(program, shader, needs, { first, end });

    this.isNgg = isNgg;
    this.attributes = attributes;
    this.outputs = new Outputs(shader, needs.outputs);
    this.parameters = parametersOf(this.outputs, state);
    const clip = this.outputs.builtIn(BuiltInOutput.clip_distance);
    const cull = this.outputs.builtIn(BuiltInOutput.cull_distance);
    this.distances = cull.length > 0 ? clip.concat(cull) : clip;
    this.exportsExtras = EXTRAS.some((name) => this.outputs.writes(name));
    this.refuseWhatCannotBeExported();

    if (attributes.length > 0) this.vertexBuffers = this.user({ kind: "vertex-buffers", sgpr: start });
    for (const kind of kinds) this.draw[kind] = this.user({ kind, sgpr: this.sgprs });
    if (program.generation < Generation.gfx11) this.keepScratchSgprs();
    else if (this.parameters.length > 0) {
      this.userArguments.push({ kind: "attribute-ring", offset: 0, sgpr: 0 });
      this.ring = {
        address: this.sgpr(0, 2),
        waveInfo: this.sgpr(NggSgpr.WaveInfo),
        offset: this.sgpr(NggSgpr.Offset),
      };
    }

    const vgprs = isNgg ? NGG_VGPRS : LEGACY_VGPRS;
    this.vertexId = this.vgpr(vgprs.vertex);
    if (usesInstance) this.instanceId = this.vgpr(vgprs.instance);
    if (state.exportPrimitiveId) this.primitiveId = this.vgpr(PRIMITIVE_ID_VGPR);
    // An NGG wave knows the id by primitive, and hands it to the provoking vertex through LDS.
    if (this.primitiveId && isNgg) program.ldsBytes = 4 * MAX_NGG_VERTICES;
  }

  override get scratchOffsetSgpr(): number {
    return this.isNgg ? NggSgpr.Offset : this.sgprs;
  }

  /** Whether an NGG wave gets its primitives ready to export. */
  get isPassthrough(): boolean {
    return this.primitiveId === undefined;
  }

  get asksForExportSpace(): boolean {
    return !this.isPassthrough || this.program.generation < Generation.gfx11;
  }

  override layout(): ArgumentLayout {
    const { addressHigh, userArguments, descriptors, pushConstantBytes } = super.layout();
    const vertexInputs = this.attributes.map(({ location }) => location);
    const parameters = this.parameters.map(({ varying }) => varying);
    return { addressHigh, userArguments, descriptors, pushConstantBytes, vertexInputs, parameters };
  }

  stateRegisters(resources: WaveResources): Record<string, number> {
    const { generation } = this.program;
    const { outputs } = this;
    const distanceExports = Math.ceil(this.distances.length / CHANNELS);
    const positions = 1 + Number(this.exportsExtras) + distanceExports;
    const clipping = (1 << outputs.builtIn(BuiltInOutput.clip_distance).length) - 1;
    const registers: Record<string, number> = {
      VGT_PRIMITIVEID_EN: packRegister(VGT_PRIMITIVEID_EN, generation, {
        enable: this.primitiveId !== undefined,
        noProvokingReuse: this.primitiveId !== undefined,
      }),
      SPI_VS_OUT_CONFIG: packRegister(SPI_VS_OUT_CONFIG, generation, {
        lastParameter: Math.max(this.parameters.length - 1, 0),
        noParameters: this.parameters.length === 0,
      }),
      SPI_SHADER_POS_FORMAT: packRegister(SPI_SHADER_POS_FORMAT, generation, {
        formats: (FOUR_FLOATS * ((1 << (4 * positions)) - 1)) / 15,
      }),
      PA_CL_VS_OUT_CNTL: packRegister(PA_CL_VS_OUT_CNTL, generation, {
        clipDistances: clipping & writtenMask(this.distances),
        // Only culling applies to points, and whatever a clip distance culls it would also clip away.
        cullDistances: writtenMask(this.distances),
        pointSize: outputs.writes(BuiltInOutput.point_size),
        layer: outputs.writes(BuiltInOutput.layer),
        viewport: outputs.writes(BuiltInOutput.viewport_index),
        shadingRate: outputs.writes(BuiltInOutput.primitive_shading_rate),
        miscExport: this.exportsExtras,
        sideBus: this.exportsExtras || (generation >= Generation.gfx10_3 && positions > 1),
        distanceExport: (1 << distanceExports) - 1,
      }),
    };
    if (this.isNgg) this.addNggRegisters(registers, resources);
    else this.addLegacyRegisters(registers, resources);
    resources.addGraphicsScratch(registers);
    return registers;
  }

  private addLegacyRegisters(registers: Record<string, number>, resources: WaveResources): void {
    const lastId = this.instanceId ? LEGACY_VGPRS.instance : LEGACY_VGPRS.vertex;
    registers.SPI_SHADER_PGM_RSRC1_VS = resources.first(SPI_SHADER_PGM_RSRC1_VS, {
      sgprs: resources.sgprs,
      lastInputVgpr: this.primitiveId ? PRIMITIVE_ID_VGPR : lastId,
    });
    registers.SPI_SHADER_PGM_RSRC2_VS = resources.second(SPI_SHADER_PGM_RSRC2_VS, this.sgprs, {});
  }

  private addNggRegisters(registers: Record<string, number>, resources: WaveResources): void {
    const { generation, waveSize } = this.program;
    registers.SPI_SHADER_PGM_RSRC1_GS = resources.first(SPI_SHADER_PGM_RSRC1_GS, {
      lastPrimitiveVgpr: this.isPassthrough ? 0 : PRIMITIVE_ID_VGPR,
    });
    registers.SPI_SHADER_PGM_RSRC2_GS = resources.second(
      SPI_SHADER_PGM_RSRC2_GS,
      this.sgprs - NggSgpr.FirstUser,
      {
        lastVertexVgpr: this.instanceId ? NGG_VGPRS.instance - NGG_VGPRS.vertex : 0,
        ldsSize: resources.ldsSize,
      },
    );
    registers.VGT_SHADER_STAGES_EN = packRegister(VGT_SHADER_STAGES_EN, generation, {
      ngg: true,
      wave32: waveSize === 32,
      passthrough: this.isPassthrough,
      noAllocMessage: !this.asksForExportSpace,
    });
  }

  private refuseWhatCannotBeExported(): void {
    const { chip } = this.program;
    if (this.outputs.writes(BuiltInOutput.primitive_shading_rate) && chip.generation < Generation.gfx10_3)
      throw new CompileError("unsupported", `a primitive shading rate cannot be compiled for ${chip.name}`);
    if (this.distances.length > MAX_DISTANCES)
      throw new CompileError(
        "limit",
        `${this.distances.length} clip and cull distances are past the limit of ${MAX_DISTANCES}`,
      );
    if (this.parameters.length > MAX_LOCATIONS)
      throw new CompileError(
        "limit",
        `${this.parameters.length} parameters are past the limit of ${MAX_LOCATIONS}`,
      );
  }
}

function attributesOf({ inputs }: Needs, { instanceInputs }: PipelineState): Attribute[] {
  const channels: number[] = [];
  for (const load of inputs) {
    const first = firstScalar(load);
    const used = usedComponents(load);
    for (let component = 0; component < load.components; component++) {
      if (!(used & (1 << component))) continue;
      const location = Math.floor((first + component) / CHANNELS);
      while (channels.length <= location) channels.push(0);
      channels[location] = Math.max(channels[location], ((first + component) % CHANNELS) + 1);
    }
  }
  const attributes = list<Attribute>();
  for (let location = 0; location < channels.length; location++) {
    const isPerInstance = instanceInputs?.includes(location) ?? false;
    if (channels[location] > 0) attributes.push({ location, channels: channels[location], isPerInstance });
  }
  return attributes;
}

/** With no fragment shader in sight, whatever one could read is passed on. The layer reaches it by other means. */
function parametersOf(outputs: Outputs, { exportPrimitiveId }: PipelineState): Parameter[] {
  const parameters = list<Parameter>();
  const add = (varying: Varying, scalars: OutputVector | undefined): void => {
    if (scalars?.length) parameters.push({ varying, scalars });
  };
  outputs.locations.forEach((scalars, location) => add(location, scalars));
  add("viewport", outputs.builtIn(BuiltInOutput.viewport_index));
  for (const { builtIn, first, second } of DISTANCE_VARYINGS) {
    if (!outputs.writes(builtIn)) continue;
    add(first, outputs.builtIn(builtIn).slice(0, CHANNELS));
    add(second, outputs.builtIn(builtIn).slice(CHANNELS));
  }
  if (exportPrimitiveId) parameters.push({ varying: "primitive-id", scalars: list() });
  return parameters;
}
