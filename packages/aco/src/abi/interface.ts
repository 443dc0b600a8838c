/** Where a vertex or fragment shader's inputs and outputs are, scalar by scalar. */
import {
  Attribute,
  BuiltInOutput,
  CompileError,
  Op,
  writeMaskOf,
  type DataType,
  type Instr,
  type Shader,
} from "@wavesmith/ir";

/** A location or a parameter has this many channels. */
export const CHANNELS = 4;
export const EACH_CHANNEL = [0, 1, 2, 3];
export const MAX_LOCATIONS = 32;

/** One component of a value that the shader stores. */
export interface OutputScalar {
  readonly vector: Instr;
  readonly component: number;
  readonly type: DataType;
}

/** It has a gap for each scalar that is never written. */
export type OutputVector = (OutputScalar | undefined)[];

/** The scalar at which an access starts: of its built-in, or else counted over all locations. */
export function firstScalar(access: Instr): number {
  const offset = access.sources[access.info.offsetSource!];
  const bits = access.info.writes ? access.sources[0].bits : access.bits;
  if (!offset.isConstant) refuse(access, "an input or output whose index is not constant");
  if (bits === 64 || access.get(Attribute.half_slot))
    refuse(access, "an input or output that is not split into words");
  const slot = access.get(Attribute.slot) + offset.low;
  if (access.get(Attribute.built_in) !== BuiltInOutput.none) return slot + access.get(Attribute.component);
  if (slot >= MAX_LOCATIONS)
    throw new CompileError(
      "limit",
      `location ${slot} is past the limit of ${MAX_LOCATIONS}`,
      access.position,
    );
  return CHANNELS * slot + access.get(Attribute.component);
}

export function refuse(access: Instr, what: string): never {
  throw new CompileError("unsupported", `${what} cannot be compiled`, access.position);
}

/** A bit for each scalar that is written. */
export function writtenMask(vector: readonly unknown[] = []): number {
  return vector.reduce<number>((mask, scalar, i) => (scalar ? mask | (1 << i) : mask), 0);
}

/** The last value of each output. All are exported together when the shader ends. */
export class Outputs {
  /** By location. A second blend source takes the location after the first. */
  readonly locations: (OutputVector | undefined)[] = [];
  readonly builtIns = new Map<BuiltInOutput, OutputVector>();
  hasSecondSource = false;

  constructor(shader: Shader, stores: readonly Instr[]) {
    for (const store of stores) {
      if (store.block !== shader.body) refuse(store, "an output that is stored inside control flow");
      if (store.get(Attribute.per_view)) refuse(store, "an output for each view");
      this.note(store);
    }
  }

  private note(store: Instr): void {
    const [vector] = store.sources;
    const builtIn = store.get(Attribute.built_in);
    const source = store.get(Attribute.blend_index);
    const first = firstScalar(store) + CHANNELS * source;
    this.hasSecondSource ||= source > 0;
    for (let component = 0; component < vector.components; component++) {
      const scalar = vector.op === Op.vec ? vector.sources[component] : vector;
      if (!(writeMaskOf(store) & (1 << component)) || scalar.op === Op.undef) continue;
      const output = { vector, component, type: store.get(Attribute.data_type) };
      const place = first + component;
      if (builtIn === BuiltInOutput.none) {
        (this.locations[Math.floor(place / CHANNELS)] ??= [])[place % CHANNELS] = output;
      } else {
        if (!this.builtIns.has(builtIn)) this.builtIns.set(builtIn, []);
        this.builtIns.get(builtIn)![place] = output;
      }
    }
  }
}
