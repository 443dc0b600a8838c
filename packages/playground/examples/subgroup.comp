#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
// Stream compaction with one atomic for a whole wave, not
// one for each lane.

layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Input { float values[]; };
layout(binding = 1) buffer Output { uint count; uint largest; float kept[]; };
layout(push_constant) uniform Filter { float threshold; };

void main() {
  float value = values[gl_GlobalInvocationID.x];
  bool keep = value > threshold;
  uvec4 voters = subgroupBallot(keep);
  float top = subgroupMax(abs(value));

  uint first = 0;
  if (subgroupElect()) {
    first = atomicAdd(count, subgroupBallotBitCount(voters));
    atomicMax(largest, floatBitsToUint(top));
  }
  first = subgroupBroadcastFirst(first);

  if (keep) kept[first + subgroupBallotExclusiveBitCount(voters)] = value;
}
