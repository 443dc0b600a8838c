import { Family, type AtomicOp } from "@wavesmith/ir";
import { Generation, instructionSet, MemorySpace, Opcode, type Chip } from "@wavesmith/isa";
import { targetOptions as completeOptions, type LoweringTarget } from "@wavesmith/passes";
import { MemoryOpcodes } from "./machine/memory-opcodes.ts";
import { globalSpace } from "./select/addresses.ts";

const targets = { 32: new WeakMap<Chip, LoweringTarget>(), 64: new WeakMap<Chip, LoweringTarget>() };

/** What the IR passes must know to leave only what this back end can select for a chip. */
export function targetOptions(chip: Chip, waveSize: 32 | 64): LoweringTarget {
  let target = targets[waveSize].get(chip);
  if (!target) targets[waveSize].set(chip, (target = describeTarget(chip, waveSize)));
  return target;
}

function describeTarget(chip: Chip, waveSize: 32 | 64): LoweringTarget {
  const instructions = instructionSet(chip);
  const has = (opcode: Opcode): boolean => instructions[opcode] !== undefined;
  const prefersMad = cheapMultiplyAdd(chip) === Opcode.v_mad_f32;
  const options = completeOptions({
    waveSize,
    fastFma: prefersMad ? 16 | 64 : 16 | 32 | 64,
    fastMad: prefersMad ? 32 : 0,
    halfArithmetic: has(Opcode.v_add_f16),
    roundsDoubles: has(Opcode.v_floor_f64),
    narrowTrigRange: chip.generation < Generation.gfx9,
    // GCN takes four cycles over each vector instruction.
    loadCover: chip.generation < Generation.gfx10 ? 128 : 512,
    directIo: true,
    constantData: true,
  });
  return { ...options, hasAtomic: (family, op, bits) => hasAtomic(chip, family, op, bits) };
}

/** Where only the unfused one has short forms and takes a literal, it is the better even if both are as fast. */
export function cheapMultiplyAdd(chip: Chip): Opcode {
  return instructionSet(chip)[Opcode.v_fmac_f32] ? Opcode.v_fma_f32 : Opcode.v_mad_f32;
}

function hasAtomic(chip: Chip, family: Family, op: AtomicOp, bits: number): boolean {
  const opcodes = MemoryOpcodes.of(instructionSet(chip));
  return spacesOf(chip, family).every((space) => opcodes.atomic(space, op, bits / 8, true) !== undefined);
}

/** An image may turn out to be a texel buffer. */
function spacesOf(chip: Chip, family: Family): MemorySpace[] {
  if (family === Family.shared) return [MemorySpace.Lds];
  if (family === Family.global) return [globalSpace(chip.generation)];
  return family === Family.ssbo ? [MemorySpace.Buffer] : [MemorySpace.Image, MemorySpace.Buffer];
}
