# yaml-language-server: $schema=../../schemas/r600-selection.schema.json
# Comparisons and selects. A boolean is a word of all ones or all zeros.

patterns:
  - { match: "feq@32(a, b)", value: "SETE_DX10(a, b)", predicate: "PRED_SETE(a, b)", kill: "KILLE(a, b)" }
  - { match: "fneu@32(a, b)", value: "SETNE_DX10(a, b)", predicate: "PRED_SETNE(a, b)", kill: "KILLNE(a, b)" }
  - { match: "flt@32(a, b)", value: "SETGT_DX10(b, a)", predicate: "PRED_SETGT(b, a)", kill: "KILLGT(b, a)" }
  - { match: "fge@32(a, b)", value: "SETGE_DX10(a, b)", predicate: "PRED_SETGE(a, b)", kill: "KILLGE(a, b)" }
  - match: ieq@{bits}(a, b)
    each: { bits: [1, 32] }
    value: SETE_INT(a, b)
    predicate: PRED_SETE_INT(a, b)
    kill: KILLE_INT(a, b)
  - match: ine@{bits}(a, b)
    each: { bits: [1, 32] }
    value: SETNE_INT(a, b)
    predicate: PRED_SETNE_INT(a, b)
    kill: KILLNE_INT(a, b)
  - { match: "ilt@32(a, b)", value: "SETGT_INT(b, a)", predicate: "PRED_SETGT_INT(b, a)", kill: "KILLGT_INT(b, a)" }
  - { match: "ige@32(a, b)", value: "SETGE_INT(a, b)", predicate: "PRED_SETGE_INT(a, b)", kill: "KILLGE_INT(a, b)" }
  - { match: "ult@32(a, b)", value: "SETGT_UINT(b, a)", predicate: "PRED_SETGT_UINT(b, a)", kill: "KILLGT_UINT(b, a)" }
  - { match: "uge@32(a, b)", value: "SETGE_UINT(a, b)", predicate: "PRED_SETGE_UINT(a, b)", kill: "KILLGE_UINT(a, b)" }
  - { match: "inot@1(a)", predicate: "PRED_SETE_INT(a, 0)", kill: "KILLE_INT(a, 0)" }

  - { match: "iand@1(a, inot(b))", value: "CNDE_INT(b, a, 0)" }
  - { match: "ior@1(a, inot(b))", value: "CNDE_INT(b, -1, a)" }
  - { match: "b2i32(a)", value: "AND_INT(a, 1)" }
  - { match: "b2f32(a)", value: "AND_INT(a, 1.0)" }
  - { match: "b2f32(feq@32(a, b))", value: "SETE(a, b)" }
  - { match: "b2f32(fneu@32(a, b))", value: "SETNE(a, b)" }
  - { match: "b2f32(flt@32(a, b))", value: "SETGT(b, a)" }
  - { match: "b2f32(fge@32(a, b))", value: "SETGE(a, b)" }

  - { match: "bcsel@{bits}(a, b, c)", each: { bits: [1, 8, 16, 32] }, value: "CNDE_INT(a, c, b)" }
  - { match: "bcsel@32(ieq@32(a, 0), b, c)", value: "CNDE_INT(a, b, c)" }
  - { match: "bcsel@32(ine@32(a, 0), b, c)", value: "CNDE_INT(a, c, b)" }
  - { match: "bcsel@32(ilt@32(0, a), b, c)", value: "CNDGT_INT(a, b, c)" }
  - { match: "bcsel@32(ilt@32(a, 0), b, c)", value: "CNDGE_INT(a, c, b)" }
  - { match: "bcsel@32(ige@32(a, 0), b, c)", value: "CNDGE_INT(a, b, c)" }
  - { match: "bcsel@32(feq@32(a, 0), b, c)", value: "CNDE(a, b, c)" }
  - { match: "bcsel@32(fneu@32(a, 0), b, c)", value: "CNDE(a, c, b)" }
  - { match: "bcsel@32(flt@32(0, a), b, c)", value: "CNDGT(a, b, c)" }
  - { match: "bcsel@32(flt@32(a, 0), b, c)", value: "CNDGT(neg(a), b, c)" }
  - { match: "bcsel@32(fge@32(a, 0), b, c)", value: "CNDGE(a, b, c)" }
  - { match: "bcsel@32(fge@32(0, a), b, c)", value: "CNDGE(neg(a), b, c)" }
