/** glslang and SPIRV-Tools as WebAssembly, so that nothing else has to be installed. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { CompileError } from "@wavesmith/ir";
import { fileError } from "../errors.ts";
import { glslError, type GlslJob } from "../glsl/job.ts";
import type { SpirvVersion } from "../tools.ts";
import { assemblyError } from "./assembly-error.ts";

interface Glslang {
  compileGLSL(text: string, stage: string, debug: boolean, version: string): Uint32Array;
}

interface Assembler {
  as(text: string, environment: number, options: number): Uint8Array;
  [constant: `SPV_${string}`]: number;
}

/** Once any memory has grown, V8 checks every typed array for being detached, which slows the emulator by a sixth. */
const GLSLANG_MEMORY = 64 * 2 ** 20;
const NEWEST_VERSION = "1.5";
const NEEDS_NATIVE = "the built-in glslang lacks this, so put a current glslangValidator on PATH";

const loadPackage = createRequire(import.meta.url);
let log = "";
let glslang: Promise<{ module: Glslang }> | undefined;
let assembler: Promise<{ module: Assembler }> | undefined;

export async function runGlslang(job: GlslJob): Promise<Uint8Array> {
  const { text, file, stage, spirvVersion } = job;
  if (stage === "task") throw fileError("unsupported", `task shaders: ${NEEDS_NATIVE}`, file);
  const { module } = await (glslang ??= instantiate("@webgpu/glslang", { TOTAL_MEMORY: GLSLANG_MEMORY }));
  log = "";
  try {
    return new Uint8Array(module.compileGLSL(text, stage, true, limitVersion(spirvVersion)).buffer);
  } catch (cause) {
    // A module that trapped or aborted cannot be trusted again.
    if (!log.includes("ERROR")) glslang = undefined;
    const error = glslError(log || `glslang stopped: ${cause}`, job);
    if (error.kind !== "unsupported") throw error;
    throw new CompileError("unsupported", `${error.message}; ${NEEDS_NATIVE}`, error.position);
  }
}

export async function runAssembler(text: string, file: string, version: SpirvVersion): Promise<Uint8Array> {
  assembler ??= instantiate("spirv-tools", {
    wasmBinary: readFileSync(loadPackage.resolve("spirv-tools/dist/web/spirv-tools.wasm")),
  });
  const { module } = await assembler;
  log = "";
  const environment = module[`SPV_ENV_UNIVERSAL_${limitVersion(version).replace(".", "_")}`];
  const spirv = module.as(text, environment, module.SPV_TEXT_TO_BINARY_OPTION_NONE);
  if (spirv.length === 0) throw assemblyError(log, file);
  return spirv.slice();
}

function limitVersion(version: SpirvVersion): SpirvVersion {
  return version > NEWEST_VERSION ? NEWEST_VERSION : version;
}

/** The module comes wrapped, since awaiting a bare one never ends: it is a thenable that yields itself. */
function instantiate<Module>(name: string, settings: object): Promise<{ module: Module }> {
  const print = (line: string): void => void (log += `${line}\n`);
  const loading = withoutProcessHandlers(() => loadPackage(name)({ ...settings, print, printErr: print }));
  return new Promise((resolve) => loading.then((module: Module) => resolve({ module })));
}

/** Emscripten's start-up code takes over the errors of the whole process, which is not a library's to do. */
function withoutProcessHandlers<Result>(start: () => Result): Result {
  const emitter: NodeJS.EventEmitter = process;
  const events = ["uncaughtException", "unhandledRejection"];
  const before = new Set(events.flatMap((event) => emitter.listeners(event)));
  const result = start();
  for (const event of events) {
    for (const listener of emitter.listeners(event)) {
      if (!before.has(listener)) emitter.off(event, listener as () => void);
    }
  }
  return result;
}
