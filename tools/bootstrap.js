/**
 * Takes a fresh clone to a working state with nothing but Node and npm, so it imports no package.
 *
 *   install         installs, if the lock file has changed
 *   start [ARGS]    installs and builds as needed, then runs the command line
 *   prepare         installs and builds, when npm packs the project or installs it from git
 */
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const EXAMPLE = ["compile", join(root, "examples/matrix-multiply.comp")];
const SOURCES = [
  "codegen",
  "defs",
  "packages",
  "src",
  "tools/bundle.ts",
  "tools/bundle",
  "package.json",
  "pnpm-lock.yaml",
];
const OUTPUTS = new Set(["node_modules", "dist", "generated", ".turbo", "test"]);
const BUILD_STAMP = join(root, "node_modules/.built");

/** Output is shown only when the step fails, and then on standard error. */
function run(program, args) {
  const env = { ...process.env, npm_config_loglevel: "warn", TURBO_TELEMETRY_DISABLED: "1" };
  const stdio = ["ignore", "pipe", "pipe"];
  const result = spawnSync(program, args, { cwd: root, env, stdio, shell: process.platform === "win32" });
  if (result.status === 0) return;
  console.error(`${result.stdout ?? ""}${result.stderr ?? ""}${result.error?.message ?? ""}`);
  console.error(`wavesmith: \`${program} ${args.join(" ")}\` failed`);
  process.exit(1);
}

function install() {
  const installed = join(root, "node_modules/.pnpm/lock.yaml");
  if (existsSync(installed) && readFileSync(installed).equals(readFileSync(join(root, "pnpm-lock.yaml"))))
    return;
  console.error("wavesmith: installing");
  const flags = ["--frozen-lockfile", "--prod=false", "--config.confirmModulesPurge=false"];
  run("npx", ["--yes", packageManager, "install", ...flags]);
}

function lastChange(path) {
  const status = statSync(path);
  if (!status.isDirectory()) return status.mtimeMs;
  const names = readdirSync(path).filter((name) => !OUTPUTS.has(name));
  return Math.max(0, ...names.map((name) => lastChange(join(path, name))));
}

/** Turbo would find out too, but takes longer to do so than most commands take to run. */
function isBuilt() {
  if (!existsSync(BUILD_STAMP) || !existsSync(join(root, "dist/cli.js"))) return false;
  const builtAt = statSync(BUILD_STAMP).mtimeMs;
  return SOURCES.every((source) => lastChange(join(root, source)) <= builtAt);
}

function build() {
  install();
  if (isBuilt()) return;
  console.error("wavesmith: building");
  run(process.execPath, [join(root, "node_modules/pnpm/bin/pnpm.cjs"), "build"]);
  writeFileSync(BUILD_STAMP, "");
}

const [task, ...args] = process.argv.slice(2);
if (task === "install") install();
// pnpm runs `prepare` after each install, which is how we got here.
if (task === "prepare" && !process.env.npm_config_user_agent?.startsWith("pnpm")) build();
if (task === "start") {
  build();
  // npm runs scripts in the project's root, but paths are meant from where the user is.
  process.chdir(process.env.INIT_CWD ?? ".");
  process.argv.splice(2, Infinity, ...(args.length > 0 ? args : EXAMPLE));
  await import("../dist/cli.js");
}
