# yaml-language-server: $schema=../../schemas/r600-alu.schema.json
# Integer arithmetic and bits.

defaults:
  sources: [u32, u32]
  result: u32

opcodes:
  ADD_INT:   { doc: Adds., number: 0x34, meaning: a + b, commutative: true }
  SUB_INT:   { doc: Subtracts., number: 0x35, meaning: a - b }
  ADDC_UINT: { doc: The carry of a sum., number: { evergreen+: 0x52 }, meaning: "a + b > 0xffffffff ? 1 : 0", commutative: true }
  SUBB_UINT: { doc: The borrow of a difference., number: { evergreen+: 0x53 }, meaning: "a < b ? 1 : 0" }
  MAX_INT:   { doc: The signed maximum., number: 0x36, sources: [i32, i32], result: i32, meaning: "Math.max(a, b)", commutative: true }
  MIN_INT:   { doc: The signed minimum., number: 0x37, sources: [i32, i32], result: i32, meaning: "Math.min(a, b)", commutative: true }
  MAX_UINT:  { doc: The unsigned maximum., number: 0x38, meaning: "Math.max(a, b)", commutative: true }
  MIN_UINT:  { doc: The unsigned minimum., number: 0x39, meaning: "Math.min(a, b)", commutative: true }

  MULLO_INT:
    doc: The low half of a signed product.
    number: { r600-r700: 0x73, evergreen+: 0x8f }
    slots: { r600-evergreen: trans, cayman: four }
    sources: [i32, i32]
    result: i32
    meaning: Math.imul(a, b)
    commutative: true
  MULHI_INT:
    doc: The high half of a signed product.
    number: { r600-r700: 0x74, evergreen+: 0x90 }
    slots: { r600-evergreen: trans, cayman: four }
    sources: [i32, i32]
    result: i32
    meaning: mulHighSigned(a, b)
    commutative: true
  MULLO_UINT:
    doc: The low half of an unsigned product.
    number: { r600-r700: 0x75, evergreen+: 0x91 }
    slots: { r600-evergreen: trans, cayman: four }
    meaning: Math.imul(a, b)
    commutative: true
  MULHI_UINT:
    doc: The high half of an unsigned product.
    number: { r600-r700: 0x76, evergreen+: 0x92 }
    slots: { r600-evergreen: trans, cayman: four }
    meaning: mulHighUnsigned(a, b)
    commutative: true
  RECIP_INT:
    doc: An estimate of the signed reciprocal, as a fraction.
    number: { r600-r700: 0x77, evergreen: 0x93 }
    slots: trans
    sources: [i32]
    result: i32
  RECIP_UINT:
    doc: An estimate of 2 to the 32 over the source.
    number: { r600-r700: 0x78, evergreen: 0x94 }
    slots: trans
    sources: [u32]
    meaning: Math.min(Math.floor(2 ** 32 / a), 0xffffffff)

  MUL_UINT24:
    doc: Multiplies the low 24 bits, unsigned.
    number: { evergreen+: 0xb5 }
    slots: vector
    meaning: Math.imul(a & 0xffffff, b & 0xffffff)
    commutative: true
  MULHI_UINT24:
    doc: The high half of MUL_UINT24.
    number: { evergreen+: 0xb2 }
    slots: vector
    meaning: mulHighUnsigned(a & 0xffffff, b & 0xffffff)
    commutative: true
  MULADD_UINT24:
    doc: Multiplies the low 24 bits, unsigned, and adds.
    number: { evergreen+: 0x10 }
    slots: vector
    sources: [u32, u32, u32]
    meaning: Math.imul(a & 0xffffff, b & 0xffffff) + c
    commutative: true
  MUL_INT24:
    doc: Multiplies the low 24 bits, signed.
    number: { cayman: 0x5b }
    slots: vector
    meaning: Math.imul(signExtend(a, 24), signExtend(b, 24))
    commutative: true
  MULHI_INT24:
    doc: The high half of MUL_INT24.
    number: { cayman: 0x5c }
    slots: vector
    meaning: mulHighSigned(signExtend(a, 24), signExtend(b, 24))
    commutative: true
  MULADD_INT24:
    doc: Multiplies the low 24 bits, signed, and adds.
    number: { cayman: 0x08 }
    slots: vector
    sources: [u32, u32, u32]
    meaning: Math.imul(signExtend(a, 24), signExtend(b, 24)) + c
    commutative: true

  AND_INT: { doc: Bitwise AND., number: 0x30, meaning: a & b, commutative: true }
  OR_INT:  { doc: Bitwise OR., number: 0x31, meaning: a | b, commutative: true }
  XOR_INT: { doc: Bitwise XOR., number: 0x32, meaning: a ^ b, commutative: true }
  NOT_INT: { doc: Bitwise NOT., number: 0x33, sources: [u32], meaning: ~a }
  ASHR_INT:
    doc: Shifts right, repeating the sign.
    number: { r600-r700: 0x70, evergreen+: 0x15 }
    slots: { r600: trans, r700+: any }
    meaning: a >> b
  LSHR_INT:
    doc: Shifts right.
    number: { r600-r700: 0x71, evergreen+: 0x16 }
    slots: { r600: trans, r700+: any }
    meaning: a >>> b
  LSHL_INT:
    doc: Shifts left.
    number: { r600-r700: 0x72, evergreen+: 0x17 }
    slots: { r600: trans, r700+: any }
    meaning: a << b

  BFREV_INT: { doc: Reverses the bits., number: { evergreen+: 0x51 }, sources: [u32], meaning: reverseBits(a) }
  BCNT_INT:  { doc: Counts the set bits., number: { evergreen+: 0xaa }, slots: vector, sources: [u32], meaning: bitCount(a) }
  FFBH_UINT:
    doc: Counts the zeros above the highest set bit; -1 if there is none.
    number: { evergreen+: 0xab }
    slots: vector
    sources: [u32]
    meaning: leadingZerosOrNone(a)
  FFBL_INT:
    doc: The position of the lowest set bit; -1 if there is none.
    number: { evergreen+: 0xac }
    slots: vector
    sources: [u32]
    meaning: lowestBit(a)
  FFBH_INT:
    doc: Counts the leading copies of the sign; -1 if all bits are.
    number: { evergreen+: 0xad }
    slots: vector
    sources: [i32]
    meaning: leadingZerosOrNone(a ^ (a >> 31))
  BFM_INT:
    doc: A mask, from its width and its offset.
    number: { evergreen+: 0xa0 }
    slots: vector
    meaning: ((1 << a) - 1) << b
  BFE_UINT:
    doc: Extracts a field, from its offset and its width.
    number: { evergreen+: 0x04 }
    slots: vector
    sources: [u32, u32, u32]
    meaning: extractUnsigned(a, b & 31, c & 31)
  BFE_INT:
    doc: Extracts a signed field, from its offset and its width.
    number: { evergreen+: 0x05 }
    slots: vector
    sources: [i32, u32, u32]
    meaning: extractSigned(a, b & 31, c & 31)
  BFI_INT:
    doc: Takes the second source where the first has ones, and the third elsewhere.
    number: { evergreen+: 0x06 }
    slots: vector
    sources: [u32, u32, u32]
    meaning: (a & b) | (~a & c)
  BIT_ALIGN_INT:
    doc: Shifts a pair of words right by bits.
    number: { evergreen+: 0x0c }
    slots: vector
    sources: [u32, u32, u32]
    meaning: funnelShiftRight(a, b, c & 31)
  BYTE_ALIGN_INT:
    doc: Shifts a pair of words right by bytes.
    number: { evergreen+: 0x0d }
    slots: vector
    sources: [u32, u32, u32]
    meaning: funnelShiftRight(a, b, 8 * (c & 3))
  LERP_UINT:
    doc: Averages each byte, rounding as the third source says.
    number: { evergreen+: 0x0b }
    slots: vector
    sources: [u32, u32, u32]
    meaning: averageBytes(a, b, c)
  SAD_ACCUM_UINT:
    doc: Adds up the differences of the bytes.
    number: { evergreen+: 0x0e }
    slots: vector
    sources: [u32, u32, u32]
    meaning: sumOfDifferences(a, b, 8) + c
  SAD_ACCUM_HI_UINT:
    doc: Adds up the differences of the bytes, into the high half.
    number: { evergreen+: 0x0f }
    slots: vector
    sources: [u32, u32, u32]
    meaning: (sumOfDifferences(a, b, 8) << 16) + c
  SAD_ACCUM_PREV_UINT:
    doc: Adds the differences of the bytes to a neighbouring slot's result.
    number: { evergreen+: 0xcf }
    slots: vector
  BCNT_ACCUM_PREV_INT:
    doc: Adds the count of set bits to a neighbouring slot's result.
    number: { evergreen+: 0xb6 }
    slots: vector
    sources: [u32]
  MBCNT_32HI_INT:
    doc: Counts the set bits of the high half of a lane mask that lie below this lane.
    number: { evergreen+: 0xb3 }
    slots: vector
    sources: [u32]
  MBCNT_32LO_ACCUM_PREV_INT:
    doc: Counts the set bits of the low half of a lane mask that lie below this lane, and adds the slot above.
    number: { evergreen+: 0xb7 }
    slots: vector
    sources: [u32]
