# yaml-language-server: $schema=../../schemas/amd-selection.schema.json
# Integer arithmetic. A value of 8 or 16 bits has a whole register, with anything above it.

patterns:
  - match: iadd@32(a, b)
    scalar: s_add_u32(a, b)
    vector: ["v_add_nc_u32(a, b)", "v_add_co_u32(a, b)"]
  - match: iadd@64(a, b)
    scalar: pair(s_add_u32(low(a), low(b)), s_addc_u32(high(a), high(b), carry(s_add_u32(low(a), low(b)))))
    vector: pair(v_add_co_u32(low(a), low(b)), v_add_co_ci_u32(high(a), high(b), carry(v_add_co_u32(low(a), low(b)))))
  - { match: "iadd@32(iadd(a, b), c)", vector: "v_add3_u32(a, b, c)" }
  - { match: "iadd@32(ishl(a, b), c)", vector: "v_lshl_add_u32(a, b, c)" }
  - { match: "iadd@32(ishl(a, {n}), b)", each: { n: [1, 2, 3, 4] }, scalar: "s_lshl{n}_add_u32(a, b)" }
  - { match: "iadd@32(ixor(a, b), c)", vector: "v_xad_u32(a, b, c)" }
  - { match: "iadd@32(umul24(a, b), c)", vector: "v_mad_u32_u24(a, b, c)" }
  - { match: "iadd@32(imul24(a, b), c)", vector: "v_mad_i32_i24(a, b, c)" }
  - { match: "isub@32(a, b2i32(b))", vector: "v_subrev_co_ci_u32(0, a, b)" }
  - { match: "iadd@32(bit_count@32(a), b)", vector: "v_bcnt_u32_b32(a, b)" }
  - { match: "iadd@32(b2i32(a), b)", vector: "v_add_co_ci_u32(0, b, a)" }
  - match: iadd@32(uadd_carry(a, b), c)
    scalar: s_addc_u32(c, 0, carry(s_add_u32(a, b)))
    vector: v_add_co_ci_u32(0, c, carry(v_add_co_u32(a, b)))
  - match: isub@32(a, b)
    scalar: s_sub_u32(a, b)
    vector: ["v_sub_nc_u32(a, b)", "v_sub_co_u32(a, b)"]
  - match: isub@32(c, usub_borrow(a, b))
    scalar: s_subb_u32(c, 0, carry(s_sub_u32(a, b)))
    vector: v_sub_co_ci_u32(c, 0, carry(v_sub_co_u32(a, b)))
  - match: ineg@32(a)
    scalar: s_sub_u32(0, a)
    vector: ["v_sub_nc_u32(0, a)", "v_sub_co_u32(0, a)"]
  - match: iabs@32(a)
    scalar: s_abs_i32(a)
    vector: ["v_max_i32(a, v_sub_nc_u32(0, a))", "v_max_i32(a, v_sub_co_u32(0, a))"]
  - match: uadd_carry@32(a, b)
    scalar: s_cselect_b32(1, 0, carry(s_add_u32(a, b)))
    vector: v_cndmask_b32(0, 1, carry(v_add_co_u32(a, b)))
  - match: usub_borrow@32(a, b)
    scalar: s_cselect_b32(1, 0, s_cmp_lt_u32(a, b))
    vector: v_cndmask_b32(0, 1, v_cmp_lt_u32(a, b))

  - { match: "imul@32(a, b)", scalar: "s_mul_i32(a, b)", vector: "v_mul_lo_u32(a, b)" }
  # A full multiply takes four times as long.
  - { match: "imul@32(a, #b)", if: "isOneBitPlusOne(b)", vector: "v_lshl_add_u32(a, bitNumber(b), a)" }
  - { match: "imul24(a, b)", vector: "v_mul_i32_i24(a, b)" }
  - { match: "umul24(a, b)", vector: "v_mul_u32_u24(a, b)" }
  - { match: "imul_high@32(a, b)", scalar: "s_mul_hi_i32(a, b)", vector: "v_mul_hi_i32(a, b)" }
  - { match: "umul_high@32(a, b)", scalar: "s_mul_hi_u32(a, b)", vector: "v_mul_hi_u32(a, b)" }

  - match: "{sign}{end}@32(a, b)"
    each: { sign: [i, u], end: [min, max] }
    scalar: s_{end}_{sign}32(a, b)
    vector: v_{end}_{sign}32(a, b)
  - match: "{sign}{end}@32({sign}{end}(a, b), c)"
    each: { sign: [i, u], end: [min, max] }
    vector: v_{end}3_{sign}32(a, b, c)

  - { match: "imin@32(imax(a, #b), #c)", if: "intsAscend(b, c)", vector: "v_med3_i32(a, b, c)" }
  - { match: "imax@32(imin(a, #c), #b)", if: "intsAscend(b, c)", vector: "v_med3_i32(a, b, c)" }
  - { match: "umin@32(umax(a, #b), #c)", if: "uintsAscend(b, c)", vector: "v_med3_u32(a, b, c)" }
  - { match: "umax@32(umin(a, #c), #b)", if: "uintsAscend(b, c)", vector: "v_med3_u32(a, b, c)" }
  - { match: "{sign}min@32({sign}max(a, b), c)", each: { sign: [i, u] }, vector: "v_maxmin_{sign}32(a, b, c)" }
  - { match: "{sign}max@32({sign}min(a, b), c)", each: { sign: [i, u] }, vector: "v_minmax_{sign}32(a, b, c)" }

  # Other 64-bit integer ops are split into words before selection, but a reduction keeps its op whole.
  - match: "{sign}min@64(a, b)"
    each: { sign: [i, u] }
    vector: >-
      pair(v_cndmask_b32(low(b), low(a), v_cmp_lt_{sign}64(a, b)),
           v_cndmask_b32(high(b), high(a), v_cmp_lt_{sign}64(a, b)))
  - match: "{sign}max@64(a, b)"
    each: { sign: [i, u] }
    vector: >-
      pair(v_cndmask_b32(low(a), low(b), v_cmp_lt_{sign}64(a, b)),
           v_cndmask_b32(high(a), high(b), v_cmp_lt_{sign}64(a, b)))
  - match: i{op}@64(a, b)
    each: { op: [and, or, xor] }
    vector: pair(v_{op}_b32(low(a), low(b)), v_{op}_b32(high(a), high(b)))
  - match: imul@64(a, b)
    vector: >-
      pair(v_mul_lo_u32(low(a), low(b)),
           v_add_co_u32(v_add_co_u32(v_mul_lo_u32(low(a), high(b)), v_mul_lo_u32(high(a), low(b))),
                        v_mul_hi_u32(low(a), low(b))))
