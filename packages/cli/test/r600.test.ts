import { expect, test } from "@jest/globals";
import { file, SHADER, wavesmith } from "./command.ts";

const compute = file("r600.comp", SHADER);
const fragment = file(
  "r600.frag",
  `#version 450
layout(location = 0) in float angle;
layout(location = 0) out vec4 colour;
void main() {
  colour = vec4(sin(angle));
}`,
);

test.each(["rv670", "rv770", "cypress", "cayman"])(
  "on %s, listings assemble to the compiled code",
  async (target) => {
    const { bytes } = await wavesmith(["compile", fragment, "-t", target, "--emit", "bin"]);
    const annotated = await wavesmith(["compile", fragment, "-t", target, "--source"]);
    expect(annotated.output).toMatch(/; +5 \| colour = .*\n[^]*SIN /);
    const plain = await wavesmith(["disasm", "-", "-t", target], bytes);
    for (const { output } of [annotated, plain])
      expect((await wavesmith(["asm", "-", "-t", target], output)).bytes).toEqual(bytes);
  },
);

test("JSON has the registers, and blocks that hold every instruction", async () => {
  const { output } = await wavesmith(["compile", compute, "-t", "hemlock", "--emit", "json"]);
  const { target, stats, registers, instructions, blocks } = JSON.parse(output);
  expect([target, registers.SPI_COMPUTE_NUM_THREAD_X]).toEqual(["cypress", 64]);
  expect(instructions).toHaveLength(stats.instructions);
  expect(blocks.map(({ start }) => start)).toEqual([0, ...blocks.slice(0, -1).map(({ end }) => end)]);
  expect(blocks.at(-1).end).toBe(instructions.length);
});

test("stats gives each family its own columns", async () => {
  const { output } = await wavesmith(["stats", fragment, "-t", "gfx900,rv770", "--format", "json"]);
  const columns = JSON.parse(output).map((row) =>
    ["vgprs", "gprs", "aluGroups"].filter((name) => name in row),
  );
  expect(columns).toEqual([["vgprs"], ["gprs", "aluGroups"]]);
});

test("opt lowers a sine as the target's class needs", async () => {
  const lowered = async (target) =>
    (await wavesmith(["opt", fragment, "-t", target, "--pass", "r600-lower-trig"])).output;
  expect(await lowered("rv770")).toContain("ffract");
  expect(await lowered("rv670")).not.toBe(await lowered("rv770"));
});

test("isa and targets know the family", async () => {
  expect((await wavesmith(["isa", "mullo_int"])).output).toMatch(
    /^EVERGREEN +0x8f +trans\nCAYMAN +0x8f +four$/m,
  );
  expect((await wavesmith(["isa", "MULO_INT"])).errors).toContain("did you mean MULLO_INT");
  expect((await wavesmith(["targets"])).output).toMatch(/^cedar +EVERGREEN +32 +yes +palm$/m);
});

test.each([
  [["compile", compute, "-t", "cypress", "--emit", "elf"], 2, "--emit elf is for GCN and RDNA"],
  [["compile", compute, "-t", "cypress", "--wave", "32"], 2, "cypress has waves of 64 lanes, not 32"],
  [["compile", compute, "-t", "cypress", "--live"], 1, "--live is not supported on cypress"],
  [["compile", compute, "-t", "cypress", "--max-vgprs", "8"], 1, "needs spilling"],
  [["compile", compute, "-t", "rv770"], 1, "compute"],
  [["disasm", compute, "-t", "rv770"], 1, "r600.comp: at byte 0x"],
  [["asm", compute, "-t", "rv770"], 1, "r600.comp:2:1: LAYOUT is not a control-flow instruction"],
])("refusal %#", async (args, status, message) => {
  expect(await wavesmith(args)).toMatchObject({
    status,
    output: "",
    errors: expect.stringContaining(message),
  });
});
