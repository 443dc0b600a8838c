# yaml-language-server: $schema=../../schemas/r600-alu.schema.json
# Opcodes that change the wave's state. An address is clamped to [-256, 255] only when it is used.

opcodes:
  MOVA:
    doc: Loads the address register with a float, rounded to the nearest.
    number: { r600-r700: 0x15 }
    slots: vector
    sources: [f32]
    result: i32
    effect: address
    meaning: Math.floor(a + 0.5)
  MOVA_FLOOR:
    doc: Loads the address register with a float, rounded down.
    number: { r600-r700: 0x16 }
    slots: vector
    sources: [f32]
    result: i32
    effect: address
    meaning: Math.floor(a)
  MOVA_INT:
    doc: Loads the address register with an integer.
    number: { r600-r700: 0x18, evergreen+: 0xcc }
    slots: vector
    sources: [i32]
    result: i32
    effect: address
    meaning: a
  MOVA_GPR_INT:
    doc: Loads the address register with an integer, for indexing GPRs.
    number: { r600: 0x60 }
    slots: trans
    sources: [i32]
    result: i32
    effect: address
    meaning: a
  SET_CF_IDX{member}:
    doc: Copies the first active lane's address register to control-flow index {member}, for later clauses.
    members: { 0: { evergreen: 0x58 }, 1: { evergreen: 0x59 } }
    sources: []
    effect: index
  GROUP_BARRIER:    { doc: Waits for every wave of the workgroup., number: { evergreen+: 0x54 }, sources: [], effect: barrier }
  GROUP_SEQ_BEGIN:  { doc: Starts code that the waves of a workgroup run in turn., number: { evergreen: 0x55 }, sources: [], effect: barrier }
  GROUP_SEQ_END:    { doc: Ends code that the waves of a workgroup run in turn., number: { evergreen: 0x56 }, sources: [], effect: barrier }
  SET_MODE:         { doc: Sets the rounding and denormal modes., number: { evergreen+: 0x57 }, sources: [u32, u32], effect: mode }
  SET_LDS_SIZE:     { doc: Narrows the LDS that the wave may reach., number: { evergreen+: 0x5a }, sources: [u32, u32], effect: mode }
  STORE_FLAGS:      { doc: Stores the float exception flags., number: { evergreen+: 0xda }, slots: vector, sources: [u32], effect: mode }
  LOAD_STORE_FLAGS: { doc: Swaps the float exception flags., number: { evergreen+: 0xdb }, slots: vector, sources: [u32], effect: mode }
