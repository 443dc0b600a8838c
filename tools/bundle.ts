/** Bundles the root package into dist/. Working from source lets esbuild inline enums across packages. */
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build, type BuildOptions, type Plugin } from "esbuild";
import { BYTECODE_NAME, loadCommand, SCRIPT_NAME, SCRIPT_PARAMETERS } from "../src/command-script.ts";
import { inFunctionScope } from "./bundle/function-scope.ts";
import { KEEP_SPECIMENS } from "./bundle/specimens.ts";
import { findFiles, ROOT } from "./support/workspace.ts";

const outdir = join(ROOT, "dist/");
const BUDGET_SCHEMA = "budget.schema.json";
const { dependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

const COMMON = {
  absWorkingDir: ROOT,
  tsconfig: "tsconfig.json",
  bundle: true,
  platform: "node",
  target: "node20",
  external: Object.keys(dependencies),
  // Names stay, for profiles and stack traces.
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 500,
} satisfies BuildOptions;

/** `compile` is synchronous, so it cannot import the R600 family when it needs it. A bundle can `require` it. */
const LOAD_R600_ON_DEMAND: Plugin = {
  name: "load R600 on demand",
  setup(bundler) {
    bundler.onLoad({ filter: /compiler[\\/]src[\\/]r600[\\/]load\.ts$/ }, ({ path }) => {
      let contents = readFileSync(path, "utf8");
      for (const [statement, name, module] of contents.matchAll(/^import \* as (\w+) from (".+");$/gm)) {
        contents = contents.replace(statement, "").replace(`return ${name};`, `return require(${module});`);
      }
      return { contents, loader: "ts" };
    });
  },
};

/** The library, the command's launcher, and the threads of its pool. Gives the files written. */
async function bundleModules(): Promise<string[]> {
  const { metafile } = await build({
    ...COMMON,
    entryPoints: {
      index: "src/index.ts",
      node: "src/node.ts",
      cli: "src/cli.ts",
      worker: "packages/cli/src/worker.ts",
    },
    outdir,
    plugins: [KEEP_SPECIMENS],
    format: "esm",
    splitting: true,
    metafile: true,
  });
  const files = Object.keys(metafile.outputs).map((path) => join(ROOT, path));
  for (const chunk of files.filter((file) => basename(file).startsWith("chunk-")))
    writeFileSync(chunk, inFunctionScope(readFileSync(chunk, "utf8")));
  return files;
}

/** A dynamic import becomes code that is set up only when a command needs it. */
async function bundleCommand(): Promise<void> {
  await build({
    ...COMMON,
    entryPoints: ["packages/cli/src/index.ts"],
    outfile: join(outdir, SCRIPT_NAME),
    // Every run needs commander, so it too should start from bytecode.
    external: COMMON.external.filter((name) => name !== "commander"),
    plugins: [LOAD_R600_ON_DEMAND, KEEP_SPECIMENS],
    format: "cjs",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "moduleUrl" },
    banner: { js: `(function (${SCRIPT_PARAMETERS}) {"use strict";` },
    footer: { js: "})" },
  });
}

/** V8 compiles a function on its first call, so the examples are compiled to reach the usual ones. */
async function saveBytecode(): Promise<void> {
  const { script, cli } = loadCommand(pathToFileURL(outdir));
  const terminal = {
    input: () => process.stdin,
    write: () => {},
    report: console.error,
    isScreen: () => false,
  };
  for (const example of findFiles(join(ROOT, "examples"), /\.(comp|vert|frag)$/)) {
    await cli.main(["compile", example, "--tools", "wasm"], terminal);
  }
  writeFileSync(join(outdir, BYTECODE_NAME), script.createCachedData());
}

const modules = await bundleModules();
for (const name of readdirSync(outdir)) {
  if (!name.endsWith(".d.ts") && !modules.includes(join(outdir, name))) rmSync(join(outdir, name));
}
copyFileSync(join(ROOT, "packages/cli/src/budget", BUDGET_SCHEMA), join(outdir, BUDGET_SCHEMA));
await bundleCommand();
await saveBytecode();
