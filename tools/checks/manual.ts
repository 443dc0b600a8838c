/** Runs the shell commands in the Markdown, on the project's own shaders in place of an outside corpus. */
import assert from "node:assert/strict";
import { exec } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { blocksIn, readManual, type Page } from "../support/manual.ts";
import { ownShaders } from "../support/own-shaders.ts";
import { ROOT, run, temporaryFolder } from "../support/workspace.ts";

const scratch = temporaryFolder();
const corpus = join(scratch, "corpus");
const conformance = join(scratch, "conformance");

/** These install, serve or run a whole suite, and each has a step of its own in .ci/run. */
const RUN_ELSEWHERE = /^npm (start|test|install)\b|\bpnpm (build|playground|jest)\b|tools\/checks\//;

/** What makes a command's input our own, and its run short. */
const SUBSTITUTIONS: readonly (readonly [RegExp, string])[] = [
  [/PATH\/TO\/VK-GL-CTS(.*)/, `${conformance}$1 --filter int_umax`],
  [/PATH\/TO\/\S+|\bFOLDER\b/g, corpus],
  [/--seeds 0\.\.\d+/, "--seeds 0..1"],
  [/--count \d+/, "--count 20"],
  [
    /^pnpm bench (.*?)( --only [a-z -]+?)?( --time-passes)?( +#.*)?$/,
    "pnpm exec tsx bench/main.ts $1 --only quality",
  ],
];

const PRELUDE = `set -o pipefail
wavesmith() { "${process.execPath}" "${ROOT}/dist/cli.js" "$@"; }
pnpm() { command pnpm --silent --dir "${ROOT}" "$@"; }`;

function write(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

async function makeStandIns(): Promise<void> {
  for (const { name, bytes } of await ownShaders()) {
    if (/^(lit-scene|histogram)\./.test(name)) write(join(corpus, `${name}.spv`), bytes);
  }
  const script = readFileSync(join(ROOT, "test/cases/phi-rotation.amber"));
  const listed = readFileSync(join(ROOT, "tools/conformance/scripts.tsv"), "utf8").match(/\S+\.amber/g)!;
  for (const path of listed) write(join(conformance, path), script);
}

function shell(command: string, cwd: string): Promise<{ failed: boolean; output: string }> {
  const script = SUBSTITUTIONS.reduce((text, [pattern, standIn]) => text.replace(pattern, standIn), command);
  return new Promise((resolve) => {
    exec(`${PRELUDE}\n${script}`, { shell: "bash", cwd }, (error, stdout, stderr) =>
      resolve({ failed: error !== null, output: stdout + stderr }),
    );
  });
}

/** A page's commands run in order in one folder, which has the examples and the scripts that the page shows. */
async function runPage(page: Page): Promise<void> {
  const folder = join(scratch, page.file);
  cpSync(join(ROOT, "examples"), join(folder, "examples"), { recursive: true });
  // The tests draw the real scene, which takes seconds.
  cpSync(
    join(ROOT, "test/cases/graphics/derivative-after-demote.amber"),
    join(folder, "examples/lit-scene.amber"),
  );
  for (const { text } of blocksIn([page], "amber"))
    write(join(folder, `${/^SHADER \w+ (\w+)/m.exec(text)![1]}.amber`), text);

  for (const { place, text } of blocksIn([page], "sh")) {
    for (const command of text.split("\n").filter((line) => line !== "" && !RUN_ELSEWHERE.test(line))) {
      const { failed, output } = await shell(command, folder);
      assert.ok(!failed, `${place}: ${command}\n${output}`);
      console.log(`ok: ${place}: ${command}`);
    }
  }
  for (const { place, text } of blocksIn([page], "console")) {
    const [, command, printed] = /^\$ (.*)\n([^]*)/.exec(text)!;
    assert.equal((await shell(command, folder)).output, printed, place);
    console.log(`ok: ${place}: ${command}`);
  }
}

run("pnpm", ["build"], ROOT);
await makeStandIns();
const waiting = readManual();
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (let page = waiting.shift(); page; page = waiting.shift()) await runPage(page);
  }),
);
