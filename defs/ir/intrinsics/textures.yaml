# yaml-language-server: $schema=../../schemas/ir-intrinsics.schema.json
# Sampled images. Every texture intrinsic has the same sources, most of them optional.
# A texture or sampler is a deref, a handle from resource_index, or absent in favour of its index attribute.
# A coordinate has one component for each axis (three for a cube), then the layer; projection is already done.

attributes:
  texture_non_uniform: { type: boolean, doc: Whether the texture may differ between lanes. }
  sampler_non_uniform: { type: boolean, doc: Whether the sampler may differ between lanes. }
  texture_index: { type: number, doc: The texture's number where it has no source. }
  sampler_index: { type: number, doc: The sampler's number where it has no source. }

sources:
  texture: { shape: b32, role: resource, optional: true }
  sampler: { shape: b32, optional: true }
  coord: { shape: vector, role: coordinate, optional: true }
  comparator: { shape: scalar, optional: true }
  bias: { shape: scalar, optional: true }
  lod: { shape: scalar, role: lod, optional: true }
  ddx: { shape: vector, optional: true }
  ddy: { shape: vector, optional: true }
  min_lod: { shape: scalar, optional: true }
  texel_offset: { shape: vector, optional: true }
  sample_index: { shape: scalar, role: sample, optional: true }
  texture_offset: { shape: b32, optional: true }
  sampler_offset: { shape: b32, optional: true }

families:
  tex:
    space: uniform
    resourceClass: texture
    address: [
      texture, sampler, coord, comparator, bias, lod, ddx, ddy, min_lod, texel_offset, sample_index,
      texture_offset, sampler_offset,
    ]
    attributes: [
      dim, array, multisampled, data_type, sparse, component, texture_non_uniform, sampler_non_uniform,
      texture_index, sampler_index,
    ]

intrinsics:
  tex_sample:
    doc: Samples at the level of detail that the quad's coordinates imply, plus any bias.
    families: [tex]
    operation: sample
    sources: [address]
    result: vector
    reads: true
    convergent: true
    info: [quad]
  tex_sample_lod:
    doc: Samples at a given level of detail.
    families: [tex]
    operation: sample_lod
    sources: [address]
    result: vector
    reads: true
  tex_sample_grad:
    doc: Samples at the level of detail that the given gradients imply.
    families: [tex]
    operation: sample_grad
    sources: [address]
    result: vector
    reads: true
  tex_gather:
    doc: One component, or one comparison, of each of the four texels that a linear filter would blend.
    families: [tex]
    operation: gather
    sources: [address]
    result: vector
    reads: true
    info: [gather]
  tex_fetch:
    doc: Reads one texel at integer coordinates, with no sampler.
    families: [tex]
    operation: fetch
    sources: [address]
    result: vector
    reads: true
  tex_query_lod:
    doc: The mip level that tex_sample would read, and its level of detail before clamping.
    families: [tex]
    operation: query_lod
    sources: [address]
    result: b32x2
    convergent: true
    info: [quad, query]
  tex_size:
    doc: The extent of each axis at a mip level, then the number of layers (of cubes, for a cube array).
    families: [tex]
    operation: size
    sources: [address]
    result: vector
    info: [query]
  tex_{count}:
    each: [{ count: levels, what: mip levels }, { count: samples, what: samples in a texel }]
    doc: The number of {what}.
    families: [tex]
    operation: "{count}"
    sources: [address]
    result: b32
    info: [query]
