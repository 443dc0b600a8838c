/** MUBUF and MTBUF instructions. */
import {
  BoundsCheck,
  BUFFER_DESCRIPTOR,
  ChannelSelect,
  Format,
  Generation,
  MemoryEffect,
  OFF,
  unpackDescriptor,
  type BufferDescriptorFields,
  type MachineInstruction,
} from "@wavesmith/isa";
import { EmulatorError } from "../../core/error.ts";
import { readTexelOrZero } from "../../resources/image.ts";
import { addressFromWords } from "../../resources/memory.ts";
import { decodeFormat, type SwizzledFormat } from "../driver/descriptors.ts";
import { ScalarSource } from "../scalar-source.ts";
import { ROW, rowOf, type WaveState } from "../state.ts";
import { unsupported, type Execute, type Site } from "../step.ts";
import { DescriptorOperand } from "./descriptor-operand.ts";
import type { LaneOffsets } from "./rows.ts";
import { TexelRegisters } from "./texels.ts";
import { forActiveLanes, Locator, untypedAccess, vectorTransfer, type LaneAction } from "./transfer.ts";

const ADDRESS_SPACE = 2 ** 48;

/** A descriptor as one instruction sees it. */
interface BufferResource {
  readonly base: number;
  readonly stride: number;
  readonly numRecords: number;
  readonly addLane: boolean;
  /** Both are 0 unless the buffer is swizzled. */
  readonly elementSize: number;
  readonly indexStride: number;
  readonly boundsCheck: BoundsCheck;
  /** Only for a formatted access. */
  readonly format: SwizzledFormat | undefined;
}

export function bufferAccess(site: Site): Execute {
  const { instruction, info } = site;
  const memory = info.memory!;
  if (instruction.lds || info.operands.length < 3) throw unsupported(site, "LDS as its data");
  if (instruction.tfe && memory.components === 0) throw unsupported(site, "tfe");
  const locator = new BufferLocator(site);
  const [result] = instruction.definitions;
  const data = memory.effect === MemoryEffect.Load ? OFF : instruction.operands[3];
  if (memory.components === 0) return untypedAccess(memory, locator, [vectorTransfer(memory, result, data)]);

  const isLoad = data === OFF;
  const registers = new TexelRegisters(
    site,
    isLoad ? result : data,
    [0, 1, 2, 3].slice(0, memory.components),
  );
  const texel = new Uint32Array(4);
  const action: LaneAction = (wave, lane) => {
    const swizzled = locator.resource.format!;
    const at = locator.locate(wave, lane, 0, swizzled.format.bytes);
    if (isLoad) {
      readTexelOrZero(swizzled.format, locator.buffer, at, texel);
      registers.stageTexel(wave, lane, swizzled, texel);
    } else if (at >= 0) registers.store(wave, lane, swizzled, locator.buffer, at);
  };
  return (wave) => {
    if ((wave.exec(0) | wave.exec(1)) === 0) return;
    locator.begin(wave);
    forActiveLanes(wave, action);
    if (isLoad) registers.commit(wave);
  };
}

class BufferLocator extends Locator {
  resource!: BufferResource;
  private readonly instruction: MachineInstruction;
  private readonly descriptor: DescriptorOperand<BufferResource>;
  private readonly soffsetSource: ScalarSource;
  private readonly addressDwords: number;
  /** GFX6 and GFX7 leave the scalar offset out of the bounds check. */
  private readonly checksSoffset: boolean;
  private readonly isGfx8: boolean;
  private soffset = 0;

  constructor(site: Site) {
    super();
    const { instruction, settings } = site;
    const [resource, , soffset] = instruction.operands;
    this.instruction = instruction;
    this.descriptor = new DescriptorOperand(resource, 4, (words) => decodeResource(site, words));
    this.soffsetSource = new ScalarSource(site, soffset);
    this.addressDwords = instruction.addr64 ? 2 : Number(instruction.idxen) + Number(instruction.offen);
    this.checksSoffset = settings.chip.generation >= Generation.gfx8;
    this.isGfx8 = settings.chip.generation === Generation.gfx8;
  }

  begin(wave: WaveState): void {
    this.resource = this.descriptor.read(wave);
    this.soffset = this.soffsetSource.defined(wave, "an address");
    wave.requireDefined(this.instruction.operands[1], this.addressDwords, "an address");
  }

  locate(wave: WaveState, lane: number, extra: number, size: number): number {
    const { instruction, resource, soffset } = this;
    const { base, stride, elementSize, indexStride } = resource;
    const first = rowOf(instruction.operands[1]) + lane;
    if (instruction.addr64) {
      const pointer = addressFromWords(wave.u32[first], wave.u32[first + ROW] & 0xffff);
      return this.map(wave, (base + pointer + soffset + instruction.offset + extra) % ADDRESS_SPACE, size);
    }
    const index = (instruction.idxen ? wave.u32[first] : 0) + (resource.addLane ? lane : 0);
    const laneOffset = instruction.offen ? wave.u32[instruction.idxen ? first + ROW : first] : 0;
    const offset = ((laneOffset + instruction.offset) >>> 0) + extra;
    if (!this.isInBounds(index, offset, size)) return -1;
    if (elementSize === 0) return this.map(wave, base + soffset + index * stride + offset, size);

    const inElement = offset % elementSize;
    const inGroup = index % indexStride;
    const swizzled =
      (index - inGroup) * stride + (offset - inElement) * indexStride + inGroup * elementSize + inElement;
    return this.map(wave, base + soffset + swizzled, size);
  }

  override locateWave(wave: WaveState): LaneOffsets | undefined {
    const { offen, idxen, addr64, offset, operands } = this.instruction;
    if (!offen || idxen || addr64) return undefined;
    this.begin(wave);
    const { base, numRecords, boundsCheck, addLane, elementSize } = this.resource;
    const buffer = wave.memory.find(base, 1);
    const isLinear = boundsCheck === BoundsCheck.Raw && !addLane && elementSize === 0;
    if (!isLinear || !buffer || wave.poisonIn(buffer)) return undefined;
    this.buffer = buffer;
    const shared = this.soffset + offset;
    const room = Math.min(numRecords, buffer.address + buffer.size - base) - shared;
    return { row: rowOf(operands[1]), start: base - buffer.address + shared, room, alignment: 4 };
  }

  private isInBounds(index: number, offset: number, size: number): boolean {
    const { numRecords, stride, boundsCheck } = this.resource;
    switch (boundsCheck) {
      case BoundsCheck.IndexAndOffset:
        return index < numRecords && offset < stride;
      case BoundsCheck.Index:
        return index < numRecords;
      case BoundsCheck.NotEmpty:
        return numRecords > 0;
      case BoundsCheck.Raw:
        return (
          (this.isGfx8 ? index * stride : 0) + offset + size + (this.checksSoffset ? this.soffset : 0) <=
          numRecords
        );
    }
  }
}

function decodeResource(site: Site, words: Uint32Array): BufferResource {
  const { instruction, info, settings } = site;
  const { generation } = settings.chip;
  const fields = unpackDescriptor(BUFFER_DESCRIPTOR, generation, words);
  if (fields.type !== 0) throw new EmulatorError("bad-binding", "the resource is not a buffer descriptor");
  const isTyped = info.format === Format.Mtbuf;
  const isFormatted = info.memory!.components > 0;
  const widensStride = fields.addLane === 1 && generation >= Generation.gfx8 && !isFormatted;
  if (!isTyped && !widensStride && fields.dataFormat + fields.format === 0 && fields.numRecords > 0) {
    throw new EmulatorError("bad-binding", "the buffer descriptor has no format, so the hardware ignores it");
  }
  const elementSize = generation <= Generation.gfx8 ? 2 << fields.elementSize : 2 << fields.swizzle;
  return {
    base: addressFromWords(fields.addressLow, fields.addressHigh),
    stride: fields.stride + (widensStride ? fields.dataFormat << 14 : 0),
    numRecords: fields.numRecords,
    addLane: fields.addLane === 1,
    elementSize: fields.swizzle ? elementSize : 0,
    indexStride: fields.swizzle ? 8 << fields.indexStride : 0,
    boundsCheck:
      generation >= Generation.gfx10
        ? fields.boundsCheck
        : impliedBoundsCheck(generation, fields, instruction),
    format: isFormatted
      ? formatOf(generation, fields, isTyped ? instruction.bufferFormat : undefined)
      : undefined,
  };
}

function impliedBoundsCheck(
  generation: Generation,
  fields: BufferDescriptorFields,
  { idxen }: MachineInstruction,
): BoundsCheck {
  const countsBytes =
    fields.stride === 0 ||
    (generation === Generation.gfx8 && !fields.swizzle) ||
    (generation === Generation.gfx9 && !idxen);
  return countsBytes ? BoundsCheck.Raw : BoundsCheck.Index;
}

/** A typed instruction brings its own format, and takes its channels in order. */
function formatOf(
  generation: Generation,
  fields: BufferDescriptorFields,
  typed: number | undefined,
): SwizzledFormat {
  if (typed === undefined) return decodeFormat(generation, fields);
  const { format } = decodeFormat(generation, {
    ...fields,
    format: typed,
    dataFormat: typed & 15,
    numberFormat: typed >> 4,
  });
  return { format, selects: [ChannelSelect.X, ChannelSelect.Y, ChannelSelect.Z, ChannelSelect.W] };
}
