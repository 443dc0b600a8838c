import { runScript, type RunOptions } from "@wavesmith/amber";
import { folderHost } from "@wavesmith/amber/node";
import { sourceTools } from "@wavesmith/compiler/node";

/** Runs `body` as a script whose first line it follows, and gives `pass` or the status and the message. */
export async function outcome(body: string, options: Partial<RunOptions> & { folder?: string } = {}) {
  const host = folderHost(options.folder ?? ".", sourceTools("wasm"));
  const { status, message } = await runScript(`#!amber\n${body}`, {
    file: "t",
    target: "ir",
    host,
    ...options,
  });
  return status === "pass" ? status : `${status} ${message}`;
}
