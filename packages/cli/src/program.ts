/** The commands and their flags. A command's code is loaded when it runs, to keep start-up short. */
import { Command, Option } from "commander";
import {
  append,
  buildFlags,
  dumpFlag,
  integerFrom,
  batchFlags,
  parseWorkgroup,
  splitList,
  withSeveralTargets,
  outputFlag,
  shaderFlags,
  targetFlags,
} from "./flags.ts";
import type { ExitStatus, Terminal } from "./terminal.ts";

const VERSION = "0.1.0";
const SHADER = "SPIR-V (binary or assembly), GLSL or text IR; - is standard input";

/** `finish` is given the status of whichever command runs. */
export function createProgram(terminal: Terminal, finish: (status: ExitStatus) => void): Command {
  const program = new Command("wavesmith")
    .description("A shader compiler for AMD GPUs, with an emulator that checks what it emits.")
    .version(VERSION)
    .exitOverride()
    .configureOutput({ writeOut: terminal.write, writeErr: (text) => terminal.report(text.trimEnd()) });
  const command = (name: string, description: string, options: readonly Option[]): Command =>
    options.reduce((made, option) => made.addOption(option), program.command(name).description(description));

  command("compile", "compile a shader, and print its machine code and statistics", [
    choice("--emit <form>", "what to write", ["asm", "ir", "bin", "elf", "json", "dot"]),
    new Option("--source", "show each source line above the instructions that it became"),
    new Option("--live", "show the registers that are live at each instruction"),
    new Option("--watch", "compile again whenever the file, or one that it includes, changes"),
    dumpFlag(),
    outputFlag(),
    ...withSeveralTargets(shaderFlags()),
  ])
    .argument("<file>", SHADER)
    .action(async (file, flags) =>
      finish(await (await import("./commands/compile.ts")).compileCommand(file, flags, terminal)),
    );

  command("report", "write a web page of a shader's code, registers, control flow and passes", [
    outputFlag(),
    ...withSeveralTargets(shaderFlags()),
  ])
    .argument("<file>", SHADER)
    .action(async (file, flags) =>
      finish(await (await import("./commands/report.ts")).reportCommand(file, flags, terminal)),
    );

  command("stats", "print the statistics of many shaders", [
    choice("--format <format>", "how to print them", ["table", "json", "csv"]),
    new Option("--columns <names>", "the columns to print, with commas between").argParser(splitList),
    new Option("--budget <file>", "fail if a shader passes the limits in this YAML file"),
    ...batchFlags(),
    outputFlag(),
    ...withSeveralTargets(shaderFlags()),
  ])
    .argument("<paths...>", "shaders, or folders to search for them")
    .action(async (paths, flags) =>
      finish(await (await import("./commands/stats.ts")).statsCommand(paths, flags, terminal)),
    );

  command("diff", "compare two runs of `stats --format json`", [
    choice("--format <format>", "how to print the report", ["text", "markdown", "json"]),
    new Option("--by <statistic>", "what ranks the worst and best shaders (default: the first that changed)"),
    new Option("--top <count>", "how many of the worst and best to show")
      .argParser(integerFrom(0))
      .default(5),
    outputFlag(),
  ])
    .argument("<before>", "the earlier statistics; - is standard input")
    .argument("<after>", "the later statistics; - is standard input")
    .action(async (before, after, flags) =>
      finish(await (await import("./commands/diff.ts")).diffCommand(before, after, flags, terminal)),
    );

  command("run", "run AmberScripts on the emulator; --target ir interprets the unoptimised IR", [
    choice("--format <format>", "how to print the results", ["text", "json"]),
    new Option("--seed <number>", "chooses the order of waves").argParser(integerFrom(0, 0xffffffff)),
    new Option("--inexact", "let reciprocals, roots, exp and log err as far as GCN and RDNA hardware may"),
    new Option("--step-limit <count>", "instructions that one RUN may take").argParser(integerFrom(1)),
    new Option("--image <file>", "save the frame that one graphics script draws, as a PNG"),
    new Option("--trace", "print each instruction that one lane of one script runs, with its results"),
    new Option("--lane <index>", "the invocation to trace, by its index in the workgroup (default: 0)")
      .argParser(integerFrom(0))
      .implies({ trace: true }),
    new Option("--workgroup <x,y,z>", "the workgroup to trace, or in a draw the wave (default: 0,0,0)")
      .argParser(parseWorkgroup)
      .implies({ trace: true }),
    ...batchFlags(),
    ...withSeveralTargets(buildFlags()),
  ])
    .argument("<scripts...>", "scripts, or folders to search for them")
    .action(async (paths, flags) =>
      finish(await (await import("./commands/run.ts")).runCommand(paths, flags, terminal)),
    );

  command("opt", "run passes on a shader, and print its text IR", [
    new Option("--pass <name[:options]>", "a pass, `default` or `none`; repeatable").argParser(append),
    new Option("--list", "list the passes and their options"),
    new Option("--raw", "fold nothing while reading SPIR-V"),
    dumpFlag(),
    outputFlag(),
    ...shaderFlags(),
  ])
    .argument("[file]", SHADER)
    .action(async (file, flags) =>
      finish(await (await import("./commands/opt.ts")).optCommand(file, flags, terminal)),
    );

  command("asm", "assemble text in LLVM's syntax to machine code", [outputFlag(), ...targetFlags()])
    .argument("<file>", "assembly; - is standard input")
    .action(async (file, flags) =>
      finish(await (await import("./commands/assembly.ts")).asmCommand(file, flags, terminal)),
    );

  command("disasm", "disassemble machine code", [outputFlag(), ...targetFlags()])
    .argument("<file>", "raw machine code, or an ELF file, which names its own target; - is standard input")
    .action(async (file, flags) =>
      finish(await (await import("./commands/assembly.ts")).disasmCommand(file, flags, terminal)),
    );

  command("isa", "show an instruction's meaning, operands and encodings", [])
    .argument("<name>", "a mnemonic, as any generation spells it")
    .action(async (name) => finish((await import("./commands/isa.ts")).isaCommand(name, terminal)));

  command("targets", "list the chips", [
    choice("--format <format>", "how to print them", ["table", "json"]),
  ]).action(async (flags) => finish((await import("./commands/targets.ts")).targetsCommand(flags, terminal)));
  return program;
}

/** The first choice is the default. */
function choice(flags: string, description: string, choices: readonly string[]): Option {
  return new Option(flags, description).choices(choices).default(choices[0]);
}
