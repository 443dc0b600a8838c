# yaml-language-server: $schema=../../schemas/ir-intrinsics.schema.json
# Storage images. A coordinate always has four components, of which the unused are undef. The layer follows
# the last axis; a cube's third component is 6 * layer + face.

enums:
  Dim:
    doc: The shape of an image.
    members: [1d, 2d, 3d, cube, buffer, subpass]
  ImageFormat:
    doc: The format that a shader declares for a storage image.
    members: [
      unknown, rgba32f, rgba16f, r32f, rgba8, rgba8_snorm, rg32f, rg16f, r11f_g11f_b10f, r16f, rgba16, rgb10_a2,
      rg16, rg8, r16, r8, rgba16_snorm, rg16_snorm, rg8_snorm, r16_snorm, r8_snorm, rgba32i, rgba16i, rgba8i, r32i,
      rg32i, rg16i, rg8i, r16i, r8i, rgba32ui, rgba16ui, rgba8ui, r32ui, rgb10_a2ui, rg32ui, rg16ui, rg8ui, r16ui,
      r8ui, r64ui, r64i,
    ]

attributes:
  dim: { type: Dim, doc: The image's shape. }
  array: { type: boolean, doc: Whether the image has layers. }
  multisampled: { type: boolean, doc: Whether the image has several samples in a texel. }
  format: { type: ImageFormat, doc: The declared format. }
  range_base: { type: number, doc: The lowest image index that the access may use. }
  sparse: { type: boolean, doc: Whether the result has a last component that holds a residency code. }

sources:
  image_deref: { shape: deref, role: resource }
  image_index: { shape: b32, role: resource }
  image_handle: { shape: b32, role: resource }
  coordinate: { shape: vector, role: coordinate }
  sample: { shape: scalar, role: sample }
  level: { shape: scalar, role: lod }

families:
  image_deref:
    space: image
    imageForm: deref
    resource: [image_deref]
    address: [image_deref, coordinate, sample]
    attributes: [dim, array, multisampled, format, access]
    resourceClass: image
  image:
    space: image
    imageForm: index
    resource: [image_index]
    address: [image_index, coordinate, sample]
    attributes: [dim, array, multisampled, format, access, range_base]
    resourceClass: image
  bindless_image:
    space: image
    imageForm: bindless
    resource: [image_handle]
    address: [image_handle, coordinate, sample]
    attributes: [dim, array, multisampled, format, access]
    resourceClass: image

intrinsics:
  "{family}_load":
    doc: Reads a texel.
    families: [image_deref, image, bindless_image]
    operation: load
    sources: [address, level]
    attributes: [data_type, sparse]
    result: vector
    reads: true
  "{family}_store":
    doc: Writes a texel.
    families: [image_deref, image, bindless_image]
    operation: store
    sources: [address, data, level]
    attributes: [data_type]
    writes: true
  "{family}_size":
    doc: The extent of each axis at a mip level, then the number of layers (of cubes, for a cube array).
    families: [image_deref, image, bindless_image]
    operation: size
    sources: [resource, level]
    result: vector
    info: [query]
  "{family}_samples":
    doc: The number of samples in a texel.
    families: [image_deref, image, bindless_image]
    operation: samples
    sources: [resource]
    result: b32
    info: [query]
  "{family}_samples_identical":
    doc: True only if all samples of a texel are known to be equal.
    families: [image_deref, image, bindless_image]
    operation: samples_identical
    sources: [resource, coordinate]
    result: bool
    reads: true
  "{family}_fragment_mask_load":
    doc: Four bits for each sample of a texel, naming the fragment that holds its colour.
    families: [image_deref, image, bindless_image]
    operation: fragment_mask_load
    sources: [resource, coordinate]
    result: b32
    reads: true
