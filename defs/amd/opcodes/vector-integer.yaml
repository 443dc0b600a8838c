# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# Vector integer arithmetic.

defaults: { unit: valu }

families:
  int:
    doc: Integers of 16 and 32 bits.
    members: { i16: {}, u16: {}, i32: {}, u32: {} }

opcodes:
  v_add_nc_u32:
    doc: Adds, with no carry out.
    format: vop2
    number: { gfx9: 52, gfx10+: 37 }
    spelling: { gfx9: v_add_u32 }
    signature: vector_binary
    type: u32
    meaning: a + b
    commutative: true
    saturates: true
  v_sub_nc_u32:
    doc: Subtracts, with no borrow out.
    format: vop2
    number: { gfx9: 53, gfx10+: 38 }
    spelling: { gfx9: v_sub_u32 }
    signature: vector_binary
    type: u32
    meaning: a - b
    saturates: true
    swapped: v_subrev_nc_u32
  v_subrev_nc_u32:
    doc: Subtracts the first operand from the second, with no borrow out.
    format: vop2
    number: { gfx9: 54, gfx10+: 39 }
    spelling: { gfx9: v_subrev_u32 }
    signature: vector_binary
    type: u32
    meaning: b - a
    saturates: true
    swapped: v_sub_nc_u32
  v_add_nc_i32:
    doc: Adds signed integers.
    format: vop3
    number: { gfx9: 668, gfx10: 895, gfx11+: 806 }
    spelling: { gfx9: v_add_i32 }
    signature: vector_binary
    type: i32
    meaning: a + b
    commutative: true
    saturates: true
  v_sub_nc_i32:
    doc: Subtracts signed integers.
    format: vop3
    number: { gfx9: 669, gfx10: 886, gfx11+: 805 }
    spelling: { gfx9: v_sub_i32 }
    signature: vector_binary
    type: i32
    meaning: a - b
    saturates: true
  v_add_nc_{int16}:
    doc: Adds.
    format: vop3
    spelling: { gfx8-9: "v_add_{int16}" }
    signature: vector_binary
    type: "{int16}"
    meaning: a + b
    commutative: true
    saturates: true
    members:
      v_add_nc_i16: { number: { gfx9: 670, gfx10+: 781 } }
      v_add_nc_u16: { format: { gfx8-9: vop2, gfx10+: vop3 }, number: { gfx8-9: 38, gfx10+: 771 } }
  v_sub_nc_{int16}:
    doc: Subtracts.
    format: vop3
    spelling: { gfx8-9: "v_sub_{int16}" }
    signature: vector_binary
    type: "{int16}"
    meaning: a - b
    saturates: true
    members:
      v_sub_nc_i16: { number: { gfx9: 671, gfx10+: 782 } }
      v_sub_nc_u16: { format: { gfx8-9: vop2, gfx10+: vop3 }, number: { gfx8-9: 39, gfx10+: 772 } }
  v_subrev_u16:
    doc: Subtracts the first operand from the second.
    format: vop2
    number: { gfx8-9: 40 }
    signature: vector_binary
    type: u16
    meaning: b - a
    saturates: true
    swapped: v_sub_nc_u16
  v_add_co_u32:
    doc: Adds, with a carry out.
    format: { gfx6-9: vop2, gfx10+: vop3 }
    number: { gfx6-7: 37, gfx8-9: 25, gfx10: 783, gfx11+: 768 }
    spelling: { gfx6-7: v_add_i32, gfx8: v_add_u32 }
    signature: carry_out
    type: u32
    meaning: a + b
    carry: a + b > 0xffffffff
    commutative: true
    saturates: true
  v_sub_co_u32:
    doc: Subtracts, with a borrow out.
    format: { gfx6-9: vop2, gfx10+: vop3 }
    number: { gfx6-7: 38, gfx8-9: 26, gfx10: 784, gfx11+: 769 }
    spelling: { gfx6-7: v_sub_i32, gfx8: v_sub_u32 }
    signature: carry_out
    type: u32
    meaning: a - b
    carry: b > a
    saturates: true
    swapped: v_subrev_co_u32
  v_subrev_co_u32:
    doc: Subtracts the first operand from the second, with a borrow out.
    format: { gfx6-9: vop2, gfx10+: vop3 }
    number: { gfx6-7: 39, gfx8-9: 27, gfx10: 793, gfx11+: 770 }
    spelling: { gfx6-7: v_subrev_i32, gfx8: v_subrev_u32 }
    signature: carry_out
    type: u32
    meaning: b - a
    carry: a > b
    saturates: true
    swapped: v_sub_co_u32
  v_add_co_ci_u32:
    doc: Adds, with a carry in and out.
    format: vop2
    number: { gfx6-7: 40, gfx8-9: 28, gfx10: 40, gfx11+: 32 }
    spelling: { gfx6-8: v_addc_u32, gfx9: v_addc_co_u32 }
    signature: carry_in_out
    type: u32
    meaning: a + b + c
    carry: a + b + c > 0xffffffff
    commutative: true
    saturates: true
  v_sub_co_ci_u32:
    doc: Subtracts, with a borrow in and out.
    format: vop2
    number: { gfx6-7: 41, gfx8-9: 29, gfx10: 41, gfx11+: 33 }
    spelling: { gfx6-8: v_subb_u32, gfx9: v_subb_co_u32 }
    signature: carry_in_out
    type: u32
    meaning: a - b - c
    carry: b + c > a
    saturates: true
    swapped: v_subrev_co_ci_u32
  v_subrev_co_ci_u32:
    doc: Subtracts the first operand from the second, with a borrow in and out.
    format: vop2
    number: { gfx6-7: 42, gfx8-9: 30, gfx10: 42, gfx11+: 34 }
    spelling: { gfx6-8: v_subbrev_u32, gfx9: v_subbrev_co_u32 }
    signature: carry_in_out
    type: u32
    meaning: b - a - c
    carry: a + c > b
    saturates: true
    swapped: v_sub_co_ci_u32
  v_add3_u32:
    doc: Adds three operands.
    format: vop3
    number: { gfx9: 511, gfx10: 877, gfx11+: 597 }
    signature: vector_ternary
    type: u32
    meaning: a + b + c
    commutative: true
  v_lshl_add_u32:
    doc: Shifts left, then adds.
    format: vop3
    number: { gfx9: 509, gfx10: 838, gfx11+: 582 }
    signature: vector_ternary
    type: u32
    meaning: (a << b) + c
  v_add_lshl_u32:
    doc: Adds, then shifts left.
    format: vop3
    number: { gfx9: 510, gfx10: 839, gfx11+: 583 }
    signature: vector_ternary
    type: u32
    meaning: (a + b) << c
    commutative: true
  v_xad_u32:
    doc: Takes the exclusive or, then adds.
    format: vop3
    number: { gfx9: 499, gfx10: 837, gfx11+: 581 }
    signature: vector_ternary
    type: u32
    meaning: (a ^ b) + c
    commutative: true
  v_mul_lo_u16:
    doc: The low 16 bits of the product.
    format: { gfx8-9: vop2, gfx10+: vop3 }
    number: { gfx8-9: 41, gfx10+: 773 }
    signature: vector_binary
    type: u16
    meaning: a * b
    commutative: true
  v_mul_lo_{int32}:
    doc: The low word of the product.
    format: vop3
    signature: vector_binary
    type: "{int32}"
    meaning: Math.imul(a, b)
    commutative: true
    lacks: [vop3_dpp]
    members:
      v_mul_lo_i32: { number: { gfx6-7: 363, gfx10.1: 363 } }
      v_mul_lo_u32: { number: { gfx6-7: 361, gfx8-9: 645, gfx10: 361, gfx11+: 812 } }
  v_mul_hi_u32:
    doc: The high word of the unsigned product.
    format: vop3
    number: { gfx6-7: 362, gfx8-9: 646, gfx10: 362, gfx11+: 813 }
    signature: vector_binary
    type: u32
    meaning: mulHighUnsigned(a, b)
    commutative: true
    lacks: [vop3_dpp]
  v_mul_hi_i32:
    doc: The high word of the signed product.
    format: vop3
    number: { gfx6-7: 364, gfx8-9: 647, gfx10: 364, gfx11+: 814 }
    signature: vector_binary
    type: i32
    meaning: mulHighSigned(a, b)
    commutative: true
    lacks: [vop3_dpp]
  v_mul_u32_u24:
    doc: Multiplies unsigned 24-bit integers.
    format: vop2
    number: { gfx6-7: 11, gfx8-9: 8, gfx10+: 11 }
    signature: vector_binary
    type: u32
    meaning: zeroExtend(a, 24) * zeroExtend(b, 24)
    commutative: true
    saturates: true
  v_mul_i32_i24:
    doc: Multiplies signed 24-bit integers.
    format: vop2
    number: { gfx6-7: 9, gfx8-9: 6, gfx10+: 9 }
    signature: vector_binary
    type: i32
    meaning: signExtend(a, 24) * signExtend(b, 24)
    commutative: true
    saturates: true
  v_mul_hi_u32_u24:
    doc: The high word of an unsigned 24-bit product.
    format: vop2
    number: { gfx6-7: 12, gfx8-9: 9, gfx10+: 12 }
    signature: vector_binary
    type: u32
    meaning: mulHighUnsigned(zeroExtend(a, 24), zeroExtend(b, 24))
    commutative: true
  v_mul_hi_i32_i24:
    doc: The high word of a signed 24-bit product.
    format: vop2
    number: { gfx6-7: 10, gfx8-9: 7, gfx10+: 10 }
    signature: vector_binary
    type: i32
    meaning: mulHighSigned(signExtend(a, 24), signExtend(b, 24))
    commutative: true
  v_mad_u32_u24:
    doc: Multiplies unsigned 24-bit integers, and adds.
    format: vop3
    number: { gfx6-7: 323, gfx8-9: 451, gfx10: 323, gfx11+: 523 }
    signature: vector_ternary
    type: u32
    meaning: zeroExtend(a, 24) * zeroExtend(b, 24) + c
    commutative: true
    saturates: true
  v_mad_i32_i24:
    doc: Multiplies signed 24-bit integers, and adds.
    format: vop3
    number: { gfx6-7: 322, gfx8-9: 450, gfx10: 322, gfx11+: 522 }
    signature: vector_ternary
    type: i32
    meaning: signExtend(a, 24) * signExtend(b, 24) + c
    commutative: true
    saturates: true
  v_mad_{int16}:
    doc: Multiplies and adds.
    format: vop3
    signature: vector_ternary
    type: "{int16}"
    meaning: a * b + c
    commutative: true
    saturates: true
    members:
      v_mad_i16: { number: { gfx8: 492, gfx9: 517, gfx10: 862, gfx11+: 595 } }
      v_mad_u16: { number: { gfx8: 491, gfx9: 516, gfx10: 832, gfx11+: 577 } }
  v_mad_legacy_{int16}:
    doc: Multiplies and adds, and clears the high half.
    format: vop3
    signature: vector_ternary
    type: "{int16}"
    meaning: a * b + c
    commutative: true
    saturates: true
    clearsHighHalf: true
    members:
      v_mad_legacy_i16: { number: { gfx9: 492 } }
      v_mad_legacy_u16: { number: { gfx9: 491 } }
  v_mad_u32_u16:
    doc: Multiplies unsigned 16-bit integers, and adds a word.
    format: vop3
    number: { gfx9: 497, gfx10: 883, gfx11+: 601 }
    signature: vector_ternary
    type: u16
    types: { result: u32, c: u32 }
    meaning: a * b + c
    commutative: true
    saturates: true
  v_mad_i32_i16:
    doc: Multiplies signed 16-bit integers, and adds a word.
    format: vop3
    number: { gfx9: 498, gfx10: 885, gfx11+: 602 }
    signature: vector_ternary
    type: i16
    types: { result: i32, c: i32 }
    meaning: a * b + c
    commutative: true
    saturates: true
  v_mad_u64_u32:
    doc: Multiplies unsigned words, and adds 64 bits.
    format: vop3
    number: { gfx7: 374, gfx8-9: 488, gfx10: 374, gfx11+: 766 }
    spelling: { gfx12: v_mad_co_u64_u32 }
    signature: ternary_carry_out
    type: u32
    types: { result: u64, c: u64 }
    meaning: BigInt(a) * BigInt(b) + c
    carry: result < c
    commutative: true
    saturates: true
  v_mad_i64_i32:
    doc: Multiplies signed words, and adds 64 bits; the carry is bit 64.
    format: vop3
    number: { gfx7: 375, gfx8-9: 489, gfx10: 375, gfx11+: 767 }
    spelling: { gfx12: v_mad_co_i64_i32 }
    signature: ternary_carry_out
    type: i32
    types: { result: i64, c: i64 }
    meaning: BigInt(a) * BigInt(b) + c
    carry: BigInt(a) * BigInt(b) + c < 0n
    commutative: true
    saturates: true
  v_{extreme}_{int}:
    doc: The {extreme.word} operand.
    format: { gfx8-9: vop2, gfx10+: vop3 }
    signature: vector_binary
    type: "{int}"
    meaning: Math.{extreme}(a, b)
    commutative: true
    members:
      v_min_i16: { number: { gfx8-9: 50, gfx10+: 780 } }
      v_min_u16: { number: { gfx8-9: 49, gfx10+: 779 } }
      v_min_i32: { format: vop2, number: { gfx6-7: 17, gfx8-9: 12, gfx10+: 17 } }
      v_min_u32: { format: vop2, number: { gfx6-7: 19, gfx8-9: 14, gfx10+: 19 } }
      v_max_i16: { number: { gfx8-9: 48, gfx10+: 778 } }
      v_max_u16: { number: { gfx8-9: 47, gfx10+: 777 } }
      v_max_i32: { format: vop2, number: { gfx6-7: 18, gfx8-9: 13, gfx10+: 18 } }
      v_max_u32: { format: vop2, number: { gfx6-7: 20, gfx8-9: 15, gfx10+: 20 } }
  v_{extreme}3_{int}:
    doc: The {extreme.superlative} operand.
    format: vop3
    signature: vector_ternary
    type: "{int}"
    meaning: Math.{extreme}(a, b, c)
    commutative: true
    members:
      v_min3_i16: { number: { gfx9: 501, gfx10: 850, gfx11+: 586 } }
      v_min3_u16: { number: { gfx9: 502, gfx10: 851, gfx11+: 587 } }
      v_min3_i32: { number: { gfx6-7: 338, gfx8-9: 465, gfx10: 338, gfx11+: 538 } }
      v_min3_u32: { number: { gfx6-7: 339, gfx8-9: 466, gfx10: 339, gfx11+: 539 } }
      v_max3_i16: { number: { gfx9: 504, gfx10: 853, gfx11+: 589 } }
      v_max3_u16: { number: { gfx9: 505, gfx10: 854, gfx11+: 590 } }
      v_max3_i32: { number: { gfx6-7: 341, gfx8-9: 468, gfx10: 341, gfx11+: 541 } }
      v_max3_u32: { number: { gfx6-7: 342, gfx8-9: 469, gfx10: 342, gfx11+: 542 } }
  v_med3_{int}:
    doc: The middle operand.
    format: vop3
    signature: vector_ternary
    type: "{int}"
    meaning: medianNumber(a, b, c)
    commutative: true
    members:
      v_med3_i16: { number: { gfx9: 507, gfx10: 856, gfx11+: 592 } }
      v_med3_u16: { number: { gfx9: 508, gfx10: 857, gfx11+: 593 } }
      v_med3_i32: { number: { gfx6-7: 344, gfx8-9: 471, gfx10: 344, gfx11+: 544 } }
      v_med3_u32: { number: { gfx6-7: 345, gfx8-9: 472, gfx10: 345, gfx11+: 545 } }
  v_minmax_{int32}:
    doc: The minimum of two operands, then the maximum with the third.
    format: vop3
    signature: vector_ternary
    type: "{int32}"
    meaning: Math.max(Math.min(a, b), c)
    commutative: true
    members:
      v_minmax_i32: { number: { gfx11+: 613 } }
      v_minmax_u32: { number: { gfx11+: 611 } }
  v_maxmin_{int32}:
    doc: The maximum of two operands, then the minimum with the third.
    format: vop3
    signature: vector_ternary
    type: "{int32}"
    meaning: Math.min(Math.max(a, b), c)
    commutative: true
    members:
      v_maxmin_i32: { number: { gfx11+: 612 } }
      v_maxmin_u32: { number: { gfx11+: 610 } }
  v_lerp_u8:
    doc: Averages each pair of bytes, rounding up where c's byte is odd.
    format: vop3
    number: { gfx6-7: 333, gfx8-9: 461, gfx10: 333, gfx11+: 533 }
    signature: vector_ternary
    type: b32
    meaning: averageBytes(a, b, c)
    commutative: true
  v_sad_u8:
    doc: Adds the absolute differences of four bytes to c.
    format: vop3
    number: { gfx6-7: 346, gfx8-9: 473, gfx10: 346, gfx11+: 546 }
    signature: vector_ternary
    type: u32
    meaning: sumOfDifferences(a, b, 8) + c
    commutative: true
    saturates: true
  v_sad_hi_u8:
    doc: Adds the absolute differences of four bytes to the high half of c.
    format: vop3
    number: { gfx6-7: 347, gfx8-9: 474, gfx10: 347, gfx11+: 547 }
    signature: vector_ternary
    type: u32
    meaning: sumOfDifferences(a, b, 8) * 0x10000 + c
    commutative: true
    saturates: true
  v_sad_u16:
    doc: Adds the absolute differences of two halves to c.
    format: vop3
    number: { gfx6-7: 348, gfx8-9: 475, gfx10: 348, gfx11+: 548 }
    signature: vector_ternary
    type: u32
    meaning: sumOfDifferences(a, b, 16) + c
    commutative: true
    saturates: true
  v_sad_u32:
    doc: Adds an absolute difference to c.
    format: vop3
    number: { gfx6-7: 349, gfx8-9: 476, gfx10: 349, gfx11+: 549 }
    signature: vector_ternary
    type: u32
    meaning: Math.abs(a - b) + c
    commutative: true
    saturates: true
  v_msad_u8:
    doc: Like v_sad_u8, skipping the bytes where b is zero.
    format: vop3
    number: { gfx6-7: 369, gfx8-9: 484, gfx10: 369, gfx11+: 569 }
    signature: vector_ternary
    type: u32
    meaning: maskedSumOfDifferences(a, b) + c
    saturates: true
  v_qsad_pk_u16_u8:
    doc: Four v_sad_u8 at successive byte offsets, in 16 bits each.
    format: vop3
    number: { gfx7: 370, gfx8-9: 485, gfx10: 370, gfx11+: 570 }
    signature: vector_ternary
    type: b64
    types: { b: b32 }
  v_mqsad_pk_u16_u8:
    doc: Four v_msad_u8 at successive byte offsets, in 16 bits each.
    format: vop3
    number: { gfx6-7: 371, gfx8-9: 486, gfx10: 371, gfx11+: 571 }
    signature: vector_ternary
    type: b64
    types: { b: b32 }
  v_mqsad_u32_u8:
    doc: Four v_msad_u8 at successive byte offsets, in a word each.
    format: vop3
    number: { gfx7: 373, gfx8-9: 487, gfx10: 373, gfx11+: 573 }
    signature: quad_difference
