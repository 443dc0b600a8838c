import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "@jest/globals";
import { runScriptFile } from "@wavesmith/amber/node";
import type { SourceTools } from "@wavesmith/compiler";
import { sourceTools } from "@wavesmith/compiler/node";
import { configurations } from "../tools/support/targets.ts";

const root = fileURLToPath(new URL("..", import.meta.url));
const scripts = ["test/cases", "examples"].flatMap((folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith(".amber"))
    .map((name) => `${folder}/${name}`),
);

const builtIn = sourceTools("wasm");
const modules = new Map<string, Promise<Uint8Array>>();
const tools: SourceTools = {
  assembleSpirv: builtIn.assembleSpirv,
  compileGlsl(text, options) {
    if (!modules.has(text)) modules.set(text, builtIn.compileGlsl(text, options));
    return modules.get(text)!;
  },
};

describe.each(configurations({ target: "ir,all", wave: "both" }))(
  "$target wave$waveSize",
  (configuration) => {
    test.each(scripts)("%s", async (script) => {
      const options = { ...configuration, tools, validate: true, seed: script.length };
      const { status, message } = await runScriptFile(join(root, script), options);
      expect({ status, message }).toEqual({ status: "pass", message: "" });
    });
  },
);
