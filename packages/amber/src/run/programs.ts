/** From a pipeline to an engine that runs its shaders. */
import {
  compile,
  CompileError,
  decodeText,
  readShader,
  type CompileOptions,
  type R600Target,
  type ReadOptions,
  type SpirvVersion,
} from "@wavesmith/compiler";
import {
  GcnEngine,
  GcnGraphicsEngine,
  IrEngine,
  IrGraphicsEngine,
  type Engine,
  type GraphicsEngine,
} from "@wavesmith/emulator";
import type { Shader } from "@wavesmith/ir";
import type { PipelineState, R600Binary, ShaderBinary } from "@wavesmith/isa";
import { ScriptError } from "../error.ts";
import type { ScriptHost } from "../host.ts";
import { quote } from "../parse/reader.ts";
import type { AttachedShader, Pipeline, Script, ShaderSource, ShaderStage } from "../script.ts";
import { waveSizeFor, type Device } from "./device.ts";
import { fragmentState, readsBarycentrics, vertexState } from "./pipeline-state.ts";

export interface ProgramOptions extends Pick<CompileOptions, "skipLowerings"> {
  readonly host: ScriptHost;
  /** Checks the IR after each pass, and the machine code's register allocation. */
  readonly validate?: boolean;
  readonly maxVgprs?: number;
}

export class Programs {
  private readonly device: Device;
  private readonly options: ProgramOptions;
  private readonly defaultVersion: SpirvVersion;
  private readonly modules = new Map<ShaderSource, Uint8Array>();
  private readonly computeEngines = new Map<Pipeline, Engine>();
  private readonly graphicsEngines = new Map<Pipeline, GraphicsEngine>();

  constructor(script: Script, device: Device, options: ProgramOptions) {
    this.device = device;
    this.options = options;
    this.defaultVersion = script.requirements.some(({ name }) => name === "VK_KHR_spirv_1_4") ? "1.4" : "1.3";
  }

  compute(pipeline: Pipeline): Engine {
    return this.computeEngines.get(pipeline)!;
  }

  graphics(pipeline: Pipeline): GraphicsEngine {
    return this.graphicsEngines.get(pipeline)!;
  }

  async create(pipeline: Pipeline): Promise<void> {
    if (pipeline.type === "compute") this.computeEngines.set(pipeline, await this.createCompute(pipeline));
    else this.graphicsEngines.set(pipeline, await this.createGraphics(pipeline));
  }

  private async createCompute(pipeline: Pipeline): Promise<Engine> {
    if (this.device.r600) {
      const { R600Engine } = await import("@wavesmith/emulator/r600");
      return new R600Engine(await this.compileForR600(pipeline, "compute"));
    }
    if (this.device.chip) return new GcnEngine(await this.compile(pipeline, "compute"));
    return new IrEngine(await this.read(pipeline, "compute"), {
      waveSize: waveSizeFor(pipeline, this.device),
    });
  }

  private async createGraphics(pipeline: Pipeline): Promise<GraphicsEngine> {
    if (this.device.r600) {
      const { R600GraphicsEngine } = await import("@wavesmith/emulator/r600");
      const fragment = await this.compileForR600(pipeline, "fragment");
      const vertex = await this.compileForR600(pipeline, "vertex", vertexState(pipeline, fragment));
      return new R600GraphicsEngine(vertex, fragment);
    }
    if (this.device.chip) {
      const fragment = await this.compile(pipeline, "fragment", fragmentState(pipeline));
      const vertex = await this.compile(pipeline, "vertex", vertexState(pipeline, fragment));
      const engine = new GcnGraphicsEngine(vertex, fragment);
      if (!readsBarycentrics(fragment)) return engine;
      const state = { ...fragmentState(pipeline), drawsPoints: true };
      const forPoints = new GcnGraphicsEngine(vertex, await this.compile(pipeline, "fragment", state));
      return { draw: (draw) => (draw.topology === "point_list" ? forPoints : engine).draw(draw) };
    }
    const vertex = await this.read(pipeline, "vertex");
    const fragment = await this.read(pipeline, "fragment");
    return new IrGraphicsEngine(vertex, fragment, { waveSize: waveSizeFor(pipeline, this.device) });
  }

  private read(pipeline: Pipeline, stage: ShaderStage): Promise<Shader> {
    return this.build(pipeline.shaders.get(stage)!, (spirv, options) =>
      readShader(spirv, { ...options, raw: true }),
    );
  }

  private compile(pipeline: Pipeline, stage: ShaderStage, state?: PipelineState): Promise<ShaderBinary> {
    const choices = {
      target: this.device.chip!.name,
      waveSize: waveSizeFor(pipeline, this.device),
      maxVgprs: this.options.maxVgprs,
      pipeline: state,
    };
    return this.build(
      pipeline.shaders.get(stage)!,
      (spirv, options) => compile(spirv, { ...options, ...choices }).binary,
    );
  }

  private compileForR600(pipeline: Pipeline, stage: ShaderStage, state?: PipelineState): Promise<R600Binary> {
    const { maxVgprs, skipLowerings } = this.options;
    const choices = {
      target: this.device.r600!.name as R600Target,
      maxVgprs,
      skipLowerings,
      pipeline: state,
    };
    return this.build(
      pipeline.shaders.get(stage)!,
      (spirv, options) => compile(spirv, { ...options, ...choices }).binary,
    );
  }

  private async build<Built>(
    { shader, stage, entryPoint, specialization }: AttachedShader,
    fromSpirv: (spirv: Uint8Array, options: ReadOptions) => Built,
  ): Promise<Built> {
    const { validate } = this.options;
    try {
      const spirv = this.modules.get(shader) ?? (await this.translate(shader, stage));
      this.modules.set(shader, spirv);
      return fromSpirv(spirv, { entryPoint, specialization, validate, stage, file: fileOf(shader) });
    } catch (error) {
      throw error instanceof CompileError ? placeInScript(error, shader) : error;
    }
  }

  private async translate(shader: ShaderSource, stage: ShaderStage): Promise<Uint8Array> {
    const { host } = this.options;
    const { format, source, spirvVersion = this.defaultVersion } = shader;
    if ("path" in source && format === "SPIRV-BIN") return host.readFile(source.path);
    const file = fileOf(shader);
    const text = "text" in source ? source.text : decodeText(await host.readFile(source.path), file);
    if (format === "SPIRV-HEX") return parseHex(text, shader);
    if (format === "SPIRV-ASM") return host.tools.assembleSpirv(text, { file, spirvVersion });
    return host.tools.compileGlsl(text, { file, spirvVersion, stage });
  }
}

function fileOf({ source, name }: ShaderSource): string {
  return "path" in source ? source.path : name;
}

/** A mistake in a shader that the script holds is shown at its line in the script. */
function placeInScript(error: CompileError, shader: ShaderSource): ScriptError {
  const status = error.kind === "unsupported" ? "unsupported" : "fail";
  const { source } = shader;
  const { position, message } = error;
  if (!position?.line) return new ScriptError(status, shader.line, `${fileOf(shader)}: ${message}`);
  if ("text" in source && position.file === shader.name) {
    return new ScriptError(status, source.line + position.line, message);
  }
  return new ScriptError(status, shader.line, `${position.file}:${position.line}: ${message}`);
}

function parseHex(text: string, { line }: ShaderSource): Uint8Array {
  return Uint8Array.from(text.match(/\S+/g) ?? [], (word) => {
    if (/^(0x)?[\da-f]{1,2}$/i.test(word)) return parseInt(word, 16);
    throw new ScriptError("fail", line, `${quote(word)} is not a byte in hexadecimal`);
  });
}
