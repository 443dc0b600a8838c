// Each way to choose a level, with offsets, fetches and sizes, in a loop and out of it.
layout(binding = 1) uniform sampler2D plain;

void main() {
  vec2 at = gl_FragCoord.xy * vec2(0.11, 0.17);
  colour = texture(plain, at) + 2.0 * texture(plain, at, 1.25);
  colour += 3.0 * textureGrad(plain, at.yx, vec2(0.3, 0.0), vec2(0.0, gl_FragCoord.x * 0.1));
  colour += 4.0 * texelFetch(plain, ivec2(gl_FragCoord.yx) >> 1, 1);
  for (int level = 0; level < counts.x - 2; level++) {
    if (colour.x > float(level)) colour += textureLodOffset(plain, at, float(level), ivec2(-3, 2));
  }
  colour.xy += vec2(textureSize(plain, counts.x - 4));
}
