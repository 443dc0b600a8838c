/**
 * Gives the bundled command an input past each limit, and prints how long the refusal takes and how much memory.
 * A wrong message or status fails, and so does more than 1 GB. An argument picks the cases whose names match it.
 */
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run, temporaryFolder } from "../support/workspace.ts";
import { LIMIT_CASES, type LimitCase } from "./limits/cases.ts";

const MOST_MEGABYTES = 1000;
const PATIENCE_MILLISECONDS = 60_000;
/** The kernel's own figure, since Node's counts the parent's memory at the fork too. */
const REPORT_PEAK = `import { readFileSync } from "node:fs";
  process.on("exit", () => console.error("\\n" + /VmHWM:\\s*(\\d+)/.exec(readFileSync("/proc/self/status"))[1]));`;

const folder = temporaryFolder();

async function isRefused({ name, command, files, message }: LimitCase): Promise<boolean> {
  for (const [file, content] of Object.entries(await files())) writeFileSync(join(folder, file), content);
  const preload = `data:text/javascript,${encodeURIComponent(REPORT_PEAK)}`;
  const args = ["--import", preload, join(ROOT, "dist/cli.js"), ...command.split(" ")];
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: folder,
    encoding: "utf8",
    timeout: PATIENCE_MILLISECONDS,
  });
  const seconds = (performance.now() - start) / 1000;
  const megabytes = (Number(stderr.trim().split("\n").at(-1)) * 1024) / 1e6;
  const output = stdout + stderr;
  const isRight = status === 1 && message.test(output) && megabytes <= MOST_MEGABYTES;
  const figures = `${seconds.toFixed(2).padStart(6)} s ${megabytes.toFixed(0).padStart(5)} MB`;
  console.log(`${isRight ? "ok  " : "FAIL"} ${figures}  ${name}`);
  if (!isRight) console.log(`wavesmith ${command} ended with status ${status}:\n${output.slice(0, 400)}`);
  return isRight;
}

run("pnpm", ["bundle"], ROOT);
const pattern = new RegExp(process.argv[2] ?? "");
for (const limitCase of LIMIT_CASES) {
  if (pattern.test(limitCase.name) && !(await isRefused(limitCase))) process.exitCode = 1;
}
