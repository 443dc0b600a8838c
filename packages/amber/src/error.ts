/** Why a script stopped: `fail` when it or a shader is wrong, `unsupported` when it needs something we lack. */
export class ScriptError extends Error {
  override readonly name = "ScriptError";
  readonly status: "fail" | "unsupported";
  /** The script's line, from 1. */
  readonly line: number;

  constructor(status: "fail" | "unsupported", line: number, message: string) {
    super(message);
    this.status = status;
    this.line = line;
  }
}
