/** Flat, global and scratch instructions. Flat addresses reach only global memory here. */
import { FLAT_SCRATCH, Generation, MemoryEffect, MemorySpace, NULL, OFF } from "@wavesmith/isa";
import { addressFromWords } from "../../resources/memory.ts";
import { ROW, rowOf, type WaveState } from "../state.ts";
import { unsupported, type Execute, type Site } from "../step.ts";
import { Locator, untypedAccess, vectorTransfer } from "./transfer.ts";

export function flatAccess(site: Site): Execute {
  const { instruction, info, settings } = site;
  const memory = info.memory!;
  if (instruction.lds) throw unsupported(site, "LDS as its data");
  if (memory.addsLane) throw unsupported(site);
  const [address, scalarBase, data] = instruction.operands;
  const base = scalarBase === NULL ? OFF : scalarBase;
  const isScratch = memory.space === MemorySpace.Scratch;
  // GFX10.1 drops the offset of a flat instruction.
  if (
    memory.space === MemorySpace.Flat &&
    settings.chip.generation === Generation.gfx10 &&
    instruction.offset !== 0
  ) {
    throw unsupported(site, "an offset, which GFX10.1 mishandles");
  }
  const locator = new (isScratch ? ScratchLocator : GlobalLocator)(address, base, instruction.offset);
  const transfer = vectorTransfer(
    memory,
    instruction.definitions[0],
    memory.effect === MemoryEffect.Load ? OFF : data,
  );
  return untypedAccess(memory, locator, [transfer]);
}

abstract class FlatLocator extends Locator {
  protected readonly address: number;
  protected readonly base: number;
  protected readonly offset: number;
  /** What the lanes' addresses have in common. */
  protected shared = 0;

  constructor(address: number, base: number, offset: number) {
    super();
    this.address = address;
    this.base = base;
    this.offset = offset;
  }
}

class GlobalLocator extends FlatLocator {
  begin(wave: WaveState): void {
    const { address, base } = this;
    wave.requireDefined(address, base === OFF ? 2 : 1, "an address");
    this.shared = this.offset + (base === OFF ? 0 : scalarPointer(wave, base));
  }

  locate(wave: WaveState, lane: number, extra: number, size: number): number {
    const first = rowOf(this.address) + lane;
    const own =
      this.base === OFF ? addressFromWords(wave.u32[first], wave.u32[first + ROW]) : wave.u32[first];
    return this.map(wave, this.shared + own + extra, size);
  }
}

class ScratchLocator extends FlatLocator {
  private start = 0;

  begin(wave: WaveState): void {
    const { address, base } = this;
    if (address !== OFF) wave.requireDefined(address, 1, "an address");
    this.shared = this.offset + (base === OFF ? 0 : wave.definedScalar(base, "an address"));
    // The top of flat_scratch may still hold a descriptor's swizzle bit.
    const high = wave.definedScalar(FLAT_SCRATCH + 1, "an address") & 0xffff;
    this.start = addressFromWords(wave.definedScalar(FLAT_SCRATCH, "an address"), high);
  }

  /** The lanes' dwords are interleaved. */
  locate(wave: WaveState, lane: number, extra: number, size: number): number {
    const offset =
      (this.shared + extra + (this.address === OFF ? 0 : wave.u32[rowOf(this.address) + lane])) >>> 0;
    return this.map(wave, this.start + ((offset >>> 2) * wave.size + lane) * 4 + (offset & 3), size);
  }
}

export function scalarPointer(wave: WaveState, code: number): number {
  return addressFromWords(wave.definedScalar(code, "an address"), wave.definedScalar(code + 1, "an address"));
}
