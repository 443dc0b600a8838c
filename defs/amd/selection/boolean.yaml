# yaml-language-server: $schema=../../schemas/amd-selection.schema.json
# Comparisons, selects and logic on booleans. A boolean is a lane mask, so its logic is scalar code however it varies.

patterns:
  - { match: "ieq@32(a, b)", scalar: "s_cmp_eq_u32(a, b)", vector: "v_cmp_eq_u32(a, b)" }
  - { match: "ine@32(a, b)", scalar: "s_cmp_lg_u32(a, b)", vector: "v_cmp_ne_u32(a, b)" }
  - { match: "ieq@32(iand(a, #b), 0)", if: "isOneBit(b)", scalar: "s_bitcmp0_b32(a, bitNumber(b))" }
  - { match: "ine@32(iand(a, #b), 0)", if: "isOneBit(b)", scalar: "s_bitcmp1_b32(a, bitNumber(b))" }
  - match: "{sign}{test}@32(a, b)"
    each: { sign: [i, u], test: [lt, ge] }
    scalar: s_cmp_{test}_{sign}32(a, b)
    vector: v_cmp_{test}_{sign}32(a, b)

  - { match: "f{test}@{bits}(a, b)", each: { test: [eq, lt, ge], bits: [16, 32, 64] }, vector: "v_cmp_{test}_f{bits}(a, b)" }
  - { match: "fneu@{bits}(a, b)", each: { bits: [16, 32, 64] }, vector: "v_cmp_neq_f{bits}(a, b)" }
  - match: inot@1(f{test}@{bits}(a, b))
    each: { test: [lt, ge], bits: [16, 32, 64] }
    vector: v_cmp_n{test}_f{bits}(a, b)

  - match: bcsel@{bits}(a, b, c)
    each: { bits: [8, 16, 32] }
    scalar: s_cselect_b32(b, c, a)
    vector: v_cndmask_b32(c, b, a)
  - { match: "b2i32(a)", scalar: "s_cselect_b32(1, 0, a)", vector: "v_cndmask_b32(0, 1, a)" }
  - { match: "b2f32(a)", scalar: "s_cselect_b32(1.0, 0, a)", vector: "v_cndmask_b32(0, 1.0, a)" }

  - { match: "i{op}@1(a, b)", each: { op: [and, or, xor] }, vector: "s_{op}_b{wave}(a, b)" }
  - { match: "i{op}@1(a, inot(b))", each: { op: [and, or] }, vector: "s_{op}n2_b{wave}(a, b)" }
  - { match: "inot@1(i{op}(a, b))", each: { op: [and, or] }, vector: "s_n{op}_b{wave}(a, b)" }
  - { match: "inot@1(a)", vector: "s_not_b{wave}(a)" }
  - { match: "ine@1(a, b)", vector: "s_xor_b{wave}(a, b)" }
  - { match: "ieq@1(a, b)", vector: "s_xnor_b{wave}(a, b)" }
  - match: bcsel@1(a, b, c)
    scalar: s_cselect_b{wave}(b, c, a)
    vector: s_or_b{wave}(s_and_b{wave}(b, a), s_andn2_b{wave}(c, a))
