/** Picks the shortest encoding that an instruction's registers allow. */
import {
  Encoding,
  Format,
  inlineConstant,
  isVgpr,
  LITERAL,
  Opcode,
  OperandKind,
  OperandType,
  VCC,
  VGPR0,
  type Generation,
  type MachineInstruction,
  type OpcodeInfo,
  type OperandInfo,
} from "@wavesmith/isa";
import type { Program } from "../machine/program.ts";
import type { Value } from "../machine/value.ts";

/** With true 16-bit operands, the top bit of a short register field picks the half. */
const TRUE16_VGPRS = 128;
export const FIELD_WIDTH_SHIFT = 16;

/** The one operand in which `s_bfe` takes a field's offset and width. */
export function scalarField(offset: number, width: number): number {
  return (width << FIELD_WIDTH_SHIFT) | offset;
}

export function hasShortFormat({ format }: OpcodeInfo): boolean {
  return format === Format.Vop1 || format === Format.Vop2 || format === Format.Vopc;
}

function is16Bit({ type }: OperandInfo): boolean {
  return (
    type === OperandType.F16 ||
    type === OperandType.B16 ||
    type === OperandType.U16 ||
    type === OperandType.I16
  );
}

/** The inline constant that gives an operand this value, if there is one. */
export function inlineCode(
  generation: Generation,
  { size, low, high }: Value,
  wanted: OperandInfo,
): number | undefined {
  if (size === 2) return inlineConstant(generation, 64, low, high);
  return inlineConstant(generation, wanted.type === OperandType.F16 ? 16 : 32, low);
}

export function chooseEncoding(program: Program, instruction: MachineInstruction): void {
  const info = program.instructions[instruction.opcode]!;
  if (instruction.encoding !== Encoding.Native) return;
  if (info.opcode === Opcode.s_mov_b32) shortenMove(instruction);
  else if (info.tied !== undefined) shortenMultiplyAdd(program, instruction, info);
  else if (hasShortFormat(info) && info.hasVop3 && !shorten(program, instruction, info))
    instruction.encoding = Encoding.Vop3;
}

function shortenMove(instruction: MachineInstruction): void {
  const { operands, literal } = instruction;
  if (operands[0] === LITERAL && (literal << 16) >> 16 === (literal | 0))
    instruction.opcode = Opcode.s_movk_i32;
}

function needsLongForm(program: Program, instruction: MachineInstruction, info: OpcodeInfo): boolean {
  const { neg, abs, clamp, omod, opsel, definitions, operands } = instruction;
  if (neg || abs || clamp || omod || opsel) return true;
  for (let i = 0; i < definitions.length; i++)
    if (isOutOfReach(program, info.definitions[i], definitions[i])) return true;
  for (let i = 0; i < operands.length; i++)
    if (isOutOfReach(program, info.operands[i], operands[i])) return true;
  return false;
}

function isOutOfReach({ chip }: Program, wanted: OperandInfo, register: number): boolean {
  if (wanted.type === OperandType.Mask) return register !== VCC;
  return register >= VGPR0 + TRUE16_VGPRS && chip.features.true16 && is16Bit(wanted);
}

/** The second source of a short encoding must be a VGPR, which may take swapping it with the first. */
function shorten(program: Program, instruction: MachineInstruction, info: OpcodeInfo): boolean {
  const { operands } = instruction;
  if (needsLongForm(program, instruction, info)) return false;
  if (operands.length < 2 || info.operands[1].kind !== OperandKind.Any || isVgpr(operands[1])) return true;
  const swapped = info.swapped === undefined ? undefined : program.instructions[info.swapped];
  if (!swapped || !hasShortFormat(swapped) || !isVgpr(operands[0])) return false;
  instruction.opcode = swapped.opcode;
  swapFactors(operands);
  return true;
}

function shortenMultiplyAdd(program: Program, instruction: MachineInstruction, info: OpcodeInfo): void {
  const { definitions, operands } = instruction;
  if (needsLongForm(program, instruction, info)) return;
  if (operands[2] === definitions[0] && useForm(program, instruction, info.tied, isVgpr)) return;
  const literals =
    Number(isLiteral(operands[0])) + Number(isLiteral(operands[1])) + Number(isLiteral(operands[2]));
  if (literals !== 1) return;
  if (isLiteral(operands[2])) useForm(program, instruction, info.literalAddend, isVgpr);
  else if (isVgpr(operands[2])) useForm(program, instruction, info.literalFactor, isLiteral);
}

/** Takes a short form if the chip has it, and if either factor can be its second. */
function useForm(
  { instructions }: Program,
  instruction: MachineInstruction,
  opcode: Opcode | undefined,
  canBeSecond: (code: number) => boolean,
): boolean {
  const { operands } = instruction;
  if (opcode === undefined || !instructions[opcode]) return false;
  if (!canBeSecond(operands[1])) {
    if (!canBeSecond(operands[0])) return false;
    swapFactors(operands);
  }
  instruction.opcode = opcode;
  return true;
}

function isLiteral(code: number): boolean {
  return code === LITERAL;
}

function swapFactors(operands: number[]): void {
  const first = operands[0];
  operands[0] = operands[1];
  operands[1] = first;
}
