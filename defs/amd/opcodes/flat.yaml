# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# Vector access by address: flat, global and scratch.

defaults: { unit: vmem }

opcodes:
  flat_load_{load}:
    doc: Loads from any memory.
    format: flat
    number: { gfx7: 8, gfx8-9: 16, gfx10: 8, gfx11+: 16 }
    signature: global_load
    unit: flat
    memory: { effect: load, space: flat }
  flat_store_{store}:
    doc: Stores to any memory.
    format: flat
    number: { gfx7+: 24 }
    signature: global_store
    unit: flat
    memory: { effect: store, space: flat }
  flat_atomic_{atomic}{atomic_size}:
    doc: Atomic {atomic} in any memory.
    format: flat
    number: { gfx7: 48, gfx8-9: 64, gfx10: 48, gfx11+: 51 }
    signature: global_atomic
    unit: flat
    memory: { effect: atomic, space: flat }
    members:
      flat_atomic_swap_x2: { number: { gfx11+: 65 } }
      flat_atomic_cmpswap_x2: { number: { gfx11+: 66 } }
      flat_atomic_add_x2: { number: { gfx11+: 67 } }
      flat_atomic_sub_x2: { number: { gfx11+: 68 } }
  flat_atomic_{other_atomic}:
    doc: Atomic {other_atomic} in any memory.
    format: flat
    number: { gfx7: 62, gfx10.1: 62, gfx10.3: 52, gfx11+: 55 }
    signature: global_atomic
    unit: flat
    memory: { effect: atomic, space: flat }
    members:
      flat_atomic_csub: { number: { gfx10.3-11: none } }
  global_load_{load}:
    doc: Loads from global memory.
    format: global
    number: { gfx9: 16, gfx10: 8, gfx11+: 16 }
    signature: global_load
    memory: { effect: load, space: global }
  global_store_{store}:
    doc: Stores to global memory.
    format: global
    number: { gfx9+: 24 }
    signature: global_store
    memory: { effect: store, space: global }
  global_atomic_{atomic}{atomic_size}:
    doc: Atomic {atomic} in global memory.
    format: global
    number: { gfx9: 64, gfx10: 48, gfx11+: 51 }
    signature: global_atomic
    memory: { effect: atomic, space: global }
    members:
      global_atomic_swap_x2: { number: { gfx11+: 65 } }
      global_atomic_cmpswap_x2: { number: { gfx11+: 66 } }
      global_atomic_add_x2: { number: { gfx11+: 67 } }
      global_atomic_sub_x2: { number: { gfx11+: 68 } }
  global_atomic_{other_atomic}:
    doc: Atomic {other_atomic} in global memory.
    format: global
    number: { gfx10.1: 62, gfx10.3: 52, gfx11+: 55 }
    signature: global_atomic
    memory: { effect: atomic, space: global }
  global_load_dword_addtid:
    doc: Loads consecutive dwords, one for each lane.
    format: global
    number: { gfx10.3: 22, gfx11+: 40 }
    spelling: { gfx11+: global_load_addtid_b32 }
    signature: global_load_by_lane
    memory: { effect: load, space: global, bytes: 4, addsLane: true }
  global_store_dword_addtid:
    doc: Stores consecutive dwords, one for each lane.
    format: global
    number: { gfx10.3: 23, gfx11+: 41 }
    spelling: { gfx11+: global_store_addtid_b32 }
    signature: global_store_by_lane
    memory: { effect: store, space: global, bytes: 4, addsLane: true }
  global_atomic_ordered_add_b64:
    doc: Adds to the high word, if the low word holds the expected turn.
    format: global
    number: { gfx12: 115 }
    signature: global_atomic
    memory: { effect: atomic, space: global, bytes: 8 }
  global_load_tr_b64:
    doc: Loads a matrix of bytes, transposed.
    format: global
    number: { gfx12: 88 }
    signature: global_load_transposed
    dwords: { result: 2 }
  global_load_tr_b128:
    doc: Loads a matrix of halves, transposed.
    format: global
    number: { gfx12: 87 }
    signature: global_load_transposed
    dwords: { result: 4 }
  global_load_block:
    doc: Loads the VGPRs of a block of 32 that M0 picks.
    format: global
    number: { gfx12: 83 }
    signature: global_load
    reads: [m0]
    dwords: { result: 32 }
  global_store_block:
    doc: Stores the VGPRs of a block of 32 that M0 picks.
    format: global
    number: { gfx12: 84 }
    signature: global_store
    reads: [m0]
    dwords: { data: 32 }
  global_inv:
    doc: Invalidates the caches up to a scope.
    format: global
    number: { gfx12: 43 }
    signature: global_cache
    behaviour: nop
  global_wb:
    doc: Writes back the caches up to a scope.
    format: global
    number: { gfx12: 44 }
    signature: global_cache
    behaviour: nop
  global_wbinv:
    doc: Writes back and invalidates the caches up to a scope.
    format: global
    number: { gfx12: 79 }
    signature: global_cache
    behaviour: nop
  scratch_load_{load}:
    doc: Loads from private memory.
    format: scratch
    number: { gfx9: 16, gfx10: 8, gfx11+: 16 }
    signature: scratch_load
    memory: { effect: load, space: scratch }
  scratch_store_{store}:
    doc: Stores to private memory.
    format: scratch
    number: { gfx9+: 24 }
    signature: scratch_store
    memory: { effect: store, space: scratch }
  scratch_load_block:
    doc: Loads the VGPRs of a block of 32 that M0 picks.
    format: scratch
    number: { gfx12: 83 }
    signature: scratch_load
    reads: [m0]
    dwords: { result: 32 }
  scratch_store_block:
    doc: Stores the VGPRs of a block of 32 that M0 picks.
    format: scratch
    number: { gfx12: 84 }
    signature: scratch_store
    reads: [m0]
    dwords: { data: 32 }
