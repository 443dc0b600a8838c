import { describe, expect, test } from "@jest/globals";
import { outcome } from "./support.ts";

/** A shader named s, whose `main` is on the script's fourth line, and a buffer for its results. */
function shader(declarations: string, body: string) {
  return `SHADER compute s GLSL
#version 450
${declarations} layout(binding = 0) buffer Out { uint results[]; }; void main() { ${body} }
END
BUFFER out DATA_TYPE uint32 SIZE 4 FILL 0
`;
}

function pipeline(settings = "", attachment = "") {
  return `PIPELINE compute p
  ATTACH s ${attachment}
  BIND BUFFER out AS storage DESCRIPTOR_SET 0 BINDING 0
  ${settings}
END
`;
}

const SCRIPTS = {
  "specialization, derived pipelines and REPEAT": `${shader(
    "layout(constant_id = 3) const int step = 1; layout(constant_id = 4) const float scale = 1;",
    "results[0] += uint(step * scale);",
  )}${pipeline("", "SPECIALIZE 3 AS int32 -4 SPECIALIZE 4 AS float -2.5")}
    DERIVE_PIPELINE q FROM p
      ATTACH s
    END
    REPEAT 3
      RUN p 1 1 1
      RUN q 1 1 1
    END
    EXPECT out IDX 0 EQ 33`,

  "descriptor arrays, offsets, ranges and push constants": `${shader(
    "layout(binding = 1) buffer In { uint v[]; } ins[2]; layout(push_constant) uniform P { uint at; };",
    "for (int i = 0; i < 2; i++) { results[i] = ins[i].v[at]; results[i + 2] = ins[i].v.length(); }",
  )}BUFFER a DATA_TYPE uint32 SIZE 200 SERIES_FROM 0 INC_BY 1
    BUFFER at DATA_TYPE uint32 DATA 2 END
    ${pipeline(`BIND BUFFER at AS push_constant
      BIND BUFFER_ARRAY a a AS storage_dynamic DESCRIPTOR_SET 0 BINDING 1 OFFSET 0 256 \\
        DESCRIPTOR_OFFSET 256 256 DESCRIPTOR_RANGE 16 -1`)}
    RUN p 1 1 1
    EXPECT out IDX 0 EQ 66 130 4 72`,

  "samplers and texel buffers": `${shader(
    `layout(binding = 1) uniform sampler2D both; layout(binding = 2) uniform texture2D picture;
     layout(binding = 3) uniform sampler samplers[2]; layout(binding = 4) uniform usamplerBuffer texels;
     layout(binding = 5, rg32ui) uniform uimageBuffer stored;`,
    `results[0] = uint(textureLod(both, vec2(0.5), 0).x);
     results[1] = uint(textureLod(sampler2D(picture, samplers[0]), vec2(1.25, 0.5), 0).x);
     results[2] = uint(textureLod(sampler2D(picture, samplers[1]), vec2(1.25, 0.5), 0).x);
     results[3] = texelFetch(texels, 1).y;
     imageStore(stored, 1, uvec4(8, 9, 0, 0));`,
  )}IMAGE picture DATA_TYPE float DIM_2D WIDTH 2 HEIGHT 1 DATA 10 20 END
    BUFFER texels DATA_TYPE R8G8_UINT DATA 1 2 3 4 END
    BUFFER stored DATA_TYPE vec2<uint32> SIZE 2 FILL 1
    SAMPLER smooth MAG_FILTER linear MIN_FILTER linear
    SAMPLER edged ADDRESS_MODE_U clamp_to_border BORDER_COLOR float_opaque_white
    ${pipeline(`BIND BUFFER picture AS combined_image_sampler SAMPLER smooth DESCRIPTOR_SET 0 BINDING 1
      BIND BUFFER picture AS sampled_image DESCRIPTOR_SET 0 BINDING 2
      BIND SAMPLER_ARRAY smooth edged DESCRIPTOR_SET 0 BINDING 3
      BIND BUFFER texels AS uniform_texel_buffer DESCRIPTOR_SET 0 BINDING 4
      BIND BUFFER stored AS storage_texel_buffer DESCRIPTOR_SET 0 BINDING 5`)}
    RUN p 1 1 1
    EXPECT out IDX 0 EQ 15 10 1 4
    EXPECT stored IDX 0 EQ 1 1 8 9`,

  "a required subgroup size": `${shader(
    "#extension GL_KHR_shader_subgroup_basic : require\n",
    "results[0] = gl_SubgroupSize;",
  )}${pipeline("SUBGROUP s\nFULLY_POPULATED off\nREQUIRED_SIZE MIN\nEND")}
    RUN p 1 1 1
    EXPECT out IDX 0 EQ 32`,

  "SPIR-V assembly from a virtual file, by entry point": `VIRTUAL_FILE kernel
    OpCapability Shader
    OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %f "other"
    OpExecutionMode %f LocalSize 1 1 1
    OpDecorate %block Block
    OpMemberDecorate %block 0 Offset 4
    OpDecorate %out DescriptorSet 0
    OpDecorate %out Binding 0
    %void = OpTypeVoid
    %fn = OpTypeFunction %void
    %uint = OpTypeInt 32 0
    %block = OpTypeStruct %uint
    %pointer = OpTypePointer StorageBuffer %block
    %out = OpVariable %pointer StorageBuffer
    %seven = OpConstant %uint 7
    %value = OpConstantComposite %block %seven
    %f = OpFunction %void None %fn
    %entry = OpLabel
    OpStore %out %value
    OpReturn
    OpFunctionEnd
    END
    SHADER compute s SPIRV-ASM TARGET_ENV spv1.3 VIRTUAL_FILE kernel
    BUFFER out DATA_TYPE uint32 SIZE 2 FILL 0
    ${pipeline("", "ENTRY_POINT other")}
    RUN p 1 1 1
    EXPECT out IDX 0 EQ 0 7`,
};

describe.each(["ir", "gfx1030"])("on %s", (target) => {
  test.each(Object.entries(SCRIPTS))("%s", async (_, script) => {
    expect(await outcome(script, { target, validate: true })).toBe("pass");
  });

  test("an endless shader stops at the step limit, with the lines of the RUN and the loop", async () => {
    const script = `${shader("", "for (;;) {\nif (results[0] != 0) break;\nresults[1]++; }")}${pipeline()}RUN p 1 1 1`;
    expect(await outcome(script, { target, stepLimit: 1000 })).toMatch(/^fail t:14: t:[56]: .*limit/);
  });
});

test("a mistake in a shader is shown at its line in the script", async () => {
  expect(await outcome(shader("", "nothing = 1;") + pipeline())).toBe(
    "fail t:4: 'nothing' : undeclared identifier",
  );
});

test("a binding that does not fit is shown at its line", async () => {
  const bind = "BIND BUFFER out AS uniform DESCRIPTOR_SET 0 BINDING 1 DESCRIPTOR_RANGE 32";
  expect(await outcome(`${shader("", "")}${pipeline(bind)}RUN p 1 1 1`)).toMatch(
    /^fail t:10: 32 bytes .* out/,
  );
});

test("a subgroup size that the chip lacks is unsupported", async () => {
  const script = shader("", "") + pipeline("SUBGROUP s\nREQUIRED_SIZE 32\nEND");
  expect(await outcome(script, { target: "gfx900" })).toBe("unsupported t:7: gfx900 lacks subgroups of 32");
});
