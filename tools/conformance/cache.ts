import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import type { SourceTools, SpirvOptions } from "@wavesmith/compiler";
import { sourceTools } from "@wavesmith/compiler/node";
import writeFileAtomic from "write-file-atomic";

const FOLDER = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "wavesmith/spirv");

/** glslang takes longer than all the rest of a run, so its output is kept, by its version and its input. */
export function cachedTools(): SourceTools {
  const tools = sourceTools();
  const versions = ["glslangValidator", "spirv-as"].map((name) =>
    String(spawnSync(name, ["--version"]).stdout),
  );
  mkdirSync(FOLDER, { recursive: true });

  const cached =
    (tool: keyof SourceTools) =>
    async (text: string, options: SpirvOptions): Promise<Uint8Array> => {
      const key = JSON.stringify([versions, tool, options, text]);
      const file = join(FOLDER, createHash("sha256").update(key).digest("hex"));
      if (existsSync(file) && !text.includes("#include")) return readFileSync(file);
      const spirv = await tools[tool](text, options);
      writeFileAtomic.sync(file, Buffer.from(spirv), { fsync: false });
      return spirv;
    };
  return { compileGlsl: cached("compileGlsl"), assembleSpirv: cached("assembleSpirv") };
}
