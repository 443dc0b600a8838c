/** The back end's interface, until @wavesmith/aco exports it. */
import { CompileError, type Shader } from "@wavesmith/ir";
import type { Chip, ShaderBinary } from "@wavesmith/isa";
import { targetOptions as passTargetOptions, type TargetOptions } from "@wavesmith/passes";

export type ShaderStats = Readonly<
  Record<"instructions" | "vgprs" | "waveSize" | "wavesPerSimd" | "spilledVgprs" | "spilledSgprs", number>
>;

export function targetOptions(_chip: Chip, waveSize: 32 | 64): TargetOptions {
  return passTargetOptions({ waveSize });
}

export function compileShader(
  _shader: Shader,
  _options: object,
): { binary: ShaderBinary; stats: ShaderStats } {
  throw new CompileError("unsupported", "machine code cannot be generated yet");
}
