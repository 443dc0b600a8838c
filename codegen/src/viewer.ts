/** Bundles the report's script and style into strings, so that writing a report needs neither files nor a bundler. */
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import type { OutputFile } from "./emit/output.ts";

const VIEWS = fileURLToPath(new URL("../../packages/views/src/", import.meta.url));

export function bundleViewer(): OutputFile {
  const { outputFiles } = buildSync({
    absWorkingDir: VIEWS,
    entryPoints: ["report-page.ts", "style/index.css"],
    outdir: "bundled",
    write: false,
    bundle: true,
    minify: true,
  });
  const [script, style] = outputFiles.map(({ text }) => JSON.stringify(text.trim()));
  const lines = [
    "// Generated from packages/views by `pnpm codegen`. Edit that, not this file.",
    `export const VIEWER_SCRIPT: string = ${script};`,
    `export const VIEWER_STYLE: string = ${style};`,
  ];
  return { path: "packages/report/src/generated/viewer.ts", text: `${lines.join("\n\n")}\n` };
}
