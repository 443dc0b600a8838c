/** From GFX8 to GFX10.3, SDWA lets a short instruction read a byte or a half of its operands at no cost. */
import { Instr, Op } from "@wavesmith/ir";
import {
  Encoding,
  Format,
  Opcode,
  OperandKind,
  OperandType,
  SdwaSelect,
  type OpcodeInfo,
} from "@wavesmith/isa";
import type { Value } from "../machine/value.ts";
import type { Source } from "./alu.ts";
import type { Context } from "./context.ts";

/** An unsigned field of a word. */
interface Subword {
  readonly word: Value;
  readonly select: SdwaSelect;
}

/** Emits the instruction with each source that is such a field read in place. Undefined if there is none to gain. */
export function selectSubwords(
  context: Context,
  info: OpcodeInfo,
  sources: readonly Source[],
  operands: readonly Value[],
  neg: number,
  abs: number,
): Value | undefined {
  const first = subwordOf(context, sources[0]);
  const second = sources.length > 1 ? subwordOf(context, sources[1]) : undefined;
  if ((!first && !second) || neg | abs || !isPlain(info)) return undefined;
  const words = [first, second].slice(0, operands.length).map((field, i) => field?.word ?? operands[i]);
  if (!words.every((word, i) => context.operandRules.fitsSdwa(word, info.operands[i]))) return undefined;

  const { modifiers, result } = context.add(info.opcode, [context.vgprs(1)], words);
  modifiers.encoding = Encoding.Sdwa;
  modifiers.src0Select = first?.select ?? SdwaSelect.Dword;
  modifiers.src1Select = second?.select ?? SdwaSelect.Dword;
  modifiers.dstUnused = 0;
  return result;
}

/** It has one result, no lane mask, and no operand that is also its result. */
function isPlain({ format, definitions, operands }: OpcodeInfo): boolean {
  if ((format !== Format.Vop1 && format !== Format.Vop2) || definitions.length !== 1) return false;
  return (
    definitions[0].kind === OperandKind.Vgpr &&
    operands.every(({ type, tied }) => type !== OperandType.Mask && !tied)
  );
}

function subwordOf(context: Context, source: Source): Subword | undefined {
  if (!(source instanceof Instr)) return highHalfOf(context, source);
  if (source.bits !== 32) return undefined;
  const { op, sources } = source;
  if (op === Op.u2u32) return field(context, source, 0, sources[0].bits);
  if ((op !== Op.ushr && op !== Op.iand && op !== Op.ubfe) || !sources[1].isConstant) return undefined;
  const { low } = sources[1];
  if (op === Op.ushr) return field(context, source, low, 32 - low);
  if (op === Op.iand) return field(context, source, 0, Math.log2(low + 1));
  return sources[2].isConstant ? field(context, source, low, sources[2].low) : undefined;
}

/** A pattern may shift a word down only to read its high half. */
function highHalfOf({ block }: Context, { definer }: Value): Subword | undefined {
  if (definer?.info?.opcode !== Opcode.v_lshrrev_b32 || definer.machine || definer !== block.body.at(-1))
    return undefined;
  const [amount, word] = definer.operands;
  return amount.isConstant && amount.low === 16 && word.inVgprs
    ? { word, select: SdwaSelect.Word1 }
    : undefined;
}

function field(context: Context, source: Instr, offset: number, width: number): Subword | undefined {
  const [word] = source.sources;
  if ((width !== 8 && width !== 16) || offset % width !== 0 || offset + width > 32) return undefined;
  if (source.useCount > 1 || source.block !== context.scope || !context.value(word).inVgprs) return undefined;
  return {
    word: context.value(word),
    select: (width === 8 ? SdwaSelect.Byte0 : SdwaSelect.Word0) + offset / width,
  };
}
