import type { Terminal } from "./terminal.ts";

export interface Progress {
  /** Counts one more file as done. `print` may write to the terminal, since the bar is off it meanwhile. */
  advance(print?: () => void): void;
  stop(): void;
}

/** A bar for a batch, if messages go to a screen. It leaves nothing behind. */
export async function startProgress(total: number, terminal: Terminal): Promise<Progress> {
  const stream = total > 1 ? (terminal.progressStream?.() as NodeJS.WriteStream | undefined) : undefined;
  if (!stream) return { advance: (print) => print?.(), stop: () => {} };
  const { SingleBar, Presets } = (await import("cli-progress")).default;
  const bar = new SingleBar(
    // Turning line wrap off would outlast a Ctrl-C.
    { stream, format: "{bar} {value}/{total}", barsize: 30, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  let done = 0;
  bar.start(total, done);
  return {
    advance(print) {
      done++;
      if (!print) return bar.update(done);
      bar.stop();
      print();
      bar.start(total, done);
    },
    stop: () => bar.stop(),
  };
}

/** A run that ends sooner shows nothing. */
const QUIET_MS = 1000;
const REDRAW_MS = 200;
const CLEAR_LINE = "\r\x1b[K";

export interface RunProgress {
  readonly update: (steps: number, line: number) => void;
  stop(): void;
}

/** A line that counts a script's instructions, whose total nothing can know beforehand. It leaves nothing behind. */
export function startRunProgress(terminal: Terminal): RunProgress {
  const stream = terminal.progressStream?.();
  let due = Date.now() + QUIET_MS;
  let isShown = false;
  return {
    update(steps, line) {
      if (Date.now() < due) return;
      due = Date.now() + REDRAW_MS;
      isShown = true;
      stream?.write(`${CLEAR_LINE}line ${line}: ${steps.toLocaleString("en")} instructions`);
    },
    stop() {
      if (isShown) stream?.write(CLEAR_LINE);
    },
  };
}
