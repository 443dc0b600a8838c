/** A fragment shader's inputs and system values. */
import { Attribute, list, Op, type Instr } from "@wavesmith/ir";
import {
  Generation,
  MemorySpace,
  Opcode,
  PS_ANCILLARY,
  PS_FIXED_POSITION,
  type Varying,
} from "@wavesmith/isa";
import { barycentricsOf, varyingOf, type FragmentArguments } from "../../abi/fragment.ts";
import { CHANNELS, firstScalar } from "../../abi/interface.ts";
import { constant, float, type Value } from "../../machine/value.ts";
import { globalPlace } from "../addresses.ts";
import type { AluSelector } from "../alu.ts";
import { usedComponents, type Context } from "../context.ts";
import { narrowInput } from "../exports.ts";
import { laneIndex } from "../lanes.ts";
import { scalarLoad, widenAddress } from "../resources.ts";
import { loadUnchanging } from "../transfers.ts";
import { Interpolator, type Where } from "./interpolation.ts";

const SAMPLE_POSITION_BYTES_LOG2 = 3;
const PROVOKING_VERTEX = 0;

export class FragmentInputs {
  private readonly context: Context;
  private readonly alu: AluSelector;
  private readonly args: FragmentArguments;
  private readonly interpolator: Interpolator;

  constructor(context: Context, alu: AluSelector, args: FragmentArguments) {
    this.context = context;
    this.alu = alu;
    this.args = args;
    this.interpolator = new Interpolator(context);
  }

  /** Unlike a derivative, an input at an offset is defined in divergent code. */
  enter(): void {
    for (const load of this.args.plan.offsetsInBrokenQuads) {
      const name = barycentricsOf(load);
      if (name) this.interpolator.keepSlopes(this.args.inputs[name]!);
    }
  }

  select(instr: Instr): readonly Value[] | undefined {
    const { context, args } = this;
    const { position, frontFace } = args.inputs;
    switch (instr.op) {
      case Op.load_input:
      case Op.load_input_at_offset:
      case Op.load_input_at_sample:
      case Op.load_vertex_input:
        return this.input(instr);
      case Op.load_frag_coord: {
        const [x, y, z, w] = position ?? [];
        return [x, y, z, w && context.alu(Opcode.v_rcp_f32, [w])].map((value) => value ?? constant(0));
      }
      case Op.load_sample_position:
        return [0, 1].map((axis) =>
          position?.[axis] ? context.alu(Opcode.v_fract_f32, [position[axis]]) : constant(0),
        );
      case Op.load_front_face:
        return [context.alu(Opcode.v_cmp_lt_f32, [constant(0), frontFace![0]])];
      case Op.load_point_coord:
        return this.channels("point-coord", [0, 1], args.inputs[args.shadedBarycentrics(false)]!);
      case Op.load_primitive_id:
        return this.channels("primitive-id", [0], PROVOKING_VERTEX);
      case Op.load_sample_id:
        return [this.ancillary("sample")];
      case Op.load_sample_mask_in:
        return [this.sampleMask()];
      case Op.load_view_index:
        return [args.viewIndex!];
      case Op.load_shading_rate:
        return [this.shadingRate()];
      case Op.load_barycentric_coord:
      case Op.load_linear_barycentric_coord:
        return this.vertexWeights(instr.op === Op.load_linear_barycentric_coord);
      default: {
        const derivative = this.interpolator.derivative(instr);
        return derivative && [derivative];
      }
    }
  }

  /** Where this fragment is in an input attachment: x, y and the layer. */
  texel(): Value[] {
    const [position] = this.args.inputs.fixedPosition!;
    const axes = (["x", "y"] as const).map((axis) => this.context.field(position, PS_FIXED_POSITION, axis));
    return [...axes, this.ancillary("layer")];
  }

  private input(load: Instr): Value[] {
    const first = firstScalar(load);
    if (varyingOf(load, first) === undefined) return [this.ancillary("layer")];
    const used = usedComponents(load);
    const channels: number[] = [];
    for (let i = 0; i < load.components; i++) {
      if (used & (1 << i)) channels.push(this.channelOf(varyingOf(load, first + i)!, (first + i) % CHANNELS));
    }
    const words = this.interpolator.read(channels, this.where(load));
    const values = list<Value>();
    for (let i = 0, next = 0; i < load.components; i++)
      values.push(used & (1 << i) ? narrowInput(this.context, load, words[next++]) : constant(0));
    return values;
  }

  private channelOf(varying: Varying, channel: number): number {
    return CHANNELS * this.args.attributeNumber(varying) + channel;
  }

  private where(load: Instr): Where {
    const { context, interpolator } = this;
    if (load.op === Op.load_vertex_input) {
      this.needBarycentrics("a per-vertex input");
      return load.get(Attribute.vertex);
    }
    const name = barycentricsOf(load);
    if (!name) return PROVOKING_VERTEX;
    const weights = this.args.inputs[name]!;
    if (load.op === Op.load_input_at_offset)
      return interpolator.offset(weights, context.components(load.source("pixel_offset")!));
    if (load.op === Op.load_input_at_sample)
      return interpolator.offset(weights, this.sampleOffset(load.source("sample_number")!));
    return weights;
  }

  private channels(varying: Varying, channels: readonly number[], where: Where): Value[] {
    const numbers = channels.map((channel) => this.channelOf(varying, channel));
    return this.interpolator.read(numbers, where);
  }

  /** From the pixel's centre. */
  private sampleOffset(sample: Instr): Value[] {
    const { context, alu } = this;
    const table = widenAddress(context, this.args.samplePositions!);
    const offset = sample.isConstant
      ? constant(sample.low << SAMPLE_POSITION_BYTES_LOG2)
      : alu.compute(Op.ishl, 32, [context.value(sample), constant(SAMPLE_POSITION_BYTES_LOG2)]);
    const place = offset.inVgprs
      ? loadUnchanging(context, globalPlace(context, alu, table, offset, 0), 2)
      : scalarLoad(context, MemorySpace.Constant, table, offset, 2);
    return context.split(place).map((value) => context.alu(Opcode.v_add_f32, [float(-0.5), value]));
  }

  private ancillary(name: keyof typeof PS_ANCILLARY.fields): Value {
    return this.context.field(this.args.inputs.ancillary![0], PS_ANCILLARY, name);
  }

  /** The hardware gives the whole pixel's coverage, even to a lane that shades one sample. */
  private sampleMask(): Value {
    const { context } = this;
    const [coverage] = this.args.inputs.coverage!;
    if (!this.args.isPerSample) return coverage;
    const own = context.alu(Opcode.v_lshlrev_b32, [this.ancillary("sample"), constant(1)]);
    return context.alu(Opcode.v_and_b32, [own, coverage]);
  }

  /** Only a rate of 1 means two pixels; larger ones stand for rates finer than a pixel. */
  private shadingRate(): Value {
    const { context } = this;
    if (context.generation < Generation.gfx10_3) context.refuse("the shading rate");
    const coarse = (name: "rateX" | "rateY", bit: number): Value => {
      const isCoarse = context.alu(Opcode.v_cmp_eq_u32, [constant(1), this.ancillary(name)]);
      return context.alu(Opcode.v_cndmask_b32, [constant(0), constant(bit), isCoarse]);
    };
    return context.alu(Opcode.v_or_b32, [coarse("rateX", 0b0100), coarse("rateY", 0b0001)]);
  }

  /** The hardware may have rotated the triangle, and says for each quad where the provoking vertex went. */
  private vertexWeights(isLinear: boolean): Value[] {
    const { context, args } = this;
    this.needBarycentrics("barycentric coordinates");
    // A point has one vertex, though its i and j run across it.
    if (args.drawsPoints) return [1, 0, 0].map(float);
    const [i, j] = args.inputs[args.shadedBarycentrics(isLinear)]!;
    const rest = context.alu(Opcode.v_sub_f32, [context.alu(Opcode.v_sub_f32, [float(1), j]), i]);
    const weights = [rest, i, j];
    const quad = context.alu(Opcode.v_lshrrev_b32, [constant(2), laneIndex(context)]);
    const shift = context.alu(Opcode.v_lshlrev_b32, [constant(1), quad]);
    const turns = context.alu(Opcode.v_bfe_u32, [args.provokingVertices!, shift, constant(2)]);
    const [once, twice] = [1, 2].map((count) => context.alu(Opcode.v_cmp_eq_u32, [constant(count), turns]));
    return weights.map((unturned, vertex) => {
      const unlessTwice = context.alu(Opcode.v_cndmask_b32, [unturned, weights[(vertex + 1) % 3], once]);
      return context.alu(Opcode.v_cndmask_b32, [unlessTwice, weights[(vertex + 2) % 3], twice]);
    });
  }

  private needBarycentrics(what: string): void {
    if (this.context.generation < Generation.gfx10_3) this.context.refuse(what);
  }
}
