# yaml-language-server: $schema=../../schemas/amd-selection.schema.json
# Float arithmetic. An fneg or fabs that feeds an instruction with input modifiers becomes a modifier.

patterns:
  - match: f{op}@{bits}(a, b)
    each: { op: [add, mul, min, max], bits: [16, 32, 64] }
    vector: v_{op}_f{bits}(a, b)
  - { match: "fadd@{bits}(a, fneg(b))", each: { bits: [16, 32] }, vector: "v_sub_f{bits}(a, b)" }
  - { match: "f{end}@32(f{end}(a, b), c)", each: { end: [min, max] }, vector: "v_{end}3_f32(a, b, c)" }
  - { match: "fmin@32(fmax(a, #b), #c)", if: "floatsAscend(b, c)", vector: "v_med3_f32(a, b, c)" }
  - { match: "fmin@32(fmax(a, b), c)", vector: "v_maxmin_f32(a, b, c)" }
  - { match: "fmax@32(fmin(a, b), c)", vector: "v_minmax_f32(a, b, c)" }
  - { match: "fmulz(a, b)", vector: "v_mul_legacy_f32(a, b)" }
  - { match: "ffma@{bits}(a, b, c)", each: { bits: [16, 32, 64] }, vector: "v_fma_f{bits}(a, b, c)" }
  - { match: "fmad@32(a, b, c)", vector: "v_mad_f32(a, b, c)" }
  - { match: "fsat@{bits}(a)", each: { bits: [16, 32, 64] }, vector: "clamp(a, v_max_f{bits}(a, a))" }

  - { match: "fneg@16(a)", scalar: "s_xor_b32(a, 0x8000)", vector: "v_xor_b32(0x8000, a)" }
  - { match: "fneg@32(a)", scalar: "s_xor_b32(a, 0x80000000)", vector: "v_xor_b32(0x80000000, a)" }
  - match: fneg@64(a)
    scalar: pair(low(a), s_xor_b32(high(a), 0x80000000))
    vector: pair(low(a), v_xor_b32(0x80000000, high(a)))
  - { match: "fabs@16(a)", scalar: "s_and_b32(a, 0x7fff)", vector: "v_and_b32(0x7fff, a)" }
  - { match: "fabs@32(a)", scalar: "s_and_b32(a, 0x7fffffff)", vector: "v_and_b32(0x7fffffff, a)" }
  - match: fabs@64(a)
    scalar: pair(low(a), s_and_b32(high(a), 0x7fffffff))
    vector: pair(low(a), v_and_b32(0x7fffffff, high(a)))

  - match: f{op}@{bits}(a)
    each: { op: [floor, ceil, trunc, fract, rcp, rsq, sqrt], bits: [16, 32, 64] }
    vector: v_{op}_f{bits}(a)
  - { match: "fround_even@{bits}(a)", each: { bits: [16, 32, 64] }, vector: "v_rndne_f{bits}(a)" }
  - { match: "f{op}2@{bits}(a)", each: { op: [exp, log], bits: [16, 32] }, vector: "v_{op}_f{bits}(a)" }
  - { match: "f{op}_amd@{bits}(a)", each: { op: [sin, cos], bits: [16, 32] }, vector: "v_{op}_f{bits}(a)" }

  - { match: "ldexp@{bits}(a, b)", each: { bits: [32, 64] }, vector: "v_ldexp_f{bits}(a, b)" }
  # The half form reads a 16-bit exponent, so a larger one is first clamped to where it makes no difference.
  - { match: "ldexp@16(a, b)", vector: "v_ldexp_f16(a, v_med3_i32(b, -64, 64))" }
  - { match: "frexp_sig@{bits}(a)", each: { bits: [16, 32, 64] }, vector: "v_frexp_mant_f{bits}(a)" }
  - { match: "frexp_exp@{bits}(a)", each: { bits: [32, 64] }, vector: "v_frexp_exp_i32_f{bits}(a)" }
  - { match: "frexp_exp@16(a)", vector: "v_bfe_i32(v_frexp_exp_i16_f16(a), 0, 16)" }
