/** Reads attributes, and takes derivatives. */
import { list, Op, type Block, type Instr } from "@wavesmith/ir";
import { DppControl, Generation, namedValues, Opcode, waitCountLimits } from "@wavesmith/isa";
import { CHANNELS } from "../../abi/interface.ts";
import type { Inst } from "../../machine/inst.ts";
import type { MachineBlock } from "../../machine/program.ts";
import { Kind, type Value } from "../../machine/value.ts";
import { cheapMultiplyAdd } from "../../target.ts";
import type { Context } from "../context.ts";
import { applyDpp, moveByDpp, permuteQuads } from "../lanes.ts";

/** Counted over all attributes, of four channels each. */
type Channel = number;

/** Weights i and j to interpolate by, or the vertex whose own value is wanted. */
export type Where = readonly Value[] | number;

/** What `v_interp_mov_f32` calls each vertex's word. */
const VERTEX_PARAMETERS = ["p0", "p10", "p20"];
/** A parameter load with this waits for no vector instruction. The hazard pass lowers it where it must. */
const NO_VECTOR_WAIT = 15;

/** The lanes that each lane of a quad reads. They run top-left, top-right, bottom-left, bottom-right. */
function quad(...lanes: number[]): number {
  return lanes.reduce((pattern, lane, i) => pattern | (lane << (2 * i)), 0);
}

const COARSE_X = [quad(1, 1, 1, 1), quad(0, 0, 0, 0)] as const;
const COARSE_Y = [quad(2, 2, 2, 2), quad(0, 0, 0, 0)] as const;
const DIFFERENCES = new Map<Op, readonly [minuend: number, subtrahend: number]>([
  [Op.ddx, COARSE_X],
  [Op.ddy, COARSE_Y],
  [Op.ddx_coarse, COARSE_X],
  [Op.ddy_coarse, COARSE_Y],
  [Op.ddx_fine, [quad(1, 1, 3, 3), quad(0, 0, 2, 2)]],
  [Op.ddy_fine, [quad(2, 3, 2, 3), quad(0, 1, 0, 1)]],
]);

/** A channel's value at one place, which can be used anywhere in `scope`. */
class Reading {
  readonly where: Where;
  readonly scope: Block;
  readonly value: Value;
  readonly earlier: Reading | undefined;

  constructor(where: Where, scope: Block, value: Value, earlier: Reading | undefined) {
    this.where = where;
    this.scope = scope;
    this.value = value;
    this.earlier = earlier;
  }
}

export class Interpolator {
  private readonly context: Context;
  /** The latest reading of each channel. */
  private readonly readings = new Map<Channel, Reading>();
  /** The last subtrahend of each value, which the derivative along the other axis may share. */
  private readonly corners = new Map<Value, { pattern: number; block: MachineBlock; permuted: Value }>();
  private readonly earlySlopes = new Map<Value, Value[]>();

  constructor(context: Context) {
    this.context = context;
  }

  /** Each step is taken for all the channels before the next, so that they overlap. */
  read(channels: readonly Channel[], where: Where): Value[] {
    const { context } = this;
    const { readings } = this;
    const missing: Channel[] = [];
    for (const channel of channels) if (!this.find(channel, where)) missing.push(channel);
    const values =
      context.generation >= Generation.gfx11
        ? this.fromRegisters(missing, where)
        : this.fromLds(missing, where);
    for (let i = 0; i < missing.length; i++)
      readings.set(missing[i], new Reading(where, context.scope, values[i], readings.get(missing[i])));
    return missing.length === channels.length
      ? values
      : channels.map((channel) => this.find(channel, where)!);
  }

  private find(channel: Channel, where: Where): Value | undefined {
    for (let reading = this.readings.get(channel); reading; reading = reading.earlier)
      if (reading.where === where && reading.scope.encloses(this.context.scope)) return reading.value;
    return undefined;
  }

  /** Moves barycentrics from the pixel's centre by x and y. */
  offset(barycentrics: readonly Value[], [x, y]: readonly Value[]): Value[] {
    const { context } = this;
    const multiplyAdd = cheapMultiplyAdd(context.program.chip);
    return barycentrics.map((weight) => {
      const [alongX, alongY] = this.earlySlopes.get(weight) ?? this.slopes(weight);
      return context.alu(multiplyAdd, [alongY, y, context.alu(multiplyAdd, [alongX, x, weight])]);
    });
  }

  /** Takes the slopes that `offset` will need now, while every quad is whole. */
  keepSlopes(barycentrics: readonly Value[]): void {
    for (const weight of barycentrics)
      if (!this.earlySlopes.has(weight)) this.earlySlopes.set(weight, this.slopes(weight));
  }

  private slopes(weight: Value): Value[] {
    return [COARSE_X, COARSE_Y].map((patterns) => this.difference(weight, patterns, Opcode.v_sub_f32));
  }

  /** Undefined for an op that is not a derivative. */
  derivative({ op, bits, sources, info }: Instr): Value | undefined {
    const { context } = this;
    const patterns = DIFFERENCES.get(op);
    if (!patterns) return undefined;
    const value = context.value(sources[0]);
    if (bits === 64) context.refuse(`${info.name} of a double`);
    if (bits === 32) return this.difference(value, patterns, Opcode.v_sub_f32);
    if (context.has(Opcode.v_sub_f16)) return this.difference(value, patterns, Opcode.v_sub_f16);
    const wide = this.difference(context.alu(Opcode.v_cvt_f32_f16, [value]), patterns, Opcode.v_sub_f32);
    return context.alu(Opcode.v_cvt_f16_f32, [wide]);
  }

  private difference(value: Value, [minuend, pattern]: readonly [number, number], subtract: Opcode): Value {
    const { context } = this;
    const { block } = context;
    // Not zero, since the value may be infinite.
    if (!value.inVgprs) return context.alu(subtract, [value, value]);
    const known = this.corners.get(value);
    const isShared = known?.pattern === pattern && known.block === block;
    const permuted = isShared ? known.permuted : permuteQuads(context, value, pattern);
    this.corners.set(value, { pattern, block, permuted });
    if (context.generation < Generation.gfx8)
      return context.alu(subtract, [permuteQuads(context, value, minuend), permuted]);
    return applyDpp(
      context.add(subtract, [context.vgprs(1)], [value, permuted]),
      DppControl.QuadPermute + minuend,
    );
  }

  private fromLds(channels: readonly Channel[], where: Where): Value[] {
    const { context } = this;
    if (typeof where === "number") {
      const parameter = namedValues(context.generation, "parameter")[VERTEX_PARAMETERS[where]]!;
      return channels.map((channel) => {
        const move = this.addressed(Opcode.v_interp_mov_f32, channel, context.vgprs(1), []);
        move.modifiers.immediate = parameter;
        return move.result;
      });
    }
    const i = where[0];
    const j = where[1];
    const values = list<Value>();
    for (let n = 0; n < channels.length; n++)
      values.push(this.addressed(Opcode.v_interp_p1_f32, channels[n], context.vgprs(1), [i]).result);
    for (let n = 0; n < channels.length; n++) {
      // Chips with 16 LDS banks read i twice, so it is kept alive, and out of the first step's result.
      const operands = context.generation < Generation.gfx9 ? [j, values[n], i] : [j, values[n]];
      values[n] = this.addressed(Opcode.v_interp_p2_f32, channels[n], context.vgprs(1), operands).result;
    }
    return values;
  }

  /**
   * A parameter load fills every lane of a quad that has any lane on. Unless the other lanes are sure to be on too,
   * it needs a linear VGPR, whose idle lanes belong to no other value and are never left out of a copy.
   */
  private fromRegisters(channels: readonly Channel[], where: Where): Value[] {
    const { context } = this;
    const kind = context.hasWholeQuads ? Kind.Vector : Kind.Linear;
    const parameters = channels.map((channel) => {
      const load = this.addressed(Opcode.lds_param_load, channel, context.program.temporary(kind, 1), []);
      load.modifiers.waitVector = NO_VECTOR_WAIT;
      return load.result;
    });
    if (typeof where === "number") {
      return parameters.map((words) => {
        const value = moveByDpp(context, words, DppControl.QuadPermute + quad(where, where, where, where));
        value.definer!.modifiers.fetchInactive = true;
        return value;
      });
    }
    const step = (opcode: Opcode, operands: Value[]): Value => {
      const inst = context.add(opcode, [context.vgprs(1)], operands);
      inst.modifiers.waitExport = waitCountLimits(context.generation).exp;
      return inst.result;
    };
    return parameters
      .map((words) => step(Opcode.v_interp_p10_f32, [words, where[0], words]))
      .map((partial, n) => step(Opcode.v_interp_p20_f32, [parameters[n], where[1], partial]));
  }

  private addressed(opcode: Opcode, channel: Channel, result: Value, operands: Value[]): Inst {
    const inst = this.context.add(opcode, [result], operands);
    inst.modifiers.attribute = Math.floor(channel / CHANNELS);
    inst.modifiers.channel = channel % CHANNELS;
    return inst;
  }
}
