/** A place in a file under defs/. Lines and columns count from 1. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

export interface Diagnostic extends Place {
  readonly message: string;
}

export function formatDiagnostic({ file, line, column, message }: Diagnostic): string {
  return `defs/${file}:${line}:${column}: ${message}`;
}

/** In order of place, and each once. */
export function formatDiagnostics(diagnostics: readonly Diagnostic[]): string[] {
  return [...new Set(diagnostics.toSorted(byPlace).map(formatDiagnostic))];
}

function byPlace(left: Place, right: Place): number {
  return left.file.localeCompare(right.file, "en") || left.line - right.line || left.column - right.column;
}
