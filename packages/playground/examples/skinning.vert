#version 450
// Skins a vertex with four bones. The indices differ between
// lanes, so the bones load into VGPRs, while the camera's
// matrix stays in SGPRs.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in uvec4 joints;
layout(location = 3) in vec4 weights;
layout(location = 0) out vec3 worldNormal;

layout(binding = 0) uniform Camera { mat4 viewProjection; };
layout(binding = 1) readonly buffer Skeleton { mat4 bones[]; };

void main() {
  mat4 skin = weights.x * bones[joints.x];
  skin += weights.y * bones[joints.y];
  skin += weights.z * bones[joints.z];
  skin += weights.w * bones[joints.w];

  worldNormal = normalize(mat3(skin) * normal);
  gl_Position = viewProjection * skin * vec4(position, 1.0);
}
