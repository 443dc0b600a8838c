// What came with Evergreen: gathers, level queries, cube arrays, fine derivatives and bit fields.
layout(binding = 1) uniform sampler2D plain;
layout(binding = 2) uniform usampler2D integers;
layout(binding = 3) uniform samplerCubeArray cubes;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec2 at = gl_FragCoord.xy * vec2(0.21, 0.17);
  colour = textureGather(plain, at, 2) + 2.0 * textureGatherOffset(plain, at, pixel - 3, 1);
  colour += vec4(textureGather(integers, at)) + 4.0 * textureLod(cubes, vec4(gl_FragCoord.xy - vec2(4.1, 3.8), 2.2, pixel.x & 1), 0.0);
  colour.xy += 8.0 * textureQueryLod(plain, at * 0.75 * gl_FragCoord.x);
  colour.z += dFdxFine(gl_FragCoord.x * gl_FragCoord.y) + float(textureQueryLevels(plain));
  colour.w += float(bitfieldExtract(pixel.x * counts.z, pixel.y, 5) + findMSB(pixel.x) + bitCount(pixel.y * counts.z));
}
