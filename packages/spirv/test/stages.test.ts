import { expect, test } from "@jest/globals";
import { Attribute, Op, Stage, walk, type Instr } from "@wavesmith/ir";
import { listEntryPoints } from "@wavesmith/spirv";
import { asm, assemble, byOpcode, glsl, moduleText, read, refusal, textOf } from "./support.ts";

function find(bytes: Uint8Array, op: Op): Instr[] {
  const found: Instr[] = [];
  walk(read(bytes).body, (instr) => {
    if (instr.op === op) found.push(instr);
  });
  return found;
}

test("an entry point is chosen by name or stage, and has only its own variables", async () => {
  const text = moduleText("OpStore %own %c1", {
    functions: "%other = OpFunction %void None %Main\n%start = OpLabel\nOpReturn\nOpFunctionEnd",
  });
  const module = await assemble(
    text.replace("OpEntryPoint", 'OpEntryPoint Vertex %other "sommet"\nOpEntryPoint'),
  );
  expect(listEntryPoints(module)).toEqual([
    { name: "sommet", stage: Stage.vertex, model: "Vertex" },
    { name: "main", stage: Stage.compute, model: "GLCompute" },
  ]);
  expect(read(module, { entryPoint: "sommet" }).variables).toHaveLength(0);
  expect(read(module, { stage: Stage.compute }).variables).toHaveLength(1);
  expect(refusal(module)).toContain(
    'several entry points, so one must be chosen; the module has "sommet" (Vertex)',
  );
  expect(refusal(module, { entryPoint: "top" })).toContain('no entry point named "top"');
});

test("blocks of inputs and outputs are split into the members that are used", async () => {
  const text = textOf(
    await glsl(
      `layout(location = 2) in mediump vec4 place;
      layout(location = 1) out Outputs { mat3 basis; dvec4 wide; flat int id; } outputs;
      invariant gl_Position;
      void main() { gl_Position = place * place.x; outputs.id = gl_InstanceIndex; }`,
      "vertex",
    ),
  );
  expect(text.match(/^var .*/gm)).toEqual([
    "var @place input f32x4 mediump slot=2",
    "var @Position output f32x4 built_in=position",
    "var @outputs_2 output i32 slot=6 interpolation=flat",
  ]);
  expect(text).toMatch(/fmul .* exact/);
});

test.each([
  ["texture(array, v.xyz, v.w)", /tex_sample:32x4 .*bias: .*dim=2d array/],
  ["vec4(textureProjLod(shadow, v, 1))", /frcp[^]*tex_sample_lod .*comparator: .*lod: /],
  [
    "textureGradOffset(array, v.xyz, v.xy, v.zw, ivec2(1, 2))",
    /tex_sample_grad.*ddx: .*ddy: .*texel_offset: /,
  ],
  [
    "textureGatherOffsets(array, v.xyz, ivec2[](ivec2(0), ivec2(1), ivec2(2), ivec2(3)), 2)",
    /(tex_gather.*component=2[^]*){4}/,
  ],
  ["vec4(texelFetch(samples, ivec2(v), 3))", /tex_fetch.*sample_index: 3 .*multisampled data_type=uint/],
  ["vec4(textureSize(array, 2), textureQueryLevels(array))", /tex_size:32x3 .*lod: 2[^]*tex_levels/],
  [
    "texture(sampler2D(separate[nonuniformEXT(int(v.x))], nearest), v.xy)",
    /tex_sample.* texture_non_uniform$/m,
  ],
  ["subpassLoad(previous)", /input_attachment_index=1[^]*image_deref_load.*dim=subpass/],
  ["vec4(fwidthFine(v.x) + interpolateAtOffset(v.y, v.zw))", /ddx_fine[^]*ddy_fine[^]*interpolate_at_offset/],
])("%s", async (value, expected) => {
  const source = `#extension GL_EXT_nonuniform_qualifier : require
    layout(binding = 0) uniform sampler2DArray array;
    layout(binding = 1) uniform sampler2DShadow shadow;
    layout(binding = 2) uniform usampler2DMS samples;
    layout(binding = 3) uniform texture2D separate[];
    layout(binding = 4) uniform sampler nearest;
    layout(binding = 5, input_attachment_index = 1) uniform subpassInput previous;
    layout(location = 0) in vec4 v;
    layout(location = 0) out vec4 colour;
    void main() { colour = ${value}; }`;
  expect(textOf(await glsl(source, "fragment"))).toMatch(expected);
});

test("execution modes become attributes of the shader", async () => {
  const modes = "OpExecutionMode %main DenormPreserve 16\nOpExecutionMode %main SignedZeroInfNanPreserve 16";
  const text = moduleText("").replace(
    "OpExecutionMode %main LocalSize 8 1 1",
    `${modes}\nOpExecutionModeId %main LocalSizeId %c2 %c3 %c4`,
  );
  expect(textOf(await assemble(text))).toContain(
    "workgroup=2,3,4 float16_controls=denorm_preserve|preserve_special",
  );
});

test("an inlined instruction has the callee's line, and the caller's comes back", async () => {
  const module = await glsl(
    `layout(binding = 0) buffer Data { float x; };
    float root(float y) {
      return sqrt(y);
    }
    void main() { x = sin(root(x)); }`,
  );
  expect([Op.fsqrt, Op.fsin].map((op) => find(module, op)[0].position?.line)).toEqual([4, 6]);
});

test("debug information gives lines, and other non-semantic instructions are skipped", async () => {
  // The numbers are those of DebugSource and DebugLine.
  const module = await asm(
    `%place = OpExtInst %void %debug 103 %source %c7 %c7 %c3 %c9
    %print = OpExtInst %void %printf 1 %file %lane
    OpStore %own %lane`,
    {
      capabilities: `%debug = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
        %printf = OpExtInstImport "NonSemantic.DebugPrintf"`,
      annotations: '%file = OpString "été.hlsl"',
      declarations: "%source = OpExtInst %void %debug 35 %file",
    },
  );
  expect(find(module, Op.store_deref)[0].position).toEqual({ file: "été.hlsl", line: 7, column: 3 });
});

test("a task shader launches with the size of its payload", async () => {
  // TaskEXT is 5364, TaskPayloadWorkgroupEXT 5402 and OpEmitMeshTasksEXT 5294.
  const text = moduleText(`${byOpcode(5294, "%lane %c2 %c1 %payload")}\n%dead = OpLabel`, {
    declarations: `%Payload = OpTypeArray %uint %c5
      %PayloadPointer = OpTypePointer !5402 %Payload
      %payload = OpVariable %PayloadPointer !5402`,
  });
  const module = await assemble(text.replace('GLCompute %main "main"', '!5364 %main "main"'));
  expect(textOf(module)).toMatch(/^shader task[^]*launch_mesh_workgroups %\d+ payload_size=20/m);
});

test("only what may reach an invariant output is exact", async () => {
  const text = textOf(
    await glsl(
      `layout(location = 0) in float x;
      layout(location = 0) out float shade;
      invariant gl_Position;
      float height;
      void raise(inout float value, float by) { value += by * 2.5; }
      float slope(float value) { return value * 3.5; }
      void main() {
        float pair[2] = { x * 4.5, 0 };
        raise(pair[0], x);
        if (x * 5.5 > 1) height = slope(x * 6.5);
        gl_Position = vec4(pair[0], height, 0, 1);
        shade = pair[0] * 7.5;
      }`,
      "vertex",
    ),
  );
  const factors = (pattern: RegExp) => text.match(pattern)!.toSorted();
  expect(factors(/\d\.5(?= exact)/g)).toEqual(["2.5", "3.5", "4.5", "5.5", "6.5"]);
  expect(factors(/\d\.5$/gm)).toEqual(["7.5"]);
});

test("barycentric coordinates are not quietly moved to the pixel's centre", async () => {
  const decorated = (decoration: string) =>
    assemble(`OpCapability Shader
      OpCapability SampleRateShading
      OpCapability !5284
      OpExtension "SPV_KHR_fragment_shader_barycentric"
      OpMemoryModel Logical GLSL450
      OpEntryPoint Fragment %main "main" %weights
      OpExecutionMode %main OriginUpperLeft
      OpDecorate %weights BuiltIn !5286
      OpDecorate %weights ${decoration}
      %void = OpTypeVoid
      %Main = OpTypeFunction %void
      %float = OpTypeFloat 32
      %vec3 = OpTypeVector %float 3
      %Input = OpTypePointer Input %vec3
      %weights = OpVariable %Input Input
      %main = OpFunction %void None %Main
      %start = OpLabel
      %loaded = OpLoad %vec3 %weights
      OpReturn
      OpFunctionEnd`);
  expect(read(await decorated("RelaxedPrecision")).get(Attribute.sample_shading)).toBe(false);
  expect(read(await decorated("Sample")).get(Attribute.sample_shading)).toBe(true);
  expect(refusal(await decorated("Centroid"))).toMatch(/^unsupported: .*at the centroid/);
});

test("the members of an array of input blocks keep their interpolation", async () => {
  const withBlocks = (members: string, index: string) =>
    glsl(
      `layout(location = 2) in Block { ${members} } blocks[2];
      layout(location = 0) flat in int which;
      layout(location = 0) out vec4 colour;
      void main() { colour = vec4(blocks[${index}].a, blocks[0].b[1], 0, 1); }`,
      "fragment",
    );
  const alike = textOf(await withBlocks("flat float a; flat float b[2];", "which"));
  expect(alike).toMatch(/^var @blocks input .* slot=2 interpolation=flat$/m);

  const unlike = "flat float a; noperspective float b[2];";
  expect(textOf(await withBlocks(unlike, "1")).match(/^var @blocks.*/gm)).toEqual([
    "var @blocks_1_0 input f32 slot=5 interpolation=flat",
    "var @blocks_0_1 input [2]f32 slot=3 interpolation=noperspective",
  ]);
  expect(refusal(await withBlocks(unlike, "which"))).toMatch(
    /^unsupported: a dynamic index into an array of blocks/,
  );
});
