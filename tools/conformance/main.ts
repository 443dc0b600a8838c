/** Runs the Khronos conformance scripts that scripts.tsv lists, and prints a table by folder. */
import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { ScriptResult } from "@wavesmith/amber";
import { Command, Option } from "commander";
import Tinypool from "tinypool";
import { integerFrom, jobsFlag } from "../../packages/cli/src/flags.ts";
import { formatTable } from "../../packages/cli/src/table.ts";
import { producerFlag, type Producer } from "../support/producers.ts";
import { configurations, describeConfiguration, targetFlag, waveFlag } from "../support/targets.ts";
import type { Configuration, ConfigurationFlags } from "../support/targets.ts";
import runJob from "./worker.ts";

interface Flags extends ConfigurationFlags {
  readonly kind: "compute" | "graphics" | "all";
  readonly filter?: RegExp;
  readonly jobs: number;
  readonly seed?: number;
  readonly inexact?: boolean;
  readonly maxVgprs?: number;
  readonly validate?: boolean;
  readonly producer?: Producer;
}

/** Where the scripts lie in a checkout of VK-GL-CTS. */
const DATA_FOLDER = "external/vulkancts/data/vulkan/amber";

const program = new Command("conformance")
  .argument("<folder>", `a checkout of VK-GL-CTS, or its ${DATA_FOLDER}`)
  .addOption(targetFlag("gfx1030"))
  .addOption(waveFlag("64"))
  .addOption(jobsFlag())
  .addOption(producerFlag())
  .addOption(
    new Option("--kind <kind>", "which scripts").choices(["compute", "graphics", "all"]).default("compute"),
  )
  .option("--filter <pattern>", "only scripts whose path matches", (text) => new RegExp(text))
  .option("--seed <number>", "chooses the order of waves", integerFrom(0))
  .option("--inexact", "let approximate instructions err as far as hardware may")
  .option("--max-vgprs <count>", "spill rather than use more vector registers", integerFrom(1))
  .option("--validate", "check the program after every step")
  .parse();
const flags = program.opts<Flags>();
const given = resolve(process.env.INIT_CWD ?? ".", program.args[0]);
const folder = existsSync(join(given, DATA_FOLDER)) ? join(given, DATA_FOLDER) : given;

const scripts = listScripts();
const columns = configurations(flags);
if (scripts.length === 0 || columns.length === 0) program.error("error: these flags leave nothing to run");
if (!scripts.some((script) => existsSync(join(folder, script))))
  program.error(`error: no scripts in ${folder}`);

// The TypeScript loader reaches other processes, but not other threads.
const filename = new URL("./worker.ts", import.meta.url).href;
const pool =
  flags.jobs > 1 ? new Tinypool({ filename, runtime: "child_process", maxThreads: flags.jobs }) : undefined;
const results: ScriptResult[][] = [];
for (const configuration of columns) results.push(await runAll(configuration));
await pool?.destroy();

process.stdout.write(tabulate());
const all = results.flat();
const failed = count(all, "fail");
console.log(`\n${count(all, "pass")} passed, ${failed} failed, ${count(all, "unsupported")} skipped`);
process.exitCode = failed > 0 ? 1 : 0;

function listScripts(): string[] {
  const lines = readFileSync(new URL("./scripts.tsv", import.meta.url), "utf8")
    .trim()
    .split(/\r?\n/);
  return lines
    .map((line) => line.split("\t"))
    .filter(
      ([kind, path]) => (flags.kind === "all" || flags.kind === kind) && (flags.filter?.test(path) ?? true),
    )
    .map(([, path]) => path);
}

async function runAll(configuration: Configuration): Promise<ScriptResult[]> {
  const { seed, inexact, validate, maxVgprs, producer } = flags;
  const jobs = scripts.map((script) => ({
    ...configuration,
    seed,
    inexact,
    validate,
    maxVgprs,
    producer,
    file: join(folder, script),
  }));
  const started = pool && jobs.map((job): Promise<ScriptResult> => pool.run(job));
  const finished: ScriptResult[] = [];
  for (const [index, job] of jobs.entries()) {
    const result = await (started?.[index] ?? runJob(job));
    finished.push(result);
    if (result.status === "pass") continue;
    const [firstFault] = result.message.replaceAll(`${folder}/`, "").split("\n");
    console.error(`${result.status} on ${describeConfiguration(configuration)}: ${firstFault}`);
  }
  return finished;
}

function count(some: readonly ScriptResult[], status: ScriptResult["status"]): number {
  return some.filter((result) => result.status === status).length;
}

function tabulate(): string {
  const row = (name: string, includes: (script: string) => boolean): (string | number)[] => {
    const cells = results.map((column) => summarise(column.filter((_, index) => includes(scripts[index]))));
    return [name, scripts.filter(includes).length, ...cells];
  };
  const folders = [...new Set(scripts.map(dirname))];
  const rows = folders.map((name) => row(name, (script) => dirname(script) === name));
  const heading = ["folder", "scripts", ...columns.map(describeConfiguration)];
  return formatTable(heading, [...rows, row("total", () => true)]);
}

/** The number that pass, then any that do not. */
function summarise(some: readonly ScriptResult[]): string {
  const others = (["fail", "unsupported"] as const)
    .filter((status) => count(some, status) > 0)
    .map((status) => `${count(some, status)} ${status}`);
  return `${count(some, "pass")}${others.length > 0 ? ` (${others.join(", ")})` : ""}`;
}
