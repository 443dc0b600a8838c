# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# Scalar integer arithmetic and moves.

defaults: { unit: salu }

families:
  shift_amount:
    doc: The constant shift of s_lshl*_add_u32.
    members:
      "1": { offset: { gfx9+: 0 } }
      "2": { offset: { gfx9+: 1 } }
      "3": { offset: { gfx9+: 2 } }
      "4": { offset: { gfx9+: 3 } }

opcodes:
  s_mov_{width}:
    doc: Copies.
    format: sop1
    number: { gfx6-7: 3, gfx8-9: 0, gfx10: 3, gfx11+: 0 }
    signature: scalar_unary
    type: "{width}"
    meaning: a
  s_cmov_{width}:
    doc: Copies if scc is set.
    format: sop1
    number: { gfx6-7: 5, gfx8-9: 2, gfx10: 5, gfx11+: 2 }
    signature: scalar_update
    type: "{width}"
    meaning: "scc ? a : b"
  s_movk_i32:
    doc: Loads a sign-extended 16-bit constant.
    format: sopk
    number: 0
    signature: constant_move
    type: i32
    meaning: a
  s_cmovk_i32:
    doc: Loads a sign-extended 16-bit constant if scc is set.
    format: sopk
    number: { gfx6-7: 2, gfx8-9: 1, gfx10+: 2 }
    signature: constant_update
    type: i32
    meaning: "scc ? a : b"
  s_cselect_{width}:
    doc: Picks an operand by scc.
    format: sop2
    number: { gfx6-10: 10, gfx11+: 48 }
    signature: scalar_binary
    type: "{width}"
    meaning: "scc ? a : b"
  s_add_u32:
    doc: Adds; scc is the carry.
    format: sop2
    number: 0
    spelling: { gfx12: s_add_co_u32 }
    signature: scalar_binary
    type: u32
    meaning: a + b
    scc: a + b > 0xffffffff
    commutative: true
  s_sub_u32:
    doc: Subtracts; scc is the borrow.
    format: sop2
    number: 1
    spelling: { gfx12: s_sub_co_u32 }
    signature: scalar_binary
    type: u32
    meaning: a - b
    scc: b > a
  s_add_i32:
    doc: Adds; scc is the signed overflow.
    format: sop2
    number: 2
    spelling: { gfx12: s_add_co_i32 }
    signature: scalar_binary
    type: i32
    meaning: a + b
    scc: result !== a + b
    commutative: true
  s_sub_i32:
    doc: Subtracts; scc is the signed overflow.
    format: sop2
    number: 3
    spelling: { gfx12: s_sub_co_i32 }
    signature: scalar_binary
    type: i32
    meaning: a - b
    scc: result !== a - b
  s_addc_u32:
    doc: Adds with the carry in scc.
    format: sop2
    number: 4
    spelling: { gfx12: s_add_co_ci_u32 }
    signature: scalar_binary
    type: u32
    meaning: a + b + scc
    scc: a + b + scc > 0xffffffff
    commutative: true
  s_subb_u32:
    doc: Subtracts with the borrow in scc.
    format: sop2
    number: 5
    spelling: { gfx12: s_sub_co_ci_u32 }
    signature: scalar_binary
    type: u32
    meaning: a - b - scc
    scc: b + scc > a
  s_addk_i32:
    doc: Adds a 16-bit constant; scc is the signed overflow.
    format: sopk
    number: { gfx6-7: 15, gfx8-9: 14, gfx10+: 15 }
    spelling: { gfx12: s_addk_co_i32 }
    signature: constant_update
    type: i32
    meaning: a + b
    scc: result !== a + b
  s_add_nc_u64:
    doc: Adds, with no carry out.
    format: sop2
    number: { gfx12: 83 }
    signature: scalar_binary
    type: u64
    meaning: a + b
    commutative: true
  s_sub_nc_u64:
    doc: Subtracts, with no borrow out.
    format: sop2
    number: { gfx12: 84 }
    signature: scalar_binary
    type: u64
    meaning: a - b
  s_lshl{shift_amount}_add_u32:
    doc: Shifts left by {shift_amount} and adds; scc is the overflow.
    format: sop2
    number: { gfx9-10: 46, gfx11+: 14 }
    signature: scalar_binary
    type: u32
    meaning: (a << {shift_amount}) + b
    scc: a * 2 ** {shift_amount} + b > 0xffffffff
  s_mul_i32:
    doc: The low word of the product.
    format: sop2
    number: { gfx6-7: 38, gfx8-9: 36, gfx10: 38, gfx11+: 44 }
    signature: scalar_binary
    type: i32
    meaning: Math.imul(a, b)
    commutative: true
  s_mulk_i32:
    doc: Multiplies by a 16-bit constant.
    format: sopk
    number: { gfx6-7: 16, gfx8-9: 15, gfx10+: 16 }
    signature: constant_update
    type: i32
    meaning: Math.imul(a, b)
  s_mul_hi_u32:
    doc: The high word of the unsigned product.
    format: sop2
    number: { gfx9: 44, gfx10: 53, gfx11+: 45 }
    signature: scalar_binary
    type: u32
    meaning: mulHighUnsigned(a, b)
    commutative: true
  s_mul_hi_i32:
    doc: The high word of the signed product.
    format: sop2
    number: { gfx9: 45, gfx10: 54, gfx11+: 46 }
    signature: scalar_binary
    type: i32
    meaning: mulHighSigned(a, b)
    commutative: true
  s_mul_u64:
    doc: The low 64 bits of the product.
    format: sop2
    number: { gfx12: 85 }
    signature: scalar_binary
    type: u64
    meaning: a * b
    commutative: true
  s_min_{int32}:
    doc: The smaller operand; scc says that it is the first.
    format: sop2
    number: { gfx6-10: 6, gfx11+: 18 }
    signature: scalar_binary
    type: "{int32}"
    meaning: Math.min(a, b)
    scc: a < b
  s_max_{int32}:
    doc: The larger operand; scc says that it is the first.
    format: sop2
    number: { gfx6-10: 8, gfx11+: 20 }
    signature: scalar_binary
    type: "{int32}"
    meaning: Math.max(a, b)
    scc: a > b
  s_abs_i32:
    doc: The absolute value.
    format: sop1
    number: { gfx6-7: 52, gfx8-9: 48, gfx10: 52, gfx11+: 21 }
    signature: scalar_unary
    type: i32
    meaning: Math.abs(a)
    scc: result !== 0
  s_absdiff_i32:
    doc: The absolute value of the wrapped difference.
    format: sop2
    number: { gfx6-7: 44, gfx8-9: 42, gfx10: 44, gfx11+: 6 }
    signature: scalar_binary
    type: i32
    meaning: Math.abs((a - b) | 0)
    scc: result !== 0
    commutative: true
  s_sext_i32_i8:
    doc: Sign-extends a byte.
    format: sop1
    number: { gfx6-7: 25, gfx8-9: 22, gfx10: 25, gfx11+: 14 }
    signature: scalar_unary
    type: i32
    meaning: signExtend(a, 8)
  s_sext_i32_i16:
    doc: Sign-extends 16 bits.
    format: sop1
    number: { gfx6-7: 26, gfx8-9: 23, gfx10: 26, gfx11+: 15 }
    signature: scalar_unary
    type: i32
    meaning: signExtend(a, 16)
  s_movrels_{width}:
    doc: Copies from the SGPR that lies M0 above the source.
    format: sop1
    number: { gfx6-7: 46, gfx8-9: 42, gfx10: 46, gfx11+: 64 }
    signature: scalar_unary
    type: "{width}"
    meaning: a
    behaviour: move_relative_source
    reads: [m0]
  s_movreld_{width}:
    doc: Copies to the SGPR that lies M0 above the destination.
    format: sop1
    number: { gfx6-7: 48, gfx8-9: 44, gfx10: 48, gfx11+: 66 }
    signature: scalar_unary
    type: "{width}"
    meaning: a
    behaviour: move_relative_destination
    reads: [m0]
  s_movrelsd_2_b32:
    doc: Copies between SGPRs offset by the two halves of M0.
    format: sop1
    number: { gfx10: 73, gfx11+: 68 }
    signature: scalar_unary
    type: b32
    reads: [m0]
