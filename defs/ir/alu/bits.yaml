# yaml-language-server: $schema=../../schemas/ir-alu.schema.json
# Logic, shifts and bit fields. A boolean is an integer of one bit.

"i{name}":
  each:
    - { name: and, operator: "&", identity: highest }
    - { name: or, operator: "|", identity: "0" }
    - { name: xor, operator: "^", identity: "0" }
  doc: Bitwise {name}.
  sources: [uint, uint]
  result: uint
  widths: [1, 8, 16, 32, 64]
  laws: [commutative, associative]
  identity: "{identity}"
  meaning: a {operator} b
inot:
  doc: Bitwise complement.
  sources: [uint]
  result: uint
  widths: [1, 8, 16, 32, 64]
  meaning: ~a
bcsel:
  doc: The second source if the first is true, or else the third.
  sources: [bool, uint, uint]
  result: uint
  widths: [1, 8, 16, 32, 64]
  meaning: "a ? b : c"

ishl:
  doc: Left shift by a count modulo the width.
  sources: [uint, uint32]
  result: uint
  meaning: a << b % bits
  meaning64: a << BigInt(b % 64)
ishr:
  doc: Arithmetic right shift by a count modulo the width.
  sources: [int, uint32]
  result: int
  meaning: a >> b % bits
  meaning64: a >> BigInt(b % 64)
ushr:
  doc: Logical right shift by a count modulo the width.
  sources: [uint, uint32]
  result: uint
  meaning: a >>> b % bits
  meaning64: a >> BigInt(b % 64)

ubfe:
  doc: The field at an offset and of a width, both modulo 32, so a whole word is out of its reach.
  sources: [uint32, uint32, uint32]
  result: uint32
  meaning: extractUnsigned(a, b % 32, c % 32)
ibfe:
  doc: As ubfe, sign-extended.
  sources: [int32, uint32, uint32]
  result: int32
  meaning: extractSigned(a, b % 32, c % 32)
bfm:
  doc: A mask of a width at an offset, both modulo 32.
  sources: [uint32, uint32]
  result: uint32
  meaning: ((1 << a) - 1) << b
bitfield_select:
  doc: The second source's bits where the first has ones, and the third's elsewhere.
  sources: [uint32, uint32, uint32]
  result: uint32
  meaning: (a & b) | (~a & c)
bitfield_reverse:
  doc: The bits in reverse order.
  sources: [uint]
  result: uint
  meaning: reverseBits(a) >>> (32 - bits)
  meaning64: reverseBits64(a)
bit_count:
  doc: The number of set bits.
  sources: [uint]
  result: uint32
  meaning: bitCount(a)
  meaning64: bitCount64(a)
find_lsb:
  doc: The position of the lowest set bit, or -1.
  sources: [uint]
  result: int32
  meaning: lowestBit(a)
  meaning64: lowestBit64(a)
ufind_msb:
  doc: The position of the highest set bit, or -1.
  sources: [uint]
  result: int32
  meaning: highestBit(a)
  meaning64: highestBit64(a)
ifind_msb:
  doc: The position of the highest bit that differs from the sign, or -1.
  sources: [int]
  result: int32
  meaning: "highestBit(a < 0 ? ~a : a)"
  meaning64: "highestBit64(a < 0n ? ~a : a)"
