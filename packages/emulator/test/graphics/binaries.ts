/** Wraps vertex and fragment machine code that no back end of ours made. */
import {
  CB_SHADER_MASK,
  DB_SHADER_CONTROL,
  ExportFormat,
  findChip,
  Generation,
  PA_CL_VS_OUT_CNTL,
  packRegister,
  SPI_BARYC_CNTL,
  SPI_PS_IN_CONTROL,
  SPI_PS_INPUT_ENA,
  SPI_SHADER_COL_FORMAT,
  SPI_SHADER_PGM_RSRC1_GS,
  SPI_SHADER_PGM_RSRC1_PS,
  SPI_SHADER_PGM_RSRC1_VS,
  SPI_SHADER_PGM_RSRC2_GS,
  SPI_SHADER_PGM_RSRC2_PS,
  SPI_SHADER_PGM_RSRC2_VS,
  SPI_SHADER_POS_FORMAT,
  SPI_SHADER_Z_FORMAT,
  SPI_VS_OUT_CONFIG,
  VGT_PRIMITIVEID_EN,
  VGT_SHADER_STAGES_EN,
  type DbShaderControlFields,
  type DescriptorKind,
  type FieldValues,
  type FragmentAttribute,
  type HardwareRegister,
  type ShaderBinary,
  type SpiPsInputEnaFields,
  type UserArgument,
  type Varying,
} from "@wavesmith/isa";

export interface Chip {
  readonly target: string;
  readonly waveSize: 32 | 64;
}

const generationOf = ({ target }: Chip) => findChip(target)!.generation;

const MODE = { vgprs: 7, sgprs: 7, floatMode: 0xc0, dx10Clamp: 1, memOrdered: 1 };

function builder(chip: Chip, stage: ShaderBinary["stage"], code: Uint8Array) {
  const registers: Record<string, number> = {};
  const addressHigh = generationOf(chip) >= Generation.gfx9 ? 0xffff8000 : 0;
  return {
    set<Fields>(
      register: HardwareRegister<Fields>,
      values: NoInfer<FieldValues<Fields>>,
      name = register.name,
    ) {
      registers[name] = packRegister(register, generationOf(chip), values);
    },
    finish(layout: Partial<ShaderBinary["layout"]>): ShaderBinary {
      const whole = { addressHigh, userArguments: [], descriptors: [], pushConstantBytes: 0, ...layout };
      return {
        target: chip.target,
        waveSize: chip.waveSize,
        stage,
        code,
        registers,
        layout: whole,
        sourceMap: [],
      };
    },
  };
}

export interface VertexShape extends Chip {
  readonly parameters: readonly Varying[];
  /** True by default. */
  readonly passthrough?: boolean;
}

/** As in RADV, the vertex buffers, base vertex and base instance are in s2 to s4, or with NGG in s8 to s10. */
export function vertexBinary(code: Uint8Array, shape: VertexShape): ShaderBinary {
  const { parameters, passthrough = true } = shape;
  const { set, finish } = builder(shape, "vertex", code);
  const ngg = generationOf(shape) >= Generation.gfx10;
  const hasRing = generationOf(shape) >= Generation.gfx11;
  const kinds = ["vertex-buffers", "base-vertex", "base-instance"] as const;
  const userArguments: UserArgument[] = kinds.map((kind, index) => ({ kind, sgpr: (ngg ? 8 : 2) + index }));
  if (hasRing) userArguments.push({ kind: "attribute-ring", sgpr: 0, offset: 0xa0 });
  if (ngg) {
    set(SPI_SHADER_PGM_RSRC1_GS, { vgprs: 7, floatMode: 0xc0, memOrdered: 1, lastPrimitiveVgpr: 2 });
    set(SPI_SHADER_PGM_RSRC2_GS, { userSgprs: 3, lastVertexVgpr: 3, ldsSize: 1 });
    set(VGT_SHADER_STAGES_EN, { ngg, passthrough, noAllocMessage: hasRing, wave32: shape.waveSize === 32 });
  } else {
    set(SPI_SHADER_PGM_RSRC1_VS, { ...MODE, lastInputVgpr: 2 });
    set(SPI_SHADER_PGM_RSRC2_VS, { userSgprs: 5 });
  }
  const enable = parameters.includes("primitive-id");
  set(VGT_PRIMITIVEID_EN, { enable, noProvokingReuse: enable });
  set(SPI_VS_OUT_CONFIG, { lastParameter: parameters.length - 1 });
  set(SPI_SHADER_POS_FORMAT, { formats: 4 });
  set(PA_CL_VS_OUT_CNTL, {});
  return finish({ userArguments, parameters, vertexInputs: [0] });
}

export interface FragmentShape extends Chip {
  readonly inputs: FieldValues<SpiPsInputEnaFields>;
  readonly attributes?: readonly FragmentAttribute[];
  readonly control?: FieldValues<DbShaderControlFields>;
  /** Of the one colour target; `Rgba32` by default. */
  readonly colorFormat?: ExportFormat;
  readonly depthFormat?: ExportFormat;
  /** What each descriptor set holds at its binding 0. Their addresses are in the SGPRs from s2. */
  readonly sets?: readonly DescriptorKind[];
}

export function fragmentBinary(code: Uint8Array, shape: FragmentShape): ShaderBinary {
  const { inputs, attributes = [], control = {}, sets = [] } = shape;
  const { set, finish } = builder(shape, "fragment", code);
  const collisionWord = Boolean(control.ordered) && generationOf(shape) < Generation.gfx11;
  set(SPI_SHADER_PGM_RSRC1_PS, MODE);
  set(SPI_SHADER_PGM_RSRC2_PS, { userSgprs: 2 + sets.length, collisionWord });
  set(SPI_PS_INPUT_ENA, inputs);
  set(SPI_PS_INPUT_ENA, inputs, "SPI_PS_INPUT_ADDR");
  set(SPI_PS_IN_CONTROL, { attributes: attributes.length, wave32: shape.waveSize === 32 });
  set(SPI_BARYC_CNTL, {});
  set(SPI_SHADER_COL_FORMAT, { formats: shape.colorFormat ?? ExportFormat.Rgba32 });
  set(SPI_SHADER_Z_FORMAT, { format: shape.depthFormat ?? ExportFormat.None });
  set(CB_SHADER_MASK, { masks: 15 });
  set(DB_SHADER_CONTROL, control);
  return finish({
    attributes,
    userArguments: sets.map((_, set) => ({ kind: "descriptor-set", set, sgpr: 2 + set })),
    descriptors: sets.map((kind, set) => ({ set, binding: 0, kind, count: 1, offset: 0, stride: 64 })),
  });
}
