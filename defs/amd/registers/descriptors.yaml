# yaml-language-server: $schema=../../schemas/amd-registers.schema.json
# The descriptors that memory instructions take in SGPRs. Format numbers are in defs/texel-formats.yaml.

enums:
  ChannelSelect: { Zero: 0, One: 1, X: 4, Y: 5, Z: 6, W: 7 }
  BoundsCheck: { IndexAndOffset: 0, Index: 1, NotEmpty: 2, Raw: 3 }
  ResourceType: { Buffer: 0, D1: 8, D2: 9, D3: 10, Cube: 11, D1Array: 12, D2Array: 13, D2Multisample: 14, D2MultisampleArray: 15 }
  TextureClamp: { Repeat: 0, MirroredRepeat: 1, ClampToEdge: 2, MirroredClampToEdge: 3, ClampToBorder: 6 }
  TextureCompare: { Never: 0, Less: 1, Equal: 2, LessOrEqual: 3, Greater: 4, NotEqual: 5, GreaterOrEqual: 6, Always: 7 }
  TextureFilter: { Nearest: 0, Linear: 1 }
  MipFilter: { None: 0, Nearest: 1, Linear: 2 }
  TextureBorder: { TransparentBlack: 0, OpaqueBlack: 1, OpaqueWhite: 2 }

registers:
  BUFFER_DESCRIPTOR:
    doc: A buffer or a texel buffer (V#).
    dwords: 4
    fields:
      addressLow:    { bits: 31:0, doc: The low word of the address. }
      addressHigh:   { bits: 47:32, doc: The rest of the 48-bit address. }
      stride:        { bits: 61:48, doc: Bytes from one indexed record to the next. }
      swizzle:       { bits: { gfx6-10: 63, gfx11+: 63:62 }, doc: "1 interleaves records, a dword at a time." }
      numRecords:    { bits: 95:64, doc: "The size: in records when there is a stride, except on GFX8, and otherwise in bytes." }
      selectX:       { bits: 98:96, values: ChannelSelect, doc: What a formatted load gives first. }
      selectY:       { bits: 101:99, values: ChannelSelect, doc: What it gives second. }
      selectZ:       { bits: 104:102, values: ChannelSelect, doc: What it gives third. }
      selectW:       { bits: 107:105, values: ChannelSelect, doc: What it gives fourth. }
      numberFormat:  { bits: { gfx6-9: 110:108 }, doc: The type of the channels. }
      dataFormat:    { bits: { gfx6-9: 114:111 }, doc: "Their widths; 0 unbinds the buffer. With `addLane` from GFX8, more bits of the stride." }
      format:        { bits: { gfx10: 114:108, gfx11+: 113:108 }, doc: The channels' widths and type; 0 unbinds the buffer. }
      elementSize:   { bits: { gfx6-8: 116:115 }, doc: Swizzling interleaves 2 << n bytes at a time. }
      indexStride:   { bits: 118:117, doc: Swizzling interleaves 8 << n records. }
      addLane:       { bits: 119, doc: The lane number is added to the index (ADD_TID_ENABLE). }
      resourceLevel: { bits: { gfx10: 120 }, doc: Must be 1. }
      boundsCheck:   { bits: { gfx10+: 125:124 }, values: BoundsCheck, doc: What is compared with the size (OOB_SELECT). }
      type:          { bits: 127:126, doc: 0 for a buffer. }

  IMAGE_DESCRIPTOR:
    doc: A view of an image (T#). Sizes are those of level 0, less one.
    dwords: 8
    fields:
      addressLow:    { bits: 31:0, doc: Bits 8 to 39 of the address. }
      addressHigh:   { bits: 39:32, doc: Bits 40 to 47 of the address. }
      dataFormat:    { bits: { gfx6-9: 57:52 }, doc: The widths of the channels. }
      numberFormat:  { bits: { gfx6-9: 61:58 }, doc: Their type. }
      format:        { bits: { gfx10: 60:52, gfx11: 59:52 }, doc: The channels' widths and type. }
      width:         { bits: { gfx6-9: 77:64, gfx10-11: 75:62 }, doc: From GFX10 it spans two words. }
      height:        { bits: { gfx6-11: 91:78 }, doc: The height. }
      resourceLevel: { bits: { gfx10: 95 }, doc: Must be 1. }
      selectX:       { bits: 98:96, values: ChannelSelect, doc: What a load gives first. }
      selectY:       { bits: 101:99, values: ChannelSelect, doc: What it gives second. }
      selectZ:       { bits: 104:102, values: ChannelSelect, doc: What it gives third. }
      selectW:       { bits: 107:105, values: ChannelSelect, doc: What it gives fourth. }
      baseLevel:     { bits: { gfx6-11: 111:108 }, doc: The view's first mip level. }
      lastLevel:     { bits: { gfx6-11: 115:112 }, doc: "Its last; for a multisampled image, log2 of the sample count." }
      tiling:        { bits: 120:116, doc: "The swizzle mode; before GFX9, an index into the tiling table." }
      type:          { bits: 127:124, values: ResourceType, doc: The shape. GFX9 keeps 1D images as 2D ones. }
      depth:         { bits: 140:128, doc: "The depth, or the layers (cubes, before GFX9); from GFX9 the last layer." }
      pitch:         { bits: { gfx6-8: 154:141, gfx9: 156:141 }, doc: Texels from one row to the next. }
      baseArray:     { bits: { gfx6-9: 172:160, gfx10+: 156:144 }, doc: The view's first layer. }
      lastArray:     { bits: { gfx6-8: 185:173 }, doc: Its last layer. }
      maxMip:        { bits: { gfx9: 191:188, gfx10: 167:164, gfx11: 51:48 }, doc: The image's last mip level. }

  SAMPLER_DESCRIPTOR:
    doc: A sampler (S#). Levels of detail have eight fraction bits.
    dwords: 4
    fields:
      clampX:        { bits: 2:0, values: TextureClamp, doc: Addressing along x. }
      clampY:        { bits: 5:3, values: TextureClamp, doc: Addressing along y. }
      clampZ:        { bits: 8:6, values: TextureClamp, doc: Addressing along z. }
      maxAnisotropy: { bits: 11:9, doc: Log2 of the ratio. }
      compare:       { bits: 14:12, values: TextureCompare, doc: The depth comparison. }
      unnormalized:  { bits: 15, doc: Coordinates count texels. }
      truncate:      { bits: 27, doc: The nearest filter truncates coordinates instead of rounding them. }
      minLod:        { bits: { gfx6-11: 43:32 }, doc: The lowest level of detail. }
      maxLod:        { bits: { gfx6-11: 55:44 }, doc: The highest level of detail. }
      lodBias:       { bits: 77:64, doc: "Added to the level of detail, in two's complement." }
      magFilter:     { bits: 85:84, values: TextureFilter, doc: The filter when magnifying. }
      minFilter:     { bits: 87:86, values: TextureFilter, doc: The filter when minifying. }
      mipFilter:     { bits: 91:90, values: MipFilter, doc: The filter between levels. }
      border:        { bits: 127:126, values: TextureBorder, doc: The border colour. }
