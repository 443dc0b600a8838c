/** Where a vertex or fragment shader's inputs and outputs are, scalar by scalar. */
import {
  Attribute,
  BuiltInOutput,
  CompileError,
  list,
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
export class OutputScalar {
  readonly vector: Instr;
  readonly component: number;
  readonly type: DataType;

  constructor(vector: Instr, component: number, type: DataType) {
    this.vector = vector;
    this.component = component;
    this.type = type;
  }
}

/** It has undefined for each scalar that is never written, and ends with one that is. */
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
export function writtenMask(vector: OutputVector): number {
  let mask = 0;
  for (let i = 0; i < vector.length; i++) if (vector[i]) mask |= 1 << i;
  return mask;
}

const UNWRITTEN: OutputVector = list();

/** The last value of each output. All are exported together when the shader ends. */
export class Outputs {
  /** By location. A second blend source takes the location after the first. */
  readonly locations: (OutputVector | undefined)[] = list();
  hasSecondSource = false;
  /** By `BuiltInOutput`. */
  private readonly builtIns: (OutputVector | undefined)[] = list();

  constructor(shader: Shader, stores: readonly Instr[]) {
    for (const store of stores) {
      if (store.block !== shader.body) refuse(store, "an output that is stored inside control flow");
      if (store.get(Attribute.per_view)) refuse(store, "an output for each view");
      this.note(store);
    }
  }

  /** Empty if it is never written. */
  builtIn(name: BuiltInOutput): OutputVector {
    return (name < this.builtIns.length && this.builtIns[name]) || UNWRITTEN;
  }

  writes(name: BuiltInOutput): boolean {
    return this.builtIn(name) !== UNWRITTEN;
  }

  private note(store: Instr): void {
    const vector = store.sources[0];
    const builtIn = store.get(Attribute.built_in);
    const source = store.get(Attribute.blend_index);
    const type = store.get(Attribute.data_type);
    const written = writeMaskOf(store);
    const first = firstScalar(store) + CHANNELS * source;
    this.hasSecondSource ||= source > 0;
    for (let component = 0; component < vector.components; component++) {
      const scalar = vector.op === Op.vec ? vector.sources[component] : vector;
      if (!(written & (1 << component)) || scalar.op === Op.undef) continue;
      const output = new OutputScalar(vector, component, type);
      const place = first + component;
      if (builtIn !== BuiltInOutput.none) put(this.builtIns, builtIn, place, output);
      else put(this.locations, Math.floor(place / CHANNELS), place % CHANNELS, output);
    }
  }
}

/** Fills any gaps, so that the lists stay dense. */
function put(
  vectors: (OutputVector | undefined)[],
  index: number,
  place: number,
  scalar: OutputScalar,
): void {
  while (vectors.length <= index) vectors.push(undefined);
  const vector = (vectors[index] ??= list());
  while (vector.length <= place) vector.push(undefined);
  vector[place] = scalar;
}
