/** What only a real process of the bundled command shows: pipes, devices, threads, and the tools on PATH. */
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run, temporaryFolder } from "../support/workspace.ts";

const folder = temporaryFolder();
const env = { ...process.env, NODE: process.execPath, ROOT };
const PRELUDE = 'set -o pipefail; wavesmith() { "$NODE" "$ROOT/dist/cli.js" "$@"; }';

function expectShell(script: string, status: number, output: RegExp, errors = /^$/): void {
  const result = spawnSync("bash", ["-c", `${PRELUDE}; ${script}`], { cwd: folder, env, encoding: "utf8" });
  assert.match(result.stderr, errors, `${script}\n${result.stderr}`);
  assert.match(result.stdout, output, `${script}\n${result.stdout}`);
  assert.equal(result.status, status, script);
  console.log(`ok: ${script}`);
}

mkdirSync(join(folder, "más cosas"));
writeFileSync(join(folder, "más cosas/size.h"), "layout(local_size_x = SIZE) in;\n");
const INCLUDE =
  '#version 450\n#extension GL_GOOGLE_include_directive : require\n#include "size.h"\nvoid main() {}\n';
writeFileSync(join(folder, "-a b.comp"), `\uFEFF${INCLUDE.replaceAll("\n", "\r\n")}`);
writeFileSync(join(folder, "wrong.comp"), "#version 450\n\nvoid main() { x; }\n");
writeFileSync(join(folder, "zeros.bin"), new Uint8Array(2 ** 20));
run("pnpm", ["build"], ROOT);

expectShell("wavesmith disasm zeros.bin -t gfx900 | head -1", 0, /^\tv_cndmask_b32/);
expectShell("wavesmith targets >/dev/full", 1, /^$/, /^wavesmith: cannot write to standard output: .*\n$/);
expectShell("wavesmith compile - </dev/zero", 1, /^$/, /^<stdin>: the input passes the limit of 64 MiB\n$/);
expectShell('wavesmith compile <(cat "$ROOT/examples/blur.comp") -o /dev/stdout | cat', 0, /s_endpgm/);
expectShell("wavesmith opt -DSIZE=7 -I 'más cosas' --tools native -- '-a b.comp'", 0, /workgroup=7,1,1/);
expectShell(
  "wavesmith compile wrong.comp --tools native",
  1,
  /^$/,
  /^wrong.comp:3: 'x' : undeclared identifier\n$/,
);
expectShell("PATH= wavesmith compile wrong.comp --tools native", 1, /^$/, /glslangValidator is not on PATH/);
expectShell('PATH= wavesmith compile "$ROOT/examples/blur.comp"', 0, /s_endpgm/);
expectShell(
  'glslangValidator --quiet -V "$ROOT/examples/blur.comp" && spirv-dis comp.spv | wavesmith compile -',
  0,
  /s_endpgm/,
);
expectShell(
  'wavesmith run "$ROOT/examples" --jobs 2 --tools native',
  0,
  /\n\d+ pass, 0 fail, 0 unsupported\n$/,
);
expectShell(
  'npm --prefix "$ROOT" start -- stats comp.spv --format json 2>/dev/null',
  0,
  /^\[\n[^]*"vgprs"[^]*\]\n$/,
);
