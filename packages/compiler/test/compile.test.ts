import { describe, expect, test } from "@jest/globals";
import {
  compile,
  CompileError,
  decodeText,
  describeError,
  readShader,
  translateSource,
} from "@wavesmith/compiler";
import type { GlslOptions } from "@wavesmith/compiler";
import { compileGlsl, readInputStream, sourceTools } from "@wavesmith/compiler/node";
import { printShader, Stage } from "@wavesmith/ir";

const GLSL = `#version 450
// Größe
layout(constant_id = 1) const uint factor = 3;
layout(binding = 0) buffer Data { uint values[]; };
void main() { values[gl_GlobalInvocationID.x] *= factor; }
`;
const tools = sourceTools("wasm");
const spirv = await tools.compileGlsl(GLSL, { stage: "compute" });

function translate(text: string | Uint8Array, options: GlslOptions = {}) {
  return translateSource(typeof text === "string" ? Buffer.from(text) : text, tools, options);
}

function refusal(work: () => unknown) {
  return Promise.resolve()
    .then(work)
    .then(
      () => "accepted",
      (error) => `${error.kind}: ${describeError(error)}`,
    );
}

describe("compile", () => {
  test("gives the same code from each kind of input, and leaves a Shader as it was", async () => {
    const { code, stats, binary } = compile(spirv, { validate: true });
    expect([stats.codeBytes > 0, stats.waveSize, binary.target]).toEqual([true, 64, "gfx1030"]);

    const shader = readShader(spirv);
    const text = printShader(shader);
    const unaligned = Uint8Array.of(0, ...spirv).subarray(1);
    const bigEndian = Buffer.from(spirv).swap32();
    for (const input of [shader, text, unaligned, bigEndian, new Uint32Array(spirv.slice().buffer)]) {
      expect([...compile(input).code]).toEqual([...code]);
    }
    expect(printShader(shader)).toBe(text);
    expect([...(await compileGlsl(GLSL, { file: "a.comp", tools: "wasm" })).code]).toEqual([...code]);
  });

  test("takes specialization as a Map or as an object", () => {
    const { code } = compile(spirv, { specialization: { 1: 77 } });
    expect(compile(spirv, { specialization: new Map([[1, 77]]) }).code).toEqual(code);
    expect(compile(spirv).code).not.toEqual(code);
  });

  test("takes a target's alias, and reports each step's time", () => {
    const timings = new Map<string, number>();
    const { binary } = compile(spirv, { target: "Navi21", waveSize: 32, timings });
    expect([binary.target, binary.waveSize, timings.has("read")]).toEqual(["gfx1030", 32, true]);
  });

  test("refuses with a typed error", async () => {
    expect(() => compile(spirv.subarray(0, 100))).toThrow(CompileError);
    expect(() => compile(undefined as never)).toThrow(CompileError);
    expect(await refusal(() => compile(spirv, { target: "gfx5" }))).toMatch(
      /^invalid: there is no target "gfx5"/,
    );
    expect(await refusal(() => compile(spirv, { target: "gfx1200" }))).toMatch(
      /^unsupported: .*(gfx12|GFX12)/,
    );
    expect(await refusal(() => compile(spirv, { target: "gfx900", waveSize: 32 }))).toMatch(/^unsupported/);
    expect(await refusal(() => compile(new Uint8Array(2 ** 26 + 4)))).toMatch(/^limit: .*64 MiB/);
  });
});

describe("source languages", () => {
  test.each([
    ["a byte-order mark and CRLF", Buffer.from(`\uFEFF${GLSL.replaceAll("\n", "\r\n")}`)],
    ["UTF-16", Buffer.from(`\uFEFF${GLSL}`, "utf16le")],
    ["big-endian UTF-16", Buffer.from(`\uFEFF${GLSL}`, "utf16le").swap16()],
  ])("text with %s reads as clean text does", async (_, bytes) => {
    expect(decodeText(bytes)).toBe(GLSL);
    expect(await translate(bytes, { file: "a.comp" })).toEqual(spirv);
  });

  test.each<[string, string, Stage]>([
    ["a.b.frag", "", Stage.fragment],
    ["a.vert.glsl", "", Stage.vertex],
    ["a.glsl", "#pragma shader_stage(fragment)", Stage.fragment],
    ["<stdin>", "layout(local_size_x = 2) in;", Stage.compute],
  ])("the stage of %s with %j is known", async (file, line, stage) => {
    expect(readShader(await translate(`#version 450\n${line}\nvoid main() {}`, { file })).stage).toBe(stage);
  });

  test("macros are defined without moving the lines", async () => {
    const text = "// first\n#version 450\nlayout(local_size_x = SIZE) in;\nvoid main() { BODY; }";
    const shader = readShader(await translate(text, { defines: { SIZE: "5", BODY: "" } }));
    expect(shader.workgroupSize).toEqual([5, 1, 1]);
    expect(await refusal(() => translate(text, { file: "a", defines: { SIZE: "5" } }))).toMatch(
      /^invalid: a:4: 'BODY'/,
    );
  });

  test.each([
    ["a.comp", " \n", "invalid: a.comp: the input is empty"],
    ["a.spv", "\x01\x00\x02", "invalid: a.spv: this is neither text nor SPIR-V"],
    ["a.txt", "hello", "invalid: a.txt: this is not SPIR-V, SPIR-V assembly, text IR, or GLSL"],
    ["a.glsl", "#version 450\nvoid main() {}", "invalid: a.glsl: cannot tell the stage"],
    ["a.geom", "#version 450\nvoid main() {}", "unsupported: a.geom: geom shaders"],
    ["a.hlsl", "void main() {}", "unsupported: a.hlsl: turn this into SPIR-V first: dxc"],
    ["a.comp", "#version 450\n#extension GL_EXT_new : require\n", "unsupported: a.comp:2: "],
    ["a.s", "OpMemoryModel Logical GLSL450\n  OpNothing\n", "invalid: a.s: Invalid Opcode name"],
  ])("%s holding %j is refused", async (file, text, message) => {
    expect(await refusal(() => translate(text, { file }))).toContain(message);
  });

  test("an endless stream stops at the limit", async () => {
    async function* endless() {
      const chunk = new Uint8Array(2 ** 20);
      for (;;) yield chunk;
    }
    expect(await refusal(() => readInputStream(endless(), "pipe"))).toBe(
      "limit: pipe: the input passes the limit of 64 MiB",
    );
  });
});
