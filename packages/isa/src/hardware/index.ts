export * from "../generated/hardware-registers.ts";
export { rawBufferFields, scratchBufferFields, scratchGranule } from "./buffers.ts";
export { fieldPosition, packDescriptor, packRegister, unpackDescriptor, unpackRegister } from "./register.ts";
export type { FieldPosition, FieldValues, HardwareRegister } from "./register.ts";
