/** Every way to read a texture. */
import type { Feature } from "../feature.ts";

const NON_UNIFORM = "GL_EXT_nonuniform_qualifier";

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

export const TEXTURES: Feature[] = [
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
    "textureGather(cubes, vec4(gl_FragCoord.xy / 7.13 - 1, 0.77, PIXEL & 1), 3)",
    "texelFetch(plane, ivec2(gl_FragCoord.xy) / 2, int(PIXEL & 1))",
    "texelFetchOffset(lines, ivec2(gl_FragCoord.x, PIXEL % 3), 0, 2)",
    "texelFetch(multisampled, ivec2(gl_FragCoord.xy), int(PIXEL % 4))",
    "texelFetch(texels, int(PIXEL) / 2) + textureSize(texels)",
    "textureSize(cubes, int(PIXEL & 1)), textureQueryLevels(volume)",
    "textureSize(lines, 1), textureSize(multisampled).y, textureSamples(multisampled)",
    "textureQueryLod(plane, v.xy), textureQueryLod(line, v.z)",
    "max(textureQueryLod(planes, floor(gl_FragCoord.xy / 3)), -22), max(textureQueryLod(line, pushed.x), -22)",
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
