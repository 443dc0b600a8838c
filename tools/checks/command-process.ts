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
for (const command of [
  'compile "$ROOT/examples/blur.comp"',
  'compile "$ROOT/examples/blur.comp" --watch',
  'stats "$ROOT/examples"',
  'opt "$ROOT/examples/blur.comp"',
  'run "$ROOT/examples/prefix-sum.amber" --trace',
  "asm - <<<'s_nop 0'",
  "diff <(echo []) <(echo [])",
  "isa v_fma_f32",
  "targets",
]) {
  // The reader has gone before the command starts.
  expectShell(`exec 3> >(true); wait $!; wavesmith ${command} >&3`, 0, /^$/, /^(watching.*\n)?$/);
}
expectShell("wavesmith targets >/dev/full", 1, /^$/, /^wavesmith: cannot write to standard output: .*\n$/);
// The limit on a file's size cuts a write short, as a full disk does.
expectShell(
  "echo old >kept.s; (ulimit -f 1; trap '' XFSZ; wavesmith disasm zeros.bin -o kept.s); cat kept.s*",
  0,
  /^old\n$/,
  /^kept.s: cannot write it: file too large\n$/,
);
expectShell(
  "mkdir linked && mkfifo pipe && ln -s ../pipe linked/pipe && wavesmith stats linked",
  1,
  /^$/,
  /^linked: found no shaders in this folder\n$/,
);
expectShell(
  "TMPDIR=absent wavesmith compile wrong.comp --tools native",
  1,
  /^$/,
  /^wrong.comp: glslangValidator needs a temporary folder in absent: no such file or directory\n$/,
);
expectShell("wavesmith compile - </dev/zero", 1, /^$/, /^<stdin>: the input passes the limit of 64 MiB\n$/);
expectShell('wavesmith compile <(cat "$ROOT/examples/blur.comp") -o /dev/stdout | cat', 0, /s_endpgm/);
expectShell("wavesmith opt -DSIZE=7 -I 'más cosas' --tools native -- '-a b.comp'", 0, /workgroup=7,1,1/);
expectShell("PATH= wavesmith opt -DSIZE=7 -I 'más cosas' -- '-a b.comp'", 0, /workgroup=7,1,1/);
expectShell(
  `cp "$ROOT/examples/blur.comp" 'más cosas' && wavesmith compile 'más cosas/blur.comp' --source --tools native`,
  0,
  /^; más cosas\/blur.comp\n; +\d+ \| \S/m,
);
for (const flag of ["-g", "-gVS"]) {
  const build = `glslangValidator --quiet -V ${flag} --stdin -S comp -o lines.spv <"$ROOT/examples/histogram.comp"`;
  expectShell(`${build} && wavesmith compile lines.spv --source`, 0, /\| atomicAdd\(.*\n(\t.*\n)*\tds_add/);
}
expectShell(
  'cmp <(wavesmith stats "$ROOT/examples" -t gfx900,gfx1100 --format csv --jobs 2) ' +
    '<(wavesmith stats "$ROOT/examples" -t gfx900,gfx1100 --format csv)',
  0,
  /^$/,
);
expectShell('wavesmith stats "$ROOT/examples" --budget "$ROOT/examples/budget.yaml"', 0, /blur.comp/);
expectShell(
  "wavesmith compile wrong.comp --tools native",
  1,
  /^$/,
  /^wrong.comp:3: 'x' : undeclared identifier\n +3 \| void main.*\n +\| +\^\n$/,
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
