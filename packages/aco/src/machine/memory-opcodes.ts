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

export class MemoryOpcodes {
  /** By space, then effect. */
  private readonly groups: OpcodeInfo[][][] = [];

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
    return this.group(space, effect).find(
      ({ memory }) => memory!.bytes === bytes && memory!.pairStride === 0,
    );
  }

  /** Two LDS accesses of `bytes` each, at offsets in units of that size. */
  pair(effect: MemoryEffect, bytes: number): OpcodeInfo | undefined {
    return this.group(MemorySpace.Lds, effect).find(({ memory }) => memory!.pairStride === bytes);
  }

  /** A texel buffer access, whose format is in the descriptor. */
  formatted(effect: MemoryEffect, components: number): OpcodeInfo {
    const group = this.group(MemorySpace.Buffer, effect);
    return group.find(({ memory, format }) => memory!.components === components && format === Format.Mubuf)!;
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
    return this.group(MemorySpace.Image, effect).find(({ memory }) => memory!.image === features);
  }

  private group(space: MemorySpace, effect: MemoryEffect): OpcodeInfo[] {
    return this.groups[space]?.[effect] ?? [];
  }
}
