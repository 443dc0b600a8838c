import { expect, test } from "@jest/globals";
import { CompileError, validateShader } from "@wavesmith/ir";
import { isSpirv, readSpirv } from "@wavesmith/spirv";
import { Random } from "../../../test/random/random.ts";
import { RandomModule } from "./random-graph.ts";
import { asm, assemble, glsl, kernel, moduleText, read, refusal, runOnce, textOf } from "./support.ts";

const SUBGROUPS = { capabilities: "OpCapability GroupNonUniformBallot" };

function withWord(bytes: Uint8Array, position: number, word: number): Uint8Array {
  const words = new Uint32Array(bytes.slice().buffer);
  words[position] = word;
  return new Uint8Array(words.buffer);
}

test("either byte order reads alike, at any alignment", async () => {
  const bytes = await kernel("data[lane] = lane;");
  const swapped = Buffer.from(bytes).swap32();
  const unaligned = Buffer.concat([Buffer.of(0), bytes]).subarray(1);
  expect([bytes, swapped, bytes.subarray(1), bytes.subarray(0, 2)].map(isSpirv)).toEqual([
    true,
    true,
    false,
    false,
  ]);
  expect(textOf(swapped)).toBe(textOf(bytes));
  expect(textOf(unaligned)).toBe(textOf(bytes));
});

test("a module that is cut short anywhere is refused", async () => {
  const bytes = await kernel("data[lane] = lane;");
  for (let length = 0; length < bytes.length; length++)
    expect(refusal(bytes.subarray(0, length))).toMatch(/^invalid/);
  expect(refusal(bytes.subarray(0, -4))).toContain("truncated");
});

test("the header is checked", async () => {
  const bytes = await asm("");
  expect(refusal(withWord(bytes, 1, 0x10700))).toBe("unsupported: SPIR-V 1.7 is not supported");
  expect(refusal(withWord(bytes, 3, 4_194_304))).toMatch(/^limit: the id bound .* 4,194,303/);
  expect(refusal(withWord(bytes, 3, 4_194_303))).toBe("accepted");
  expect(refusal(withWord(bytes, 3, 5))).toContain("outside the module's bound");
  expect(refusal(new Uint8Array(64 * 2 ** 20 + 4))).toMatch(/^limit: .* 64 MiB/);
});

test.each([
  ["unsupported: the capability Kernel", "", { capabilities: "OpCapability Kernel" }],
  ["unsupported: the instruction OpPtrEqual", "%same = OpPtrEqual %bool %own %own", {}],
  [
    "unsupported: a choice between logical pointers",
    `%low = OpULessThan %bool %lane %c4
    %either = OpSelect %Local %low %first %second`,
    { locals: "%first = OpVariable %Local Function\n%second = OpVariable %Local Function" },
  ],
  ["unsupported: OpDPdx outside a fragment shader", "%slope = OpDPdx %float %c0", {}],
  ["unsupported: OpGroupNonUniformElect at Workgroup scope", "%first = OpGroupNonUniformElect %bool %c2", {}],
  [
    "unsupported: OpGroupNonUniformIAdd of booleans",
    "%sum = OpGroupNonUniformIAdd %bool %c3 Reduce %true",
    {},
  ],
  ["is unknown", "OpStore %own %nothing", {}],
  ["is used before it is defined", "OpStore %own %late\n%late = OpIAdd %uint %lane %c1", {}],
  ["wrong widths", "%sum = OpIAdd %uint %lane %true", {}],
  ["does not have the type", "OpStore %own %true", {}],
  ["narrower than the wave", "%mask = OpGroupNonUniformBallot %uint %c3 %true", SUBGROUPS],
  ["lane 4 is out of range", "%copy = OpGroupNonUniformQuadBroadcast %uint %c3 %lane %c4", SUBGROUPS],
  [
    "lane 64 is out of range",
    "%copy = OpGroupNonUniformBroadcast %uint %c3 %lane %c64",
    { declarations: "%c64 = OpConstant %uint 64" },
  ],
  ["is recursive", "%nothing = OpFunctionCall %void %main", {}],
  ["unstructured control flow", "OpBranch %again\n%again = OpLabel\nOpBranch %again\n%end = OpLabel", {}],
  [
    "unstructured control flow",
    `OpBranchConditional %true %left %right
    %left = OpLabel
    OpBranch %join
    %right = OpLabel
    OpBranch %join
    %join = OpLabel`,
    {},
  ],
])("refuses with: %s", async (message, body, parts) => {
  expect(refusal(await asm(body, parts))).toContain(message);
});

test("a broadcast's lane must be a constant before SPIR-V 1.5", async () => {
  const bytes = await asm("%copy = OpGroupNonUniformBroadcast %uint %c3 %lane %lane", SUBGROUPS);
  expect(refusal(bytes)).toBe("accepted");
  expect(refusal(withWord(bytes, 1, 0x10300))).toContain("must be a constant");
});

test("a stage is refused by name", async () => {
  const bytes = await assemble(moduleText("").replace("GLCompute", "Geometry"));
  expect(refusal(bytes)).toBe("unsupported: the stage Geometry is not supported");
});

test("a refusal has the source line", async () => {
  const bytes = await glsl(
    "#extension GL_KHR_shader_subgroup_quad : require\nvoid main() {\nsubgroupQuadBroadcast(1, 9); }",
  );
  expect(() => readSpirv(bytes)).toThrow(
    expect.objectContaining({ position: expect.objectContaining({ line: 4 }) }),
  );
});

const NESTINGS = {
  ifs: (i: number) => [
    `OpSelectionMerge %end${i} None\nOpBranchConditional %low %in${i} %end${i}\n%in${i} = OpLabel`,
    `OpBranch %end${i}\n%end${i} = OpLabel`,
  ],
  switches: (i: number) => [
    `OpSelectionMerge %end${i} None\nOpSwitch %lane %end${i} 0 %in${i} 1 %in${i}\n%in${i} = OpLabel`,
    `OpBranch %end${i}\n%end${i} = OpLabel`,
  ],
  loops: (i: number) => [
    `OpBranch %top${i}\n%top${i} = OpLabel\nOpLoopMerge %end${i} %next${i} None
    OpBranchConditional %low %in${i} %end${i}\n%in${i} = OpLabel`,
    `OpBranch %next${i}\n%next${i} = OpLabel\nOpBranchConditional %low %end${i} %top${i}\n%end${i} = OpLabel`,
  ],
};

test.each(Object.entries(NESTINGS))("%s nest 1,023 deep and no deeper", async (_, level) => {
  const nested = (depth: number) => {
    const levels = Array.from({ length: depth }, (_, i) => level(i));
    const body = [
      "%low = OpULessThan %bool %lane %c2",
      ...levels.map(([open]) => open),
      "OpStore %local %c9",
      ...levels.map(([, close]) => close).reverse(),
      "%result = OpLoad %uint %local\nOpStore %own %result",
    ];
    return asm(body.join("\n"), { locals: "%local = OpVariable %Local Function %c1" });
  };
  const words = runOnce(readSpirv(await nested(1023)), new Uint32Array(8));
  expect([...new Uint32Array(words)]).toEqual([9, 9, 1, 1, 1, 1, 1, 1]);
  expect(refusal(await nested(1024))).toBe(
    "limit: the nesting of control flow is past the limit of 1,023 levels",
  );
});

function callTree(depth: number, callsEach: number): Promise<Uint8Array> {
  const functions = Array.from({ length: depth }, (_, i) => {
    const calls = Array.from(
      { length: callsEach },
      (_, k) => `%call${i}_${k} = OpFunctionCall %void %f${i + 1}`,
    );
    const body = i + 1 < depth ? calls.join("\n") : "";
    return `%f${i} = OpFunction %void None %Main\n%b${i} = OpLabel\n${body}\nOpReturn\nOpFunctionEnd`;
  });
  return asm("%call = OpFunctionCall %void %f0", { functions: functions.join("\n") });
}

test("calls nest 1,023 deep, and a tree of them is refused before it is inlined", async () => {
  expect(read(await callTree(1023, 1)).body.first).toBeDefined();
  expect(refusal(await callTree(1024, 1))).toMatch(/^limit: the nesting of calls/);
  expect(refusal(await callTree(60, 2))).toMatch(/^limit: .* 2,000,000 instructions/);
});

test.each([
  ["long expansions", "x = atan(x, x.wxyz);"],
  ["inverses", "x *= inverse(mat4(x, x.yzwx, x.wzyx, x.zxwy));"],
])("a few %s that would make too many instructions are refused unbuilt", async (_, statement) => {
  const callers = Array.from({ length: 15 }, (_, i) => `vec4 f${i + 1}(vec4 x) { return f${i}(f${i}(x)); }`);
  const before = `vec4 f0(vec4 x) { ${statement} return x; }\n${callers.join("\n")}`;
  // A refusal while building would name an instruction.
  expect(refusal(await kernel("data[0] = f15(data[1]);", { type: "vec4", before }))).toBe(
    "limit: the shader's size after inlining is past the limit of 2,000,000 instructions",
  );
});

test("a huge value is refused, but a huge variable may be cleared", async () => {
  const declarations = `%many = OpConstant %uint 1000000000
    %Huge = OpTypeArray %uint %many
    %Shared = OpTypePointer Workgroup %Huge
    %null = OpConstantNull %Huge
    %huge = OpVariable %Shared Workgroup %null`;
  const change = "%all = OpLoad %Huge %huge\n%changed = OpCompositeInsert %Huge %c1 %all 7";
  expect(refusal(await asm(change, { declarations }))).toMatch(/^limit: a value's size/);
  expect(textOf(await asm("%copy = OpCopyObject %Shared %huge", { declarations }))).toContain(
    "zero_initialised",
  );
});

const VARIED_FRAGMENT = `#extension GL_KHR_shader_subgroup_arithmetic : require
  #extension GL_KHR_shader_subgroup_ballot : require
  #extension GL_EXT_buffer_reference : require
  layout(constant_id = 0) const int COUNT = 3;
  struct Light { vec3 colour; mat3 turn[2]; };
  layout(buffer_reference) buffer Node;
  layout(buffer_reference) buffer Node { Node next; float weight; };
  layout(binding = 0, row_major) buffer Scene { Node first; uint hits; Light lights[]; };
  layout(binding = 1) uniform sampler2DArrayShadow shadows[2];
  layout(binding = 2, r32ui) uniform uimage2D counts;
  layout(location = 0) in Inputs { vec3 normal; flat int index; };
  layout(location = 0) out vec4 colour;
  float table[COUNT + 1];
  vec3 shade(Light light, inout float gain) { gain = modf(gain, table[index]); return inverse(light.turn[0]) * light.turn[1] * refract(normal, light.colour, gain); }
  void main() {
    float gain = first.next.weight + texture(shadows[index], gl_FragCoord) + textureSize(shadows[0], 1).z;
    for (int i = 0; i < lights.length(); i++) { if (gain < 0) discard; colour.rgb += shade(lights[i], gain); }
    uint old = imageAtomicCompSwap(counts, ivec2(normal), packSnorm4x8(colour), atomicAdd(hits, subgroupAdd(1)));
    colour[index] = interpolateAtSample(normal, index).y + atan(gain, old) + subgroupBallotBitCount(subgroupBallot(gain > 1));
    imageStore(counts, ivec2(index), bitfieldInsert(imageLoad(counts, ivec2(1)), uvec4(old), index, 3));
  }`;

test("a damaged module is refused, or else read as valid IR", async () => {
  const modules = [
    await glsl(VARIED_FRAGMENT, "fragment"),
    await assemble(new RandomModule(new Random(4)).text),
  ];
  const random = new Random(1);
  const rounds = 1200;
  let refused = 0;
  for (let round = 0; round < rounds; round++) {
    const words = new Uint32Array(modules[round % 5 === 0 ? 1 : 0].slice().buffer);
    for (let changes = 1 + random.below(2); changes > 0; changes--) {
      const at = 5 + random.below(words.length - 5);
      const choices = [
        random.below(words[3]),
        words[at] + 1,
        words[at] - 1,
        words[at] ^ (1 << random.below(32)),
      ];
      words[at] = random.pick([...choices, random.pick([...words.subarray(at - 5, at + 20)])]);
    }
    let shader;
    try {
      shader = readSpirv(new Uint8Array(words.buffer), { raw: round % 2 === 0 });
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      refused++;
    }
    if (shader) validateShader(shader);
  }
  expect(refused / rounds).toBeGreaterThan(0.3);
  expect(refused / rounds).toBeLessThan(0.9);
});

test("a fragment shader may neither sample a multisampled image nor use shared memory", async () => {
  const fragment = (body: string) =>
    assemble(`OpCapability Shader
      OpMemoryModel Logical GLSL450
      OpEntryPoint Fragment %main "main" %texture %shared
      OpExecutionMode %main OriginUpperLeft
      %void = OpTypeVoid
      %float = OpTypeFloat 32
      %vec4 = OpTypeVector %float 4
      %Main = OpTypeFunction %void
      %Image = OpTypeImage %float 2D 0 0 1 1 Unknown
      %Sampled = OpTypeSampledImage %Image
      %Uniform = OpTypePointer UniformConstant %Sampled
      %Shared = OpTypePointer Workgroup %vec4
      %texture = OpVariable %Uniform UniformConstant
      %shared = OpVariable %Shared Workgroup
      %zero = OpConstantNull %vec4
      %main = OpFunction %void None %Main
      %entry = OpLabel
      ${body}
      OpReturn
      OpFunctionEnd`);
  const sample = "%image = OpLoad %Sampled %texture\n%texel = OpImageSampleImplicitLod %vec4 %image %zero";
  expect(refusal(await fragment(""))).toBe("accepted");
  expect(refusal(await fragment(sample))).toMatch(
    /^invalid: .*a multisampled image can only be fetched from/,
  );
  expect(refusal(await fragment("OpStore %shared %zero"))).toMatch(
    /^invalid: .*a fragment shader has no Workgroup memory/,
  );
});
