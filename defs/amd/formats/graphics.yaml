# yaml-language-server: $schema=../../schemas/amd-formats.schema.json
# Interpolation and export formats.

formats:
  vintrp: { doc: Interpolation from LDS., group: vector, vop3Offset: { gfx8-9: 0x270, gfx10: 0x200 } }
  vinterp: { doc: Interpolation from registers., group: vector }
  ldsdir: { doc: Loads from LDS without an address., group: vector }
  exp: { doc: Export., group: export }

layouts:
  vintrp:
    format: vintrp
    on: gfx6-10
    match: { 31:26: { gfx6-7: 0x32, gfx8-9: 0x35, gfx10: 0x32 } }
    opcode: 17:16
    vgprs: { vdst: 25:18, src0: 7:0 }
    modifiers: { attribute: 15:10, channel: 9:8 }
  vintrp_parameter:
    extends: vintrp
    variant: parameter
    without: [src0]
    modifiers: { immediate: 1:0 }

  # The attribute takes the place of the first source, and the others move up.
  vop3_interpolate:
    format: vop3
    on: gfx8-10
    variant: interpolate
    words: 2
    match: { 31:26: { gfx8-9: 0x34, gfx10: 0x35 } }
    opcode: 25:16
    vgprs: { vdst: 7:0 }
    sources: { src0: 49:41, src1: 58:50 }
    modifiers:
      neg: 63:62
      abs: 10:9
      attribute: 37:32
      channel: 39:38
      high: 40
      clamp: 15
      omod: 60:59
      opsel: { gfx9+: 14:11 }
  vop3_parameter:
    extends: vop3_interpolate
    variant: parameter
    without: [src0, src1, neg, abs, high, opsel]
    modifiers: { immediate: 42:41 }

  vinterp:
    format: vinterp
    on: gfx11+
    words: 2
    match: { 31:24: 0xcd }
    opcode: 22:16
    vgprs: { vdst: 7:0 }
    sources: { src0: 40:32, src1: 49:41, src2: 58:50 }
    modifiers: { neg: 63:61, clamp: 15, opsel: 14:11, waitExport: 10:8 }

  ldsdir:
    format: ldsdir
    on: gfx11+
    match: { 31:24: 0xce }
    opcode: 21:20
    vgprs: { vdst: 7:0 }
    modifiers: { attribute: 15:10, channel: 9:8, waitVector: 19:16, waitSource: { gfx12: 23 } }

  exp:
    format: exp
    words: 2
    match: { 31:26: { gfx6-7: 0x3e, gfx8-9: 0x31, gfx10+: 0x3e } }
    vgprs:
      src0: { bits: 39:32, present: 0 }
      src1: { bits: 47:40, present: 1 }
      src2: { bits: 55:48, present: 2 }
      src3: { bits: 63:56, present: 3 }
    modifiers: { target: 9:4, done: 11, validMask: { gfx6-10: 12 }, rowEnable: { gfx11+: 13 } }
  exp_compressed:
    extends: exp
    on: gfx6-10
    without: [src2, src3]
    match: { 10: 1 }
    implies: [compressed]
    vgprs:
      src0: { bits: 39:32, present: 1:0 }
      src1: { bits: 47:40, present: 3:2 }
