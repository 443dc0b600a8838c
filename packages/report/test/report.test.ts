import { describe, expect, test } from "@jest/globals";
import { compile } from "@wavesmith/compiler";
import { sourceTools } from "@wavesmith/compiler/node";
import { controlFlowDot, reportPage, reportTarget, tracePasses, type PageData } from "@wavesmith/report";
import { unpackText } from "@wavesmith/views";

const file = `a</script><b>"&amp;\\N.comp`;
const text = `#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint values[]; };
void main() {
  for (uint i = 0; i < values[0]; i++)
    values[i + 1] += gl_LocalInvocationID.x; // </script><!-- "quoted" \\l &lt;
}`;
const spirv = await sourceTools("wasm").compileGlsl(text, { stage: "compute" });
const options = { file, sources: [{ file, text }] };

describe("the page", () => {
  test("holds each target's code and passes, and the source as written", async () => {
    const page = await reportPage(spirv, options, [
      { target: "gfx900" },
      { target: "gfx1100", waveSize: 32 },
    ]);
    const data: PageData = JSON.parse(/id="report-data">(.*?)<\/script>/s.exec(page)![1]);
    expect(data.file).toBe(file);
    expect(data.targets.map(({ report }) => report.target)).toEqual(["gfx900", "gfx1100"]);
    const { report, passes } = data.targets[1];
    expect(data.sources).toEqual([{ file, text }]);
    expect(report.stats).toEqual({ ...compile(spirv, { target: "gfx1100", waveSize: 32 }).stats });
    expect(JSON.parse(await unpackText(passes))).toEqual(
      tracePasses(spirv, { file, target: "gfx1100", waveSize: 32 }),
    );
  });

  test("has no markup from the shader, refers to nothing outside, and is small", async () => {
    const page = await reportPage(spirv, options);
    expect(page.match(/<\/script|<!--|<b>/gi)).toEqual(["</script", "</script"]);
    expect(page).not.toMatch(/\b(src|href)=|url\(|@import/);
    expect(page.length).toBeLessThan(80_000);
  });
});

test("the passes start from the program as read, and leave out those that change nothing", () => {
  const passes = tracePasses(spirv, options);
  expect(passes[0].name).toBe("read");
  expect(passes.map(({ name }) => name)).toEqual(expect.arrayContaining(["lower-explicit-io", "select"]));
  expect(passes.filter((pass, index) => pass.text === passes[index - 1]?.text)).toEqual([]);
});

test.each(["gfx600", "gfx803", "gfx900", "gfx1030", "gfx1150"])(
  "every instruction has help on %s",
  (target) => {
    const { instructions, help } = reportTarget(spirv, { target });
    expect(instructions.filter(({ opcode }) => !help[opcode]?.summary || !help[opcode].class)).toEqual([]);
    expect(help.s_endpgm.class).toBe("flow");
  },
);

test("an R600 target has help and passes, but no occupancy", () => {
  const { instructions, help, advice } = reportTarget(spirv, { target: "cypress" });
  expect(instructions.filter(({ opcode }) => !help[opcode]?.summary)).toEqual([]);
  expect([help.ADD_INT.class, help.LOOP_END.class, help.MEM_RAT.class]).toEqual(["vector", "flow", "memory"]);
  expect(advice).toEqual([]);
  expect(tracePasses(spirv, { target: "cypress" }).map(({ name }) => name)).toContain("select");
});

test("a mnemonic that changed its meaning is explained as the target means it", () => {
  const results = (target: string) =>
    new Map(reportTarget(spirv, { target }).help.v_add_u32.facts).get("Results")!;
  expect(results("gfx803").split("\n")).toHaveLength(2);
  expect(results("gfx900").split("\n")).toHaveLength(1);
});

test("the graph tells apart the same line of two files with one name", () => {
  const report = reportTarget(spirv, options);
  const sources = ["a", "b"].map((folder) => ({ file: `${folder}/x.h`, text: `in ${folder}` }));
  const instructions = sources.map(({ file }) => ({ ...report.instructions[0], file, line: 1 }));
  const blocks = [{ label: "start", start: 0, end: 2, successors: [] }];
  expect(controlFlowDot({ ...report, sources, instructions, blocks })).toMatch(
    /x.h:1 {2}in a[^]*x.h:1 {2}in b/,
  );
});

test("the graph has every block and edge, and escapes the shader's text", () => {
  const report = reportTarget(spirv, options);
  const dot = controlFlowDot(report);
  const edges = report.blocks.flatMap(({ successors }, from) =>
    successors.map(({ block }) => `b${from} -> b${block}`),
  );
  expect(dot.match(/b\d+ -> b\d+/g)).toEqual(edges);
  expect(dot.match(/^ {2}b\d+ \[label/gm)).toHaveLength(report.blocks.length);
  expect(dot).toContain(String.raw`\"quoted\" \\l &amp;lt;\l"`);
});
