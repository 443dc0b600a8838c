/** The packed members import with their types, and each README's example runs with only what it imports. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sourceTools } from "@wavesmith/compiler/node";
import { transformSync } from "esbuild";
import { compileAndRun, emptyFolder, projectWith, readmeExamples } from "../support/projects.ts";
import { ROOT, run } from "../support/workspace.ts";

interface Member {
  readonly name: string;
  readonly folder: string;
  readonly tarball: string;
  readonly exports: object;
  readonly dependencies?: object;
}

function packMembers(): Map<string, Member> {
  const tarballs = emptyFolder("tarballs");
  const members = readdirSync(join(ROOT, "packages")).flatMap((name): Member[] => {
    const folder = join(ROOT, "packages", name);
    const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const tarball = join(tarballs, `wavesmith-${name}-${manifest.version}.tgz`);
    return manifest.private ? [] : [{ ...manifest, folder, tarball }];
  });
  // Only pnpm rewrites `workspace:` versions.
  const filters = members.flatMap(({ name }) => ["--filter", name]);
  run("pnpm", [...filters, "pack", "--pack-destination", tarballs], ROOT);
  return new Map(members.map((member) => [member.name, member]));
}

run("pnpm", ["build"], ROOT);
const members = packMembers();
const projects = new Map<string, string>();

/** A project with these members and those that they depend on. */
function projectFor(names: Iterable<string>): string {
  const needed = new Set(names);
  for (const name of needed) {
    for (const dependency of Object.keys(members.get(name)!.dependencies ?? {})) {
      if (members.has(dependency)) needed.add(dependency);
    }
  }
  // Little is left out of a project that has the compiler, so one serves them all.
  if (needed.has("@wavesmith/compiler")) for (const name of members.keys()) needed.add(name);
  const tarballs = [...needed].sort().map((name) => members.get(name)!.tarball);
  const key = tarballs.join();
  if (!projects.has(key)) projects.set(key, projectWith(`project-${projects.size}`, tarballs));
  return projects.get(key)!;
}

const entries = [...members.values()].flatMap(({ name, exports }) =>
  Object.keys(exports).map((path) => name + path.slice(1)),
);
const imports = entries.map(
  (entry, index) =>
    `import * as entry${index} from "${entry}";\nconsole.log(Object.keys(entry${index}).length);\n`,
);
const counts = compileAndRun(projectFor(members.keys()), imports.join("")).trim().split("\n");
entries.forEach((entry, index) => assert.ok(Number(counts[index]) > 0, `${entry} exports nothing`));
console.log(`${entries.length} entry points of the members import with their types`);

/** The first argument of every example, for those that read a module. */
const spirvFile = join(emptyFolder("input"), "shader.spv");
const glsl = readFileSync(join(ROOT, "examples/matrix-multiply.comp"), "utf8");
writeFileSync(spirvFile, await sourceTools().compileGlsl(glsl, { stage: "compute" }));

for (const { name, folder } of members.values()) {
  for (const example of readmeExamples(folder)) {
    const project = projectFor([name, ...(example.match(/(?<=from ")@wavesmith\/\w+/g) ?? [])]);
    writeFileSync(join(project, "example.js"), transformSync(example, { loader: "ts" }).code);
    assert.notEqual(run(process.execPath, ["example.js", spirvFile], project), "");
    console.log(
      `${name}: an example runs with ${readdirSync(join(project, "node_modules/@wavesmith")).join(", ")}`,
    );
  }
}
