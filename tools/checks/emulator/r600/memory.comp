// LDS, atomics that return, and a constant buffer that is chosen at run time.
layout(local_size_x = 8, local_size_y = 4) in;
layout(std430, binding = 1) buffer Results { uint results[]; };
layout(std140, binding = 2) uniform Choice { uvec4 words; } choices[3];
shared uint cells[64];

void main() {
  uint local = gl_LocalInvocationIndex, lane = 32u * gl_WorkGroupID.x + local;
  cells[local] = local * 3u;
  cells[local + 32u] = choices[gl_WorkGroupID.x + 1u].words.y;
  memoryBarrierShared();
  uint added = atomicAdd(cells[local], 5u) + atomicCompSwap(cells[local], local * 3u + 5u, 77u);
  results[lane] = added + cells[local] + (cells[local + 32u] & 0xffu) + uint(counts.x);
  uint old = atomicCompSwap(results[64u + lane], local & 1u, lane + 9u);
  old += atomicMax(results[64u + lane], 20u);
  if ((lane & 3u) != 0u) results[128u + lane] = old;
  atomicAdd(results[192u + (lane & 7u)], lane);
}
