/** The packed root and members install into empty projects, run there, and import with their types. */
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run, temporaryFolder } from "../support/workspace.ts";

const scratch = temporaryFolder();
const TSC = join(ROOT, "node_modules/typescript-native/bin/tsc");

function emptyFolder(name: string): string {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

function projectWith(name: string, tarballs: string): string {
  const project = emptyFolder(name);
  writeFileSync(join(project, "package.json"), JSON.stringify({ name, private: true, type: "module" }));
  const files = readdirSync(tarballs).map((file) => join(tarballs, file));
  run("npm", ["install", "--no-audit", "--no-fund", "--loglevel=error", ...files], project);
  return project;
}

/** Type-checks a program, and the declarations that it imports, with no ambient types; then runs it. */
function compileAndRun(project: string, source: string): string {
  writeFileSync(join(project, "main.ts"), source);
  const compilerOptions = { strict: true, module: "nodenext", target: "es2023", types: [] };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["main.ts"] }));
  run(process.execPath, [TSC, "-p", project]);
  return run(process.execPath, ["main.js"], project);
}

function checkMembers(): void {
  const tarballs = emptyFolder("member-tarballs");
  const entries = readdirSync(join(ROOT, "packages")).flatMap((name) => {
    const folder = join(ROOT, "packages", name);
    // Only pnpm rewrites `workspace:` versions.
    run("pnpm", ["pack", "--pack-destination", tarballs], folder);
    const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return Object.keys(manifest.exports).map((path) => manifest.name + path.slice(1));
  });
  const source = entries.map(
    (entry, index) =>
      `import * as entry${index} from "${entry}";\nconsole.log(Object.keys(entry${index}).length);\n`,
  );
  const counts = compileAndRun(projectWith("members", tarballs), source.join("")).trim().split("\n");
  entries.forEach((entry, index) => assert.ok(Number(counts[index]) > 0, `${entry} exports nothing`));
  console.log(`${entries.length} entry points of the members import with their types`);
}

const LIBRARY_USER = `
import { assemble, compile, CompileError, compileGlsl, disassemble, runScriptFile } from "wavesmith";

const glsl = "#version 450\\nlayout(binding = 0) buffer B { uint x; };\\nvoid main() { x *= 3; }";
const shader = await compileGlsl(glsl, { stage: "compute", tools: "wasm" });
const instructions: number = shader.stats.instructions;
const again = assemble(disassemble(shader.code, { target: "gfx1030" }), { target: "gfx1030" });
console.log(instructions > 0, again.join() === shader.code.join(), (await runScriptFile("blur.amber")).status);
try {
  // @ts-expect-error The types know which wave sizes there are.
  compile(new Uint8Array(4), { waveSize: 16 });
} catch (error) {
  console.log(error instanceof CompileError);
}
`;

function checkRoot(): void {
  const tarballs = emptyFolder("root-tarball");
  run("npm", ["pack", "--ignore-scripts", "--pack-destination", tarballs], ROOT);
  const project = projectWith("root", tarballs);
  for (const name of ["blur.amber", "blur.comp", "histogram.comp"]) {
    copyFileSync(join(ROOT, "examples", name), join(project, name));
  }
  assert.equal(compileAndRun(project, LIBRARY_USER), "true true pass\ntrue\n");

  const wavesmith = (...args: string[]): string =>
    run(join(project, "node_modules/.bin/wavesmith"), args, project);
  assert.match(wavesmith("compile", "blur.comp", "--tools", "wasm"), /s_endpgm/);
  assert.equal(wavesmith("run", "blur.amber"), "pass blur.amber\n");
  assert.equal(wavesmith("stats", ".", "--jobs", "2"), wavesmith("stats", "."));
  console.log("the root package gives a working command, library and types");
}

run("pnpm", ["build"], ROOT);
checkMembers();
checkRoot();
