export { isSpirv, listEntryPoints, readSpirv } from "./read.ts";
export type { EntryPoint, ReadOptions, SpecializationValue } from "./read.ts";
