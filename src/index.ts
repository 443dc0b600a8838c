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
  AnyCompiledShader,
  AssemblyOptions,
  OccupancyExplanation,
  ShaderAnalysis,
  CompiledShader,
  CompileErrorKind,
  CompileOptions,
  R600CompiledShader,
  R600Stats,
  R600Target,
  ShaderInput,
  ShaderStats,
  SourcePosition,
  SpecializationValue,
} from "@wavesmith/compiler";
export type { R600Binary, ShaderBinary } from "@wavesmith/isa";
