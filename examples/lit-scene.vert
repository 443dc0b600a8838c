#version 450
// A torus on a floor, made from the vertex index alone. Instance 0 is the torus and instance 1 the floor.

layout(push_constant) uniform View { vec3 eye; float aspect; };

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec2 uv;
layout(location = 3) out vec3 fromLight;
layout(location = 4) flat out int isFloor;

const ivec2 CELLS = ivec2(48, 24);
const ivec2 CORNERS[6] = { ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(0, 1), ivec2(1, 0), ivec2(1, 1) };
const vec3 TARGET = vec3(0, 0.75, 0);
const vec3 LIGHT = vec3(-3, 6, 2);
const float TAU = 6.2831853;

// x to the right, y downwards and z away from the viewer.
vec3 seenFrom(vec3 viewer, vec3 point) {
  vec3 forward = normalize(TARGET - viewer);
  vec3 right = normalize(cross(forward, vec3(0, 1, 0)));
  return (point - viewer) * mat3(right, cross(forward, right), forward);
}

void main() {
  int cell = gl_VertexIndex / 6;
  vec2 grid = vec2(ivec2(cell % CELLS.x, cell / CELLS.x) + CORNERS[gl_VertexIndex % 6]) / CELLS;
  isFloor = gl_InstanceIndex;
  if (isFloor == 1) {
    position = 60 * vec3(grid.x - 0.5, 0, grid.y - 0.5);
    normal = vec3(0, 1, 0);
    uv = position.xz / 2;
  } else {
    const mat3 TILT = mat3(0.96, 0.28, 0, -0.168, 0.576, 0.8, 0.224, -0.768, 0.6);
    vec3 spoke = vec3(cos(TAU * grid.x), 0, sin(TAU * grid.x));
    normal = TILT * (cos(TAU * grid.y) * spoke + vec3(0, sin(TAU * grid.y), 0));
    position = vec3(0, 1.2, 0) + TILT * spoke + 0.38 * normal;
    uv = grid * vec2(8, 3);
  }
  vec3 lit = seenFrom(LIGHT, position);
  fromLight = vec3(lit.xy / 4 + 0.5, lit.z / 16);

  // The shadow pass has no aspect, and sees what the light does.
  vec3 seen = seenFrom(eye, position);
  gl_Position = aspect == 0 ? vec4(2 * fromLight.xy - 1, fromLight.z, 1)
                            : vec4(2.6 * seen.x / aspect, 2.6 * seen.y, seen.z - 0.1, seen.z);
}
