import { SMALLEST_NORMAL } from "@wavesmith/numerics";
import { FloatControl, type Op } from "../generated/enums.ts";
import { evaluateAlu } from "../generated/evaluate.ts";
import type { Instr } from "../instr.ts";
import type { BaseType } from "../op-info.ts";
import { opInfo } from "../ops.ts";
import type { Shader } from "../shader.ts";

const words = new Uint32Array(16);

export function aluResultBits(op: Op, sources: readonly Instr[]): number {
  const { result, widthSource } = opInfo(op);
  return result!.bits ?? sources[widthSource].bits;
}

/** The constant that an ALU op gives, if all of its sources are constants and the shader's float controls agree. */
export function foldConstants(shader: Shader, op: Op, sources: readonly Instr[]): Instr | undefined {
  for (let i = 0; i < sources.length; i++) if (!sources[i].isConstant) return undefined;
  const result = evaluateConstants(shader, op, sources);
  const info = opInfo(op);
  if (info.result!.base === "float") {
    if (shader.floatControls(result.bits) & FloatControl.round_to_zero) return undefined;
    if (mustFlush(shader, result)) return undefined;
  }
  for (let i = 0; i < sources.length; i++) {
    if (info.sources[i].base === "float" && mustFlush(shader, sources[i])) return undefined;
  }
  return result;
}

/** An ALU op on constants, rounding to nearest and keeping denormals. */
export function evaluateConstants(shader: Shader, op: Op, sources: readonly Instr[]): Instr {
  for (let i = 0; i < sources.length; i++) {
    words[2 * i] = sources[i].low;
    words[2 * i + 1] = sources[i].high;
  }
  evaluateAlu(op, sources[opInfo(op).widthSource].bits, words);
  return shader.constant(aluResultBits(op, sources), words[0], words[1]);
}

function mustFlush(shader: Shader, constant: Instr): boolean {
  if (!(shader.floatControls(constant.bits) & FloatControl.denorm_flush)) return false;
  const magnitude = Math.abs(constant.floatValue);
  return magnitude > 0 && magnitude < SMALLEST_NORMAL[constant.bits];
}

/** The constant that leaves a value unchanged under a reduction's op. */
export function identityOf(shader: Shader, op: Op, bits: number): Instr {
  const { identity, result } = opInfo(op);
  if (identity === "lowest" || identity === "highest") return extreme(shader, result!.base!, bits, identity);
  return result!.base === "float" ? shader.float(Number(identity), bits) : shader.int(Number(identity), bits);
}

function extreme(shader: Shader, base: BaseType, bits: number, end: "lowest" | "highest"): Instr {
  if (base === "float") return shader.float(end === "lowest" ? -Infinity : Infinity, bits);
  const signBit = base === "int" ? 1 << (bits - 1) : 0;
  const flip = end === "lowest" ? 0 : -1;
  return bits === 64 ? shader.constant(64, flip, signBit ^ flip) : shader.constant(bits, signBit ^ flip);
}
