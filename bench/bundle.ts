/** The benchmark measures what users install: the bundle, not the source. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Library from "../src/node.ts";
import { ROOT } from "../tools/support/workspace.ts";

export const COMMAND = join(ROOT, "dist/cli.js");

export const wavesmith: typeof Library = await import(pathToFileURL(join(ROOT, "dist/node.js")).href);

const REPORT_PEAK = `process.on("exit", () => console.error(process.resourceUsage().maxRSS))`;

/** The most memory that a run of the command keeps resident, in MB. */
export function peakMemory(args: readonly string[]): number {
  const preload = `data:text/javascript,${encodeURIComponent(REPORT_PEAK)}`;
  const { status, stderr } = spawnSync(process.execPath, ["--import", preload, COMMAND, ...args], {
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (status !== 0) throw new Error(`wavesmith ${args[0]} failed:\n${stderr}`);
  return (Number(stderr.trim().split("\n").at(-1)) * 1024) / 1e6;
}
