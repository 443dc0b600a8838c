import { expect, test } from "@jest/globals";
import { analyse, compile, describeOccupancy } from "@wavesmith/compiler";
import { sourceTools } from "@wavesmith/compiler/node";

const tools = sourceTools("wasm");

function build(body: string, declarations = "layout(local_size_x = 64) in;") {
  const text = `#version 450
${declarations}
layout(binding = 0) buffer Data { uint v[]; };
void main() { uint i = gl_LocalInvocationID.x;
${body}
}`;
  return tools.compileGlsl(text, { stage: "compute" });
}

/** Line 5 loads `count` values, which a barrier keeps from line 7's stores. */
function crowd(count: number) {
  const each = (line: (at: number) => string) => Array.from({ length: count }, (_, at) => line(at)).join(" ");
  return `${each((at) => `uint x${at} = v[i * 999 + ${7 * at}];`)}\nmemoryBarrier(); barrier();\n${each((at) => `v[i * 999 + ${5 * at}] = x${at};`)}`;
}

test("blocks hold every instruction, and edges are the branches", async () => {
  const spirv = await build("for (uint k = 0; k < v[i]; k++) { if (v[k] > i) v[k + i] += k; }");
  const { code, stats, analysis } = analyse(spirv, { file: "a.comp" });
  const { instructions, blocks } = analysis;
  expect([code, JSON.parse(JSON.stringify(analysis))]).toEqual([compile(spirv).code, analysis]);
  expect(blocks.flatMap(({ start, end }) => instructions.slice(start, end))).toEqual(instructions);
  expect(instructions).toHaveLength(stats.instructions);
  const edges = blocks.flatMap(({ end, successors }, from) =>
    successors.filter(({ kind }) => kind !== "next").map(({ block }) => ({ from, block, end })),
  );
  expect([edges.length, edges.some(({ from, block }) => block <= from)]).toEqual([stats.branches, true]);
  for (const { block, end } of edges)
    expect(instructions[end - 1].text.split(" ")[1]).toBe(blocks[block].label);
});

test("values that outlive a divergent branch are live all through it", async () => {
  const body = crowd(10).replace(
    "memoryBarrier();",
    "if (x0 > 5 && v[x2] > 3) v[x1] = 1; else atomicAdd(v[x3], 2); memoryBarrier();",
  );
  const inside = analyse(await build(body)).analysis.instructions.filter(({ line }) => line === 6);
  expect(inside.length).toBeGreaterThan(5);
  expect(Math.min(...inside.map(({ live }) => live!.vgprs))).toBeGreaterThanOrEqual(10);
});

test("the VGPRs that it says to save are those that gain a wave", async () => {
  const spirv = await build(crowd(70));
  const { stats, analysis } = analyse(spirv, { target: "gfx900", file: "a.comp" });
  const occupancy = analysis.occupancy!;
  const { used, gain, peak, curve, limitedBy } = occupancy;
  // A GCN SIMD has 256 VGPRs, so a fourth wave leaves each 64.
  expect([stats.wavesPerSimd, limitedBy, used.vgprs - gain!.fewerVgprs, gain!.wavesPerSimd]).toEqual([
    3,
    ["vgprs"],
    64,
    4,
  ]);
  expect(compile(spirv, { target: "gfx900", maxVgprs: 64 }).stats.wavesPerSimd).toBe(4);
  expect(curve.map((step) => step.vgprs)).toEqual([24, 28, 32, 36, 40, 48, 64, 84, 128, 256]);
  expect([peak.vgprs >= 70, peak.vgprs <= used.vgprs, peak.line]).toEqual([true, true, 5]);
  expect(describeOccupancy(occupancy).join(" ")).toMatch(
    /^3 of 10 .* VGPRs fewer \(64, from \d+\) would give 4 waves.* at a.comp:5/,
  );
});

test.each([
  ["layout(local_size_x = 256) in; shared uint s[5000];", ["lds"], 3616],
  ["layout(local_size_x = 1024) in; shared uint s[4];", ["workgroup"], undefined],
  ["layout(local_size_x = 256) in; shared uint s[4];", ["hardware"], undefined],
])("%s is limited by %s", async (declarations, limitedBy, fewerLdsBytes) => {
  const spirv = await build("s[v[i]] = i; barrier(); v[i] = s[v[0]];", declarations);
  const occupancy = analyse(spirv, { target: "gfx900" }).analysis.occupancy!;
  expect([occupancy.limitedBy, occupancy.gain?.fewerLdsBytes]).toEqual([limitedBy, fewerLdsBytes]);
});

const moduleWith = (strings: string, declarations: string, line: string) => `OpCapability Shader
OpExtension "SPV_KHR_non_semantic_info"
%debug = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 128 1 1
%file = OpString "a.hlsl"
${strings}
%void = OpTypeVoid
%function = OpTypeFunction %void
%uint = OpTypeInt 32 0
%two = OpConstant %uint 2
%none = OpConstant %uint 0
${declarations}
%main = OpFunction %void None %function
%entry = OpLabel
${line}
OpControlBarrier %two %two %none
OpReturn
OpFunctionEnd`;

test.each([
  [
    "OpSource",
    'OpSource HLSL 600 %file "// OpModuleProcessed client\n#line 1\none\r\nt"\nOpSourceContinued "wo"',
    "",
    "OpLine %file 2 0",
  ],
  [
    "DebugSource",
    '%head = OpString "one\nt"\n%tail = OpString "wo"',
    "%source = OpExtInst %void %debug !35 %file %head\n%more = OpExtInst %void %debug !102 %tail",
    "%line = OpExtInst %void %debug !103 %source %two %two %none %none",
  ],
])("the text comes from %s", async (_, strings, declarations, line) => {
  const spirv = await tools.assembleSpirv(moduleWith(strings, declarations, line), {});
  const { sources, instructions } = analyse(spirv, { readSource: () => "stale" }).analysis;
  expect(sources).toEqual([{ file: "a.hlsl", text: "one\ntwo" }]);
  expect(instructions).toContainEqual(
    expect.objectContaining({ opcode: "s_barrier", file: "a.hlsl", line: 2 }),
  );
});
