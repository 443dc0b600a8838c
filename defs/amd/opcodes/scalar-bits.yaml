# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# Scalar logic, shifts and bit fields.

defaults: { unit: salu }

families:
  logic:
    doc: Bitwise operations of the scalar unit.
    members:
      and: { offset: 0, values: { meaning: a & b }, columns: { commutative: true } }
      or: { offset: 2, values: { meaning: a | b }, columns: { commutative: true } }
      xor: { offset: 4, values: { meaning: a ^ b }, columns: { commutative: true } }
      andn2: { offset: { gfx6-10: 6, gfx11+: 12 }, spelling: { gfx11+: and_not1 }, values: { meaning: a & ~b } }
      orn2: { offset: { gfx6-10: 8, gfx11+: 14 }, spelling: { gfx11+: or_not1 }, values: { meaning: a | ~b } }
      nand: { offset: { gfx6-10: 10, gfx11+: 6 }, values: { meaning: ~(a & b) }, columns: { commutative: true } }
      nor: { offset: { gfx6-10: 12, gfx11+: 8 }, values: { meaning: ~(a | b) }, columns: { commutative: true } }
      xnor: { offset: { gfx6-10: 14, gfx11+: 10 }, values: { meaning: ~(a ^ b) }, columns: { commutative: true } }
  exec_logic:
    doc: Bitwise operations between a source and exec.
    members:
      and: { offset: 0, values: { meaning: a & b } }
      or: { offset: { gfx6-10: 1, gfx11+: 2 }, values: { meaning: a | b } }
      xor: { offset: { gfx6-10: 2, gfx11+: 4 }, values: { meaning: a ^ b } }
      andn2: { offset: { gfx6-10: 3, gfx11+: 16 }, spelling: { gfx11+: and_not1 }, values: { meaning: a & ~b } }
      orn2: { offset: { gfx6-10: 4, gfx11+: 18 }, spelling: { gfx11+: or_not1 }, values: { meaning: a | ~b } }
      nand: { offset: { gfx6-10: 5, gfx11+: 6 }, values: { meaning: ~(a & b) } }
      nor: { offset: { gfx6-10: 6, gfx11+: 8 }, values: { meaning: ~(a | b) } }
      xnor: { offset: { gfx6-10: 7, gfx11+: 10 }, values: { meaning: ~(a ^ b) } }
      andn1: { offset: { gfx9-10: 19, gfx11+: 12 }, spelling: { gfx11+: and_not0 }, values: { meaning: ~a & b } }
      orn1: { offset: { gfx9-10: 20, gfx11+: 14 }, spelling: { gfx11+: or_not0 }, values: { meaning: ~a | b } }

opcodes:
  s_{logic}_{width}:
    doc: Bitwise {logic}.
    format: sop2
    number: { gfx6-7: 14, gfx8-9: 12, gfx10: 14, gfx11+: 22 }
    signature: scalar_binary
    type: "{width}"
    meaning: "{logic.meaning}"
    scc: result !== 0{width.n}
  s_not_{width}:
    doc: Inverts every bit.
    format: sop1
    number: { gfx6-7: 7, gfx8-9: 4, gfx10: 7, gfx11+: 30 }
    signature: scalar_unary
    type: "{width}"
    meaning: ~a
    scc: result !== 0{width.n}
  s_lshl_{width}:
    doc: Shifts left.
    format: sop2
    number: { gfx6-7: 30, gfx8-9: 28, gfx10: 30, gfx11+: 8 }
    signature: scalar_binary
    type: "{width}"
    types: { b: u32 }
    meaning: a << ({width.count} & {width.mask}{width.n})
    scc: result !== 0{width.n}
  s_lshr_b32:
    doc: Shifts right, filling with zeros.
    format: sop2
    number: { gfx6-7: 32, gfx8-9: 30, gfx10: 32, gfx11+: 10 }
    signature: scalar_binary
    type: b32
    meaning: a >>> b
    scc: result !== 0
  s_lshr_b64:
    doc: Shifts right, filling with zeros.
    format: sop2
    number: { gfx6-7: 33, gfx8-9: 31, gfx10: 33, gfx11+: 11 }
    signature: scalar_binary
    type: b64
    types: { b: u32 }
    meaning: a >> BigInt(b & 63)
    scc: result !== 0n
  s_ashr_i32:
    doc: Shifts right, filling with the sign.
    format: sop2
    number: { gfx6-7: 34, gfx8-9: 32, gfx10: 34, gfx11+: 12 }
    signature: scalar_binary
    type: i32
    meaning: a >> b
    scc: result !== 0
  s_ashr_i64:
    doc: Shifts right, filling with the sign.
    format: sop2
    number: { gfx6-7: 35, gfx8-9: 33, gfx10: 35, gfx11+: 13 }
    signature: scalar_binary
    type: i64
    types: { b: u32 }
    meaning: a >> BigInt(b & 63)
    scc: result !== 0n
  s_bfm_b32:
    doc: A mask of a bits, starting at bit b.
    format: sop2
    number: { gfx6-7: 36, gfx8-9: 34, gfx10: 36, gfx11+: 42 }
    signature: scalar_binary
    type: b32
    meaning: ((1 << a) - 1) << b
  s_bfm_b64:
    doc: A mask of a bits, starting at bit b.
    format: sop2
    number: { gfx6-7: 37, gfx8-9: 35, gfx10: 37, gfx11+: 43 }
    signature: scalar_binary
    type: u32
    types: { result: b64 }
    meaning: ((1n << BigInt(a & 63)) - 1n) << BigInt(b & 63)
  s_bfe_u32:
    doc: Extracts a bit field; b holds the offset, and the width from bit 16.
    format: sop2
    number: { gfx6-7: 39, gfx8-9: 37, gfx10: 39, gfx11+: 38 }
    signature: scalar_binary
    type: u32
    meaning: extractUnsigned(a, b & 31, Math.min((b >> 16) & 127, 32))
    scc: result !== 0
  s_bfe_i32:
    doc: Extracts a signed bit field; b holds the offset, and the width from bit 16.
    format: sop2
    number: { gfx6-7: 40, gfx8-9: 38, gfx10: 40, gfx11+: 39 }
    signature: scalar_binary
    type: i32
    meaning: extractSigned(a, b & 31, Math.min((b >> 16) & 127, 32))
    scc: result !== 0
  s_bfe_u64:
    doc: Extracts a bit field; b holds the offset, and the width from bit 16.
    format: sop2
    number: { gfx6-7: 41, gfx8-9: 39, gfx10: 41, gfx11+: 40 }
    signature: scalar_binary
    type: u64
    types: { b: u32 }
    meaning: BigInt.asUintN((b >> 16) & 127, a >> BigInt(b & 63))
    scc: result !== 0n
  s_bfe_i64:
    doc: Extracts a signed bit field; b holds the offset, and the width from bit 16.
    format: sop2
    number: { gfx6-7: 42, gfx8-9: 40, gfx10: 42, gfx11+: 41 }
    signature: scalar_binary
    type: i64
    types: { b: u32 }
    meaning: BigInt.asIntN((b >> 16) & 127, a >> BigInt(b & 63))
    scc: result !== 0n
  s_brev_{width}:
    doc: Reverses the bits.
    format: sop1
    number: { gfx6-7: 11, gfx8-9: 8, gfx10: 11, gfx11+: 4 }
    signature: scalar_unary
    type: "{width}"
    meaning: reverseBits{width.wide}(a)
  s_bcnt0_i32_{width}:
    doc: Counts the clear bits.
    format: sop1
    number: { gfx6-7: 13, gfx8-9: 10, gfx10: 13, gfx11+: 22 }
    signature: scalar_unary
    type: "{width}"
    types: { result: i32 }
    meaning: "{width.bits} - bitCount{width.wide}(a)"
    scc: result !== 0
  s_bcnt1_i32_{width}:
    doc: Counts the set bits.
    format: sop1
    number: { gfx6-7: 15, gfx8-9: 12, gfx10: 15, gfx11+: 24 }
    signature: scalar_unary
    type: "{width}"
    types: { result: i32 }
    meaning: bitCount{width.wide}(a)
    scc: result !== 0
  s_ff0_i32_{width}:
    doc: The position of the lowest clear bit, or -1.
    format: sop1
    number: { gfx6-7: 17, gfx8-9: 14, gfx10: 17 }
    signature: scalar_unary
    type: "{width}"
    types: { result: i32 }
    meaning: lowestBit{width.wide}(~a)
  s_ff1_i32_{width}:
    doc: The position of the lowest set bit, or -1.
    format: sop1
    number: { gfx6-7: 19, gfx8-9: 16, gfx10: 19, gfx11+: 8 }
    spelling: { gfx11+: "s_ctz_i32_{width}" }
    signature: scalar_unary
    type: "{width}"
    types: { result: i32 }
    meaning: lowestBit{width.wide}(a)
  s_flbit_i32_{width}:
    doc: Counts the leading zeros; -1 for 0.
    format: sop1
    number: { gfx6-7: 21, gfx8-9: 18, gfx10: 21, gfx11+: 10 }
    spelling: { gfx11+: "s_clz_i32_u{width.bits}" }
    signature: scalar_unary
    type: "{width}"
    types: { result: i32 }
    meaning: leadingZerosOrNone{width.wide}(a)
  s_flbit_i32:
    doc: Counts the leading copies of the sign; -1 for 0 and -1.
    format: sop1
    number: { gfx6-7: 23, gfx8-9: 20, gfx10: 23, gfx11+: 12 }
    spelling: { gfx11+: s_cls_i32 }
    signature: scalar_unary
    type: i32
    meaning: leadingZerosOrNone(a ^ (a >> 31))
  s_flbit_i32_i64:
    doc: Counts the leading copies of the sign; -1 for 0 and -1.
    format: sop1
    number: { gfx6-7: 24, gfx8-9: 21, gfx10: 24, gfx11+: 13 }
    spelling: { gfx11+: s_cls_i32_i64 }
    signature: scalar_unary
    type: i64
    types: { result: i32 }
    meaning: leadingZerosOrNone64(a ^ (a >> 63n))
  s_bitset0_{width}:
    doc: Clears bit a of the destination.
    format: sop1
    number: { gfx6-7: 27, gfx8-9: 24, gfx10: 27, gfx11+: 16 }
    signature: scalar_update
    type: "{width}"
    types: { a: u32 }
    meaning: b & ~(1{width.n} << ({width.position} & {width.mask}{width.n}))
  s_bitset1_{width}:
    doc: Sets bit a of the destination.
    format: sop1
    number: { gfx6-7: 29, gfx8-9: 26, gfx10: 29, gfx11+: 18 }
    signature: scalar_update
    type: "{width}"
    types: { a: u32 }
    meaning: b | (1{width.n} << ({width.position} & {width.mask}{width.n}))
  s_bitreplicate_b64_b32:
    doc: Repeats each bit twice.
    format: sop1
    number: { gfx9: 55, gfx10: 59, gfx11+: 20 }
    signature: scalar_unary
    type: b32
    types: { result: b64 }
    meaning: doubleEachBit(a)
  s_wqm_{width}:
    doc: Fills each group of four bits that has any set.
    format: sop1
    number: { gfx6-7: 9, gfx8-9: 6, gfx10: 9, gfx11+: 28 }
    signature: scalar_unary
    type: "{width}"
    meaning: wholeQuads{width.wide}(a)
    scc: result !== 0{width.n}
  s_quadmask_{width}:
    doc: One bit for each group of four, set if any of them is.
    format: sop1
    number: { gfx6-7: 44, gfx8-9: 40, gfx10: 44, gfx11+: 26 }
    signature: scalar_unary
    type: "{width}"
    meaning: quadMask{width.wide}(a)
    scc: result !== 0{width.n}
  s_pack_ll_b32_b16:
    doc: Packs the low halves.
    format: sop2
    number: { gfx9+: 50 }
    signature: scalar_binary
    type: b32
    meaning: packHalves(a, b)
  s_pack_lh_b32_b16:
    doc: Packs the low half of a and the high half of b.
    format: sop2
    number: { gfx9+: 51 }
    signature: scalar_binary
    type: b32
    meaning: packHalves(a, b >>> 16)
  s_pack_hl_b32_b16:
    doc: Packs the high half of a and the low half of b.
    format: sop2
    number: { gfx11+: 53 }
    signature: scalar_binary
    type: b32
    meaning: packHalves(a >>> 16, b)
  s_pack_hh_b32_b16:
    doc: Packs the high halves.
    format: sop2
    number: { gfx9+: 52 }
    signature: scalar_binary
    type: b32
    meaning: packHalves(a >>> 16, b >>> 16)
  s_{exec_logic}_saveexec_b64:
    doc: Saves exec, then sets it to the {exec_logic} of the source and exec.
    format: sop1
    number: { gfx6-7: 36, gfx8-9: 32, gfx10: 36, gfx11+: 33 }
    signature: scalar_unary
    type: b64
    meaning: "{exec_logic.meaning}"
    behaviour: save_exec
    reads: [exec]
    writes: [exec, scc]
  s_{exec_logic}_saveexec_b32:
    doc: Saves exec_lo, then sets it to the {exec_logic} of the source and exec_lo.
    format: sop1
    number: { gfx10: 60, gfx11+: 32 }
    signature: scalar_unary
    type: b32
    meaning: "{exec_logic.meaning}"
    behaviour: save_exec
    reads: [exec]
    writes: [exec, scc]
    members:
      s_andn1_saveexec_b32: { number: { gfx10: 68 } }
      s_orn1_saveexec_b32: { number: { gfx10: 69 } }
  s_andn1_wrexec_{width}:
    doc: Removes the source's lanes from exec, and copies the new exec.
    format: sop1
    spelling: { gfx11+: "s_and_not0_wrexec_{width}" }
    signature: scalar_unary
    type: "{width}"
    meaning: ~a & b
    behaviour: write_exec
    reads: [exec]
    writes: [exec, scc]
    members:
      s_andn1_wrexec_b32: { number: { gfx10: 70, gfx11+: 52 } }
      s_andn1_wrexec_b64: { number: { gfx9: 53, gfx10: 57, gfx11+: 53 } }
  s_andn2_wrexec_{width}:
    doc: Sets exec to the source's inactive lanes, and copies the new exec.
    format: sop1
    spelling: { gfx11+: "s_and_not1_wrexec_{width}" }
    signature: scalar_unary
    type: "{width}"
    meaning: a & ~b
    behaviour: write_exec
    reads: [exec]
    writes: [exec, scc]
    members:
      s_andn2_wrexec_b32: { number: { gfx10: 71, gfx11+: 54 } }
      s_andn2_wrexec_b64: { number: { gfx9: 54, gfx10: 58, gfx11+: 55 } }
