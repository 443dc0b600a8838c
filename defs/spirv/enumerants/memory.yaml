# yaml-language-server: $schema=../../schemas/spirv-enumerants.schema.json
# Storage, decorations and the ordering of accesses.

StorageClass:
  noun: storage class
  mapsTo: Mode
  mapped:
    UniformConstant: { code: 0, ir: uniform }
    Input: { code: 1, ir: input }
    Uniform: { code: 2, ir: ubo }
    Output: { code: 3, ir: output }
    Workgroup: { code: 4, ir: shared }
    Private: { code: 6, ir: private }
    Function: { code: 7, ir: private }
    PushConstant: { code: 9, ir: push_constant }
    Image: { code: 11, ir: image }
    StorageBuffer: { code: 12, ir: ssbo }
    PhysicalStorageBuffer: { code: 5349, ir: global }
    TaskPayloadWorkgroupEXT: { code: 5402, ir: task_payload }
  refused: {
    CrossWorkgroup: 5, Generic: 8, AtomicCounter: 10, TileImageEXT: 4172, TileAttachmentQCOM: 4491,
    NodePayloadAMDX: 5068, CallableDataKHR: 5328, IncomingCallableDataKHR: 5329, RayPayloadKHR: 5338,
    HitAttributeKHR: 5339, IncomingRayPayloadKHR: 5342, ShaderRecordBufferKHR: 5343,
    HitObjectAttributeNV: 5385, HitObjectAttributeEXT: 5411,
  }

# Any other decoration is a hint, or needs a capability that is refused.
Decoration:
  noun: decoration
  mapsTo: Access
  mapped:
    Restrict: { code: 19, ir: restrict }
    Volatile: { code: 21, ir: [volatile, coherent] }
    Coherent: { code: 23, ir: coherent }
    NonWritable: { code: 24, ir: non_writeable }
    NonReadable: { code: 25, ir: non_readable }
  accepted: {
    RelaxedPrecision: 0, SpecId: 1, Block: 2, BufferBlock: 3, RowMajor: 4, ArrayStride: 6, MatrixStride: 7,
    BuiltIn: 11, NoPerspective: 13, Flat: 14, Centroid: 16, Sample: 17, Invariant: 18, Aliased: 20,
    Location: 30, Component: 31, Index: 32, Binding: 33, DescriptorSet: 34, Offset: 35, FPRoundingMode: 39,
    FPFastMathMode: 40, NoContraction: 42, InputAttachmentIndex: 43, PerVertexKHR: 5285, NonUniform: 5300,
  }

Scope:
  noun: scope
  mapsTo: Scope
  mapped:
    Device: { code: 1, ir: device }
    Workgroup: { code: 2, ir: workgroup }
    Subgroup: { code: 3, ir: subgroup }
    Invocation: { code: 4, ir: invocation }
    QueueFamily: { code: 5, ir: queue_family }
  refused: {
    CrossDevice: 0, ShaderCallKHR: 6,
  }

# Memory semantics are one mask, of these bits and those of MemoryClass.
MemoryOrder:
  noun: memory semantics
  mapsTo: Semantics
  mapped:
    Acquire: { code: 0x2, ir: acquire }
    Release: { code: 0x4, ir: release }
    AcquireRelease: { code: 0x8, ir: [acquire, release] }
    SequentiallyConsistent: { code: 0x10, ir: [acquire, release] }
    MakeAvailable: { code: 0x2000, ir: make_available }
    MakeVisible: { code: 0x4000, ir: make_visible }

MemoryClass:
  noun: memory semantics
  mapsTo: Mode
  mapped:
    UniformMemory: { code: 0x40, ir: [ssbo, global] }
    WorkgroupMemory: { code: 0x100, ir: [shared, task_payload] }
    CrossWorkgroupMemory: { code: 0x200, ir: global }
    ImageMemory: { code: 0x800, ir: image }
    OutputMemory: { code: 0x1000, ir: [output, task_payload] }

# A coherent access is available, or visible, at every scope.
MemoryAccess:
  noun: memory operand
  mapsTo: Access
  mapped:
    Volatile: { code: 0x1, ir: [volatile, coherent] }
    MakePointerAvailable: { code: 0x8, ir: coherent }
    MakePointerVisible: { code: 0x10, ir: coherent }
  accepted: {
    Aligned: 0x2, Nontemporal: 0x4, NonPrivatePointer: 0x20,
  }
