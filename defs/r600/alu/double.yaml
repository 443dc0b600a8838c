# yaml-language-server: $schema=../../schemas/r600-alu.schema.json
# Doubles. Each takes two or four slots, and each slot carries one half of a value.

defaults:
  needs: doubles
  slots: vector
  sources: [f64, f64]
  result: f64

opcodes:
  ADD_64:   { doc: Adds., number: { r600-r700: 0x17, evergreen+: 0xcb } }
  MUL_64:   { doc: Multiplies., number: { r600-r700: 0x1b, evergreen+: 0xca }, slots: four }
  MIN_64:   { doc: The lesser., number: { evergreen+: 0xbc } }
  MAX_64:   { doc: The greater., number: { evergreen+: 0xbd } }
  LDEXP_64: { doc: Multiplies by a power of two., number: { r600-r700: 0x7a, evergreen+: 0xc5 } }
  FRACT_64: { doc: The distance above the floor., number: { r600-r700: 0x7b, evergreen+: 0xc6 }, sources: [f64] }
  FREXP_64: { doc: Splits into exponent and significand., number: { r600-r700: 0x07, evergreen+: 0xc4 }, sources: [f64] }
  FMA_64:    { doc: "Multiplies and adds, rounding once.", number: { evergreen+: 0x0a }, slots: four, sources: [f64, f64, f64] }
  MULADD_64: { doc: Multiplies and adds., number: { r600-r700: 0x08 }, sources: [f64, f64, f64] }
  MULADD_64_{member}:
    doc: MULADD_64, times {factor}.
    family: scales
    members: { M2: { r600-r700: 0x09 }, M4: { r600-r700: 0x0a }, D2: { r600-r700: 0x0b } }
    sources: [f64, f64, f64]
  CNDNE_64:
    doc: The second source if the first is not zero, otherwise the third.
    number: { evergreen+: 0x09 }
    sources: [f64, f64, f64]
  SET{member}_64:
    doc: All ones if the first double is {relation} the second, otherwise 0.
    family: comparisons
    members: { E: { evergreen+: 0xb8 }, NE: { evergreen+: 0xb9 }, GT: { evergreen+: 0xba }, GE: { evergreen+: 0xbb } }
    result: i32
  PRED_SET{member}_64:
    doc: Tests whether the first double is {relation} the second.
    family: comparisons
    members:
      GT: { r600-r700: 0x7c, evergreen+: 0xc7 }
      E: { r600-r700: 0x7d, evergreen+: 0xc8 }
      GE: { r600-r700: 0x7e, evergreen+: 0xc9 }
    effect: predicate
  FLT64_TO_FLT32: { doc: Converts to a float., number: { r600-r700: 0x1c, evergreen+: 0xcd }, sources: [f64], result: f32 }
  FLT32_TO_FLT64: { doc: Converts a float., number: { r600-r700: 0x1d, evergreen+: 0xce }, sources: [f32] }
  "{member}_64":
    doc: An estimate of {member}, for a double whose halves are the two sources.
    members:
      RECIP: { evergreen+: 0x95 }
      RECIP_CLAMPED: { evergreen+: 0x96 }
      RECIPSQRT: { evergreen+: 0x97 }
      RECIPSQRT_CLAMPED: { evergreen+: 0x98 }
      SQRT: { evergreen+: 0x99 }
    slots: { evergreen: trans, cayman: three }
