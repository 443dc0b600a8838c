# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# Packed 16-bit arithmetic, mixed precision, dot products and matrices.

defaults: { unit: valu }

families:
  second_fp8:
    doc: The 8-bit float format of the second operand.
    members: { fp8: {}, bf8: {} }

opcodes:
  v_pk_add_f16:
    doc: Adds each half.
    format: vop3p
    number: { gfx9+: 15 }
    signature: vector_binary
    type: f16x2
    meaning: a + b
    commutative: true
    packed: true
  v_pk_mul_f16:
    doc: Multiplies each half.
    format: vop3p
    number: { gfx9+: 16 }
    signature: vector_binary
    type: f16x2
    meaning: a * b
    commutative: true
    packed: true
  v_pk_fma_f16:
    doc: Multiplies and adds each half, rounding once.
    format: vop3p
    number: { gfx9+: 14 }
    signature: vector_ternary
    type: f16x2
    meaning: fusedMultiplyAdd(a, b, c, 16)
    commutative: true
    packed: true
    tied: v_pk_fmac_f16
  v_pk_fmac_f16:
    doc: Adds a product to each half of the destination.
    format: vop2
    number: { gfx10+: 60 }
    signature: vector_accumulate
    type: f16x2
    meaning: fusedMultiplyAdd(a, b, c, 16)
    commutative: true
    packed: true
    lacks: { gfx10: [vop3, sdwa], gfx11+: [vop3, dpp] }
  v_pk_{extreme}_f16:
    doc: The {extreme.word} of each half; a number wins over NaN.
    format: vop3p
    spelling: { gfx12: "v_pk_{extreme}_num_f16" }
    signature: vector_binary
    type: f16x2
    meaning: "{extreme.float}(a, b)"
    commutative: true
    packed: true
    members:
      v_pk_min_f16: { number: { gfx9-11: 17, gfx12: 27 } }
      v_pk_max_f16: { number: { gfx9-11: 18, gfx12: 28 } }
  v_pk_{extreme}imum_f16:
    doc: The {extreme.word} of each half; NaN wins.
    format: vop3p
    signature: vector_binary
    type: f16x2
    meaning: Math.{extreme}(a, b)
    commutative: true
    packed: true
    members:
      v_pk_minimum_f16: { number: { gfx12: 29 } }
      v_pk_maximum_f16: { number: { gfx12: 30 } }
  v_pk_add_{int16}:
    doc: Adds each half.
    format: vop3p
    signature: vector_binary
    type: "{int16}x2"
    meaning: a + b
    commutative: true
    packed: true
    saturates: true
    members:
      v_pk_add_i16: { number: { gfx9+: 2 } }
      v_pk_add_u16: { number: { gfx9+: 10 } }
  v_pk_sub_{int16}:
    doc: Subtracts each half.
    format: vop3p
    signature: vector_binary
    type: "{int16}x2"
    meaning: a - b
    packed: true
    saturates: true
    members:
      v_pk_sub_i16: { number: { gfx9+: 3 } }
      v_pk_sub_u16: { number: { gfx9+: 11 } }
  v_pk_mul_lo_u16:
    doc: Multiplies each half.
    format: vop3p
    number: { gfx9+: 1 }
    signature: vector_binary
    type: u16x2
    meaning: a * b
    commutative: true
    packed: true
  v_pk_mad_{int16}:
    doc: Multiplies and adds each half.
    format: vop3p
    signature: vector_ternary
    type: "{int16}x2"
    meaning: a * b + c
    commutative: true
    packed: true
    saturates: true
    members:
      v_pk_mad_i16: { number: { gfx9+: 0 } }
      v_pk_mad_u16: { number: { gfx9+: 9 } }
  v_pk_{extreme}_{int16}:
    doc: The {extreme.word} of each half.
    format: vop3p
    signature: vector_binary
    type: "{int16}x2"
    meaning: Math.{extreme}(a, b)
    commutative: true
    packed: true
    members:
      v_pk_min_i16: { number: { gfx9+: 8 } }
      v_pk_min_u16: { number: { gfx9+: 13 } }
      v_pk_max_i16: { number: { gfx9+: 7 } }
      v_pk_max_u16: { number: { gfx9+: 12 } }
  v_pk_lshlrev_b16:
    doc: Shifts each half of b left.
    format: vop3p
    number: { gfx9+: 4 }
    signature: vector_binary
    type: u16x2
    meaning: b << (a & 15)
    packed: true
  v_pk_lshrrev_b16:
    doc: Shifts each half of b right, filling with zeros.
    format: vop3p
    number: { gfx9+: 5 }
    signature: vector_binary
    type: u16x2
    meaning: b >>> (a & 15)
    packed: true
  v_pk_ashrrev_i16:
    doc: Shifts each half of b right, filling with the sign.
    format: vop3p
    number: { gfx9+: 6 }
    signature: vector_binary
    type: i16x2
    meaning: b >> (a & 15)
    packed: true
  v_fma_mix_f32:
    doc: Multiplies and adds floats or half floats, rounding once.
    format: vop3p
    number: { gfx9+: 32 }
    signature: vector_mixed
    type: f32
    meaning: fusedMultiplyAdd(a, b, c, 32)
    commutative: true
    feature: fma_mix
  v_fma_mixlo_f16:
    doc: Like v_fma_mix_f32, into the low half.
    format: vop3p
    number: { gfx9+: 33 }
    signature: vector_mixed
    type: f16
    meaning: Math.fround(fusedMultiplyAdd(a, b, c, 32))
    commutative: true
    half: low
    feature: fma_mix
  v_fma_mixhi_f16:
    doc: Like v_fma_mix_f32, into the high half.
    format: vop3p
    number: { gfx9+: 34 }
    signature: vector_mixed
    type: f16
    meaning: Math.fround(fusedMultiplyAdd(a, b, c, 32))
    commutative: true
    half: high
    feature: fma_mix
  v_mad_mix_f32:
    doc: Multiplies and adds floats or half floats, rounding twice.
    format: vop3p
    number: { gfx9: 32 }
    signature: vector_mixed
    type: f32
    meaning: unfusedMultiplyAdd(a, b, c, 32)
    commutative: true
    feature: mad_mix
  v_mad_mixlo_f16:
    doc: Like v_mad_mix_f32, into the low half.
    format: vop3p
    number: { gfx9: 33 }
    signature: vector_mixed
    type: f16
    meaning: unfusedMultiplyAdd(a, b, c, 32)
    commutative: true
    half: low
    feature: mad_mix
  v_mad_mixhi_f16:
    doc: Like v_mad_mix_f32, into the high half.
    format: vop3p
    number: { gfx9: 34 }
    signature: vector_mixed
    type: f16
    meaning: unfusedMultiplyAdd(a, b, c, 32)
    commutative: true
    half: high
    feature: mad_mix
  v_dot2_f32_f16:
    doc: Adds the dot product of two half floats to c.
    format: vop3p
    number: { gfx9: 35, gfx10+: 19 }
    signature: vector_ternary
    type: f16x2
    types: { result: f32, c: f32 }
    meaning: dotHalfFloats(a, b) + c
    commutative: true
    feature: dot_products
    tied: v_dot2c_f32_f16
  v_dot2c_f32_f16:
    doc: Adds the dot product of two half floats to the destination.
    format: vop2
    number: { gfx10-11: 2 }
    spelling: { gfx11: v_dot2acc_f32_f16 }
    signature: vector_accumulate
    type: f16x2
    types: { result: f32, old: f32 }
    meaning: dotHalfFloats(a, b) + c
    commutative: true
    feature: dot_products
    lacks: [vop3, sdwa, vop3_dpp]
  v_dot2_f16_f16:
    doc: Adds the dot product of two half floats to the half float c.
    format: vop3
    number: { gfx11+: 614 }
    signature: vector_ternary
    type: f16x2
    types: { result: f16, c: f16 }
    meaning: dotHalfFloats(a, b) + c
    commutative: true
  v_dot2_f32_bf16:
    doc: Adds the dot product of two bfloats to c.
    format: vop3p
    number: { gfx11+: 26 }
    signature: vector_ternary
    type: bf16x2
    types: { result: f32, c: f32 }
    meaning: dotBfloats(a, b) + c
    commutative: true
  v_dot2_bf16_bf16:
    doc: Adds the dot product of two bfloats to the bfloat c.
    format: vop3
    number: { gfx11+: 615 }
    signature: vector_ternary
    type: bf16x2
    types: { result: bf16, c: bf16 }
    commutative: true
  v_dot2_i32_i16:
    doc: Adds the dot product of two signed halves to c.
    format: vop3p
    number: { gfx9: 38, gfx10: 20 }
    signature: vector_ternary
    type: i16x2
    types: { result: i32, c: i32 }
    meaning: dotSigned(a, b, 16) + c
    commutative: true
    saturates: true
    feature: dot_products
  v_dot2_u32_u16:
    doc: Adds the dot product of two unsigned halves to c.
    format: vop3p
    number: { gfx9: 39, gfx10: 21 }
    signature: vector_ternary
    type: u16x2
    types: { result: u32, c: u32 }
    meaning: dotUnsigned(a, b, 16) + c
    commutative: true
    saturates: true
    feature: dot_products
  v_dot4_i32_i8:
    doc: Adds the dot product of four signed bytes to c.
    format: vop3p
    number: { gfx9: 40, gfx10: 22 }
    signature: vector_ternary
    type: i32
    meaning: dotSigned(a, b, 8) + c
    commutative: true
    saturates: true
    feature: dot_products
    tied: v_dot4c_i32_i8
  v_dot4c_i32_i8:
    doc: Adds the dot product of four signed bytes to the destination.
    format: vop2
    number: { gfx10: 13 }
    signature: vector_accumulate
    type: i32
    meaning: dotSigned(a, b, 8) + c
    commutative: true
    feature: dot_products
    lacks: [vop3, sdwa]
  v_dot4_u32_u8:
    doc: Adds the dot product of four unsigned bytes to c.
    format: vop3p
    number: { gfx9: 41, gfx10+: 23 }
    signature: vector_ternary
    type: u32
    meaning: dotUnsigned(a, b, 8) + c
    commutative: true
    saturates: true
    feature: dot_products
    lacks: [vop3_dpp]
  v_dot8_i32_i4:
    doc: Adds the dot product of eight signed nibbles to c.
    format: vop3p
    number: { gfx9: 42, gfx10: 24 }
    signature: vector_ternary
    type: i32
    meaning: dotSigned(a, b, 4) + c
    commutative: true
    saturates: true
    feature: dot_products
  v_dot8_u32_u4:
    doc: Adds the dot product of eight unsigned nibbles to c.
    format: vop3p
    number: { gfx9: 43, gfx10+: 25 }
    signature: vector_ternary
    type: u32
    meaning: dotUnsigned(a, b, 4) + c
    commutative: true
    saturates: true
    feature: dot_products
    lacks: [vop3_dpp]
  v_dot4_i32_iu8:
    doc: Adds the dot product of four bytes to c; neg says which operands are signed.
    format: vop3p
    number: { gfx11+: 22 }
    signature: vector_ternary
    type: i32
    meaning: dotIntegers(a, b, 8, neg) + c
    saturates: true
    lacks: [vop3_dpp]
  v_dot8_i32_iu4:
    doc: Adds the dot product of eight nibbles to c; neg says which operands are signed.
    format: vop3p
    number: { gfx11+: 24 }
    signature: vector_ternary
    type: i32
    meaning: dotIntegers(a, b, 4, neg) + c
    saturates: true
    lacks: [vop3_dpp]
  v_dot4_f32_{fp8}_{second_fp8}:
    doc: Adds the dot product of four 8-bit floats to c.
    format: vop3p
    signature: vector_ternary
    type: b32
    types: { result: f32, c: f32 }
    members:
      v_dot4_f32_fp8_fp8: { number: { gfx12: 38 } }
      v_dot4_f32_fp8_bf8: { number: { gfx12: 36 } }
      v_dot4_f32_bf8_fp8: { number: { gfx12: 37 } }
      v_dot4_f32_bf8_bf8: { number: { gfx12: 39 } }
  v_wmma_f32_16x16x16_f16:
    doc: Multiplies matrices of half floats, and adds floats.
    format: vop3p
    number: { gfx11+: 64 }
    signature: matrix
    dwords: { result: 8, a: 4, b: 4, c: 8 }
  v_wmma_f32_16x16x16_bf16:
    doc: Multiplies matrices of bfloats, and adds floats.
    format: vop3p
    number: { gfx11+: 65 }
    signature: matrix
    dwords: { result: 8, a: 4, b: 4, c: 8 }
  v_wmma_f16_16x16x16_f16:
    doc: Multiplies and adds matrices of half floats.
    format: vop3p
    number: { gfx11+: 66 }
    signature: matrix
    dwords: { gfx11: { result: 8, a: 4, b: 4, c: 8 }, gfx12: { result: 4, a: 4, b: 4, c: 4 } }
  v_wmma_bf16_16x16x16_bf16:
    doc: Multiplies and adds matrices of bfloats.
    format: vop3p
    number: { gfx11+: 67 }
    signature: matrix
    dwords: { gfx11: { result: 8, a: 4, b: 4, c: 8 }, gfx12: { result: 4, a: 4, b: 4, c: 4 } }
  v_wmma_i32_16x16x16_iu8:
    doc: Multiplies matrices of bytes, and adds words.
    format: vop3p
    number: { gfx11+: 68 }
    signature: matrix
    dwords: { result: 8, a: 2, b: 2, c: 8 }
  v_wmma_i32_16x16x16_iu4:
    doc: Multiplies matrices of nibbles, and adds words.
    format: vop3p
    number: { gfx11+: 69 }
    signature: matrix
    dwords: { result: 8, a: 1, b: 1, c: 8 }
  v_wmma_i32_16x16x32_iu4:
    doc: Multiplies wider matrices of nibbles, and adds words.
    format: vop3p
    number: { gfx12: 74 }
    signature: matrix
    dwords: { result: 8, a: 2, b: 2, c: 8 }
  v_wmma_f32_16x16x16_{fp8}_{second_fp8}:
    doc: Multiplies matrices of 8-bit floats, and adds floats.
    format: vop3p
    signature: matrix
    dwords: { result: 8, a: 2, b: 2, c: 8 }
    members:
      v_wmma_f32_16x16x16_fp8_fp8: { number: { gfx12: 70 } }
      v_wmma_f32_16x16x16_fp8_bf8: { number: { gfx12: 71 } }
      v_wmma_f32_16x16x16_bf8_fp8: { number: { gfx12: 72 } }
      v_wmma_f32_16x16x16_bf8_bf8: { number: { gfx12: 73 } }
  v_swmmac_f32_16x16x32_f16:
    doc: Accumulates a sparse product of half floats in floats.
    format: vop3p
    number: { gfx12: 80 }
    signature: sparse_matrix
    dwords: { result: 8, a: 4, b: 8 }
  v_swmmac_f32_16x16x32_bf16:
    doc: Accumulates a sparse product of bfloats in floats.
    format: vop3p
    number: { gfx12: 81 }
    signature: sparse_matrix
    dwords: { result: 8, a: 4, b: 8 }
  v_swmmac_f16_16x16x32_f16:
    doc: Accumulates a sparse product of half floats.
    format: vop3p
    number: { gfx12: 82 }
    signature: sparse_matrix
    dwords: { result: 4, a: 4, b: 8 }
  v_swmmac_bf16_16x16x32_bf16:
    doc: Accumulates a sparse product of bfloats.
    format: vop3p
    number: { gfx12: 83 }
    signature: sparse_matrix
    dwords: { result: 4, a: 4, b: 8 }
  v_swmmac_i32_16x16x32_iu8:
    doc: Accumulates a sparse product of bytes.
    format: vop3p
    number: { gfx12: 84 }
    signature: sparse_matrix
    dwords: { result: 8, a: 2, b: 4 }
  v_swmmac_i32_16x16x32_iu4:
    doc: Accumulates a sparse product of nibbles.
    format: vop3p
    number: { gfx12: 85 }
    signature: sparse_matrix
    dwords: { result: 8, a: 1, b: 2 }
  v_swmmac_i32_16x16x64_iu4:
    doc: Accumulates a wider sparse product of nibbles.
    format: vop3p
    number: { gfx12: 86 }
    signature: sparse_matrix
    dwords: { result: 8, a: 2, b: 4 }
  v_swmmac_f32_16x16x32_{fp8}_{second_fp8}:
    doc: Accumulates a sparse product of 8-bit floats.
    format: vop3p
    signature: sparse_matrix
    dwords: { result: 8, a: 2, b: 4 }
    members:
      v_swmmac_f32_16x16x32_fp8_fp8: { number: { gfx12: 87 } }
      v_swmmac_f32_16x16x32_fp8_bf8: { number: { gfx12: 88 } }
      v_swmmac_f32_16x16x32_bf8_fp8: { number: { gfx12: 89 } }
      v_swmmac_f32_16x16x32_bf8_bf8: { number: { gfx12: 90 } }
