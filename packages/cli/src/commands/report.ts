import { reportPage } from "@wavesmith/report";
import { readInput, writeOutput } from "../files.ts";
import { targetsOf, type FileFlags } from "../flags.ts";
import { loadShader, reportTimings } from "../shaders.ts";
import { ExitStatus, UsageError, type Terminal } from "../terminal.ts";

export async function reportCommand(path: string, flags: FileFlags, terminal: Terminal): Promise<ExitStatus> {
  if (flags.output === undefined && terminal.isScreen())
    throw new UsageError("the report is a web page: give -o FILE");
  const { input, options, files } = await loadShader(path, await readInput(path, terminal), flags);
  const targets = targetsOf(flags).map((target) => ({ target }));
  await writeOutput(await reportPage(input, options, targets), files, flags, terminal);
  reportTimings(options.timings, terminal);
  return ExitStatus.success;
}
