# yaml-language-server: $schema=../../schemas/r600-alu.schema.json
# Conversions. Mesa puts a TRUNC before FLT_TO_INT and FLT_TO_UINT on Evergreen alone, so there they are taken to round.

defaults:
  slots: vector
  sources: [f32]

opcodes:
  FLT_TO_INT:
    doc: Converts to a signed integer.
    number: { r600-r700: 0x6b, evergreen+: 0x50 }
    slots: { r600-r700: trans, evergreen+: vector }
    result: i32
    meaning:
      r600-r700: truncateInto(a, -0x80000000, 0x7fffffff)
      evergreen: truncateInto(roundEven(a), -0x80000000, 0x7fffffff)
      cayman: truncateInto(a, -0x80000000, 0x7fffffff)
  FLT_TO_UINT:
    doc: Converts to an unsigned integer.
    number: { r600-r700: 0x79, evergreen+: 0x9a }
    slots: { r600-evergreen: trans, cayman: vector }
    result: u32
    meaning:
      r600-r700: truncateInto(a, 0, 0xffffffff)
      evergreen: truncateInto(roundEven(a), 0, 0xffffffff)
      cayman: truncateInto(a, 0, 0xffffffff)
  FLT_TO_INT_TRUNC:
    doc: Converts to a signed integer, towards zero.
    number: { cayman: 0x5d }
    result: i32
    meaning: truncateInto(a, -0x80000000, 0x7fffffff)
  FLT_TO_INT_RPI:
    doc: Converts to the nearest signed integer, ties upwards.
    number: { evergreen+: 0xb0 }
    result: i32
    meaning: truncateInto(Math.floor(a + 0.5), -0x80000000, 0x7fffffff)
  FLT_TO_INT_FLOOR:
    doc: Converts to a signed integer, downwards.
    number: { evergreen+: 0xb1 }
    result: i32
    meaning: truncateInto(Math.floor(a), -0x80000000, 0x7fffffff)
  FLT_TO_UINT4: { doc: Converts to a byte in the slot's place of a word., number: { evergreen+: 0xae }, result: u32 }
  INT_TO_FLT:
    doc: Converts a signed integer.
    number: { r600-r700: 0x6c, evergreen+: 0x9b }
    slots: { r600-evergreen: trans, cayman: vector }
    sources: [i32]
    result: f32
    meaning: a
  UINT_TO_FLT:
    doc: Converts an unsigned integer.
    number: { r600-r700: 0x6d, evergreen+: 0x9c }
    slots: { r600-evergreen: trans, cayman: vector }
    sources: [u32]
    result: f32
    meaning: a
  FLT32_TO_FLT16:
    doc: Converts to a half in the low 16 bits.
    number: { evergreen+: 0xa2 }
    result: u32
    meaning: f16ToBits(a)
  FLT16_TO_FLT32:
    doc: Converts the half in the low 16 bits.
    number: { evergreen+: 0xa3 }
    sources: [u32]
    result: f32
    meaning: f16FromBits(a & 0xffff)
  UBYTE{member}_FLT:
    doc: Converts byte {member}.
    members: { 0: { evergreen+: 0xa4 }, 1: { evergreen+: 0xa5 }, 2: { evergreen+: 0xa6 }, 3: { evergreen+: 0xa7 } }
    sources: [u32]
    result: f32
    meaning: (a >>> (8 * {member})) & 0xff
  OFFSET_TO_FLT:
    doc: Converts a signed 4-bit sample offset, in sixteenths.
    number: { evergreen+: 0xb4 }
    sources: [u32]
    result: f32
    meaning: signExtend(a, 4) / 16
