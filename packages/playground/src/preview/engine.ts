import {
  compile,
  resolveR600Target,
  type CompileOptions,
  type R600Target,
  type ShaderInput,
} from "@wavesmith/compiler";
import { GcnGraphicsEngine, type GraphicsEngine } from "@wavesmith/emulator";
import { R600GraphicsEngine } from "@wavesmith/emulator/r600";

/** Compiles both stages, and gives their machine code to the emulator of its family. */
export function loadEngine(
  vertex: ShaderInput,
  fragment: ShaderInput,
  options: CompileOptions,
): GraphicsEngine {
  if (resolveR600Target(options)) {
    const r600Options = { ...options, target: options.target as R600Target };
    return new R600GraphicsEngine(compile(vertex, r600Options).binary, compile(fragment, r600Options).binary);
  }
  const { binary } = compile(fragment, options);
  const exportPrimitiveId = binary.layout.attributes?.some(({ varying }) => varying === "primitive-id");
  return new GcnGraphicsEngine(
    compile(vertex, { ...options, pipeline: { exportPrimitiveId } }).binary,
    binary,
  );
}
