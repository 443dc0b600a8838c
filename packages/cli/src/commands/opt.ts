import { applyPasses, passOptions, readShader, targetPipeline } from "@wavesmith/compiler";
import { printShader } from "@wavesmith/ir";
import { ALL_PASSES, describePass, parsePass, PassUsageError } from "@wavesmith/passes";
import { readInput, writeOutput } from "../files.ts";
import { waveSizeOf, type DumpFlags, type FileFlags } from "../flags.ts";
import { loadShader, passDumper, reportTimings } from "../shaders.ts";
import { ExitStatus, UsageError, type Terminal } from "../terminal.ts";

export interface OptFlags extends FileFlags, DumpFlags {
  readonly pass?: string[];
  readonly list?: boolean;
  readonly raw?: boolean;
}

/** As a pass's name, the whole default pipeline, and no pass at all. */
const DEFAULT_PIPELINE = "default";
const NO_PASS = "none";

export async function optCommand(
  path: string | undefined,
  flags: OptFlags,
  terminal: Terminal,
): Promise<ExitStatus> {
  if (flags.list) {
    await writeOutput(ALL_PASSES.map((pass) => `${describePass(pass)}\n`).join(""), [], flags, terminal);
    return ExitStatus.success;
  }
  if (path === undefined) throw new UsageError("opt needs a file, or --list");
  try {
    const choice = { target: flags.target, waveSize: waveSizeOf(flags) };
    const target = passOptions(choice);
    const pipeline = (flags.pass ?? [DEFAULT_PIPELINE])
      .filter((name) => name !== NO_PASS)
      .flatMap((name) => (name === DEFAULT_PIPELINE ? targetPipeline(choice) : [parsePass(name, target)]));
    const { input, options, files } = await loadShader(path, await readInput(path, terminal), flags);
    const shader = readShader(input, { ...options, raw: flags.raw });
    applyPasses(shader, pipeline, { ...options, afterPass: passDumper(flags, terminal) });
    await writeOutput(printShader(shader), files, flags, terminal);
    reportTimings(options.timings, terminal);
    return ExitStatus.success;
  } catch (error) {
    throw error instanceof PassUsageError ? new UsageError(error.message) : error;
  }
}
