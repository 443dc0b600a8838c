#version 450
// A textured surface with Blinn-Phong lighting. The sample
// needs derivatives, so the code before it runs for whole
// quads of pixels.

layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 toEye;
layout(location = 0) out vec4 color;

layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform Material {
  vec3 lightDirection;
  float shininess;
  vec3 lightColor;
  float ambient;
};

void main() {
  vec3 base = texture(albedo, uv).rgb;
  vec3 n = normalize(normal);
  vec3 l = normalize(lightDirection);
  vec3 halfway = normalize(l + normalize(toEye));

  float diffuse = max(dot(n, l), 0.0);
  float specular = pow(max(dot(n, halfway), 0.0), shininess);
  vec3 lit = base * (ambient + diffuse) + 0.5 * specular;
  color = vec4(lit * lightColor, 1.0);
}
