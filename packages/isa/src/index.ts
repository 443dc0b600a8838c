export { assemble } from "./assembly/assemble.ts";
export type { AssemblyOptions } from "./assembly/dialect.ts";
export { disassemble, printInstruction } from "./assembly/disassemble.ts";
export { AssemblyError } from "./assembly/scanner.ts";
export type * from "./binary.ts";
export {
  describeInstruction,
  similarInstructions,
  type InstructionDescription,
  type InstructionVersion,
} from "./describe.ts";
export { ElfError, isElf } from "./elf/format.ts";
export { readElf, type ElfFile, type ElfKernel, type ElfSection, type ElfSymbol } from "./elf/read.ts";
export { writeElf } from "./elf/write.ts";
export { findChip, type Chip, type ChipLimits, type Target, type WaveLimits } from "./chip.ts";
export { inlineConstant, inlineConstantHigh, inlineConstantLow, isInlineConstant } from "./constants.ts";
export { decode, type Decoded } from "./decode.ts";
export { encode } from "./encode.ts";
export { EncodingError } from "./encoding-error.ts";
export { DppControl, Encoding, ImageDimension, SdwaSelect } from "./encoding.ts";
export { CHIPS, Generation, type ChipFeatures } from "./generated/chips.ts";
export { MachineInstruction } from "./generated/machine-instruction.ts";
export { Format } from "./generated/formats.ts";
export { Opcode } from "./generated/opcode.ts";
export {
  AtomicOperation,
  Behaviour,
  BranchKind,
  Half,
  ImageFeature,
  MemoryEffect,
  MemorySpace,
  OperandKind,
  OperandType,
  SizeRule,
  State,
  Unit,
  WaitCounter,
} from "./generated/vocabulary.ts";
export type { InstructionSet, MemoryInfo, OpcodeInfo, OperandInfo } from "./opcode-info.ts";
export { operandDwords } from "./operand-size.ts";
export * from "./registers.ts";
export * from "./hardware/index.ts";
export { instructionSet } from "./tables.ts";
export { packWaitCounts, unpackWaitCounts, waitCountLimits, type WaitCounts } from "./wait-counts.ts";
export type * from "./r600/binary.ts";
export { estimateCost, type CostEstimate, type CostOptions } from "./cost/estimate.ts";
export { costTable, type Cost, type CostTable } from "./cost/table.ts";
