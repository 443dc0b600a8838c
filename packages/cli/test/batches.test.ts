import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { sourceTools } from "@wavesmith/compiler/node";
import { file, folder, SHADER, wavesmith } from "./command.ts";

const spirv = await sourceTools("wasm").compileGlsl(SHADER, { stage: "compute" });
const files = ["a.spv", "b.spv", "post/c.spv"].map((name) => file(`set/${name}`, spirv));
const set = join(folder, "set");
const stats = async (...args: string[]) =>
  JSON.parse((await wavesmith(["stats", set, "--format", "json", ...args])).output);

describe("stats", () => {
  test("shards share out the files, each once", async () => {
    const shards = await Promise.all([1, 2].map((index) => stats("--shard", `${index}/2`)));
    expect(shards.map((rows) => rows.map((row: { file: string }) => row.file))).toEqual([
      [files[0], files[2]],
      [files[1]],
    ]);
    expect(await stats("--shard", "4/4")).toEqual([]);
  });

  test("gives a row for each target, and goes on past one that refuses", async () => {
    const rows = await stats("-t", "gfx1200,vega", "--shard", "1/3", "--columns", "limitedBy");
    expect(rows).toEqual([
      { file: files[0], target: "gfx1200", error: expect.stringContaining("gfx1200 is a GFX12 chip") },
      { file: files[0], target: "gfx900", stage: "compute", limitedBy: "hardware" },
    ]);
  });

  test("names the target in a message that does not", async () => {
    const rows = await stats("-t", "gfx1030,gfx900", "--shard", "1/3", "--entry", "absent");
    expect(rows.map((row: { error: string }) => /\(for (\w+)\)$/.exec(row.error)?.[1])).toEqual([
      "gfx1030",
      "gfx900",
    ]);
  });

  test("draws progress on a screen, apart from the results", async () => {
    let drawn = "";
    const progressStream = () => ({ isTTY: true, write: (text: string) => Boolean((drawn += text)) });
    const { output } = await wavesmith(["stats", set], "", { progressStream });
    expect([drawn, output]).toEqual([
      expect.stringContaining(" 0/3"),
      (await wavesmith(["stats", set])).output,
    ]);
  });

  test("CSV has a byte-order mark only when it needs one", async () => {
    expect((await wavesmith(["stats", "-", "--format", "csv"], spirv)).output).toMatch(/^file,/);
    expect((await wavesmith(["stats", set, "--format", "csv"])).output).toMatch(/^\uFEFFfile,/);
  });
});

describe("budgets", () => {
  const budget = join(folder, "budget.yaml");
  const check = (text: string, ...args: string[]) =>
    wavesmith(["stats", set, "--budget", file("budget.yaml", text), ...args]);

  test("a limit may be met, and the last one for a shader wins", async () => {
    const [{ instructions }] = await stats();
    const text = `budgets:
  - max: { instructions: ${instructions - 1} }
  - { files: [a.*, set/post], stages: compute, targets: navi21, max: { instructions: ${instructions} } }`;
    const { status, errors } = await check(`\uFEFF${text.replaceAll("\n", "\r\n")}`);
    expect([status, ...errors.split("\n")]).toEqual([
      1,
      `${files[1]}: instructions is ${instructions} on gfx1030, over the budget of ${instructions - 1} (${budget}:2)`,
      "over budget: 1 of 3 shaders",
      "",
    ]);
    expect(await check("budgets: [min: { wavesPerSimd: 16 }]")).toMatchObject({ status: 0, errors: "" });
    expect((await check("budgets: [min: { wavesPerSimd: 16 }]", "-t", "gfx900")).status).toBe(1);
  });

  test("a limit that holds no shader is pointed out", async () => {
    const { status, errors } = await check("budgets: [{ files: typo.spv, max: { vgprs: 0 } }]");
    expect([status, errors]).toEqual([0, `${budget}:1: warning: this limit on vgprs applies to no shader\n`]);
  });

  test.each([
    ["budgets:\n  - max:\n      vgpr: 3", ':3:7: "vgpr" is not known here; use instructions,'],
    ["budgets:\n  - max: { vgprs: lots }", ":2:12: vgprs must be a number"],
    ["- max: { vgprs: 1 }", ":1:1: the budget file must be a mapping"],
    ["budget: []", ':1:1: "budget" is not known here; use budgets'],
    ["budgets:\n  - files: a", ":2:5: this budget needs `max` or `min`"],
    ["budgets:\n  - { targets: gfx5, max: { vgprs: 1 } }", ':2:7: there is no target "gfx5"'],
    ["budgets:\n  - { stages: pixel, max: { vgprs: 1 } }", ":2:7: stages must be one of compute, vertex"],
    ["budgets:\n  - files: *.frag\n    max: { vgprs: 1 }", "needs quotes"],
    ["budgets:\n  - max: { vgprs: 1, vgprs: 2 }", ":2:22: Map keys must be unique"],
  ])("%j is refused at its place", async (text, message) => {
    expect(await check(text)).toMatchObject({
      status: 1,
      output: "",
      errors: expect.stringContaining(message),
    });
  });

  test("the schema has exactly the statistics of every target", async () => {
    const targets = JSON.parse((await wavesmith(["targets", "--format", "json"])).output);
    const ends = [targets[0].name, "gfx1030", targets.at(-1).name];
    const entries = (await stats("-t", ends.join(), "--shard", "1/3")).flatMap(Object.entries);
    const names = entries.flatMap(([name, value]: [string, unknown]) =>
      typeof value === "number" ? name : [],
    );
    const schema = JSON.parse(
      readFileSync(new URL("../src/budget/budget.schema.json", import.meta.url), "utf8"),
    );
    expect(new Set(Object.keys(schema.definitions.limits.properties))).toEqual(new Set(names));
  });
});

describe("diff", () => {
  const row = (name: string, instructions: number, wavesPerSimd = 8, more = {}) => ({
    file: name,
    target: "gfx900",
    stage: "compute",
    instructions,
    wavesPerSimd,
    ...more,
  });
  const diff = (before: object, after: object, ...args: string[]) =>
    wavesmith(["diff", file("before.json", JSON.stringify(before)), "-", ...args], JSON.stringify(after));
  const before = [row("same", 1000), row("up", 100), row("down", 300), row("broken", 5), row("gone", 5)];
  const after = [
    row("down", 240, 10),
    row("up", 110, 7),
    row("same", 1000, 8, { newer: 1 }),
    { file: "broken", error: "no" },
  ];

  test("sums the shaders that changed, split into gains and losses", async () => {
    expect((await diff(before, after)).output).toBe(`2 of 3 shaders changed (66.67%)

Totals over the shaders that changed:
instructions: 400 -> 350 (-12.50%); split: -15.00% in 1 better, +2.50% in 1 worse
wavesPerSimd: 16 -> 17 (+6.25%); split: +12.50% in 1 better, -6.25% in 1 worse

Worst by instructions  before  after   change
up                        100    110  +10.00%

Best by instructions  before  after   change
down                     300    240  -20.00%

No longer compile:
  broken

Only before:
  gone
`);
    expect((await diff(before, before)).output).toBe("0 of 5 shaders changed\n");
    const { best } = JSON.parse(
      (await diff(before, after, "--format", "json", "--by", "wavesPerSimd")).output,
    );
    expect(best).toEqual([{ shader: "down", before: 8, after: 10 }]);
  });

  test("a name stays text in Markdown, and a change from zero has no percentage", async () => {
    const name = "<b>|`@team`";
    const { output } = await diff([row(name, 0)], [row(name, 3)], "--format", "markdown");
    expect(output).toContain("| `` <b>\\|`@team` `` | 0 | 3 | +3 |\n");
  });

  test("matches shaders across folders, systems and targets", async () => {
    const moved = [row("new\\a", 1, 8, { target: "gfx1030" }), row("new\\x\\b", 3, 8, { target: "gfx1030" })];
    expect((await diff([row("old/a", 1), row("old/x/b", 2)], moved)).output).toMatch(/^1 of 2 [^]*\nx\/b /);
    const both = [row("a", 1), row("a", 2, 8, { target: "gfx1030" })];
    expect((await diff(both, [{ file: "a", error: "no" }])).output).toContain(
      "  a (gfx900)\n  a (gfx1030)\n",
    );
  });

  test("reads what compile writes", async () => {
    const json = async (target: string) =>
      JSON.parse((await wavesmith(["compile", files[0], "--emit", "json", "-t", target])).output);
    expect((await diff(await json("gfx900"), await json("gfx1030"))).output).toContain(
      "wavesPerSimd: 10 -> 16",
    );
  });

  test.each([
    [[row("x", 1), row("y", 1)], "no shader in common"],
    [[{ file: "up" }], 'entry 1 has no "target"'],
    [[null], 'entry 1 has no "file"'],
    [[row("up", 1, 8, { instructions: "1" })], "instructions of up is a number in only one"],
  ])("%j is refused", async (rows, message) => {
    expect(await diff(before, rows)).toMatchObject({ status: 1, errors: expect.stringContaining(message) });
  });
});
