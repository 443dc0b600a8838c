/** The library, as far as it runs anywhere. */
export { compile, CompileError, describeError } from "@wavesmith/compiler";
export type {
  CompiledShader,
  CompileErrorKind,
  CompileOptions,
  ShaderInput,
  ShaderStats,
  SourcePosition,
  SpecializationValue,
} from "@wavesmith/compiler";
export { assemble, disassemble } from "@wavesmith/isa";
export type { AssemblyOptions, ShaderBinary } from "@wavesmith/isa";
