#version 450
// Inclusive prefix sums of any number of values, by one workgroup. It scans a block at a time in
// shared memory, doubling the distance at each step, and carries the total into the next block.

const uint BLOCK = 128;
layout(local_size_x = BLOCK) in;

layout(binding = 0) readonly buffer Values { uint values[]; };
layout(binding = 1) writeonly buffer Sums { uint sums[]; };

shared uint partial[BLOCK];

void main() {
  uint lane = gl_LocalInvocationID.x;
  uint count = uint(values.length());
  uint carried = 0;
  for (uint start = 0; start < count; start += BLOCK) {
    uint index = start + lane;
    uint sum = index < count ? values[index] : 0;
    for (uint distance = 1; distance < BLOCK; distance *= 2) {
      partial[lane] = sum;
      barrier();
      if (lane >= distance) sum += partial[lane - distance];
      barrier();
    }
    partial[lane] = sum;
    if (index < count) sums[index] = carried + sum;
    barrier();
    carried += partial[BLOCK - 1];
    barrier();
  }
}
