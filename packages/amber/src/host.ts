import type { SourceTools } from "@wavesmith/compiler";

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** Four bytes for each pixel: red, green, blue and alpha. */
  readonly data: Uint8Array;
}

/** What a script needs from outside itself. `@wavesmith/amber/node` has one for Node. */
export interface ScriptHost {
  readonly tools: SourceTools;
  /** `path` is as the script gives it. A file that cannot be read is a CompileError. */
  readFile(path: string): Promise<Uint8Array>;
  readPng(path: string): Promise<Picture>;
}
