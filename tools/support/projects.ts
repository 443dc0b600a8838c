/** Empty projects outside the checkout, into which the packages are installed as a user would. */
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { blocksIn, readPage } from "./manual.ts";
import { ROOT, run, temporaryFolder } from "./workspace.ts";

const scratch = temporaryFolder();
const TSC = join(ROOT, "node_modules/typescript-native/bin/tsc");

export function emptyFolder(name: string): string {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

/** Each of `packages` is whatever `npm install` takes. */
export function projectWith(name: string, packages: readonly string[]): string {
  const project = emptyFolder(name);
  writeFileSync(join(project, "package.json"), JSON.stringify({ name, private: true, type: "module" }));
  run(
    "npm",
    ["install", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error", ...packages],
    project,
  );
  return project;
}

/** Type-checks a program, and the declarations that it imports, with no ambient types; then runs it. */
export function compileAndRun(project: string, source: string): string {
  writeFileSync(join(project, "main.ts"), source);
  const compilerOptions = { strict: true, module: "nodenext", target: "es2023", types: [] };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["main.ts"] }));
  run(process.execPath, [TSC, "-p", project]);
  return run(process.execPath, ["main.js"], project);
}

/** The JavaScript and TypeScript blocks in a folder's README. */
export function readmeExamples(folder: string): string[] {
  return blocksIn([readPage(join(folder, "README.md"))], "js", "ts").map(({ text }) => text);
}

const LIBRARY_USER = `
import { analyse, assemble, compile, CompileError, compileGlsl, disassemble, runScriptFile } from "wavesmith";

const glsl = "#version 450\\nlayout(binding = 0) buffer B { uint x; };\\nvoid main() { x *= 3; }";
const shader = await compileGlsl(glsl, { stage: "compute", tools: "wasm" });
const instructions: number = shader.stats.instructions;
const again = assemble(disassemble(shader.code, { target: "gfx1030" }), { target: "gfx1030" });
console.log(instructions > 0, again.join() === shader.code.join(), (await runScriptFile("blur.amber")).status);
console.log(analyse("shader compute").analysis.instructions[0].opcode);
try {
  // @ts-expect-error The types know which wave sizes there are.
  compile(new Uint8Array(4), { waveSize: 16 });
} catch (error) {
  console.log(error instanceof CompileError);
}
`;

/** The root package, however it was installed, gives a command and a library that need nothing on PATH. */
export function checkRootInstall(project: string): void {
  for (const name of ["blur.amber", "blur.comp", "histogram.comp", "budget.yaml"]) {
    copyFileSync(join(ROOT, "examples", name), join(project, name));
  }
  assert.equal(compileAndRun(project, LIBRARY_USER), "true true pass\ns_endpgm\ntrue\n");
  for (const example of readmeExamples(ROOT)) assert.notEqual(compileAndRun(project, example), "");

  const command = join(project, "node_modules/.bin/wavesmith");
  assert.match(run(command, ["--version"], project), /^\d+\.\d+/);
  const wavesmith = (...args: string[]): string =>
    run("env", ["PATH=", process.execPath, command, ...args], project);
  writeFileSync(join(project, "main.frag"), '#version 450\n#include "main.h"\n');
  writeFileSync(
    join(project, "main.h"),
    "layout(location = 0) out vec4 colour;\nvoid main() { colour = gl_FragCoord; }",
  );
  assert.match(wavesmith("compile", "main.frag", "--source"), /; main\.h\n; +2 \| void main[^]*s_endpgm/);
  assert.equal(wavesmith("run", "blur.amber"), "pass blur.amber\n");
  assert.equal(wavesmith("stats", ".", "--jobs", "2"), wavesmith("stats", ".", "--budget", "budget.yaml"));
  assert.match(
    readFileSync(join(project, "node_modules/wavesmith/dist/budget.schema.json"), "utf8"),
    /wavesPerSimd/,
  );
}
