import { Attribute, BuiltInOutput, Interpolation, Op, Sampling, type Instr } from "@wavesmith/ir";
import type { Varying } from "@wavesmith/isa";
import {
  AluOp,
  packRegister,
  PARAMETER_COUNT,
  SPI_INPUT_Z,
  SPI_PS_IN_CONTROL_0,
  SPI_PS_IN_CONTROL_1,
} from "@wavesmith/isa/r600";
import { checkCount } from "../abi/bindings.ts";
import { distanceVarying, MOST_LOCATIONS } from "../abi/varyings.ts";
import { Order } from "../machine/node.ts";
import { EACH_CHANNEL, floatLiteral, literal, TRUE, ZERO, type Operand } from "../machine/operand.ts";
import { Attributes } from "./attributes.ts";
import { driverWords } from "./constants.ts";
import type { Context } from "./context.ts";
import { fetchWords } from "./fetches.ts";
import { FragmentOutputs } from "./fragment-outputs.ts";
import { VECTOR_SHIFT } from "./offsets.ts";
import type { StageInterface, StageSelector } from "./stage.ts";
import { derivative } from "./textures.ts";

const MOST_SAMPLES = 8;

/** The registers that follow the attributes, in order. */
enum Loaded {
  Position,
  /** The face in x and the coverage in z. */
  Face,
  /** The sample in w. */
  FixedPosition,
}

export class FragmentSelector implements StageSelector {
  kills = false;
  private readonly context: Context;
  private readonly attributes: Attributes;
  private readonly loaded: (Operand[] | undefined)[] = [];
  private readonly outputs: FragmentOutputs;
  private readonly beganAsHelper: Operand | undefined;
  private readonly isPerSample: boolean;

  constructor(context: Context) {
    const { shader } = context;
    this.context = context;
    this.attributes = new Attributes(context);
    this.outputs = new FragmentOutputs(context);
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
    this.outputs.store(instr);
  }

  finish(): StageInterface {
    const registers = this.outputs.finish(this.kills);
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
