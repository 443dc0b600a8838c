/** Does for one dispatch what a driver and the dispatcher do: fills memory with arguments, and starts waves. */
import { alignUp } from "@wavesmith/ir";
import {
  BUFFER_DESCRIPTOR,
  EXEC,
  FLAT_SCRATCH,
  Generation,
  IMAGE_DESCRIPTOR,
  PACKED_LOCAL_ID,
  packDescriptor,
  packRegister,
  VGPR0,
  WORKGROUP_INFO,
  type DescriptorRange,
  type ShaderBinary,
  type UserArgument,
} from "@wavesmith/isa";
import type { Dispatch, Triple } from "../../core/engine.ts";
import { EmulatorError } from "../../core/error.ts";
import { addressFromWords, GpuBuffer } from "../../resources/memory.ts";
import { GARBAGE, rowOf, WaveState, type Scratch } from "../state.ts";
import { addressFields, encodeBuffer, encodeImage, encodeSampler, encodeTexelBuffer } from "./descriptors.ts";
import type { Settings } from "./settings.ts";

/** The high word of the scratch ring. A wave's offset in the ring is the low word of its own buffer. */
const SCRATCH_HIGH = 0xffff9000;
/** Scalar loads may fetch more than the shader uses, up to this many bytes. */
const WIDEST_SCALAR_LOAD = 64;
const LONGEST_DESCRIPTOR = IMAGE_DESCRIPTOR.dwords;

export class Driver {
  private readonly binary: ShaderBinary;
  private readonly settings: Settings;
  private readonly dispatch: Dispatch;
  private readonly owned: GpuBuffer[] = [];
  private readonly spareScratch: Scratch[] = [];
  private readonly userSgprs = new Map<number, number>();
  private code: GpuBuffer | undefined = undefined;

  constructor(binary: ShaderBinary, settings: Settings, dispatch: Dispatch) {
    this.binary = binary;
    this.settings = settings;
    this.dispatch = dispatch;
  }

  /** Puts the code, descriptor sets and push constants in memory. */
  upload(): void {
    this.code = this.uploadBytes("the code", this.binary.code);
    for (const argument of this.binary.layout.userArguments) {
      this.argumentWords(argument).forEach((word, index) => this.userSgprs.set(argument.sgpr + index, word));
    }
    const needed = Math.max(-1, ...this.userSgprs.keys()) + 1;
    const { userSgprs } = this.settings.inputs;
    if (needed > userSgprs) {
      throw new EmulatorError(
        "bad-program",
        `the arguments take ${needed} user SGPRs, but ${userSgprs} are declared`,
      );
    }
  }

  /** Unmaps all that the driver allocated. */
  release(): void {
    for (const buffer of this.owned) this.dispatch.memory.free(buffer);
  }

  startWorkgroup(id: Triple): WaveState[] {
    const {
      workgroupSize: [x, y, z],
      waveSize,
      ldsBytes,
    } = this.settings;
    const lds = new GpuBuffer("LDS", 0, ldsBytes);
    new Uint32Array(lds.bytes.buffer).fill(GARBAGE);
    const count = Math.ceil((x * y * z) / waveSize);
    return Array.from({ length: count }, (_, index) => {
      const wave = new WaveState(this.settings, this.dispatch.memory, this.code!, lds);
      if (this.settings.inputs.scratchEnable) wave.scratch = this.takeScratch();
      this.setScalarInputs(wave, id, index, count);
      this.setLocalIds(wave, index * waveSize);
      return wave;
    });
  }

  finishWave({ scratch }: WaveState): void {
    if (scratch) this.spareScratch.push(scratch);
  }

  private setScalarInputs(wave: WaveState, id: Triple, index: number, count: number): void {
    const {
      inputs,
      chip: { generation },
    } = this.settings;
    for (const [sgpr, word] of this.userSgprs) wave.setScalar(sgpr, 0, word, 0);
    const system = id.filter(
      (_, axis) => [inputs.workgroupIdX, inputs.workgroupIdY, inputs.workgroupIdZ][axis],
    );
    if (inputs.workgroupInfo) {
      // From GFX10.3 only `waveIndex` can be relied on.
      const orderedAppend = generation < Generation.gfx10_3 ? index : 0;
      const fields = { waves: count, orderedAppend, waveIndex: index, firstWave: index === 0 };
      system.push(packRegister(WORKGROUP_INFO, generation, fields));
    }
    if (wave.scratch) {
      const { addressLow, addressHigh } = addressFields(wave.scratch.buffer.address);
      if (generation < Generation.gfx11) system.push(addressLow);
      else [addressLow, addressHigh].forEach((word, half) => wave.setScalar(FLAT_SCRATCH, half, word, 0));
    }
    system.forEach((word, position) => wave.setScalar(inputs.userSgprs, position, word, 0));
  }

  /** Lanes past the end of the workgroup stay inactive and unwritten. */
  private setLocalIds(wave: WaveState, firstInvocation: number): void {
    const {
      workgroupSize: [width, height, depth],
      inputs,
      chip: { generation },
    } = this.settings;
    const lanes = Math.min(wave.size, width * height * depth - firstInvocation);
    for (let half = 0; half < 2; half++) {
      wave.setScalar(EXEC, half, 2 ** Math.min(Math.max(lanes - 32 * half, 0), 32) - 1, 0);
    }
    for (let lane = 0; lane < lanes; lane++) {
      const invocation = firstInvocation + lane;
      const x = invocation % width;
      const y = inputs.lastLocalId >= 1 ? Math.floor(invocation / width) % height : 0;
      const z = inputs.lastLocalId >= 2 ? Math.floor(invocation / (width * height)) : 0;
      const isPacked = generation >= Generation.gfx11;
      wave.setLane(
        rowOf(VGPR0) + lane,
        isPacked ? packRegister(PACKED_LOCAL_ID, generation, { x, y, z }) : x,
        false,
      );
      if (!isPacked && inputs.lastLocalId >= 1) wave.setLane(rowOf(VGPR0 + 1) + lane, y, false);
      if (!isPacked && inputs.lastLocalId >= 2) wave.setLane(rowOf(VGPR0 + 2) + lane, z, false);
    }
  }

  private takeScratch(): Scratch {
    const size = this.settings.scratchBytesPerWave;
    const scratch = this.spareScratch.pop() ?? {
      buffer: this.allocate("the wave's scratch", size, SCRATCH_HIGH),
      poison: new Uint8Array(size),
    };
    new Uint32Array(scratch.buffer.bytes.buffer).fill(GARBAGE);
    scratch.poison.fill(0);
    return scratch;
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
        return [this.uploadBytes("the table of descriptor sets", new Uint8Array(table.buffer)).address >>> 0];
      }
      case "push-constants":
        return [this.uploadBytes("the push constants", this.pushConstants(0)).address >>> 0];
      case "push-constant-word":
        return [
          new DataView(this.pushConstants(argument.offset + 4).buffer).getUint32(argument.offset, true),
        ];
      case "workgroup-count":
        return [...this.dispatch.workgroups];
      default:
        throw new EmulatorError("bad-program", `a dispatch has no ${argument.kind} argument`);
    }
  }

  /** Bytes that the dispatch does not give are zero. */
  private pushConstants(leastSize: number): Uint8Array {
    const given = this.dispatch.pushConstants ?? [];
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
      const bound = this.dispatch.bindings.elements(set, range.binding).length;
      for (let element = 0; element < Math.min(range.count, Math.max(bound, 1)); element++) {
        words.set(this.descriptor(range, element), (range.offset + element * range.stride) / 4);
      }
    }
    return this.uploadBytes(`descriptor set ${set}`, new Uint8Array(words.buffer)).address >>> 0;
  }

  private descriptor({ set, binding, kind }: DescriptorRange, element: number): number[] {
    const { bindings } = this.dispatch;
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

  private allocate(name: string, size: number, addressHigh: number): GpuBuffer {
    const buffer = this.dispatch.memory.allocate(size, name, addressHigh);
    this.owned.push(buffer);
    return buffer;
  }
}
