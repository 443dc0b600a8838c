# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# Vector float arithmetic.

defaults: { unit: valu }

opcodes:
  v_add_{float}:
    doc: Adds.
    format: vop2
    signature: vector_binary
    type: "{float}"
    meaning: a + b
    commutative: true
    members:
      v_add_f16: { number: { gfx8-9: 31, gfx10+: 50 } }
      v_add_f32: { number: { gfx6-7: 3, gfx8-9: 1, gfx10+: 3 } }
      v_add_f64:
        format: { gfx6-11: vop3, gfx12: vop2 }
        number: { gfx6-7: 356, gfx8-9: 640, gfx10: 356, gfx11: 807, gfx12: 2 }
  v_sub_{float}:
    doc: Subtracts.
    format: vop2
    signature: vector_binary
    type: "{float}"
    meaning: a - b
    swapped: v_subrev_{float}
    members:
      v_sub_f16: { number: { gfx8-9: 32, gfx10+: 51 } }
      v_sub_f32: { number: { gfx6-7: 4, gfx8-9: 2, gfx10+: 4 } }
  v_subrev_{float}:
    doc: Subtracts the first operand from the second.
    format: vop2
    signature: vector_binary
    type: "{float}"
    meaning: b - a
    swapped: v_sub_{float}
    members:
      v_subrev_f16: { number: { gfx8-9: 33, gfx10+: 52 } }
      v_subrev_f32: { number: { gfx6-7: 5, gfx8-9: 3, gfx10+: 5 } }
  v_mul_{float}:
    doc: Multiplies.
    format: vop2
    signature: vector_binary
    type: "{float}"
    meaning: a * b
    commutative: true
    members:
      v_mul_f16: { number: { gfx8-9: 34, gfx10+: 53 } }
      v_mul_f32: { number: { gfx6-7: 8, gfx8-9: 5, gfx10+: 8 } }
      v_mul_f64:
        format: { gfx6-11: vop3, gfx12: vop2 }
        number: { gfx6-7: 357, gfx8-9: 641, gfx10: 357, gfx11: 808, gfx12: 6 }
  v_mul_legacy_f32:
    doc: Multiplies; zero times anything is zero.
    format: vop2
    number: { gfx6-7: 7, gfx8-9: 4, gfx10+: 7 }
    spelling: { gfx11+: v_mul_dx9_zero_f32 }
    signature: vector_binary
    type: f32
    meaning: legacyMultiply(a, b)
    commutative: true
  v_mullit_f32:
    doc: Multiplies, with the special cases of fixed-function lighting.
    format: vop3
    number: { gfx6-7: 336, gfx10: 336, gfx11+: 536 }
    signature: vector_ternary
    type: f32
  v_fma_f16:
    doc: Multiplies and adds, rounding once.
    format: vop3
    number: { gfx8: 494, gfx9: 518, gfx10: 843, gfx11+: 584 }
    signature: vector_ternary
    type: f16
    meaning: fusedMultiplyAdd(a, b, c, 16)
    commutative: true
    tied: v_fmac_f16
    literalAddend: v_fmaak_f16
    literalFactor: v_fmamk_f16
  v_fma_f32:
    doc: Multiplies and adds, rounding once.
    format: vop3
    number: { gfx6-7: 331, gfx8-9: 459, gfx10: 331, gfx11+: 531 }
    signature: vector_ternary
    type: f32
    meaning: fusedMultiplyAdd(a, b, c, 32)
    commutative: true
    tied: v_fmac_f32
    literalAddend: v_fmaak_f32
    literalFactor: v_fmamk_f32
  v_fma_f64:
    doc: Multiplies and adds, rounding once.
    format: vop3
    number: { gfx6-7: 332, gfx8-9: 460, gfx10: 332, gfx11+: 532 }
    signature: vector_ternary
    type: f64
    meaning: fusedMultiplyAdd(a, b, c, 64)
    commutative: true
  v_fmac_f16:
    doc: Adds a product to the destination, rounding once.
    format: vop2
    number: { gfx10+: 54 }
    signature: vector_accumulate
    type: f16
    meaning: fusedMultiplyAdd(a, b, c, 16)
    commutative: true
    lacks: [sdwa]
  v_fmac_f32:
    doc: Adds a product to the destination, rounding once.
    format: vop2
    number: { gfx9: 59, gfx10+: 43 }
    signature: vector_accumulate
    type: f32
    meaning: fusedMultiplyAdd(a, b, c, 32)
    commutative: true
    feature: deep_learning
    lacks: [sdwa]
  v_fmaak_{float}:
    doc: A product plus a literal, rounded once.
    format: vop2
    signature: vector_literal_addend
    type: "{float}"
    meaning: fusedMultiplyAdd(a, b, c, {float.bits})
    commutative: true
    members:
      v_fmaak_f16: { number: { gfx10+: 56 } }
      v_fmaak_f32: { number: { gfx10+: 45 } }
  v_fmamk_{float}:
    doc: A product with a literal, plus c, rounded once.
    format: vop2
    signature: vector_literal_factor
    type: "{float}"
    meaning: fusedMultiplyAdd(a, b, c, {float.bits})
    members:
      v_fmamk_f16: { number: { gfx10+: 55 } }
      v_fmamk_f32: { number: { gfx10+: 44 } }
  v_fma_legacy_f16:
    doc: Like v_fma_f16, but clears the high half.
    format: vop3
    number: { gfx9: 494 }
    signature: vector_ternary
    type: f16
    meaning: fusedMultiplyAdd(a, b, c, 16)
    commutative: true
    clearsHighHalf: true
  v_fma_legacy_f32:
    doc: Like v_fma_f32, but zero times anything is zero.
    format: vop3
    number: { gfx10.3: 320, gfx11+: 521 }
    spelling: { gfx11+: v_fma_dx9_zero_f32 }
    signature: vector_ternary
    type: f32
    meaning: "a === 0 || b === 0 ? c + 0 : fusedMultiplyAdd(a, b, c, 32)"
    commutative: true
    tied: v_fmac_legacy_f32
    lacks: [vop3_dpp]
  v_fmac_legacy_f32:
    doc: Like v_fmac_f32, but zero times anything is zero.
    format: vop2
    number: { gfx10.3-11: 6 }
    spelling: { gfx11: v_fmac_dx9_zero_f32 }
    signature: vector_accumulate
    type: f32
    meaning: "a === 0 || b === 0 ? c + 0 : fusedMultiplyAdd(a, b, c, 32)"
    commutative: true
    lacks: [dpp, sdwa, vop3_dpp]
  v_mad_{float}:
    doc: Multiplies and adds, rounding twice and flushing denormals.
    format: vop3
    signature: vector_ternary
    type: "{float}"
    meaning: unfusedMultiplyAdd(a, b, c, {float.bits})
    commutative: true
    tied: v_mac_{float}
    literalAddend: v_madak_{float}
    literalFactor: v_madmk_{float}
    members:
      v_mad_f16: { number: { gfx8: 490, gfx9: 515 } }
      v_mad_f32: { number: { gfx6-7: 321, gfx8-9: 449, gfx10.1: 321 } }
  v_mac_{float}:
    doc: Adds a product to the destination, rounding twice and flushing denormals.
    format: vop2
    signature: vector_accumulate
    type: "{float}"
    meaning: unfusedMultiplyAdd(a, b, c, {float.bits})
    commutative: true
    lacks: { gfx9+: [sdwa] }
    members:
      v_mac_f16: { number: { gfx8-9: 35 } }
      v_mac_f32: { number: { gfx6-7: 31, gfx8-9: 22, gfx10.1: 31 } }
  v_madak_{float}:
    doc: A product plus a literal, rounding twice and flushing denormals.
    format: vop2
    signature: vector_literal_addend
    type: "{float}"
    meaning: unfusedMultiplyAdd(a, b, c, {float.bits})
    commutative: true
    members:
      v_madak_f16: { number: { gfx8-9: 37 } }
      v_madak_f32: { number: { gfx6-7: 33, gfx8-9: 24, gfx10.1: 33 } }
  v_madmk_{float}:
    doc: A product with a literal, plus c, rounding twice and flushing denormals.
    format: vop2
    signature: vector_literal_factor
    type: "{float}"
    meaning: unfusedMultiplyAdd(a, b, c, {float.bits})
    members:
      v_madmk_f16: { number: { gfx8-9: 36 } }
      v_madmk_f32: { number: { gfx6-7: 32, gfx8-9: 23, gfx10.1: 32 } }
  v_mad_legacy_f16:
    doc: Like v_mad_f16, but clears the high half.
    format: vop3
    number: { gfx9: 490 }
    signature: vector_ternary
    type: f16
    meaning: unfusedMultiplyAdd(a, b, c, 16)
    commutative: true
    clearsHighHalf: true
  v_mad_legacy_f32:
    doc: Like v_mad_f32, but zero times anything is zero.
    format: vop3
    number: { gfx6-7: 320, gfx8-9: 448, gfx10.1: 320 }
    signature: vector_ternary
    type: f32
    meaning: unfusedMultiplyAdd(legacyMultiply(a, b), 1, c, 32)
    commutative: true
    tied: v_mac_legacy_f32
  v_mac_legacy_f32:
    doc: Like v_mac_f32, but zero times anything is zero.
    format: vop2
    number: { gfx6-7: 6, gfx10.1: 6 }
    signature: vector_accumulate
    type: f32
    meaning: unfusedMultiplyAdd(legacyMultiply(a, b), 1, c, 32)
    commutative: true
    lacks: [dpp, sdwa]
  v_{extreme}_{float}:
    doc: The {extreme.word} operand; a number wins over NaN.
    format: vop2
    spelling: { gfx12: "v_{extreme}_num_{float}" }
    signature: vector_binary
    type: "{float}"
    meaning: "{extreme.float}(a, b)"
    commutative: true
    members:
      v_min_f16: { number: { gfx8-9: 46, gfx10-11: 58, gfx12: 48 } }
      v_min_f32: { number: { gfx6-7: 15, gfx8-9: 10, gfx10-11: 15, gfx12: 21 } }
      v_min_f64:
        format: { gfx6-11: vop3, gfx12: vop2 }
        number: { gfx6-7: 358, gfx8-9: 642, gfx10: 358, gfx11: 809, gfx12: 13 }
      v_max_f16: { number: { gfx8-9: 45, gfx10-11: 57, gfx12: 49 } }
      v_max_f32: { number: { gfx6-7: 16, gfx8-9: 11, gfx10-11: 16, gfx12: 22 } }
      v_max_f64:
        format: { gfx6-11: vop3, gfx12: vop2 }
        number: { gfx6-7: 359, gfx8-9: 643, gfx10: 359, gfx11: 810, gfx12: 14 }
  v_{extreme}3_{float}:
    doc: The {extreme.superlative} operand; a number wins over NaN.
    format: vop3
    spelling: { gfx12: "v_{extreme}3_num_{float}" }
    signature: vector_ternary
    type: "{float}"
    meaning: "{extreme.float}({extreme.float}(a, b), c)"
    commutative: true
    members:
      v_min3_f16: { number: { gfx9: 500, gfx10: 849, gfx11: 585, gfx12: 555 } }
      v_min3_f32: { number: { gfx6-7: 337, gfx8-9: 464, gfx10: 337, gfx11: 537, gfx12: 553 } }
      v_max3_f16: { number: { gfx9: 503, gfx10: 852, gfx11: 588, gfx12: 556 } }
      v_max3_f32: { number: { gfx6-7: 340, gfx8-9: 467, gfx10: 340, gfx11: 540, gfx12: 554 } }
  v_med3_{float}:
    doc: The middle operand; the smallest if any is NaN.
    format: vop3
    spelling: { gfx12: "v_med3_num_{float}" }
    signature: vector_ternary
    type: "{float}"
    meaning: medianNumber(a, b, c)
    commutative: true
    members:
      v_med3_f16: { number: { gfx9: 506, gfx10: 855, gfx11: 591, gfx12: 562 } }
      v_med3_f32: { number: { gfx6-7: 343, gfx8-9: 470, gfx10: 343, gfx11: 543, gfx12: 561 } }
  v_minmax_{float}:
    doc: The minimum of two operands, then the maximum with the third.
    format: vop3
    spelling: { gfx12: "v_minmax_num_{float}" }
    signature: vector_ternary
    type: "{float}"
    meaning: maxNumber(minNumber(a, b), c)
    commutative: true
    members:
      v_minmax_f16: { number: { gfx11: 609, gfx12: 618 } }
      v_minmax_f32: { number: { gfx11: 607, gfx12: 616 } }
  v_maxmin_{float}:
    doc: The maximum of two operands, then the minimum with the third.
    format: vop3
    spelling: { gfx12: "v_maxmin_num_{float}" }
    signature: vector_ternary
    type: "{float}"
    meaning: minNumber(maxNumber(a, b), c)
    commutative: true
    members:
      v_maxmin_f16: { number: { gfx11: 608, gfx12: 619 } }
      v_maxmin_f32: { number: { gfx11: 606, gfx12: 617 } }
  v_{extreme}imum_{float}:
    doc: The {extreme.word} operand; NaN wins.
    format: vop3
    signature: vector_binary
    type: "{float}"
    meaning: Math.{extreme}(a, b)
    commutative: true
    members:
      v_minimum_f16: { number: { gfx12: 871 } }
      v_minimum_f32: { number: { gfx12: 869 } }
      v_minimum_f64: { number: { gfx12: 833 } }
      v_maximum_f16: { number: { gfx12: 872 } }
      v_maximum_f32: { number: { gfx12: 870 } }
      v_maximum_f64: { number: { gfx12: 834 } }
  v_{extreme}imum3_{float}:
    doc: The {extreme.superlative} operand; NaN wins.
    format: vop3
    signature: vector_ternary
    type: "{float}"
    meaning: Math.{extreme}(a, b, c)
    commutative: true
    members:
      v_minimum3_f16: { number: { gfx12: 559 } }
      v_minimum3_f32: { number: { gfx12: 557 } }
      v_maximum3_f16: { number: { gfx12: 560 } }
      v_maximum3_f32: { number: { gfx12: 558 } }
  v_minimummaximum_{float}:
    doc: The minimum of two operands, then the maximum with the third; NaN wins.
    format: vop3
    signature: vector_ternary
    type: "{float}"
    meaning: Math.max(Math.min(a, b), c)
    commutative: true
    members:
      v_minimummaximum_f16: { number: { gfx12: 622 } }
      v_minimummaximum_f32: { number: { gfx12: 620 } }
  v_maximumminimum_{float}:
    doc: The maximum of two operands, then the minimum with the third; NaN wins.
    format: vop3
    signature: vector_ternary
    type: "{float}"
    meaning: Math.min(Math.max(a, b), c)
    commutative: true
    members:
      v_maximumminimum_f16: { number: { gfx12: 623 } }
      v_maximumminimum_f32: { number: { gfx12: 621 } }
  v_min_legacy_f32:
    doc: The smaller operand; b if either is NaN.
    format: vop2
    number: { gfx6-7: 13 }
    signature: vector_binary
    type: f32
    meaning: "a < b ? a : b"
  v_max_legacy_f32:
    doc: The larger operand; b if either is NaN.
    format: vop2
    number: { gfx6-7: 14 }
    signature: vector_binary
    type: f32
    meaning: "a >= b ? a : b"
  v_floor_{float}:
    doc: Rounds down.
    format: vop1
    signature: vector_unary
    type: "{float}"
    meaning: Math.floor(a)
    members:
      v_floor_f16: { number: { gfx8-9: 68, gfx10+: 91 } }
      v_floor_f32: { number: { gfx6-7: 36, gfx8-9: 31, gfx10+: 36 } }
      v_floor_f64: { number: { gfx7+: 26 } }
  v_ceil_{float}:
    doc: Rounds up.
    format: vop1
    signature: vector_unary
    type: "{float}"
    meaning: Math.ceil(a)
    members:
      v_ceil_f16: { number: { gfx8-9: 69, gfx10+: 92 } }
      v_ceil_f32: { number: { gfx6-7: 34, gfx8-9: 29, gfx10+: 34 } }
      v_ceil_f64: { number: { gfx7+: 24 } }
  v_trunc_{float}:
    doc: Rounds towards zero.
    format: vop1
    signature: vector_unary
    type: "{float}"
    meaning: Math.trunc(a)
    members:
      v_trunc_f16: { number: { gfx8-9: 70, gfx10+: 93 } }
      v_trunc_f32: { number: { gfx6-7: 33, gfx8-9: 28, gfx10+: 33 } }
      v_trunc_f64: { number: { gfx7+: 23 } }
  v_rndne_{float}:
    doc: Rounds to the nearest integer, ties to even.
    format: vop1
    signature: vector_unary
    type: "{float}"
    meaning: roundEven(a)
    members:
      v_rndne_f16: { number: { gfx8-9: 71, gfx10+: 94 } }
      v_rndne_f32: { number: { gfx6-7: 35, gfx8-9: 30, gfx10+: 35 } }
      v_rndne_f64: { number: { gfx7+: 25 } }
  v_fract_{float}:
    doc: The part above the floor.
    format: vop1
    signature: vector_unary
    type: "{float}"
    meaning: fract(a, {float.bits})
    members:
      v_fract_f16: { number: { gfx8-9: 72, gfx10+: 95 } }
      v_fract_f32: { number: { gfx6-7: 32, gfx8-9: 27, gfx10+: 32 } }
      v_fract_f64: { number: { gfx6-7: 62, gfx8-9: 50, gfx10+: 62 } }
  v_ldexp_f16:
    doc: Scales by a power of two.
    format: vop2
    number: { gfx8-9: 51, gfx10+: 59 }
    signature: vector_binary
    type: f16
    types: { b: i16 }
    meaning: ldexp(a, b)
  v_ldexp_f32:
    doc: Scales by a power of two.
    format: { gfx6-7: vop2, gfx8+: vop3 }
    number: { gfx6-7: 43, gfx8-9: 648, gfx10: 866, gfx11+: 796 }
    signature: vector_binary
    type: f32
    types: { b: i32 }
    meaning: ldexp(a, b)
  v_ldexp_f64:
    doc: Scales by a power of two.
    format: vop3
    number: { gfx6-7: 360, gfx8-9: 644, gfx10: 360, gfx11+: 811 }
    signature: vector_binary
    type: f64
    types: { b: i32 }
    meaning: ldexp(a, b)
  v_frexp_mant_{float}:
    doc: The significand, from 0.5 to 1.
    format: vop1
    signature: vector_unary
    type: "{float}"
    meaning: frexpSignificand(a)
    members:
      v_frexp_mant_f16: { number: { gfx8-9: 66, gfx10+: 89 } }
      v_frexp_mant_f32: { number: { gfx6-7: 64, gfx8-9: 52, gfx10+: 64 } }
      v_frexp_mant_f64: { number: { gfx6-7: 61, gfx8-9: 49, gfx10+: 61 } }
  v_frexp_exp_i32_{float}:
    doc: The exponent that goes with the significand.
    format: vop1
    signature: vector_unary
    type: "{float}"
    types: { result: i32 }
    meaning: frexpExponent(a)
    members:
      v_frexp_exp_i32_f32: { number: { gfx6-7: 63, gfx8-9: 51, gfx10+: 63 } }
      v_frexp_exp_i32_f64: { number: { gfx6-7: 60, gfx8-9: 48, gfx10+: 60 } }
  v_frexp_exp_i16_f16:
    doc: The exponent that goes with the significand.
    format: vop1
    number: { gfx8-9: 67, gfx10+: 90 }
    signature: vector_unary
    type: f16
    types: { result: i16 }
    meaning: frexpExponent(a)
  v_div_scale_{float}:
    doc: Scales a, which is the denominator b or the numerator c, so that dividing them loses nothing.
    format: vop3
    signature: ternary_carry_out
    type: "{float}"
    meaning: divideScale(a, b, c, {float.bits})
    carry: divideScaleFlag(b, c, {float.bits})
    lacks: [vop3_dpp]
    members:
      v_div_scale_f32: { number: { gfx6-7: 365, gfx8-9: 480, gfx10: 365, gfx11+: 764 } }
      v_div_scale_f64: { number: { gfx6-7: 366, gfx8-9: 481, gfx10: 366, gfx11+: 765 } }
  v_div_fmas_{float}:
    doc: The last multiply-add of a division, undoing the scaling where vcc is set.
    format: vop3
    signature: ternary_with_vcc
    type: "{float}"
    meaning: divideMultiplyAdd(a, b, c, d, {float.bits})
    commutative: true
    lacks: [vop3_dpp]
    members:
      v_div_fmas_f32: { number: { gfx6-7: 367, gfx8-9: 482, gfx10: 367, gfx11+: 567 } }
      v_div_fmas_f64: { number: { gfx6-7: 368, gfx8-9: 483, gfx10: 368, gfx11+: 568 } }
  v_div_fixup_{float}:
    doc: Gives the quotient a of c / b its sign and special cases.
    format: vop3
    signature: vector_ternary
    type: "{float}"
    meaning: divideFixup(a, b, c)
    members:
      v_div_fixup_f16: { number: { gfx8: 495, gfx9: 519, gfx10: 863, gfx11+: 596 } }
      v_div_fixup_f32: { number: { gfx6-7: 351, gfx8-9: 478, gfx10: 351, gfx11+: 551 }, lacks: [vop3_dpp] }
      v_div_fixup_f64: { number: { gfx6-7: 352, gfx8-9: 479, gfx10: 352, gfx11+: 552 } }
  v_div_fixup_legacy_f16:
    doc: Like v_div_fixup_f16, but clears the high half.
    format: vop3
    number: { gfx9: 495 }
    signature: vector_ternary
    type: f16
    meaning: divideFixup(a, b, c)
    clearsHighHalf: true
  v_trig_preop_f64:
    doc: The bth 53 bits of 2/pi that matter when reducing the angle a.
    format: vop3
    number: { gfx6-7: 372, gfx8-9: 658, gfx10: 372, gfx11+: 815 }
    signature: vector_binary
    type: f64
    types: { b: u32 }
    meaning: twoOverPiSegment(a, b)
  v_cubeid_f32:
    doc: The cube face that a direction points at.
    format: vop3
    number: { gfx6-7: 324, gfx8-9: 452, gfx10: 324, gfx11+: 524 }
    signature: vector_ternary
    type: f32
    meaning: cubeFaceIndex(a, b, c)
  v_cubesc_f32:
    doc: The direction's horizontal coordinate on its face.
    format: vop3
    number: { gfx6-7: 325, gfx8-9: 453, gfx10: 325, gfx11+: 525 }
    signature: vector_ternary
    type: f32
    meaning: cubeFaceS(a, b, c)
  v_cubetc_f32:
    doc: The direction's vertical coordinate on its face.
    format: vop3
    number: { gfx6-7: 326, gfx8-9: 454, gfx10: 326, gfx11+: 526 }
    signature: vector_ternary
    type: f32
    meaning: cubeFaceT(a, b, c)
  v_cubema_f32:
    doc: Twice the direction's largest component.
    format: vop3
    number: { gfx6-7: 327, gfx8-9: 455, gfx10: 327, gfx11+: 527 }
    signature: vector_ternary
    type: f32
    meaning: 2 * cubeMajorAxis(a, b, c)
