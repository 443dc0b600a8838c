export type {
  Inspection,
  OccupancyExplanation,
  OccupancyGain,
  OccupancyLimit,
  OccupancyStep,
  PressurePeak,
  RegisterCounts,
  ShaderStats,
} from "@wavesmith/aco";
export { CompileError, type CompileErrorKind, type SourcePosition } from "@wavesmith/ir";
export type { R600Stats } from "@wavesmith/r600";
export type { SpecializationValue } from "@wavesmith/spirv";
export { analyse, type AnalysedShader, type AnalyseOptions } from "./analysis/analyse.ts";
export { describeOccupancy } from "./analysis/occupancy-text.ts";
export type {
  AnalysedInstruction,
  BasicBlock,
  BlockEdge,
  ShaderAnalysis,
  SourceText,
} from "./analysis/types.ts";
export { assemble, disassemble, type AssemblyOptions } from "./assembly.ts";
export { applyPasses, compile, optimise, passOptions, readShader, targetPipeline } from "./compile.ts";
export type { AnyCompiledShader, R600CompiledShader } from "./compile.ts";
export type { CompiledShader, CompileOptions, ReadOptions, ShaderInput } from "./compile.ts";
export { describeError } from "./errors.ts";
export { glslError, prepareGlsl, type GlslJob } from "./glsl/job.ts";
export { decodeText, MAX_INPUT_BYTES, translateSource } from "./source.ts";
export { DEFAULT_TARGET, resolveR600Target, resolveTarget, targetName } from "./target.ts";
export type { R600Target, ResolvedTarget, TargetChoice } from "./target.ts";
export { SPIRV_VERSIONS } from "./tools.ts";
export type {
  GlslOptions,
  IncludeFinder,
  SourceTools,
  SpirvOptions,
  SpirvVersion,
  StageName,
} from "./tools.ts";
