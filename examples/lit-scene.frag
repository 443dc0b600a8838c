#version 450
// Blinn-Phong lighting over a mipmapped texture, with a filtered shadow map and fog.

layout(push_constant) uniform View { vec3 eye; };
layout(binding = 0) uniform sampler2D tiles;
layout(binding = 1) uniform sampler2DShadow shadowMap;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec3 fromLight;
layout(location = 4) flat in int isFloor;
layout(location = 0) out vec4 colour;

const vec3 TO_LIGHT = normalize(vec3(-3, 5.25, 2));
const vec3 SKY = vec3(24, 30, 44) / 255;

void main() {
  vec3 n = normalize(normal);
  vec3 paint = isFloor == 1 ? vec3(0.42, 0.48, 0.58) : vec3(1, 0.34, 0.08);
  vec3 albedo = paint * texture(tiles, uv).rgb;

  float light = texture(shadowMap, vec3(fromLight.xy, fromLight.z - 0.006));
  float diffuse = max(dot(n, TO_LIGHT), 0);
  float highlight = pow(max(dot(n, normalize(TO_LIGHT + normalize(eye - position))), 0), 60);
  vec3 shaded = albedo * (0.14 + 0.08 * n.y + light * diffuse) + 0.7 * light * highlight;

  float fog = 1 - exp(-0.012 * dot(position.xz, position.xz));
  colour = vec4(mix(sqrt(shaded), SKY, fog), 1);
}
