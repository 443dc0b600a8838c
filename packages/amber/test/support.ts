import { runScript, type RunOptions } from "@wavesmith/amber";
import { folderHost } from "@wavesmith/amber/node";
import { cachingTools } from "../../../test/tools.ts";

type Options = Partial<RunOptions> & { folder?: string };

/** Runs `body` as a script whose first line it follows. */
export function run(body: string, options: Options = {}) {
  const host = folderHost(options.folder ?? ".", cachingTools);
  return runScript(`#!amber\n${body}`, { file: "t", target: "ir", host, ...options });
}

/** Gives `pass`, or the status and the message. */
export async function outcome(body: string, options: Options = {}) {
  const { status, message } = await run(body, options);
  return status === "pass" ? status : `${status} ${message}`;
}
