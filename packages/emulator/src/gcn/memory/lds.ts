/** Loads, stores and atomics on the local data share. */
import { Generation, M0, MemoryEffect, OFF } from "@wavesmith/isa";
import { EmulatorError } from "../../core/error.ts";
import { rowOf, type WaveState } from "../state.ts";
import { unsupported, type Execute, type Site } from "../step.ts";
import type { LaneOffsets } from "./rows.ts";
import { isCompareSwap, Locator, untypedAccess, type Transfer } from "./transfer.ts";

export function ldsAccess(site: Site): Execute {
  const { instruction, info } = site;
  const memory = info.memory!;
  if (instruction.gds) throw unsupported(site, "gds");
  const operand = (name: string): number =>
    instruction.operands[info.operands.findIndex((it) => it.name === name)] ?? OFF;
  const [address, data, data2] = ["address", "data", "data2"].map(operand);
  const [result = OFF] = instruction.definitions;
  if ((address === OFF && !memory.addsLane) || (data === OFF && memory.effect !== MemoryEffect.Load))
    throw unsupported(site);

  const { offset, offset1 } = instruction;
  let transfers: Transfer[];
  if (memory.pairStride > 0) {
    transfers = [
      { result, data, compare: OFF, offset: offset * memory.pairStride },
      { result, data: data2, compare: OFF, offset: offset1 * memory.pairStride },
    ];
  } else if (isCompareSwap(memory)) transfers = [{ result, data: data2, compare: data, offset }];
  else transfers = [{ result, data, compare: data2, offset }];
  return untypedAccess(memory, new LdsLocator(site, address, transfers[0].offset), transfers);
}

class LdsLocator extends Locator {
  private readonly address: number;
  private readonly generation: Generation;
  /** Before GFX9, the address of the first access, at `firstOffset`, must be a multiple of this. */
  private readonly alignment: number;
  private readonly firstOffset: number;
  private m0 = 0;
  /** The bytes that an access may reach. */
  private limit = 0;

  constructor({ info, settings }: Site, address: number, firstOffset: number) {
    super();
    const { bytes } = info.memory!;
    this.address = address;
    this.generation = settings.chip.generation;
    this.alignment = this.generation >= Generation.gfx9 ? 1 : bytes === 12 ? 16 : bytes;
    this.firstOffset = firstOffset;
  }

  begin(wave: WaveState): void {
    this.buffer = wave.lds;
    if (this.address !== OFF) wave.requireDefined(this.address, 1, "an address");
    if (this.address === OFF || this.generation < Generation.gfx9)
      this.m0 = wave.definedScalar(M0, "an LDS access");
    this.limit = this.generation < Generation.gfx9 ? Math.min(this.m0, wave.lds.size) : wave.lds.size;
  }

  override locateWave(wave: WaveState): LaneOffsets | undefined {
    if (this.address === OFF || (this.firstOffset & (this.alignment - 1)) !== 0) return undefined;
    this.begin(wave);
    return { row: rowOf(this.address), start: 0, room: this.limit, alignment: Math.max(this.alignment, 4) };
  }

  locate(wave: WaveState, lane: number, offset: number, size: number): number {
    const base = this.address === OFF ? (this.m0 & 0xffff) + 4 * lane : wave.u32[rowOf(this.address) + lane];
    // GFX6 checks the base before it adds the offset, so a negative base does not wrap round.
    const at = this.generation === Generation.gfx6 ? base + offset : (base + offset) >>> 0;
    const { limit } = this;
    if (at + size > limit) {
      const bound = limit < wave.lds.size ? "that m0 allows" : "that the shader declared";
      throw new EmulatorError("unmapped-memory", `LDS address ${at} is past the ${limit} bytes ${bound}`);
    }
    if (offset === this.firstOffset && at % this.alignment !== 0) {
      throw new EmulatorError("bad-program", `LDS address ${at} is not a multiple of ${this.alignment}`);
    }
    return at;
  }
}
