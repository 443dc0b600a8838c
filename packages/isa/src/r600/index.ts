/** `@wavesmith/isa/r600`: the R600 family. It is an entry of its own so that GCN work never loads it. */
export { CHIPS, ChipClass, type ChipFeatures, type ChipName } from "../generated/r600-chips.ts";
export * from "../generated/r600-opcodes.ts";
export * from "../generated/r600-vocabulary.ts";
export { findChip, type Chip, type ChipLimits } from "./chip.ts";
export { hasOpcode } from "./opcode-info.ts";
export type {
  AluOpInfo,
  ControlOpInfo,
  FetchOpInfo,
  OpcodeInfo,
  RatOpInfo,
  SamplingForm,
} from "./opcode-info.ts";
export {
  AluClause,
  AluGroup,
  AluInstruction,
  AluSource,
  ConstantLock,
  Export,
  FetchClause,
  FlowInstruction,
  GdsAccess,
  MemoryRead,
  MemoryWrite,
  RatWrite,
  TextureFetch,
  VertexFetch,
  type ControlInstruction,
  type Fetch,
  type Program,
} from "./program.ts";
export {
  GPR_COUNT,
  CONSTANTS_PER_LINE,
  PARAMETER_COUNT,
  LOCK_SELECTS,
  INLINE_CONSTANTS,
  selectOfWord,
  isGpr,
  lockOf,
  isParameter,
} from "./selects.ts";
export * from "../generated/r600-registers.ts";
export type { R600Binary, R600Binding, R600DriverConstant, R600Layout } from "./binary.ts";
export { packRegister, unpackRegister, type HardwareRegister } from "../hardware/register.ts";
export { DecodeError, decodeProgram } from "./decode.ts";
export { encodeProgram } from "./encode.ts";
export { groupSize, slotOf } from "./groups.ts";
export { FETCH_SIZE, layOut, type ProgramLayout } from "./layout.ts";
export { assignBankSwizzles } from "./rules/bank-swizzles.ts";
export { checkProgram } from "./rules/check-program.ts";
export * from "./rules/read-ports.ts";
export { stackSize, isPushBeforeBroken } from "./rules/stack.ts";
export type { Rule, Violation } from "./rules/violation.ts";
export { assemble } from "./text/assemble.ts";
export { describeInstruction, similarInstructions, type InstructionDescription } from "./text/describe.ts";
export { disassemble, labelOf, listProgram, type ListingLine } from "./text/disassemble.ts";
