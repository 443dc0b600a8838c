#version 330
// A dynamic uniform index, an indexed array, integer division and several exports.
layout(location = 0) in vec4 position;
layout(location = 1) in ivec4 bones;
layout(std140) uniform Camera { mat4 view; vec4 palette[64]; };
out vec4 colour;
flat out ivec4 counts;

void main() {
  vec4 local[6];
  for (int i = 0; i < 6; i++) local[i] = palette[bones.x + i];
  local[bones.y] *= 3.0;
  colour = local[bones.z] + float(gl_VertexID % bones.w);
  counts = ivec4(bones.x * bones.y, bones.z >> 3, uint(position.x) / uint(gl_InstanceID), ~bones.w);
  gl_Position = view * position;
  gl_PointSize = inversesqrt(dot(position.xyz, position.xyz));
}
