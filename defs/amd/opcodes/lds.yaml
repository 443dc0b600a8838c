# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# The local and global data shares. Before GFX9, M0 limits the addresses.

defaults: { unit: lds, reads: { gfx6-8: [m0] } }

families:
  lds_atomic:
    doc: Integer LDS atomics with one operand.
    members:
      add: { offset: 0, values: { type: u }, columns: { memory: { atomic: iadd } } }
      sub: { offset: 1, values: { type: u }, columns: { memory: { atomic: isub } } }
      rsub: { offset: 2, values: { type: u }, columns: { memory: { atomic: irsub } } }
      inc: { offset: 3, values: { type: u }, columns: { memory: { atomic: inc_wrap } } }
      dec: { offset: 4, values: { type: u }, columns: { memory: { atomic: dec_wrap } } }
      smin: { text: min, offset: 5, values: { type: i }, columns: { memory: { atomic: imin } } }
      smax: { text: max, offset: 6, values: { type: i }, columns: { memory: { atomic: imax } } }
      umin: { text: min, offset: 7, values: { type: u }, columns: { memory: { atomic: umin } } }
      umax: { text: max, offset: 8, values: { type: u }, columns: { memory: { atomic: umax } } }
      and: { offset: 9, values: { type: b }, columns: { memory: { atomic: iand } } }
      or: { offset: 10, values: { type: b }, columns: { memory: { atomic: ior } } }
      xor: { offset: 11, values: { type: b }, columns: { memory: { atomic: ixor } } }
      fmin:
        text: min
        offset: 18
        spelling: { gfx12: min_num }
        values: { type: f }
        columns: { memory: { atomic: fmin } }
      fmax:
        text: max
        offset: 19
        spelling: { gfx12: max_num }
        values: { type: f }
        columns: { memory: { atomic: fmax } }
  lds_size:
    doc: The width of an LDS atomic or paired access.
    members:
      "32": { offset: 0, columns: { memory: { bytes: 4 } } }
      "64": { offset: 64, columns: { memory: { bytes: 8 } } }
  rtn:
    doc: Whether an LDS atomic returns the old value.
    members:
      silent: { text: "", offset: 0, values: { signature: lds_store, also: "" } }
      returning: { text: _rtn, offset: 32, values: { signature: lds_exchange, also: " Returns the old value." } }
  stride:
    doc: The unit of a paired LDS access's offsets.
    members:
      element:
        text: "2"
        offset: 0
        spelling: { gfx11+: _2addr }
        values: { unit: elements }
        columns: { memory: { pairElements: 1 } }
      row:
        text: 2st64
        offset: 1
        spelling: { gfx11+: _2addr_stride64 }
        values: { unit: 64 elements }
        columns: { memory: { pairElements: 64 } }
  lds_load:
    doc: What an LDS load reads.
    members:
      b32: { offset: 0, columns: { memory: { bytes: 4 } } }
      b64: { offset: 64, columns: { memory: { bytes: 8 } } }
      b96: { offset: { gfx7+: 200 }, columns: { memory: { bytes: 12 } } }
      b128: { offset: { gfx7+: 201 }, columns: { memory: { bytes: 16 } } }
      i8: { offset: 3, columns: { memory: { bytes: 1, signed: true } } }
      u8: { offset: 4, columns: { memory: { bytes: 1 } } }
      i16: { offset: 5, columns: { memory: { bytes: 2, signed: true } } }
      u16: { offset: 6, columns: { memory: { bytes: 2 } } }
      u8_d16: { offset: { gfx9: 32, gfx10+: 108 }, columns: { memory: { bytes: 1, half: low } } }
      u8_d16_hi: { offset: { gfx9: 33, gfx10+: 109 }, columns: { memory: { bytes: 1, half: high } } }
      i8_d16: { offset: { gfx9: 34, gfx10+: 110 }, columns: { memory: { bytes: 1, signed: true, half: low } } }
      i8_d16_hi: { offset: { gfx9: 35, gfx10+: 111 }, columns: { memory: { bytes: 1, signed: true, half: high } } }
      u16_d16: { offset: { gfx9: 36, gfx10+: 112 }, columns: { memory: { bytes: 2, half: low } } }
      u16_d16_hi: { offset: { gfx9: 37, gfx10+: 113 }, columns: { memory: { bytes: 2, half: high } } }
  lds_store:
    doc: What an LDS store writes.
    members:
      b32: { offset: 0, columns: { memory: { bytes: 4 } } }
      b64: { offset: 64, columns: { memory: { bytes: 8 } } }
      b96: { offset: { gfx7+: 209 }, columns: { memory: { bytes: 12 } } }
      b128: { offset: { gfx7+: 210 }, columns: { memory: { bytes: 16 } } }
      b8: { offset: 17, columns: { memory: { bytes: 1 } } }
      b16: { offset: 18, columns: { memory: { bytes: 2 } } }
      b8_d16_hi: { offset: { gfx9: 71, gfx10+: 147 }, columns: { memory: { bytes: 1, half: high } } }
      b16_d16_hi: { offset: { gfx9: 72, gfx10+: 148 }, columns: { memory: { bytes: 2, half: high } } }

opcodes:
  ds_read_{lds_load}:
    doc: Loads from LDS.
    format: ds
    number: 54
    spelling: { gfx11+: "ds_load_{lds_load}" }
    signature: lds_load
    memory: { effect: load, space: lds }
  ds_write_{lds_store}:
    doc: Stores to LDS.
    format: ds
    number: 13
    spelling: { gfx11+: "ds_store_{lds_store}" }
    signature: lds_store
    memory: { effect: store, space: lds }
  ds_{lds_atomic}{rtn}_{lds_atomic.type}{lds_size}:
    doc: Atomic {lds_atomic} in LDS.{rtn.also}
    format: ds
    number: 0
    signature: "{rtn.signature}"
    memory: { effect: atomic, space: lds }
  ds_read{stride}_b{lds_size}:
    doc: Loads from two places, with offsets in {stride.unit}.
    format: ds
    number: 55
    spelling: { gfx11+: "ds_load{stride}_b{lds_size}" }
    signature: lds_load_pair
    memory: { effect: load, space: lds }
  ds_write{stride}_b{lds_size}:
    doc: Stores to two places, with offsets in {stride.unit}.
    format: ds
    number: 14
    spelling: { gfx11+: "ds_store{stride}_b{lds_size}" }
    signature: lds_store_pair
    memory: { effect: store, space: lds }
  ds_read_addtid_b32:
    doc: Loads consecutive dwords from M0's address, one for each lane.
    format: ds
    number: { gfx9: 182, gfx10+: 177 }
    spelling: { gfx11+: ds_load_addtid_b32 }
    signature: lds_result
    reads: [m0]
    memory: { effect: load, space: lds, bytes: 4, addsLane: true }
  ds_write_addtid_b32:
    doc: Stores consecutive dwords at M0's address, one for each lane.
    format: ds
    number: { gfx9: 29, gfx10+: 176 }
    spelling: { gfx11+: ds_store_addtid_b32 }
    signature: lds_data
    reads: [m0]
    memory: { effect: store, space: lds, bytes: 4, addsLane: true }
  ds_wrxchg_rtn_b{lds_size}:
    doc: Exchanges a value with LDS.
    format: ds
    number: 45
    spelling: { gfx11+: "ds_storexchg_rtn_b{lds_size}" }
    signature: lds_exchange
    memory: { effect: atomic, space: lds, atomic: xchg }
  ds_wrxchg{stride}_rtn_b{lds_size}:
    doc: Exchanges two values with LDS, with offsets in {stride.unit}.
    format: ds
    number: 46
    spelling: { gfx11+: "ds_storexchg{stride}_rtn_b{lds_size}" }
    signature: lds_exchange_pair
    memory: { effect: atomic, space: lds, atomic: xchg }
  ds_cmpst{rtn}_b{lds_size}:
    doc: Stores data2 if LDS holds data.{rtn.also}
    format: ds
    number: 16
    spelling: { gfx11+: "ds_cmpstore{rtn}_b{lds_size}" }
    signature: { gfx6-10: "{rtn.signature}_two", gfx11+: "{rtn.signature}_two_reversed" }
    memory: { effect: atomic, space: lds, atomic: cmpxchg }
  ds_cmpst{rtn}_f{lds_size}:
    doc: Stores data2 if LDS holds a float equal to data.{rtn.also}
    format: ds
    number: { gfx6-11: 17 }
    spelling: { gfx11+: "ds_cmpstore{rtn}_f{lds_size}" }
    signature: { gfx6-10: "{rtn.signature}_two", gfx11+: "{rtn.signature}_two_reversed" }
    memory: { effect: atomic, space: lds, atomic: fcmpxchg }
  ds_mskor{rtn}_b{lds_size}:
    doc: Clears the bits of data, and sets those of data2.{rtn.also}
    format: ds
    number: 12
    signature: "{rtn.signature}_two"
    memory: { effect: atomic, space: lds, atomic: mask_or }
  ds_add{rtn}_f32:
    doc: Atomic float add in LDS.{rtn.also}
    format: ds
    signature: "{rtn.signature}"
    memory: { effect: atomic, space: lds, atomic: fadd, bytes: 4 }
    members:
      ds_add_f32: { number: { gfx8+: 21 } }
      ds_add_rtn_f32: { number: { gfx8-9: 53, gfx10: 85, gfx11+: 121 } }
  ds_pk_add{rtn}_f16:
    doc: Atomic add of two half floats in LDS.{rtn.also}
    format: ds
    signature: "{rtn.signature}"
    memory: { effect: atomic, space: lds, atomic: fadd_f16x2, bytes: 4 }
    members:
      ds_pk_add_f16: { number: { gfx12: 154 } }
      ds_pk_add_rtn_f16: { number: { gfx12: 170 } }
  ds_pk_add{rtn}_bf16:
    doc: Atomic add of two bfloats in LDS.{rtn.also}
    format: ds
    signature: "{rtn.signature}"
    memory: { effect: atomic, space: lds, atomic: fadd_bf16x2, bytes: 4 }
    members:
      ds_pk_add_bf16: { number: { gfx12: 155 } }
      ds_pk_add_rtn_bf16: { number: { gfx12: 171 } }
  ds_cond_sub{rtn}_u32:
    doc: Subtracts unless that would wrap.{rtn.also}
    format: ds
    signature: "{rtn.signature}"
    memory: { effect: atomic, space: lds, atomic: usub_cond, bytes: 4 }
    members:
      ds_cond_sub_u32: { number: { gfx12: 152 } }
      ds_cond_sub_rtn_u32: { number: { gfx12: 168 } }
  ds_sub_clamp{rtn}_u32:
    doc: Subtracts, stopping at zero.{rtn.also}
    format: ds
    signature: "{rtn.signature}"
    memory: { effect: atomic, space: lds, atomic: usub_sat, bytes: 4 }
    members:
      ds_sub_clamp_u32: { number: { gfx12: 153 } }
      ds_sub_clamp_rtn_u32: { number: { gfx12: 169 } }
  ds_wrap_rtn_b32:
    doc: Subtracts data, or adds data2 if that would wrap.
    format: ds
    number: { gfx7-11: 52 }
    signature: lds_exchange_two
    memory: { effect: atomic, space: lds, atomic: sub_wrap, bytes: 4 }
  ds_condxchg32_rtn_b64:
    doc: Exchanges each of two words whose top bit is set.
    format: ds
    number: { gfx7+: 126 }
    signature: lds_exchange
    dwords: { result: 2, data: 2 }
  ds_{lds_atomic}_src2_{lds_atomic.type}{lds_size}:
    doc: Atomic {lds_atomic} with an operand from another place in LDS.
    format: ds
    number: { gfx6-10.1: 128 }
    signature: lds_address
  ds_add_src2_f32:
    doc: Atomic float add with an operand from another place in LDS.
    format: ds
    number: { gfx8-10.1: 149 }
    signature: lds_address
  ds_write_src2_b{lds_size}:
    doc: Copies from another place in LDS.
    format: ds
    number: { gfx6-10.1: 141 }
    signature: lds_address
  ds_append:
    doc: Adds the number of active lanes to a counter, and returns its old value.
    format: ds
    number: { gfx6-7: 62, gfx8-9: 190, gfx10+: 62 }
    signature: lds_counter
    reads: [m0]
  ds_consume:
    doc: Subtracts the number of active lanes from a counter, and returns its old value.
    format: ds
    number: { gfx6-7: 61, gfx8-9: 189, gfx10+: 61 }
    signature: lds_counter
    reads: [m0]
  ds_ordered_count:
    doc: Updates a GDS counter in the order that waves were launched.
    format: ds
    number: { gfx6-7: 63, gfx8-9: 191, gfx10-11: 63 }
    signature: lds_swizzle
    reads: [m0]
  ds_add_gs_reg_rtn:
    doc: Adds to a stream-out register, and returns its old value.
    format: ds
    number: { gfx11: 122 }
    signature: lds_register
  ds_sub_gs_reg_rtn:
    doc: Subtracts from a stream-out register, and returns its old value.
    format: ds
    number: { gfx11: 123 }
    signature: lds_register
  ds_gws_init:
    doc: Sets a global wave-sync counter.
    format: ds
    number: { gfx6-7: 25, gfx8-9: 153, gfx10-11: 25 }
    signature: lds_address
    reads: [m0]
  ds_gws_barrier:
    doc: Waits at a barrier across workgroups.
    format: ds
    number: { gfx6-7: 29, gfx8-9: 157, gfx10-11: 29 }
    signature: lds_address
    reads: [m0]
  ds_gws_sema_v:
    doc: Signals a global semaphore.
    format: ds
    number: { gfx6-7: 26, gfx8-9: 154, gfx10-11: 26 }
    signature: none
    reads: [m0]
  ds_gws_sema_p:
    doc: Waits on a global semaphore.
    format: ds
    number: { gfx6-7: 28, gfx8-9: 156, gfx10-11: 28 }
    signature: none
    reads: [m0]
  ds_gws_sema_br:
    doc: Signals a global semaphore several times.
    format: ds
    number: { gfx6-7: 27, gfx8-9: 155, gfx10-11: 27 }
    signature: lds_address
    reads: [m0]
  ds_gws_sema_release_all:
    doc: Releases every wave that waits on a global semaphore.
    format: ds
    number: { gfx7: 24, gfx8-9: 152, gfx10-11: 24 }
    signature: none
    reads: [m0]
  ds_bvh_stack_rtn_b32:
    doc: Pushes four nodes on a ray's stack, and pops one.
    format: ds
    number: { gfx11: 173, gfx12: 224 }
    spelling: { gfx12: ds_bvh_stack_push4_pop1_rtn_b32 }
    signature: lds_stack
    dwords: { result: 1, nodes: 4 }
  ds_bvh_stack_push8_pop1_rtn_b32:
    doc: Pushes eight nodes on a ray's stack, and pops one.
    format: ds
    number: { gfx12: 225 }
    signature: lds_stack
    dwords: { result: 1, nodes: 8 }
  ds_bvh_stack_push8_pop2_rtn_b64:
    doc: Pushes eight nodes on a ray's stack, and pops two.
    format: ds
    number: { gfx12: 226 }
    signature: lds_stack
    dwords: { result: 2, nodes: 8 }
  ds_nop:
    doc: Does nothing.
    format: ds
    number: { gfx7+: 20 }
    signature: none
    behaviour: nop
