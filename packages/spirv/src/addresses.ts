/** Physical pointers are paths while they can be, and 64-bit numbers when they are stored or converted. */
import { memberOffset, Mode, strideOf } from "@wavesmith/ir";
import type { Access, ArrayType, Builder, Instr, StructType } from "@wavesmith/ir";
import { explicitLayout } from "./module/layout.ts";
import type { SpirvType } from "./module/types.ts";
import { MemoryPointer } from "./values.ts";

export function pointerAt(address: Instr, type: SpirvType, access: Access): MemoryPointer {
  return new MemoryPointer(Mode.global, type, explicitLayout(type), access, undefined, address);
}

export function addressOf(b: Builder, { parent, step }: MemoryPointer): Instr {
  if (!(parent instanceof MemoryPointer)) return step as Instr;
  const base = addressOf(b, parent);
  if (typeof step === "number")
    return b.iadd(base, b.int(memberOffset(parent.layout as StructType, step), 64));
  return advance(b, base, step!, strideOf(parent.layout as ArrayType));
}

/** The index is signed. */
export function advance(b: Builder, address: Instr, index: Instr, stride: number): Instr {
  return b.iadd(address, b.imul(index.bits === 64 ? index : b.i2i64(index), b.int(stride, 64)));
}
