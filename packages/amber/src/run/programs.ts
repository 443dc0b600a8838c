/** From a pipeline to an engine that runs its shader. */
import { compile, CompileError, decodeText, readShader, type SpirvVersion } from "@wavesmith/compiler";
import { GcnEngine, IrEngine, type Engine } from "@wavesmith/emulator";
import { ScriptError } from "../error.ts";
import type { ScriptHost } from "../host.ts";
import { quote } from "../parse/reader.ts";
import type { Pipeline, Script, ShaderSource } from "../script.ts";
import { waveSizeFor, type Device } from "./device.ts";

export interface ProgramOptions {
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
  private readonly engines = new Map<Pipeline, Engine>();

  constructor(script: Script, device: Device, options: ProgramOptions) {
    this.device = device;
    this.options = options;
    this.defaultVersion = script.requirements.some(({ name }) => name === "VK_KHR_spirv_1_4") ? "1.4" : "1.3";
  }

  get(pipeline: Pipeline): Engine {
    return this.engines.get(pipeline)!;
  }

  async create(pipeline: Pipeline): Promise<void> {
    const { shader, entryPoint, specialization } = pipeline.attachment!;
    const { validate, maxVgprs } = this.options;
    const { chip } = this.device;
    const waveSize = waveSizeFor(pipeline, this.device);
    try {
      const spirv = this.modules.get(shader) ?? (await this.translate(shader));
      this.modules.set(shader, spirv);
      const reading = {
        entryPoint,
        specialization,
        validate,
        file: fileOf(shader),
        stage: "compute",
      } as const;
      const engine = chip
        ? new GcnEngine(compile(spirv, { ...reading, target: chip.name, waveSize, maxVgprs }).binary)
        : new IrEngine(readShader(spirv, { ...reading, raw: true }), { waveSize });
      this.engines.set(pipeline, engine);
    } catch (error) {
      throw error instanceof CompileError ? placeInScript(error, shader) : error;
    }
  }

  private async translate(shader: ShaderSource): Promise<Uint8Array> {
    const { host } = this.options;
    const { format, source, spirvVersion = this.defaultVersion } = shader;
    if ("path" in source && format === "SPIRV-BIN") return host.readFile(source.path);
    const file = fileOf(shader);
    const text = "text" in source ? source.text : decodeText(await host.readFile(source.path), file);
    if (format === "SPIRV-HEX") return parseHex(text, shader);
    if (format === "SPIRV-ASM") return host.tools.assembleSpirv(text, { file, spirvVersion });
    return host.tools.compileGlsl(text, { file, spirvVersion, stage: "compute" });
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
