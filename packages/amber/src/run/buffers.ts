/** A script's buffers in emulated memory. */
import { decodeText } from "@wavesmith/compiler";
import { Bindings, BufferView, Image, ImageView, Memory, TexelBufferView } from "@wavesmith/emulator";
import type { GpuBuffer, Resource } from "@wavesmith/emulator";
import type { TexelFormat } from "@wavesmith/numerics";
import { asStored, offsetAt, parseValue, scalarAt, writeScalar } from "../data-type.ts";
import type { DataType, Scalar, Value } from "../data-type.ts";
import { ScriptError } from "../error.ts";
import type { ScriptHost } from "../host.ts";
import { quote } from "../parse/reader.ts";
import type { Binding, BoundBuffer, Buffer, Copy, ImageShape, Initializer } from "../script.ts";

export interface LiveBuffer {
  readonly name: string;
  readonly type: DataType;
  readonly shape: ImageShape;
  readonly storage: GpuBuffer;
}

export class Buffers {
  readonly memory = new Memory();
  private readonly live = new Map<Buffer, LiveBuffer>();

  get(buffer: Buffer): LiveBuffer {
    return this.live.get(buffer)!;
  }

  async create(buffer: Buffer, host: ScriptHost): Promise<void> {
    const { initializer } = buffer;
    if (initializer?.kind === "file") return this.load(buffer, initializer, host);
    this.allocate(buffer, buffer.shape);
  }

  /** Writes the values that the script gives. That can take seconds, so it waits until every buffer is known to fit. */
  fill(buffer: Buffer): void {
    const { initializer } = buffer;
    if (initializer?.kind === "data") writeValues(this.get(buffer), initializer.values);
    if (initializer?.kind === "series") writeSeries(this.get(buffer), initializer.start, initializer.step);
  }

  copy({ from, to, line }: Copy): void {
    const source = this.get(from);
    const destination = this.get(to).storage.size === 0 ? this.allocate(to, source.shape) : this.get(to);
    if (from.type.stride !== to.type.stride || source.storage.size !== destination.storage.size) {
      throw new ScriptError("fail", line, `cannot copy ${describe(source)} to ${describe(destination)}`);
    }
    destination.storage.bytes.set(source.storage.bytes);
  }

  bind(bindings: Bindings, binding: Binding): void {
    const resources: Resource[] =
      binding.kind === "sampler"
        ? binding.samplers.map((sampler) => ({ sampler }))
        : binding.buffers.map((bound) => this.resource(binding, bound));
    bindings.bind(binding.set, binding.binding, ...resources);
  }

  imageView(buffer: Buffer, baseLevel: number, line: number): ImageView {
    const live = this.get(buffer);
    const image = new Image(live.storage, { ...live.shape, format: formatOf(live, line) });
    return new ImageView(image, { baseLevel });
  }

  private resource(binding: Binding, { buffer, offset, range }: BoundBuffer): Resource {
    if (binding.kind === "image") {
      return { image: this.imageView(buffer, binding.baseLevel, binding.line), sampler: binding.samplers[0] };
    }
    const live = this.get(buffer);
    const view = new BufferView(live.storage, offset, range);
    if (binding.kind === "buffer") return { buffer: view };
    return { texelBuffer: new TexelBufferView(view, formatOf(live, binding.line)) };
  }

  private allocate(buffer: Buffer, shape: ImageShape): LiveBuffer {
    const { name, type } = buffer;
    const live = { name, type, shape, storage: this.allocateStorage(buffer, shape) };
    this.live.set(buffer, live);
    return live;
  }

  private allocateStorage(buffer: Buffer, shape: ImageShape): GpuBuffer {
    const { width, height, depth, levels, samples } = shape;
    if (levels > 1 && width > 0) {
      return new Image(this.memory, { ...shape, format: formatOf(buffer, buffer.line) }).buffer;
    }
    return this.memory.allocate(width * height * depth * samples * buffer.type.stride, buffer.name);
  }

  private async load(buffer: Buffer, file: Initializer & { kind: "file" }, host: ScriptHost): Promise<void> {
    const { type, shape, line } = buffer;
    const { encoding, path } = file;
    const allocateFor = (elements: number): LiveBuffer => {
      // As in Amber, a plain buffer grows to hold its file.
      const isRow = shape.height * shape.depth === 1;
      const width = isRow ? Math.max(shape.width, Math.ceil(elements)) : shape.width;
      const live = this.allocate(buffer, { ...shape, width });
      if (Number.isInteger(elements) && elements * type.stride <= live.storage.size) return live;
      throw new ScriptError("fail", line, `${path} holds ${elements} elements, unlike ${describe(live)}`);
    };
    if (encoding === "PNG") {
      if (!/^R8G8B8A8_/.test(type.format?.name ?? "")) {
        throw new ScriptError("fail", line, `a PNG file needs an R8G8B8A8 format, not ${type.name}`);
      }
      const { width, height, data } = await host.readPng(path);
      this.allocate(buffer, { ...shape, width, height }).storage.bytes.set(data);
    } else if (encoding === "BINARY") {
      const bytes = await host.readFile(path);
      allocateFor(bytes.length / type.stride).storage.bytes.set(bytes);
    } else {
      const values = parseValues(decodeText(await host.readFile(path), path), buffer, path);
      writeValues(allocateFor(values.length / type.scalars.length), values);
    }
  }
}

export function describe({ name, type, storage }: LiveBuffer): string {
  return `${name} (${storage.size / type.stride} of ${type.name})`;
}

export function formatOf({ name, type }: Buffer | LiveBuffer, line: number): TexelFormat {
  if (type.format) return type.format;
  throw new ScriptError("fail", line, `${name} is of ${type.name}, which is not a texel format`);
}

function parseValues(text: string, { type, line }: Buffer, path: string): Value[] {
  const words = text.replace(/#.*/g, "").match(/[^\s,]+/g) ?? [];
  return words.map((word, index) => {
    const value = parseValue(word, scalarAt(type, index).kind);
    if (value !== undefined) return value;
    throw new ScriptError("fail", line, `${quote(word)} in ${path} is not a value of ${type.name}`);
  });
}

function writeValues({ type, storage }: LiveBuffer, values: readonly Value[]): void {
  values.forEach((value, index) =>
    writeScalar(scalarAt(type, index), storage.view, offsetAt(type, index), value),
  );
}

function writeSeries({ type, storage }: LiveBuffer, start: Value, step: Value): void {
  if (Object.is(start, 0) && step === 0) return;
  const count = (storage.size / type.stride) * type.scalars.length;
  const valueAt = seriesOf(type.scalars[0], start, step);
  for (let index = 0; index < count; index++) {
    writeScalar(scalarAt(type, index), storage.view, offsetAt(type, index), valueAt(index));
  }
}

/** Integers wrap, and never pass through a number that cannot hold them. */
function seriesOf(scalar: Scalar, start: Value, step: Value): (index: number) => Value {
  if (step === 0) return () => start;
  if (scalar.kind === "float") return (index) => Number(start) + Number(step) * index;
  if (scalar.bytes === 8) return (index) => BigInt(start) + BigInt(step) * BigInt(index);
  const [first, stride] = [start, step].map((value) => Number(asStored(scalar, value)));
  return (index) => first + Math.imul(stride, index);
}
