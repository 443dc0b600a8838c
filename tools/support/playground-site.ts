/** The playground as static files. Every path in them is relative, so they work from any folder of any server. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { build, context, type BuildOptions } from "esbuild";
import { ROOT } from "./workspace.ts";

const OPTIONS = {
  absWorkingDir: join(ROOT, "packages/playground"),
  tsconfig: join(ROOT, "tsconfig.json"),
  entryPoints: {
    index: "src/index.html",
    main: "src/main.ts",
    style: "src/style.css",
    worker: "src/worker/main.ts",
    // glslang looks for it beside the script that it is bundled into.
    glslang: "./node_modules/@webgpu/glslang/dist/web-devel/glslang.wasm",
  },
  loader: { ".html": "copy", ".wasm": "copy", ".comp": "text", ".frag": "text", ".vert": "text" },
  bundle: true,
  format: "esm",
  minify: true,
  // glslang's script also speaks CommonJS, which is harmless.
  logOverride: { "commonjs-variable-in-esm": "silent" },
} satisfies BuildOptions;

export async function buildSite(outdir: string): Promise<void> {
  rmSync(outdir, { recursive: true, force: true });
  await build({ ...OPTIONS, outdir });
}

/** Gives the address. It listens on the loopback interface only, and from port 8000 up unless one is given. A reload picks up edits. */
export async function serveSite(port?: number): Promise<string> {
  const builder = await context({ ...OPTIONS, outdir: "dist", write: false, minify: false, sourcemap: true });
  const server = await builder.serve({ host: "127.0.0.1", port });
  return `http://127.0.0.1:${server.port}/`;
}
