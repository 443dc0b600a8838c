/** The checks of EXPECT. Each returns what is wrong, or undefined. */
import { decodeChannel, readChannelBits, roundFloat } from "@wavesmith/numerics";
import { asStored, offsetAt, readScalar, scalarAt, type Scalar, type Value } from "../data-type.ts";
import type {
  BufferExpectation,
  ColorExpectation,
  Comparator,
  Tolerance,
  ValueExpectation,
} from "../script.ts";
import { describe, formatOf, type LiveBuffer } from "./buffers.ts";

/** Amber's tolerances for a float and for a colour, where a script gives none. */
const FLOAT_TOLERANCE: Tolerance = { amount: 0.000001, percent: true };
const COLOR_TOLERANCE: Tolerance = { amount: 0.002, percent: false };
const HISTOGRAM_BINS = 256;

const ORDERINGS = {
  LT: { words: "less than", holds: (actual: Value, wanted: Value) => actual < wanted },
  LE: { words: "at most", holds: (actual: Value, wanted: Value) => actual <= wanted },
  GT: { words: "more than", holds: (actual: Value, wanted: Value) => actual > wanted },
  GE: { words: "at least", holds: (actual: Value, wanted: Value) => actual >= wanted },
};

/** Keeps the first mismatch, and counts the others. */
class Mismatches {
  private first: string | undefined;
  private count = 0;

  add(message: () => string): void {
    this.first ??= message();
    this.count++;
  }

  summary(total: number, things: string): string | undefined {
    return this.count > 1 ? `${this.first} (${this.count} of ${total} ${things} are wrong)` : this.first;
  }
}

export function checkValues(buffer: LiveBuffer, expectation: ValueExpectation): string | undefined {
  const { offset, comparator, tolerances, values } = expectation;
  const { type, storage } = buffer;
  const last = values.length - 1;
  const end = offset + offsetAt(type, last) + scalarAt(type, last).bytes;
  if (end > storage.size)
    return `the values end at byte ${end}, but ${buffer.name} has ${storage.size} bytes`;

  const mismatches = new Mismatches();
  values.forEach((value, index) => {
    const scalar = scalarAt(type, index);
    const at = offset + offsetAt(type, index);
    const actual = readScalar(scalar, storage.view, at);
    const tolerance = toleranceFor(tolerances, index % type.scalars.length);
    // A half float is compared with the value as written, unless it must be equal.
    const bits = Math.max(scalar.bytes * 8, tolerance ? 32 : 0);
    const wanted = scalar.kind === "float" ? roundFloat(Number(value), bits) : asStored(scalar, value);
    if (compare(scalar, actual, comparator, wanted, tolerance)) return;
    mismatches.add(() => {
      const want = describeWanted(comparator, show(scalar, wanted), tolerance);
      return `${describePlace(buffer, at)}: wanted ${want}, got ${show(scalar, actual)}`;
    });
  });
  return mismatches.summary(values.length, "values");
}

export function checkColor(buffer: LiveBuffer, expectation: ColorExpectation): string | undefined {
  const { area, color, tolerances, line } = expectation;
  const { shape, storage, name } = buffer;
  if (area.x + area.width > shape.width || area.y + area.height > shape.height) {
    return `the area does not fit in ${name}, which is ${shape.width} by ${shape.height}`;
  }
  const format = formatOf(buffer, line);
  const scale = format.sampledType === "float" ? 255 : 1;
  const channels = format.channels
    .filter(({ component }) => component >= 0 && component < color.length)
    .sort((left, right) => left.component - right.component);

  const mismatches = new Mismatches();
  for (let y = area.y; y < area.y + area.height; y++) {
    for (let x = area.x; x < area.x + area.width; x++) {
      const at = (y * shape.width + x) * shape.samples * format.bytes;
      const actual = channels.map((channel) =>
        decodeChannel(channel, readChannelBits(channel, storage.view, at)),
      );
      const isRight = channels.every(({ component }, index) =>
        isWithin(
          actual[index],
          color[component] / scale,
          toleranceFor(tolerances, component) ?? COLOR_TOLERANCE,
        ),
      );
      if (isRight) continue;
      const got = (): string => actual.map((value) => Number((value * scale).toFixed(2))).join(" ");
      mismatches.add(() => `${name} at ${x}, ${y}: wanted ${color.join(" ")}, got ${got()}`);
    }
  }
  return mismatches.summary(area.width * area.height, "pixels");
}

export function checkBuffers(
  actual: LiveBuffer,
  wanted: LiveBuffer,
  { measure, tolerance }: BufferExpectation,
): string | undefined {
  const isAlike = actual.storage.size === wanted.storage.size && actual.type.stride === wanted.type.stride;
  if (!isAlike || actual.type.scalars.length !== wanted.type.scalars.length) {
    return `cannot compare ${describe(actual)} with ${describe(wanted)}`;
  }
  if (measure === "EQ_BUFFER") return checkSameBits(actual, wanted);
  const isHistogram = measure === "EQ_HISTOGRAM_EMD_BUFFER";
  if (isHistogram && actual.type.scalars.some(({ bytes }) => bytes !== 1)) {
    return `histograms need 8-bit channels, not ${actual.type.name}`;
  }
  const distance = isHistogram ? histogramDistance(actual, wanted) : rootMeanSquareError(actual, wanted);
  if (distance <= tolerance) return undefined;
  const what = isHistogram ? "the distance between the histograms" : "the root mean square error";
  return `${what} of ${actual.name} and ${wanted.name} is ${distance}, wanted at most ${tolerance}`;
}

function checkSameBits(actual: LiveBuffer, wanted: LiveBuffer): string | undefined {
  const { type } = actual;
  const mismatches = new Mismatches();
  for (let index = 0; index < countValues(actual); index++) {
    const scalar = scalarAt(type, index);
    const at = offsetAt(type, index);
    let isSame = true;
    for (let byte = at; byte < at + scalar.bytes; byte++) {
      isSame &&= actual.storage.bytes[byte] === wanted.storage.bytes[byte];
    }
    if (isSame) continue;
    const valueIn = ({ storage }: LiveBuffer): string => show(scalar, readScalar(scalar, storage.view, at));
    mismatches.add(
      () =>
        `${describePlace(actual, at)}: wanted ${valueIn(wanted)} as in ${wanted.name}, got ${valueIn(actual)}`,
    );
  }
  return mismatches.summary(countValues(actual), "values");
}

function rootMeanSquareError(left: LiveBuffer, right: LiveBuffer): number {
  const count = countValues(left);
  let sum = 0;
  for (let index = 0; index < count; index++) sum += (numberAt(left, index) - numberAt(right, index)) ** 2;
  return Math.sqrt(sum / Math.max(count, 1));
}

/** The earth mover's distance, from 0 to 1, in the channel where it is largest. */
function histogramDistance(left: LiveBuffer, right: LiveBuffer): number {
  const { size } = left.storage;
  const { stride, scalars } = left.type;
  const distances = scalars.map(({ offset }) => {
    const surplus = new Float64Array(HISTOGRAM_BINS);
    for (let at = offset; at < size; at += stride) {
      surplus[left.storage.bytes[at]]++;
      surplus[right.storage.bytes[at]]--;
    }
    let carried = 0;
    let work = 0;
    for (const amount of surplus) {
      carried += amount;
      work += Math.abs(carried);
    }
    return work / Math.max(size / stride, 1) / HISTOGRAM_BINS;
  });
  return Math.max(...distances);
}

function countValues({ type, storage }: LiveBuffer): number {
  return (storage.size / type.stride) * type.scalars.length;
}

function numberAt({ type, storage }: LiveBuffer, index: number): number {
  return Number(readScalar(scalarAt(type, index), storage.view, offsetAt(type, index)));
}

/** One tolerance serves every component. */
function toleranceFor(tolerances: readonly Tolerance[], component: number): Tolerance | undefined {
  return tolerances[tolerances.length === 1 ? 0 : component];
}

function compare(
  { kind }: Scalar,
  actual: Value,
  comparator: Comparator,
  wanted: Value,
  given: Tolerance | undefined,
): boolean {
  if (comparator !== "EQ" && comparator !== "NE") return ORDERINGS[comparator].holds(actual, wanted);
  const tolerance = given ?? (kind === "float" ? FLOAT_TOLERANCE : undefined);
  const isEqual = tolerance ? isWithin(actual, wanted, tolerance) : actual === wanted;
  return isEqual === (comparator === "EQ");
}

function isWithin(actual: Value, wanted: Value, { amount, percent }: Tolerance): boolean {
  if (!Number.isFinite(Number(wanted))) return Object.is(actual, wanted);
  const areWide = typeof actual === "bigint" && typeof wanted === "bigint";
  const difference = areWide ? Number(actual - wanted) : Number(actual) - Number(wanted);
  return Math.abs(difference) <= (percent ? (amount / 100) * Math.abs(Number(wanted)) : amount);
}

function describePlace({ name, type }: LiveBuffer, offset: number): string {
  return `${name}[${Math.floor(offset / type.stride)}] (byte ${offset})`;
}

function describeWanted(comparator: Comparator, wanted: string, tolerance: Tolerance | undefined): string {
  if (comparator === "NE") return `anything but ${wanted}`;
  if (comparator !== "EQ") return `${ORDERINGS[comparator].words} ${wanted}`;
  return tolerance ? `${wanted} within ${tolerance.amount}${tolerance.percent ? "%" : ""}` : wanted;
}

/** A float gets the fewest digits that tell it from its neighbours. */
function show({ kind, bytes }: Scalar, value: Value): string {
  if (kind !== "float" || bytes === 8 || typeof value === "bigint") return String(value);
  if (Object.is(value, -0)) return "-0";
  let digits = 1;
  while (digits < 9 && Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  return String(Number(value.toPrecision(digits)));
}
