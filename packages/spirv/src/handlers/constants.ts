import { CompileError, type Instr } from "@wavesmith/ir";
import { highWord, lowWord } from "@wavesmith/numerics";
import { invalid, unsupported } from "../errors.ts";
import { SpvDecoration } from "../generated/enumerants.ts";
import { INSTRUCTIONS, SpvOp } from "../generated/instructions.ts";
import { Kind } from "../module/types.ts";
import type { SpecializationValue } from "../options.ts";
import type { Reader } from "../reader.ts";
import { Filler } from "../values.ts";

export function filler(r: Reader): void {
  r.define(new Filler(r.shader, r.resultType, r.info.code === SpvOp.ConstantNull));
}

export function trueConstant(r: Reader): void {
  defineConstant(r, 1, 0);
}

export function falseConstant(r: Reader): void {
  defineConstant(r, 0, 0);
}

export function numberConstant(r: Reader): void {
  defineConstant(r, r.word(0), r.resultType.bits === 64 ? r.word(1) : 0);
}

function defineConstant(r: Reader, low: number, high: number): void {
  const type = r.resultType;
  if (type.kind !== Kind.scalar) throw invalid("the constant's type is not a scalar");
  const specId = r.module.decorations(r.resultId).get(SpvDecoration.SpecId);
  const given = specId === undefined ? undefined : r.options.specialization?.get(specId);
  r.defineScalar(
    given === undefined ? r.shader.constant(type.bits, low, high) : specialize(r, specId!, given),
  );
}

function specialize(r: Reader, specId: number, given: SpecializationValue): Instr {
  const { base, bits } = r.resultType;
  const isPattern = typeof given === "object";
  const value = isPattern ? given.bits : given;
  if (base === "bool") return r.b.bool(Number(value) !== 0);
  if (base === "float" && !isPattern) return r.b.float(Number(value), bits);

  const integer = typeof value === "number" && !Number.isInteger(value) ? undefined : BigInt(value);
  const fits = integer !== undefined && integer >= -(2n ** BigInt(bits - 1)) && integer < 2n ** BigInt(bits);
  if (integer === undefined || !(fits || isPattern)) {
    throw new CompileError(
      "invalid",
      `specialization constant ${specId} is a ${bits}-bit integer, and cannot be ${value}`,
    );
  }
  return r.shader.constant(bits, lowWord(integer), highWord(integer));
}

export function specConstantOp(r: Reader): void {
  const opcode: SpvOp = r.word(0);
  const info = INSTRUCTIONS[opcode];
  const isPlain = info?.each && info.atomic === undefined;
  const isComposite =
    opcode === SpvOp.CompositeExtract || opcode === SpvOp.CompositeInsert || opcode === SpvOp.VectorShuffle;
  if (!info || !(isPlain || isComposite || opcode === SpvOp.Bitcast)) {
    throw unsupported(`${info?.name ?? `the opcode ${opcode}`} in a specialization constant`);
  }
  r.dispatch(info, 1);
}
