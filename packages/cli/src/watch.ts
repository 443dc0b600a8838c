/** Does some work again whenever a file that it read changes. */
import { unwatchFile, watchFile, type Stats } from "node:fs";
import { displayName } from "./files.ts";
import { reportError } from "./excerpt.ts";
import { ExitStatus, UsageError, type Terminal } from "./terminal.ts";

/** Polling sees a file that an editor saves by renaming, one that does not exist yet, and one on a shared drive. */
const POLL_MILLISECONDS = 100;

/** `work` names each file to `watch` before it reads it. Only a signal, or wrong usage, ends this. */
export async function watchLoop(
  path: string,
  work: (watch: (file: string) => void) => Promise<void>,
  terminal: Terminal,
): Promise<ExitStatus> {
  const watched = new Set<string>();
  let wake = (): void => {};
  const onChange = (now: Stats, before: Stats): void => {
    if (now.mtimeMs !== 0 || before.mtimeMs !== 0) wake();
  };
  const watch = (file: string): void => {
    if (!watched.has(file)) watchFile(file, { interval: POLL_MILLISECONDS }, onChange);
    watched.add(file);
  };
  terminal.signal?.addEventListener("abort", () => wake());
  try {
    while (!terminal.signal?.aborted) {
      const changed = new Promise<void>((resolve) => (wake = resolve));
      watch(path);
      await work(watch).catch((error) => {
        if (error instanceof UsageError) throw error;
        reportError(error, displayName(path), terminal);
      });
      terminal.report("watching for changes; Ctrl-C stops");
      await changed;
    }
    return ExitStatus.success;
  } finally {
    for (const file of watched) unwatchFile(file, onChange);
  }
}
