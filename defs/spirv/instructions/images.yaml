# yaml-language-server: $schema=../../schemas/spirv-instructions.schema.json
# Sampled and storage images.

instructions:
  SampledImage: { code: 86, operands: 2, read: sampledImage }
  Image: { code: 100, operands: 1, read: imageOfSampled }
  ImageTexelPointer: { code: 60, operands: 3, read: texelPointer }

  ImageSampleImplicitLod: { code: 87, operands: 2, read: sample, op: tex_sample, stage: fragment }
  ImageSampleExplicitLod: { code: 88, operands: 3, read: sample, op: tex_sample_lod }
  ImageSampleDrefImplicitLod:
    code: 89
    operands: 3
    read: sample
    op: tex_sample
    with: [comparator]
    stage: fragment
  ImageSampleDrefExplicitLod: { code: 90, operands: 4, read: sample, op: tex_sample_lod, with: [comparator] }
  ImageSampleProjImplicitLod:
    code: 91
    operands: 2
    read: sample
    op: tex_sample
    with: [projection]
    stage: fragment
  ImageSampleProjExplicitLod: { code: 92, operands: 3, read: sample, op: tex_sample_lod, with: [projection] }
  ImageSampleProjDrefImplicitLod:
    code: 93
    operands: 3
    read: sample
    op: tex_sample
    with: [projection, comparator]
    stage: fragment
  ImageSampleProjDrefExplicitLod:
    code: 94
    operands: 4
    read: sample
    op: tex_sample_lod
    with: [projection, comparator]
  ImageSparseSampleImplicitLod:
    code: 305
    operands: 2
    read: sample
    op: tex_sample
    with: [sparse]
    stage: fragment
  ImageSparseSampleExplicitLod: { code: 306, operands: 3, read: sample, op: tex_sample_lod, with: [sparse] }
  ImageSparseSampleDrefImplicitLod:
    code: 307
    operands: 3
    read: sample
    op: tex_sample
    with: [sparse, comparator]
    stage: fragment
  ImageSparseSampleDrefExplicitLod:
    code: 308
    operands: 4
    read: sample
    op: tex_sample_lod
    with: [sparse, comparator]
  ImageFetch: { code: 95, operands: 2, read: sample, op: tex_fetch }
  ImageSparseFetch: { code: 313, operands: 2, read: sample, op: tex_fetch, with: [sparse] }
  ImageGather: { code: 96, operands: 3, read: sample, op: tex_gather }
  ImageDrefGather: { code: 97, operands: 3, read: sample, op: tex_gather, with: [comparator] }
  ImageSparseGather: { code: 314, operands: 3, read: sample, op: tex_gather, with: [sparse] }
  ImageSparseDrefGather: { code: 315, operands: 3, read: sample, op: tex_gather, with: [sparse, comparator] }
  ImageSparseTexelsResident: { code: 316, operands: 1, each: "ieq(a, 0)" }

  ImageRead: { code: 98, operands: 2, read: readImage }
  ImageSparseRead: { code: 320, operands: 2, read: readImage, with: [sparse] }
  ImageWrite: { code: 99, result: none, operands: 3, read: writeImage }

  ImageQuerySize: { code: 104, operands: 1, read: querySize }
  ImageQuerySizeLod: { code: 103, operands: 2, read: querySize }
  ImageQueryLod: { code: 105, operands: 2, read: queryLod, stage: fragment }
  ImageQueryLevels: { code: 106, operands: 1, read: queryLevels }
  ImageQuerySamples: { code: 107, operands: 1, read: querySamples }
