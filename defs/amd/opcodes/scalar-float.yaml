# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# Float arithmetic on the scalar unit, from GFX11.5.

defaults: { unit: salu }

opcodes:
  s_add_{float}:
    doc: Adds.
    format: sop2
    signature: scalar_binary
    type: "{float}"
    meaning: a + b
    commutative: true
    members:
      s_add_f16: { number: { gfx11.5+: 73 } }
      s_add_f32: { number: { gfx11.5+: 64 } }
  s_sub_{float}:
    doc: Subtracts.
    format: sop2
    signature: scalar_binary
    type: "{float}"
    meaning: a - b
    members:
      s_sub_f16: { number: { gfx11.5+: 74 } }
      s_sub_f32: { number: { gfx11.5+: 65 } }
  s_mul_{float}:
    doc: Multiplies.
    format: sop2
    signature: scalar_binary
    type: "{float}"
    meaning: a * b
    commutative: true
    members:
      s_mul_f16: { number: { gfx11.5+: 77 } }
      s_mul_f32: { number: { gfx11.5+: 68 } }
  s_fmac_{float}:
    doc: Adds a product to the destination, rounding once.
    format: sop2
    signature: scalar_accumulate
    type: "{float}"
    meaning: fusedMultiplyAdd(a, b, c, {float.bits})
    commutative: true
    members:
      s_fmac_f16: { number: { gfx11.5+: 78 } }
      s_fmac_f32: { number: { gfx11.5+: 71 } }
  s_fmaak_f32:
    doc: A product plus a literal, rounded once.
    format: sop2
    number: { gfx11.5+: 69 }
    signature: scalar_literal_addend
    type: f32
    meaning: fusedMultiplyAdd(a, b, c, 32)
    commutative: true
  s_fmamk_f32:
    doc: A product with a literal, plus c, rounded once.
    format: sop2
    number: { gfx11.5+: 70 }
    signature: scalar_literal_factor
    type: f32
    meaning: fusedMultiplyAdd(a, b, c, 32)
  s_{extreme}_{float}:
    doc: The {extreme.word} operand; a number wins over NaN.
    format: sop2
    spelling: { gfx12: "s_{extreme}_num_{float}" }
    signature: scalar_binary
    type: "{float}"
    meaning: "{extreme.float}(a, b)"
    commutative: true
    members:
      s_min_f16: { number: { gfx11.5+: 75 } }
      s_min_f32: { number: { gfx11.5+: 66 } }
      s_max_f16: { number: { gfx11.5+: 76 } }
      s_max_f32: { number: { gfx11.5+: 67 } }
  s_{extreme}imum_{float}:
    doc: The {extreme.word} operand; NaN wins.
    format: sop2
    signature: scalar_binary
    type: "{float}"
    meaning: Math.{extreme}(a, b)
    commutative: true
    members:
      s_minimum_f16: { number: { gfx12: 81 } }
      s_minimum_f32: { number: { gfx12: 79 } }
      s_maximum_f16: { number: { gfx12: 82 } }
      s_maximum_f32: { number: { gfx12: 80 } }
  s_ceil_{float}:
    doc: Rounds up.
    format: sop1
    signature: scalar_unary
    type: "{float}"
    meaning: Math.ceil(a)
    members:
      s_ceil_f16: { number: { gfx11.5+: 107 } }
      s_ceil_f32: { number: { gfx11.5+: 96 } }
  s_floor_{float}:
    doc: Rounds down.
    format: sop1
    signature: scalar_unary
    type: "{float}"
    meaning: Math.floor(a)
    members:
      s_floor_f16: { number: { gfx11.5+: 108 } }
      s_floor_f32: { number: { gfx11.5+: 97 } }
  s_trunc_{float}:
    doc: Rounds towards zero.
    format: sop1
    signature: scalar_unary
    type: "{float}"
    meaning: Math.trunc(a)
    members:
      s_trunc_f16: { number: { gfx11.5+: 109 } }
      s_trunc_f32: { number: { gfx11.5+: 98 } }
  s_rndne_{float}:
    doc: Rounds to the nearest integer, ties to even.
    format: sop1
    signature: scalar_unary
    type: "{float}"
    meaning: roundEven(a)
    members:
      s_rndne_f16: { number: { gfx11.5+: 110 } }
      s_rndne_f32: { number: { gfx11.5+: 99 } }
  s_cvt_f32_{int32}:
    doc: Converts an integer to a float.
    format: sop1
    number: { gfx11.5+: 100 }
    signature: scalar_unary
    type: "{int32}"
    types: { result: f32 }
    meaning: a
  s_cvt_i32_f32:
    doc: Truncates to a signed integer, saturating.
    format: sop1
    number: { gfx11.5+: 102 }
    signature: scalar_unary
    type: f32
    types: { result: i32 }
    meaning: truncateInto(a, -0x80000000, 0x7fffffff)
  s_cvt_u32_f32:
    doc: Truncates to an unsigned integer, saturating.
    format: sop1
    number: { gfx11.5+: 103 }
    signature: scalar_unary
    type: f32
    types: { result: u32 }
    meaning: truncateInto(a, 0, 0xffffffff)
  s_cvt_f16_f32:
    doc: Narrows a float.
    format: sop1
    number: { gfx11.5+: 104 }
    signature: scalar_unary
    type: f32
    types: { result: f16 }
    meaning: a
  s_cvt_f32_f16:
    doc: Widens a half float.
    format: sop1
    number: { gfx11.5+: 105 }
    signature: scalar_unary
    type: f16
    types: { result: f32 }
    meaning: a
  s_cvt_hi_f32_f16:
    doc: Widens the half float in the high 16 bits.
    format: sop1
    number: { gfx11.5+: 106 }
    signature: scalar_unary
    type: b32
    types: { result: f32 }
    meaning: f16FromBits(a >>> 16)
  s_cvt_pk_rtz_f16_f32:
    doc: Packs two floats as halves, rounding towards zero.
    format: sop2
    number: { gfx11.5+: 72 }
    signature: scalar_binary
    type: f32
    types: { result: b32 }
    meaning: packHalvesTowardZero(a, b)
