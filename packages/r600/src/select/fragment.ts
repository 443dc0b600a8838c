import { Attribute, BuiltInOutput, Interpolation, Op, Sampling, type Instr } from "@wavesmith/ir";
import type { Varying } from "@wavesmith/isa";
import {
  AluOp,
  ChipClass,
  ConservativeDepth,
  DB_SHADER_CONTROL,
  DepthOrder,
  ExportBase,
  ExportType,
  packRegister,
  PARAMETER_COUNT,
  SPI_INPUT_Z,
  SPI_PS_IN_CONTROL_0,
  SPI_PS_IN_CONTROL_1,
  SQ_PGM_EXPORTS_PS,
} from "@wavesmith/isa/r600";
import { checkCount } from "../abi/bindings.ts";
import { distanceVarying, MOST_LOCATIONS } from "../abi/varyings.ts";
import { Order } from "../machine/node.ts";
import {
  CHANNELS,
  EACH_CHANNEL,
  floatLiteral,
  literal,
  TRUE,
  ZERO,
  type Operand,
} from "../machine/operand.ts";
import { Attributes } from "./attributes.ts";
import { driverWords } from "./constants.ts";
import type { Context } from "./context.ts";
import { fetchWords } from "./fetches.ts";
import { VECTOR_SHIFT } from "./offsets.ts";
import { addExports, type Components, type StageInterface, type StageSelector } from "./stage.ts";
import { derivative } from "./textures.ts";

const MOST_COLOURS = 8;
const MOST_SAMPLES = 8;
/** The channels of the depth export. */
const DEPTH_OUTPUTS = [BuiltInOutput.frag_depth, BuiltInOutput.frag_stencil, BuiltInOutput.sample_mask];

/** The registers that follow the attributes, in order. */
enum Loaded {
  Position,
  /** The face in x and the coverage in z. */
  Face,
  /** The sample in w. */
  FixedPosition,
}

/** The colour target that a store is to; -1 for a built-in. */
export function colourTargetOf(store: Instr): number {
  return store.get(Attribute.built_in) ? -1 : store.get(Attribute.slot) + store.get(Attribute.blend_index);
}

export class FragmentSelector implements StageSelector {
  kills = false;
  private readonly context: Context;
  private readonly attributes: Attributes;
  private readonly loaded: (Operand[] | undefined)[] = [];
  private readonly colours: (Components | undefined)[] = [];
  private readonly depth: Components = [];
  private readonly beganAsHelper: Operand | undefined;
  private readonly isPerSample: boolean;

  constructor(context: Context) {
    const { shader } = context;
    this.context = context;
    this.attributes = new Attributes(context);
    this.beganAsHelper = shader.mayContain(Op.load_helper_invocation) ? this.isHelper() : undefined;
    this.isPerSample =
      shader.get(Attribute.sample_shading) ||
      shader.mayContain(Op.load_sample_id) ||
      shader.mayContain(Op.load_sample_position) ||
      shader.variables.some((variable) => variable.get(Attribute.sampling) === Sampling.sample);
    // A driver shades each sample of a shader that asks for its number.
    if (this.isPerSample) this.register(Loaded.FixedPosition);
  }

  pixel(): Operand[] {
    return this.register(Loaded.Position).slice(0, 2);
  }

  load(instr: Instr): readonly Operand[] | undefined {
    const { context, attributes } = this;
    switch (instr.op) {
      case Op.load_input:
        return this.input(instr, instr.get(Attribute.sampling));
      case Op.load_input_at_offset:
        return this.inputAt(instr, context.components(instr.sources[1]));
      case Op.load_input_at_sample: {
        const place = this.samplePosition(context.operand(instr.sources[1]));
        return this.inputAt(
          instr,
          place.map((part) => context.alu(AluOp.ADD, part, floatLiteral(-0.5))),
        );
      }
      case Op.load_frag_coord: {
        const [x, y, z, w] = this.register(Loaded.Position);
        return [x, y, z, context.alu(AluOp.RECIP_IEEE, w)];
      }
      case Op.load_front_face:
        return [context.alu(AluOp.SETGT_DX10, this.register(Loaded.Face)[0], ZERO)];
      case Op.load_point_coord:
        return attributes.load("point-coord", Interpolation.noperspective);
      case Op.load_primitive_id:
        return attributes.load("primitive-id");
      case Op.load_sample_id:
        return [this.sampleId()];
      case Op.load_sample_position:
        return this.samplePosition(this.sampleId());
      case Op.load_sample_mask_in: {
        const coverage = this.register(Loaded.Face)[2];
        if (!this.isPerSample) return [coverage];
        return [
          context.alu(AluOp.AND_INT, coverage, context.alu(AluOp.LSHL_INT, literal(1), this.sampleId())),
        ];
      }
      case Op.load_helper_invocation:
        return [this.beganAsHelper!];
      case Op.is_helper_invocation:
        return [this.isHelper()];
      case Op.load_view_index:
        return driverWords(context, { kind: "view-index" });
      default:
        return undefined;
    }
  }

  store(instr: Instr): void {
    const { context } = this;
    const data = context.components(instr.sources[0]);
    const builtIn = instr.get(Attribute.built_in);
    // Early tests never see these, and before Evergreen an export of one would make the tests late.
    const isTested = builtIn === BuiltInOutput.frag_depth || builtIn === BuiltInOutput.frag_stencil;
    if (isTested && context.shader.get(Attribute.early_fragment_tests)) return;
    if (builtIn === BuiltInOutput.none) {
      const target = colourTargetOf(instr);
      checkCount(target + 1, MOST_COLOURS, "colour targets");
      const colour = (this.colours[target] ??= []);
      data.forEach((operand, i) => (colour[instr.get(Attribute.component) + i] = operand));
    } else if (!DEPTH_OUTPUTS.includes(builtIn)) context.refuse(`the output ${BuiltInOutput[builtIn]}`);
    // Only the first word of a sample mask has samples.
    else if (instr.sources[1].low === 0) this.depth[DEPTH_OUTPUTS.indexOf(builtIn)] = data[0];
  }

  finish(): StageInterface {
    const { context, depth } = this;
    const { chip } = context;
    const colours = Array.from(
      { length: Math.max(this.colours.length, 1) },
      (_, target) => this.colours[target] ?? [],
    );
    const depthExports = depth.length > 0 ? [[ExportBase.Depth, depth] as const] : [];
    addExports(context, ExportType.Pixel, [...depthExports, ...colours.entries()]);

    let mask = 0;
    colours.forEach((colour, target) =>
      colour.forEach((_, channel) => (mask |= 1 << (CHANNELS * target + channel))),
    );
    const registers = {
      SQ_PGM_EXPORTS_PS: packRegister(SQ_PGM_EXPORTS_PS, chip.class, {
        depth: depth.length > 0,
        colours: colours.length,
      }),
      CB_SHADER_MASK: mask >>> 0,
      DB_SHADER_CONTROL: this.depthControl(),
    };
    this.placeInputs(registers);
    return { resources: "SQ_PGM_RESOURCES_PS", registers, layout: { attributes: this.attributes.layout } };
  }

  private placeInputs(registers: Record<string, number>): void {
    const { attributes, loaded } = this;
    const { chip, program } = this.context;
    let count = attributes.count;
    program.inputGprs = attributes.finish(registers);
    for (const components of loaded.filter((components) => components !== undefined)) {
      for (const { value } of components) value!.gpr = program.inputGprs;
      program.inputGprs++;
      // Before Evergreen, these take the place of attributes.
      if (!chip.features.interpolation) registers[`SPI_PS_INPUT_CNTL_${count++}`] = 0;
    }
    checkCount(count, PARAMETER_COUNT, "fragment inputs");
    // The hardware needs at least one attribute.
    if (count === 0) registers[`SPI_PS_INPUT_CNTL_${count++}`] = 0;
    program.inputGprs = Math.max(program.inputGprs, 1);

    const gprOf = (kind: Loaded): number | undefined => loaded[kind]?.[0].value!.gpr;
    const positionGpr = gprOf(Loaded.Position);
    const frontFaceGpr = gprOf(Loaded.Face);
    const fixedPositionGpr = gprOf(Loaded.FixedPosition);
    const position = positionGpr !== undefined;
    registers.SPI_INPUT_Z = packRegister(SPI_INPUT_Z, chip.class, { provideZ: position });
    registers.SPI_PS_IN_CONTROL_0 = packRegister(SPI_PS_IN_CONTROL_0, chip.class, {
      attributes: count,
      position,
      positionGpr,
      positionAtSample: position && this.isPerSample,
      perspectiveGradients: true,
      linearGradients: attributes.uses(({ interpolation }) => interpolation === Interpolation.noperspective),
      barycentricSampling: attributes.uses(({ sampling }) => sampling === Sampling.centroid) ? 2 : 1,
      barycentricsAtSample: attributes.uses(({ sampling }) => sampling === Sampling.sample),
    });
    registers.SPI_PS_IN_CONTROL_1 = packRegister(SPI_PS_IN_CONTROL_1, chip.class, {
      frontFace: frontFaceGpr !== undefined,
      frontFaceGpr,
      fixedPosition: fixedPositionGpr !== undefined,
      fixedPositionGpr,
    });
  }

  private depthControl(): number {
    const { shader, chip, bindings } = this.context;
    const [depthExport, stencilExport, maskExport] = DEPTH_OUTPUTS.map(
      (_, channel) => this.depth[channel] !== undefined,
    );
    const isEarly = shader.get(Attribute.early_fragment_tests);
    if (isEarly && (this.kills || maskExport) && chip.class < ChipClass.evergreen)
      this.context.refuse("early fragment tests with a discard or a sample mask");
    if (shader.get(Attribute.post_depth_coverage)) this.context.refuse("coverage after the depth test");
    const mustRunFirst = bindings.writesMemory && !isEarly;
    let conservativeDepth = ConservativeDepth.Any;
    if (shader.get(Attribute.depth_greater)) conservativeDepth = ConservativeDepth.Greater;
    if (shader.get(Attribute.depth_less)) conservativeDepth = ConservativeDepth.Less;
    return packRegister(DB_SHADER_CONTROL, chip.class, {
      depthExport,
      stencilExport,
      maskExport,
      conservativeDepth,
      kill: this.kills,
      depthOrder: mustRunFirst ? DepthOrder.Late : DepthOrder.EarlyThenLate,
      depthBeforeShader: isEarly,
      runOnHierFail: mustRunFirst,
      runOnNoop: bindings.writesMemory,
    });
  }

  private register(kind: Loaded): Operand[] {
    return (this.loaded[kind] ??= EACH_CHANNEL.map((channel) => this.context.input(channel)));
  }

  private sampleId(): Operand {
    return this.register(Loaded.FixedPosition)[3];
  }

  private samplePosition(sample: Operand): Operand[] {
    return driverWords(this.context, { kind: "sample-positions" }, 2, { count: MOST_SAMPLES, index: sample });
  }

  private input(load: Instr, sampling: Sampling): Operand[] {
    const interpolation = load.get(Attribute.interpolation);
    const [varying, first] = this.placeOf(load);
    const isFlat = interpolation === Interpolation.flat || varying === "layer" || varying === "viewport";
    const components = isFlat
      ? this.attributes.load(varying)
      : this.attributes.load(varying, interpolation, sampling);
    return components.slice(first, first + load.components);
  }

  private placeOf(load: Instr): [Varying, component: number] {
    const builtIn = load.get(Attribute.built_in);
    switch (builtIn) {
      case BuiltInOutput.none:
        checkCount(load.get(Attribute.slot) + 1, MOST_LOCATIONS, "locations");
        return [load.get(Attribute.slot), load.get(Attribute.component)];
      case BuiltInOutput.layer:
        return ["layer", 0];
      case BuiltInOutput.viewport_index:
        return ["viewport", 0];
      case BuiltInOutput.clip_distance:
      case BuiltInOutput.cull_distance:
        return distanceVarying(load);
      default:
        return this.context.refuse(`the input ${BuiltInOutput[builtIn]}`);
    }
  }

  /** Follows the input's slopes from the pixel's centre. */
  private inputAt(load: Instr, offset: readonly Operand[]): Operand[] {
    const { context } = this;
    const isFine = context.chip.features.interpolation;
    return this.input(load, Sampling.center).map((centre) =>
      offset.reduce(
        (sum, step, axis) =>
          context.alu(AluOp.MULADD_IEEE, derivative(context, centre, axis === 1, isFine), step, sum),
        centre,
      ),
    );
  }

  /** No register tells. So a fetch that helpers sit out clears a flag, with a zero that it does not even read. */
  private isHelper(): Operand {
    const { context } = this;
    const flag = context.alu(AluOp.MOV, TRUE);
    const first = { index: context.inRegister(ZERO), bytes: 0 };
    const node = fetchWords(context, 0, undefined, first, VECTOR_SHIFT, 1);
    node.results = [flag.value];
    node.skipsHelpers = true;
    node.order = Order.Reads;
    return flag;
  }
}
