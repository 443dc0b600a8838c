/** The registers that a fragment wave starts with, its attributes, and the state that says what it exports. */
import {
  Attribute,
  BuiltInOutput,
  CompileError,
  Interpolation,
  list,
  Op,
  Sampling,
  type Instr,
  type Shader,
} from "@wavesmith/ir";
import {
  CB_SHADER_MASK,
  ConservativeDepth,
  DB_SHADER_CONTROL,
  DepthOrder,
  ExportFormat,
  Generation,
  packRegister,
  PositionPlace,
  SPI_BARYC_CNTL,
  SPI_PS_IN_CONTROL,
  SPI_PS_INPUT_ENA,
  SPI_SHADER_COL_FORMAT,
  SPI_SHADER_PGM_RSRC1_PS,
  SPI_SHADER_PGM_RSRC2_PS,
  SPI_SHADER_Z_FORMAT,
  type ArgumentLayout,
  type FragmentAttribute,
  type PipelineState,
  type Varying,
} from "@wavesmith/isa";
import type { Program } from "../machine/program.ts";
import type { Value } from "../machine/value.ts";
import { FragmentPlan } from "../select/fragment/plan.ts";
import { Arguments, graphicsUserSgprs, SCRATCH_SGPR } from "./arguments.ts";
import { colorTargets, type ColorTarget } from "./color-targets.ts";
import { CHANNELS, firstScalar, MAX_LOCATIONS, Outputs, refuse } from "./interface.ts";
import type { Needs } from "./needs.ts";
import type { WaveResources } from "./registers.ts";

/** A field of `SPI_PS_INPUT_ENA`. They are listed in the order of their VGPRs. */
export type InputName = keyof typeof SPI_PS_INPUT_ENA.fields;
const INPUT_NAMES = Object.keys(SPI_PS_INPUT_ENA.fields) as InputName[];

const NO_INPUTS = Object.fromEntries(INPUT_NAMES.map((name) => [name, 0])) as Record<InputName, number>;

const NO_VGPRS = Object.fromEntries(INPUT_NAMES.map((name) => [name, undefined])) as Record<
  InputName,
  Value[] | undefined
>;

const BARYCENTRICS: Readonly<Record<Sampling, readonly [smooth: InputName, noperspective: InputName]>> = {
  [Sampling.center]: ["perspectiveCenter", "linearCenter"],
  [Sampling.centroid]: ["perspectiveCentroid", "linearCentroid"],
  [Sampling.sample]: ["perspectiveSample", "linearSample"],
};

const PAIRS = Object.values(BARYCENTRICS).flat();
const PERSPECTIVE_PAIRS = Object.values(BARYCENTRICS).map(([smooth]) => smooth);

/** The barycentrics that a load starts from; none for one that is not interpolated. */
export function barycentricsOf(load: Instr): InputName | undefined {
  const interpolation = load.get(Attribute.interpolation);
  if (interpolation === Interpolation.flat || interpolation === Interpolation.per_vertex) return undefined;
  const sampling = load.op === Op.load_input ? load.get(Attribute.sampling) : Sampling.center;
  return BARYCENTRICS[sampling][Number(interpolation === Interpolation.noperspective)];
}

/** What holds one component of a load, which is in channel `scalar % CHANNELS`. The layer is in no attribute. */
export function varyingOf(load: Instr, scalar: number): Varying | undefined {
  const half = scalar < CHANNELS ? 0 : 1;
  switch (load.get(Attribute.built_in)) {
    case BuiltInOutput.none:
      return Math.floor(scalar / CHANNELS);
    case BuiltInOutput.layer:
      return undefined;
    case BuiltInOutput.viewport_index:
      return "viewport";
    case BuiltInOutput.clip_distance:
      return `clip-${half}`;
    case BuiltInOutput.cull_distance:
      return `cull-${half}`;
    default:
      return refuse(load, `the input ${BuiltInOutput[load.get(Attribute.built_in)]}`);
  }
}

export class FragmentArguments extends Arguments {
  readonly stage = "fragment";
  readonly plan: FragmentPlan;
  readonly outputs: Outputs;
  readonly colors: readonly ColorTarget[];
  readonly attributes: FragmentAttribute[] = list();
  /** Whether each sample has a lane of its own. */
  readonly isPerSample: boolean;
  readonly drawsPoints: boolean;

  readonly samplePositions: Value | undefined = undefined;
  readonly viewIndex: Value | undefined = undefined;
  readonly primitiveMask: Value;
  readonly collisionWord: Value | undefined = undefined;
  /** Two bits for each quad. */
  readonly provokingVertices: Value | undefined = undefined;
  /** The VGPRs of each input that is enabled. Those of the position have gaps for components that are not. */
  readonly inputs = { ...NO_VGPRS };
  private readonly enabled = { ...NO_INPUTS };
  private readonly userSgprs: number;

  constructor(program: Program, shader: Shader, needs: Needs, state: PipelineState) {
    const start = program.generation < Generation.gfx11 ? SCRATCH_SGPR + 2 : 0;
    const usesPositions = needs.inputs.some(({ op }) => op === Op.load_input_at_sample);
    const usesView = needs.reads(Op.load_view_index);
    const first = start + (usesPositions ? 2 : 0);
    super(program, shader, needs, { first, end: graphicsUserSgprs(program) - Number(usesView) });

    this.plan = new FragmentPlan(shader, needs.intrinsics);
    this.outputs = new Outputs(shader, needs.outputs);
    this.colors = colorTargets(this.outputs, state);
    this.drawsPoints = state.drawsPoints ?? false;
    this.isPerSample =
      shader.get(Attribute.sample_shading) ||
      needs.reads(Op.load_sample_id) ||
      needs.reads(Op.load_sample_position) ||
      shader.variables.some((variable) => variable.get(Attribute.sampling) === Sampling.sample);

    if (start > 0) this.keepScratchSgprs();
    if (usesPositions) this.samplePositions = this.user({ kind: "sample-positions", sgpr: start });
    if (usesView) this.viewIndex = this.user({ kind: "view-index", sgpr: this.sgprs });
    this.userSgprs = this.sgprs;
    this.primitiveMask = this.sgpr();
    if (this.plan.hasInterlock && program.generation < Generation.gfx11) this.collisionWord = this.sgpr();
    if (needs.reads(Op.load_barycentric_coord) || needs.reads(Op.load_linear_barycentric_coord))
      this.provokingVertices = this.sgpr();

    this.noteInputs(needs);
    this.noteSystemValues(needs);
    this.placeVgprs();
  }

  /** The barycentrics at the place that is being shaded. */
  shadedBarycentrics(isLinear: boolean): InputName {
    return BARYCENTRICS[this.isPerSample ? Sampling.sample : Sampling.center][Number(isLinear)];
  }

  attributeNumber(varying: Varying): number {
    const { attributes } = this;
    for (let i = 0; i < attributes.length; i++) if (attributes[i].varying === varying) return i;
    return -1;
  }

  /** The format of the export that holds depth, stencil and the sample mask, in that order. */
  get depthFormat(): ExportFormat {
    const { outputs } = this;
    if (outputs.writes(BuiltInOutput.sample_mask)) return ExportFormat.Rgba32;
    if (outputs.writes(BuiltInOutput.frag_stencil)) return ExportFormat.Rg32;
    return outputs.writes(BuiltInOutput.frag_depth) ? ExportFormat.R32 : ExportFormat.None;
  }

  /** A shader with nothing to export still makes an empty export, which needs room like a colour's. */
  get exportsColor(): boolean {
    return this.colors.length > 0 || this.depthFormat === ExportFormat.None;
  }

  override layout(): ArgumentLayout {
    const { addressHigh, userArguments, descriptors, pushConstantBytes } = super.layout();
    return { addressHigh, userArguments, descriptors, pushConstantBytes, attributes: this.attributes };
  }

  stateRegisters(resources: WaveResources): Record<string, number> {
    const { generation, waveSize } = this.program;
    const inputs = packRegister(SPI_PS_INPUT_ENA, generation, this.enabled);
    const registers: Record<string, number> = {
      SPI_SHADER_PGM_RSRC1_PS: resources.first(SPI_SHADER_PGM_RSRC1_PS, {
        sgprs: resources.sgprs,
        provokingVertex: this.provokingVertices !== undefined,
      }),
      SPI_SHADER_PGM_RSRC2_PS: resources.second(SPI_SHADER_PGM_RSRC2_PS, this.userSgprs, {
        collisionWord: this.collisionWord !== undefined,
      }),
      SPI_PS_INPUT_ENA: inputs,
      SPI_PS_INPUT_ADDR: inputs,
      SPI_PS_IN_CONTROL: packRegister(SPI_PS_IN_CONTROL, generation, {
        attributes: this.attributes.length,
        alwaysCentroid: true,
        wave32: waveSize === 32,
      }),
      SPI_BARYC_CNTL: packRegister(SPI_BARYC_CNTL, generation, {
        positionAt: this.isPerSample ? PositionPlace.Sample : PositionPlace.Center,
      }),
      SPI_SHADER_Z_FORMAT: packRegister(SPI_SHADER_Z_FORMAT, generation, { format: this.depthFormat }),
      DB_SHADER_CONTROL: this.depthControl(),
    };
    this.addColorRegisters(registers);
    resources.addGraphicsScratch(registers);
    return registers;
  }

  /** The hardware hangs on a gap among the formats, so a target that is skipped gets one but no channels. */
  private addColorRegisters(registers: Record<string, number>): void {
    const { generation } = this.program;
    const count = this.exportsColor ? (this.colors.at(-1)?.location ?? 0) + 1 : 0;
    let formats = 0;
    let masks = 0;
    for (let location = 0; location < count; location++) {
      const target = this.colors.find((color) => color.location === location);
      formats |= (target?.form.format ?? ExportFormat.R32) << (4 * location);
      masks |= (target?.form.channels ?? 0) << (4 * location);
    }
    registers.SPI_SHADER_COL_FORMAT = packRegister(SPI_SHADER_COL_FORMAT, generation, {
      formats: formats >>> 0,
    });
    registers.CB_SHADER_MASK = packRegister(CB_SHADER_MASK, generation, { masks: masks >>> 0 });
  }

  private depthControl(): number {
    const { shader, plan } = this;
    const { outputs } = this;
    const earlyTests = shader.get(Attribute.early_fragment_tests);
    const mustRun = shader.get(Attribute.writes_memory) && !earlyTests;
    return packRegister(DB_SHADER_CONTROL, this.program.generation, {
      exportsDepth: outputs.writes(BuiltInOutput.frag_depth),
      exportsStencil: outputs.writes(BuiltInOutput.frag_stencil),
      exportsMask: outputs.writes(BuiltInOutput.sample_mask),
      order: mustRun ? DepthOrder.Late : DepthOrder.EarlyThenLate,
      kills: plan.kills,
      runsIfHidden: mustRun,
      runsWithNoTarget: shader.get(Attribute.writes_memory),
      earlyTests,
      conservativeDepth: conservativeDepth(shader),
      ordered: plan.hasInterlock,
      coverageAfterTests: shader.get(Attribute.post_depth_coverage),
    });
  }

  private noteInputs(needs: Needs): void {
    for (const load of needs.inputs) {
      const barycentrics = barycentricsOf(load);
      const unweighted = load.op === Op.load_vertex_input ? "per-vertex" : "flat";
      const mode = barycentrics ? "interpolated" : unweighted;
      const first = firstScalar(load);
      if (barycentrics) this.enabled[barycentrics] = 1;
      this.noteVarying(varyingOf(load, first), mode);
      this.noteVarying(varyingOf(load, first + load.components - 1), mode);
    }
  }

  private noteVarying(varying: Varying | undefined, mode: FragmentAttribute["mode"]): void {
    if (varying === undefined) this.enabled.ancillary = 1;
    else this.addAttribute(varying, mode);
  }

  private noteSystemValues(needs: Needs): void {
    const { enabled } = this;
    const readsMask = needs.reads(Op.load_sample_mask_in);
    enabled.position = needs.components(Op.load_frag_coord) | needs.components(Op.load_sample_position);
    if (needs.reads(Op.load_front_face)) enabled.frontFace = 1;
    if (readsMask) enabled.coverage = 1;
    if (needs.readsAttachment) enabled.fixedPosition = 1;
    if (
      needs.reads(Op.load_sample_id) ||
      needs.reads(Op.load_shading_rate) ||
      needs.readsAttachment ||
      (readsMask && this.isPerSample)
    )
      enabled.ancillary = 1;
    if (needs.reads(Op.load_barycentric_coord)) enabled[this.shadedBarycentrics(false)] = 1;
    if (needs.reads(Op.load_linear_barycentric_coord)) enabled[this.shadedBarycentrics(true)] = 1;
    if (needs.reads(Op.load_primitive_id)) this.addAttribute("primitive-id", "flat");
    if (needs.reads(Op.load_point_coord)) {
      this.addAttribute("point-coord", "interpolated");
      enabled[this.shadedBarycentrics(false)] = 1;
    }
    // The hardware hangs unless it makes some barycentrics, and for w they must have perspective.
    const usable = enabled.position & 0b1000 ? PERSPECTIVE_PAIRS : PAIRS;
    if (!usable.some((name) => enabled[name])) enabled.perspectiveCenter = 1;
  }

  private addAttribute(varying: Varying, mode: FragmentAttribute["mode"]): void {
    if (this.attributeNumber(varying) >= 0) return;
    if (this.attributes.push({ varying, mode }) > MAX_LOCATIONS)
      throw new CompileError("limit", `the fragment shader's inputs are past the limit of ${MAX_LOCATIONS}`);
  }

  private placeVgprs(): void {
    let next = 0;
    const { enabled } = this;
    let name: InputName;
    for (name in enabled) {
      if (enabled[name] === 0) continue;
      const mask = PAIRS.includes(name) ? 0b11 : enabled[name];
      const vgprs = (this.inputs[name] = list<Value>());
      for (let component = 0; mask >> component; component++) {
        if (mask & (1 << component)) vgprs[component] = this.vgpr(next++);
      }
    }
  }
}

function conservativeDepth(shader: Shader): ConservativeDepth {
  if (shader.get(Attribute.depth_greater)) return ConservativeDepth.Greater;
  return shader.get(Attribute.depth_less) ? ConservativeDepth.Less : ConservativeDepth.Any;
}
