import { CompileError, describeError, resolveTarget } from "@wavesmith/compiler";
import { CommanderError, type Command } from "commander";
import { displayName } from "./files.ts";
import { waveSizeOf, type TargetFlags } from "./flags.ts";
import { createProgram } from "./program.ts";
import { ExitStatus, processTerminal, UsageError, type Terminal } from "./terminal.ts";

/** Runs the command line on `args`, which do not include the program's name, and gives its exit status. */
export async function main(args: readonly string[], terminal: Terminal = processTerminal()): Promise<number> {
  let status = ExitStatus.success;
  let subject = "wavesmith";
  const program = createProgram(terminal, (result) => (status = result));
  program.hook("preAction", (_, command) => {
    checkTarget(command);
    if (command.args.length === 1) subject = displayName(command.args[0]);
  });
  try {
    await program.parseAsync(args, { from: "user" });
    return status;
  } catch (error) {
    // Commander has already printed the help, the version or the mistake.
    if (error instanceof CommanderError) return error.exitCode === 0 ? ExitStatus.success : ExitStatus.usage;
    const isUsage = error instanceof UsageError;
    terminal.report(isUsage ? `error: ${error.message}` : describeError(error, subject));
    if (process.env.WAVESMITH_TRACE) terminal.report(String((error as Error).stack));
    return isUsage ? ExitStatus.usage : ExitStatus.failure;
  }
}

function checkTarget(command: Command): void {
  const flags = command.opts<TargetFlags>();
  if (command.name() === "run" && flags.target === "ir") return;
  try {
    resolveTarget({ target: flags.target, waveSize: waveSizeOf(flags) });
  } catch (error) {
    throw error instanceof CompileError ? new UsageError(error.message) : error;
  }
}
