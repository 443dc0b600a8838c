import type { SourceMapEntry } from "@wavesmith/isa";
import { compile, type CompiledShader, type CompileOptions, type ShaderInput } from "../compile.ts";
import { splitGcnCode } from "./gcn-code.ts";
import { findSources, type SourceOptions } from "./sources.ts";
import type { AnalysedInstruction, ShaderAnalysis } from "./types.ts";

export interface AnalyseOptions extends CompileOptions, SourceOptions {}

export interface AnalysedShader extends CompiledShader {
  readonly analysis: ShaderAnalysis;
}

/** `compile`, and with it what an editor or a report shows: source lines, live registers, blocks and occupancy. */
export function analyse(input: ShaderInput, options: AnalyseOptions = {}): AnalysedShader {
  const shader = compile(input, { ...options, inspect: true });
  const { binary, stats, inspection } = shader;
  const code = splitGcnCode(binary);
  const instructions = withPlaces(code.instructions, binary.sourceMap).map((instruction, index) =>
    inspection ? { ...instruction, live: inspection.live[index] } : instruction,
  );
  const files = instructions.flatMap(({ file }) => file ?? []);
  const analysis: ShaderAnalysis = {
    target: binary.target,
    stage: binary.stage,
    stats,
    instructions,
    blocks: code.blocks,
    sources: findSources(input, files, options),
    ...(inspection && { occupancy: inspection.occupancy }),
  };
  return { ...shader, analysis };
}

function withPlaces(
  instructions: readonly AnalysedInstruction[],
  sourceMap: readonly SourceMapEntry[],
): AnalysedInstruction[] {
  let next = 0;
  return instructions.map((instruction) => {
    while (next < sourceMap.length && sourceMap[next].offset <= instruction.offset) next++;
    const entry: SourceMapEntry | undefined = sourceMap[next - 1];
    return entry?.line ? { ...instruction, file: entry.file, line: entry.line } : instruction;
  });
}
