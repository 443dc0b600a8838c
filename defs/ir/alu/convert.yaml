# yaml-language-server: $schema=../../schemas/ir-alu.schema.json
# Conversions and packing. A conversion is named after its source kind and its result.

"f2f{to}":
  each: [{ to: 16 }, { to: 32 }, { to: 64 }]
  doc: Float to float, rounded to nearest.
  sources: [float]
  result: float{to}
  conversion: true
  meaning: a
f2f16_rtz:
  doc: Float to half float, rounded towards zero.
  sources: [float32]
  result: float16
  meaning: roundHalfTowardZero(a)
f2fmp:
  doc: Narrows a medium-precision float. It may cancel against a later widening.
  sources: [float32]
  result: float16
  meaning: a
i2imp:
  doc: Narrows a medium-precision integer. It may cancel against a later widening.
  sources: [int32]
  result: int16
  meaning: a

"i2i{to}":
  each: [{ to: 8 }, { to: 16 }, { to: 32 }]
  doc: Sign-extends or truncates.
  sources: [int]
  result: int{to}
  conversion: true
  meaning: a
  meaning64: lowWord(a)
"u2u{to}":
  each: [{ to: 8 }, { to: 16 }, { to: 32 }]
  doc: Zero-extends or truncates.
  sources: [uint]
  result: uint{to}
  conversion: true
  meaning: a
  meaning64: lowWord(a)
"{sign}2{sign}64":
  each: [{ sign: i, type: int, how: Sign }, { sign: u, type: uint, how: Zero }]
  doc: "{how}-extends."
  sources: ["{type}"]
  result: "{type}64"
  conversion: true
  meaning: BigInt(a)

"i2f{to}":
  each: [{ to: 16 }, { to: 32 }, { to: 64 }]
  doc: Signed integer to float.
  sources: [int]
  result: float{to}
  conversion: true
  meaning: a
  meaning64: floatFromBigInt(a, {to})
"u2f{to}":
  each: [{ to: 16 }, { to: 32 }, { to: 64 }]
  doc: Unsigned integer to float.
  sources: [uint]
  result: float{to}
  conversion: true
  meaning: a
  meaning64: floatFromBigInt(a, {to})

"f2i{to}":
  each: [{ to: 8 }, { to: 16 }, { to: 32 }]
  doc: Float to signed integer, towards zero. It saturates at 32 bits, then keeps the low bits.
  sources: [float]
  result: int{to}
  conversion: true
  meaning: truncateInto(a, -(2 ** 31), 2 ** 31 - 1)
"f2u{to}":
  each: [{ to: 8 }, { to: 16 }, { to: 32 }]
  doc: Float to unsigned integer, towards zero. It saturates at 32 bits, then keeps the low bits.
  sources: [float]
  result: uint{to}
  conversion: true
  meaning: truncateInto(a, 0, 2 ** 32 - 1)
f2i64:
  doc: Float to signed integer, towards zero. Unspecified out of range.
  sources: [float]
  result: int64
  conversion: true
  meaning: truncateInto64(a, -(2n ** 63n), 2n ** 63n - 1n)
f2u64:
  doc: Float to unsigned integer, towards zero. Unspecified out of range.
  sources: [float]
  result: uint64
  conversion: true
  meaning: truncateInto64(a, 0n, 2n ** 64n - 1n)

"b2i{to}":
  each: [{ to: 8, as: Number }, { to: 16, as: Number }, { to: 32, as: Number }, { to: 64, as: BigInt }]
  doc: 1 if true, or else 0.
  sources: [bool]
  result: uint{to}
  conversion: true
  meaning: "{as}(a)"
"b2f{to}":
  each: [{ to: 16 }, { to: 32 }, { to: 64 }]
  doc: 1.0 if true, or else 0.0.
  sources: [bool]
  result: float{to}
  conversion: true
  meaning: Number(a)

pack_half_2x16_split:
  doc: Two floats as half floats in one word, the first in the low half.
  sources: [float32, float32]
  result: uint32
  meaning: f16ToBits(a) | (f16ToBits(b) << 16)
"unpack_half_2x16_split_{part}":
  each: [{ part: x, half: low, shift: 0 }, { part: y, half: high, shift: 16 }]
  doc: The half float in the {half} half of a word.
  sources: [uint32]
  result: float32
  meaning: f16FromBits(a >>> {shift})
pack_64_2x32_split:
  doc: Joins a low and a high word.
  sources: [uint32, uint32]
  result: uint64
  meaning: u64FromWords(a, b)
"unpack_64_2x32_split_{part}":
  each: [{ part: x, half: low }, { part: y, half: high }]
  doc: The {half} word.
  sources: [uint64]
  result: uint32
  meaning: "{half}Word(a)"
