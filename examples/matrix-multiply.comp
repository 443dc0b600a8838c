#version 450
// C = A * B for square, row-major matrices. A workgroup computes one tile of C, and stages the
// tiles of A and B that it needs through shared memory, so each value is fetched once, not 16 times.

const uint TILE = 16;
layout(local_size_x = TILE, local_size_y = TILE) in;

layout(binding = 0) readonly buffer A { float a[]; };
layout(binding = 1) readonly buffer B { float b[]; };
layout(binding = 2) writeonly buffer C { float c[]; };
layout(push_constant) uniform Shape { uint size; }; // a multiple of TILE

shared float tileA[TILE][TILE];
shared float tileB[TILE][TILE];

void main() {
  uvec2 local = gl_LocalInvocationID.xy;
  uint row = gl_GlobalInvocationID.y;
  uint column = gl_GlobalInvocationID.x;

  float sum = 0.0;
  for (uint start = 0; start < size; start += TILE) {
    tileA[local.y][local.x] = a[row * size + start + local.x];
    tileB[local.y][local.x] = b[(start + local.y) * size + column];
    barrier();
    for (uint k = 0; k < TILE; k++) sum += tileA[local.y][k] * tileB[k][local.x];
    barrier();
  }
  c[row * size + column] = sum;
}
