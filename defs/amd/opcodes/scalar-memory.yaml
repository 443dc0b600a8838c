# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# Scalar loads, stores and cache control.

defaults: { unit: smem }

families:
  scalar_size:
    doc: What a scalar memory instruction moves.
    members:
      dword: { offset: 0, spelling: { gfx11+: b32 }, columns: { memory: { bytes: 4 } } }
      dwordx2: { offset: 1, spelling: { gfx11+: b64 }, columns: { memory: { bytes: 8 } } }
      dwordx4: { offset: 2, spelling: { gfx11+: b128 }, columns: { memory: { bytes: 16 } } }
      dwordx8: { offset: 3, spelling: { gfx11+: b256 }, columns: { memory: { bytes: 32 } } }
      dwordx16: { offset: 4, spelling: { gfx11+: b512 }, columns: { memory: { bytes: 64 } } }
      dwordx3: { offset: { gfx12: 5 }, spelling: { gfx12: b96 }, columns: { memory: { bytes: 12 } } }
      sbyte: { offset: { gfx12: 8 }, spelling: { gfx12: i8 }, columns: { memory: { bytes: 1, signed: true } } }
      ubyte: { offset: { gfx12: 9 }, spelling: { gfx12: u8 }, columns: { memory: { bytes: 1 } } }
      sshort: { offset: { gfx12: 10 }, spelling: { gfx12: i16 }, columns: { memory: { bytes: 2, signed: true } } }
      ushort: { offset: { gfx12: 11 }, spelling: { gfx12: u16 }, columns: { memory: { bytes: 2 } } }

opcodes:
  s_load_{scalar_size}:
    doc: Loads from an address.
    format: smem
    number: 0
    signature: scalar_load
    memory: { effect: load, space: constant }
  s_buffer_load_{scalar_size}:
    doc: Loads from a buffer.
    format: smem
    number: { gfx6-11: 8, gfx12: 16 }
    signature: scalar_buffer_load
    memory: { effect: load, space: constant_buffer }
  s_scratch_load_{scalar_size}:
    doc: Loads from the wave's scratch memory.
    format: smem
    signature: scalar_load
    memory: { effect: load, space: scratch }
    members:
      s_scratch_load_dword: { number: { gfx9-10.1: 5 } }
      s_scratch_load_dwordx2: { number: { gfx9-10.1: 6 } }
      s_scratch_load_dwordx4: { number: { gfx9-10.1: 7 } }
  s_store_{scalar_size}:
    doc: Stores to an address.
    format: smem
    signature: scalar_store
    memory: { effect: store, space: constant }
    members:
      s_store_dword: { number: { gfx8-10.1: 16 } }
      s_store_dwordx2: { number: { gfx8-10.1: 17 } }
      s_store_dwordx4: { number: { gfx8-10.1: 18 } }
  s_buffer_store_{scalar_size}:
    doc: Stores to a buffer.
    format: smem
    signature: scalar_buffer_store
    memory: { effect: store, space: constant_buffer }
    members:
      s_buffer_store_dword: { number: { gfx8-10.1: 24 } }
      s_buffer_store_dwordx2: { number: { gfx8-10.1: 25 } }
      s_buffer_store_dwordx4: { number: { gfx8-10.1: 26 } }
  s_scratch_store_{scalar_size}:
    doc: Stores to the wave's scratch memory.
    format: smem
    signature: scalar_store
    memory: { effect: store, space: scratch }
    members:
      s_scratch_store_dword: { number: { gfx9-10.1: 21 } }
      s_scratch_store_dwordx2: { number: { gfx9-10.1: 22 } }
      s_scratch_store_dwordx4: { number: { gfx9-10.1: 23 } }
  s_atomic_{atomic}{atomic_size}:
    doc: Atomic {atomic} at an address.
    format: smem
    number: { gfx9: 128, gfx10.1: 127 }
    signature: scalar_atomic
    memory: { effect: atomic, space: constant }
    members:
      s_atomic_swap: { number: { gfx10.1: 128 } }
      s_atomic_swap_x2: { number: { gfx10.1: 160 } }
      s_atomic_cmpswap: { number: { gfx10.1: 129 } }
      s_atomic_cmpswap_x2: { number: { gfx10.1: 161 } }
      s_atomic_add: { number: { gfx10.1: 130 } }
      s_atomic_add_x2: { number: { gfx10.1: 162 } }
      s_atomic_sub: { number: { gfx10.1: 131 } }
      s_atomic_sub_x2: { number: { gfx10.1: 163 } }
  s_buffer_atomic_{atomic}{atomic_size}:
    doc: Atomic {atomic} in a buffer.
    format: smem
    number: { gfx9: 64, gfx10.1: 63 }
    signature: scalar_buffer_atomic
    memory: { effect: atomic, space: constant_buffer }
    members:
      s_buffer_atomic_swap: { number: { gfx10.1: 64 } }
      s_buffer_atomic_swap_x2: { number: { gfx10.1: 96 } }
      s_buffer_atomic_cmpswap: { number: { gfx10.1: 65 } }
      s_buffer_atomic_cmpswap_x2: { number: { gfx10.1: 97 } }
      s_buffer_atomic_add: { number: { gfx10.1: 66 } }
      s_buffer_atomic_add_x2: { number: { gfx10.1: 98 } }
      s_buffer_atomic_sub: { number: { gfx10.1: 67 } }
      s_buffer_atomic_sub_x2: { number: { gfx10.1: 99 } }
  s_memtime:
    doc: Reads the shader clock.
    format: smem
    number: { gfx6-7: 30, gfx8-10: 36 }
    signature: scalar_result
    type: b64
    behaviour: read_clock
  s_memrealtime:
    doc: Reads the constant-rate clock.
    format: smem
    number: { gfx8-10: 37 }
    signature: scalar_result
    type: b64
    behaviour: read_clock
  s_get_waveid_in_workgroup:
    doc: Reads the wave's number in its workgroup.
    format: smem
    number: { gfx10.1: 42 }
    signature: scalar_result
    type: b32
  s_dcache_inv:
    doc: Invalidates the scalar cache.
    format: smem
    number: { gfx6-7: 31, gfx8-10: 32, gfx11+: 33 }
    signature: none
    behaviour: nop
  s_dcache_inv_vol:
    doc: Invalidates the scalar cache's volatile lines.
    format: smem
    number: { gfx7: 29, gfx8-9: 34 }
    signature: none
    behaviour: nop
  s_dcache_wb:
    doc: Writes the scalar cache back.
    format: smem
    number: { gfx8-10.1: 33 }
    signature: none
    behaviour: nop
  s_dcache_wb_vol:
    doc: Writes the scalar cache's volatile lines back.
    format: smem
    number: { gfx8-9: 35 }
    signature: none
    behaviour: nop
  s_gl1_inv:
    doc: Invalidates the GL1 cache.
    format: smem
    number: { gfx10: 31, gfx11: 32 }
    signature: none
    behaviour: nop
  s_dcache_discard:
    doc: Drops one line of the scalar cache without writing it back.
    format: smem
    number: { gfx9-10.1: 40 }
    signature: scalar_address
  s_dcache_discard_x2:
    doc: Drops two lines of the scalar cache without writing them back.
    format: smem
    number: { gfx9-10.1: 41 }
    signature: scalar_address
  s_atc_probe:
    doc: Prefetches an address's translation.
    format: smem
    number: { gfx8-10: 38, gfx11+: 34 }
    signature: scalar_probe
    behaviour: nop
  s_atc_probe_buffer:
    doc: Prefetches the translation of a place in a buffer.
    format: smem
    number: { gfx8-10: 39, gfx11+: 35 }
    signature: scalar_buffer_probe
    behaviour: nop
  s_prefetch_inst:
    doc: Prefetches instructions.
    format: smem
    number: { gfx12: 36 }
    signature: scalar_prefetch
    behaviour: nop
  s_prefetch_inst_pc_rel:
    doc: Prefetches instructions near this one.
    format: smem
    number: { gfx12: 37 }
    signature: scalar_relative_prefetch
    behaviour: nop
  s_prefetch_data:
    doc: Prefetches data.
    format: smem
    number: { gfx12: 38 }
    signature: scalar_prefetch
    behaviour: nop
  s_prefetch_data_pc_rel:
    doc: Prefetches data near this instruction.
    format: smem
    number: { gfx12: 40 }
    signature: scalar_relative_prefetch
    behaviour: nop
  s_buffer_prefetch_data:
    doc: Prefetches data from a buffer.
    format: smem
    number: { gfx12: 39 }
    signature: scalar_buffer_prefetch
    behaviour: nop
