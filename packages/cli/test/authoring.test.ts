import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { describe, expect, test } from "@jest/globals";
import { sourceTools } from "@wavesmith/compiler/node";
import { file, folder, SHADER, wavesmith } from "./command.ts";

const WASM = ["--tools", "wasm"];
const shader = file("flip.comp", SHADER);
const compile = (...args: string[]) => wavesmith(["compile", ...args, ...WASM]);

describe("listings", () => {
  test("--source and --live annotate code that still assembles to the same bytes", async () => {
    const { output } = await compile(shader, "--source", "--live");
    expect(output).toMatch(
      /; +7 \| values\[index\] \^= 0x1234;\n(\t.*\n)*\tv_xor_b32.*; live: +\d+ vgprs +\d+ sgprs/,
    );
    expect(output).toMatch(/; 16 of 16 waves per SIMD, limited by the hardware/);
    expect((await wavesmith(["asm", "-"], output)).bytes).toEqual(
      (await compile(shader, "--emit", "bin")).bytes,
    );
  });

  test("a module's source is found beside it, but only under a shader's name", async () => {
    const build = (name: string) =>
      sourceTools("wasm").compileGlsl(`${SHADER}#include "x"`, {
        file: name,
        findInclude: () => ({ file: "x", text: "" }),
      });
    const module = file("flip.spv", await build("/built/elsewhere/flip.comp"));
    expect((await compile(module, "--source")).output).toContain("7 | values[index] ^= 0x1234;");
    const other = file("other.spv", await build(file("notes.txt", SHADER)));
    expect((await compile(other, "--source")).output).toMatch(/notes.txt:7\n/);
  });

  test("--source says when there are no lines", async () => {
    const { status, errors } = await wavesmith(["compile", "-", "--source"], "shader compute\n");
    expect([status, errors]).toEqual([0, expect.stringContaining("no instruction has a source line")]);
  });

  test("JSON has the analysis, and is an array for several targets", async () => {
    const [vega, navi] = JSON.parse(
      (await compile(shader, "--emit", "json", "-t", "gfx803", "-t", "vega,gfx1100")).output,
    );
    expect([vega.target, navi.target, navi.sources]).toEqual([
      "gfx900",
      "gfx1100",
      [{ file: shader, text: SHADER }],
    ]);
    expect(vega.instructions).toContainEqual(
      expect.objectContaining({ opcode: "v_xor_b32", file: shader, line: 7 }),
    );
    expect((await compile(shader, "-t", "gfx900,gfx1100")).output).toMatch(
      /; +gfx900 +gfx1100\n; instructions/,
    );
  });

  test("on the R600 family, --source assembles too, and --live is refused", async () => {
    const { output } = await compile(shader, "--source", "-t", "cypress");
    expect(output).toMatch(/7 \| values.*\n[^;]*XOR_INT/);
    const { bytes } = await compile(shader, "--emit", "bin", "-t", "cypress");
    expect((await wavesmith(["asm", "-", "-t", "cypress"], output)).bytes).toEqual(bytes);
    expect((await compile(shader, "--live", "-t", "cypress")).errors).toContain(
      "--live is not supported on cypress",
    );
  });

  test("colour goes only to a screen, and changes no text", async () => {
    const screen = { isScreen: () => true, hasColours: () => true };
    const args = ["compile", shader, "--source", "--live", ...WASM];
    const plain = (await wavesmith(args)).output;
    const coloured = (await wavesmith(args, "", screen)).output;
    expect([coloured === plain, stripVTControlCharacters(coloured)]).toEqual([false, plain]);
    await wavesmith([...args, "-o", join(folder, "out.s")], "", screen);
    expect(readFileSync(join(folder, "out.s"), "utf8")).toBe(plain);
  });

  test("-o spares an included file", async () => {
    const header = file("spared.h", "// precious");
    const user = file("user.comp", `${SHADER}#include "spared.h"`);
    expect((await compile(user, "-o", header)).status).toBe(2);
    expect(readFileSync(header, "utf8")).toBe("// precious");
  });
});

describe("errors", () => {
  test("show the line with a caret, in an included file too", async () => {
    const header = file("lib/wrong.h", "// é\r\n\tfloat f() { return oops; }");
    const { status, errors } = await compile(
      file("wrong.comp", `${SHADER}#include <wrong.h>`),
      "-I",
      join(folder, "lib"),
    );
    expect([status, ...errors.split("\n")]).toEqual([
      1,
      `${header}:2: 'oops' : undeclared identifier`,
      "    2 |     float f() { return oops; }",
      "      |                        ^~~~",
      "",
    ]);
  });

  test("quote standard input, and let it command no terminal", async () => {
    const { errors } = await wavesmith(["asm", "-"], "s_nop 0\n  v_nothing v0 ; \x1b[2J");
    expect(errors).toContain("    2 |   v_nothing v0 ; \\u001b[2J\n      |   ^~~~~~~~~\n");
  });
});

test("--watch compiles again when an included file appears or changes", async () => {
  const header = join(folder, "watched.h");
  const path = file("watched.comp", SHADER.replace("0x1234", '\n#include "watched.h"\n'));
  const stop = new AbortController();
  const edits = [
    () => writeFileSync(header, "0x111"),
    () => writeFileSync(header, "values[index + 9]"),
    () => stop.abort(),
  ];
  const messages: string[] = [];
  const { status, output } = await wavesmith(["compile", path, "--watch", ...WASM], "", {
    signal: stop.signal,
    report(line) {
      if (line.startsWith("watching")) setTimeout(edits.shift()!, 150);
      else messages.push(line);
    },
  });
  expect([status, output.match(/; target/g)?.length, output.includes("0x111")]).toEqual([0, 2, true]);
  expect(messages).toEqual([
    expect.stringContaining('cannot find the included file "watched.h"'),
    expect.stringMatching(/^gfx1030: instructions \d+ -> \d+/),
  ]);
});

describe("run --trace", () => {
  const script = file(
    "flip.amber",
    `#!amber
SHADER compute flip GLSL
${SHADER}END
BUFFER data DATA_TYPE uint32 SIZE 64 SERIES_FROM 0 INC_BY 1
PIPELINE compute pipeline
  ATTACH flip
  BIND BUFFER data AS storage DESCRIPTOR_SET 0 BINDING 0
END
RUN pipeline 1 1 1`,
  );
  const trace = (...args: string[]) => wavesmith(["run", script, "--trace", ...args, ...WASM]);

  test.each([["gfx900"], ["gfx1100", "--wave", "32"], ["ir"]])(
    "shows a lane's values on %s",
    async (...target) => {
      const { output } = await trace("--lane", "40", "-t", ...target);
      expect(output).toContain(`${script}:9: values[index] ^= 0x1234;\n`);
      expect(output.match(/xor.*; (v\d+ = )?0x0000121c \(4636\)\n/g)).toHaveLength(1);
      expect(output.endsWith(`pass ${script}\n`)).toBe(true);
    },
  );

  test("follows both stages of a draw, and gives a passthrough shader no line", async () => {
    const drawing = new URL("../../../test/cases/graphics/derivative-after-demote.amber", import.meta.url);
    const { output } = await wavesmith(
      ["run", "-", "--lane", "1", "-t", "gfx900", ...WASM],
      readFileSync(drawing),
    );
    const [vertex, fragment] = output.split("\n\n");
    expect([vertex.includes("exp pos0"), vertex.includes("<stdin>")]).toEqual([true, false]);
    expect(fragment).toMatch(/<stdin>:16\n[^]*exp mrt0/);
  });

  test("says when the lane is off, or never runs", async () => {
    expect((await trace()).output).toMatch(/v_cmp.*\[0\] = 0\n[^]*v_xor.*; lane is off\n/);
    expect(await trace("--workgroup", "1")).toMatchObject({
      status: 2,
      errors: expect.stringContaining("never ran"),
    });
  });
});

describe("every command", () => {
  const statistics = file("statistics.json", "[]");
  const empty = file("empty", "");
  const commands = [
    ["compile"],
    ["stats"],
    ["run"],
    ["opt"],
    ["asm"],
    ["disasm"],
    ["diff", statistics],
    ["stats", shader, "--budget"],
  ];
  const nothing = join(file("nothing/.keep", ""), "..");

  test.each(commands)("%s names a missing file and a folder", async (...command) => {
    for (const path of [join(folder, "absent"), nothing]) {
      const { status, output, errors } = await wavesmith([...command, path]);
      expect([status, output + errors]).toEqual([1, expect.stringMatching(/: (cannot read it|.*folder)/)]);
      expect(output + errors).toContain(`${path}: `);
    }
  });

  test.each(commands)("%s says that a file is empty", async (...command) => {
    const { status, output, errors } = await wavesmith([...command, empty]);
    expect([status, output + errors]).toEqual([
      1,
      expect.stringMatching(/empty:(\d+:)* .*(is empty|starts with #!amber)/),
    ]);
  });

  test.each([
    ["compile", shader, ...WASM],
    ["stats", shader, ...WASM],
    ["opt", shader, ...WASM],
    ["asm", file("nop.s", "s_nop 0")],
    ["disasm", file("nop.bin", new Uint8Array(4))],
    ["diff", statistics, statistics],
  ])("%s names an output that cannot be written", async (...command) => {
    for (const output of [nothing, join(empty, "out")]) {
      const { status, errors } = await wavesmith([...command, "-o", output]);
      expect([status, errors]).toEqual([1, expect.stringContaining(`${output}: cannot write it: `)]);
    }
  });
});

test.each([
  [["compile", "-", "--watch"], "needs a file"],
  [["compile", "a", "--emit", "bin", "-t", "gfx900,gfx1030"], "takes one target"],
  [["compile", "a", "--emit", "elf", "--source"], "annotate assembly"],
  [["compile", "a", "-t", "gfx900,"], 'no target ""'],
  [["asm", "a", "-t", "gfx900,gfx1030"], "asm takes one target"],
  [["stats", "a", "--shard", "0/2"], "from 1 to N"],
  [["run", "a", "b", "--trace"], "takes one script"],
])("%j is wrong usage", async (args, message) => {
  expect(await wavesmith(args)).toMatchObject({
    status: 2,
    output: "",
    errors: expect.stringContaining(message),
  });
});
