/** From GFX11, vertex waves store their parameters in memory, where fixed function fetches them. */
import { BoundsCheck, BUFFER_DESCRIPTOR, packDescriptor, rawBufferFields } from "@wavesmith/isa";
import type { ShadedVertex } from "../../graphics/stages.ts";
import { addressFields } from "../driver/descriptors.ts";
import type { Driver } from "../driver/driver.ts";
import { GARBAGE, type TrackedMemory } from "../state.ts";
import type { VertexOutputs } from "./vertex-exports.ts";

const PARAMETER_BYTES = 16;
/** This many vertices have each of their parameters side by side. */
const INTERLEAVED_VERTICES = 32;
/** The unit of `NGG_RING_OFFSET`. */
export const RING_UNIT = 512;
/** One more than the groups that can be resident, as no group is given offset 0. */
const SLOTS = 257;

export class AttributeRing {
  readonly memory: TrackedMemory;
  private readonly outputs: VertexOutputs;
  private readonly slotBytes: number;
  private readonly words: Int32Array;
  private readonly spareOffsets: number[] = [];
  private slotsUsed = 1;

  constructor(driver: Driver, outputs: VertexOutputs, groupSize: number) {
    this.outputs = outputs;
    this.slotBytes = groupSize * outputs.parameters * PARAMETER_BYTES;
    this.memory = driver.allocateTracked("the attribute ring", SLOTS * this.slotBytes);
    this.words = this.memory.buffer.words;
  }

  /** It has no stride, which the shader must add. */
  descriptor(): number[] {
    const { generation } = this.outputs;
    const { address, size } = this.memory.buffer;
    return packDescriptor(BUFFER_DESCRIPTOR, generation, {
      ...rawBufferFields(generation),
      ...addressFields(address),
      numRecords: size,
      swizzle: Math.log2(PARAMETER_BYTES / 2),
      indexStride: Math.log2(INTERLEAVED_VERTICES / 8),
      boundsCheck: BoundsCheck.IndexAndOffset,
    });
  }

  /** The byte offset of room for one group. */
  take(): number {
    const offset = this.spareOffsets.pop() ?? this.slotsUsed++ * this.slotBytes;
    this.words.fill(GARBAGE, offset / 4, (offset + this.slotBytes) / 4);
    return offset;
  }

  giveBack(offset: number): void {
    this.spareOffsets.push(offset);
  }

  /** Reads the parameters of a group's vertex. */
  fetch(offset: number, index: number, vertex: ShadedVertex): void {
    const { parameters } = this.outputs;
    const inBlock = index % INTERLEAVED_VERTICES;
    for (let parameter = 0; parameter < parameters; parameter++) {
      const element = (index - inBlock) * parameters + parameter * INTERLEAVED_VERTICES + inBlock;
      const first = (offset + element * PARAMETER_BYTES) / 4;
      for (let channel = 0; channel < 4; channel++)
        vertex.parameters[4 * parameter + channel] = this.words[first + channel];
    }
  }
}
