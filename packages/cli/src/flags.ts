/** The flags that several commands share, and the values that they become. */
import { DEFAULT_TARGET, SPIRV_VERSIONS, type SpirvVersion, type StageName } from "@wavesmith/compiler";
import { TOOL_CHOICES, type ToolChoice } from "@wavesmith/compiler/node";
import { Stage } from "@wavesmith/ir";
import { InvalidArgumentError, Option } from "commander";
import type { OutputOptions } from "./files.ts";

export interface TargetFlags {
  /** Several have commas between them, in the commands that take several. */
  readonly target?: string;
  readonly wave?: "32" | "64";
}

export interface BuildFlags extends TargetFlags {
  readonly validate?: boolean;
  readonly maxVgprs?: number;
  readonly tools: ToolChoice;
}

export interface ShaderFlags extends BuildFlags {
  readonly entry?: string;
  readonly stage?: StageName;
  readonly spec?: Record<number, number | bigint | boolean>;
  readonly define?: Record<string, string>;
  readonly include?: string[];
  readonly spirvVersion?: SpirvVersion;
  readonly timePasses?: boolean;
}

export interface Shard {
  /** From 1 to `count`. */
  readonly index: number;
  readonly count: number;
}

export interface BatchFlags {
  readonly jobs: number;
  readonly shard?: Shard;
}

export interface DumpFlags {
  readonly dumpPasses?: boolean;
}

export type FileFlags = ShaderFlags & OutputOptions;

export function waveSizeOf({ wave }: TargetFlags): 32 | 64 | undefined {
  return wave && (wave === "32" ? 32 : 64);
}

/** Never empty. */
export function targetsOf({ target = DEFAULT_TARGET }: Pick<TargetFlags, "target">): string[] {
  return [...new Set(splitList(target))];
}

/** The same flags, with a `--target` that takes a list. */
export function withSeveralTargets(options: readonly Option[]): Option[] {
  const several = new Option(
    "-t, --target <names>",
    `chips, with commas between; see \`wavesmith targets\` (default: ${DEFAULT_TARGET})`,
  );
  return options.map((option) => (option.long === several.long ? several : option));
}

export function targetFlags(): Option[] {
  return [
    new Option("-t, --target <name>", `the chip; see \`wavesmith targets\` (default: ${DEFAULT_TARGET})`),
    new Option("--wave <size>", "lanes in a wave (default: 64)").choices(["32", "64"]),
  ];
}

export function buildFlags(): Option[] {
  return [
    ...targetFlags(),
    new Option("--validate", "check the program after every step"),
    new Option("--max-vgprs <count>", "spill rather than use more vector registers").argParser(
      integerFrom(1),
    ),
    new Option("--tools <which>", "glslang and spirv-as: those on PATH, or the built-in WebAssembly")
      .choices(TOOL_CHOICES)
      .default("auto"),
  ];
}

export function shaderFlags(): Option[] {
  const stages = Object.values(Stage).filter((name) => typeof name === "string");
  return [
    ...buildFlags(),
    new Option("--entry <name>", "the entry point, in a module that has several"),
    new Option("--stage <stage>", "the stage, where the input does not say").choices(stages),
    new Option("--spec <id=value>", "set a specialization constant; repeatable").argParser(addSpecialization),
    new Option("-D, --define <name[=value]>", "define a GLSL macro; repeatable").argParser(addDefine),
    new Option("-I, --include <folder>", "look here for #include; repeatable").argParser(append),
    new Option("--spirv-version <version>", "what GLSL is compiled to (default: 1.3)").choices(
      SPIRV_VERSIONS,
    ),
    new Option("--time-passes", "print the time of each step to standard error"),
  ];
}

export function outputFlag(): Option {
  return new Option("-o, --output <file>", "write here instead of to standard output");
}

export function dumpFlag(): Option {
  return new Option("--dump-passes", "print the program after each step to standard error");
}

export function jobsFlag(): Option {
  return new Option("-j, --jobs <count>", "files to work on at once")
    .argParser(integerFrom(1, 256))
    .default(1);
}

export function batchFlags(): Option[] {
  return [
    jobsFlag(),
    new Option("--shard <i/n>", "take part I of N of the files, such as 2/4").argParser(parseShard),
  ];
}

export function splitList(text: string): string[] {
  return text.split(",").map((item) => item.trim());
}

export function parseWorkgroup(text: string): [number, number, number] {
  const [, x, y = 0, z = 0] = /^(\d+)(?:,(\d+)(?:,(\d+))?)?$/.exec(text) ?? [];
  if (x === undefined) throw new InvalidArgumentError("It must be X, X,Y or X,Y,Z.");
  return [Number(x), Number(y), Number(z)];
}

function parseShard(text: string): Shard {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("It must be I/N, with I from 1 to N.");
}

export function integerFrom(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = text.trim() === "" ? NaN : Number(text);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}

export function append(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

function addDefine(text: string, earlier: ShaderFlags["define"]): ShaderFlags["define"] {
  const [, name, value = "1"] = /^([A-Za-z_]\w*(?:\([\w, ]*\))?)(?:=(.*))?$/.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("It must be NAME or NAME=VALUE.");
  return { ...earlier, [name]: value };
}

function addSpecialization(text: string, earlier: ShaderFlags["spec"]): ShaderFlags["spec"] {
  const [, id, word] = /^(\d+)=(\S+)$/.exec(text) ?? [];
  const value = word === "true" || word === "false" ? word === "true" : Number(word);
  if (Number.isNaN(value))
    throw new InvalidArgumentError("It must be ID=VALUE, with a number, true or false.");
  const isWide = /^(-?\d+|0x[\da-f]+)$/i.test(word) && !Number.isSafeInteger(value);
  return { ...earlier, [id]: isWide ? BigInt(word) : value };
}
