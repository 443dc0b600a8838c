# yaml-language-server: $schema=../../schemas/spirv-enumerants.schema.json
# The shapes and formats of images, and the optional operands of their instructions.

Dim:
  noun: image dimension
  mapsTo: Dim
  mapped:
    1D: { code: 0, ir: 1d }
    2D: { code: 1, ir: 2d }
    3D: { code: 2, ir: 3d }
    Cube: { code: 3, ir: cube }
    Buffer: { code: 5, ir: buffer }
    SubpassData: { code: 6, ir: subpass }
  refused: {
    Rect: 4, TileImageDataEXT: 4173,
  }

ImageOperand:
  noun: image operand
  mapsTo: Access
  mapped:
    MakeTexelAvailable: { code: 0x100, ir: coherent }
    MakeTexelVisible: { code: 0x200, ir: coherent }
    VolatileTexel: { code: 0x800, ir: [volatile, coherent] }
  accepted: {
    Bias: 0x1, Lod: 0x2, Grad: 0x4, ConstOffset: 0x8, Offset: 0x10, ConstOffsets: 0x20, Sample: 0x40,
    MinLod: 0x80, NonPrivateTexel: 0x400, SignExtend: 0x1000, ZeroExtend: 0x2000, Nontemporal: 0x4000,
    Offsets: 0x10000,
  }

ImageFormat:
  noun: image format
  mapsTo: ImageFormat
  mapped:
    Unknown: { code: 0, ir: unknown }
    Rgba32f: { code: 1, ir: rgba32f }
    Rgba16f: { code: 2, ir: rgba16f }
    R32f: { code: 3, ir: r32f }
    Rgba8: { code: 4, ir: rgba8 }
    Rgba8Snorm: { code: 5, ir: rgba8_snorm }
    Rg32f: { code: 6, ir: rg32f }
    Rg16f: { code: 7, ir: rg16f }
    R11fG11fB10f: { code: 8, ir: r11f_g11f_b10f }
    R16f: { code: 9, ir: r16f }
    Rgba16: { code: 10, ir: rgba16 }
    Rgb10A2: { code: 11, ir: rgb10_a2 }
    Rg16: { code: 12, ir: rg16 }
    Rg8: { code: 13, ir: rg8 }
    R16: { code: 14, ir: r16 }
    R8: { code: 15, ir: r8 }
    Rgba16Snorm: { code: 16, ir: rgba16_snorm }
    Rg16Snorm: { code: 17, ir: rg16_snorm }
    Rg8Snorm: { code: 18, ir: rg8_snorm }
    R16Snorm: { code: 19, ir: r16_snorm }
    R8Snorm: { code: 20, ir: r8_snorm }
    Rgba32i: { code: 21, ir: rgba32i }
    Rgba16i: { code: 22, ir: rgba16i }
    Rgba8i: { code: 23, ir: rgba8i }
    R32i: { code: 24, ir: r32i }
    Rg32i: { code: 25, ir: rg32i }
    Rg16i: { code: 26, ir: rg16i }
    Rg8i: { code: 27, ir: rg8i }
    R16i: { code: 28, ir: r16i }
    R8i: { code: 29, ir: r8i }
    Rgba32ui: { code: 30, ir: rgba32ui }
    Rgba16ui: { code: 31, ir: rgba16ui }
    Rgba8ui: { code: 32, ir: rgba8ui }
    R32ui: { code: 33, ir: r32ui }
    Rgb10a2ui: { code: 34, ir: rgb10_a2ui }
    Rg32ui: { code: 35, ir: rg32ui }
    Rg16ui: { code: 36, ir: rg16ui }
    Rg8ui: { code: 37, ir: rg8ui }
    R16ui: { code: 38, ir: r16ui }
    R8ui: { code: 39, ir: r8ui }
    R64ui: { code: 40, ir: r64ui }
    R64i: { code: 41, ir: r64i }
