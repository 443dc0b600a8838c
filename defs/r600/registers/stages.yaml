# yaml-language-server: $schema=../../schemas/amd-registers.schema.json
# What a driver programs for each stage. A compute shader runs as the hardware's LS.

enums:
  DepthOrder: { Late: 0, EarlyThenLate: 1, Again: 2, EarlyThenAgain: 3 }
  ConservativeDepth: { Any: 0, Less: 1, Greater: 2 }
  DefaultInput: { Zero: 0, ZeroWithOneInW: 1, OneWithZeroInW: 2, One: 3 }

registers:
  SQ_PGM_RESOURCES:
    doc: SQ_PGM_RESOURCES_VS, _PS and _LS give a stage's GPRs and stack.
    fields:
      gprs:          { bits: 7:0, doc: "How many GPRs a lane has, besides the clause temporaries." }
      stackSize:     { bits: 15:8, doc: "The control-flow stack, in units of four elements." }
      dx10Clamp:     { bits: 21, doc: A clamp turns NaN into 0. }
      uncachedFirst: { bits: 28, doc: The first instruction bypasses the cache. }

  SPI_VS_OUT_CONFIG:
    doc: How many parameters a vertex shader exports.
    fields:
      exportCount: { bits: 5:1, doc: "The parameters, less one." }
  SPI_VS_OUT_ID:
    doc: SPI_VS_OUT_ID_n holds the semantic ids of parameters 4n to 4n + 3.
    fields:
      semantic0: { bits: 7:0, doc: Of the first. }
      semantic1: { bits: 15:8, doc: Of the second. }
      semantic2: { bits: 23:16, doc: Of the third. }
      semantic3: { bits: 31:24, doc: Of the fourth. }
  PA_CL_VS_OUT_CNTL:
    doc: The position exports that follow the first.
    fields:
      clipDistances:   { bits: 7:0, doc: Which of the eight distances clip. }
      cullDistances:   { bits: 15:8, doc: Which of the eight distances cull. }
      pointSize:       { bits: 16, doc: The miscellaneous vector has the point size in x. }
      edgeFlag:        { bits: 17, doc: It has the edge flag in y. }
      layer:           { bits: 18, doc: It has the layer in z. }
      viewport:        { bits: 19, doc: It has the viewport in w. }
      miscVector:      { bits: 21, doc: The miscellaneous vector is exported. }
      distanceVector0: { bits: 22, doc: Distances 0 to 3 are exported. }
      distanceVector1: { bits: 23, doc: Distances 4 to 7 are exported. }

  SQ_PGM_EXPORTS_PS:
    doc: What a fragment shader exports.
    fields:
      depth:   { bits: 0, doc: "It exports depth, stencil or the sample mask." }
      colours: { bits: 4:1, doc: How many colours it exports. }
  SPI_PS_IN_CONTROL_0:
    doc: A fragment shader's attributes, and where its position arrives.
    fields:
      attributes:           { bits: 5:0, doc: How many SPI_PS_INPUT_CNTL registers are in use. }
      position:             { bits: 8, doc: The position is loaded. }
      positionAtCentroid:   { bits: 9, doc: It is that of the centroid. }
      positionGpr:          { bits: 14:10, doc: The GPR that gets it. }
      barycentricSampling:  { bits: { r600-r700: 27:26 }, doc: "0 computes centroids, 1 centres, 2 both." }
      perspectiveGradients: { bits: 28, doc: Some attribute is interpolated with perspective. }
      linearGradients:      { bits: 29, doc: Some attribute is interpolated without. }
      positionAtSample:     { bits: 30, doc: The position is that of the sample. }
      barycentricsAtSample: { bits: { r600-r700: 31 }, doc: Attributes may be interpolated at the sample. }
  SPI_PS_IN_CONTROL_1:
    doc: Where a fragment shader's face and sample arrive.
    fields:
      frontFace:        { bits: 8, doc: The face is loaded. }
      frontFaceChannel: { bits: 10:9, doc: The channel that gets it. }
      frontFaceAllBits: { bits: 11, doc: "It is an integer, not a float whose sign tells." }
      frontFaceGpr:     { bits: 16:12, doc: "The GPR that gets it, and in z the coverage." }
      fixedPosition:    { bits: 24, doc: "The integer position is loaded, with the sample in w." }
      fixedPositionGpr: { bits: 29:25, doc: The GPR that gets it. }
  SPI_PS_INPUT_CNTL:
    doc: SPI_PS_INPUT_CNTL_n says where attribute n comes from.
    fields:
      semantic:     { bits: 7:0, doc: The semantic id of the parameter. }
      defaultValue: { bits: 9:8, values: DefaultInput, doc: What it is if no parameter has that id. }
      flat:         { bits: 10, doc: It comes from the provoking vertex. }
      centroid:     { bits: { r600-r700: 11 }, doc: It is interpolated at the centroid. }
      linear:       { bits: { r600-r700: 12 }, doc: It is interpolated without perspective. }
      pointSprite:  { bits: 17, doc: It is the coordinate within a point. }
      sample:       { bits: { r600-r700: 18 }, doc: It is interpolated at the sample. }
  SPI_BARYC_CNTL:
    doc: The pairs of barycentrics that are loaded; 1 enables one. They arrive in the order of these fields.
    fields:
      perspectiveSample:   { bits: { evergreen+: 9:8 }, doc: "With perspective, at the sample." }
      perspectiveCenter:   { bits: { evergreen+: 1:0 }, doc: "With perspective, at the centre." }
      perspectiveCentroid: { bits: { evergreen+: 5:4 }, doc: "With perspective, at the centroid." }
      linearSample:        { bits: { evergreen+: 25:24 }, doc: "Without perspective, at the sample." }
      linearCenter:        { bits: { evergreen+: 17:16 }, doc: "Without perspective, at the centre." }
      linearCentroid:      { bits: { evergreen+: 21:20 }, doc: "Without perspective, at the centroid." }
  SPI_INPUT_Z:
    doc: Whether the position has a depth.
    fields:
      provideZ: { bits: 0, doc: The rasteriser supplies it. }
  DB_SHADER_CONTROL:
    doc: How a fragment shader bears on the depth test.
    fields:
      depthExport:       { bits: 0, doc: It exports depth. }
      stencilExport:     { bits: 1, doc: It exports the stencil reference. }
      depthOrder:        { bits: 5:4, values: DepthOrder, doc: When the test runs. }
      kill:              { bits: 6, doc: It may discard. }
      maskExport:        { bits: 8, doc: It exports the sample mask. }
      runOnHierFail:     { bits: { evergreen+: 10 }, doc: It runs even where the coarse test fails. }
      runOnNoop:         { bits: { evergreen+: 11 }, doc: It runs even if no target would change. }
      depthBeforeShader: { bits: { evergreen+: 15 }, doc: The test must come first. }
      conservativeDepth: { bits: { evergreen+: 17:16 }, values: ConservativeDepth, doc: Which way its depth may move. }
  CB_SHADER_MASK:
    doc: The colour components that a fragment shader exports.
    fields:
      components: { bits: 31:0, doc: Four bits for each target. }

  SQ_LDS_ALLOC:
    doc: A workgroup's LDS and waves.
    fields:
      words: { bits: { evergreen+: 13:0 }, doc: "The LDS, in 32-bit words." }
      waves: { bits: { evergreen+: 21:14 }, doc: How many waves share it. }
  SPI_COMPUTE_INPUT_CNTL:
    doc: What a compute shader starts with.
    fields:
      localId:          { bits: { evergreen+: 0 }, doc: R0 holds the id within the workgroup. }
      workgroupId:      { bits: { evergreen+: 1 }, doc: R1 holds the workgroup's id. }
      disableIndexPack: { bits: { evergreen+: 2 }, doc: Workgroups do not share a wave. }
