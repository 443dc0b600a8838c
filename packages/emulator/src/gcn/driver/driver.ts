/** Does for one shader of a dispatch or draw what a driver does: fills memory with arguments, and makes waves. */
import { alignUp } from "@wavesmith/ir";
import {
  BUFFER_DESCRIPTOR,
  FLAT_SCRATCH,
  Generation,
  IMAGE_DESCRIPTOR,
  packDescriptor,
  type DescriptorRange,
  type ShaderBinary,
  type UserArgument,
} from "@wavesmith/isa";
import type { Dispatch } from "../../core/engine.ts";
import { EmulatorError } from "../../core/error.ts";
import { addressFromWords, GpuBuffer } from "../../resources/memory.ts";
import { Program, type Listing } from "../program.ts";
import { GARBAGE, WaveState, type TrackedMemory } from "../state.ts";
import { Wave } from "../wave.ts";
import { addressFields, encodeBuffer, encodeImage, encodeSampler, encodeTexelBuffer } from "./descriptors.ts";
import type { Settings } from "./settings.ts";

type Resources = Pick<Dispatch, "memory" | "bindings" | "pushConstants" | "seed" | "inexact">;

/** The words of an argument that only some stages have; undefined if this one lacks it. */
export type StageArguments = (argument: UserArgument) => readonly number[] | undefined;

/** The high word of the scratch ring. A wave's offset in the ring is the low word of its own buffer. */
const SCRATCH_HIGH = 0xffff9000;
/** Scalar loads may fetch more than the shader uses, up to this many bytes. */
const WIDEST_SCALAR_LOAD = 64;
const LONGEST_DESCRIPTOR = IMAGE_DESCRIPTOR.dwords;

export class Driver {
  private readonly binary: ShaderBinary;
  private readonly settings: Settings;
  private readonly program: Program;
  private readonly resources: Resources;
  private readonly owned: GpuBuffer[] = [];
  private readonly spareStates: WaveState[] = [];
  private readonly userSgprs: { sgpr: number; word: number }[] = [];
  private code: GpuBuffer | undefined = undefined;

  constructor(listing: Listing, resources: Resources) {
    this.binary = listing.binary;
    this.settings = listing.settings;
    this.program = new Program(listing);
    this.resources = resources;
  }

  /** Puts the code, descriptor sets and push constants in memory. */
  upload(stageArguments: StageArguments): void {
    this.code = this.uploadBytes("the code", this.binary.code);
    for (const argument of this.binary.layout.userArguments) {
      const words = stageArguments(argument) ?? this.argumentWords(argument);
      this.userSgprs.push(...words.map((word, index) => ({ sgpr: argument.sgpr + index, word })));
    }
    const needed = Math.max(-1, ...this.userSgprs.map(({ sgpr }) => sgpr)) + 1;
    const { userSgprsEnd } = this.settings;
    if (needed > userSgprsEnd) {
      const reason = `the arguments take ${needed} user SGPRs, but ${userSgprsEnd} are declared`;
      throw new EmulatorError("bad-program", reason);
    }
  }

  /** Unmaps all that the driver allocated. */
  release(): void {
    for (const buffer of this.owned) this.resources.memory.free(buffer);
  }

  /** A wave with its user SGPRs and its scratch memory. Its stage fills in the rest. */
  createWave(): Wave {
    const state = this.spareStates.pop() ?? this.createState();
    state.reset();
    for (const { sgpr, word } of this.userSgprs) state.setScalar(sgpr, 0, word, 0);
    return new Wave(state, this.program, this.spareStates);
  }

  createLds(): GpuBuffer {
    const lds = new GpuBuffer("LDS", 0, this.settings.ldsBytes);
    lds.words.fill(GARBAGE);
    return lds;
  }

  /** Fills SGPRs from `first`. Before GFX11, the wave's scratch offset follows them. */
  setSystemSgprs(wave: WaveState, words: readonly number[], first = this.settings.userSgprsEnd): void {
    for (let index = 0; index < words.length; index++) wave.setScalar(first, index, words[index], 0);
    if (!wave.scratch) return;
    const { addressLow, addressHigh } = addressFields(wave.scratch.buffer.address);
    if (this.settings.chip.generation < Generation.gfx11) wave.setScalar(first, words.length, addressLow, 0);
    else [addressLow, addressHigh].forEach((word, half) => wave.setScalar(FLAT_SCRATCH, half, word, 0));
  }

  /** Returns the low word of their address. */
  uploadWords(name: string, words: Uint32Array | Float32Array): number {
    return this.uploadBytes(name, new Uint8Array(words.buffer)).address >>> 0;
  }

  allocateTracked(name: string, size: number, addressHigh?: number): TrackedMemory {
    return { buffer: this.allocate(name, size, addressHigh), poison: new Uint8Array(size) };
  }

  private createState(): WaveState {
    const state = new WaveState(this.settings, this.resources.memory, this.code!);
    const { inexact, seed = 0 } = this.resources;
    if (inexact) state.skew = seed % 2 === 0 ? 1 : -1;
    const size = this.settings.scratchBytesPerWave;
    if (size !== undefined) state.scratch = this.allocateTracked("the wave's scratch", size, SCRATCH_HIGH);
    return state;
  }

  private argumentWords(argument: UserArgument): number[] {
    const { generation } = this.settings.chip;
    switch (argument.kind) {
      case "scratch": {
        const ring = { ...addressFields(addressFromWords(0, SCRATCH_HIGH)), swizzle: 1 };
        return packDescriptor(BUFFER_DESCRIPTOR, generation, ring).slice(0, 2);
      }
      case "descriptor-set":
        return [this.uploadSet(argument.set)];
      case "descriptor-set-table": {
        const sets = Math.max(-1, ...this.binary.layout.descriptors.map(({ set }) => set)) + 1;
        const table = Uint32Array.from({ length: sets }, (_, set) => this.uploadSet(set));
        return [this.uploadWords("the table of descriptor sets", table)];
      }
      case "push-constants":
        return [this.uploadBytes("the push constants", this.pushConstants(0)).address >>> 0];
      case "push-constant-word":
        return [
          new DataView(this.pushConstants(argument.offset + 4).buffer).getUint32(argument.offset, true),
        ];
      default:
        throw new EmulatorError(
          "bad-program",
          `a ${this.binary.stage} shader has no ${argument.kind} argument`,
        );
    }
  }

  /** Bytes that are not given are zero. */
  private pushConstants(leastSize: number): Uint8Array {
    const given = this.resources.pushConstants ?? [];
    const bytes = new Uint8Array(Math.max(leastSize, given.length, this.binary.layout.pushConstantBytes));
    bytes.set(given);
    return bytes;
  }

  /** Returns the low word of the set's address. Elements that are not bound are null descriptors. */
  private uploadSet(set: number): number {
    const ranges = this.binary.layout.descriptors.filter((range) => range.set === set);
    const size = Math.max(0, ...ranges.map(({ offset, count, stride }) => offset + count * stride));
    const words = new Uint32Array(size / 4 + LONGEST_DESCRIPTOR);
    for (const range of ranges) {
      const bound = this.resources.bindings.elements(set, range.binding).length;
      for (let element = 0; element < Math.min(range.count, Math.max(bound, 1)); element++) {
        words.set(this.descriptor(range, element), (range.offset + element * range.stride) / 4);
      }
    }
    return this.uploadWords(`descriptor set ${set}`, words);
  }

  private descriptor({ set, binding, kind }: DescriptorRange, element: number): number[] {
    const { bindings } = this.resources;
    const { generation } = this.settings.chip;
    switch (kind) {
      case "buffer":
        return encodeBuffer(generation, bindings.get("buffer", set, binding, element));
      case "texel-buffer":
        return encodeTexelBuffer(generation, bindings.get("texelBuffer", set, binding, element));
      case "image":
        return encodeImage(generation, bindings.get("image", set, binding, element));
      case "sampler":
        return encodeSampler(generation, bindings.get("sampler", set, binding, element));
    }
  }

  private uploadBytes(name: string, bytes: Uint8Array): GpuBuffer {
    const buffer = this.allocate(
      name,
      alignUp(bytes.length, 4) + WIDEST_SCALAR_LOAD,
      this.binary.layout.addressHigh,
    );
    buffer.bytes.set(bytes);
    return buffer;
  }

  private allocate(name: string, size: number, addressHigh: number | undefined): GpuBuffer {
    const buffer = this.resources.memory.allocate(size, name, addressHigh);
    this.owned.push(buffer);
    return buffer;
  }
}
