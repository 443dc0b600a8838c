import {
  compile,
  resolveR600Target,
  type CompileOptions,
  type R600Target,
  type ShaderInput,
} from "@wavesmith/compiler";
import { GcnGraphicsEngine, type GraphicsEngine } from "@wavesmith/emulator";
import { R600GraphicsEngine } from "@wavesmith/emulator/r600";
import type { PipelineState, R600Binary, ShaderBinary } from "@wavesmith/isa";

/** A fragment shader learns its primitive's id from the vertex shader. */
function pipelineFor({ layout }: ShaderBinary | R600Binary): PipelineState {
  return { exportPrimitiveId: layout.attributes?.some(({ varying }) => varying === "primitive-id") };
}

/** Compiles both stages, and gives their machine code to the emulator of its family. */
export function loadEngine(
  vertex: ShaderInput,
  fragment: ShaderInput,
  options: CompileOptions,
): GraphicsEngine {
  if (resolveR600Target(options)) {
    const r600Options = { ...options, target: options.target as R600Target };
    const { binary } = compile(fragment, r600Options);
    const pipeline = pipelineFor(binary);
    return new R600GraphicsEngine(compile(vertex, { ...r600Options, pipeline }).binary, binary);
  }
  const { binary } = compile(fragment, options);
  return new GcnGraphicsEngine(compile(vertex, { ...options, pipeline: pipelineFor(binary) }).binary, binary);
}
