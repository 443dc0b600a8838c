# yaml-language-server: $schema=../../schemas/r600-alu.schema.json
# Reciprocals, roots, exponentials and trigonometry. The hardware approximates what the meanings compute.

defaults:
  slots: { r600-evergreen: trans, cayman: three }
  sources: [f32]
  result: f32

opcodes:
  EXP_IEEE:
    doc: Two to the power of the source.
    number: { r600-r700: 0x61, evergreen+: 0x81 }
    meaning: 2 ** a
  LOG_CLAMPED:
    doc: The base-2 logarithm, kept finite.
    number: { r600-r700: 0x62, evergreen+: 0x82 }
    meaning: clampToFinite(Math.log2(a), 32)
  LOG_IEEE:
    doc: The base-2 logarithm.
    number: { r600-r700: 0x63, evergreen+: 0x83 }
    meaning: Math.log2(a)
  RECIP_CLAMPED:
    doc: The reciprocal, kept finite.
    number: { r600-r700: 0x64, evergreen+: 0x84 }
    meaning: clampToFinite(1 / a, 32)
  RECIP_FF:
    doc: The reciprocal; that of zero is zero.
    number: { r600-r700: 0x65, evergreen+: 0x85 }
    meaning: "a === 0 ? a : 1 / a"
  RECIP_IEEE:
    doc: The reciprocal.
    number: { r600-r700: 0x66, evergreen+: 0x86 }
    meaning: 1 / a
  RECIPSQRT_CLAMPED:
    doc: The reciprocal square root, kept finite.
    number: { r600-r700: 0x67, evergreen+: 0x87 }
    meaning: clampToFinite(1 / Math.sqrt(a), 32)
  RECIPSQRT_FF:
    doc: The reciprocal square root; that of zero is zero.
    number: { r600-r700: 0x68, evergreen+: 0x88 }
    meaning: "a === 0 ? a : 1 / Math.sqrt(a)"
  RECIPSQRT_IEEE:
    doc: The reciprocal square root.
    number: { r600-r700: 0x69, evergreen+: 0x89 }
    meaning: 1 / Math.sqrt(a)
  SQRT_IEEE:
    doc: The square root.
    number: { r600-r700: 0x6a, evergreen+: 0x8a }
    meaning: Math.sqrt(a)
  SIN:
    doc: The sine of a reduced angle, in radians on the R600 class and in turns later.
    number: { r600-r700: 0x6e, evergreen+: 0x8d }
    meaning: { r600: Math.sin(a), r700+: sinTurns(a) }
  COS:
    doc: The cosine of a reduced angle, in radians on the R600 class and in turns later.
    number: { r600-r700: 0x6f, evergreen+: 0x8e }
    meaning: { r600: Math.cos(a), r700+: cosTurns(a) }
