/** The packed root installs into an empty project, and gives a command, a library with types, and shader tests. */
import assert from "node:assert/strict";
import { cpSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { checkRootInstall, emptyFolder, projectWith } from "../support/projects.ts";
import { ROOT, run } from "../support/workspace.ts";

run("pnpm", ["build"], ROOT);
const tarballs = emptyFolder("tarballs");
run("npm", ["pack", "--ignore-scripts", "--pack-destination", tarballs], ROOT);
const project = projectWith("root", [join(tarballs, readdirSync(tarballs)[0])]);
checkRootInstall(project);
console.log("the root package gives a working command, library and types");

cpSync(join(ROOT, "examples/jest"), join(project, "shaders"), { recursive: true });
symlinkSync(join(ROOT, "node_modules/@jest"), join(project, "node_modules/@jest"), "junction");
const jest = ["--experimental-vm-modules", join(ROOT, "node_modules/jest/bin/jest.js"), "--json"];
const { numPassedTests, numTotalTests } = JSON.parse(
  run("env", ["PATH=", process.execPath, ...jest], project),
);
assert.deepEqual([numPassedTests, numTotalTests], [3, 3]);
console.log("the example of a shader's unit test passes under jest");
