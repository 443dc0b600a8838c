# yaml-language-server: $schema=schemas/texel-formats.schema.json

# Vulkan's formats. A family is named LAYOUT_TYPE, or LAYOUT_TYPE_PACKn when it is packed.
families:
  - layouts: [R8, R8G8, R8G8B8, B8G8R8, R8G8B8A8, B8G8R8A8]
    types: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT, SRGB]
  - layouts: [R16, R16G16, R16G16B16, R16G16B16A16]
    types: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT, SFLOAT]
  - layouts: [R32, R32G32, R32G32B32, R32G32B32A32, R64, R64G64, R64G64B64, R64G64B64A64]
    types: [UINT, SINT, SFLOAT]
  - layouts: [R4G4, R4G4B4A4, B4G4R4A4, R5G6B5, B5G6R5, R5G5B5A1, B5G5R5A1, A1R5G5B5]
    types: [UNORM]
    packed: true
  - layouts: [A8B8G8R8]
    types: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT, SRGB]
    packed: true
  - layouts: [A2R10G10B10, A2B10G10R10]
    types: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT]
    packed: true
  - { layouts: [B10G11R11], types: [UFLOAT], packed: true }
  - { layouts: [X8_D24], types: [UNORM], packed: true }
  - { layouts: [D16], types: [UNORM] }
  - { layouts: [D32], types: [SFLOAT] }
  - { layouts: [S8], types: [UINT] }

# Depth followed by stencil in each texel.
combined: [[D16_UNORM, S8_UINT], [D24_UNORM, S8_UINT], [D32_SFLOAT, S8_UINT]]

# AMD's numbers. GFX6 to GFX9 have two fields, a data format and a number format; later generations have one.
numberFormats: { UNORM: 0, SNORM: 1, USCALED: 2, SSCALED: 3, UINT: 4, SINT: 5, SFLOAT: 7, UFLOAT: 7, SRGB: 9 }
hardware:
  - { bits: [8],              dataFormat: 1,  gfx10: 1,   gfx11: 1,  types: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT] }
  - { bits: [16],             dataFormat: 2,  gfx10: 7,   gfx11: 7,  types: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT, SFLOAT] }
  - { bits: [8, 8],           dataFormat: 3,  gfx10: 14,  gfx11: 14, types: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT] }
  - { bits: [32],             dataFormat: 4,  gfx10: 20,  gfx11: 20, types: [UINT, SINT, SFLOAT] }
  - { bits: [16, 16],         dataFormat: 5,  gfx10: 23,  gfx11: 23, types: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT, SFLOAT] }
  - { bits: [11, 11, 10],     dataFormat: 6,  gfx10: 36,  gfx11: 30, types: [UFLOAT] }
  - { bits: [10, 11, 11],     dataFormat: 7,  gfx10: 43,  gfx11: 31, types: [UFLOAT] }
  - { bits: [2, 10, 10, 10],  dataFormat: 8,  gfx10: 44,  gfx11: 32, types: [UNORM, SNORM] }
  - { bits: [2, 10, 10, 10],  dataFormat: 8,  gfx10: 48,  gfx11: 34, types: [UINT, SINT] }
  - { bits: [10, 10, 10, 2],  dataFormat: 9,  gfx10: 50,  gfx11: 36, types: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT] }
  - { bits: [8, 8, 8, 8],     dataFormat: 10, gfx10: 56,  gfx11: 42, types: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT] }
  - { bits: [32, 32],         dataFormat: 11, gfx10: 62,  gfx11: 48, types: [UINT, SINT, SFLOAT] }
  - { bits: [16, 16, 16, 16], dataFormat: 12, gfx10: 65,  gfx11: 51, types: [UNORM, SNORM, USCALED, SSCALED, UINT, SINT, SFLOAT] }
  - { bits: [32, 32, 32],     dataFormat: 13, gfx10: 72,  gfx11: 58, types: [UINT, SINT, SFLOAT] }
  - { bits: [32, 32, 32, 32], dataFormat: 14, gfx10: 75,  gfx11: 61, types: [UINT, SINT, SFLOAT] }
  - { bits: [8],              dataFormat: 1,  gfx10: 128, gfx11: 64, types: [SRGB] }
  - { bits: [8, 8],           dataFormat: 3,  gfx10: 129, gfx11: 65, types: [SRGB] }
  - { bits: [8, 8, 8, 8],     dataFormat: 10, gfx10: 130, gfx11: 66, types: [SRGB] }
  - { bits: [5, 6, 5],        dataFormat: 16, gfx10: 133, gfx11: 68, types: [UNORM] }
  - { bits: [5, 5, 5, 1],     dataFormat: 17, gfx10: 134, gfx11: 69, types: [UNORM] }
  - { bits: [1, 5, 5, 5],     dataFormat: 18, gfx10: 135, gfx11: 70, types: [UNORM] }
  - { bits: [4, 4, 4, 4],     dataFormat: 19, gfx10: 136, gfx11: 71, types: [UNORM] }
  - { bits: [4, 4],           dataFormat: 57, gfx10: 137, gfx11: 72, types: [UNORM] }
  - { bits: [24, 8],          dataFormat: 20, gfx10: 141, gfx11: 76, types: [UNORM] }
