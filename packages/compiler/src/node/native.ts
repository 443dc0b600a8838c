/** glslang and SPIRV-Tools as programs on PATH. Each function gives undefined when its program is not there. */
import { spawnSync, type SpawnSyncOptions, type SpawnSyncReturns } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileError } from "../errors.ts";
import { glslError, STAGE_EXTENSIONS, type GlslJob } from "../glsl/job.ts";
import { MAX_INPUT_BYTES } from "../source.ts";
import type { SpirvVersion } from "../tools.ts";
import { assemblyError } from "./assembly-error.ts";
import { describeSystemError } from "./files.ts";

/** The first Vulkan that takes each version of SPIR-V. */
const VULKAN_VERSIONS: Record<SpirvVersion, string> = {
  "1.0": "1.0",
  "1.1": "1.1",
  "1.2": "1.1",
  "1.3": "1.1",
  "1.4": "1.1",
  "1.5": "1.2",
  "1.6": "1.3",
};

export function runGlslang(job: GlslJob): Uint8Array | undefined {
  const { text, file, stage, spirvVersion } = job;
  const folder = temporaryFolder(file);
  try {
    const name = "wavesmith-source";
    job.names.alias(name, file);
    const output = `${name}.spv`;
    writeFileSync(join(folder, name), text);
    const flags = [
      ["-V", "-g", "--quiet", "-S", STAGE_EXTENSIONS[stage]],
      ["--target-env", `vulkan${VULKAN_VERSIONS[spirvVersion]}`, "--target-env", `spirv${spirvVersion}`],
    ].flat();
    const result = run("glslangValidator", [...flags, "-o", output, name], file, { cwd: folder });
    if (!result) return undefined;
    if (result.status !== 0) throw glslError(`${result.stdout}${result.stderr}`, job);
    return readFileSync(join(folder, output));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function temporaryFolder(file: string): string {
  try {
    return mkdtempSync(join(tmpdir(), "wavesmith-"));
  } catch (error) {
    const cause = `glslangValidator needs a temporary folder in ${tmpdir()}: ${describeSystemError(error)}`;
    throw fileError("invalid", cause, file);
  }
}

export function runAssembler(text: string, file: string, version: SpirvVersion): Uint8Array | undefined {
  const result = run("spirv-as", ["--target-env", `spv${version}`, "-o", "-", "-"], file, {
    input: Buffer.from(text),
  });
  if (result && result.status !== 0) throw assemblyError(String(result.stderr), file);
  return result?.stdout;
}

function run(
  program: string,
  flags: string[],
  file: string,
  options: SpawnSyncOptions,
): SpawnSyncReturns<Buffer> | undefined {
  const result = spawnSync(program, flags, { ...options, encoding: "buffer", maxBuffer: MAX_INPUT_BYTES });
  const error: NodeJS.ErrnoException | undefined = result.error;
  if (error?.code === "ENOENT") return undefined;
  if (!error && !result.signal) return result;
  throw fileError(
    "invalid",
    `${program} stopped: ${error ? describeSystemError(error) : result.signal}`,
    file,
  );
}
