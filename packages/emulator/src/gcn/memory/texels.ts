/** Moves the components of a texel between VGPRs and a descriptor's format. */
import { ChannelSelect, Half } from "@wavesmith/isa";
import {
  f16FromBits,
  f16ToBits,
  f32FromBits,
  f32ToBits,
  signExtend,
  writeTexel,
  type TexelFormat,
} from "@wavesmith/numerics";
import type { GpuBuffer } from "../../resources/memory.ts";
import type { SwizzledFormat } from "../driver/descriptors.ts";
import { ROW, rowOf, type WaveState } from "../state.ts";
import type { Site } from "../step.ts";
import { commitStagedRows, mergeHalf } from "./transfer.ts";

/** One component of a texel that was read in the hardware's channel order. */
export function selectComponent(
  { format, selects }: SwizzledFormat,
  texel: Uint32Array,
  component: number,
): number {
  const select = selects[component];
  if (select >= ChannelSelect.X) return texel[select - ChannelSelect.X];
  return format.sampledType === "float" ? f32ToBits(select) : select;
}

/**
 * The data VGPRs of a formatted access, which hold the given components in order. Every texel is resident,
 * so the status dword that `tfe` adds keeps whatever the shader put there.
 */
export class TexelRegisters {
  readonly components: readonly number[];
  private readonly first: number;
  private readonly d16: boolean;
  /** For each of `components`, its dword and its half. */
  private readonly places: readonly (readonly [number, Half])[];
  private readonly dwords: number;
  private readonly texel = new Uint32Array(4);

  constructor({ instruction, info, settings }: Site, first: number, components: readonly number[]) {
    const memory = info.memory!;
    this.components = components;
    this.first = first;
    this.d16 = memory.d16 || instruction.d16;
    const isPacked = this.d16 && !settings.chip.features.unpackedD16;
    this.places = components.map((_, position) => {
      if (!isPacked) return [position, Half.None];
      return [position >> 1, position & 1 || memory.half === Half.High ? Half.High : Half.Low];
    });
    this.dwords = isPacked ? Math.ceil(components.length / 2) : components.length;
  }

  /** Stages a loaded word as the component at `position`. Positions must come in order. */
  stage(wave: WaveState, lane: number, position: number, word: number, format: TexelFormat): void {
    if (!this.d16) return wave.setLane(position * ROW + lane, word, false);
    const [dword, half] = this.places[position];
    const value = format.sampledType === "float" ? f16ToBits(f32FromBits(word)) : word & 0xffff;
    const rest = wave.i32[(position & 1 ? dword * ROW : rowOf(this.first + dword)) + lane];
    wave.setLane(dword * ROW + lane, mergeHalf(rest, value, half), false);
  }

  stageTexel(wave: WaveState, lane: number, swizzled: SwizzledFormat, texel: Uint32Array): void {
    for (let position = 0; position < this.components.length; position++) {
      this.stage(
        wave,
        lane,
        position,
        selectComponent(swizzled, texel, this.components[position]),
        swizzled.format,
      );
    }
  }

  commit(wave: WaveState): void {
    commitStagedRows(wave, this.first, this.dwords);
  }

  /** Stores a lane's texel. Channels that get no component are zero; components that get no channel are not read. */
  store(
    wave: WaveState,
    lane: number,
    { format, selects }: SwizzledFormat,
    buffer: GpuBuffer,
    offset: number,
  ): void {
    wave.requireNoHelper(lane, buffer);
    this.texel.fill(0);
    for (const [position, component] of this.components.entries()) {
      const channel = selects[component] - ChannelSelect.X;
      if (channel < 0 || channel >= format.channels.length) continue;
      const [dword, half] = this.places[position];
      const index = rowOf(this.first + dword) + lane;
      if (wave.isPoisoned(index)) wave.requireDefined(this.first + dword, 1, "stored data");
      const word = half === Half.High ? wave.u32[index] >>> 16 : wave.u32[index];
      this.texel[channel] = this.d16 ? widen(word, format) : word;
    }
    writeTexel(format, buffer.view, offset, this.texel);
    wave.memoryChanges++;
  }
}

function widen(word: number, { sampledType }: TexelFormat): number {
  if (sampledType === "float") return f32ToBits(f16FromBits(word));
  return sampledType === "int" ? signExtend(word, 16) : word & 0xffff;
}
