# yaml-language-server: $schema=../../schemas/amd-formats.schema.json
# Vector ALU formats, and the words that may follow them.

formats:
  vop1: { doc: Vector ALU with one source., group: vector, vop3Offset: { gfx6-7: 0x180, gfx8-9: 0x140, gfx10+: 0x180 } }
  vop2: { doc: Vector ALU with two sources., group: vector, vop3Offset: 0x100 }
  vopc: { doc: Vector compare., group: vector, vop3Offset: 0 }
  vop3: { doc: Vector ALU with three sources and modifiers., group: vector }
  vop3p: { doc: Packed and mixed-precision vector ALU., group: vector }
  vopd: { doc: Two vector operations issued together., group: vector }

layouts:
  vop1:
    format: vop1
    literal: gfx6+
    halves: gfx11+
    match: { 31:25: 0x3f }
    opcode: 16:9
    vgprs: { vdst: 24:17 }
    sources: { src0: 8:0 }
    extensions: [dpp, dpp8, dpp8_fetch_inactive, sdwa_unary]
  vop1_scalar_result:
    extends: vop1
    variant: scalar_result
    without: [vdst]
    scalars: { sdst: 24:17 }
    extensions: []

  vop2:
    format: vop2
    literal: gfx6+
    halves: gfx11+
    match: { 31: 0 }
    opcode: 30:25
    vgprs: { vdst: 24:17, src1: 16:9 }
    sources: { src0: 8:0 }
    extensions: [dpp, dpp8, dpp8_fetch_inactive, sdwa_binary]
  vop2_write_lane:
    extends: vop2
    on: gfx6-7
    variant: write_lane
    scalars: { src1: 16:9 }
  vop2_read_lane:
    extends: vop2_write_lane
    variant: scalar_result
    without: [vdst]
    scalars: { sdst: 24:17 }

  vopc:
    format: vopc
    literal: gfx6+
    halves: gfx11+
    match: { 31:25: 0x3e }
    opcode: 24:17
    vgprs: { src1: 16:9 }
    sources: { src0: 8:0 }
    extensions: [dpp, dpp8, dpp8_fetch_inactive, sdwa_compare, sdwa_compare_to_sgpr]

  vop3:
    format: vop3
    words: 2
    literal: gfx10+
    match: { 31:26: { gfx6-9: 0x34, gfx10+: 0x35 } }
    opcode: { gfx6-7: 25:17, gfx8+: 25:16 }
    vgprs: { vdst: 7:0 }
    sources: { src0: 40:32, src1: 49:41, src2: 58:50 }
    modifiers:
      neg: 63:61
      abs: 10:8
      opsel: { gfx9+: 14:11 }
      clamp: { gfx6-7: 11, gfx8+: 15 }
      omod: 60:59
    extensions: [vop3_dpp, vop3_dpp8, vop3_dpp8_fetch_inactive]
  vop3_scalar_result:
    extends: vop3
    variant: scalar_result
    without: [vdst]
    scalars: { sdst: 7:0 }
  vop3_carry:
    extends: vop3
    variant: carry
    without: [abs, opsel]
    scalars: { sdst: 14:8 }
    modifiers: { clamp: { gfx8+: 15 } }

  vop3p:
    format: vop3p
    on: gfx9+
    words: 2
    literal: gfx10+
    match: { 31:23: { gfx9: 0x1a7, gfx10+: 0x198 } }
    opcode: 22:16
    vgprs: { vdst: 7:0 }
    sources: { src0: 40:32, src1: 49:41, src2: 58:50 }
    modifiers: { opsel: 13:11, opselHi: [60:59, 14], neg: 63:61, negHi: 10:8, clamp: 15 }
    extensions: [vop3_dpp, vop3_dpp8, vop3_dpp8_fetch_inactive]
  vop3p_mixed:
    extends: vop3p
    variant: mixed
    without: [negHi]
    modifiers: { abs: 10:8 }

  # The halves of a pair share their words. The second result's low bit is the opposite of the first's.
  vopd_first:
    format: vopd
    on: gfx11+
    encoding: dual
    words: 2
    literal: gfx11+
    match: { 31:26: 0x32 }
    opcode: 25:22
    vgprs: { vdst: 63:56, src1: 16:9 }
    sources: { src0: 8:0 }
  vopd_second:
    extends: vopd_first
    encoding: native
    opcode: 21:17
    vgprs: { vdst: { bits: 55:49, shift: 1 }, src1: 48:41 }
    sources: { src0: 40:32 }

# An extension is one more word, announced by its marker in src0.
extensions:
  dpp:
    on: gfx8+
    encoding: dpp
    marker: 0xfa
    vgprs: { src0: 39:32 }
    modifiers:
      neg: [52, 54]
      abs: [53, 55]
      dppControl: 48:40
      rowMask: 63:60
      bankMask: 59:56
      boundControl: 51
      fetchInactive: { gfx10+: 50 }
  dpp8:
    on: gfx10+
    encoding: dpp8
    marker: 0xe9
    vgprs: { src0: 39:32 }
    modifiers: { laneSelect: 63:40 }
  dpp8_fetch_inactive: { extends: dpp8, marker: 0xea, implies: [fetchInactive] }

  vop3_dpp:
    on: gfx11+
    encoding: vop3_dpp
    marker: 0xfa
    vgprs: { src0: 71:64 }
    modifiers: { dppControl: 80:72, rowMask: 95:92, bankMask: 91:88, boundControl: 83, fetchInactive: 82 }
  vop3_dpp8:
    on: gfx11+
    encoding: vop3_dpp8
    marker: 0xe9
    vgprs: { src0: 71:64 }
    modifiers: { laneSelect: 95:72 }
  vop3_dpp8_fetch_inactive: { extends: vop3_dpp8, marker: 0xea, implies: [fetchInactive] }

  sdwa_binary:
    on: gfx8-10
    encoding: sdwa
    marker: 0xf9
    vgprs: { src0: { gfx8: 39:32 }, src1: { gfx8: 16:9 } }
    sources:
      src0: { gfx9+: { bits: [39:32, 55], flip: 0x100 } }
      src1: { gfx9+: { bits: [16:9, 63], flip: 0x100 } }
    modifiers:
      sext: [51, 59]
      neg: [52, 60]
      abs: [53, 61]
      clamp: 45
      omod: { gfx9+: 47:46 }
      dstSelect: 42:40
      dstUnused: 44:43
      src0Select: 50:48
      src1Select: 58:56
  sdwa_unary: { extends: sdwa_binary, without: [src1, src1Select] }
  sdwa_compare:
    extends: sdwa_binary
    without: [omod, dstSelect, dstUnused]
    modifiers: { clamp: { gfx8: 45 } }
  sdwa_compare_to_sgpr:
    extends: sdwa_compare
    on: gfx9-10
    match: { 47: 1 }
    scalars: { sdst: 46:40 }
