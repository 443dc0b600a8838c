/** Bundles the root package into dist/. Working from source lets esbuild inline enums across packages. */
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { ROOT } from "./support/workspace.ts";

const outdir = join(ROOT, "dist");
const { dependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

const { metafile } = await build({
  absWorkingDir: ROOT,
  entryPoints: {
    index: "src/index.ts",
    node: "src/node.ts",
    cli: "packages/cli/src/bin.ts",
    worker: "packages/cli/src/worker.ts",
  },
  outdir,
  tsconfig: "tsconfig.json",
  bundle: true,
  // Each dynamic import becomes a file that is read only when a command needs it.
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  external: Object.keys(dependencies),
  // Names stay, for profiles and stack traces.
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 500,
  metafile: true,
});

for (const name of readdirSync(outdir)) {
  if (name.endsWith(".js") && !(`dist/${name}` in metafile.outputs)) rmSync(join(outdir, name));
}
