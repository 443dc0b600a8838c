import {
  analyse,
  compile,
  CompileError,
  optimise,
  resolveR600Target,
  type AnalysedShader,
  type AnalyseOptions,
  type CompiledShader,
  type ShaderInput,
} from "@wavesmith/compiler";
import { printShader } from "@wavesmith/ir";
import { writeElf } from "@wavesmith/isa";
import { resultPaint } from "../colour.ts";
import { namingTarget } from "../excerpt.ts";
import { displayName, readInput, STANDARD_STREAM, writeOutput } from "../files.ts";
import { targetsOf, type DumpFlags, type FileFlags } from "../flags.ts";
import {
  annotatedListing,
  assemblyOf,
  plainListing,
  statisticsComment,
  type Annotations,
} from "../listing.ts";
import { loadShader, passDumper, reportTimings } from "../shaders.ts";
import { formatJson, formatTable, printable } from "../table.ts";
import { ExitStatus, UsageError, type Terminal } from "../terminal.ts";

export interface CompileFlags extends FileFlags, DumpFlags, Annotations {
  readonly emit: "asm" | "ir" | "bin" | "elf" | "json" | "dot";
  readonly watch?: boolean;
}

interface Emitted {
  readonly output: string | Uint8Array;
  /** One for each target, unless the output is IR. */
  readonly shaders: readonly CompiledShader[];
}

const CLEAR_SCREEN = "\x1b[2J\x1b[H";

export async function compileCommand(
  path: string,
  flags: CompileFlags,
  terminal: Terminal,
): Promise<ExitStatus> {
  checkUsage(path, flags);
  if (!flags.watch) {
    await compileOnce(path, flags, terminal);
    return ExitStatus.success;
  }
  const { watchLoop } = await import("../watch.ts");
  let previous: readonly CompiledShader[] = [];
  const compileAgain = async (watch: (file: string) => void): Promise<void> => {
    if (terminal.isScreen()) terminal.write(CLEAR_SCREEN);
    const shaders = await compileOnce(path, flags, terminal, watch);
    previous.forEach((before, index) => terminal.report(describeChanges(before, shaders[index])));
    previous = shaders;
  };
  return watchLoop(path, compileAgain, terminal);
}

function checkUsage(path: string, flags: CompileFlags): void {
  const { emit, source, live, watch } = flags;
  if (watch && path === STANDARD_STREAM) throw new UsageError("--watch needs a file, not standard input");
  if ((source || live) && emit !== "asm" && emit !== "json") {
    throw new UsageError(`--source and --live annotate assembly, not --emit ${emit}`);
  }
  if (emit === "elf" && targetsOf(flags).some((target) => resolveR600Target({ target }))) {
    throw new UsageError(
      "--emit elf is for GCN and RDNA; for the R600 family, use --emit bin or --emit json",
    );
  }
  if (targetsOf(flags).length > 1 && emit !== "asm" && emit !== "json") {
    throw new UsageError(`--emit ${emit} takes one target`);
  }
}

async function compileOnce(
  path: string,
  flags: CompileFlags,
  terminal: Terminal,
  watch?: (file: string) => void,
): Promise<readonly CompiledShader[]> {
  const { input, options, files } = await loadShader(path, await readInput(path, terminal), flags, watch);
  const dumping = { ...options, afterPass: passDumper(flags, terminal) };
  const { output, shaders } = await emit(input, dumping, flags, terminal);
  await writeOutput(output, files, flags, terminal);
  if (flags.source && shaders.some(({ binary }) => binary.sourceMap.length === 0)) {
    const remedy = "build it with glslangValidator -g, dxc -fspv-debug=line or slangc -g";
    terminal.report(printable(`${displayName(path)}: no instruction has a source line; ${remedy}`));
  }
  reportTimings(options.timings, terminal);
  return shaders;
}

async function emit(
  input: ShaderInput,
  options: AnalyseOptions,
  flags: CompileFlags,
  terminal: Terminal,
): Promise<Emitted> {
  if (flags.emit === "ir") return { output: printShader(optimise(input, options)), shaders: [] };
  if (flags.emit === "bin" || flags.emit === "elf") {
    const shader = compile(input, options);
    return { output: flags.emit === "bin" ? shader.code : writeElf(shader.binary), shaders: [shader] };
  }
  if (flags.emit === "dot") {
    const shader = analyse(input, options);
    return { output: (await import("@wavesmith/report")).controlFlowDot(shader.analysis), shaders: [shader] };
  }
  if (flags.emit === "json") {
    const shaders = forEachTarget(options, (choice) => analyse(input, choice));
    const objects = shaders.map((shader) => jsonOf(shader, options.file));
    return { output: formatJson(objects.length === 1 ? objects[0] : objects), shaders };
  }
  const paint = resultPaint(flags, terminal);
  const listed = forEachTarget(options, (choice) => {
    const analysed = flags.source || flags.live ? analyse(input, choice) : undefined;
    const shader = analysed ?? compile(input, { ...choice, inspect: true });
    if (flags.live && !shader.inspection) {
      throw new CompileError("unsupported", `--live is not supported on ${shader.binary.target}`);
    }
    const code = analysed ? annotatedListing(analysed.analysis, flags, paint) : plainListing(shader, paint);
    return { shader, text: `${code}\n${statisticsComment(shader, paint)}` };
  });
  const shaders = listed.map(({ shader }) => shader);
  if (listed.length === 1) return { output: listed[0].text, shaders };
  const sections = listed.map(
    ({ shader, text }) => `${paint("bold", `; ==== ${shader.binary.target}`)}\n${text}\n`,
  );
  return { output: sections.join("") + comparisonComment(shaders), shaders };
}

/** With several targets, an error says which one it is about. */
function forEachTarget<Result>(options: AnalyseOptions, work: (choice: AnalyseOptions) => Result): Result[] {
  const targets = targetsOf(options);
  return targets.map((target) => {
    try {
      return work({ ...options, target });
    } catch (error) {
      if (targets.length === 1 || !(error instanceof CompileError)) throw error;
      throw new CompileError(error.kind, namingTarget(error.message, target), error.position);
    }
  });
}

function jsonOf(shader: AnalysedShader, file: string | undefined): object {
  const { registers, layout, sourceMap } = shader.binary;
  const { target, stage, stats, ...analysis } = shader.analysis;
  const code = Buffer.from(shader.code).toString("hex");
  return {
    file,
    target,
    stage,
    stats,
    registers,
    layout,
    sourceMap,
    code,
    assembly: assemblyOf(shader),
    ...analysis,
  };
}

function comparisonComment(shaders: readonly CompiledShader[]): string {
  const columns = shaders.map(({ stats }) => new Map<string, number>(Object.entries(stats)));
  const names = new Set(columns.flatMap((column) => [...column.keys()]));
  const rows = [...names].map((name) => [name, ...columns.map((column) => column.get(name) ?? "")]);
  return formatTable(["", ...shaders.map(({ binary }) => binary.target)], rows).replace(/^(?=.)/gm, "; ");
}

function describeChanges(before: CompiledShader, after: CompiledShader): string {
  const earlier = new Map(Object.entries(before.stats));
  const changes = Object.entries(after.stats)
    .filter(([name, value]) => earlier.get(name) !== value)
    .map(([name, value]) => `${name} ${earlier.get(name)} -> ${value}`);
  return `${after.binary.target}: ${changes.join(", ") || "no statistic changed"}`;
}
