# yaml-language-server: $schema=../../schemas/amd-formats.schema.json
# LDS, buffer, flat and image formats.

formats:
  ds: { doc: Local and global data share., group: memory }
  mubuf: { doc: Buffer access., group: memory }
  mtbuf: { doc: Buffer access with the format in the instruction., group: memory }
  mimg: { doc: Image access., group: memory }
  flat: { doc: Access to any memory by address., group: memory }
  global: { doc: Global memory access., group: memory }
  scratch: { doc: Private memory access., group: memory }

layouts:
  ds:
    format: ds
    words: 2
    match: { 31:26: 0x36 }
    opcode: { gfx6-7: 25:18, gfx8-9: 24:17, gfx10+: 25:18 }
    vgprs: { vaddr: 39:32, vdata: 47:40, vdata1: 55:48, vdst: 63:56 }
    modifiers:
      offset: 15:0
      gds: { gfx6-7: 17, gfx8-9: 16, gfx10-11: 17 }
  ds_pair:
    extends: ds
    variant: pair
    modifiers: { offset: 7:0, offset1: 15:8 }

  mubuf:
    format: mubuf
    on: gfx6-11
    words: 2
    match: { 31:26: 0x38 }
    opcode: { gfx6-9: 24:18, gfx10+: 25:18 }
    vgprs: { vaddr: { bits: 39:32, optional: true }, vdata: { bits: 47:40, optional: true } }
    scalars: { resource: { bits: 52:48, shift: 2 }, soffset: 63:56 }
    modifiers:
      idxen: { gfx6-10: 13, gfx11: 55 }
      offen: { gfx6-10: 12, gfx11: 54 }
      addr64: { gfx6-7: 15 }
      offset: 11:0
      glc: 14
      slc: { gfx6-7: 54, gfx8-9: 17, gfx10: 54, gfx11: 12 }
      dlc: { gfx10: 15, gfx11: 13 }
      lds: { gfx6-10: 16 }
      tfe: { gfx6-10: 55, gfx11: 53 }
  mtbuf:
    extends: mubuf
    format: mtbuf
    without: [lds]
    match: { 31:26: 0x3a }
    opcode: { gfx6-7: 18:16, gfx8-9: 18:15, gfx10: [18:16, 53], gfx11: 18:15 }
    modifiers:
      slc: { gfx6-10: 54, gfx11: 12 }
      bufferFormat: 25:19

  vbuffer:
    format: mubuf
    on: gfx12
    words: 3
    match: { 31:26: 0x31 }
    fill: { 61:55: 1 }
    opcode: 21:14
    vgprs: { vaddr: { bits: 71:64, optional: true }, vdata: { bits: 39:32, optional: true } }
    scalars: { resource: 49:41, soffset: 6:0 }
    modifiers: { idxen: 63, offen: 62, offset: { bits: 95:72, signed: true }, temporalHint: 54:52, scope: 51:50, tfe: 22 }
  vbuffer_typed:
    extends: vbuffer
    format: mtbuf
    match: { 21:18: 8 }
    fill: {}
    opcode: 17:14
    modifiers: { bufferFormat: 61:55 }

  flat:
    format: flat
    on: gfx7-11
    words: 2
    match: { 31:26: 0x37, 15:14: { gfx9-10: 0 }, 17:16: { gfx11: 0 } }
    fill: { 54:48: { gfx10: 125, gfx11: 124 } }
    opcode: 24:18
    vgprs: { vaddr: 39:32, vdata: 47:40, vdst: { bits: 63:56, optional: true } }
    modifiers:
      offset: { gfx9: 11:0, gfx10: 10:0, gfx11: 11:0 }
      glc: { gfx7-10: 16, gfx11: 14 }
      slc: { gfx7-10: 17, gfx11: 15 }
      dlc: { gfx10: 12, gfx11: 13 }
  global:
    extends: flat
    format: global
    on: gfx9-11
    match: { 15:14: { gfx9-10: 2 }, 17:16: { gfx11: 2 } }
    fill: {}
    scalars:
      saddr: { gfx9: { bits: 54:48, off: 127 }, gfx10: { bits: 54:48, off: 125 }, gfx11: { bits: 54:48, off: 124 } }
    modifiers:
      offset:
        gfx9: { bits: 12:0, signed: true }
        gfx10: { bits: 11:0, signed: true }
        gfx11: { bits: 12:0, signed: true }
      lds: { gfx9-10: 13 }

  # Before GFX11, a scratch address is a VGPR or an SGPR, never both.
  scratch_vector:
    extends: global
    format: scratch
    on: gfx9-10
    without: [saddr]
    match: { 15:14: 1, 54:48: { gfx9: 127, gfx10: 125 } }
  scratch_scalar:
    extends: global
    format: scratch
    on: gfx9-10
    without: [vaddr]
    match: { 15:14: 1 }
    scalars: { saddr: 54:48 }
  scratch_constant:
    extends: scratch_vector
    on: gfx10.3
    without: [vaddr]
    match: { 54:48: 127 }
  scratch:
    extends: global
    format: scratch
    on: gfx11
    match: { 17:16: 1 }
    vgprs: { vaddr: { bits: 39:32, present: 55 } }

  vflat:
    format: flat
    on: gfx12
    words: 3
    match: { 31:24: 0xec }
    fill: { 6:0: 124 }
    opcode: 21:14
    vgprs: { vaddr: 71:64, vdata: 62:55, vdst: { bits: 39:32, optional: true } }
    modifiers: { offset: { bits: 95:72, signed: true }, temporalHint: 54:52, scope: 51:50 }
  vglobal:
    extends: vflat
    format: global
    match: { 31:24: 0xee }
    fill: {}
    scalars: { saddr: { bits: 6:0, off: 124 } }
  vglobal_cache: { extends: vflat, format: global, variant: cache, match: { 31:24: 0xee } }
  vscratch:
    extends: vglobal
    format: scratch
    match: { 31:24: 0xed }
    vgprs: { vaddr: { bits: 71:64, present: 49 } }

  mimg:
    format: mimg
    on: gfx6-11
    words: 2
    match: { 31:26: 0x3c, 2:1: { gfx10: 0 }, 0: { gfx11: 0 } }
    opcode: { gfx6-9: 24:18, gfx10: [24:18, 0], gfx11: 25:18 }
    vgprs: { vaddr: 39:32, vdata: 47:40 }
    scalars:
      resource: { bits: 52:48, shift: 2 }
      sampler: { gfx6-10: { bits: 57:53, shift: 2, optional: true }, gfx11: { bits: 62:58, shift: 2, optional: true } }
    modifiers:
      dmask: 11:8
      dim: { gfx10: 5:3, gfx11: 4:2 }
      unorm: { gfx6-10: 12, gfx11: 7 }
      glc: { gfx6-10: 13, gfx11: 14 }
      slc: { gfx6-10: 25, gfx11: 12 }
      dlc: { gfx10: 7, gfx11: 13 }
      r128: { gfx6-8: 15, gfx10+: 15 }
      a16: { gfx9: 15, gfx10: 62, gfx11: 16 }
      tfe: { gfx6-10: 16, gfx11: 53 }
      lwe: { gfx6-10: 17, gfx11: 54 }
      da: { gfx6-9: 14 }
      d16: { gfx8-10: 63, gfx11: 17 }
  mimg_nsa:
    extends: mimg
    on: gfx10-11
    words: 3
    match: { 2:1: { gfx10: 1 }, 0: { gfx11: 1 } }
    addresses: [71:64, 79:72, 87:80, 95:88]
  mimg_nsa2:
    extends: mimg
    on: gfx10
    words: 4
    match: { 2:1: 2 }
    addresses: [71:64, 79:72, 87:80, 95:88, 103:96, 111:104, 119:112, 127:120]
  mimg_nsa3:
    extends: mimg
    on: gfx10
    words: 5
    match: { 2:1: 3 }
    addresses: [71:64, 79:72, 87:80, 95:88, 103:96, 111:104, 119:112, 127:120, 135:128, 143:136, 151:144, 159:152]

  vimage:
    format: mimg
    on: gfx12
    words: 3
    match: { 31:26: 0x34 }
    opcode: 21:14
    vgprs: { vaddr: 71:64, vdata: 39:32 }
    scalars: { resource: 49:41 }
    addresses: [79:72, 87:80, 95:88, 63:56]
    modifiers: { dmask: 25:22, dim: 2:0, temporalHint: 54:52, scope: 51:50, r128: 4, a16: 6, tfe: 55, d16: 5 }
  vsample:
    extends: vimage
    variant: sampler
    match: { 31:26: 0x39 }
    scalars: { sampler: { bits: 63:55, optional: true } }
    addresses: [79:72, 87:80, 95:88]
    modifiers: { unorm: 13, tfe: 3, lwe: 40 }
