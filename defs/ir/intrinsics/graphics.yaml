# yaml-language-server: $schema=../../schemas/ir-intrinsics.schema.json
# What vertex, fragment and task shaders add.

enums:
  BuiltInOutput:
    doc: The fixed meaning of an output variable, or of an input that an earlier stage's output feeds.
    members: [
      none, position, point_size, clip_distance, cull_distance, layer, viewport_index, primitive_shading_rate,
      frag_depth, frag_stencil, sample_mask, task_count,
    ]
  Interpolation:
    doc: How a fragment input is made from its vertices' values.
    members: [smooth, flat, noperspective, per_vertex]
  Sampling:
    doc: Where in the pixel a fragment input is taken.
    members: [center, centroid, sample]

attributes:
  built_in: { type: BuiltInOutput, doc: The variable's fixed meaning. }
  slot: { type: number, doc: The location of an input or output. }
  blend_index: { type: number, doc: Which of the two blend sources a fragment output is. }
  interpolation: { type: Interpolation, doc: How a fragment input is interpolated. }
  sampling: { type: Sampling, doc: Where a fragment input is taken. }
  payload_size: { type: number, doc: Bytes of payload that a launch passes on. }
  input_attachment_index: { type: number, doc: Which of the subpass's input attachments an image is. }
  # Of shaders:
  early_fragment_tests: { type: boolean, doc: Whether depth and stencil are tested before the shader runs. }
  early_and_late_fragment_tests: { type: boolean, doc: Whether they may be tested both before and after it. }
  post_depth_coverage: { type: boolean, doc: Whether the input sample mask leaves out samples that failed them. }
  depth_greater: { type: boolean, doc: Whether the depth written is never less than the fragment's own. }
  depth_less: { type: boolean, doc: Whether the depth written is never greater than the fragment's own. }
  depth_unchanged: { type: boolean, doc: Whether the depth written is the fragment's own. }
  pixel_interlock_ordered: { type: boolean, doc: Whether a pixel's critical sections run in primitive order. }
  pixel_interlock_unordered: { type: boolean, doc: Whether a pixel's critical sections run one at a time. }
  sample_interlock_ordered: { type: boolean, doc: Whether a sample's critical sections run in primitive order. }
  sample_interlock_unordered: { type: boolean, doc: Whether a sample's critical sections run one at a time. }
  sample_shading: { type: boolean, doc: "Whether it runs once for each sample, even if nothing that it reads differs between them." }
  maximal_reconvergence: { type: boolean, doc: Whether helper lanes must stay active as long as their quad does. }

sources:
  group_counts: { shape: b32x3 }
  sample_number: { shape: b32 }
  pixel_offset: { shape: b32x2 }

intrinsics:
  load_{name}:
    each:
      - { name: vertex_index, shape: b32, varies: always, doc: The vertex's index with the base vertex }
      - { name: instance_index, shape: b32, varies: always, doc: The instance's index with the base instance }
      - { name: base_vertex, shape: b32, varies: never, doc: The draw's first vertex or vertex offset }
      - { name: base_instance, shape: b32, varies: never, doc: The draw's first instance }
      - { name: draw_index, shape: b32, varies: never, doc: The draw's place in a multi-draw }
      - { name: view_index, shape: b32, varies: never, doc: The view being drawn }
      - { name: frag_coord, shape: b32x4, varies: always, doc: "The fragment's x, y, z and 1/w" }
      - { name: front_face, shape: bool, varies: always, doc: Whether the primitive faces the front }
      - { name: point_coord, shape: b32x2, varies: always, doc: The fragment's place in its point }
      - { name: primitive_id, shape: b32, varies: always, doc: The primitive's number in the draw }
      - { name: sample_id, shape: b32, varies: always, doc: The sample being shaded }
      - { name: sample_position, shape: b32x2, varies: always, doc: The sample's place in its pixel }
      - { name: sample_mask_in, shape: b32, varies: always, doc: The samples that are covered }
      - { name: helper_invocation, shape: bool, varies: always, doc: Whether the lane began as a helper }
      - { name: shading_rate, shape: b32, varies: always, doc: "The fragment's size, as 4 log2(width) + log2(height)" }
      - { name: barycentric_coord, shape: b32x3, varies: always, doc: The weights of the primitive's vertices }
      - { name: linear_barycentric_coord, shape: b32x3, varies: always, doc: The vertices' weights with no perspective }
    doc: "{doc}."
    result: "{shape}"
    divergence: "{varies}"
    info: [system_value]
  is_helper_invocation:
    doc: Whether the lane is a helper now, demotion included.
    result: bool
    effect: pinned
    divergence: always
    info: [system_value]
  demote:
    doc: Turns the lane into a helper, which runs on but has no effect on memory or the frame.
    effect: side-effects
    info: [kill, demote]
  terminate:
    doc: Stops the lane and discards its fragment.
    effect: side-effects
    info: [kill]
  dd{axis}{precision}:
    each:
      - { axis: x, precision: "", doc: as the target prefers }
      - { axis: y, precision: "", doc: as the target prefers }
      - { axis: x, precision: _fine, doc: in this lane's row }
      - { axis: y, precision: _fine, doc: in this lane's column }
      - { axis: x, precision: _coarse, doc: in the first row }
      - { axis: y, precision: _coarse, doc: in the first column }
    doc: The difference across the quad along {axis}, {doc}.
    sources: [value]
    result: scalar
    convergent: true
    info: [quad]
  interpolate_at_centroid:
    doc: An input's value at a point that the primitive covers.
    sources: [deref]
    result: vector
    divergence: always
  interpolate_at_sample:
    doc: An input's value at one of the pixel's samples.
    sources: [deref, sample_number]
    result: vector
    convergent: true
    divergence: always
    info: [quad]
  interpolate_at_offset:
    doc: An input's value at an offset from the pixel's centre.
    sources: [deref, pixel_offset]
    result: vector
    convergent: true
    divergence: always
    info: [quad]
  begin_interlock:
    doc: Waits until earlier fragments of the pixel have left their critical sections.
    effect: side-effects
    sync: { semantics: [acquire], modes: [ssbo, global, image] }
  end_interlock:
    doc: Leaves the critical section.
    effect: side-effects
    sync: { semantics: [release], modes: [ssbo, global, image] }
  launch_mesh_workgroups:
    doc: Ends the task shader, and launches mesh workgroups with the payload bytes from the base.
    sources: [group_counts]
    attributes: [base, payload_size]
    effect: side-effects
    convergent: true
    sync: { semantics: [release], modes: [task_payload, shared, ssbo, global, image, output] }
    info: [launch]
