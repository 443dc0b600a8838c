/** Compiles a feature's shaders for a target, and loads them into its engine. */
import { compile, readShader, resolveR600Target, type R600Target } from "@wavesmith/compiler";
import { GcnGraphicsEngine, IrGraphicsEngine, type GraphicsEngine } from "@wavesmith/emulator";
import { R600GraphicsEngine } from "@wavesmith/emulator/r600";
import type { PipelineState, R600Binary, ShaderBinary } from "@wavesmith/isa";
import type { Configuration } from "../../tools/support/targets.ts";
import { vertexSource, type Feature, type Modules } from "./feature.ts";

/** Most features share their vertex shader. */
const vertexBinaries = new Map<string, ShaderBinary>();

export function engineFor(
  feature: Feature,
  modules: Modules,
  { target, waveSize }: Configuration,
): GraphicsEngine {
  if (target === "ir") {
    const [vertex, fragment] = [modules.vertex, modules.fragment].map((spirv) =>
      readShader(spirv, { raw: true }),
    );
    return new IrGraphicsEngine(vertex, fragment, { waveSize });
  }
  const needsId = ({ layout }: ShaderBinary | R600Binary) =>
    layout.attributes?.some(({ varying }) => varying === "primitive-id");
  if (resolveR600Target({ target })) {
    const options = { target: target as R600Target, validate: true };
    const fragment = compile(modules.fragment, options).binary;
    const pipeline = { exportPrimitiveId: needsId(fragment) };
    return new R600GraphicsEngine(compile(modules.vertex, { ...options, pipeline }).binary, fragment);
  }
  const { maxVgprs, colorExports } = feature;
  const build = (spirv: Uint8Array, pipeline: PipelineState) =>
    compile(spirv, { target, waveSize, maxVgprs, pipeline, validate: true }).binary;
  const fragment = build(modules.fragment, { colorExports });
  const exportPrimitiveId = needsId(fragment);
  const key = JSON.stringify([vertexSource(feature), target, waveSize, maxVgprs, exportPrimitiveId]);
  if (!vertexBinaries.has(key))
    vertexBinaries.set(key, build(modules.vertex, { instanceInputs: [3], exportPrimitiveId }));
  return new GcnGraphicsEngine(vertexBinaries.get(key)!, fragment);
}
