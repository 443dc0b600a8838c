/** The library, as far as it runs anywhere. */
export {
  analyse,
  assemble,
  compile,
  CompileError,
  describeError,
  describeOccupancy,
  disassemble,
} from "@wavesmith/compiler";
export type {
  AnalysedShader,
  AnalyseOptions,
  AssemblyOptions,
  OccupancyExplanation,
  ShaderAnalysis,
  CompiledShader,
  CompileErrorKind,
  CompileOptions,
  ShaderInput,
  ShaderStats,
  SourcePosition,
  SpecializationValue,
} from "@wavesmith/compiler";
export type { ShaderBinary } from "@wavesmith/isa";
