# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# Scalar and vector comparisons.

families:
  compared_word:
    doc: The integer types that scalar compares take.
    members:
      i32: { offset: 0 }
      u32: { offset: 6 }
  scalar_condition:
    doc: Integer comparisons of the scalar unit.
    members:
      eq: { offset: 0, values: { test: a === b, swapped: eq, inverse: lg } }
      lg: { offset: 1, values: { test: a !== b, swapped: lg, inverse: eq } }
      gt: { offset: 2, values: { test: a > b, swapped: lt, inverse: le } }
      ge: { offset: 3, values: { test: a >= b, swapped: le, inverse: lt } }
      lt: { offset: 4, values: { test: a < b, swapped: gt, inverse: ge } }
      le: { offset: 5, values: { test: a <= b, swapped: ge, inverse: gt } }
  float_condition:
    doc: Float comparisons. Those that start with n, and u, hold when an operand is NaN.
    members:
      f: { offset: { gfx6-11: 0 }, values: { test: "false", swapped: f, inverse: tru } }
      lt: { offset: { gfx6-11: 1, gfx12: 0 }, values: { test: a < b, swapped: gt, inverse: nlt } }
      eq: { offset: { gfx6-11: 2, gfx12: 1 }, values: { test: a === b, swapped: eq, inverse: neq } }
      le: { offset: { gfx6-11: 3, gfx12: 2 }, values: { test: a <= b, swapped: ge, inverse: nle } }
      gt: { offset: { gfx6-11: 4, gfx12: 3 }, values: { test: a > b, swapped: lt, inverse: ngt } }
      lg: { offset: { gfx6-11: 5, gfx12: 4 }, values: { test: a < b || a > b, swapped: lg, inverse: nlg } }
      ge: { offset: { gfx6-11: 6, gfx12: 5 }, values: { test: a >= b, swapped: le, inverse: nge } }
      o: { offset: { gfx6-11: 7, gfx12: 6 }, values: { test: a <= b || a > b, swapped: o, inverse: u } }
      u: { offset: { gfx6-11: 8, gfx12: 7 }, values: { test: "!(a <= b || a > b)", swapped: u, inverse: o } }
      nge: { offset: { gfx6-11: 9, gfx12: 8 }, values: { test: "!(a >= b)", swapped: nle, inverse: ge } }
      nlg: { offset: { gfx6-11: 10, gfx12: 9 }, values: { test: "!(a < b || a > b)", swapped: nlg, inverse: lg } }
      ngt: { offset: { gfx6-11: 11, gfx12: 10 }, values: { test: "!(a > b)", swapped: nlt, inverse: gt } }
      nle: { offset: { gfx6-11: 12, gfx12: 11 }, values: { test: "!(a <= b)", swapped: nge, inverse: le } }
      neq: { offset: { gfx6-11: 13, gfx12: 12 }, values: { test: a !== b, swapped: neq, inverse: eq } }
      nlt: { offset: { gfx6-11: 14, gfx12: 13 }, values: { test: "!(a < b)", swapped: ngt, inverse: lt } }
      tru: { offset: { gfx6-11: 15 }, spelling: { gfx11: t }, values: { test: "true", swapped: tru, inverse: f } }
  int_condition:
    doc: Integer comparisons of the vector unit.
    members:
      f: { offset: { gfx6-11: 0 }, values: { test: "false", swapped: f, inverse: t } }
      lt: { offset: { gfx6-11: 1, gfx12: 0 }, values: { test: a < b, swapped: gt, inverse: ge } }
      eq: { offset: { gfx6-11: 2, gfx12: 1 }, values: { test: a === b, swapped: eq, inverse: ne } }
      le: { offset: { gfx6-11: 3, gfx12: 2 }, values: { test: a <= b, swapped: ge, inverse: gt } }
      gt: { offset: { gfx6-11: 4, gfx12: 3 }, values: { test: a > b, swapped: lt, inverse: le } }
      ne: { offset: { gfx6-11: 5, gfx12: 4 }, values: { test: a !== b, swapped: ne, inverse: eq } }
      ge: { offset: { gfx6-11: 6, gfx12: 5 }, values: { test: a >= b, swapped: le, inverse: lt } }
      t: { offset: { gfx6-11: 7 }, values: { test: "true", swapped: t, inverse: f } }
  compared_float:
    doc: The float types that vector compares take.
    members:
      f32: { offset: { gfx6-7: 0, gfx8-9: 32, gfx10: 0, gfx11+: 16 }, values: { bits: "32" } }
      f64: { offset: { gfx6-7: 32, gfx8-9: 64, gfx10+: 32 }, values: { bits: "64" } }
      f16: { offset: { gfx8-9: 0, gfx10: 200, gfx11+: 0 }, values: { bits: "16" } }
  compared_int:
    doc: The integer types that vector compares take.
    members:
      i32: { offset: { gfx6-7: 0, gfx8-9: 32, gfx10: 0, gfx11+: 16 } }
      u32: { offset: { gfx6-7: 64, gfx8-9: 40, gfx10: 64, gfx11+: 24 } }
      i64: { offset: { gfx6-7: 32, gfx8-9: 64, gfx10+: 32 } }
      u64: { offset: { gfx6-7: 96, gfx8-9: 72, gfx10: 96, gfx11+: 40 } }
      i16: { offset: { gfx8-9: 0, gfx10: 8, gfx11+: 0 } }
      u16: { offset: { gfx8-9: 8, gfx10: 40, gfx11+: 8 } }
  x:
    doc: Whether a compare also writes exec.
    members:
      plain:
        text: ""
        offset: 0
        values: { also: "" }
        columns: { signature: compare, unwrittenDpp: { gfx8-10: true } }
      x:
        offset: { gfx6-10: 16, gfx11+: 128 }
        values: { also: " Writes the result to exec." }
        columns:
          signature: { gfx6-9: compare, gfx10+: compare_to_exec }
          writes: [exec]
          unwrittenDpp: { gfx8-10: true }

opcodes:
  s_cmp_{scalar_condition}_{compared_word}:
    doc: Sets scc to {scalar_condition.test}.
    format: sopc
    number: 0
    signature: scalar_compare
    type: "{compared_word}"
    unit: salu
    scc: "{scalar_condition.test}"
    swapped: s_cmp_{scalar_condition.swapped}_{compared_word}
    inverse: s_cmp_{scalar_condition.inverse}_{compared_word}
  s_cmpk_{scalar_condition}_{compared_word}:
    doc: Sets scc to {scalar_condition.test}, where b is a 16-bit constant.
    format: sopk
    number: { gfx6-7: 3, gfx8-9: 2, gfx10-11: 3 }
    signature: constant_compare_{compared_word}
    type: "{compared_word}"
    unit: salu
    scc: "{scalar_condition.test}"
    inverse: s_cmpk_{scalar_condition.inverse}_{compared_word}
  s_cmp_eq_u64:
    doc: Sets scc if the operands are equal.
    format: sopc
    number: { gfx8-10: 18, gfx11+: 16 }
    signature: scalar_compare
    type: u64
    unit: salu
    scc: a === b
    commutative: true
    inverse: s_cmp_lg_u64
  s_cmp_lg_u64:
    doc: Sets scc if the operands differ.
    format: sopc
    number: { gfx8-10: 19, gfx11+: 17 }
    signature: scalar_compare
    type: u64
    unit: salu
    scc: a !== b
    commutative: true
    inverse: s_cmp_eq_u64
  s_bitcmp0_{width}:
    doc: Sets scc if bit b of a is clear.
    format: sopc
    signature: scalar_compare
    type: "{width}"
    types: { b: u32 }
    unit: salu
    scc: ((a >> ({width.count} & {width.mask}{width.n})) & 1{width.n}) === 0{width.n}
    inverse: s_bitcmp1_{width}
    members:
      s_bitcmp0_b32: { number: 12 }
      s_bitcmp0_b64: { number: 14 }
  s_bitcmp1_{width}:
    doc: Sets scc if bit b of a is set.
    format: sopc
    signature: scalar_compare
    type: "{width}"
    types: { b: u32 }
    unit: salu
    scc: ((a >> ({width.count} & {width.mask}{width.n})) & 1{width.n}) !== 0{width.n}
    inverse: s_bitcmp0_{width}
    members:
      s_bitcmp1_b32: { number: 13 }
      s_bitcmp1_b64: { number: 15 }
  v_cmp{x}_{float_condition}_{compared_float}:
    doc: Tests {float_condition.test} in each lane.{x.also}
    format: vopc
    number: { gfx6-7: 0, gfx8-9: 32, gfx10-11: 0, gfx12: 1 }
    type: "{compared_float}"
    meaning: "{float_condition.test}"
    unit: valu
    swapped: v_cmp{x}_{float_condition.swapped}_{compared_float}
    inverse: v_cmp{x}_{float_condition.inverse}_{compared_float}
    cmpx: v_cmpx_{float_condition}_{compared_float}
    members:
      v_cmp_u_f16: { number: { gfx10: 232 } }
      v_cmp_nge_f16: { number: { gfx10: 233 } }
      v_cmp_nlg_f16: { number: { gfx10: 234 } }
      v_cmp_ngt_f16: { number: { gfx10: 235 } }
      v_cmp_nle_f16: { number: { gfx10: 236 } }
      v_cmp_neq_f16: { number: { gfx10: 237 } }
      v_cmp_nlt_f16: { number: { gfx10: 238 } }
      v_cmp_tru_f16: { number: { gfx10: 239 } }
      v_cmpx_u_f16: { number: { gfx10: 248 } }
      v_cmpx_nge_f16: { number: { gfx10: 249 } }
      v_cmpx_nlg_f16: { number: { gfx10: 250 } }
      v_cmpx_ngt_f16: { number: { gfx10: 251 } }
      v_cmpx_nle_f16: { number: { gfx10: 252 } }
      v_cmpx_neq_f16: { number: { gfx10: 253 } }
      v_cmpx_nlt_f16: { number: { gfx10: 254 } }
      v_cmpx_tru_f16: { number: { gfx10: 255 } }
  v_cmp{x}_{int_condition}_{compared_int}:
    doc: Tests {int_condition.test} in each lane.{x.also}
    format: vopc
    number: { gfx6-7: 128, gfx8-9: 160, gfx10: 128, gfx11: 48, gfx12: 49 }
    type: "{compared_int}"
    meaning: "{int_condition.test}"
    unit: valu
    swapped: v_cmp{x}_{int_condition.swapped}_{compared_int}
    inverse: v_cmp{x}_{int_condition.inverse}_{compared_int}
    cmpx: v_cmpx_{int_condition}_{compared_int}
    members:
      v_cmp_f_i16: { number: { gfx10-11: none } }
      v_cmp_f_u16: { number: { gfx10-11: none } }
      v_cmp_t_i16: { number: { gfx10-11: none } }
      v_cmp_t_u16: { number: { gfx10-11: none } }
      v_cmpx_f_i16: { number: { gfx10-11: none } }
      v_cmpx_f_u16: { number: { gfx10-11: none } }
      v_cmpx_t_i16: { number: { gfx10-11: none } }
      v_cmpx_t_u16: { number: { gfx10-11: none } }
  v_cmps{x}_{float_condition}_{compared_float}:
    doc: Tests {float_condition.test} in each lane, signalling on any NaN.{x.also}
    format: vopc
    number: { gfx6-7: 64 }
    type: "{compared_float}"
    meaning: "{float_condition.test}"
    unit: valu
  v_cmp{x}_class_{float}:
    doc: Tests whether a is in one of the classes whose bits b holds.{x.also}
    format: vopc
    type: "{float}"
    types: { b: u32 }
    meaning: (b & floatClass(a, {float.bits})) !== 0
    unit: valu
    cmpx: v_cmpx_class_{float}
    members:
      v_cmp_class_f16: { number: { gfx8-9: 20, gfx10: 143, gfx11+: 125 }, types: { b: u16 }, signModifiers: true }
      v_cmp_class_f32: { number: { gfx6-7: 136, gfx8-9: 16, gfx10: 136, gfx11+: 126 } }
      v_cmp_class_f64: { number: { gfx6-7: 168, gfx8-9: 18, gfx10: 168, gfx11+: 127 } }
      v_cmpx_class_f16: { number: { gfx8-9: 21, gfx10: 159, gfx11+: 253 }, types: { b: u16 }, signModifiers: true }
      v_cmpx_class_f32: { number: { gfx6-7: 152, gfx8-9: 17, gfx10: 152, gfx11+: 254 } }
      v_cmpx_class_f64: { number: { gfx6-7: 184, gfx8-9: 19, gfx10: 184, gfx11+: 255 } }
  s_cmp_{float_condition}_f32:
    doc: Sets scc to {float_condition.test}.
    format: sopc
    number: { gfx11.5: 64, gfx12: 65 }
    signature: scalar_compare
    type: f32
    unit: salu
    scc: "{float_condition.test}"
    swapped: s_cmp_{float_condition.swapped}_f32
    inverse: s_cmp_{float_condition.inverse}_f32
    members:
      s_cmp_f_f32: { number: { gfx11.5: none } }
      s_cmp_tru_f32: { number: { gfx11.5: none } }
  s_cmp_{float_condition}_f16:
    doc: Sets scc to {float_condition.test}.
    format: sopc
    number: { gfx11.5: 80, gfx12: 81 }
    signature: scalar_compare
    type: f16
    unit: salu
    scc: "{float_condition.test}"
    swapped: s_cmp_{float_condition.swapped}_f16
    inverse: s_cmp_{float_condition.inverse}_f16
    members:
      s_cmp_f_f16: { number: { gfx11.5: none } }
      s_cmp_tru_f16: { number: { gfx11.5: none } }
