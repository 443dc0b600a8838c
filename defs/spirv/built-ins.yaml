# yaml-language-server: $schema=../schemas/spirv-built-ins.schema.json
# A built-in is loaded by an intrinsic, is an input or output variable, or is a mask computed from the lane a.

supported:
  NumWorkgroups: { code: 24, load: load_num_workgroups }
  WorkgroupId: { code: 26, load: load_workgroup_id }
  LocalInvocationId: { code: 27, load: load_local_invocation_id }
  GlobalInvocationId: { code: 28, load: load_global_invocation_id }
  LocalInvocationIndex: { code: 29, load: load_local_invocation_index }
  WorkgroupSize: { code: 25 }
  DeviceIndex: { code: 4438 }
  SubgroupSize: { code: 36, load: load_subgroup_size }
  NumSubgroups: { code: 38, load: load_num_subgroups }
  SubgroupId: { code: 40, load: load_subgroup_id }
  SubgroupLocalInvocationId: { code: 41, load: load_subgroup_invocation }
  SubgroupEqMask: { code: 4416, mask: "ishl(1, a)" }
  SubgroupGeMask: { code: 4417, mask: "ishl(-1, a)" }
  SubgroupGtMask: { code: 4418, mask: "ishl(-2, a)" }
  SubgroupLeMask: { code: 4419, mask: "inot(ishl(-2, a))" }
  SubgroupLtMask: { code: 4420, mask: "inot(ishl(-1, a))" }

  VertexIndex: { code: 42, load: load_vertex_index }
  InstanceIndex: { code: 43, load: load_instance_index }
  BaseVertex: { code: 4424, load: load_base_vertex }
  BaseInstance: { code: 4425, load: load_base_instance }
  DrawIndex: { code: 4426, load: load_draw_index }
  ViewIndex: { code: 4440, load: load_view_index }
  Position: { code: 0, variable: position }
  PointSize: { code: 1, variable: point_size }
  ClipDistance: { code: 3, variable: clip_distance }
  CullDistance: { code: 4, variable: cull_distance }
  Layer: { code: 9, variable: layer }
  ViewportIndex: { code: 10, variable: viewport_index }
  PrimitiveShadingRateKHR: { code: 4432, variable: primitive_shading_rate }

  FragCoord: { code: 15, load: load_frag_coord }
  PointCoord: { code: 16, load: load_point_coord }
  FrontFacing: { code: 17, load: load_front_face }
  PrimitiveId: { code: 7, load: load_primitive_id }
  SampleId: { code: 18, load: load_sample_id }
  SamplePosition: { code: 19, load: load_sample_position }
  SampleMask: { code: 20, load: load_sample_mask_in, variable: sample_mask }
  HelperInvocation: { code: 23, load: load_helper_invocation }
  ShadingRateKHR: { code: 4444, load: load_shading_rate }
  BaryCoordKHR: { code: 5286, load: load_barycentric_coord }
  BaryCoordNoPerspKHR: { code: 5287, load: load_linear_barycentric_coord }
  FragDepth: { code: 22, variable: frag_depth }
  FragStencilRefEXT: { code: 5014, variable: frag_stencil }

# Those that need no refused capability.
refused: {
  VertexId: 5, InstanceId: 6, InvocationId: 8, TessLevelOuter: 11, TessLevelInner: 12, TessCoord: 13,
  PatchVertices: 14, BaryCoordNoPerspAMD: 4992, BaryCoordNoPerspCentroidAMD: 4993,
  BaryCoordNoPerspSampleAMD: 4994, BaryCoordSmoothAMD: 4995, BaryCoordSmoothCentroidAMD: 4996,
  BaryCoordSmoothSampleAMD: 4997, BaryCoordPullModelAMD: 4998, CullPrimitiveEXT: 5299,
}
