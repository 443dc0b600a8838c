# yaml-language-server: $schema=../../schemas/ir-intrinsics.schema.json
# The summary that gather-info leaves on a shader. In a mask of slots, bit n stands for location n.

enums:
  Widths:
    doc: A set of widths.
    flags: true
    members: [b1, b8, b16, b32, b64]
  BuiltIns:
    doc: A set of built-in inputs or outputs, named as in BuiltInOutput. Any that is not listed counts as other.
    flags: true
    members: [
      other, position, point_size, clip_distance, cull_distance, layer, viewport_index, primitive_shading_rate,
      frag_depth, frag_stencil, sample_mask, task_count,
    ]
  SystemValues:
    doc: A set of system values, named as their intrinsics are after load_ or is_. Any that is not listed counts as other.
    flags: true
    members: [
      other, local_invocation_id, local_invocation_index, global_invocation_id, workgroup_id, num_workgroups,
      subgroup_id, num_subgroups, subgroup_size, subgroup_invocation, vertex_index, instance_index, base_vertex,
      base_instance, draw_index, view_index, frag_coord, front_face, point_coord, primitive_id, sample_id,
      sample_position, sample_mask_in, helper_invocation, shading_rate, barycentric_coord, linear_barycentric_coord,
    ]

attributes:
  # Of variables:
  bindless: { type: boolean, doc: Whether an image or texture variable holds a handle and takes up no binding. }
  # Of shaders:
  inputs_read: { type: number, doc: The mask of input slots that are read. }
  inputs_read_16bit: { type: number, doc: The mask of packed 16-bit input slots that are read. }
  inputs_indirect: { type: number, doc: The mask of input locations that a computed index may reach. }
  outputs_read: { type: number, doc: The mask of output slots that are read. }
  outputs_read_16bit: { type: number, doc: The mask of packed 16-bit output slots that are read. }
  outputs_written: { type: number, doc: The mask of output slots that are written. }
  outputs_written_16bit: { type: number, doc: The mask of packed 16-bit output slots that are written. }
  outputs_indirect: { type: number, doc: The mask of output locations that a computed index may reach. }
  built_ins_read: { type: BuiltIns, doc: The built-in inputs and outputs that are read. }
  built_ins_written: { type: BuiltIns, doc: The built-in outputs that are written. }
  system_values: { type: SystemValues, doc: The system values that are read. }
  float_widths: { type: Widths, doc: The widths of the floats that ALU ops take or give. }
  integer_widths: { type: Widths, doc: The widths of the integers and booleans that ALU ops take or give. }
  texture_count: { type: number, doc: "The textures that are declared, apart from bindless ones." }
  image_count: { type: number, doc: "The storage images that are declared, apart from bindless ones." }
  mesh_groups_x: { type: number, doc: "The mesh workgroups that every launch starts along x, or 0 if that varies." }
  mesh_groups_y: { type: number, doc: "The mesh workgroups that every launch starts along y, or 0 if that varies." }
  mesh_groups_z: { type: number, doc: "The mesh workgroups that every launch starts along z, or 0 if that varies." }
  writes_memory: { type: boolean, doc: "Whether a buffer, an image, a counter or global memory may be written." }
  uses_bindless: { type: boolean, doc: "Whether an image, a texture or a sampler is reached through a handle." }
  uses_control_barrier: { type: boolean, doc: Whether invocations wait for each other. }
  uses_memory_barrier: { type: boolean, doc: Whether a barrier orders memory. }
  uses_gather: { type: boolean, doc: Whether texels are gathered. }
  uses_resource_query: { type: boolean, doc: Whether a resource is asked for its size or the like. }
  uses_discard: { type: boolean, doc: "Whether a fragment may be discarded, by terminate or by demote." }
  uses_demote: { type: boolean, doc: Whether a lane may become a helper. }
  uses_dual_source: { type: boolean, doc: Whether a second blend source is written. }
  uses_framebuffer_fetch: { type: boolean, doc: Whether the fragment reads what its pixel held before. }
  needs_quad_helpers: { type: boolean, doc: Whether helper lanes must run for operations across a quad. }
  needs_all_helpers: { type: boolean, doc: Whether helper lanes must run for operations across the subgroup. }
  # Left by lower-cl-images:
  sampler_count: { type: number, doc: The samplers that are declared. }
  textures_used: { type: number, doc: The mask of texture numbers that are taken. }
  images_used: { type: number, doc: The mask of image numbers that are taken. }
  samplers_used: { type: number, doc: The mask of sampler numbers that are taken. }
