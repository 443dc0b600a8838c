/** A fragment shader's attributes. R600 and R700 load them interpolated; later chips load only barycentrics. */
import { Interpolation, Sampling } from "@wavesmith/ir";
import type { FragmentAttribute, Varying } from "@wavesmith/isa";
import {
  AluOp,
  packRegister,
  PARAMETER_COUNT,
  Select,
  SPI_BARYC_CNTL,
  SPI_PS_INPUT_CNTL,
} from "@wavesmith/isa/r600";
import { checkCount } from "../abi/bindings.ts";
import { semanticOf } from "../abi/varyings.ts";
import { ALL_CHANNELS, EACH_CHANNEL, register, special, type Operand } from "../machine/operand.ts";
import type { Context } from "./context.ts";

/** The fields of SPI_BARYC_CNTL, in the order in which their pairs are loaded. */
const PAIRS = [
  "perspectiveSample",
  "perspectiveCenter",
  "perspectiveCentroid",
  "linearSample",
  "linearCenter",
  "linearCentroid",
] as const;
const SAMPLING_ORDER = [Sampling.sample, Sampling.center, Sampling.centroid];

interface Attribute {
  readonly varying: Varying;
  readonly interpolation: Interpolation;
  readonly sampling: Sampling;
}

export class Attributes {
  private readonly context: Context;
  /** By attribute number. */
  private readonly attributes: Attribute[] = [];
  private readonly loaded = new Map<string, Operand[]>();
  /** By position in `PAIRS`. */
  private readonly pairs: (Operand[] | undefined)[] = [];

  constructor(context: Context) {
    this.context = context;
  }

  get count(): number {
    return this.attributes.length;
  }

  get layout(): FragmentAttribute[] {
    return this.attributes.map(({ varying, interpolation }) => ({
      varying,
      mode: interpolation === Interpolation.flat ? "flat" : "interpolated",
    }));
  }

  /** Whether any is interpolated, or is sampled, in this way. */
  uses(test: (attribute: Attribute) => boolean): boolean {
    return this.attributes.some(test);
  }

  /** All four components; those that nothing uses cost nothing. */
  load(varying: Varying, interpolation = Interpolation.flat, sampling = Sampling.center): Operand[] {
    const key = `${varying} ${interpolation} ${sampling}`;
    let components = this.loaded.get(key);
    if (!components) {
      const number = this.attributes.push({ varying, interpolation, sampling }) - 1;
      checkCount(this.count, PARAMETER_COUNT, "fragment inputs");
      components = this.context.hoisted(() => this.build(number));
      this.loaded.set(key, components);
    }
    return components;
  }

  /** Gives the barycentrics their GPRs, and returns how many GPRs the attributes take. */
  finish(registers: Record<string, number>): number {
    const { chip } = this.context;
    this.attributes.forEach(({ varying, interpolation, sampling }, number) => {
      registers[`SPI_PS_INPUT_CNTL_${number}`] = packRegister(SPI_PS_INPUT_CNTL, chip.class, {
        semantic: semanticOf(varying),
        flat: interpolation === Interpolation.flat,
        linear: interpolation === Interpolation.noperspective,
        centroid: sampling === Sampling.centroid,
        sample: sampling === Sampling.sample,
        pointSprite: varying === "point-coord",
      });
    });
    if (!chip.features.interpolation) return this.count;

    // The hardware needs at least one pair.
    if (this.pairs.length === 0) this.pair(Interpolation.smooth, Sampling.center);
    const enabled = this.pairs.filter((pair) => pair !== undefined);
    enabled.flat().forEach(({ value }, word) => {
      value!.gpr = word >> 2;
      value!.channel = word & 3;
    });
    const fields = Object.fromEntries(
      PAIRS.map((name, position) => [name, this.pairs[position] !== undefined]),
    );
    registers.SPI_BARYC_CNTL = packRegister(SPI_BARYC_CNTL, chip.class, fields);
    return Math.ceil(enabled.length / 2);
  }

  private build(number: number): Operand[] {
    const { context } = this;
    const { interpolation, sampling } = this.attributes[number];
    if (!context.chip.features.interpolation)
      return EACH_CHANNEL.map((channel) => context.input(channel, number));
    const parameter = (channel: number): Operand => special(Select.Parameter + number, channel);
    if (interpolation === Interpolation.flat) {
      return EACH_CHANNEL.map((channel) => {
        const result = context.program.newValue(channel);
        context.emit(AluOp.INTERP_LOAD_P0, result, [parameter(channel)]);
        return register(result);
      });
    }
    const [i, j] = this.pair(interpolation, sampling);
    const sources = (): Operand[] => [j, parameter(0), i, parameter(1), j, parameter(2), i, parameter(3)];
    const [x, y] = context.wide(AluOp.INTERP_XY, ALL_CHANNELS, sources(), 0b0011);
    const [, , z, w] = context.wide(AluOp.INTERP_ZW, ALL_CHANNELS, sources(), 0b1100);
    return [x, y, z, w];
  }

  private pair(interpolation: Interpolation, sampling: Sampling): Operand[] {
    const first = interpolation === Interpolation.smooth ? 0 : SAMPLING_ORDER.length;
    return (this.pairs[first + SAMPLING_ORDER.indexOf(sampling)] ??= [
      this.context.input(0),
      this.context.input(1),
    ]);
  }
}
