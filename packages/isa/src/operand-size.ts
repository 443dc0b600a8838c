/** The sizes of operands that depend on modifiers, the wave size or the chip. */
import type { Target } from "./chip.ts";
import { Generation } from "./generated/chips.ts";
import type { MachineInstruction } from "./generated/machine-instruction.ts";
import { ImageFeature, MemoryEffect, SizeRule } from "./generated/vocabulary.ts";
import type { MemoryInfo, OpcodeInfo, OperandInfo } from "./opcode-info.ts";
import { OFF } from "./registers.ts";
import { tablesFor, type Tables } from "./tables.ts";

// By ImageDimension.
const COORDINATES = [1, 2, 3, 3, 2, 3, 3, 4];
const DERIVED_COORDINATES = [1, 2, 3, 2, 1, 2, 2, 2];

/**
 * How many registers a definition or operand of the instruction covers.
 * Before GFX10 only the descriptor knows an image's shape, so an image address gets the least size possible.
 */
export function operandDwords(
  instruction: MachineInstruction,
  operand: OperandInfo,
  target: Target,
  waveSize: number,
): number {
  return operand.size === SizeRule.Fixed
    ? operand.dwords
    : sizeByRule(instruction, operand, tablesFor(target), waveSize);
}

export function sizeByRule(
  instruction: MachineInstruction,
  operand: OperandInfo,
  tables: Tables,
  waveSize: number,
): number {
  const memory = tables.opcodes[instruction.opcode]!.memory!;
  switch (operand.size) {
    case SizeRule.Fixed:
      return operand.dwords;
    case SizeRule.LaneMask:
      return waveSize >> 5;
    case SizeRule.BufferAddress:
      return instruction.addr64 ? 2 : Number(instruction.idxen) + Number(instruction.offen);
    case SizeRule.BufferData:
      return (
        (memory.d16 && tables.features.unpackedD16 ? memory.components : operand.dwords) +
        Number(instruction.tfe)
      );
    case SizeRule.GlobalAddress:
      return instruction.operands[1] === OFF ? 2 : 1;
    case SizeRule.ImageData:
      return imageDataDwords(instruction, memory, tables);
    case SizeRule.ImageAddress:
      return imageAddressDwords(instruction, memory, tables.generation);
    case SizeRule.MatrixInput:
      if (tables.generation < Generation.gfx12) return 2 * operand.dwords;
      return Math.ceil((operand.dwords * 32) / waveSize);
    case SizeRule.Matrix:
      return Math.ceil((operand.dwords * 32) / waveSize);
  }
}

function imageDataDwords(instruction: MachineInstruction, memory: MemoryInfo, tables: Tables): number {
  const { dmask, d16, tfe } = instruction;
  const returnsFour =
    memory.image & ImageFeature.Gather ||
    (memory.image & ImageFeature.Samples && tables.generation >= Generation.gfx11);
  const channels = returnsFour
    ? 4
    : (dmask & 1) + ((dmask >> 1) & 1) + ((dmask >> 2) & 1) + (dmask >> 3) || 1;
  return (d16 && !tables.features.unpackedD16 ? (channels + 1) >> 1 : channels) + Number(tfe);
}

function imageAddressDwords(
  instruction: MachineInstruction,
  memory: MemoryInfo,
  generation: Generation,
): number {
  if (memory.rayAddress)
    return rayAddressParts(instruction, memory.rayAddress).reduce((sum, part) => sum + part);
  const count = (features: ImageFeature): number => (memory.image & features ? 1 : 0);
  const leading = count(ImageFeature.Offset) + count(ImageFeature.Bias) + count(ImageFeature.Compare);
  if (generation < Generation.gfx10) return leading + count(ImageFeature.Derivatives) + 1;

  const derived = count(ImageFeature.Derivatives) * DERIVED_COORDINATES[instruction.dim];
  const derivatives = 2 * (count(ImageFeature.G16) ? (derived + 1) >> 1 : derived);
  const level = count(ImageFeature.Lod | ImageFeature.Mip | ImageFeature.Clamp);
  const trailing = (count(ImageFeature.NoCoordinates) ? 0 : COORDINATES[instruction.dim]) + level;
  return leading + derivatives + (instruction.a16 ? (trailing + 1) >> 1 : trailing);
}

/** With `a16`, the direction and its inverse share three dwords. */
function rayAddressParts(instruction: MachineInstruction, parts: readonly number[]): readonly number[] {
  return instruction.a16 ? parts.slice(0, -1) : parts;
}

/** How many consecutive registers each address field names, in a layout with `fields` of them. */
export function addressRuns(
  instruction: MachineInstruction,
  tables: Tables,
  dwords: number,
  fields: number,
): readonly number[] {
  const { rayAddress } = tables.opcodes[instruction.opcode]!.memory!;
  const { partialNsa } = tables.features;
  if (rayAddress && partialNsa) return rayAddressParts(instruction, rayAddress);
  const runs = new Array<number>(partialNsa ? Math.min(dwords, fields) : dwords).fill(1);
  runs[runs.length - 1] += dwords - runs.length;
  return runs;
}

/** Whether a load or atomic writes its optional result. */
export function returnsValue(instruction: MachineInstruction, entry: OpcodeInfo): boolean {
  if (entry.memory?.effect !== MemoryEffect.Atomic) return !instruction.lds;
  return instruction.glc || (instruction.temporalHint & 1) !== 0;
}
