export * from "../generated/hardware-registers.ts";
export { rawBufferFields, scratchBufferFields, scratchGranule } from "./buffers.ts";
export { fieldPosition, packDescriptor, packRegister, unpackDescriptor, unpackRegister } from "./register.ts";
export type { FieldPosition, FieldValues, HardwareRegister } from "./register.ts";
export { avoidHazards, type HazardBlock } from "./avoid-hazards.ts";
export { InstructionFacts } from "./facts.ts";
export { HazardTracker, type Violation } from "./hazard-tracker.ts";
export {
  dependencyBits,
  packDelays,
  hardwareRegisterBits,
  isReleaseMessage,
  namedValues,
  packHardwareRegisterAccess,
  type HardwareRegisterBits,
} from "./immediates.ts";
export { dualForm, type DualForm } from "./dual-forms.ts";
