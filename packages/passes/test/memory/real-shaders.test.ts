/** Shaders as people write them, through glslang and the reader, for the passes that the corpus leaves idle. */
import { expect, test } from "@jest/globals";
import { sourceTools } from "@wavesmith/compiler/node";
import {
  Access,
  accessedModes,
  Attribute,
  Mode,
  Op,
  printShader,
  Semantics,
  type Shader,
} from "@wavesmith/ir";
import { readSpirv } from "@wavesmith/spirv";
import { apply, applyAndRun, findAll } from "./support.ts";

async function read(stage: "compute" | "fragment" | "vertex", source: string) {
  return printShader(readSpirv(await sourceTools("wasm").compileGlsl(source.trim(), { stage })));
}

const named = (shader: Shader, op: Op) => findAll(shader, (instr) => instr.op === op);

test("lower-memory-model: the last workgroup to finish sums what the others published", async () => {
  const text = await read(
    "compute",
    `#version 450
    #pragma use_vulkan_memory_model
    #extension GL_KHR_memory_scope_semantics : require
    layout(local_size_x = 1) in;
    layout(binding = 0) buffer Work { uint finished; uint total; uint inputs[8]; uint partial[8]; };
    void main() {
      uint group = gl_WorkGroupID.x;
      partial[group] = inputs[group] * inputs[group] + 100;
      memoryBarrier(gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsRelease | gl_SemanticsMakeAvailable);
      if (atomicAdd(finished, 1) != gl_NumWorkGroups.x - 1) return;
      memoryBarrier(gl_ScopeQueueFamily, gl_StorageSemanticsBuffer, gl_SemanticsAcquire | gl_SemanticsMakeVisible);
      uint sum = 0;
      for (uint i = 0; i < gl_NumWorkGroups.x; i++) sum += partial[i];
      total = sum;
    }`,
  );
  const { shader } = applyAndRun("lower-memory-model", text);
  const coherence = (op: Op) =>
    named(shader, op)
      .filter((access) => accessedModes(access) === Mode.ssbo)
      .map((access) => (access.get(Attribute.access) & Access.coherent) !== 0);
  expect(coherence(Op.store_deref)).toEqual([true, false]);
  expect(coherence(Op.load_deref)).toEqual([false, false, true]);
  const semantics = named(shader, Op.barrier).map((barrier) => barrier.get(Attribute.semantics));
  expect(semantics).toEqual([Semantics.release, Semantics.acquire]);
});

test("the non-uniform passes: a material chosen for the draw needs no loop, and a decal chosen by vertex does", async () => {
  const text = await read(
    "fragment",
    `#version 450
    #extension GL_EXT_nonuniform_qualifier : require
    layout(binding = 0) uniform sampler2D textures[];
    layout(push_constant) uniform Draw { uint material; };
    layout(location = 0) in vec2 uv;
    layout(location = 1) flat in uint decal;
    layout(location = 0) out vec4 color;
    vec4 fetch(uint index) { return texture(textures[nonuniformEXT(index)], uv); }
    void main() {
      vec4 over = fetch(decal);
      color = mix(fetch(material), over, over.a);
    }`,
  );
  const optimised = applyAndRun("opt-non-uniform-access", text).shader;
  const flags = named(optimised, Op.tex_sample).map((sample) => sample.get(Attribute.texture_non_uniform));
  expect(flags).toEqual([true, false]);
  const { shader } = applyAndRun("lower-non-uniform-access", printShader(optimised));
  expect(named(shader, Op.read_first_invocation)).toHaveLength(1);
});

test("lower-amul: a bounded table takes the short multiply, and a runtime-sized array the full one", async () => {
  const text = await read(
    "compute",
    `#version 450
    layout(local_size_x = 4) in;
    struct Light { vec4 place; vec4 color; vec4 cone; };
    layout(binding = 0) uniform Lights { Light lights[16]; };
    layout(binding = 1) buffer Visible { Light visible[]; };
    void main() { visible[gl_GlobalInvocationID.x].color = lights[gl_LocalInvocationIndex].color; }`,
  );
  const { shader } = applyAndRun("lower-amul", printShader(apply("lower-explicit-io", text).shader));
  const offsetOps = (op: Op) => {
    const [access] = named(shader, op);
    const offset = access.sources[access.info.offsetSource!];
    return [offset, ...offset.sources].map((value) => value.op);
  };
  expect(offsetOps(Op.load_ubo)).toContain(Op.imul24);
  expect(offsetOps(Op.store_ssbo)).toContain(Op.imul);
});

test("lower-mediump: a shader for phones samples with 16-bit coordinates into a 16-bit colour", async () => {
  const text = await read(
    "fragment",
    `#version 310 es
    precision mediump float;
    layout(binding = 0) uniform mediump sampler2D albedo;
    layout(location = 0) in vec2 uv;
    layout(location = 0) out vec4 color;
    void main() { color = texture(albedo, uv); }`,
  );
  const { shader } = apply("lower-mediump", text);
  const [sample] = named(shader, Op.tex_sample);
  const [store] = named(shader, Op.store_output);
  expect([sample.source("coord")!.bits, sample.bits, store.sources[0].bits]).toEqual([16, 16, 16]);
});

test("lower-multiview: a stereo shader gains a position for each eye", async () => {
  const text = await read(
    "vertex",
    `#version 450
    #extension GL_EXT_multiview : require
    layout(binding = 0) uniform Eyes { mat4 projections[2]; };
    layout(location = 0) in vec4 place;
    layout(location = 0) out vec2 uv;
    void main() {
      gl_Position = projections[gl_ViewIndex] * place;
      uv = place.xy;
    }`,
  );
  const { shader } = apply("lower-multiview:viewMask=3", text);
  expect(shader.variables.find((variable) => variable.get(Attribute.per_view))!.type).toMatchObject({
    length: 2,
  });
  expect(named(shader, Op.load_view_index)).toEqual([]);
});
