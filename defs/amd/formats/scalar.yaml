# yaml-language-server: $schema=../../schemas/amd-formats.schema.json
# Scalar ALU, control and memory formats.

formats:
  sop1: { doc: Scalar ALU with one source. }
  sop2: { doc: Scalar ALU with two sources. }
  sopk: { doc: Scalar ALU with a 16-bit constant. }
  sopc: { doc: Scalar compare. }
  sopp: { doc: Program control. }
  smem: { doc: Scalar memory., group: memory }

layouts:
  sop1:
    format: sop1
    literal: gfx6+
    match: { 31:23: 0x17d }
    opcode: 15:8
    scalars: { sdst: 22:16, src0: 7:0 }

  sop2:
    format: sop2
    literal: gfx6+
    match: { 31:30: 2 }
    opcode: 29:23
    scalars: { sdst: 22:16, src0: 7:0, src1: 15:8 }

  sopc:
    format: sopc
    literal: gfx6+
    match: { 31:23: 0x17e }
    opcode: 22:16
    scalars: { src0: 7:0, src1: 15:8 }

  sopk:
    format: sopk
    literal: gfx6+
    match: { 31:28: 0xb }
    opcode: 27:23
    scalars: { sdst: 22:16 }
    modifiers: { immediate: 15:0 }
  sopk_branch:
    extends: sopk
    variant: branch
    modifiers: { immediate: { bits: 15:0, signed: true } }
  sopk_signed:
    extends: sopk
    variant: signed_constant
    without: [immediate]
    constant: { bits: 15:0, signed: true }
  sopk_unsigned:
    extends: sopk
    variant: unsigned_constant
    without: [immediate]
    constant: 15:0

  sopp:
    format: sopp
    match: { 31:23: 0x17f }
    opcode: 22:16
    modifiers: { immediate: 15:0 }
  sopp_branch:
    extends: sopp
    variant: branch
    modifiers: { immediate: { bits: 15:0, signed: true } }

  # Before GFX10, a bit says whether the offset is a register or a constant.
  smrd:
    format: smem
    on: gfx6-7
    match: { 31:27: 0x18, 8: 0 }
    opcode: 26:22
    scalars: { sdst: 21:15, saddr: { bits: 14:9, shift: 1 }, soffset: 7:0 }
  smrd_constant:
    extends: smrd
    without: [soffset]
    match: { 8: 1 }
    modifiers: { offset: { bits: 7:0, shift: 2 } }
  smrd_literal:
    extends: smrd
    on: gfx7
    words: 2
    without: [soffset]
    match: { 7:0: 0xff }
    modifiers: { offset: { bits: 61:32, shift: 2 } }

  smem_register:
    format: smem
    on: gfx8-9
    words: 2
    match: { 31:26: 0x30, 17: 0, 14: 0 }
    opcode: 25:18
    scalars: { sdst: 12:6, saddr: { bits: 5:0, shift: 1 }, soffset: 38:32 }
    modifiers: { glc: 16 }
  smem_constant:
    extends: smem_register
    without: [soffset]
    match: { 17: 1 }
    modifiers:
      offset: { gfx8: 51:32, gfx9: { bits: 52:32, signed: true } }
  smem_both:
    extends: smem_constant
    on: gfx9
    match: { 14: 1 }
    scalars: { soffset: 63:57 }
  smem_both_zero:
    extends: smem_both
    without: [offset]
    match: { 52:32: 0 }
    implies: [zeroOffset]

  smem:
    format: smem
    on: gfx10+
    words: 2
    match: { 31:26: 0x3d }
    opcode: { gfx10-11: 25:18, gfx12: 18:13 }
    scalars:
      sdst: 12:6
      saddr: { bits: 5:0, shift: 1 }
      soffset: { gfx10: { bits: 63:57, off: 125 }, gfx11+: { bits: 63:57, off: 124 } }
    modifiers:
      offset: { gfx10-11: { bits: 52:32, signed: true }, gfx12: { bits: 55:32, signed: true } }
      glc: { gfx10: 16, gfx11: 14 }
      dlc: { gfx10: 14, gfx11: 13 }
      temporalHint: { gfx12: 24:23 }
      scope: { gfx12: 22:21 }
