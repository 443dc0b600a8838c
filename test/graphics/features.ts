/** What vertex and fragment shaders can do, a feature at a time. `scene.ts` declares what they use. */
import type { Draw, IndexInput } from "@wavesmith/emulator";
import type { ColorExport } from "@wavesmith/isa";
import type { Feature } from "./scene.ts";

const DEMOTE = "GL_EXT_demote_to_helper_invocation";
const NON_UNIFORM = "GL_EXT_nonuniform_qualifier";
const INTERLOCK = "GL_ARB_fragment_shader_interlock";
const SUBGROUPS = ["basic", "ballot", "quad", "arithmetic", "vote"].map(
  (kind) => `GL_KHR_shader_subgroup_${kind}`,
);
/** The scene brings the buffer. */
const INDICES = { bits: 16, vertexOffset: 7 } as IndexInput;
const POINTS: Partial<Draw> = { topology: "point_list", count: 70 };
/** Every other pixel of a quad, in a pattern that also leaves whole quads and whole waves without one. */
const SOME = "(PIXEL % 3 == 0 || gl_FragCoord.x > 8)";

/** The vertex shader gives `value` in a flat `ivec4`, which the fragment shader shows. */
function vertexValue(name: string, value: string, more: Partial<Feature> = {}): Feature {
  return {
    name,
    vertexHeader: "layout(location = 1) flat out ivec4 value;",
    vertex: `value = ivec4(${value});`,
    header: "layout(location = 1) flat in ivec4 value;",
    fragment: "colour = value;",
    tolerance: 1e-6,
    ...more,
  };
}

const VERTEX: Feature[] = [
  vertexValue(
    "vertex and instance indices",
    "gl_VertexIndex, gl_InstanceIndex, gl_BaseVertex, gl_BaseInstance",
    {
      draw: { first: 9, firstInstance: 2, instanceCount: 2 },
    },
  ),
  vertexValue("an indexed draw", "gl_VertexIndex, gl_BaseVertex, gl_DrawID, shorts.y", {
    draw: { indices: INDICES, first: 3, count: 30 },
  }),
  vertexValue("instance inputs", "perInstance * 1000, shorts.x", {
    draw: { firstInstance: 3, instanceCount: 3 },
  }),
  vertexValue("vertex data beyond its buffer", "shorts, 0, 0", { draw: { first: 90, count: 30 } }),
  vertexValue(
    "a vertex shader's resources",
    "textureLod(plane, tint.xy, 1) * constants[shorts.x & 15] * 50 + pushed",
  ),
  vertexValue("a view index", "gl_ViewIndex + 1", { extensions: ["GL_EXT_multiview"] }),
  ...(["triangle_list", "triangle_strip", "triangle_fan"] as const).map((topology) => ({
    name: `primitive ids of a long ${topology}`,
    fragment: "colour = vec4(v.xyz, gl_PrimitiveID);",
    draw: { topology, count: 150 },
    tolerance: 2e-3,
  })),
  {
    name: "a long strip",
    fragment: "colour = v;",
    draw: { topology: "triangle_strip", count: 150 },
    tolerance: 2e-3,
  },
  {
    name: "primitive ids of an indexed draw",
    fragment: "colour = vec4(gl_PrimitiveID);",
    draw: { indices: INDICES, count: 60 },
  },
  {
    name: "points",
    vertex: "gl_PointSize = 1 + 4 * tint.x;",
    fragment: "colour = vec4(gl_PointCoord, v.x, gl_PrimitiveID);",
    draw: POINTS,
  },
  {
    name: "clip and cull distances",
    vertexHeader: "out float gl_ClipDistance[5]; out float gl_CullDistance[2];",
    vertex: `for (int i = 0; i < 5; i++) gl_ClipDistance[i] = tint[i & 3] - 0.05 * i;
      gl_CullDistance[0] = tint.x - 0.4; gl_CullDistance[1] = tint.y - 0.6;`,
    header: "in float gl_ClipDistance[5]; in float gl_CullDistance[2];",
    fragment:
      "colour = vec4(gl_ClipDistance[1], gl_ClipDistance[4], gl_CullDistance[0], gl_CullDistance[1]);",
    draw: { count: 45 },
    tolerance: 2e-3,
  },
  {
    name: "a layer and a viewport",
    extensions: ["GL_ARB_shader_viewport_layer_array"],
    vertex: "gl_Layer = int(pushed.x); gl_ViewportIndex = int(pushed.y);",
    fragment: "colour = v + gl_Layer + gl_ViewportIndex;",
  },
  {
    name: "a shading rate",
    extensions: ["GL_EXT_fragment_shading_rate"],
    vertex: "gl_PrimitiveShadingRateEXT = int(pushed.x);",
    fragment: "colour = v + gl_ShadingRateEXT;",
    since: "gfx1030",
    needsNewGlslang: true,
  },
  {
    name: "stores and atomics of a vertex shader",
    vertex:
      "words[gl_VertexIndex] = shorts.x; atomicMax(words[100], gl_VertexIndex); imageStore(counts, ivec2(gl_VertexIndex % 9, gl_VertexIndex / 9), uvec4(shorts.y));",
    fragment: "colour = vec4(1);",
  },
  {
    name: "many varyings, of which some go unread",
    vertexHeader: "layout(location = 1) out vec4 many[20]; layout(location = 24) out mat3 matrix;",
    vertex:
      "for (int i = 0; i < 20; i++) many[i] = tint * i + position; matrix = outerProduct(tint.xyz, position.xyz);",
    header: "layout(location = 1) in vec4 many[20]; layout(location = 24) in mat3 matrix;",
    fragment: "colour = many[PIXEL % 20] + vec4(matrix[1], 0);",
  },
  {
    name: "components that share a location",
    vertexHeader:
      "layout(location = 1, component = 1) out vec2 middle; layout(location = 1, component = 3) out float last;",
    vertex: "middle = tint.zx; last = tint.y;",
    header:
      "layout(location = 1, component = 1) in vec2 middle; layout(location = 1, component = 3) in float last;",
    fragment: "colour = vec4(middle, last, 1);",
  },
  {
    name: "doubles as varyings",
    vertexHeader: "layout(location = 1) flat out dvec3 wide;",
    vertex: "wide = dvec3(tint.xyz) * 3;",
    header: "layout(location = 1) flat in dvec3 wide;",
    fragment: "colour = vec4(wide, 1);",
  },
  {
    name: "halves as varyings and outputs",
    extensions: ["GL_EXT_shader_explicit_arithmetic_types", "GL_EXT_shader_16bit_storage"],
    vertexHeader: "layout(location = 1) out f16vec2 small; layout(location = 2) flat out int16_t whole;",
    vertex: "small = f16vec2(tint.xy); whole = int16_t(shorts.x >> 6);",
    header: `layout(location = 1) in f16vec2 small; layout(location = 2) flat in int16_t whole;
      layout(location = 0) out f16vec4 colour;`,
    fragment: "colour = f16vec4(small, whole, 1);",
    tolerance: 2e-3,
    since: "gfx900",
    needsNewGlslang: true,
  },
  {
    name: "scratch memory and spills in both stages",
    vertex:
      "vec4 table[40]; for (int i = 0; i < 40; i++) table[i] = tint * i; table[shorts.x & 31] = tint; v = table[shorts.y & 31];",
    fragment: `vec4 table[40]; for (int i = 0; i < 40; i++) table[i] = v * i; table[PIXEL % 7] = v;
      vec4 kept[8]; for (int i = 0; i < 8; i++) kept[i] = texture(plane, table[(PIXEL / 2 + i) % 40].xy / 400);
      colour = vec4(0); for (int i = 0; i < 8; i++) colour += kept[i] * kept[7 - i].wzyx;`,
    maxVgprs: 24,
    tolerance: 2e-3,
  },
];

function interpolated(qualifiers: string): Feature {
  return {
    name: `${qualifiers} inputs`,
    vertexHeader: `layout(location = 1) ${qualifiers} out vec3 other;`,
    vertex: "other = tint.zyx;",
    header: `layout(location = 1) ${qualifiers} in vec3 other;`,
    fragment: "colour = vec4(other, v.w);",
    samples: 4,
  };
}

const INPUTS: Feature[] = [
  ...[
    "smooth",
    "flat",
    "noperspective",
    "centroid",
    "sample",
    "noperspective centroid",
    "noperspective sample",
  ].map(interpolated),
  {
    name: "interpolation at the centroid",
    fragment: "colour = interpolateAtCentroid(v) - v / 2;",
    samples: 4,
  },
  // Hardware follows the quad's slope from the centre, which is exact only with no perspective.
  ...[
    "interpolateAtSample(other, int(PIXEL & 3))",
    "interpolateAtSample(other, 2)",
    "interpolateAtOffset(other, v.xy / 2 - 0.25)",
  ].map((call): Feature => ({
    ...interpolated("noperspective"),
    name: call,
    fragment: `colour = vec4(${call}, 1);`,
  })),
  {
    name: "interpolation at an offset, in a branch",
    vertex: "gl_Position /= gl_Position.w;",
    fragment: `colour = vec4(0); if (${SOME}) colour = interpolateAtOffset(v, vec2(0.25, -0.125));`,
  },
  {
    name: "interpolation at an offset, after a discard",
    vertex: "gl_Position /= gl_Position.w;",
    fragment: `if (${SOME}) discard; colour = interpolateAtOffset(v, vec2(0.25, -0.125));`,
  },
  {
    name: "inputs in a divergent loop",
    vertexHeader: "layout(location = 1) flat out float step;",
    vertex: "step = tint.x;",
    header: "layout(location = 1) flat in float step;",
    fragment:
      "colour = vec4(0); for (uint i = 0; i < PIXEL % 4; i++) colour += (i == 1 ? v : v.wzyx * step);",
  },
  {
    name: "per-vertex inputs and barycentrics",
    extensions: ["GL_EXT_fragment_shader_barycentric"],
    header: "layout(location = 0) in pervertexEXT vec4 v[3]; layout(location = 2) out vec4 third;",
    fragment: `colour = v[0] * gl_BaryCoordEXT.x + v[1] * gl_BaryCoordEXT.y + v[2] * gl_BaryCoordEXT.z;
      third = vec4(gl_BaryCoordNoPerspEXT, v[PIXEL % 3].y);`,
    draw: { topology: "triangle_strip" },
    since: "gfx1030",
    needsNewGlslang: true,
  },
  { name: "the position", fragment: "colour = gl_FragCoord;" },
  { name: "the position of a sample", fragment: "colour = gl_FragCoord + gl_SampleID;", samples: 4 },
  { name: "the facing", fragment: "colour = gl_FrontFacing ? v : -v;" },
  { name: "the coverage", fragment: "colour = vec4(gl_SampleMaskIn[0]);", samples: 4 },
  {
    name: "a sample's built-ins",
    fragment: "colour = vec4(gl_SamplePosition, gl_SampleID, gl_SampleMaskIn[0]);",
    samples: 4,
  },
  {
    name: "the only sample's built-ins",
    fragment: "colour = vec4(gl_SamplePosition, gl_SampleID, gl_SampleMaskIn[0]);",
  },
  {
    name: "helper lanes",
    fragment:
      "float helper = float(gl_HelperInvocation); colour = vec4(dFdxFine(helper), dFdyFine(helper), helper, 1);",
    // The hardware may test early, which makes more helpers.
    draw: { depthTest: undefined },
  },
  {
    name: "an input attachment",
    header: "layout(input_attachment_index = 0, binding = 16) uniform subpassInput before;",
    fragment: "colour = subpassLoad(before) + v;",
  },
  {
    name: "a multisampled input attachment",
    header: "layout(input_attachment_index = 0, binding = 16) uniform subpassInputMS before;",
    fragment: "colour = subpassLoad(before, int(PIXEL & 3));",
    samples: 4,
  },
];

function exported(colorExport: ColorExport, format: string, tolerance?: number): Feature {
  const type = { UINT: "uvec4", SINT: "ivec4" }[format.split("_")[1]] ?? "vec4";
  const value = {
    vec4: "v * 3 - 1.25",
    uvec4: "PIXEL * uvec4(1, 400, 7, 30)",
    ivec4: "int(PIXEL) * ivec4(1, -200, 7, -30)",
  };
  return {
    name: `${colorExport} exports to ${format}`,
    header: `layout(location = 0) out ${type} colour; layout(location = 2) out vec4 third;`,
    fragment: `colour = ${value[type as keyof typeof value]}; third = v;`,
    colorExports: { 0: colorExport },
    format,
    tolerance,
  };
}

const STENCIL_EXPORT = { extensions: ["GL_ARB_shader_stencil_export"], needsNewGlslang: true } as const;
const DEPTH = "gl_FragDepth = fract(PIXEL * 0.3) / 2 + v.x / 2;";
const STENCIL = "gl_FragStencilRefARB = int(PIXEL);";
const MASK = "gl_SampleMask[0] = int(PIXEL);";

const OUTPUTS: Feature[] = [
  exported("r32", "R32_SFLOAT"),
  exported("ra32", "R32_SFLOAT"),
  exported("rg32", "R32G32_UINT"),
  exported("rgba32", "R32G32B32A32_SINT"),
  exported("float16", "R16G16B16A16_SFLOAT", 2e-3),
  exported("float16", "B8G8R8A8_UNORM", 5e-3),
  exported("unorm16", "R16G16B16A16_UNORM"),
  exported("snorm16", "R16G16B16A16_SNORM"),
  exported("uint16", "R16G16B16A16_UINT"),
  exported("sint16", "R16G16B16A16_SINT"),
  { name: "no outputs", hasNoColour: true, fragment: "" },
  { name: "no outputs, and a discard", hasNoColour: true, fragment: `if (${SOME}) discard;` },
  {
    name: "a target that is not exported",
    fragment: `colour = v; if (${SOME}) discard;`,
    colorExports: { 1: "none" },
  },
  { name: "a depth", fragment: `colour = v; ${DEPTH}` },
  { name: "a depth alone", hasNoColour: true, fragment: `if (${SOME}) discard; ${DEPTH}` },
  { name: "a sample mask", fragment: `colour = v; ${MASK}`, samples: 4 },
  { name: "a depth and a sample mask", fragment: `colour = v; ${DEPTH} ${MASK}`, samples: 4 },
  { name: "a stencil reference", fragment: `colour = v; ${STENCIL}`, ...STENCIL_EXPORT },
  { name: "a depth and a stencil reference", fragment: `colour = v; ${DEPTH} ${STENCIL}`, ...STENCIL_EXPORT },
  {
    name: "a stencil reference and a mask",
    fragment: `colour = v; ${STENCIL} ${MASK}`,
    samples: 4,
    ...STENCIL_EXPORT,
  },
  { name: "late tests with a store", fragment: "colour = v; atomicAdd(words[PIXEL], 1);" },
  {
    name: "early tests",
    header: "layout(early_fragment_tests) in;",
    fragment: `colour = v; atomicAdd(words[PIXEL], 1); if (${SOME}) discard;`,
  },
  {
    name: "coverage after the tests",
    extensions: ["GL_ARB_post_depth_coverage"],
    header: "layout(early_fragment_tests, post_depth_coverage) in;",
    fragment: "colour = vec4(gl_SampleMaskIn[0]);",
    samples: 4,
    since: "gfx1030",
    needsNewGlslang: true,
  },
];

const sampled = (call: string, tolerance = 2e-3): Feature => ({
  name: call,
  fragment: `colour = vec4(${call});`,
  tolerance,
});
/** Hardware takes differences on a cube's face, where the interpreter differentiates the direction. */
const CUBE_TOLERANCE = 0.02;
/** Some quads straddle an edge of the cube. */
const DIRECTION = "vec3(gl_FragCoord.xy / 100 + vec2(0.55, 0.1), 0.621)";
const SPARSE = { extensions: ["GL_ARB_sparse_texture2", "GL_ARB_sparse_texture_clamp"], tolerance: 2e-3 };

const TEXTURES: Feature[] = [
  ...[
    "texture(line, v.x)",
    "texture(lines, vec2(v.x, PIXEL % 4))",
    "textureGradOffset(line, v.x, v.y / 4, v.z / 4, 3)",
    "texture(plane, v.xy)",
    "texture(plane, v.xy, v.z * 3 - 1)",
    "textureProj(plane, vec3(v.xy, v.z + 1))",
    "textureOffset(plane, v.xy, ivec2(-3, 5), 1)",
    "textureLod(plane, v.xy, v.z * 4)",
    "textureLod(plane, v.xy, 0)",
    "textureGrad(plane, v.xy, v.zw / 4, v.wx / 4)",
    "textureOffset(planes, vec3(v.xy, PIXEL % 5 * 0.7), ivec2(1, 2))",
    "texture(volume, v.xyz)",
    "textureGradOffset(volume, v.xyz, v.yzw / 2, v.zwx / 2, ivec3(1, -2, 1))",
    "textureLod(cube, v.xyz - 0.5, v.w * 3)",
    "textureGrad(cube, v.xyz - 0.5, v.yzw / 8, v.zwx / 8)",
    "textureGrad(cubes, vec4(v.xyz - 0.5, PIXEL % 3), v.yzw / 8, v.zwx / 8)",
    "texture(shadow, vec3(v.xy, PIXEL / 140.0))",
    "textureOffset(shadow, vec3(v.xy, PIXEL / 140.0), ivec2(1, 2), 1)",
    "textureGrad(shadow, vec3(v.xy, PIXEL / 140.0), v.zw / 4, v.wx / 4)",
    "texture(cubeShadow, vec4(v.xyz - 0.5, PIXEL / 140.0))",
    "texture(integers, gl_FragCoord.xy / 23.1)",
    "textureGather(plane, gl_FragCoord.xy / 7.1, 1)",
    "textureGather(integers, gl_FragCoord.xy / 7.1, 2)",
    "textureGatherOffset(planes, vec3(gl_FragCoord.xy / 7.1, 1), ivec2(PIXEL % 5, -2))",
    "textureGatherOffsets(plane, gl_FragCoord.xy / 7.1, ivec2[](ivec2(0), ivec2(1, 3), ivec2(-2, 1), ivec2(4)))",
    "textureGather(shadow, gl_FragCoord.xy / 7.1, 0.5)",
    "textureGather(cubes, vec4(gl_FragCoord.xy / 7.1 - 1, 0.77, PIXEL & 1), 3)",
    "texelFetch(plane, ivec2(gl_FragCoord.xy) / 2, int(PIXEL & 1))",
    "texelFetchOffset(lines, ivec2(gl_FragCoord.x, PIXEL % 3), 0, 2)",
    "texelFetch(multisampled, ivec2(gl_FragCoord.xy), int(PIXEL % 4))",
    "texelFetch(texels, int(PIXEL) / 2) + textureSize(texels)",
    "textureSize(cubes, int(PIXEL & 1)), textureQueryLevels(volume)",
    "textureSize(lines, 1), textureSize(multisampled).y, textureSamples(multisampled)",
    "textureQueryLod(plane, v.xy), textureQueryLod(line, v.z)",
  ].map((call) => sampled(call)),
  sampled(`texture(cube, ${DIRECTION}, 5)`, CUBE_TOLERANCE),
  sampled(`texture(cubes, vec4(${DIRECTION}, PIXEL / 28 % 2), 6)`, CUBE_TOLERANCE),
  { name: "a least level of detail", fragment: "colour = textureClampARB(plane, v.xy, v.z * 4);", ...SPARSE },
  {
    name: "sparse residency",
    fragment: `vec4 fetched; int code = sparseTextureClampARB(plane, v.xy, 1.5, colour, 0.5);
      if (!sparseTexelsResidentARB(code)) colour = vec4(9);
      if (sparseTexelsResidentARB(sparseTexelFetchARB(plane, ivec2(gl_FragCoord.xy), 0, fetched))) colour.y += fetched.z;`,
    ...SPARSE,
  },
  ...["4", ""].map((size) => ({
    name: `non-uniform textures in an array of size [${size}]`,
    extensions: [NON_UNIFORM],
    header: `layout(binding = 15) uniform sampler2D several[${size}];`,
    fragment: "colour = texture(several[nonuniformEXT(PIXEL % 3 + int(pushed.x + 1))], v.xy * 3);",
    tolerance: 2e-3,
  })),
];

const COUNT = "atomicAdd(words[PIXEL], 1);";
const HELPERS: Feature[] = [
  {
    name: "derivatives",
    fragment: "colour = vec4(dFdxCoarse(v.x), dFdyCoarse(v.y), dFdxFine(v.z), dFdyFine(v.w)) + fwidth(v);",
  },
  {
    name: "a derivative of a derivative",
    fragment: "colour = dFdxFine(dFdyFine(v * v)) * 50;",
    tolerance: 2e-3,
  },
  {
    name: "stores around a derivative",
    fragment: `${COUNT} colour = dFdx(v); imageAtomicAdd(counts, ivec2(gl_FragCoord.xy), 2); colour += dFdy(v);`,
  },
  {
    name: "a returning atomic before a sample",
    fragment: "uint before = atomicOr(words[PIXEL], 0); colour = texture(plane, v.xy); colour.x += before;",
    tolerance: 2e-3,
  },
  {
    name: "stores in a branch and a loop, before a sample",
    fragment: `if (${SOME}) ${COUNT} for (uint i = 0; i < PIXEL % 3; i++) ${COUNT} colour = texture(plane, v.xy);`,
    tolerance: 2e-3,
  },
  {
    name: "a demote in a loop, before a derivative",
    extensions: [DEMOTE],
    fragment: `for (uint i = 0; i < 3; i++) { if (PIXEL % 5 == i) demote; ${COUNT} }
      colour = dFdx(v) + dFdyFine(float(helperInvocationEXT()));`,
  },
  {
    name: "a demote of everything",
    extensions: [DEMOTE],
    fragment: `${COUNT} if (gl_FrontFacing) demote; colour = dFdx(v);`,
  },
  {
    name: "discards in nested control flow",
    fragment: `for (uint i = 0; i < 4; i++) { if (PIXEL % 3 == 0) { if (PIXEL % 7 == i) discard; } else if (i == 2 && ${SOME}) discard; ${COUNT} }
      colour = v;`,
  },
  {
    name: "two discards around a sample, with a depth write",
    fragment: `if ((uint(gl_FragCoord.x) & 6) == 2) discard;
      vec4 texel = texture(plane, v.xy);
      if (PIXEL % 3 == 0) discard;
      colour = texel; gl_FragDepth = v.z;`,
    tolerance: 2e-3,
  },
  {
    name: "a wave wholly discarded before a descriptor load",
    header: "layout(binding = 15) uniform sampler2D several[4];",
    fragment: `if (gl_FragCoord.x < 8) discard;
      uint which = uint(gl_FragCoord.x < 8 ? 1e9 : pushed.x * 4);
      colour = textureLod(several[which], v.xy, 0) + constants[which]; ${COUNT}`,
    tolerance: 2e-3,
  },
  {
    name: "a sample that only a divergent branch uses",
    fragment: `vec4 texel = texture(plane, v.xy * v.zw); colour = v; if (${SOME}) { colour = texel; ${COUNT} }`,
    tolerance: 2e-3,
  },
  {
    name: "a sample in a branch that whole quads take",
    fragment: `colour = v; if ((uint(gl_FragCoord.x) & 2) == 0) { ${COUNT} colour = texture(plane, v.xy * v.zw); }`,
    tolerance: 2e-3,
  },
  {
    name: "quad operations",
    extensions: SUBGROUPS,
    fragment:
      "colour = vec4(subgroupQuadBroadcast(v.x, 2), subgroupQuadSwapHorizontal(v.y), subgroupQuadSwapVertical(v.z), subgroupQuadSwapDiagonal(PIXEL % 3 == 0));",
  },
  {
    name: "subgroup operations that count pixels",
    extensions: SUBGROUPS,
    fragment: `colour = dFdx(v);
      if (!gl_HelperInvocation) {
        uint count = subgroupAdd(1u) + subgroupBallotBitCount(subgroupBallot(PIXEL % 3 == 0));
        if (subgroupElect()) atomicAdd(words[0], count);
      }`,
  },
];

const BEGIN = "beginInvocationInterlockARB();";
const END = "endInvocationInterlockARB();";
const UPDATE = "words[PIXEL] = words[PIXEL] * 3 + gl_PrimitiveID + 1;";
const DISCARD = "if ((PIXEL + gl_PrimitiveID) % 3 == 0 || gl_PrimitiveID == 2) discard;";

function interlocked(name: string, body: string, more: Partial<Feature> = {}): Feature {
  const header = `layout(pixel_interlock_ordered) in; ${more.header ?? ""}`;
  return {
    name,
    fragment: `colour = v; ${body}`,
    extensions: [INTERLOCK],
    since: "gfx900",
    draw: { count: 45 },
    tolerance: 2e-3,
    ...more,
    header,
  };
}

const INTERLOCKS: Feature[] = [
  interlocked("an interlock", `${BEGIN} ${UPDATE} ${END}`),
  interlocked("a discard before an interlock", `${DISCARD} ${BEGIN} ${UPDATE} ${END}`),
  interlocked("a discard inside an interlock", `${BEGIN} ${UPDATE} ${DISCARD} ${UPDATE} ${END}`),
  interlocked("a discard after an interlock", `${BEGIN} ${UPDATE} ${END} ${DISCARD}`),
  interlocked("an interlock around a called function", `${BEGIN} update(); ${END}`, {
    header: `void update() { if (${SOME}) return; ${UPDATE} }`,
  }),
  interlocked(
    "an interlock over an image, with a sample inside",
    `ivec2 at = ivec2(gl_FragCoord.xy); ${BEGIN} imageStore(counts, at, imageLoad(counts, at) * 3 + gl_PrimitiveID); colour = texture(plane, v.xy); ${END}`,
  ),
  interlocked("an interlock with no outputs", "", {
    hasNoColour: true,
    fragment: `${BEGIN} ${UPDATE} ${END}`,
  }),
];

export const FEATURES: readonly Feature[] = [
  ...VERTEX,
  ...INPUTS,
  ...OUTPUTS,
  ...TEXTURES,
  ...HELPERS,
  ...INTERLOCKS,
];
