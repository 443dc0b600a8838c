# yaml-language-server: $schema=../../schemas/amd-selection.schema.json
# Logic, shifts and bit fields.

patterns:
  - match: i{op}@32(a, b)
    each: { op: [and, or, xor] }
    scalar: s_{op}_b32(a, b)
    vector: v_{op}_b32(a, b)
  - { match: "inot@32(a)", scalar: "s_not_b32(a)", vector: "v_not_b32(a)" }
  - { match: "iand@32(a, inot(b))", scalar: "s_andn2_b32(a, b)", vector: "v_bfi_b32(b, 0, a)" }
  - { match: "ior@32(a, inot(b))", scalar: "s_orn2_b32(a, b)", vector: "v_bfi_b32(b, a, -1)" }
  - { match: "inot@32(ixor(a, b))", scalar: "s_xnor_b32(a, b)", vector: "v_xnor_b32(a, b)" }
  - { match: "ior@32(ior(a, b), c)", vector: "v_or3_b32(a, b, c)" }
  - { match: "ior@32(iand(a, b), c)", vector: "v_and_or_b32(a, b, c)" }
  - { match: "ior@32(ishl(a, b), c)", vector: "v_lshl_or_b32(a, b, c)" }
  - { match: "ixor@32(ixor(a, b), c)", vector: "v_xor3_b32(a, b, c)" }

  - { match: "ishl@32(a, b)", scalar: "s_lshl_b32(a, b)", vector: "v_lshlrev_b32(b, a)" }
  - { match: "ushr@32(a, b)", scalar: "s_lshr_b32(a, b)", vector: "v_lshrrev_b32(b, a)" }
  - { match: "ishr@32(a, b)", scalar: "s_ashr_i32(a, b)", vector: "v_ashrrev_i32(b, a)" }
  - { match: "ishl@32(iadd(a, b), c)", vector: "v_add_lshl_u32(a, b, c)" }
  - { match: "ishl@64(a, b)", scalar: "s_lshl_b64(a, b)", vector: ["v_lshlrev_b64(b, a)", "v_lshl_b64(a, b)"] }
  - { match: "ushr@64(a, b)", scalar: "s_lshr_b64(a, b)", vector: ["v_lshrrev_b64(b, a)", "v_lshr_b64(a, b)"] }
  - { match: "ishr@64(a, b)", scalar: "s_ashr_i64(a, b)", vector: ["v_ashrrev_i64(b, a)", "v_ashr_i64(a, b)"] }

  - { match: "{sign}bfe(a, b, c)", each: { sign: [i, u] }, vector: "v_bfe_{sign}32(a, b, c)" }
  - { match: "{sign}bfe(a, #b, #c)", each: { sign: [i, u] }, scalar: "s_bfe_{sign}32(a, field(b, c))" }
  - { match: "bfm(a, b)", scalar: "s_bfm_b32(a, b)", vector: "v_bfm_b32(a, b)" }
  - match: bitfield_select(a, b, c)
    scalar: s_or_b32(s_and_b32(b, a), s_andn2_b32(c, a))
    vector: v_bfi_b32(a, b, c)
  - { match: "bitfield_reverse@32(a)", scalar: "s_brev_b32(a)", vector: "v_bfrev_b32(a)" }
  - { match: "bit_count@32(a)", scalar: "s_bcnt1_i32_b32(a)", vector: "v_bcnt_u32_b32(a, 0)" }
  - { match: "find_lsb@64(a)", scalar: "s_ff1_i32_b64(a)", vector: "v_min_u32(v_ffbl_b32(low(a)), v_or_b32(32, v_ffbl_b32(high(a))))" }
  - { match: "find_lsb@32(a)", scalar: "s_ff1_i32_b32(a)", vector: "v_ffbl_b32(a)" }
  # The hardware counts from the top, or gives -1. The xor mirrors a count and leaves -1 negative.
  - match: ufind_msb@32(a)
    scalar: s_max_i32(s_xor_b32(s_flbit_i32_b32(a), 31), -1)
    vector: v_max_i32(-1, v_xor_b32(31, v_ffbh_u32(a)))
  - match: ifind_msb@32(a)
    scalar: s_max_i32(s_xor_b32(s_flbit_i32(a), 31), -1)
    vector: v_max_i32(-1, v_xor_b32(31, v_ffbh_i32(a)))
