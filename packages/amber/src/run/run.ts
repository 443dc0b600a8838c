import { CompileError, describeError } from "@wavesmith/compiler";
import { Bindings, DEFAULT_STEP_LIMIT, EmulatorError } from "@wavesmith/emulator";
import type { Dispatch, FaultPlace, RunStatistics, Trace } from "@wavesmith/emulator";
import { ScriptError } from "../error.ts";
import type { Picture } from "../host.ts";
import { parseScript } from "../parse/script.ts";
import type { AttachedShader, Command, Located, Pipeline, Script } from "../script.ts";
import { Buffers } from "./buffers.ts";
import { checkRequirements, deviceFor, type Device } from "./device.ts";
import { Draws } from "./draws.ts";
import { checkBuffers, checkColor, checkValues } from "./expect.ts";
import { Framebuffers } from "./framebuffers.ts";
import { Programs, type ProgramOptions } from "./programs.ts";

export interface RunOptions extends ProgramOptions {
  /** The script's name, for messages. */
  readonly file?: string;
  /** A chip, or `ir` to interpret the shaders as they were read, with no optimisation. */
  readonly target?: string;
  readonly waveSize?: 32 | 64;
  /** Chooses the order in which waves interleave. */
  readonly seed?: number;
  /** The most instructions that one RUN may take. */
  readonly stepLimit?: number;
  /** Makes GCN and RDNA's approximate instructions as wrong as they may be, in a direction that `seed` chooses. */
  readonly inexact?: boolean;
  /** Asks for the result's `frame`. */
  readonly keepFrame?: boolean;
  /** Follows one lane through every RUN. Lines of a shader that the script holds are the script's. */
  readonly trace?: Trace;
  /** Is told now and then how many instructions the script has run, and the line of the command that is running. */
  readonly onProgress?: (steps: number, line: number) => void;
}

export interface ScriptResult {
  readonly status: "pass" | "fail" | "unsupported";
  /** Empty for a pass. Otherwise a line for each fault, as `file:line: cause`. */
  readonly message: string;
  /** Instructions run, each counted once for its whole wave. */
  readonly steps: number;
  /** With `keepFrame`: the lowest colour attachment of the last draw or clear, if there was one. */
  readonly frame?: Picture;
}

/** What dispatches and draws have in common. */
type Launch = Omit<Dispatch, "workgroups">;

const MOST_FAULTS = 10;

/** Runs an AmberScript. Whatever is wrong with the script or its shaders is in the result. */
export async function runScript(text: string, options: RunOptions): Promise<ScriptResult> {
  const runner = new Runner(deviceFor(options), options);
  try {
    await runner.run(parseScript(text));
  } catch (error) {
    if (!(error instanceof ScriptError)) throw error;
    runner.faults.push(error);
  }
  const { file, faults, steps } = runner;
  const message = faults.map((fault) => `${file}:${fault.line}: ${fault.message}`).join("\n");
  const frame = options.keepFrame ? runner.framebuffers.lastFrame() : undefined;
  return { status: faults[0]?.status ?? "pass", message, steps, ...(frame && { frame }) };
}

class Runner {
  /** A failed expectation does not stop the script, so that one run shows several. */
  readonly faults: ScriptError[] = [];
  steps = 0;
  readonly file: string;
  private readonly device: Device;
  private readonly options: RunOptions;
  private readonly buffers = new Buffers();
  readonly framebuffers = new Framebuffers(this.buffers);
  private readonly draws = new Draws(this.buffers);

  constructor(device: Device, options: RunOptions) {
    this.file = options.file ?? "script";
    this.device = device;
    this.options = options;
  }

  async run(script: Script): Promise<void> {
    checkRequirements(script, this.device);
    const programs = new Programs(script, this.device, this.options);
    for (const buffer of script.buffers.values()) {
      await at(buffer, () => this.buffers.create(buffer, this.options.host));
    }
    for (const buffer of script.buffers.values()) await at(buffer, () => this.buffers.fill(buffer));
    for (const pipeline of script.pipelines.values()) await at(pipeline, () => programs.create(pipeline));
    await this.runCommands(script.commands, programs);
  }

  private async runCommands(commands: readonly Command[], programs: Programs): Promise<void> {
    for (const command of commands) {
      if (this.faults.length >= MOST_FAULTS) return;
      const fault = await at(command, () => this.runCommand(command, programs));
      if (fault) this.faults.push(new ScriptError("fail", command.line, fault));
    }
  }

  /** Returns what is wrong, if the command is an expectation that is not met. */
  private async runCommand(command: Command, programs: Programs): Promise<string | undefined> {
    const { buffers, framebuffers, draws } = this;
    switch (command.kind) {
      case "expect-values":
        return checkValues(buffers.get(command.buffer), command);
      case "expect-color":
        return checkColor(buffers.get(command.buffer), command);
      case "expect-buffer":
        return checkBuffers(buffers.get(command.buffer), buffers.get(command.wanted), command);
      case "copy":
        buffers.copy(command);
        break;
      case "run": {
        const { pipeline, workgroups } = command;
        await this.launch(command, (launch) =>
          programs.compute(pipeline).dispatch({ ...launch, workgroups }),
        );
        break;
      }
      case "draw-area":
      case "draw-array": {
        const { pipeline } = command;
        const draw = { ...draws.describe(command), framebuffer: framebuffers.use(pipeline) };
        await this.launch(command, (launch) => programs.graphics(pipeline).draw({ ...launch, ...draw }));
        break;
      }
      case "set-clear-values":
        framebuffers.setClearValues(command);
        break;
      case "clear":
        framebuffers.clear(command.pipeline);
        break;
      case "repeat":
        for (let round = 0; round < command.count && this.faults.length === 0; round++) {
          await this.runCommands(command.commands, programs);
        }
        break;
    }
    return undefined;
  }

  private async launch(
    { pipeline, line }: Located & { pipeline: Pipeline },
    run: (launch: Launch) => RunStatistics,
  ): Promise<void> {
    const { buffers } = this;
    const { seed, inexact, stepLimit = DEFAULT_STEP_LIMIT } = this.options;
    const bindings = new Bindings();
    for (const binding of pipeline.bindings) await at(binding, () => buffers.bind(bindings, binding));
    const pushConstants = pipeline.pushConstants && buffers.get(pipeline.pushConstants).storage.bytes;
    const trace = this.traceOf(pipeline);
    const onProgress = ({ steps }: RunStatistics): void =>
      this.options.onProgress?.(this.steps + steps, line);
    try {
      this.steps += run({
        memory: buffers.memory,
        bindings,
        pushConstants,
        seed,
        inexact,
        stepLimit,
        trace,
        onProgress,
      }).steps;
    } catch (error) {
      if (!(error instanceof EmulatorError)) throw error;
      throw new EmulatorError(error.kind, error.reason, this.placeInScript(error.place, pipeline));
    }
  }

  private traceOf(pipeline: Pipeline): Trace | undefined {
    const { trace } = this.options;
    return trace && { ...trace, report: (step) => trace.report(this.placeInScript(step, pipeline)) };
  }

  /** The emulator counts lines from the top of a shader, which may lie within the script. */
  private placeInScript<Place extends FaultPlace>(place: Place, { shaders }: Pipeline): Place {
    const isAtFault = ({ shader }: AttachedShader): boolean =>
      place.file ? place.file === shader.name : shaders.size === 1;
    const source = [...shaders.values()].find(isAtFault)?.shader.source;
    if (!source || !("text" in source) || !place.line) return place;
    return { ...place, file: this.file, line: source.line + place.line };
  }
}

/** Does some work for a line of the script, which any fault then names. */
async function at<Result>({ line }: Located, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof EmulatorError || error instanceof CompileError)) throw error;
    const status = error.kind === "unsupported" ? "unsupported" : "fail";
    throw new ScriptError(status, line, error instanceof CompileError ? describeError(error) : error.message);
  }
}
