/** A place in a source file. Lines and columns count from 1; 0 means unknown. */
export interface SourcePosition {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** `invalid`: the input is wrong. `unsupported`: it is right, but we cannot compile it. `limit`: it is too large. */
export type CompileErrorKind = "invalid" | "unsupported" | "limit";

/** A shader was refused. Any other error from the compiler is a bug in it. */
export class CompileError extends Error {
  override readonly name = "CompileError";
  readonly kind: CompileErrorKind;
  readonly position: SourcePosition | undefined;

  constructor(kind: CompileErrorKind, message: string, position?: SourcePosition) {
    super(message);
    this.kind = kind;
    this.position = position;
  }
}

/** How deep ifs and loops may nest. */
export const MAX_NESTING = 1023;

/** How many instructions a shader may have after inlining. */
export const MAX_INSTRUCTIONS = 2_000_000;
