/** Runs the JavaScript and TypeScript examples in the packages' READMEs, from source. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, test } from "@jest/globals";
import { sourceTools } from "@wavesmith/compiler/node";
import { build } from "esbuild";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const EXAMPLE = /^```(?:js|ts)\r?\n(.*?)^```/gms;
const { dependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

const folder = mkdtempSync(join(tmpdir(), "wavesmith-readme-"));
/** The first argument of every example, for those that read a module. */
const spirvFile = join(folder, "shader.spv");

beforeAll(async () => {
  symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
  const glsl = readFileSync(join(ROOT, "examples/matrix-multiply.comp"), "utf8");
  writeFileSync(spirvFile, await sourceTools().compileGlsl(glsl, { stage: "compute" }));
});
afterAll(() => rmSync(folder, { recursive: true }));

test.each(readdirSync(join(ROOT, "packages")))("the examples in packages/%s/README.md run", async (name) => {
  const readme = readFileSync(join(ROOT, "packages", name, "README.md"), "utf8");
  const examples = [...readme.matchAll(EXAMPLE)].map(([, source]) => source);
  expect(examples).not.toEqual([]);

  for (const source of examples) {
    const outfile = join(folder, `${name}.mjs`);
    // One bundle starts in a fraction of the time that loading each source file takes.
    await build({
      stdin: { contents: source, loader: "ts", resolveDir: ROOT },
      tsconfig: join(ROOT, "tsconfig.json"),
      bundle: true,
      platform: "node",
      format: "esm",
      external: Object.keys(dependencies),
      outfile,
    });
    const { status, stdout, stderr } = spawnSync(process.execPath, [outfile, spirvFile], {
      encoding: "utf8",
    });
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    expect(stdout).not.toBe("");
  }
});
