# yaml-language-server: $schema=../../schemas/r600-alu.schema.json
# Float arithmetic. Where an opcode has an _IEEE twin, the plain one makes zero times anything zero.

opcodes:
  NOP:      { doc: Does nothing., number: 0x1a, sources: [] }
  MOV:      { doc: Copies., number: 0x19, sources: [b32], result: b32, meaning: a }
  ADD:      { doc: Adds., number: 0x00, sources: [f32, f32], result: f32, meaning: a + b, commutative: true }
  MUL:
    doc: Multiplies; zero times anything is zero.
    number: 0x01
    sources: [f32, f32]
    result: f32
    meaning: legacyMultiply(a, b)
    commutative: true
  MUL_IEEE: { doc: Multiplies., number: 0x02, sources: [f32, f32], result: f32, meaning: a * b, commutative: true }
  MAX:      { doc: The greater; the second if either is NaN., number: 0x03, sources: [f32, f32], result: f32, meaning: "a >= b ? a : b" }
  MIN:      { doc: The lesser; the second if either is NaN., number: 0x04, sources: [f32, f32], result: f32, meaning: "a < b ? a : b" }
  MAX_DX10:
    doc: The greater, ignoring a NaN.
    number: 0x05
    sources: [f32, f32]
    result: f32
    meaning: maxNumber(a, b)
    commutative: true
  MIN_DX10:
    doc: The lesser, ignoring a NaN.
    number: 0x06
    sources: [f32, f32]
    result: f32
    meaning: minNumber(a, b)
    commutative: true
  FRACT: { doc: The distance above the floor., number: 0x10, sources: [f32], result: f32, meaning: "fract(a, 32)" }
  TRUNC: { doc: Rounds towards zero., number: 0x11, sources: [f32], result: f32, meaning: Math.trunc(a) }
  CEIL:  { doc: Rounds up., number: 0x12, sources: [f32], result: f32, meaning: Math.ceil(a) }
  RNDNE: { doc: "Rounds to the nearest integer, ties to even.", number: 0x13, sources: [f32], result: f32, meaning: roundEven(a) }
  FLOOR: { doc: Rounds down., number: 0x14, sources: [f32], result: f32, meaning: Math.floor(a) }

  MULADD:
    doc: Multiplies and adds, rounding twice; zero times anything is zero.
    number: { r600-r700: 0x10, evergreen+: 0x14 }
    sources: [f32, f32, f32]
    result: f32
    meaning: Math.fround(legacyMultiply(a, b)) + c
    commutative: true
  MULADD_{member}:
    doc: MULADD, times {factor}.
    family: scales
    members:
      M2: { r600-r700: 0x11, evergreen+: 0x15 }
      M4: { r600-r700: 0x12, evergreen+: 0x16 }
      D2: { r600-r700: 0x13, evergreen+: 0x17 }
    sources: [f32, f32, f32]
    result: f32
    meaning: (Math.fround(legacyMultiply(a, b)) + c) * {factor}
    commutative: true
  MULADD_IEEE:
    doc: Multiplies and adds, rounding twice.
    number: { r600-r700: 0x14, evergreen+: 0x18 }
    sources: [f32, f32, f32]
    result: f32
    meaning: unfusedMultiplyAdd(a, b, c, 32)
    commutative: true
  MULADD_IEEE_{member}:
    doc: MULADD_IEEE, times {factor}.
    family: scales
    members: { M2: { r600-r700: 0x15 }, M4: { r600-r700: 0x16 }, D2: { r600-r700: 0x17 } }
    sources: [f32, f32, f32]
    result: f32
    meaning: unfusedMultiplyAdd(a, b, c, 32) * {factor}
    commutative: true
  FMA:
    doc: Multiplies and adds, rounding once.
    number: { evergreen+: 0x07 }
    needs: doubles
    slots: vector
    sources: [f32, f32, f32]
    result: f32
    meaning: fusedMultiplyAdd(a, b, c, 32)
    commutative: true
  MUL_LIT:
    doc: Multiplies, with the special cases of fixed-function lighting.
    number: { r600-r700: 0x0c, evergreen+: 0x1f }
    slots: { r600-evergreen: trans, cayman: vector }
    sources: [f32, f32, f32]
    result: f32
  MUL_LIT_{member}:
    doc: MUL_LIT, times {factor}.
    family: scales
    members: { M2: { r600-r700: 0x0d }, M4: { r600-r700: 0x0e }, D2: { r600-r700: 0x0f } }
    sources: [f32, f32, f32]
    result: f32

  # Opcodes whose slots work together.
  DOT4:
    doc: The sum of the four slots' products; zero times anything is zero.
    number: { r600-r700: 0x50, evergreen+: 0xbe }
    slots: four
    sources: [f32, f32]
    result: f32
    meaning: legacyMultiply(a, b)
    reduction: sum
    commutative: true
  DOT4_IEEE:
    doc: The sum of the four slots' products.
    number: { r600-r700: 0x51, evergreen+: 0xbf }
    slots: four
    sources: [f32, f32]
    result: f32
    meaning: a * b
    reduction: sum
    commutative: true
  MAX4:
    doc: The greatest of the four slots' sources.
    number: { r600-r700: 0x53, evergreen+: 0xc1 }
    slots: four
    sources: [f32]
    result: f32
    meaning: a
    reduction: max
  CUBE:
    doc: Given a direction as zzxy and yxzz, gives t, s, twice the major axis, and the cube's face.
    number: { r600-r700: 0x52, evergreen+: 0xc0 }
    slots: four
    sources: [f32, f32]
    result: f32
  DOT:
    doc: Adds its product to the result of the slot above, down to a MUL; zero times anything is zero.
    number: { evergreen+: 0xd0 }
    slots: vector
    sources: [f32, f32]
    result: f32
  DOT_IEEE:
    doc: Adds its product to the result of the slot above, down to a MUL_IEEE.
    number: { evergreen+: 0xaf }
    slots: vector
    sources: [f32, f32]
    result: f32
  MUL_PREV:         { doc: MUL with a neighbouring slot's result., number: { evergreen+: 0xd1 }, slots: vector, sources: [f32], result: f32 }
  MUL_IEEE_PREV:    { doc: MUL_IEEE with a neighbouring slot's result., number: { evergreen+: 0xd2 }, slots: vector, sources: [f32], result: f32 }
  ADD_PREV:         { doc: ADD with a neighbouring slot's result., number: { evergreen+: 0xd3 }, slots: vector, sources: [f32], result: f32 }
  MULADD_PREV:      { doc: MULADD with a neighbouring slot's result., number: { evergreen+: 0xd4 }, slots: vector, sources: [f32, f32], result: f32 }
  MULADD_IEEE_PREV: { doc: MULADD_IEEE with a neighbouring slot's result., number: { evergreen+: 0xd5 }, slots: vector, sources: [f32, f32], result: f32 }

  # The first source is j in the even slots and i in the odd ones; the second is a parameter.
  INTERP_XY:
    doc: Interpolates a parameter's x and y, which slots x and y get.
    number: { evergreen+: 0xd6 }
    slots: four
    bankSwizzle: Vector210
    readsParameter: true
    sources: [f32, f32]
    result: f32
  INTERP_ZW:
    doc: Interpolates a parameter's z and w, which slots z and w get.
    number: { evergreen+: 0xd7 }
    slots: four
    bankSwizzle: Vector210
    readsParameter: true
    sources: [f32, f32]
    result: f32
  INTERP_X:
    doc: Interpolates a parameter's x, in slots x and y.
    number: { evergreen+: 0xd8 }
    slots: pair
    bankSwizzle: Vector210
    readsParameter: true
    sources: [f32, f32]
    result: f32
  INTERP_Z:
    doc: Interpolates a parameter's z, in slots z and w.
    number: { evergreen+: 0xd9 }
    slots: pair
    bankSwizzle: Vector210
    readsParameter: true
    sources: [f32, f32]
    result: f32
  INTERP_LOAD_P0:  { doc: A parameter at the provoking vertex., number: { evergreen+: 0xe0 }, slots: vector, sources: [b32], result: b32, readsParameter: true }
  INTERP_LOAD_P10: { doc: A parameter's change along i., number: { evergreen+: 0xe1 }, slots: vector, sources: [f32], result: f32, readsParameter: true }
  INTERP_LOAD_P20: { doc: A parameter's change along j., number: { evergreen+: 0xe2 }, slots: vector, sources: [f32], result: f32, readsParameter: true }
