# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# Vector moves, logic, shifts and bit fields.

defaults: { unit: valu }

opcodes:
  v_nop:
    doc: Does nothing.
    format: vop1
    number: 0
    signature: none
    behaviour: nop
    has: { gfx8-10: [dpp] }
  v_pipeflush:
    doc: Flushes the vector unit's destination cache.
    format: vop1
    number: { gfx10+: 27 }
    signature: none
    behaviour: nop
  v_clrexcp:
    doc: Clears the wave's exception state.
    format: vop1
    number: { gfx6-7: 65, gfx8-9: 53, gfx10: 65 }
    signature: none
    behaviour: nop
  v_illegal:
    doc: Raises an illegal-instruction exception.
    format: vop2
    number: { gfx10+: 0 }
    signature: none
    behaviour: illegal
    lacks: [vop3]
  v_mov_b32:
    doc: Copies.
    format: vop1
    number: 1
    signature: vector_unary
    type: b32
    meaning: a
  v_mov_b16:
    doc: Copies 16 bits.
    format: vop1
    number: { gfx11: 28 }
    signature: vector_unary
    type: b16
    meaning: a
  v_cndmask_b32:
    doc: Picks b in the mask's lanes, and a in the others.
    format: vop2
    number: { gfx6-9: 0, gfx10+: 1 }
    signature: select
    type: b32
    meaning: "c ? b : a"
    signModifiers: true
  v_cndmask_b16:
    doc: Picks b in the mask's lanes, and a in the others.
    format: vop3
    number: { gfx11+: 605 }
    signature: select
    type: b16
    meaning: "c ? b : a"
    signModifiers: true
  v_swap_b32:
    doc: Exchanges two VGPRs.
    format: vop1
    number: { gfx9: 81, gfx10+: 101 }
    signature: register_move
    type: b32
    behaviour: swap
    lacks: [vop3, dpp, sdwa, vop3_dpp]
  v_swap_b16:
    doc: Exchanges two VGPR halves.
    format: vop1
    number: { gfx11: 102 }
    signature: register_move
    type: b16
    behaviour: swap
    lacks: [vop3, dpp, vop3_dpp]
  v_swaprel_b32:
    doc: Exchanges two VGPRs offset by the two halves of M0.
    format: vop1
    number: { gfx10+: 104 }
    signature: register_move
    type: b32
    reads: [m0]
    lacks: [vop3, dpp, sdwa, vop3_dpp]
  v_movrels_b32:
    doc: Copies from the VGPR that lies M0 above the source.
    format: vop1
    number: { gfx6-7: 67, gfx8: 55, gfx10+: 67 }
    signature: register_move
    type: b32
    meaning: a
    behaviour: move_relative_source
    reads: [m0]
    lacks: { gfx8: [dpp, sdwa] }
  v_movreld_b32:
    doc: Copies to the VGPR that lies M0 above the destination.
    format: vop1
    number: { gfx6-7: 66, gfx8: 54, gfx10+: 66 }
    signature: vector_unary
    type: b32
    meaning: a
    behaviour: move_relative_destination
    reads: [m0]
    lacks: { gfx8: [dpp, sdwa] }
  v_movrelsd_b32:
    doc: Copies between VGPRs that are both offset by M0.
    format: vop1
    number: { gfx6-7: 68, gfx8: 56, gfx10+: 68 }
    signature: register_move
    type: b32
    meaning: a
    behaviour: move_relative_both
    reads: [m0]
    lacks: { gfx8: [dpp, sdwa] }
  v_movrelsd_2_b32:
    doc: Copies between VGPRs offset by the two halves of M0.
    format: vop1
    number: { gfx10+: 72 }
    signature: register_move
    type: b32
    reads: [m0]
  v_and_b32:
    doc: Bitwise and.
    format: vop2
    number: { gfx6-7: 27, gfx8-9: 19, gfx10+: 27 }
    signature: vector_binary
    type: b32
    meaning: a & b
    commutative: true
  v_or_b32:
    doc: Bitwise or.
    format: vop2
    number: { gfx6-7: 28, gfx8-9: 20, gfx10+: 28 }
    signature: vector_binary
    type: b32
    meaning: a | b
    commutative: true
  v_xor_b32:
    doc: Bitwise exclusive or.
    format: vop2
    number: { gfx6-7: 29, gfx8-9: 21, gfx10+: 29 }
    signature: vector_binary
    type: b32
    meaning: a ^ b
    commutative: true
  v_xnor_b32:
    doc: Bitwise equivalence.
    format: vop2
    number: { gfx9: 61, gfx10+: 30 }
    signature: vector_binary
    type: b32
    meaning: ~(a ^ b)
    commutative: true
    feature: deep_learning
  v_not_b32:
    doc: Inverts every bit.
    format: vop1
    number: { gfx6-7: 55, gfx8-9: 43, gfx10+: 55 }
    signature: vector_unary
    type: b32
    meaning: ~a
  v_and_b16:
    doc: Bitwise and.
    format: vop3
    number: { gfx11+: 866 }
    signature: vector_binary
    type: b16
    meaning: a & b
    commutative: true
  v_or_b16:
    doc: Bitwise or.
    format: vop3
    number: { gfx11+: 867 }
    signature: vector_binary
    type: b16
    meaning: a | b
    commutative: true
  v_xor_b16:
    doc: Bitwise exclusive or.
    format: vop3
    number: { gfx11+: 868 }
    signature: vector_binary
    type: b16
    meaning: a ^ b
    commutative: true
  v_not_b16:
    doc: Inverts every bit.
    format: vop1
    number: { gfx11+: 105 }
    signature: vector_unary
    type: b16
    meaning: ~a
  v_or3_b32:
    doc: Bitwise or of three operands.
    format: vop3
    number: { gfx9: 514, gfx10: 882, gfx11+: 600 }
    signature: vector_ternary
    type: b32
    meaning: a | b | c
    commutative: true
  v_xor3_b32:
    doc: Bitwise exclusive or of three operands.
    format: vop3
    number: { gfx10: 376, gfx11+: 576 }
    signature: vector_ternary
    type: b32
    meaning: a ^ b ^ c
    commutative: true
  v_and_or_b32:
    doc: Bitwise and, then or.
    format: vop3
    number: { gfx9: 513, gfx10: 881, gfx11+: 599 }
    signature: vector_ternary
    type: b32
    meaning: (a & b) | c
    commutative: true
  v_lshl_or_b32:
    doc: Shifts left, then takes the bitwise or.
    format: vop3
    number: { gfx9: 512, gfx10: 879, gfx11+: 598 }
    signature: vector_ternary
    type: b32
    meaning: (a << b) | c
  v_lshlrev_b16:
    doc: Shifts b left by a.
    format: { gfx8-9: vop2, gfx10+: vop3 }
    number: { gfx8-9: 42, gfx10: 788, gfx11+: 824 }
    signature: vector_binary
    type: b16
    meaning: b << (a & 15)
  v_lshrrev_b16:
    doc: Shifts b right by a, filling with zeros.
    format: { gfx8-9: vop2, gfx10+: vop3 }
    number: { gfx8-9: 43, gfx10: 775, gfx11+: 825 }
    signature: vector_binary
    type: b16
    meaning: b >>> (a & 15)
  v_ashrrev_i16:
    doc: Shifts b right by a, filling with the sign.
    format: { gfx8-9: vop2, gfx10+: vop3 }
    number: { gfx8-9: 44, gfx10: 776, gfx11+: 826 }
    signature: vector_binary
    type: i16
    meaning: b >> (a & 15)
  v_lshlrev_b32:
    doc: Shifts b left by a.
    format: vop2
    number: { gfx6-7: 26, gfx8-9: 18, gfx10: 26, gfx11+: 24 }
    signature: vector_binary
    type: b32
    meaning: b << a
    swapped: v_lshl_b32
  v_lshrrev_b32:
    doc: Shifts b right by a, filling with zeros.
    format: vop2
    number: { gfx6-7: 22, gfx8-9: 16, gfx10: 22, gfx11+: 25 }
    signature: vector_binary
    type: b32
    meaning: b >>> a
    swapped: v_lshr_b32
  v_ashrrev_i32:
    doc: Shifts b right by a, filling with the sign.
    format: vop2
    number: { gfx6-7: 24, gfx8-9: 17, gfx10: 24, gfx11+: 26 }
    signature: vector_binary
    type: i32
    meaning: b >> a
    swapped: v_ashr_i32
  v_lshlrev_b64:
    doc: Shifts b left by a.
    format: { gfx8-11: vop3, gfx12: vop2 }
    number: { gfx8-9: 655, gfx10: 767, gfx11: 828, gfx12: 31 }
    signature: vector_binary
    type: b64
    types: { a: u32 }
    meaning: b << BigInt(a & 63)
  v_lshrrev_b64:
    doc: Shifts b right by a, filling with zeros.
    format: vop3
    number: { gfx8-9: 656, gfx10: 768, gfx11+: 829 }
    signature: vector_binary
    type: b64
    types: { a: u32 }
    meaning: b >> BigInt(a & 63)
  v_ashrrev_i64:
    doc: Shifts b right by a, filling with the sign.
    format: vop3
    number: { gfx8-9: 657, gfx10: 769, gfx11+: 830 }
    signature: vector_binary
    type: i64
    types: { a: u32 }
    meaning: b >> BigInt(a & 63)
  v_lshl_b32:
    doc: Shifts left.
    format: vop2
    number: { gfx6-7: 25 }
    signature: vector_binary
    type: b32
    meaning: a << b
    swapped: v_lshlrev_b32
  v_lshr_b32:
    doc: Shifts right, filling with zeros.
    format: vop2
    number: { gfx6-7: 21 }
    signature: vector_binary
    type: b32
    meaning: a >>> b
    swapped: v_lshrrev_b32
  v_ashr_i32:
    doc: Shifts right, filling with the sign.
    format: vop2
    number: { gfx6-7: 23 }
    signature: vector_binary
    type: i32
    meaning: a >> b
    swapped: v_ashrrev_i32
  v_lshl_b64:
    doc: Shifts left.
    format: vop3
    number: { gfx6-7: 353 }
    signature: vector_binary
    type: b64
    types: { b: u32 }
    meaning: a << BigInt(b & 63)
  v_lshr_b64:
    doc: Shifts right, filling with zeros.
    format: vop3
    number: { gfx6-7: 354 }
    signature: vector_binary
    type: b64
    types: { b: u32 }
    meaning: a >> BigInt(b & 63)
  v_ashr_i64:
    doc: Shifts right, filling with the sign.
    format: vop3
    number: { gfx6-7: 355 }
    signature: vector_binary
    type: i64
    types: { b: u32 }
    meaning: a >> BigInt(b & 63)
  v_alignbit_b32:
    doc: Shifts the 64 bits a:b right by c bits.
    format: vop3
    number: { gfx6-7: 334, gfx8-9: 462, gfx10: 334, gfx11+: 534 }
    signature: vector_ternary
    type: b32
    types: { c: u16 }
    meaning: funnelShiftRight(a, b, c & 31)
  v_alignbyte_b32:
    doc: Shifts the 64 bits a:b right by c bytes.
    format: vop3
    number: { gfx6-7: 335, gfx8-9: 463, gfx10: 335, gfx11+: 535 }
    signature: vector_ternary
    type: b32
    types: { c: u16 }
    meaning: funnelShiftRight(a, b, (c & 3) * 8)
  v_bfe_u32:
    doc: Extracts c bits from bit b.
    format: vop3
    number: { gfx6-7: 328, gfx8-9: 456, gfx10: 328, gfx11+: 528 }
    signature: vector_ternary
    type: u32
    meaning: extractUnsigned(a, b & 31, c & 31)
  v_bfe_i32:
    doc: Extracts c bits from bit b, and sign-extends them.
    format: vop3
    number: { gfx6-7: 329, gfx8-9: 457, gfx10: 329, gfx11+: 529 }
    signature: vector_ternary
    type: i32
    meaning: extractSigned(a, b & 31, c & 31)
  v_bfi_b32:
    doc: Takes b's bits where a is set, and c's elsewhere.
    format: vop3
    number: { gfx6-7: 330, gfx8-9: 458, gfx10: 330, gfx11+: 530 }
    signature: vector_ternary
    type: b32
    meaning: (a & b) | (~a & c)
  v_bfm_b32:
    doc: A mask of a bits, starting at bit b.
    format: { gfx6-7: vop2, gfx8+: vop3 }
    number: { gfx6-7: 30, gfx8-9: 659, gfx10: 867, gfx11+: 797 }
    signature: vector_binary
    type: b32
    meaning: ((1 << a) - 1) << b
  v_bfrev_b32:
    doc: Reverses the bits.
    format: vop1
    number: { gfx6-7: 56, gfx8-9: 44, gfx10+: 56 }
    signature: vector_unary
    type: b32
    meaning: reverseBits(a)
  v_bcnt_u32_b32:
    doc: Adds the number of set bits in a to b.
    format: { gfx6-7: vop2, gfx8+: vop3 }
    number: { gfx6-7: 34, gfx8-9: 651, gfx10: 868, gfx11+: 798 }
    signature: vector_binary
    type: u32
    meaning: bitCount(a) + b
  v_ffbl_b32:
    doc: The position of the lowest set bit, or -1.
    format: vop1
    number: { gfx6-7: 58, gfx8-9: 46, gfx10+: 58 }
    spelling: { gfx11+: v_ctz_i32_b32 }
    signature: vector_unary
    type: b32
    types: { result: i32 }
    meaning: lowestBit(a)
  v_ffbh_u32:
    doc: Counts the leading zeros; -1 for 0.
    format: vop1
    number: { gfx6-7: 57, gfx8-9: 45, gfx10+: 57 }
    spelling: { gfx11+: v_clz_i32_u32 }
    signature: vector_unary
    type: u32
    types: { result: i32 }
    meaning: leadingZerosOrNone(a)
  v_ffbh_i32:
    doc: Counts the leading copies of the sign; -1 for 0 and -1.
    format: vop1
    number: { gfx6-7: 59, gfx8-9: 47, gfx10+: 59 }
    spelling: { gfx11+: v_cls_i32 }
    signature: vector_unary
    type: i32
    meaning: leadingZerosOrNone(a ^ (a >> 31))
  v_perm_b32:
    doc: Picks four bytes of a:b by the bytes of c.
    format: vop3
    number: { gfx8-9: 493, gfx10: 836, gfx11+: 580 }
    signature: vector_ternary
    type: b32
    meaning: permuteBytes(a, b, c)
  v_screen_partition_4se_b32:
    doc: Looks up which shader engines a screen rectangle touches.
    format: vop1
    number: { gfx9: 55 }
    signature: vector_unary
    type: b32
