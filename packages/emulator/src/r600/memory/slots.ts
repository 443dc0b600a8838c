/** The driver's part: puts a stage's bindings, push constants and driver constants in the slots that its layout names. */
import type { Chip, R600Binding, R600DriverConstant, R600Layout } from "@wavesmith/isa/r600";
import { f32ToBits, texelFormats, type TexelFormat } from "@wavesmith/numerics";
import type { Dispatch } from "../../core/engine.ts";
import { badProgram, EmulatorError } from "../../core/error.ts";
import { BufferView, TexelBufferView, type Bindings, type Resource } from "../../resources/bindings.ts";
import type { ImageView } from "../../resources/image.ts";
import { GpuBuffer } from "../../resources/memory.ts";
import type { Sampler } from "../../resources/sampler.ts";
import { MOST_LANES } from "../lanes.ts";
import { GARBAGE } from "../rows.ts";
import { inWholeWords, WordView } from "./words.ts";

export const WAVES_PER_ENGINE = 256;
const WAVE_IDS = 2 * WAVES_PER_ENGINE;
/** Not 0, so that code which leaves the id out of an address goes wrong. */
const FIRST_WAVE_ID = WAVES_PER_ENGINE - 1;
const CONSTANT_BYTES = 16;
/** Beyond what `Memory` hands out. */
const RETURN_BUFFER_ADDRESS = 2 ** 49;
const RETURN_BUFFER_SPACING = 2 ** 24;

/** What a vertex fetch reads. */
export interface FetchableBuffer {
  readonly view: BufferView;
  readonly stride: number;
  readonly format: TexelFormat;
}

/** The words of the driver constants that a dispatch or a draw decides. */
export type LaunchValues = Partial<Record<R600DriverConstant["kind"], readonly number[]>>;

/** A slot is filled when it is first used, so a binding that no lane reaches may be missing. */
class SlotTable<Value> {
  private readonly name: string;
  private readonly makers = new Map<number, () => Value>();
  private readonly values = new Map<number, Value>();

  constructor(name: string) {
    this.name = name;
  }

  offer(slot: number, make: () => Value): void {
    if (this.makers.has(slot)) throw badProgram(`the layout fills ${this.name} ${slot} twice`);
    this.makers.set(slot, make);
  }

  has(slot: number): boolean {
    return this.makers.has(slot);
  }

  get(slot: number): Value {
    const make = this.makers.get(slot);
    if (!make) throw new EmulatorError("bad-binding", `the layout has no ${this.name} ${slot}`);
    if (!this.values.has(slot)) this.values.set(slot, make());
    return this.values.get(slot)!;
  }
}

export class Slots {
  readonly images = new SlotTable<ImageView>("image resource");
  readonly samplers = new SlotTable<Sampler>("sampler");
  readonly rats = new SlotTable<TexelBufferView | ImageView>("RAT");
  /** By RAT. */
  readonly returnBuffers = new SlotTable<FetchableBuffer>("return buffer for RAT");
  private readonly buffers = new SlotTable<FetchableBuffer>("buffer resource");
  private readonly constantBuffers = new SlotTable<BufferView>("constant buffer");
  private readonly chip: Chip;
  private readonly bindings: Bindings;
  private waves = 0;

  constructor(chip: Chip, layout: R600Layout, launch: Omit<Dispatch, "workgroups">, values: LaunchValues) {
    const { pushConstants, driverConstants } = layout;
    this.chip = chip;
    this.bindings = launch.bindings;
    for (const binding of layout.bindings) {
      for (let element = 0; element < binding.count; element++) this.offerBinding(binding, element);
    }
    if (pushConstants) {
      this.offerConstants(pushConstants.constantBuffer, () => {
        const buffer = new GpuBuffer("push constants", 0, pushConstants.bytes);
        buffer.bytes.set(launch.pushConstants?.subarray(0, buffer.size) ?? []);
        return new BufferView(buffer);
      });
    }
    if (driverConstants) {
      this.offerConstants(driverConstants.constantBuffer, () => {
        const buffer = new GpuBuffer("driver constants", 0, driverConstants.bytes);
        const words = new Uint32Array(buffer.bytes.buffer);
        for (const constant of driverConstants.values) {
          const start = constant.offset / 4;
          words.set(this.driverWords(constant, values).slice(0, words.length - start), start);
        }
        return new BufferView(buffer);
      });
    }
  }

  nextWaveId(): number {
    return (FIRST_WAVE_ID + this.waves++) % WAVE_IDS;
  }

  constantBuffer(bank: number, isIndexed: boolean): BufferView {
    const { indexableConstantBuffers: reach } = this.chip;
    if (isIndexed && bank >= reach)
      throw badProgram(
        `constant buffer ${bank} is chosen at run time, but an index reaches only those below ${reach}`,
      );
    return this.constantBuffers.get(bank);
  }

  buffer(resource: number, isIndexed: boolean): FetchableBuffer {
    if (this.constantBuffers.has(resource)) this.constantBuffer(resource, isIndexed);
    return this.buffers.get(resource);
  }

  private offerConstants(slot: number, make: () => BufferView): void {
    const format = texelFormats().get("R32G32B32A32_SFLOAT")!;
    this.constantBuffers.offer(slot, () => inWholeWords(make()));
    this.buffers.offer(slot, () => ({
      view: this.constantBuffers.get(slot),
      stride: CONSTANT_BYTES,
      format,
    }));
  }

  private offerBinding(entry: R600Binding, element: number): void {
    const isWritten = "rat" in entry && entry.rat !== undefined;
    const last = Math.max(this.bindings.elements(entry.set, entry.binding).length - 1, 0);
    // Code may read every slot of an array and select, so the last element also fills the slots after it.
    const source = isWritten ? element : Math.min(element, last);
    const bound =
      <Part extends keyof Resource>(part: Part) =>
      (): NonNullable<Resource[Part]> =>
        this.bindings.get(part, entry.set, entry.binding, source);
    if (entry.kind === "uniform-buffer")
      return this.offerConstants(entry.constantBuffer + element, bound("buffer"));
    if (entry.kind === "sampler") return this.samplers.offer(entry.sampler + element, bound("sampler"));

    const isImage = entry.kind === "texture" || entry.kind === "storage-image";
    const asWords = (): TexelBufferView => new WordView(bound("buffer")());
    const texels = entry.kind === "storage-buffer" ? asWords : bound("texelBuffer");
    if (isImage) this.images.offer(entry.resource + element, bound("image"));
    else this.buffers.offer(entry.resource + element, () => fetchable(texels()));

    if (!("rat" in entry) || entry.rat === undefined) return;
    const rat = entry.rat + element;
    this.rats.offer(rat, isImage ? bound("image") : texels);
    if (entry.returnResource === undefined) return;
    this.returnBuffers.offer(rat, () => returnBuffer(rat, formatOf(this.rats.get(rat))));
    this.buffers.offer(entry.returnResource + element, () => this.returnBuffers.get(rat));
  }

  private driverWords(constant: R600DriverConstant, values: LaunchValues): readonly number[] {
    if (!("set" in constant)) return values[constant.kind] ?? [0];
    const elements = this.bindings.elements(constant.set, constant.binding);
    return elements
      .flatMap((resource) => [RESOURCE_SIZES[constant.kind](resource) ?? 0, 0, 0, 0])
      .slice(0, -3);
  }
}

const RESOURCE_SIZES = {
  "buffer-bytes": ({ buffer }: Resource) => buffer?.range,
  "texel-count": ({ texelBuffer }: Resource) => texelBuffer?.texels,
  "cube-count": ({ image }: Resource) => image && image.levels[0].slices / 6,
  "sample-count": ({ image }: Resource) => image?.image.samples,
};

export function samplePositionWords(places: readonly (readonly number[])[]): number[] {
  return places.flatMap(([x, y]) => [f32ToBits(x), f32ToBits(y), 0, 0]);
}

export function formatOf(rat: TexelBufferView | ImageView): TexelFormat {
  return rat instanceof TexelBufferView ? rat.format : rat.image.format;
}

function fetchable({ buffer, offset, texels, format }: TexelBufferView): FetchableBuffer {
  return { view: { buffer, offset, range: texels * format.bytes }, stride: format.bytes, format };
}

function returnBuffer(rat: number, format: TexelFormat): FetchableBuffer {
  const address = RETURN_BUFFER_ADDRESS + rat * RETURN_BUFFER_SPACING;
  const buffer = new GpuBuffer(
    `the return buffer of RAT ${rat}`,
    address,
    WAVE_IDS * MOST_LANES * format.bytes,
  );
  new Uint32Array(buffer.bytes.buffer).fill(GARBAGE);
  return { view: new BufferView(buffer), stride: format.bytes, format };
}
