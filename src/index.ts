/** The library, as far as it runs anywhere. */
export { assemble, compile, CompileError, describeError, disassemble } from "@wavesmith/compiler";
export type {
  AssemblyOptions,
  CompiledShader,
  CompileErrorKind,
  CompileOptions,
  ShaderInput,
  ShaderStats,
  SourcePosition,
  SpecializationValue,
} from "@wavesmith/compiler";
export type { ShaderBinary } from "@wavesmith/isa";
