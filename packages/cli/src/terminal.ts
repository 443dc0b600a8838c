/** Where the command line reads and writes. Results go to `write`, and everything else to `report`. */
export interface Terminal {
  input(): AsyncIterable<Uint8Array>;
  write(data: string | Uint8Array): void;
  report(line: string): void;
  /** Whether results go to a screen, where bytes would be noise. */
  readonly isScreen: () => boolean;
  /** Without this, nothing has colour. */
  readonly hasColours?: (stream: "results" | "messages") => boolean;
  /** The screen that messages go to, if they go to one. A batch draws its progress there. */
  readonly progressStream?: () => ProgressStream | undefined;
  /** Ends `--watch`. */
  readonly signal?: AbortSignal;
}

/** As much of a `tty.WriteStream` as a progress bar needs. */
export interface ProgressStream {
  readonly isTTY: boolean;
  write(text: string): boolean;
}

export enum ExitStatus {
  success = 0,
  /** A shader, a script or a file was at fault. */
  failure = 1,
  usage = 2,
}

/** The command was asked for wrongly. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}

/** The process's own streams. Node creates each on first use, which takes time, so none is touched early. */
export function processTerminal(): Terminal {
  let isWatched = false;
  return {
    input: () => process.stdin,
    write(data) {
      if (!isWatched) process.stdout.on("error", stopOnOutputError);
      isWatched = true;
      process.stdout.write(data);
    },
    report: (line) => console.error("%s", line),
    isScreen: () => process.stdout.isTTY,
    hasColours(name) {
      const stream = name === "results" ? process.stdout : process.stderr;
      return stream.isTTY && stream.hasColors();
    },
    progressStream: () => (process.stderr.isTTY ? process.stderr : undefined),
  };
}

function stopOnOutputError(error: NodeJS.ErrnoException): void {
  // A reader such as `head` has all that it wanted.
  if (error.code === "EPIPE") process.exit();
  console.error(`wavesmith: cannot write to standard output: ${error.message}`);
  process.exit(ExitStatus.failure);
}
