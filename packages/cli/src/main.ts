import { CompileError, targetName } from "@wavesmith/compiler";
import { CommanderError, type Command } from "commander";
import { reportError } from "./excerpt.ts";
import { displayName } from "./files.ts";
import { targetsOf, waveSizeOf, type TargetFlags } from "./flags.ts";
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
    if (isUsage) terminal.report(`error: ${error.message}`);
    else reportError(error, subject, terminal);
    if (process.env.WAVESMITH_TRACE) terminal.report(String((error as Error).stack));
    return isUsage ? ExitStatus.usage : ExitStatus.failure;
  }
}

function checkTarget(command: Command): void {
  const flags = command.opts<TargetFlags>();
  const takesSeveral = command.options.some((option) => option.flags.endsWith("--target <names>"));
  if (flags.target?.includes(",") && !takesSeveral)
    throw new UsageError(`${command.name()} takes one target`);
  const chips = targetsOf(flags).filter((target) => command.name() !== "run" || target !== "ir");
  try {
    for (const target of chips) targetName({ target, waveSize: waveSizeOf(flags) });
  } catch (error) {
    throw error instanceof CompileError ? new UsageError(error.message) : error;
  }
}
