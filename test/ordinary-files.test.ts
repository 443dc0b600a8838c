/** Each kind of file gives the same result however an editor saved it, under a path with a space and an accent. */
import { describe, expect, test } from "@jest/globals";
import { sourceTools } from "@wavesmith/compiler/node";
import { file, SHADER, wavesmith } from "../packages/cli/test/command.ts";

const WASM = ["--tools", "wasm"];
const spirv = await sourceTools("wasm").compileGlsl(SHADER, { stage: "compute" });
const module = file("clean.spv", spirv);
const includer = file("includer.comp", '#version 450\n#include "header.h"\n');
const printed = async (...args: string[]) => (await wavesmith(args)).output;
const compile = (path: string) => ["compile", path, "--emit", "bin", ...WASM];

const SPIRV_ASSEMBLY = `OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 128 1 1
%void = OpTypeVoid
%function = OpTypeFunction %void
%uint = OpTypeInt 32 0
%two = OpConstant %uint 2
%none = OpConstant %uint 0
%main = OpFunction %void None %function
  %entry = OpLabel
  OpControlBarrier %two %two %none
  OpReturn
OpFunctionEnd
`;

const SCRIPT = `#!amber
SHADER compute flip GLSL
${SHADER}END
BUFFER data DATA_TYPE uint32 SIZE 64 FILL 3
PIPELINE compute pipeline
  ATTACH flip
  BIND BUFFER data AS storage DESCRIPTOR_SET 0 BINDING 0
END
RUN pipeline 1 1 1
EXPECT data IDX 0 EQ 4663
`;

const FORMATS: [name: string, text: string, comment: string, args: (path: string) => string[]][] = [
  ["a.comp", SHADER, "//", compile],
  ["header.h", SHADER.replace(/.*\n/, ""), "//", () => compile(includer)],
  ["a.spvasm", SPIRV_ASSEMBLY, ";", compile],
  ["a.ir", await printed("opt", module, "--pass", "none"), "#", compile],
  ["gcn.s", await printed("compile", module), ";", (path) => ["asm", path]],
  [
    "r600.s",
    await printed("compile", module, "-t", "cypress"),
    ";",
    (path) => ["asm", path, "-t", "cypress"],
  ],
  ["a.amber", SCRIPT, "#", (path) => ["run", path, ...WASM]],
  ["budget.yaml", "budgets:\n- max: { vgprs: 256 }\n", "#", (path) => ["stats", module, "--budget", path]],
];

describe.each(FORMATS)("%s", (name, text, comment, args) => {
  const remark = `${comment} Größe, 大小 and 🙂\n`;
  // YAML forbids a tab as indentation, and `- ` counts as that. Spaces within quotes are part of a name.
  const tabs = name.endsWith(".yaml") ? /(?<=:) /g : / +(?=[^"\n]*("[^"\n]*"[^"\n]*)*$)/gm;
  const everything = `\uFEFF${(text + remark).replace(tabs, "\t").trimEnd().replaceAll("\n", "\r\n")}`;

  test.each<[string, string | Uint8Array]>([
    ["CRLF", text.replaceAll("\n", "\r\n")],
    ["a byte-order mark", `\uFEFF${text}`],
    ["tabs", text.replace(tabs, "\t")],
    ["no final newline", text.trimEnd()],
    ["comments that are not ASCII", text.replace("\n", `\n${remark}`)],
    ["all of those, in UTF-16", Buffer.from(everything, "utf16le")],
  ])("with %s", async (_, saved) => {
    const clean = await wavesmith(args(file(name, text)));
    expect([clean.status, clean.errors, clean.bytes.length > 0]).toEqual([0, "", true]);
    expect(await wavesmith(args(file(name, saved)))).toEqual(clean);
  });
});

test.each(["shader", "shader.comp", "shader.hlsl", "shader.spvasm"])(
  "SPIR-V named %s is known in either byte order",
  async (name) => {
    const clean = await wavesmith(compile(module));
    for (const bytes of [spirv, Buffer.from(spirv).swap32()]) {
      expect(await wavesmith(compile(file(name, bytes)))).toEqual({ ...clean, status: 0 });
    }
  },
);
