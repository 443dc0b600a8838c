# yaml-language-server: $schema=../../schemas/r600-selection.schema.json
# Integers. The bits of a word above an 8- or 16-bit value are unspecified.

patterns:
  - { match: "iadd@32(a, b)", value: "ADD_INT(a, b)" }
  - { match: "iadd@32(umul24(a, b), c)", value: "MULADD_UINT24(a, b, c)" }
  - { match: "isub@32(a, b)", value: "SUB_INT(a, b)" }
  - { match: "ineg@32(a)", value: "SUB_INT(0, a)" }
  - { match: "iabs@32(a)", value: "MAX_INT(a, SUB_INT(0, a))" }
  - { match: "imul@32(a, b)", value: "MULLO_INT(a, b)" }
  - { match: "umul24(a, b)", value: "MUL_UINT24(a, b)" }
  - { match: "imul_high@32(a, b)", value: "MULHI_INT(a, b)" }
  - { match: "umul_high@32(a, b)", value: "MULHI_UINT(a, b)" }
  - { match: "uadd_carry@32(a, b)", value: "ADDC_UINT(a, b)" }
  - { match: "usub_borrow@32(a, b)", value: "SUBB_UINT(a, b)" }
  - { match: "imin@32(a, b)", value: "MIN_INT(a, b)" }
  - { match: "imax@32(a, b)", value: "MAX_INT(a, b)" }
  - { match: "umin@32(a, b)", value: "MIN_UINT(a, b)" }
  - { match: "umax@32(a, b)", value: "MAX_UINT(a, b)" }

  - { match: "iand@{bits}(a, b)", each: { bits: [1, 32] }, value: "AND_INT(a, b)" }
  - { match: "ior@{bits}(a, b)", each: { bits: [1, 32] }, value: "OR_INT(a, b)" }
  - { match: "ixor@{bits}(a, b)", each: { bits: [1, 32] }, value: "XOR_INT(a, b)" }
  - { match: "inot@{bits}(a)", each: { bits: [1, 32] }, value: "NOT_INT(a)" }
  - { match: "ishl@32(a, b)", value: "LSHL_INT(a, b)" }
  - { match: "ishr@32(a, b)", value: "ASHR_INT(a, b)" }
  - { match: "ushr@32(a, b)", value: "LSHR_INT(a, b)" }

  - { match: "ubfe(a, b, c)", value: "BFE_UINT(a, b, c)" }
  - { match: "ibfe(a, b, c)", value: "BFE_INT(a, b, c)" }
  - { match: "bfm(a, b)", value: "BFM_INT(a, b)" }
  - { match: "bitfield_select(a, b, c)", value: "BFI_INT(a, b, c)" }
  - { match: "bitfield_reverse@32(a)", value: "BFREV_INT(a)" }
  - { match: "bit_count@32(a)", value: "BCNT_INT(a)" }
  - { match: "find_lsb@32(a)", value: "FFBL_INT(a)" }
  - { match: "ufind_msb@32(a)", value: "CNDGE_INT(FFBH_UINT(a), SUB_INT(31, FFBH_UINT(a)), -1)" }
  - { match: "ifind_msb@32(a)", value: "CNDGE_INT(FFBH_INT(a), SUB_INT(31, FFBH_INT(a)), -1)" }

  - { match: "u2u{bits}@32(a)", each: { bits: [8, 16] }, value: a }
  - { match: "u2u32@8(a)", value: "AND_INT(a, 0xff)" }
  - { match: "u2u32@16(a)", value: "AND_INT(a, 0xffff)" }
  - { match: "i2i32@8(a)", value: ["BFE_INT(a, 0, 8)", "ASHR_INT(LSHL_INT(a, 24), 24)"] }
  - { match: "i2i32@16(a)", value: ["BFE_INT(a, 0, 16)", "ASHR_INT(LSHL_INT(a, 16), 16)"] }
