/** The buffer descriptors that compiled code builds for itself. Add an address and a size, then pack them. */
import { Generation } from "../generated/chips.ts";
import {
  BoundsCheck,
  ChannelSelect,
  DWORD_FORMAT,
  type BufferDescriptorFields,
} from "../generated/hardware-registers.ts";

/** An untyped buffer whose size counts bytes. */
export function rawBufferFields(generation: Generation): Partial<BufferDescriptorFields> {
  return {
    selectX: ChannelSelect.X,
    selectY: ChannelSelect.Y,
    selectZ: ChannelSelect.Z,
    selectW: ChannelSelect.W,
    dataFormat: DWORD_FORMAT.dataFormat,
    numberFormat: DWORD_FORMAT.numberFormat,
    format: generation >= Generation.gfx11 ? DWORD_FORMAT.gfx11 : DWORD_FORMAT.gfx10,
    resourceLevel: 1,
    boundsCheck: BoundsCheck.Raw,
  };
}

/** Scratch memory of any size, in which the lanes' dwords are interleaved. */
export function scratchBufferFields(
  generation: Generation,
  waveSize: number,
): Partial<BufferDescriptorFields> {
  const raw = rawBufferFields(generation);
  return {
    ...raw,
    dataFormat: generation >= Generation.gfx8 ? 0 : raw.dataFormat,
    numRecords: 0xffffffff,
    swizzle: 1,
    elementSize: 1,
    indexStride: Math.log2(waveSize / 8),
    addLane: 1,
  };
}

/** The bytes in a unit of `COMPUTE_TMPRING_SIZE.waveSize`. */
export function scratchGranule(generation: Generation): number {
  return generation >= Generation.gfx11 ? 256 : 1024;
}
