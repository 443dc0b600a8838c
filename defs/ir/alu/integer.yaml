# yaml-language-server: $schema=../../schemas/ir-alu.schema.json
# Integer arithmetic. A result keeps only the bits that fit its width.

iadd:
  doc: Wrapping sum.
  sources: [uint, uint]
  result: uint
  laws: [commutative, associative]
  identity: "0"
  meaning: a + b
isub:
  doc: Wrapping difference.
  sources: [uint, uint]
  result: uint
  meaning: a - b
ineg:
  doc: Two's complement negation.
  sources: [int]
  result: int
  meaning: -a
iabs:
  doc: Magnitude. The lowest integer stays as it is.
  sources: [int]
  result: int
  meaning: "a < 0 ? -a : a"
isign:
  doc: -1, 0 or 1.
  sources: [int]
  result: int
  meaning: Math.sign(a)
  meaning64: BigInt(Math.sign(Number(a)))
imul:
  doc: Low half of the product.
  sources: [uint, uint]
  result: uint
  laws: [commutative, associative]
  identity: "1"
  meaning: Math.imul(a, b)
  meaning64: a * b
amul:
  doc: A product within an address. It becomes imul24 where the buffer is small enough, and imul elsewhere.
  sources: [uint, uint]
  result: uint
  laws: [commutative]
  meaning: Math.imul(a, b)
  meaning64: a * b
imul24:
  doc: Product of the low 24 bits of each source, signed.
  sources: [int32, int32]
  result: int32
  laws: [commutative]
  meaning: Math.imul(signExtend(a, 24), signExtend(b, 24))
umul24:
  doc: Product of the low 24 bits of each source, unsigned.
  sources: [uint32, uint32]
  result: uint32
  laws: [commutative]
  meaning: Math.imul(zeroExtend(a, 24), zeroExtend(b, 24))
imul_high:
  doc: High half of the signed product.
  sources: [int, int]
  result: int
  laws: [commutative]
  meaning: "bits === 32 ? mulHighSigned(a, b) : (a * b) >> bits"
  meaning64: (a * b) >> 64n
umul_high:
  doc: High half of the unsigned product.
  sources: [uint, uint]
  result: uint
  laws: [commutative]
  meaning: "bits === 32 ? mulHighUnsigned(a, b) : (a * b) >>> bits"
  meaning64: (a * b) >> 64n
uadd_carry:
  doc: 1 if the unsigned sum overflows, or else 0.
  sources: [uint, uint]
  result: uint
  laws: [commutative]
  meaning: Number(a + b >= 2 ** bits)
  meaning64: (a + b) >> 64n
usub_borrow:
  doc: 1 if the unsigned difference is negative, or else 0.
  sources: [uint, uint]
  result: uint
  meaning: Number(a < b)
  meaning64: BigInt(a < b)

# A zero divisor gives an unspecified result: 0 when evaluated, anything in compiled code.
"{sign}div":
  each: [{ sign: i, type: int }, { sign: u, type: uint }]
  doc: Quotient, rounded towards zero. Unspecified for a zero divisor.
  sources: ["{type}", "{type}"]
  result: "{type}"
  meaning: "b === 0 ? 0 : Math.trunc(a / b)"
  meaning64: "b === 0n ? 0n : a / b"
"{name}":
  each: [{ name: irem, type: int }, { name: umod, type: uint }]
  doc: Remainder with the sign of the dividend. Unspecified for a zero divisor.
  sources: ["{type}", "{type}"]
  result: "{type}"
  meaning: "b === 0 ? 0 : a % b"
  meaning64: "b === 0n ? 0n : a % b"
imod:
  doc: Remainder with the sign of the divisor. Unspecified for a zero divisor.
  sources: [int, int]
  result: int
  meaning: "b === 0 ? 0 : floorModulo(a, b)"
  meaning64: "b === 0n ? 0n : floorModulo64(a, b)"

"{sign}min":
  each: [{ sign: i, type: int }, { sign: u, type: uint }]
  doc: The smaller source.
  sources: ["{type}", "{type}"]
  result: "{type}"
  laws: [commutative, associative]
  identity: highest
  meaning: "a < b ? a : b"
"{sign}max":
  each: [{ sign: i, type: int }, { sign: u, type: uint }]
  doc: The larger source.
  sources: ["{type}", "{type}"]
  result: "{type}"
  laws: [commutative, associative]
  identity: lowest
  meaning: "a > b ? a : b"
