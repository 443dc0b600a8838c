# yaml-language-server: $schema=../../schemas/ir-intrinsics.schema.json
# Inputs and outputs once their variables are lowered. An access is at location `slot` plus its offset, or for a
# built-in at that element of it. A location holds four components, of which a 64-bit value takes two, so a long
# vector runs on into the next. With `half_slot`, the location is 2 * slot + high_half + offset.

attributes:
  slot_count: { type: number, doc: How many locations an offset that is not constant may reach. }
  half_slot: { type: boolean, doc: Whether the slot is one that packs two 16-bit locations. }
  high_half: { type: boolean, doc: Whether the access is to the second location of a packed slot. }
  per_view: { type: boolean, doc: Whether an output is an array with an element for each view that is drawn. }
  framebuffer_fetch: { type: boolean, doc: Whether a fragment output starts as what its pixel held before. }
  vertex: { type: number, doc: Which of the primitive's three vertices is read. }

sources:
  slot_offset: { shape: b32, role: offset }

families:
  input:
    space: input
    address: [slot_offset]
    attributes: [
      built_in, slot, slot_count, component, half_slot, high_half, base, data_type, mediump, interpolation, sampling,
    ]
  output:
    space: output
    address: [slot_offset]
    attributes: [
      built_in, slot, slot_count, component, half_slot, high_half, base, data_type, mediump, blend_index, per_view,
      framebuffer_fetch,
    ]

intrinsics:
  load_{family}:
    doc: Loads components of a location. The base is the location's rank among those in use, and is not added to it.
    families: [input, output]
    operation: load
    sources: [address]
    result: vector
    reads: true
  load_input_at_{place}:
    each:
      - { place: sample, source: sample_number, where: one of the pixel's samples }
      - { place: offset, source: pixel_offset, where: an offset from the pixel's centre }
    doc: Interpolates components of a location at {where}.
    families: [input]
    operation: load_at_{place}
    sources: [address, "{source}"]
    result: vector
    reads: true
    convergent: true
    divergence: always
    info: [quad]
  load_vertex_input:
    doc: Loads components of a location as one vertex of the primitive wrote them.
    families: [input]
    operation: load_vertex
    sources: [address]
    attributes: [vertex]
    result: vector
    reads: true
    divergence: always
  store_output:
    doc: Stores components of a location.
    families: [output]
    operation: store
    sources: [data, address]
    attributes: [write_mask]
    writes: true
