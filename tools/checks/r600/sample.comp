#version 450
// LDS, storage buffers, images, counters, an indexed sampler, four constant buffers, bit fields and halves.
layout(local_size_x = 64) in;
layout(std430, binding = 0) buffer Data { uint words[]; };
layout(std140, binding = 0) uniform Bank { uvec4 value; } banks[4];
layout(binding = 0, r32ui) uniform uimage2D image;
layout(binding = 0) uniform atomic_uint counter;
layout(binding = 0) uniform sampler2D textures[2];
shared uint tile[64];

void main() {
  uint lane = gl_LocalInvocationIndex;
  tile[lane] = words[gl_GlobalInvocationID.x];
  barrier();
  uint sum = atomicAdd(tile[lane ^ 1u], 2u) + atomicCompSwap(tile[3], lane, 7u) + tile[63u - lane];
  sum += atomicMax(words[1], sum) + atomicCompSwap(words[2], sum, lane) + atomicCounterIncrement(counter);
  sum += imageAtomicAdd(image, ivec2(lane, 0), sum) + imageLoad(image, ivec2(sum, 1)).x;
  sum += banks[0].value.y + banks[1].value.z + banks[2].value.w + banks[3].value.x;
  sum += bitfieldInsert(bitfieldExtract(sum, 3, int(lane)), bitfieldReverse(sum), 4, 5) + findMSB(sum) + bitCount(sum);
  vec4 texels = textureGather(textures[gl_WorkGroupID.y], unpackHalf2x16(sum), 1);
  imageStore(image, ivec2(lane, 2), uvec4(packHalf2x16(texels.zw)));
  words[lane] = sum + uint(texels.x) + uint(words.length());
}
