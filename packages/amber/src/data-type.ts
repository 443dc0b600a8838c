/** How a buffer's values lie in its bytes. */
import { f16FromBits, f16ToBits, roundHalfTowardZero, texelFormats } from "@wavesmith/numerics";
import type { TexelFormat } from "@wavesmith/numerics";

/** An integer that a number cannot hold exactly is a bigint. */
export type Value = number | bigint;

export interface Scalar {
  readonly kind: "int" | "uint" | "float";
  readonly bytes: number;
  /** From the start of its element. */
  readonly offset: number;
}

export interface DataType {
  readonly name: string;
  /** The values of one element, in the order that a script lists them. */
  readonly scalars: readonly Scalar[];
  readonly stride: number;
  /** What the elements are when the buffer is bound as an image or a texel buffer. */
  readonly format: TexelFormat | undefined;
  /** What they are as vertex data, which may have padding between elements. */
  readonly vertexFormat: TexelFormat | undefined;
}

export type Layout = "STD140" | "STD430";

const SCALAR = /^(?:(u?int)(8|16|32|64)|(float)(16)?|(double))$/;
const COMPOSITE = /^(?:vec([234])|mat([234])x([234]))<(\w+)>$/;
const STD140_ALIGNMENT = 16;
const FORMAT_SUFFIXES = { int: "SINT", uint: "UINT", float: "SFLOAT" };

/** A type such as `uint8`, `vec3<float>[]`, `mat2x4<double>` or `R8G8B8A8_UNORM`. */
export function findDataType(name: string, layout: Layout = "STD430"): DataType | undefined {
  const format = texelFormats().get(name);
  if (format) return typeOfFormat(format);

  const isArray = name.endsWith("[]");
  const element = isArray ? name.slice(0, -2) : name;
  const [, length, matrixColumns, matrixRows, scalarName = element] = COMPOSITE.exec(element) ?? [];
  const scalar = findScalar(scalarName);
  if (!scalar) return undefined;

  const columns = Number(matrixColumns ?? 1);
  const rows = Number(matrixRows ?? length ?? 1);
  const alignment = layout === "STD140" && (isArray || columns > 1) ? STD140_ALIGNMENT : 1;
  const columnStride = Math.max((rows === 3 ? 4 : rows) * scalar.bytes, alignment);
  const scalars = Array.from({ length: columns * rows }, (_, index) => ({
    ...scalar,
    offset: Math.floor(index / rows) * columnStride + (index % rows) * scalar.bytes,
  }));
  const stride = columns * columnStride;
  const vertexFormat = columns === 1 ? formatOfVector(scalar, rows) : undefined;
  const isTight = stride === rows * scalar.bytes;
  return { name, scalars, stride, format: isTight ? vertexFormat : undefined, vertexFormat };
}

function findScalar(name: string): Scalar | undefined {
  const match = SCALAR.exec(name);
  if (!match) return undefined;
  const [, integer, integerBits, , halfBits, double] = match;
  if (integer) return { kind: integer === "int" ? "int" : "uint", bytes: Number(integerBits) / 8, offset: 0 };
  return { kind: "float", bytes: double ? 8 : halfBits ? 2 : 4, offset: 0 };
}

function formatOfVector({ kind, bytes }: Scalar, length: number): TexelFormat | undefined {
  const channels = ["R", "G", "B", "A"].slice(0, length).map((channel) => channel + bytes * 8);
  return texelFormats().get(`${channels.join("")}_${FORMAT_SUFFIXES[kind]}`);
}

/** Scripts give the stored bits of normalised channels, and one integer for a packed texel. */
function typeOfFormat(format: TexelFormat): DataType {
  const { name, bytes, channels } = format;
  if (format.packed || channels.some(({ bits }) => bits === 24)) {
    return {
      name,
      scalars: [{ kind: "uint", bytes, offset: 0 }],
      stride: bytes,
      format,
      vertexFormat: format,
    };
  }
  const scalars = channels.map(({ type, bits, bitOffset }): Scalar => {
    const isSigned = type === "SINT" || type === "SNORM" || type === "SSCALED";
    const kind = type === "SFLOAT" ? "float" : isSigned ? "int" : "uint";
    return { kind, bytes: bits / 8, offset: bitOffset / 8 };
  });
  return { name, scalars, stride: bytes, format, vertexFormat: format };
}

/** The scalar that holds the value at `index` in a run of elements. */
export function scalarAt({ scalars }: DataType, index: number): Scalar {
  return scalars[index % scalars.length];
}

/** Where the value at `index` lies in a run of elements. */
export function offsetAt(type: DataType, index: number): number {
  return Math.floor(index / type.scalars.length) * type.stride + scalarAt(type, index).offset;
}

export function readScalar({ kind, bytes }: Scalar, view: DataView, offset: number): Value {
  if (kind === "float") {
    if (bytes === 2) return f16FromBits(view.getUint16(offset, true));
    return bytes === 4 ? view.getFloat32(offset, true) : view.getFloat64(offset, true);
  }
  const signed = kind === "int";
  if (bytes === 1) return signed ? view.getInt8(offset) : view.getUint8(offset);
  if (bytes === 2) return signed ? view.getInt16(offset, true) : view.getUint16(offset, true);
  if (bytes === 4) return signed ? view.getInt32(offset, true) : view.getUint32(offset, true);
  return signed ? view.getBigInt64(offset, true) : view.getBigUint64(offset, true);
}

/** Integers wrap. Half floats are cut towards zero, as Amber cuts them. */
export function writeScalar({ kind, bytes }: Scalar, view: DataView, offset: number, value: Value): void {
  if (kind === "float") {
    const number = Number(value);
    if (bytes === 2) view.setUint16(offset, f16ToBits(roundHalfTowardZero(Math.fround(number))), true);
    else if (bytes === 4) view.setFloat32(offset, number, true);
    else view.setFloat64(offset, number, true);
  } else if (bytes === 8) {
    view.setBigUint64(offset, BigInt(value), true);
  } else {
    const word = typeof value === "bigint" ? Number(BigInt.asUintN(32, value)) : value;
    if (bytes === 1) view.setUint8(offset, word);
    else if (bytes === 2) view.setUint16(offset, word, true);
    else view.setUint32(offset, word, true);
  }
}

const SCRATCH = new DataView(new ArrayBuffer(8));

/** What `value` reads back as once a scalar has held it. */
export function asStored(scalar: Scalar, value: Value): Value {
  writeScalar(scalar, SCRATCH, 0, value);
  return readScalar(scalar, SCRATCH, 0);
}

const INTEGER = /^([-+]?)(\d+|0x[\da-f]+)$/i;
const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const NOT_FINITE = /^([-+]?)(?:(nan)|inf|infinity)$/i;

/** Undefined for a word that is no number, or that is a fraction where `kind` wants an integer. */
export function parseValue(word: string, kind: Scalar["kind"]): Value | undefined {
  const integer = INTEGER.exec(word);
  if (integer) {
    const [, sign, digits] = integer;
    const isExact = kind === "float" || Number.isSafeInteger(Number(digits));
    const magnitude = isExact ? Number(digits) : BigInt(digits);
    return sign === "-" ? -magnitude : magnitude;
  }
  if (DECIMAL.test(word)) {
    return kind === "float" || Number.isInteger(Number(word)) ? Number(word) : undefined;
  }
  const special = kind === "float" ? NOT_FINITE.exec(word) : null;
  if (!special) return undefined;
  if (special[2]) return NaN;
  return special[1] === "-" ? -Infinity : Infinity;
}
