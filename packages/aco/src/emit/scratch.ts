/** Scratch memory after register allocation: setting it up, and spilling to it and to VGPR lanes. */
import {
  BUFFER_DESCRIPTOR,
  FLAT_SCRATCH,
  Generation,
  MemoryEffect,
  MemorySpace,
  OFF,
  Opcode,
  packDescriptor,
  packHardwareRegisterAccess,
  scratchBufferFields,
  ZERO,
} from "@wavesmith/isa";
import { SCRATCH_SGPR } from "../abi/arguments.ts";
import { Pseudo, type Inst } from "../machine/inst.ts";
import { MemoryOpcodes } from "../machine/memory-opcodes.ts";
import type { Code } from "./code.ts";
import { moveScalarConstant } from "./copies.ts";
import { chooseEncoding } from "./encodings.ts";

/** Offsets below this fit every generation's scratch and buffer instructions. */
const OFFSET_RANGE = 2048;

/** Points the wave at its own part of the scratch ring. From GFX11 the hardware does that. */
export function setUpScratch(code: Code): void {
  const { generation, waveSize } = code.program;
  if (generation >= Generation.gfx11) return;
  const [, swizzleBits, size, format] = packDescriptor(
    BUFFER_DESCRIPTOR,
    generation,
    scratchBufferFields(generation, waveSize),
  );
  if (generation < Generation.gfx9) {
    const descriptor = code.scratchDescriptor;
    addWaveOffset(code, descriptor, 0);
    moveScalarConstant(code, descriptor + 2, size);
    moveScalarConstant(code, descriptor + 3, format);
    return;
  }
  // Flat scratch takes a plain address, so the same addition takes the descriptor's bits out of the high word.
  const highCorrection = -swizzleBits - (1 << 16);
  if (generation === Generation.gfx9) {
    addWaveOffset(code, FLAT_SCRATCH, highCorrection);
    return;
  }
  addWaveOffset(code, SCRATCH_SGPR, highCorrection);
  ["HW_REG_FLAT_SCR_LO", "HW_REG_FLAT_SCR_HI"].forEach((name, half) => {
    code.add(Opcode.s_setreg_b32, [], [SCRATCH_SGPR + half]).immediate = packHardwareRegisterAccess(
      generation,
      name,
    );
  });
}

function addWaveOffset(code: Code, to: number, highAddend: number): void {
  code.add(Opcode.s_add_u32, [to], [SCRATCH_SGPR, code.args.scratchOffsetSgpr]);
  code.addWithConstant(Opcode.s_addc_u32, to + 1, [SCRATCH_SGPR + 1], highAddend);
}

/** A spill or reload of SGPRs, whose slot counts lanes from the VGPR `firstVgpr`. */
export function transferLanes(code: Code, inst: Inst, sgpr: number, size: number, firstVgpr: number): void {
  const { waveSize } = code.program;
  for (let i = 0; i < size; i++) {
    const vgpr = firstVgpr + Math.floor((inst.slot + i) / waveSize);
    const lane = ZERO + ((inst.slot + i) % waveSize);
    const instruction =
      inst.pseudo === Pseudo.Spill
        ? code.add(Opcode.v_writelane_b32, [vgpr], [sgpr + i, lane, vgpr])
        : code.add(Opcode.v_readlane_b32, [sgpr + i], [vgpr, lane]);
    chooseEncoding(code.program, instruction);
  }
}

/** A spill or reload of VGPRs, whose slot counts dwords of the lane's scratch memory. */
export function transferScratch(code: Code, inst: Inst, vgpr: number, size: number): void {
  const { generation, instructions, waveSize } = code.program;
  const isSpill = inst.pseudo === Pseudo.Spill;
  const usesBuffer = generation < Generation.gfx9;
  const space = usesBuffer ? MemorySpace.Buffer : MemorySpace.Scratch;

  for (let done = 0; done < size;) {
    const dwords = usesBuffer ? 1 : Math.min(size - done, 4);
    const { opcode } = MemoryOpcodes.of(instructions).plain(
      space,
      isSpill ? MemoryEffect.Store : MemoryEffect.Load,
      4 * dwords,
    )!;
    const bytes = 4 * (inst.slot + done);
    const offset = bytes % OFFSET_RANGE;

    let base = usesBuffer ? ZERO : OFF;
    // Before GFX10.3, a scratch instruction must have an address register.
    if (bytes > offset || (!usesBuffer && generation < Generation.gfx10_3)) {
      base = code.spareSgprs;
      moveScalarConstant(code, base, (bytes - offset) * (usesBuffer ? waveSize : 1));
    }
    const address = usesBuffer ? [code.scratchDescriptor, OFF, base] : [OFF, base];
    const access = isSpill
      ? code.add(opcode, [], [...address, vgpr + done])
      : code.add(opcode, [vgpr + done], address);
    access.offset = offset;
    done += dwords;
  }
}
