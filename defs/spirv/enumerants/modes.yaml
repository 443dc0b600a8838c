# yaml-language-server: $schema=../../schemas/spirv-enumerants.schema.json
# Stages, and what an entry point declares about itself.

ExecutionModel:
  noun: stage
  mapsTo: Stage
  mapped:
    Vertex: { code: 0, ir: vertex }
    Fragment: { code: 4, ir: fragment }
    GLCompute: { code: 5, ir: compute }
    TaskEXT: { code: 5364, ir: task }
  refused: {
    TessellationControl: 1, TessellationEvaluation: 2, Geometry: 3, Kernel: 6, TaskNV: 5267, MeshNV: 5268,
    RayGenerationKHR: 5313, IntersectionKHR: 5314, AnyHitKHR: 5315, ClosestHitKHR: 5316, MissKHR: 5317,
    CallableKHR: 5318, MeshEXT: 5365,
  }

# A mapped mode sets that attribute of the shader.
ExecutionMode:
  noun: execution mode
  mapsTo: Attribute
  mapped:
    EarlyFragmentTests: { code: 9, ir: early_fragment_tests }
    EarlyAndLateFragmentTestsAMD: { code: 5017, ir: early_and_late_fragment_tests }
    PostDepthCoverage: { code: 4446, ir: post_depth_coverage }
    DepthGreater: { code: 14, ir: depth_greater }
    DepthLess: { code: 15, ir: depth_less }
    DepthUnchanged: { code: 16, ir: depth_unchanged }
    PixelInterlockOrderedEXT: { code: 5366, ir: pixel_interlock_ordered }
    PixelInterlockUnorderedEXT: { code: 5367, ir: pixel_interlock_unordered }
    SampleInterlockOrderedEXT: { code: 5368, ir: sample_interlock_ordered }
    SampleInterlockUnorderedEXT: { code: 5369, ir: sample_interlock_unordered }
    MaximallyReconvergesKHR: { code: 6023, ir: maximal_reconvergence }
  accepted: {
    LocalSize: 17, LocalSizeId: 38, OriginUpperLeft: 7, DepthReplacing: 12, StencilRefReplacingEXT: 5027,
    StencilRefUnchangedFrontAMD: 5079, StencilRefGreaterFrontAMD: 5080, StencilRefLessFrontAMD: 5081,
    StencilRefUnchangedBackAMD: 5082, StencilRefGreaterBackAMD: 5083, StencilRefLessBackAMD: 5084,
    SubgroupUniformControlFlowKHR: 4421, FPFastMathDefault: 6028,
  }
  refused: {
    Invocations: 0, SpacingEqual: 1, SpacingFractionalEven: 2, SpacingFractionalOdd: 3, VertexOrderCw: 4,
    VertexOrderCcw: 5, PixelCenterInteger: 6, OriginLowerLeft: 8, PointMode: 10, Xfb: 11, LocalSizeHint: 18,
    InputPoints: 19, InputLines: 20, InputLinesAdjacency: 21, Triangles: 22, InputTrianglesAdjacency: 23,
    Quads: 24, Isolines: 25, OutputVertices: 26, OutputPoints: 27, OutputLineStrip: 28,
    OutputTriangleStrip: 29, VecTypeHint: 30, ContractionOff: 31, Initializer: 33, Finalizer: 34,
    SubgroupSize: 35, SubgroupsPerWorkgroup: 36, SubgroupsPerWorkgroupId: 37, LocalSizeHintId: 39,
    NonCoherentColorAttachmentReadEXT: 4169, NonCoherentDepthAttachmentReadEXT: 4170,
    NonCoherentStencilAttachmentReadEXT: 4171,
    NonCoherentTileAttachmentReadQCOM: 4489, TileShadingRateQCOM: 4490, CoalescingAMDX: 5069,
    IsApiEntryAMDX: 5070, MaxNodeRecursionAMDX: 5071, StaticNumWorkgroupsAMDX: 5072, ShaderIndexAMDX: 5073,
    MaxNumWorkgroupsAMDX: 5077, QuadDerivativesKHR: 5088, RequireFullQuadsKHR: 5089,
    SharesInputWithAMDX: 5102, ArithmeticPoisonKHR: 5157, OutputLinesEXT: 5269, OutputPrimitivesEXT: 5270,
    DerivativeGroupQuadsKHR: 5289, DerivativeGroupLinearKHR: 5290, OutputTrianglesEXT: 5298,
    ShadingRateInterlockOrderedEXT: 5370, ShadingRateInterlockUnorderedEXT: 5371,
    Shader64BitIndexingEXT: 5427, OpacityMicromapIdKHR: 6031,
  }

# The execution modes that apply to floats of one width.
FloatMode:
  noun: execution mode
  mapsTo: FloatControl
  mapped:
    DenormPreserve: { code: 4459, ir: denorm_preserve }
    DenormFlushToZero: { code: 4460, ir: denorm_flush }
    SignedZeroInfNanPreserve: { code: 4461, ir: preserve_special }
    RoundingModeRTE: { code: 4462, ir: round_to_even }
    RoundingModeRTZ: { code: 4463, ir: round_to_zero }

AddressingModel:
  noun: addressing model
  accepted: {
    Logical: 0, PhysicalStorageBuffer64: 5348,
  }
  refused: {
    Physical32: 1, Physical64: 2,
  }

RoundingMode:
  noun: rounding mode
  accepted: {
    RTE: 0, RTZ: 1,
  }
  refused: {
    RTP: 2, RTN: 3,
  }

# The bits of FPFastMathMode and FPFastMathDefault.
FastMath:
  noun: fast-math flag
  accepted: {
    NotNaN: 1, NotInf: 2, NSZ: 4, AllowRecip: 8, Fast: 16, AllowContract: 65536, AllowReassoc: 131072,
    AllowTransform: 262144,
  }

GroupOperation:
  noun: group operation
  mapsTo: Op
  mapped:
    Reduce: { code: 0, ir: reduce }
    InclusiveScan: { code: 1, ir: inclusive_scan }
    ExclusiveScan: { code: 2, ir: exclusive_scan }
    ClusteredReduce: { code: 3, ir: reduce }
  refused: {
    PartitionedReduceEXT: 6, PartitionedInclusiveScanEXT: 7, PartitionedExclusiveScanEXT: 8,
  }
