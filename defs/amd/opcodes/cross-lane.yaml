# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# Instructions that move data between lanes.

defaults: { unit: valu }

opcodes:
  v_readfirstlane_b32:
    doc: Copies the lowest active lane to an SGPR.
    format: vop1
    number: 2
    signature: read_first_lane
    type: b32
    behaviour: read_first_lane
    lacks: [vop3]
  v_readlane_b32:
    doc: Copies one lane, active or not, to an SGPR.
    format: { gfx6-7: vop2, gfx8+: vop3 }
    number: { gfx6-7: 1, gfx8-9: 649, gfx10+: 864 }
    signature: read_lane
    type: b32
    behaviour: read_lane
    ignoresExec: true
    lacks: [vop3]
  v_writelane_b32:
    doc: Writes a scalar to one lane, active or not.
    format: { gfx6-7: vop2, gfx8+: vop3 }
    number: { gfx6-7: 2, gfx8-9: 650, gfx10+: 865 }
    signature: write_lane
    type: b32
    behaviour: write_lane
    ignoresExec: true
    lacks: [vop3]
  v_mbcnt_lo_u32_b32:
    doc: Adds to b the bits of a that stand for lower lanes, among lanes 0 to 31.
    format: { gfx6-7: vop2, gfx8+: vop3 }
    number: { gfx6-7: 35, gfx8-9: 652, gfx10: 869, gfx11+: 799 }
    signature: vector_binary
    type: u32
    behaviour: count_lanes_low
  v_mbcnt_hi_u32_b32:
    doc: Adds to b the bits of a that stand for lower lanes, among lanes 32 to 63.
    format: { gfx6-7: vop2, gfx8+: vop3 }
    number: { gfx6-7: 36, gfx8-9: 653, gfx10: 870, gfx11+: 800 }
    signature: vector_binary
    type: u32
    behaviour: count_lanes_high
  v_permlane16_b32:
    doc: Gathers within each row of 16 lanes; inactive lanes keep their value.
    format: vop3
    number: { gfx10: 887, gfx11+: 603 }
    signature: permute
    type: b32
    behaviour: permute_row
  v_permlanex16_b32:
    doc: Gathers from the neighbouring row of 16 lanes; inactive lanes keep their value.
    format: vop3
    number: { gfx10: 888, gfx11+: 604 }
    signature: permute
    type: b32
    behaviour: permute_cross_row
  v_permlane16_var_b32:
    doc: Gathers within each row of 16 lanes, by a lane number in each lane.
    format: vop3
    number: { gfx12: 783 }
    signature: permute_variable
    type: b32
    lacks: [vop3_dpp]
  v_permlanex16_var_b32:
    doc: Gathers from the neighbouring row, by a lane number in each lane.
    format: vop3
    number: { gfx12: 784 }
    signature: permute_variable
    type: b32
    lacks: [vop3_dpp]
  v_permlane64_b32:
    doc: Swaps the halves of a wave64.
    format: vop1
    number: { gfx11+: 103 }
    signature: register_move
    type: b32
    behaviour: permute_halves
    lacks: [vop3, dpp, vop3_dpp]
  ds_swizzle_b32:
    doc: Gathers within each 32 lanes by a fixed pattern.
    format: ds
    number: { gfx6-7: 53, gfx8-9: 61, gfx10+: 53 }
    signature: lds_swizzle
    unit: lds
    behaviour: swizzle
  ds_permute_b32:
    doc: Sends data to the lane at a byte address.
    format: ds
    number: { gfx8-9: 62, gfx10+: 178 }
    signature: lds_permute
    unit: lds
    behaviour: permute_forward
  ds_bpermute_b32:
    doc: Fetches data from the lane at a byte address.
    format: ds
    number: { gfx8-9: 63, gfx10+: 179 }
    signature: lds_permute
    unit: lds
    behaviour: permute_backward
  ds_bpermute_fi_b32:
    doc: Like ds_bpermute_b32, but may read inactive lanes.
    format: ds
    number: { gfx12: 205 }
    signature: lds_permute
    unit: lds
