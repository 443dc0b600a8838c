/** Which operands an instruction can take as they are. The others are copied to where it can. */
import { list } from "@wavesmith/ir";
import {
  Format,
  Generation,
  OperandKind,
  OperandType,
  type OpcodeInfo,
  type OperandInfo,
} from "@wavesmith/isa";
import { hasShortFormat, inlineCode } from "../emit/encodings.ts";
import type { Inst } from "../machine/inst.ts";
import { Kind, type Value } from "../machine/value.ts";
import type { Emitter } from "./emitter.ts";

export class OperandRules {
  private readonly emitter: Emitter;
  /** The mark of SGPRs that have been among too many for one vector instruction. */
  private readonly crowded: number;

  constructor(emitter: Emitter) {
    this.emitter = emitter;
    this.crowded = emitter.program.newMark();
  }

  /** Whether an instruction may still get a modifier, which takes an encoding that has no literal before GFX10. */
  fitsLongForm({ info, operands }: Inst): boolean {
    if (!info) return false;
    return (
      this.emitter.program.chip.features.vop3Literal ||
      !info.operands.some((wanted, i) => this.isLiteral(operands[i], wanted))
    );
  }

  /** SDWA has no literal, and on GFX8 reads only VGPRs. Only one of its operands is ever not a VGPR. */
  fitsSdwa(value: Value, wanted: OperandInfo): boolean {
    return value.inVgprs || (this.emitter.generation >= Generation.gfx9 && !this.isLiteral(value, wanted));
  }

  private isLiteral(value: Value, wanted: OperandInfo): boolean {
    return value.isConstant && inlineCode(this.emitter.generation, value, wanted) === undefined;
  }

  /** A scalar instruction has room for one 32-bit literal. */
  legaliseScalar(info: OpcodeInfo, operands: Value[]): void {
    let literal: number | undefined;
    for (let i = 0; i < info.operands.length; i++) {
      const value = (operands[i] = this.emitter.toScalar(operands[i]));
      if (!this.isLiteral(value, info.operands[i])) continue;
      if (value.size === 1 && (literal ?? value.low) === value.low) literal = value.low;
      else operands[i] = this.emitter.toSgprs(value);
    }
  }

  /** SGPRs and the literal reach a vector instruction over the constant bus, which carries one or two values. */
  legaliseVector(info: OpcodeInfo, operands: Value[], hasModifiers: boolean): void {
    const wanted = info.operands;
    if (this.isPlainlyLegal(wanted, operands)) return;
    const bus = list<Value>();
    let isWide = false;
    for (let i = 0; i < wanted.length; i++) {
      const { kind, dwords, type } = wanted[i];
      isWide ||= dwords === 2 && type !== OperandType.F64 && info.format !== Format.Vopc;
      if (kind === OperandKind.Any) continue;
      if (kind === OperandKind.Vgpr) operands[i] = this.emitter.toVgprs(operands[i]);
      else if (kind === OperandKind.Scalar && !this.isLiteral(operands[i], wanted[i]))
        operands[i] = this.emitter.toScalar(operands[i]);
      else operands[i] = this.emitter.toSgprs(operands[i]);
      if (!operands[i].inVgprs && !operands[i].isConstant) bus.push(operands[i]);
    }

    const limit = isWide ? 1 : this.emitter.program.chip.constantBusLimit;
    this.relieveBus(wanted, operands, limit - bus.length);
    for (let i = 0; i < wanted.length; i++) {
      const value = operands[i];
      if (wanted[i].kind !== OperandKind.Any || value.inVgprs) continue;
      if (value.isConstant && !this.isLiteral(value, wanted[i])) continue;
      if (bus.some((other) => other === value || isSameWord(other, value))) continue;
      if (bus.length >= limit) operands[i] = this.emitter.toVgprs(value);
      else if (!value.isConstant || this.takesLiteral(info, operands, i, hasModifiers, bus)) bus.push(value);
      else bus.push((operands[i] = this.emitter.toSgprs(value)));
    }
  }

  /** The usual case: every operand is in a bank that it may be in, and the bus has room even if no two of them are the same. */
  private isPlainlyLegal(wanted: readonly OperandInfo[], operands: readonly Value[]): boolean {
    const { constantBusLimit, features } = this.emitter.program.chip;
    let room = constantBusLimit;
    let onBus = 0;
    let takesLiteral = features.vop3Literal;
    for (let i = 0; i < wanted.length; i++) {
      const value = operands[i];
      if (wanted[i].dwords === 2) room = 1;
      if (!isInPlace(value, wanted[i])) return false;
      if (this.isLiteral(value, wanted[i])) {
        if (!takesLiteral || value.size > 1) return false;
        takesLiteral = false;
        onBus++;
      } else if (!value.inVgprs && !value.isConstant) onBus++;
    }
    return onBus <= room;
  }

  /** If SGPRs must be copied, the best are those that already have been, then those that crowded the bus before. */
  private relieveBus(wanted: readonly OperandInfo[], operands: Value[], room: number): void {
    const scalars = list<Value>();
    for (let i = 0; i < wanted.length; i++) {
      const value = operands[i];
      if (value.kind === Kind.Scalar && wanted[i].kind === OperandKind.Any && operands.indexOf(value) === i)
        scalars.push(value);
    }
    if (scalars.length <= room) return;
    const copied = scalars
      .sort((left, right) => this.merit(left) - this.merit(right))
      .slice(Math.max(room, 0));
    for (const value of scalars) value.mark = this.crowded;
    for (let i = 0; i < wanted.length; i++) {
      if (wanted[i].kind === OperandKind.Any && copied.includes(operands[i]))
        operands[i] = this.emitter.toVgprs(operands[i]);
    }
  }

  private merit({ twinBlock, mark }: Value): number {
    return twinBlock === this.emitter.block ? 2 : Number(mark === this.crowded);
  }

  /** A multiply-add has short forms for a literal addend or factor, if its other operands are VGPRs. */
  private hasLiteralForm(info: OpcodeInfo, operands: Value[], position: number): boolean {
    const form = position === 2 ? info.literalAddend : info.literalFactor;
    return (
      form !== undefined &&
      this.emitter.has(form) &&
      operands.every((value, i) => i === position || value.inVgprs)
    );
  }

  /** Before GFX10 only the short encodings have a literal, so the instruction must be sure to get one of those. */
  private takesLiteral(
    info: OpcodeInfo,
    operands: Value[],
    position: number,
    hasModifiers: boolean,
    bus: Value[],
  ): boolean {
    if (operands[position].size > 1 || bus.some((value) => value.isConstant)) return false;
    if (this.emitter.program.chip.features.vop3Literal) return true;
    const isMask = ({ type }: OperandInfo): boolean => type === OperandType.Mask;
    if (!hasModifiers && info.tied !== undefined) return this.hasLiteralForm(info, operands, position);
    if (hasModifiers || !hasShortFormat(info) || info.definitions.some(isMask) || info.operands.some(isMask))
      return false;
    if (operands.length === 1) return true;
    return (
      operands[1 - position].inVgprs &&
      (position === 0 || (info.swapped !== undefined && this.emitter.has(info.swapped)))
    );
  }
}

function isInPlace(value: Value, { kind }: OperandInfo): boolean {
  if (kind === OperandKind.Any) return true;
  return kind === OperandKind.Vgpr ? value.inVgprs : value.kind === Kind.Scalar;
}

function isSameWord(left: Value, right: Value): boolean {
  return left.isConstant && right.isConstant && left.size === 1 && right.size === 1 && left.low === right.low;
}
