// Layers, volumes, cubes and comparisons.
layout(binding = 1) uniform sampler2DArray layered;
layout(binding = 2) uniform sampler3D volume;
layout(binding = 3) uniform samplerCube cube;
layout(binding = 4) uniform sampler2DShadow shadow;
layout(binding = 5) uniform sampler1DArray rows;

void main() {
  vec3 at = vec3(gl_FragCoord.xy * 0.13, gl_FragCoord.x * 0.37 - 0.2);
  vec3 direction = vec3(gl_FragCoord.xy - vec2(4.1, 3.8), ((int(gl_FragCoord.x) & 1) == 0 ? 1.7 : -2.2));
  colour = texture(layered, at) + 2.0 * texture(volume, at) + 4.0 * textureLod(cube, direction, 1.0);
  colour += 8.0 * texture(rows, at.yz) + texelFetch(rows, ivec2(gl_FragCoord.x, int(gl_FragCoord.y) & 1), 0);
  colour.xy += 16.0 * vec2(texture(shadow, vec3(at.xy, 0.5)), textureLod(shadow, vec3(at.yx, 0.4), 1.0));
  colour.zw += vec2(textureSize(layered, 1).z, textureSize(rows, 1).y);
}
