import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { sourceTools } from "@wavesmith/compiler/node";
import { file, folder, SHADER, wavesmith } from "./command.ts";

const WASM = ["--tools", "wasm"];

describe("a mistake in SPIR-V assembly is told with the ids as written, at its place", () => {
  const withBody = (body: string) => `OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main %not_an_id" ; nor is %this
OpExecutionMode %main LocalSize 1 1 1
%void = OpTypeVoid
%50 = OpTypeFunction %void
%bool = OpTypeBool
%true = OpSpecConstantTrue %bool
%main = OpFunction %void None %50
%entry = OpLabel
${body}
OpReturn
OpFunctionEnd`;

  test.each([
    ["%call = OpFunctionCall %void %main", /:9:1: .* the function %main is recursive/],
    ["%call = OpFunctionCall %void %absent", /:11:30: .* %absent is not a function/],
    ["%not = OpLogicalNot %absent %true", /:11:1: .* %absent is unknown \(%not = /],
    ["%7 = OpLogicalNot %bool %50", /:11:1: .* %50 is not a value \(%7 = /],
    [
      "OpBranchConditional %true %a %b\n%a = OpLabel\nOpBranch %b\n%b = OpLabel",
      /:14:1: .* unstructured control flow: %b /,
    ],
  ])("%s", async (body, message) => {
    const path = file("wrong.spvasm", withBody(body));
    for (const command of ["compile", "stats"]) {
      const { status, errors } = await wavesmith([command, path, ...WASM]);
      expect([status, errors]).toEqual([1, expect.stringMatching(message)]);
    }
  });
});

test.each(["compile", "opt", "stats", "report"])("%s never writes over an included file", async (command) => {
  const text = "void main() {}\n";
  const header = file("body.h", text);
  const shader = file("includes.comp", '#version 450\n#include "body.h"\n');
  expect((await wavesmith([command, shader, "-o", header, ...WASM])).status).toBe(2);
  expect(readFileSync(header, "utf8")).toBe(text);
});

test("a folder's shaders are found with names in capitals, and in UTF-16", async () => {
  file("found/A.FRAG", "#version 450\nvoid main() {}\n");
  const path = file("found/b.glsl", Buffer.from(`\uFEFF${SHADER}`, "utf16le"));
  const { output } = await wavesmith(["stats", dirname(path), "--format", "json", ...WASM]);
  expect(JSON.parse(output)).toMatchObject([{ stage: "fragment" }, { stage: "compute" }]);
});

test("input that would give nonsense is refused", async () => {
  const spirv = await sourceTools("wasm").compileGlsl(SHADER, { stage: "compute" });
  expect((await wavesmith(["disasm", "-"], spirv)).errors).toMatch(/^<stdin>: this is SPIR-V/);
  expect((await wavesmith(["asm", "-"], "; nothing\n")).errors).toBe("<stdin>: there are no instructions\n");
  expect((await wavesmith(["diff", "-", "-"], "[]")).status).toBe(2);
});

test("opt --list takes -o", async () => {
  const path = join(folder, "passes.txt");
  expect(await wavesmith(["opt", "--list", "-o", path])).toMatchObject({ status: 0, output: "" });
  expect(readFileSync(path, "utf8")).toContain("opt-simplify");
});
