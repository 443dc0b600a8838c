#version 450
// Marches a ray through a distance field. Lanes leave the
// loop at different times, so the wave keeps a mask of those
// that are still marching.

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
layout(push_constant) uniform Frame { float time; };

float scene(vec3 p) {
  float c = cos(time + 0.9), s = sin(time + 0.9);
  p.yz *= mat2(c, -s, s, c);
  vec2 ring = vec2(length(p.xz) - 0.75, p.y);
  return min(length(ring) - 0.22, length(p) - 0.36);
}

void main() {
  vec3 ray = normalize(vec3(uv - 0.5, -1.25));
  ray.y = -ray.y;
  vec3 p = vec3(0.0, 0.0, 3.0) + 2.0 * ray;
  float gap;
  for (int i = 0; i < 40; i++) {
    gap = scene(p);
    if (gap < 0.002 || p.z < -1.0) break;
    p += gap * ray;
  }

  color = vec4(vec3(0.2, 0.3, 0.5) * (0.3 + uv.y), 1.0);
  if (gap < 0.02) {
    vec3 light = normalize(vec3(-0.5, 0.7, 0.6));
    float slope = (scene(p + 0.01 * light) - gap) / 0.01;
    float diffuse = max(slope, 0.0);
    color.rgb = vec3(0.85, 0.4, 0.2) * (0.25 + diffuse);
    color.rgb += 0.6 * pow(diffuse, 40.0);
  }
}
