# yaml-language-server: $schema=../../schemas/amd-registers.schema.json
# What a driver programs for vertex and fragment shaders, up to GFX11.5. A vertex shader runs as the hardware's VS
# before GFX11, or as its GS when it uses NGG.

enums:
  ExportFormat: { None: 0, R32: 1, Rg32: 2, Ra32: 3, Float16: 4, Unorm16: 5, Snorm16: 6, Uint16: 7, Sint16: 8, Rgba32: 9 }
  DepthOrder: { Late: 0, EarlyThenLate: 1, Again: 2, EarlyThenAgain: 3 }
  ConservativeDepth: { Any: 0, Less: 1, Greater: 2 }
  PositionPlace: { Center: 0, Centroid: 1, Sample: 2 }

registers:
  SPI_SHADER_PGM_RSRC1_PS:
    doc: A fragment shader's register counts and float modes.
    fields:
      vgprs:           { bits: { gfx6-11: 5:0 }, doc: "VGPRs in units of the encoding granule, less one." }
      sgprs:           { bits: { gfx6-9: 9:6 }, doc: "SGPRs in eights, less one." }
      floatMode:       { bits: { gfx6-11: 19:12 }, doc: The low byte of `HW_REG_MODE`. }
      dx10Clamp:       { bits: { gfx6-11: 21 }, doc: As in `HW_REG_MODE`. }
      ieeeMode:        { bits: { gfx6-11: 23 }, doc: As in `HW_REG_MODE`. }
      memOrdered:      { bits: { gfx10-11: 25 }, doc: Loads and samples return in the order they were issued. }
      provokingVertex: { bits: { gfx10.3-11: 27 }, doc: A system SGPR says which vertex is the provoking one. }

  SPI_SHADER_PGM_RSRC2_PS:
    doc: The SGPRs that a fragment wave starts with.
    fields:
      scratchEnable:  { bits: { gfx6-11: 0 }, doc: The wave has scratch memory. }
      userSgprs:      { bits: { gfx6-11: 5:1 }, doc: The low bits of how many SGPRs the driver fills. }
      extraLds:       { bits: { gfx6-11: 15:8 }, doc: LDS beyond what the attributes take. }
      collisionWord:  { bits: { gfx9-11: 25 }, doc: A system SGPR says which earlier waves overlap this one. }
      innerCollision: { bits: { gfx9-11: 26 }, doc: A system SGPR says which of the wave's own quads overlap. }
      userSgprsHigh:  { bits: { gfx9: 28, gfx10-11: 27 }, doc: The top bit of `userSgprs`. }
      sharedVgprs:    { bits: { gfx10-11: 31:28 }, doc: "VGPRs that the halves of a wave64 share, in eights." }

  SPI_SHADER_PGM_RSRC1_VS:
    doc: A legacy vertex shader's register counts and float modes.
    fields:
      vgprs:         { bits: { gfx6-10: 5:0 }, doc: "VGPRs in units of the encoding granule, less one." }
      sgprs:         { bits: { gfx6-9: 9:6 }, doc: "SGPRs in eights, less one." }
      floatMode:     { bits: { gfx6-10: 19:12 }, doc: The low byte of `HW_REG_MODE`. }
      dx10Clamp:     { bits: { gfx6-10: 21 }, doc: As in `HW_REG_MODE`. }
      ieeeMode:      { bits: { gfx6-10: 23 }, doc: As in `HW_REG_MODE`. }
      lastInputVgpr: { bits: { gfx6-10: 25:24 }, doc: The last VGPR that starts with a vertex or instance id. }
      memOrdered:    { bits: { gfx10: 27 }, doc: Loads and samples return in the order they were issued. }

  SPI_SHADER_PGM_RSRC2_VS:
    doc: The SGPRs that a legacy vertex wave starts with.
    fields:
      scratchEnable: { bits: { gfx6-10: 0 }, doc: The wave has scratch memory. }
      userSgprs:     { bits: { gfx6-10: 5:1 }, doc: The low bits of how many SGPRs the driver fills. }
      userSgprsHigh: { bits: { gfx9: 28, gfx10: 27 }, doc: The top bit of `userSgprs`. }
      sharedVgprs:   { bits: { gfx10: 31:28 }, doc: "VGPRs that the halves of a wave64 share, in eights." }

  SPI_SHADER_PGM_RSRC1_GS:
    doc: An NGG shader's register counts and float modes.
    fields:
      vgprs:             { bits: { gfx10-11: 5:0 }, doc: "VGPRs in units of the encoding granule, less one." }
      floatMode:         { bits: { gfx10-11: 19:12 }, doc: The low byte of `HW_REG_MODE`. }
      dx10Clamp:         { bits: { gfx10-11: 21 }, doc: As in `HW_REG_MODE`. }
      ieeeMode:          { bits: { gfx10-11: 23 }, doc: As in `HW_REG_MODE`. }
      memOrdered:        { bits: { gfx10-11: 25 }, doc: Loads and samples return in the order they were issued. }
      wgpMode:           { bits: { gfx10-11: 27 }, doc: A group may spread over both compute units of its processor. }
      lastPrimitiveVgpr: { bits: { gfx10-11: 30:29 }, doc: How many of the primitive's input VGPRs are filled. }

  SPI_SHADER_PGM_RSRC2_GS:
    doc: The registers that an NGG wave starts with, and its LDS.
    fields:
      scratchEnable:  { bits: { gfx10-11: 0 }, doc: The wave has scratch memory. }
      userSgprs:      { bits: { gfx10-11: 5:1 }, doc: The low bits of how many SGPRs the driver fills. }
      lastVertexVgpr: { bits: { gfx10-11: 17:16 }, doc: How many of the vertex's input VGPRs are filled. }
      ldsSize:        { bits: { gfx10-11: 26:19 }, doc: LDS in units of the encoding granule. }
      userSgprsHigh:  { bits: { gfx10-11: 27 }, doc: The top bit of `userSgprs`. }
      sharedVgprs:    { bits: { gfx10-11: 31:28 }, doc: "VGPRs that the halves of a wave64 share, in eights." }

  SPI_TMPRING_SIZE:
    doc: The size of scratch memory for graphics stages.
    fields:
      waves:    { bits: { gfx6-11: 11:0 }, doc: Waves that may hold scratch at once. }
      waveSize: { bits: { gfx6-10: 24:12, gfx11: 26:12 }, doc: "Each wave's scratch, in units of `scratchGranule`." }

  VGT_SHADER_STAGES_EN:
    doc: How the vertex shader runs.
    fields:
      ngg:            { bits: { gfx10-11: 13 }, doc: It runs as the GS and exports primitives itself. }
      wave32:         { bits: { gfx10-11: 22 }, doc: NGG waves have 32 lanes. }
      passthrough:    { bits: { gfx10-11: 25 }, doc: v0 holds the primitive as it is to be exported. }
      noAllocMessage: { bits: { gfx10.3-11: 26 }, doc: A passthrough shader need not ask for export space. }

  VGT_PRIMITIVEID_EN:
    doc: Whether the vertex shader learns of primitive ids.
    fields:
      enable:           { bits: { gfx6-11: 0 }, doc: A VGPR holds the id. }
      noProvokingReuse: { bits: { gfx10-11: 2 }, doc: No two primitives of an NGG group share a provoking vertex. }

  SPI_BARYC_CNTL:
    doc: The form of a fragment's position and facing.
    fields:
      positionAt:       { bits: { gfx6-11: 17:16 }, values: PositionPlace, doc: Where in the pixel the position is taken. }
      frontFaceAllBits: { bits: { gfx6-11: 24 }, doc: "Front and back are all ones and zero, not a positive and a negative float." }

  SPI_PS_INPUT_ENA:
    doc: The VGPRs that a fragment wave starts with, in this order. `SPI_PS_INPUT_ADDR` has the same fields.
    fields:
      perspectiveSample:   { bits: { gfx6-11: 0 }, doc: Barycentrics at the sample. }
      perspectiveCenter:   { bits: { gfx6-11: 1 }, doc: Barycentrics at the pixel's centre. }
      perspectiveCentroid: { bits: { gfx6-11: 2 }, doc: Barycentrics at the centroid. }
      pullModel:           { bits: { gfx6-11: 3 }, doc: "Barycentrics over w, and 1/w." }
      linearSample:        { bits: { gfx6-11: 4 }, doc: Barycentrics with no perspective at the sample. }
      linearCenter:        { bits: { gfx6-11: 5 }, doc: The same at the pixel's centre. }
      linearCentroid:      { bits: { gfx6-11: 6 }, doc: The same at the centroid. }
      lineStipple:         { bits: { gfx6-11: 7 }, doc: The place in a line's stipple. }
      position:            { bits: { gfx6-11: 11:8 }, doc: "One bit each for the fragment's x, y, z and w." }
      frontFace:           { bits: { gfx6-11: 12 }, doc: Which way the primitive faces. }
      ancillary:           { bits: { gfx6-11: 13 }, doc: The sample's number and the layer. }
      coverage:            { bits: { gfx6-11: 14 }, doc: The samples that are covered. }
      fixedPosition:       { bits: { gfx6-11: 15 }, doc: The pixel's x and y as integers. }

  SPI_PS_IN_CONTROL:
    doc: What a fragment wave is given.
    fields:
      attributes:          { bits: { gfx6-11: 5:0 }, doc: How many attributes are in LDS. }
      primitiveAttributes: { bits: { gfx10.3-11: 13:9 }, doc: How many more there are for each primitive. }
      alwaysCentroid:      { bits: { gfx6-11: 14 }, doc: Centroid barycentrics are made even where they equal the centre's. }
      wave32:              { bits: { gfx10-11: 15 }, doc: Waves have 32 lanes. }

  SPI_PS_INPUT_CNTL:
    doc: Where one attribute comes from. It is programmed for each, with the endings _0 to _31.
    fields:
      parameter:   { bits: { gfx6-11: 5:0 }, doc: "The vertex shader's export, or 32 for the default." }
      default:     { bits: { gfx6-11: 9:8 }, doc: Which vector of zeros and ones stands in. }
      flat:        { bits: { gfx6-11: 10 }, doc: Every vertex takes the provoking one's value. }
      perVertex:   { bits: { gfx10.3-11: 11 }, doc: "With `flat` and bit 5 of `parameter`, each vertex keeps its own value." }
      pointSprite: { bits: { gfx6-11: 17 }, doc: A point's coordinates replace it. }
      halves:      { bits: { gfx8-11: 19 }, doc: It holds pairs of half floats. }

  SPI_VS_OUT_CONFIG:
    doc: The parameters that a vertex shader exports.
    fields:
      lastParameter: { bits: { gfx6-11: 5:1 }, doc: "Their number, less one." }
      noParameters:  { bits: { gfx10-11: 7 }, doc: There are none. }

  SPI_SHADER_POS_FORMAT:
    doc: The positions that a vertex shader exports.
    fields:
      formats: { bits: { gfx6-9: 15:0, gfx10-11: 19:0 }, doc: "Four bits for each: 0 if it is not exported, 4 for four floats." }

  SPI_SHADER_Z_FORMAT:
    doc: How depth, stencil and the sample mask are exported.
    fields:
      format: { bits: { gfx6-11: 3:0 }, values: ExportFormat, doc: The export's channels. }

  SPI_SHADER_COL_FORMAT:
    doc: How colours are exported.
    fields:
      formats: { bits: { gfx6-11: 31:0 }, doc: An `ExportFormat` in four bits for each target. }

  CB_SHADER_MASK:
    doc: The components of each colour that the shader gives.
    fields:
      masks: { bits: { gfx6-11: 31:0 }, doc: Four bits for each target. }

  DB_SHADER_CONTROL:
    doc: How a fragment shader bears on the depth and stencil tests.
    fields:
      exportsDepth:      { bits: { gfx6-11: 0 }, doc: It exports a depth. }
      exportsStencil:    { bits: { gfx6-11: 1 }, doc: It exports the stencil reference. }
      order:             { bits: { gfx6-11: 5:4 }, values: DepthOrder, doc: When the tests run. }
      kills:             { bits: { gfx6-11: 6 }, doc: It may discard. }
      exportsMask:       { bits: { gfx6-11: 8 }, doc: It exports a sample mask. }
      runsIfHidden:      { bits: { gfx6-11: 9 }, doc: It runs even where the coarse depth test fails. }
      runsWithNoTarget:  { bits: { gfx6-11: 10 }, doc: It runs even if nothing is written to the frame. }
      earlyTests:        { bits: { gfx6-11: 12 }, doc: The tests run first whatever else is set. }
      conservativeDepth: { bits: { gfx6-11: 14:13 }, values: ConservativeDepth, doc: Which way an exported depth may differ. }
      ordered:           { bits: { gfx9-11: 16 }, doc: Overlapping fragments can wait for each other. }
      runsIfOverlapped:  { bits: { gfx9-10: 17 }, doc: An overlapped quad runs even if it would be dropped. }
      overlapSamples:    { bits: { gfx9-10: 22:20 }, doc: Log2 of the samples by which overlap is judged. }
      coverageAfterTests: { bits: { gfx10-11: 23 }, doc: The coverage input leaves out samples that failed early tests. }

  PA_CL_VS_OUT_CNTL:
    doc: What a vertex shader exports besides its position.
    fields:
      clipDistances:  { bits: { gfx6-11: 7:0 }, doc: One bit for each distance that clips. Points ignore these. }
      cullDistances:  { bits: { gfx6-11: 15:8 }, doc: One bit for each distance that culls. }
      pointSize:      { bits: { gfx6-11: 16 }, doc: It gives a point size. }
      layer:          { bits: { gfx6-11: 18 }, doc: It gives a layer. }
      viewport:       { bits: { gfx6-11: 19 }, doc: It gives a viewport. }
      miscExport:     { bits: { gfx6-11: 21 }, doc: A position export holds those three. }
      distanceExport: { bits: { gfx6-11: 23:22 }, doc: One bit for each position export that holds four distances. }
      sideBus:        { bits: { gfx6-11: 24 }, doc: "Goes with `miscExport`, and from GFX10.3 with any second position export." }
      shadingRate:    { bits: { gfx10.3-11: 28 }, doc: It gives a shading rate. }
