import { CompileError, type CompileErrorKind } from "@wavesmith/ir";

/** An error about a file as a whole. */
export function fileError(kind: CompileErrorKind, message: string, file: string | undefined): CompileError {
  return new CompileError(kind, message, file === undefined ? undefined : { file, line: 0, column: 0 });
}

/** `file:line:column: cause`, with as much of the place as is known. `file` serves when the error names none. */
export function describeError(error: unknown, file?: string): string {
  const isRefusal = error instanceof CompileError;
  const position = isRefusal ? error.position : undefined;
  const place = [position?.file || file, position?.line, position?.column].filter(Boolean).join(":");
  const cause = error instanceof Error ? error.message : String(error);
  const message = isRefusal ? cause : `internal error, a fault in wavesmith: ${cause}`;
  return place === "" ? message : `${place}: ${message}`;
}
