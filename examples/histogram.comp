#version 450
// A histogram of the brightness of RGBA8 pixels. Each workgroup counts in shared memory, where
// atomics are cheap, and adds its counts to the result once.

const uint BINS = 16;
layout(local_size_x = 128) in;

layout(binding = 0) readonly buffer Pixels { uint pixels[]; };
layout(binding = 1) buffer Counts { uint counts[BINS]; };

shared uint localCounts[BINS];

// Rec. 709 luma, from 0 to 255.
uint luma(uint pixel) {
  uvec3 color = (uvec3(pixel) >> uvec3(0, 8, 16)) & 255u;
  return (54 * color.r + 183 * color.g + 19 * color.b) >> 8;
}

void main() {
  uint lane = gl_LocalInvocationID.x;
  if (lane < BINS) localCounts[lane] = 0;
  barrier();

  uint stride = gl_NumWorkGroups.x * gl_WorkGroupSize.x;
  for (uint index = gl_GlobalInvocationID.x; index < pixels.length(); index += stride) {
    atomicAdd(localCounts[luma(pixels[index]) * BINS / 256], 1);
  }
  barrier();

  if (lane < BINS && localCounts[lane] != 0) atomicAdd(counts[lane], localCounts[lane]);
}
