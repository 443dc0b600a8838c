/** The outside tools that turn text into SPIR-V. `@wavesmith/compiler/node` has them for Node. */
import type { Stage } from "@wavesmith/ir";
import type { SourceText } from "./analysis/types.ts";

export const SPIRV_VERSIONS = ["1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"] as const;
export type SpirvVersion = (typeof SPIRV_VERSIONS)[number];

export type StageName = keyof typeof Stage;

export interface SpirvOptions {
  /** The source's name, for messages and line information. */
  readonly file?: string;
  /** The version to produce; by default 1.3, or the first that has the stage. */
  readonly spirvVersion?: SpirvVersion;
}

/** Finds the file that `#include` names. `includers` are the included files that are open, the innermost first. */
export type IncludeFinder = (name: string, includers: readonly string[]) => SourceText | undefined;

export interface GlslOptions extends SpirvOptions {
  /** By default, what the source or its file's name says. */
  readonly stage?: StageName;
  readonly defines?: Readonly<Record<string, string>>;
  /** Where `#include` looks. */
  readonly includeFolders?: readonly string[];
  /** Replaces the search of `includeFolders`. */
  readonly findInclude?: IncludeFinder;
}

/** Both reject with a CompileError that has the place of the first mistake. */
export interface SourceTools {
  compileGlsl(text: string, options: GlslOptions): Promise<Uint8Array>;
  assembleSpirv(text: string, options: SpirvOptions): Promise<Uint8Array>;
}
