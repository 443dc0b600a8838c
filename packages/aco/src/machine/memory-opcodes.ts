/** Finds memory instructions by what they do, in the opcode table's columns. */
import { atomicInfo, type AtomicOp } from "@wavesmith/ir";
import {
  AtomicOperation,
  Format,
  Half,
  MemoryEffect,
  MemorySpace,
  type InstructionSet,
  type OpcodeInfo,
} from "@wavesmith/isa";

const indexes = new WeakMap<InstructionSet, MemoryOpcodes>();

enum Query {
  Plain,
  Pair,
  Formatted,
  Image,
}

export class MemoryOpcodes {
  /** By space, then effect. */
  private readonly groups: OpcodeInfo[][][] = [];

  /** What has been looked up before. */
  private readonly found = new Map<number, OpcodeInfo | undefined>();

  static of(instructions: InstructionSet): MemoryOpcodes {
    let index = indexes.get(instructions);
    if (!index) indexes.set(instructions, (index = new MemoryOpcodes(instructions)));
    return index;
  }

  private constructor(instructions: InstructionSet) {
    for (const info of instructions) {
      const memory = info?.memory;
      if (!memory || memory.signed || memory.half !== Half.None || memory.d16 || memory.addsLane) continue;
      if (memory.effect === MemoryEffect.Load && info.definitions.length === 0) continue;
      ((this.groups[memory.space] ??= [])[memory.effect] ??= []).push(info);
    }
  }

  /** A load that zero-extends, or a store. */
  plain(space: MemorySpace, effect: MemoryEffect, bytes: number): OpcodeInfo | undefined {
    return this.find(Query.Plain, space, effect, bytes);
  }

  /** Two LDS accesses of `bytes` each, at offsets in units of that size. */
  pair(effect: MemoryEffect, bytes: number): OpcodeInfo | undefined {
    return this.find(Query.Pair, MemorySpace.Lds, effect, bytes);
  }

  /** A texel buffer access, whose format is in the descriptor. */
  formatted(effect: MemoryEffect, components: number): OpcodeInfo {
    return this.find(Query.Formatted, MemorySpace.Buffer, effect, components)!;
  }

  /** LDS has a separate opcode for returning the old value, and for some operations only that one. */
  atomic(space: MemorySpace, op: AtomicOp, bytes: number, returns: boolean): OpcodeInfo | undefined {
    const wanted = atomicInfo(op).name.replaceAll("_", "");
    const candidates = this.group(space, MemoryEffect.Atomic).filter(({ memory }) => {
      const fitsSize = memory!.bytes === bytes || space === MemorySpace.Image;
      return (
        fitsSize && memory!.pairStride === 0 && AtomicOperation[memory!.atomic!].toLowerCase() === wanted
      );
    });
    const returning = candidates.find((info) => info.definitions.length > 0);
    return returns ? returning : (candidates.find((info) => info.definitions.length === 0) ?? returning);
  }

  /** `features` are `ImageFeature` bits. */
  image(effect: MemoryEffect, features: number): OpcodeInfo | undefined {
    return this.find(Query.Image, MemorySpace.Image, effect, features);
  }

  private find(
    query: Query,
    space: MemorySpace,
    effect: MemoryEffect,
    wanted: number,
  ): OpcodeInfo | undefined {
    const key = (wanted << 12) | (effect << 7) | (space << 2) | query;
    let info = this.found.get(key);
    if (!info)
      this.found.set(key, (info = this.group(space, effect).find((each) => answers(each, query, wanted))));
    return info;
  }

  private group(space: MemorySpace, effect: MemoryEffect): OpcodeInfo[] {
    return this.groups[space]?.[effect] ?? [];
  }
}

function answers({ memory, format }: OpcodeInfo, query: Query, wanted: number): boolean {
  const { bytes, pairStride, components, image } = memory!;
  switch (query) {
    case Query.Plain:
      return bytes === wanted && pairStride === 0;
    case Query.Pair:
      return pairStride === wanted;
    case Query.Formatted:
      return components === wanted && format === Format.Mubuf;
    case Query.Image:
      return image === wanted;
  }
}
