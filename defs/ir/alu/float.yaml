# yaml-language-server: $schema=../../schemas/ir-alu.schema.json
# Float arithmetic. A result is rounded to nearest, ties to even.
# An approximate op evaluates to the true value; compiled code may differ by what Vulkan allows.

fadd:
  doc: Sum.
  sources: [float, float]
  result: float
  laws: [commutative]
  identity: "0"
  meaning: a + b
fsub:
  doc: Difference.
  sources: [float, float]
  result: float
  meaning: a - b
fmul:
  doc: Product.
  sources: [float, float]
  result: float
  laws: [commutative]
  identity: "1"
  meaning: a * b
fmulz:
  doc: Product in which zero times anything, even infinity or NaN, is +0.
  sources: [float32, float32]
  result: float32
  laws: [commutative]
  meaning: "a === 0 || b === 0 ? 0 : a * b"
ffma:
  doc: Multiply and add with one rounding.
  sources: [float, float, float]
  result: float
  laws: [commutative]
  meaning: fusedMultiplyAdd(a, b, c, bits)
fmad:
  doc: Multiply and add, rounding after each.
  sources: [float, float, float]
  result: float
  laws: [commutative]
  meaning: roundFloat(a * b, bits) + c
fneg:
  doc: Negation.
  sources: [float]
  result: float
  meaning: -a
fabs:
  doc: Magnitude.
  sources: [float]
  result: float
  meaning: Math.abs(a)
fsat:
  doc: Clamps to [0, 1]. NaN becomes 0.
  sources: [float]
  result: float
  meaning: saturate(a)
fsign:
  doc: -1, 0 or 1. NaN and both zeros give +0.
  sources: [float]
  result: float
  meaning: Number(a > 0) - Number(a < 0)
fmin:
  doc: The smaller source. A NaN loses to a number.
  sources: [float, float]
  result: float
  laws: [commutative, associative]
  identity: highest
  meaning: minNumber(a, b)
fmax:
  doc: The larger source. A NaN loses to a number.
  sources: [float, float]
  result: float
  laws: [commutative, associative]
  identity: lowest
  meaning: maxNumber(a, b)

"f{name}":
  each:
    - { name: floor, function: Math.floor, towards: downwards }
    - { name: ceil, function: Math.ceil, towards: upwards }
    - { name: trunc, function: Math.trunc, towards: towards zero }
    - { name: round_even, function: roundEven, towards: "to nearest, ties to even" }
  doc: Rounds to an integer, {towards}.
  sources: [float]
  result: float
  meaning: "{function}(a)"
ffract:
  doc: The source less its floor, always below 1.
  sources: [float]
  result: float
  meaning: fract(a, bits)
ldexp:
  doc: Scales by a power of two.
  sources: [float, int32]
  result: float
  meaning: ldexp(a, b)
frexp_sig:
  doc: The source scaled by a power of two into [0.5, 1).
  sources: [float]
  result: float
  meaning: frexpSignificand(a)
frexp_exp:
  doc: The exponent that goes with frexp_sig.
  sources: [float]
  result: int32
  meaning: frexpExponent(a)

fdiv:
  doc: Quotient.
  sources: [float, float]
  result: float
  approximate: true
  meaning: a / b
fmod:
  doc: Remainder with the sign of the divisor.
  sources: [float, float]
  result: float
  approximate: true
  meaning: a - b * Math.floor(a / b)
frem:
  doc: Remainder with the sign of the dividend.
  sources: [float, float]
  result: float
  approximate: true
  meaning: a - b * Math.trunc(a / b)
flrp:
  doc: Blends from the first source to the second, by the third.
  sources: [float, float, float]
  result: float
  approximate: true
  meaning: a * (1 - c) + b * c
frcp:
  doc: Reciprocal. A double's has only a float's precision; fdiv gives more.
  sources: [float]
  result: float
  approximate: true
  meaning: 1 / a
frsq:
  doc: Reciprocal of the square root. A double's has only a float's precision.
  sources: [float]
  result: float
  approximate: true
  meaning: 1 / Math.sqrt(a)
fsqrt:
  doc: Square root.
  sources: [float]
  result: float
  approximate: true
  meaning: Math.sqrt(a)
fpow:
  doc: The first source to the power of the second. Unspecified for a negative base.
  sources: [float, float]
  result: float
  widths: [16, 32]
  approximate: true
  meaning: a ** b
"f{function}":
  each:
    - { function: exp2, meaning: 2 ** a, doc: Two to the power of the source }
    - { function: log2, meaning: Math.log2(a), doc: Logarithm to base two }
    - { function: sin, meaning: Math.sin(a), doc: Sine of an angle in radians }
    - { function: cos, meaning: Math.cos(a), doc: Cosine of an angle in radians }
    - { function: sin_amd, meaning: sinTurns(a), doc: Sine of an angle in turns }
    - { function: cos_amd, meaning: cosTurns(a), doc: Cosine of an angle in turns }
  doc: "{doc}."
  sources: [float]
  result: float
  widths: [16, 32]
  approximate: true
  meaning: "{meaning}"

fdot2:
  doc: Dot product of the first two sources with the last two.
  sources: [float, float, float, float]
  result: float
  approximate: true
  meaning: a * c + b * d
fdot3:
  doc: Dot product of the first three sources with the last three.
  sources: [float, float, float, float, float, float]
  result: float
  approximate: true
  meaning: a * d + b * e + c * f
fdot4:
  doc: Dot product of the first four sources with the last four.
  sources: [float, float, float, float, float, float, float, float]
  result: float
  approximate: true
  meaning: a * e + b * f + c * g + d * h
