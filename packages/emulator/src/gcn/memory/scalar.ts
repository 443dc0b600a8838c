/** Scalar loads. They ignore the low two bits of an address. */
import { BUFFER_DESCRIPTOR, MemoryEffect, MemorySpace, unpackDescriptor } from "@wavesmith/isa";
import { addressFromWords } from "../../resources/memory.ts";
import { ScalarSource } from "../scalar-source.ts";
import type { WaveState } from "../state.ts";
import { unsupported, type Execute, type Site } from "../step.ts";
import { DescriptorOperand } from "./descriptor-operand.ts";
import { scalarPointer } from "./flat.ts";

export function scalarAccess(site: Site): Execute {
  const { instruction, info, settings } = site;
  const { effect, space, bytes } = info.memory!;
  if (effect !== MemoryEffect.Load || space === MemorySpace.Scratch) throw unsupported(site);
  const [base] = instruction.operands;
  const [result] = instruction.definitions;
  const soffset = new ScalarSource(site, instruction.operands[1]);

  /** Dwords past the first `available` bytes read as zero. */
  const load = (wave: WaveState, address: number, available: number): void => {
    const first = address - (address & 3);
    for (let word = 0; 4 * word < bytes; word++) {
      const at = first + 4 * word;
      const buffer = 4 * word + 4 <= available ? wave.memory.access(at, 4) : undefined;
      wave.setScalar(result, word, buffer ? buffer.view.getInt32(at - buffer.address, true) : 0, 0);
    }
  };
  if (space === MemorySpace.Constant) {
    return (wave) =>
      load(wave, scalarPointer(wave, base) + instruction.offset + soffset.defined(wave, "an address"), bytes);
  }

  const descriptor = new DescriptorOperand(base, 4, (words) =>
    unpackDescriptor(BUFFER_DESCRIPTOR, settings.chip.generation, words),
  );
  return (wave) => {
    const { addressLow, addressHigh, stride, numRecords } = descriptor.read(wave);
    const offset = instruction.offset + soffset.defined(wave, "an address");
    const available = numRecords * Math.max(stride, 1) - (offset - (offset % 4));
    load(wave, addressFromWords(addressLow, addressHigh) + offset, available);
  };
}
