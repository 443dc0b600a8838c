import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { sourceTools } from "@wavesmith/compiler/node";
import { file, folder, wavesmith } from "../packages/cli/test/command.ts";

const GLSL = `#version 450
layout(constant_id = 2) const uint mask = 0x1234;
layout(binding = 0) buffer Data { uint values[]; };
void main() { values[gl_LocalInvocationID.x] ^= mask; }
`;
const spirv = await sourceTools("wasm").compileGlsl(GLSL, { stage: "compute" });
const module = file("kernel.spv", spirv);

describe("pictures", () => {
  test("report writes one page for several targets, or nothing if one of them fails", async () => {
    const page = join(folder, "report.html");
    expect((await wavesmith(["report", module, "-t", "gfx900,gfx1200", "-o", page])).status).toBe(1);
    expect(existsSync(page)).toBe(false);
    expect((await wavesmith(["report", module, "-t", "gfx900,cayman", "-o", page])).status).toBe(0);
    expect(readFileSync(page, "utf8")).toMatch(/^<!doctype html>[^]*"s_endpgm"[^]*"XOR_INT"/);
  });

  test("--emit dot prints the graph", async () => {
    const { output } = await wavesmith(["compile", module, "--emit", "dot"]);
    expect(output).toMatch(/^digraph "compute shader for gfx1030" \{[^]*s_endpgm/);
  });
});

describe("compile", () => {
  test("prints assembly that assembles to its bytes, then statistics", async () => {
    const listing = await wavesmith(["compile", module, "--validate"]);
    expect(listing).toMatchObject({ status: 0, errors: "" });
    expect(listing.output).toMatch(/s_endpgm[^]*; target: gfx1030\n[^]*; vgprs: \d+\n/);
    const { bytes } = await wavesmith(["compile", "-", "--emit", "bin"], spirv);
    expect((await wavesmith(["asm", "-"], listing.output)).bytes).toEqual(bytes);
    const json = JSON.parse((await wavesmith(["compile", module, "--emit", "json"])).output);
    expect(json).toMatchObject({ file: module, code: bytes.toString("hex"), stats: { waveSize: 64 } });
  });

  test("writes an ELF file that names its target", async () => {
    const elf = await wavesmith(["compile", module, "--emit", "elf", "-t", "vega"]);
    const raw = await wavesmith(["compile", module, "--emit", "bin", "-t", "vega"]);
    const { output } = await wavesmith(["disasm", "-"], elf.bytes);
    expect((await wavesmith(["asm", "-", "-t", "gfx900"], output)).bytes).toEqual(raw.bytes);
  });

  test("takes GLSL with macros and specialization, and its own IR", async () => {
    const source = file("macro.comp", GLSL.replace("^= mask", "OPERATOR mask"));
    const flags = ["--tools", "wasm", "-D", "OPERATOR=|=", "--spec", "2=0x4321", "--time-passes"];
    const ir = await wavesmith(["compile", source, "--emit", "ir", ...flags]);
    expect(ir.errors).toMatch(/^step +ms +%\nread /);
    expect((await wavesmith(["compile", "-"], ir.output)).output).toMatch(/_or_b32.*0x4321/);
  });

  test("--dump-passes shows the IR and the machine IR, and leaves the output alone", async () => {
    const { output, errors } = await wavesmith(["compile", module, "--dump-passes"]);
    expect(errors).toMatch(/# after lower-explicit-io\n[^#]*store_ssbo[^]*# after allocate-registers\n/);
    expect(output).toBe((await wavesmith(["compile", module])).output);
  });

  test("-o is written whole or not at all, and spares the input", async () => {
    const output = file("out.s", "precious");
    const broken = file("broken.spv", spirv.subarray(0, 90));
    expect((await wavesmith(["compile", broken, "-o", output])).status).toBe(1);
    expect(readFileSync(output, "utf8")).toBe("precious");
    expect(await wavesmith(["compile", module, "-o", output])).toMatchObject({ status: 0, output: "" });
    expect(readFileSync(output, "utf8")).toContain("s_endpgm");
    expect(readdirSync(folder).filter((name) => name.startsWith("out"))).toEqual(["out.s"]);

    expect((await wavesmith(["compile", module, "-o", module])).status).toBe(2);
    expect([...readFileSync(module)]).toEqual([...spirv]);
    const nowhere = join(folder, "absent/out.s");
    const { status, errors } = await wavesmith(["compile", module, "-o", nowhere]);
    expect([status, errors]).toEqual([1, `${nowhere}: cannot write it: no such file or directory\n`]);
    expect(existsSync(join(folder, "absent"))).toBe(false);
  });

  test.each([
    [join(folder, "absent.spv"), ": cannot read it: no such file or directory"],
    [folder, ": this is a folder, not a file"],
    [file("empty.comp", ""), ": the input is empty"],
  ])("a bad input gets one line and status 1 (%#)", async (path, message) => {
    const result = await wavesmith(["compile", path, "--tools", "wasm"]);
    expect(result).toMatchObject({ status: 1, output: "", errors: `${path}${message}\n` });
  });
});

describe("stats", () => {
  const batch = join(folder, "batch");
  mkdirSync(join(batch, "deep"), { recursive: true });
  const files = [file("batch/a.spv", "\x00"), file("batch/b", spirv), file("batch/deep/c.spv", spirv)];
  file("batch/notes.txt", "not a shader");

  test("searches folders in order, and goes on past a bad file", async () => {
    const { status, output, errors } = await wavesmith(["stats", batch, "--format", "json", "--wave", "32"]);
    const good = { target: "gfx1030", stage: "compute", waveSize: 32, instructions: expect.any(Number) };
    expect(JSON.parse(output)).toEqual([
      { file: files[0], error: errors.trimEnd() },
      expect.objectContaining({ file: files[1], ...good }),
      expect.objectContaining({ file: files[2], ...good }),
    ]);
    expect(status).toBe(1);
  });

  test("prints a table, and CSV in which no name is a formula", async () => {
    expect((await wavesmith(["stats", "-"], spirv)).output).toMatch(
      /^file +target +stage .*\n<stdin> +gfx1030 +compute .*\n$/,
    );
    const { output } = await wavesmith(["stats", module, "=1+1", "--format", "csv"]);
    expect(output).toMatch(/^\uFEFFfile,target,stage,.*,error\n.*,gfx1030,compute,.*\n'=1\+1,,/);
  });
});

describe("run", () => {
  const script = (name: string, body: string) =>
    file(name, `#!amber\nBUFFER b DATA_TYPE int32 DATA 1 END\n${body}`);
  const scripts = [
    script("good.amber", "EXPECT b IDX 0 EQ 1"),
    script("bad.amber", "EXPECT b IDX 0 EQ 2"),
    script("geometry.amber", "SHADER geometry g GLSL"),
  ];

  test("gives each script's status", async () => {
    const { status, output } = await wavesmith(["run", ...scripts, "--format", "json", "-t", "ir"]);
    expect(JSON.parse(output)).toEqual([
      { file: scripts[0], status: "pass", message: "" },
      { file: scripts[1], status: "fail", message: `${scripts[1]}:3: b[0] (byte 0): wanted 2, got 1` },
      {
        file: scripts[2],
        status: "unsupported",
        message: `${scripts[2]}:3: geometry shaders are not supported`,
      },
    ]);
    expect(status).toBe(1);
  });

  test("succeeds only when every script passes", async () => {
    expect(await wavesmith(["run", "-"], readFileSync(scripts[0]))).toMatchObject({
      status: 0,
      output: "pass <stdin>\n",
    });
    expect((await wavesmith(["run", scripts[2]])).status).toBe(1);
    expect((await wavesmith(["run", folder])).output).toMatch(/\n1 pass, 1 fail, 1 unsupported\n$/);
  });

  const drawing = readFileSync(new URL("cases/graphics/derivative-after-demote.amber", import.meta.url));

  test("--image saves the frame, even when an expectation fails", async () => {
    const image = join(folder, "frame.png");
    const failing = `${drawing}EXPECT result IDX 0 EQ 8`;
    const { status, output } = await wavesmith(
      ["run", "-", "-t", "ir", "--image", image, "--format", "json"],
      failing,
    );
    expect([status, Object.keys(JSON.parse(output)[0])]).toEqual([1, ["file", "status", "message"]]);
    const reading = `#!amber
      BUFFER saved FORMAT R8G8B8A8_UNORM FILE PNG "${image}"
      EXPECT saved IDX 14 14 SIZE 1 1 EQ_RGBA 0 0 0 255
      EXPECT saved IDX 0 15 SIZE 16 1 EQ_RGBA 255 255 255 255`;
    expect((await wavesmith(["run", "-"], reading)).output).toBe("pass <stdin>\n");
  });

  test("--image keeps the old file when it has no one frame to save", async () => {
    const image = file("kept.png", drawing);
    expect(await wavesmith(["run", scripts[0], "--image", image])).toMatchObject({
      status: 1,
      errors: `${scripts[0]}: nothing was drawn, so ${image} was not written\n`,
    });
    expect((await wavesmith(["run", ...scripts, "--image", image])).status).toBe(2);
    expect((await wavesmith(["run", image, "-t", "ir", "--image", image])).status).toBe(2);
    expect(readFileSync(image)).toEqual(drawing);
  });
});

describe("opt", () => {
  const IR = "\uFEFFshader fragment\r\n%0 = load_frag_coord\r\n";

  test("runs the passes named, or the default pipeline, on any stage", async () => {
    expect((await wavesmith(["opt", "-", "--pass", "none"], IR)).output).toContain("load_frag_coord");
    for (const flags of [["--pass", "opt-dead-code"], ["--validate"]]) {
      const { status, output } = await wavesmith(["opt", "-", ...flags], IR);
      expect([status, output.includes("shader fragment"), output.includes("load_frag_coord")]).toEqual([
        0,
        true,
        false,
      ]);
    }
  });

  test("lists the passes", async () => {
    expect((await wavesmith(["opt", "--list"])).output).toMatch(/^opt-dead-code\n {2}\S/m);
  });
});

describe("machine code", () => {
  test("asm and disasm undo each other", async () => {
    const { bytes } = await wavesmith(["asm", "-", "-t", "gfx900"], "\uFEFF\tv_add_f32 v0, v1, v2 ; süß\r\n");
    expect(bytes.toString("hex")).toBe("01050002");
    expect((await wavesmith(["disasm", "-", "-t", "gfx900"], bytes)).output).toMatch(
      /v_add_f32(_e32)? v0, v1, v2\n/,
    );
  });

  test("a mistake in assembly has its place", async () => {
    const { status, errors } = await wavesmith(["asm", "-"], "s_nop 0\nv_nothing v0");
    expect([status, errors]).toEqual([1, expect.stringMatching(/^<stdin>:2:\d+: .*v_nothing/)]);
  });

  test("isa describes an instruction, or suggests one", async () => {
    expect(await wavesmith(["isa", "v_fma_f32"])).toMatchObject({
      status: 0,
      output: expect.stringContaining("VOP3"),
    });
    expect(await wavesmith(["isa", "v_fna_f32"])).toMatchObject({
      status: 1,
      errors: expect.stringContaining("v_fma_f32"),
    });
  });

  test("targets lists chips with their aliases", async () => {
    expect((await wavesmith(["targets"])).output).toMatch(/^gfx1030 +GFX10.3 .*navi21/m);
  });
});

test.each([
  [[], "Usage: wavesmith"],
  [["compil"], "Did you mean compile?"],
  [["compile"], "missing required argument"],
  [["compile", "a", "b"], "too many arguments"],
  [["compile", "a", "--emit", "exe"], "Allowed choices"],
  [["compile", "a", "-t", "gfx42"], 'no target "gfx42"'],
  [["compile", "a", "-t", "ir"], 'no target "ir"'],
  [["compile", "a", "-t", "gfx900", "--wave", "32"], "waves of 64 lanes"],
  [["compile", "a", "--spec", "1=red"], "ID=VALUE"],
  [["stats", "a", "--jobs", "0"], "from 1 to 256"],
  [["opt"], "needs a file"],
  [["opt", "a", "--pass", "polish"], 'no pass "polish"'],
])("%j is wrong usage", async (args, message) => {
  expect(await wavesmith(args)).toMatchObject({
    status: 2,
    output: "",
    errors: expect.stringContaining(message),
  });
});

test("--version is the package's", async () => {
  const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  expect(await wavesmith(["--version"])).toMatchObject({ status: 0, output: `${version}\n` });
});
