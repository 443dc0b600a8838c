/** BUFFER, IMAGE and SAMPLER. */
import { DEFAULT_SAMPLER, type AddressMode, type Sampler } from "@wavesmith/emulator";
import { findDataType, scalarAt, type DataType, type Value } from "../data-type.ts";
import type { Buffer, ImageShape, Initializer, Script } from "../script.ts";
import { quote, type Reader } from "./reader.ts";

const DIMENSIONS = { DIM_1D: "1d", DIM_2D: "2d", DIM_3D: "3d" } as const;
const SIZES = {
  SIZE: "width",
  WIDTH: "width",
  HEIGHT: "height",
  DEPTH: "depth",
  MIP_LEVELS: "levels",
  SAMPLES: "samples",
} as const;

function keysOf<Key extends string>(table: Record<Key, unknown>): Key[] {
  return Object.keys(table) as Key[];
}

/** An image is a buffer with a shape, so one grammar serves both. */
export function parseBuffer(reader: Reader, script: Script): Buffer {
  const { line } = reader;
  const name = reader.newName("buffer", script.buffers);
  const type = parseType(reader);
  const shape = parseShape(reader);
  const initializer = reader.atEnd ? undefined : parseInitializer(reader, type);
  if (initializer?.kind === "data") {
    const { length } = initializer.values;
    const elements = length / type.scalars.length;
    const wanted = shape.width * shape.height * shape.depth;
    if (!Number.isInteger(elements)) {
      reader.fail(`${name} has ${length} values, but each ${type.name} takes ${type.scalars.length}`);
    }
    if (wanted === 0) shape.width = elements;
    else if (elements !== wanted) reader.fail(`${name} has ${elements} elements, but its size is ${wanted}`);
  }
  if (initializer?.kind === "series" && shape.width === 0) reader.fail(`${name} needs a size`);
  return { line, name, type, shape, initializer };
}

function parseType(reader: Reader): DataType {
  reader.oneOf(["DATA_TYPE", "FORMAT"]);
  const name = reader.word("a type");
  const layout = reader.acceptOneOf(["STD140", "STD430"]);
  return findDataType(name, layout) ?? reader.fail(`there is no type or format named ${quote(name)}`);
}

function parseShape(reader: Reader): ImageShape {
  const shape: ImageShape = { type: "2d", width: 0, height: 1, depth: 1, levels: 1, samples: 1 };
  for (;;) {
    const dimension = reader.acceptOneOf(keysOf(DIMENSIONS));
    if (dimension) shape.type = DIMENSIONS[dimension];
    const size = reader.acceptOneOf(keysOf(SIZES));
    if (size) shape[SIZES[size]] = reader.count(1);
    if (!dimension && !size) return shape;
  }
}

function parseInitializer(reader: Reader, type: DataType): Initializer {
  const { kind } = type.scalars[0];
  switch (reader.oneOf(["DATA", "FILL", "SERIES_FROM", "FILE"])) {
    case "DATA": {
      const values: Value[] = [];
      reader.untilEnd("DATA", () => values.push(reader.value(scalarAt(type, values.length).kind)));
      return { kind: "data", values };
    }
    case "FILL":
      return { kind: "series", start: reader.value(kind), step: 0 };
    case "SERIES_FROM": {
      const start = reader.value(kind);
      reader.expect("INC_BY");
      return { kind: "series", start, step: reader.value(kind) };
    }
    case "FILE": {
      const encoding = reader.acceptOneOf(["TEXT", "BINARY", "PNG"]) ?? "PNG";
      return { kind: "file", encoding, path: reader.word("a file name") };
    }
  }
}

const FILTERS = ["nearest", "linear"] as const;
const AXES = ["ADDRESS_MODE_U", "ADDRESS_MODE_V", "ADDRESS_MODE_W"];
const ADDRESS_MODES: readonly AddressMode[] = [
  "repeat",
  "mirrored_repeat",
  "clamp_to_edge",
  "clamp_to_border",
  "mirrored_clamp_to_edge",
];
const BORDER_COLORS = {
  float_transparent_black: "transparent_black",
  int_transparent_black: "transparent_black",
  float_opaque_black: "opaque_black",
  int_opaque_black: "opaque_black",
  float_opaque_white: "opaque_white",
  int_opaque_white: "opaque_white",
} as const;
export const COMPARE_OPS: readonly Sampler["compareOp"][] = [
  "never",
  "less",
  "equal",
  "less_or_equal",
  "greater",
  "not_equal",
  "greater_or_equal",
  "always",
];

export function parseSampler(reader: Reader): Sampler {
  let sampler: Sampler = { ...DEFAULT_SAMPLER, maxLod: 1 };
  while (!reader.atEnd) sampler = { ...sampler, ...parseSamplerSetting(reader, sampler) };
  return sampler.unnormalized ? { ...sampler, minLod: 0, maxLod: 0 } : sampler;
}

function parseSamplerSetting(reader: Reader, sampler: Sampler): Partial<Sampler> {
  const axis = reader.acceptOneOf(AXES);
  if (axis) {
    const [u, v, w] = sampler.addressModes.with(AXES.indexOf(axis), reader.oneOf(ADDRESS_MODES));
    return { addressModes: [u, v, w] };
  }
  if (reader.accept("MAG_FILTER")) return { magFilter: reader.oneOf(FILTERS) };
  if (reader.accept("MIN_FILTER")) return { minFilter: reader.oneOf(FILTERS) };
  if (reader.accept("BORDER_COLOR")) return { borderColor: reader.lookUp(BORDER_COLORS) };
  if (reader.accept("MIN_LOD")) return { minLod: reader.number() };
  if (reader.accept("MAX_LOD")) return { maxLod: reader.number() };
  if (reader.accept("NORMALIZED_COORDS")) return { unnormalized: false };
  if (reader.accept("UNNORMALIZED_COORDS")) return { unnormalized: true };
  if (reader.accept("COMPARE_OP")) return { compareOp: reader.oneOf(COMPARE_OPS) };
  if (!reader.accept("COMPARE")) reader.unexpected("a sampler setting");
  // On this hardware the instruction decides whether to compare.
  reader.onOrOff();
  return {};
}
