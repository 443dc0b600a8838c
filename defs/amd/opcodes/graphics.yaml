# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# Interpolation and export.

defaults: { unit: interpolation }

opcodes:
  v_interp_p1_f32:
    doc: The first step of interpolation, with barycentric i.
    format: vintrp
    number: { gfx6-10: 0 }
    signature: interpolate
    type: f32
    behaviour: interpolate_p1
    reads: [m0]
  v_interp_p2_f32:
    doc: The second step of interpolation, with barycentric j.
    format: vintrp
    number: { gfx6-10: 1 }
    signature: interpolate_update
    type: f32
    behaviour: interpolate_p2
    reads: [m0]
  v_interp_mov_f32:
    doc: Reads one of an attribute's parameters.
    format: vintrp
    number: { gfx6-10: 2 }
    signature: interpolate_move
    type: f32
    behaviour: interpolate_move
    reads: [m0]
  v_interp_p1ll_f16:
    doc: The first step of interpolating a 16-bit attribute.
    format: vop3
    number: { gfx8-9: 628, gfx10: 834 }
    signature: interpolate
    type: f32
    reads: [m0]
  v_interp_p1lv_f16:
    doc: Like v_interp_p1ll_f16, with P0 in a register.
    format: vop3
    number: { gfx8-9: 629, gfx10: 835 }
    signature: interpolate_binary
    type: f32
    types: { b: f16x2 }
    reads: [m0]
  v_interp_p2_f16:
    doc: The second step of interpolating a 16-bit attribute.
    format: vop3
    number: { gfx8: 630, gfx9: 631, gfx10: 858 }
    signature: interpolate_binary
    type: f32
    types: { result: f16 }
    reads: [m0]
  v_interp_p2_legacy_f16:
    doc: Like v_interp_p2_f16, but clears the high half.
    format: vop3
    number: { gfx9: 630 }
    signature: interpolate_binary
    type: f32
    types: { result: f16 }
    reads: [m0]
    clearsHighHalf: true
  lds_param_load:
    doc: Loads an attribute's three parameters into each quad.
    format: ldsdir
    number: { gfx11+: 0 }
    spelling: { gfx12: ds_param_load }
    signature: load_parameter
    type: b32
    behaviour: load_parameter
    reads: [m0]
  lds_direct_load:
    doc: Gives every lane the LDS value that M0 names.
    format: ldsdir
    number: { gfx11+: 1 }
    spelling: { gfx12: ds_direct_load }
    signature: vector_result
    type: b32
    reads: [m0]
  v_interp_p10_f32:
    doc: P10 from a's quad times b, plus P0 from c's quad.
    format: vinterp
    number: { gfx11+: 0 }
    signature: interpolate_registers
    type: f32
    unit: valu
    behaviour: interpolate_p10
  v_interp_p20_f32:
    doc: P20 from a's quad times b, plus c.
    format: vinterp
    number: { gfx11+: 1 }
    spelling: v_interp_p2_f32
    signature: interpolate_registers
    type: f32
    unit: valu
    behaviour: interpolate_p20
  v_interp_p10_f16_f32:
    doc: Like v_interp_p10_f32, for a 16-bit attribute.
    format: vinterp
    number: { gfx11+: 2 }
    signature: interpolate_registers
    type: f16
    types: { result: f32, b: f32 }
    unit: valu
    behaviour: interpolate_p10
  v_interp_p2_f16_f32:
    doc: Like v_interp_p2_f32, for a 16-bit attribute.
    format: vinterp
    number: { gfx11+: 3 }
    signature: interpolate_registers
    type: f16
    types: { b: f32, c: f32 }
    unit: valu
    behaviour: interpolate_p20
  v_interp_p10_rtz_f16_f32:
    doc: Like v_interp_p10_f16_f32, rounding towards zero.
    format: vinterp
    number: { gfx11+: 4 }
    signature: interpolate_registers
    type: f16
    types: { result: f32, b: f32 }
    unit: valu
  v_interp_p2_rtz_f16_f32:
    doc: Like v_interp_p2_f16_f32, rounding towards zero.
    format: vinterp
    number: { gfx11+: 5 }
    signature: interpolate_registers
    type: f16
    types: { b: f32, c: f32 }
    unit: valu
  exp:
    doc: Sends a colour, depth, position or parameter to fixed-function hardware.
    format: exp
    number: 0
    spelling: { gfx12: export }
    signature: export
    unit: export
    behaviour: export
