export { listBlockNames, type BlockNames, type MemberName } from "./block-names.ts";
export { listEmbeddedSources, type EmbeddedSource } from "./embedded-sources.ts";
export { isSpirv } from "./module/words.ts";
export type { EntryPoint, ReadOptions, SpecializationValue } from "./options.ts";
export { listEntryPoints, readSpirv } from "./read.ts";
