import type { SourceMapEntry } from "@wavesmith/isa";
import { compile, type CompiledShader, type CompileOptions, type ShaderInput } from "../compile.ts";
import type { AnyCompiledShader, R600CompiledShader } from "../compile.ts";
import { resolveR600Target, type R600Target, type UntypedChoice } from "../target.ts";
import { splitGcnCode } from "./gcn-code.ts";
import { splitR600Code } from "./r600-code.ts";
import { findSources, type SourceOptions } from "./sources.ts";
import type { AnalysedInstruction, ShaderAnalysis } from "./types.ts";

export interface AnalyseOptions extends CompileOptions, SourceOptions {}

export interface AnalysedShader extends CompiledShader {
  readonly analysis: ShaderAnalysis;
}

export interface R600AnalysedShader extends R600CompiledShader {
  readonly analysis: ShaderAnalysis<R600CompiledShader["stats"]>;
}

/** `compile`, and with it what an editor or a report shows: source lines, live registers, blocks and occupancy. */
export function analyse(input: ShaderInput, options: AnalyseOptions & UntypedChoice): AnalysedShader;
export function analyse(
  input: ShaderInput,
  options: AnalyseOptions & { readonly target: R600Target },
): R600AnalysedShader;
export function analyse(input: ShaderInput, options?: AnalyseOptions): AnalysedShader;
export function analyse(
  input: ShaderInput,
  options: AnalyseOptions = {},
): AnyCompiledShader & { analysis: ShaderAnalysis<object> } {
  const shader = compile(input, { ...options, inspect: true });
  const { binary, stats, inspection } = shader;
  const r600Chip = resolveR600Target(options);
  const code = r600Chip ? splitR600Code(r600Chip, binary.code) : splitGcnCode(binary);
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
  // An R600 listing is not in the order of its addresses.
  const inOrder = instructions.toSorted((left, right) => left.offset - right.offset);
  const entries = new Map<AnalysedInstruction, SourceMapEntry | undefined>();
  let next = 0;
  for (const instruction of inOrder) {
    while (next < sourceMap.length && sourceMap[next].offset <= instruction.offset) next++;
    entries.set(instruction, sourceMap[next - 1]);
  }
  return instructions.map((instruction) => {
    const entry = entries.get(instruction);
    return entry?.line ? { ...instruction, file: entry.file, line: entry.line } : instruction;
  });
}
