# yaml-language-server: $schema=../../schemas/r600-alu.schema.json
# Comparisons, and the selects, predicates and kills that are built on them.

defaults:
  sources: [f32, f32]
  result: f32

opcodes:
  SET{member}:
    doc: 1.0 if the first source is {relation} the second, otherwise 0.
    family: comparisons
    members: { E: 0x08, GT: 0x09, GE: 0x0a, NE: 0x0b }
    meaning: "a {is} b ? 1 : 0"
  SET{member}_DX10:
    doc: All ones if the first float is {relation} the second, otherwise 0.
    family: comparisons
    members: { E: 0x0c, GT: 0x0d, GE: 0x0e, NE: 0x0f }
    result: i32
    meaning: "a {is} b ? -1 : 0"
  SET{member}_INT:
    doc: All ones if the first signed integer is {relation} the second, otherwise 0.
    family: comparisons
    members: { E: 0x3a, GT: 0x3b, GE: 0x3c, NE: 0x3d }
    sources: [i32, i32]
    result: i32
    meaning: "a {is} b ? -1 : 0"
  SET{member}_UINT:
    doc: All ones if the first unsigned integer is {relation} the second, otherwise 0.
    family: comparisons
    members: { GT: 0x3e, GE: 0x3f }
    sources: [u32, u32]
    result: i32
    meaning: "a {is} b ? -1 : 0"

  CND{member}:
    doc: The second source if the first, a float, is {relation} zero, otherwise the third.
    family: comparisons
    members:
      E: { r600-r700: 0x18, evergreen+: 0x19 }
      GT: { r600-r700: 0x19, evergreen+: 0x1a }
      GE: { r600-r700: 0x1a, evergreen+: 0x1b }
    sources: [f32, b32, b32]
    result: b32
    meaning: "a {is} 0 ? b : c"
  CND{member}_INT:
    doc: The second source if the first, a signed integer, is {relation} zero, otherwise the third.
    family: comparisons
    members: { E: 0x1c, GT: 0x1d, GE: 0x1e }
    sources: [i32, b32, b32]
    result: b32
    meaning: "a {is} 0 ? b : c"

  PRED_SET{member}:
    doc: Tests whether the first float is {relation} the second. The result is 0 if so, otherwise 1.0.
    family: comparisons
    members: { E: 0x20, GT: 0x21, GE: 0x22, NE: 0x23 }
    effect: predicate
    condition: a {is} b
    meaning: "a {is} b ? 0 : 1"
  PRED_SET{member}_INT:
    doc: Tests whether the first signed integer is {relation} the second. The result is 0 if so, otherwise 1.0.
    family: comparisons
    members: { E: 0x42, GT: 0x43, GE: 0x44, NE: 0x45 }
    sources: [i32, i32]
    effect: predicate
    condition: a {is} b
    meaning: "a {is} b ? 0 : 1"
  PRED_SET{member}_UINT:
    doc: Tests whether the first unsigned integer is {relation} the second. The result is 0 if so, otherwise 1.0.
    family: comparisons
    members: { GT: 0x1e, GE: 0x1f }
    sources: [u32, u32]
    effect: predicate
    condition: a {is} b
    meaning: "a {is} b ? 0 : 1"

  # These keep a stack of predicates as a counter in a GPR, which is 0 in the lanes that run.
  PRED_SET{member}_PUSH:
    doc: Pushes onto a predicate counter whether a float is {relation} zero.
    family: comparisons
    members: { E: 0x28, GT: 0x29, GE: 0x2a, NE: 0x2b }
    effect: predicate
  PRED_SET{member}_PUSH_INT:
    doc: Pushes onto a predicate counter whether a signed integer is {relation} zero.
    family: comparisons
    members: { E: 0x4a, GT: 0x4b, GE: 0x4c, NE: 0x4d, LT: 0x4e, LE: 0x4f }
    sources: [f32, i32]
    effect: predicate
  PRED_SET_INV:     { doc: Inverts the top of a predicate counter., number: 0x24, sources: [f32], effect: predicate }
  PRED_SET_POP:     { doc: Pops a predicate counter., number: 0x25, effect: predicate }
  PRED_SET_CLR:     { doc: Turns a predicate counter off., number: 0x26, sources: [], effect: predicate }
  PRED_SET_RESTORE: { doc: Sets the predicate from a counter., number: 0x27, sources: [f32], effect: predicate }

  KILL{member}:
    doc: Discards the pixel if the first float is {relation} the second.
    family: comparisons
    members: { E: 0x2c, GT: 0x2d, GE: 0x2e, NE: 0x2f }
    effect: kill
    condition: a {is} b
    meaning: "a {is} b ? 1 : 0"
  KILL{member}_INT:
    doc: Discards the pixel if the first signed integer is {relation} the second.
    family: comparisons
    members: { E: 0x46, GT: 0x47, GE: 0x48, NE: 0x49 }
    sources: [i32, i32]
    effect: kill
    condition: a {is} b
    meaning: "a {is} b ? 1 : 0"
  KILL{member}_UINT:
    doc: Discards the pixel if the first unsigned integer is {relation} the second.
    family: comparisons
    members: { GT: 0x40, GE: 0x41 }
    sources: [u32, u32]
    effect: kill
    condition: a {is} b
    meaning: "a {is} b ? 1 : 0"
