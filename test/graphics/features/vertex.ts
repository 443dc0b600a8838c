/** Vertex inputs, built-ins and outputs. */
import type { Draw, IndexInput } from "@wavesmith/emulator";
import type { Feature } from "../feature.ts";

/** The scene brings the buffer. */
const INDICES = { bits: 16, vertexOffset: 7 } as IndexInput;
const POINTS: Partial<Draw> = { topology: "point_list", count: 70 };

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

export const VERTEX: Feature[] = [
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
  vertexValue(
    "subgroup operations of a vertex shader",
    "subgroupAdd(1) == subgroupBallotBitCount(subgroupBallot(true)), subgroupMax(gl_VertexIndex) >= gl_VertexIndex, subgroupExclusiveAdd(1) == gl_SubgroupInvocationID, 0",
    {
      extensions: ["GL_KHR_shader_subgroup_arithmetic", "GL_KHR_shader_subgroup_ballot"],
      draw: { count: 150 },
    },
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
    name: "clip and cull distances of points",
    vertexHeader: "out float gl_ClipDistance[5]; out float gl_CullDistance[1];",
    vertex: `for (int i = 0; i < 5; i++) gl_ClipDistance[i] = tint[i & 3] - 0.06 * (i + 1);
      gl_CullDistance[0] = 0.8 - tint.y; gl_PointSize = 2;`,
    fragment: "colour = v;",
    draw: POINTS,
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
