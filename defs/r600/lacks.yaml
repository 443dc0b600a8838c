# yaml-language-server: $schema=../schemas/r600-lacks.schema.json
# The intrinsics that no chip of the family has, under the words that refuse them.
# Those whose `info` has `subgroup` are refused without being listed.

the subgroup operation {op}:
  [quad_swizzle, mbcnt, load_subgroup_id, load_num_subgroups, load_subgroup_size, load_subgroup_invocation]
fragment shader interlock: [begin_interlock]
barycentric coordinates: [load_barycentric_coord, load_linear_barycentric_coord]
variable-rate shading: [load_shading_rate]
