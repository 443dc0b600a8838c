import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, test } from "@jest/globals";
import { ROOT, workspaceWith } from "../workspace.ts";

function modificationTimes(folder: string): Record<string, number> {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".ts"),
  );
  return Object.fromEntries(names.map((name) => [name, statSync(join(folder, name)).mtimeMs]));
}

test("watch mode reports a mistake, leaves the output untouched, and carries on", async () => {
  const workspace = workspaceWith({});
  const output = join(workspace, "packages");
  const added = join(workspace, "defs/ir/alu/added.yaml");
  const options = ["--watch", "--defs", join(workspace, "defs"), "--out", workspace];
  const watcher = spawn(process.execPath, ["--import", "tsx", "codegen/src/main.ts", ...options], {
    cwd: ROOT,
  });
  const closed = once(watcher, "close");
  const lines = createInterface(watcher.stderr)[Symbol.asyncIterator]();
  const nextLine = async () => (await lines.next()).value;
  try {
    expect(await nextLine()).toMatch(/^codegen: (\d+) of \1 files written$/);
    expect(await nextLine()).toBe("codegen: watching for changes");
    const before = modificationTimes(output);

    writeFileSync(
      added,
      "twice:\n  doc: Doubles.\n  sources: [uint32]\n  result: uint32\n  meaning: a + b\n",
    );
    expect(await nextLine()).toMatch(/^defs\/ir\/alu\/added.yaml:5:3: "b" is neither a source/);
    expect(await nextLine()).toBe("codegen: the generated files are unchanged");
    expect(modificationTimes(output)).toEqual(before);

    writeFileSync(added, readFileSync(added, "utf8").replace("a + b", "a + a"));
    expect(await nextLine()).toMatch(/^codegen: \d+ of \d+ files written$/);
    expect(readFileSync(join(output, "ir/src/generated/evaluate.ts"), "utf8")).toContain("evaluate_twice");
    const untouched = join("numerics", "src", "generated", "texel-formats.ts");
    expect(modificationTimes(output)[untouched]).toBe(before[untouched]);
  } finally {
    watcher.kill();
    await closed;
  }
});
