# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# Vector access through a buffer descriptor.

defaults: { unit: vmem }

families:
  channels:
    doc: The channels that a formatted buffer access moves.
    members:
      x: { offset: 0, columns: { memory: { components: 1 } } }
      xy: { offset: 1, columns: { memory: { components: 2 } } }
      xyz: { offset: 2, columns: { memory: { components: 3 } } }
      xyzw: { offset: 3, columns: { memory: { components: 4 } } }
  direction:
    doc: Loading or storing formatted buffer data.
    members:
      load: { offset: 0, values: { verb: Loads }, columns: { signature: buffer_load, memory: { effect: load } } }
      store: { offset: 4, values: { verb: Stores }, columns: { signature: buffer_store, memory: { effect: store } } }

opcodes:
  buffer_load_{load}:
    doc: Loads from a buffer.
    format: mubuf
    number: { gfx6-7: 8, gfx8-9: 16, gfx10: 8, gfx11+: 16 }
    signature: buffer_load
    memory: { effect: load, space: buffer }
  buffer_store_{store}:
    doc: Stores to a buffer.
    format: mubuf
    number: 24
    signature: buffer_store
    memory: { effect: store, space: buffer }
  buffer_{direction}_format_{channels}:
    doc: "{direction.verb} a texel in the descriptor's format."
    format: mubuf
    number: 0
    memory: { space: buffer }
  buffer_{direction}_format_d16_{channels}:
    doc: "{direction.verb} a texel in the descriptor's format, with 16-bit channels in registers."
    format: mubuf
    number: { gfx8-9: 8, gfx10: 128, gfx11+: 8 }
    spelling: { gfx11+: "buffer_{direction}_d16_format_{channels}" }
    memory: { space: buffer, d16: true }
  buffer_{direction}_format_d16_hi_x:
    doc: "{direction.verb} one channel in the descriptor's format, using the register's high half."
    format: mubuf
    spelling: { gfx11+: "buffer_{direction}_d16_hi_format_x" }
    memory: { space: buffer, components: 1, d16: true, half: high }
    members:
      buffer_load_format_d16_hi_x: { number: { gfx9+: 38 } }
      buffer_store_format_d16_hi_x: { number: { gfx9+: 39 } }
  tbuffer_{direction}_format_{channels}:
    doc: "{direction.verb} a texel in the instruction's format."
    format: mtbuf
    number: 0
    memory: { space: buffer }
  tbuffer_{direction}_format_d16_{channels}:
    doc: "{direction.verb} a texel in the instruction's format, with 16-bit channels in registers."
    format: mtbuf
    number: { gfx8+: 8 }
    spelling: { gfx11+: "tbuffer_{direction}_d16_format_{channels}" }
    memory: { space: buffer, d16: true }
  buffer_atomic_{atomic}{atomic_size}:
    doc: Atomic {atomic} in a buffer.
    format: mubuf
    number: { gfx6-7: 48, gfx8-9: 64, gfx10: 48, gfx11+: 51 }
    signature: buffer_atomic
    memory: { effect: atomic, space: buffer }
    members:
      buffer_atomic_swap_x2: { number: { gfx11+: 65 } }
      buffer_atomic_cmpswap_x2: { number: { gfx11+: 66 } }
      buffer_atomic_add_x2: { number: { gfx11+: 67 } }
      buffer_atomic_sub_x2: { number: { gfx11+: 68 } }
  buffer_atomic_{other_atomic}:
    doc: Atomic {other_atomic} in a buffer.
    format: mubuf
    number: { gfx6-7: 62, gfx10.1: 62, gfx10.3: 52, gfx11+: 55 }
    signature: buffer_atomic
    memory: { effect: atomic, space: buffer }
  buffer_store_lds_dword:
    doc: Stores a dword of LDS to a buffer.
    format: mubuf
    number: { gfx8-9: 61 }
    signature: buffer_from_lds
    reads: [m0]
  buffer_wbinvl1:
    doc: Writes back and invalidates the L1 cache.
    format: mubuf
    number: { gfx6-7: 113, gfx8-9: 62 }
    signature: none
    behaviour: nop
  buffer_wbinvl1_vol:
    doc: Writes back and invalidates the L1 cache's volatile lines.
    format: mubuf
    number: { gfx7: 112, gfx8-9: 63 }
    signature: none
    behaviour: nop
  buffer_wbinvl1_sc:
    doc: Writes back and invalidates the L1 cache's system-coherent lines.
    format: mubuf
    number: { gfx6: 112 }
    signature: none
    behaviour: nop
  buffer_gl0_inv:
    doc: Invalidates the L0 cache.
    format: mubuf
    number: { gfx10: 113, gfx11: 43 }
    signature: none
    behaviour: nop
  buffer_gl1_inv:
    doc: Invalidates the GL1 cache.
    format: mubuf
    number: { gfx10: 114, gfx11: 44 }
    signature: none
    behaviour: nop
