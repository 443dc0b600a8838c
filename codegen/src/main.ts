import { fileURLToPath } from "node:url";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { watch } from "chokidar";
import { writeOutput } from "./emit/output.ts";
import { generate } from "./generate.ts";
import { bundleViewer } from "./viewer.ts";

const workspace = fileURLToPath(new URL("../..", import.meta.url));
const { values: options } = parseArgs({
  options: {
    defs: { type: "string", default: join(workspace, "defs") },
    out: { type: "string", default: workspace },
    watch: { type: "boolean", default: false },
  },
});

function run(): void {
  const { files, errors } = generate(options.defs);
  process.exitCode = errors.length > 0 ? 1 : 0;
  if (errors.length > 0) {
    console.error([...errors, "codegen: the generated files are unchanged"].join("\n"));
    return;
  }
  files.push(bundleViewer());
  const written = writeOutput(options.out, files);
  console.error(`codegen: ${written.length} of ${files.length} files written`);
}

run();
if (options.watch) {
  // Editors save in several steps, so wait until the file stops changing.
  watch(options.defs, { ignoreInitial: true, awaitWriteFinish: { stabilityThreshold: 100 } })
    .on("ready", () => console.error("codegen: watching for changes"))
    .on("all", run);
}
