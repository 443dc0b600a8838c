#version 330
#extension GL_ARB_shading_language_420pack : require
// Nested control flow, every kind of sample, derivatives, transcendentals and a discard.
in vec4 colour;
flat in ivec4 counts;
uniform sampler2D flat2d;
layout(binding = 1) uniform samplerCube cube;
layout(binding = 2) uniform sampler2DShadow shadow;
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;

void main() {
  first = texture(cube, colour.xyz) + textureLodOffset(flat2d, colour.xy, colour.w, ivec2(-2, 3));
  for (int i = 0; i < counts.x; i++) {
    for (int j = i; j < counts.y; j++) {
      if (first.x > 9.5) break;
      first += texelFetch(flat2d, ivec2(i, j), 0);
    }
    if (first.y < 0.25) first.z = sin(first.w) * cos(colour.x);
    else first.w = pow(first.z, colour.y) + sqrt(first.x);
  }
  if (first.w < 0.1) discard;
  second = textureGrad(flat2d, fract(colour.zw), dFdx(colour.xy), dFdy(colour.xy));
  second.x += texture(shadow, colour.xyz) + float(textureSize(flat2d, 1).x);
  second.y = gl_FrontFacing ? floor(second.y) : max(abs(gl_FragCoord.x), -second.z);
  gl_FragDepth = clamp(second.w / colour.w, 0.0, 1.0);
}
