# yaml-language-server: $schema=../schemas/r600-vocabulary.schema.json
# The enums of the R600 family, and the families that its opcodes come in.

# Words that the opcode files use, in snake case. They are numbered by position.
columns:
  Slots:
    doc: Where in a group an ALU opcode may stand.
    members:
      any: The slot of its destination channel, or t when that slot is taken.
      vector: The slot of its destination channel.
      trans: Only t.
      pair: Both of x and y, or of z and w.
      three: All of x, y and z, and w if wanted, with the same sources.
      four: All of x, y, z and w.
  ValueType:
    doc: How a meaning sees a source or a result. Only floats take negate, absolute, clamp and the output modifier.
    members:
      f32: A float.
      i32: A signed integer.
      u32: An unsigned integer.
      b32: Bits that are only moved or chosen. Float modifiers act on them if present.
      f64: One half of a double, which spans two slots.
  AluEffect:
    doc: What an ALU opcode does besides giving a result.
    members:
      none: Nothing.
      kill: Discards the lanes where its condition holds.
      predicate: Can copy its condition to the predicate and to the active mask.
      address: Loads the address register, or on Cayman the register that `MoveTarget` names.
      index: Copies the address register to a control-flow index.
      barrier: Waits for the other waves of the workgroup.
      lds: Reads or writes LDS.
      mode: Changes the state of the wave.
  Reduction:
    doc: How the results of the four slots become the one that they all get.
    members:
      none: Each slot keeps its own.
      sum: They are added.
      max: The greatest is taken.
  ClauseKind:
    doc: The fetches that a control-flow opcode runs.
    members:
      none: It runs no fetch clause.
      texture: Texture fetches and, from Evergreen, vertex fetches.
      vertex: Vertex fetches.
      gds: GDS accesses.

# The values of fields.
enums:
  Slot:
    doc: The places in an ALU group.
    members: { X: 0, Y: 1, Z: 2, W: 3, Trans: 4 }
  Select:
    doc: What an ALU source reads. Values below 128 are GPRs. Each lock has 32 constants, and there are 32 parameters.
    members:
      Lock0: 128
      Lock1: 160
      LdsQueueA: 219
      LdsQueueB: 220
      LdsQueueAPop: 221
      LdsQueueBPop: 222
      LdsDirectA: 223
      LdsDirectB: 224
      TimeHigh: 227
      TimeLow: 228
      MaskHigh: 229
      MaskLow: 230
      WaveId: 231
      SimdId: 232
      EngineId: 233
      WorkgroupId: 234
      WaveInWorkgroup: 235
      WavesInWorkgroup: 236
      OddAlu: 237
      LoopIndex: 238
      ParameterBase: 240
      NewPrimitiveMask: 241
      PrimitiveMaskHigh: 242
      PrimitiveMaskLow: 243
      DoubleOneLow: 244
      DoubleOneHigh: 245
      DoubleHalfLow: 246
      DoubleHalfHigh: 247
      Zero: 248
      One: 249
      IntegerOne: 250
      IntegerMinusOne: 251
      Half: 252
      Literal: 253
      PreviousVector: 254
      PreviousScalar: 255
      Lock2: 256
      Lock3: 288
      Parameter: 448
  BankSwizzle:
    doc: The cycles in which sources 0, 1 and 2 are read, which are the digits of the name.
    members:
      Vector012: 0
      Vector021: 1
      Vector120: 2
      Vector102: 3
      Vector201: 4
      Vector210: 5
      Trans210: 0
      Trans122: 1
      Trans212: 2
      Trans221: 3
  OutputModifier:
    doc: Scales a float result, before the clamp.
    members: { None: 0, Times2: 1, Times4: 2, Half: 3 }
  Predicate:
    doc: The lanes that an ALU instruction runs in, by their predicate.
    members: { Always: 0, Zero: 2, One: 3 }
  AddressMode:
    doc: What a relative ALU operand adds. From Evergreen the address register has only x.
    members: { ArX: 0, ArY: 1, ArZ: 2, ArW: 3, Loop: 4, Global: 5, GlobalArX: 6 }
  MoveTarget:
    doc: What MOVA_INT loads on Cayman, given in place of the destination GPR.
    members: { Address: 0, ProgramCounter: 1, Index0: 2, Index1: 3 }
  LockMode:
    doc: How many lines of 16 constants a lock holds.
    members: { None: 0, OneLine: 1, TwoLines: 2, LoopRelative: 3 }
  IndexMode:
    doc: The control-flow index that is added to the number of a buffer, resource, sampler or RAT.
    members: { None: 0, Index0: 1, Index1: 2 }
  Condition:
    doc: The lanes that pass a control-flow instruction's test.
    members: { Active: 0, Never: 1, Boolean: 2, NotBoolean: 3 }
  Swizzle:
    doc: One component of a fetch or an export.
    members: { X: 0, Y: 1, Z: 2, W: 3, Zero: 4, One: 5, Masked: 7 }
  ExportType:
    doc: Where an export goes.
    members: { Pixel: 0, Position: 1, Parameter: 2 }
  ExportBase:
    doc: The bases of exports that do not count from 0. `Miscellaneous` holds point size, edge flag, layer and viewport.
    members: { Position: 60, Miscellaneous: 61, ClipDistance0: 62, ClipDistance1: 63, Depth: 61 }
  WriteType:
    doc: Whether a memory write adds its index GPR, and is acknowledged. On the R600 class the last two are reads.
    members: { Direct: 0, Indexed: 1, DirectAck: 2, IndexedAck: 3 }
  FetchType:
    doc: The base that a vertex fetch adds to its index.
    members: { Vertex: 0, Instance: 1, NoOffset: 2 }
  NumberFormat:
    doc: How a fetch converts integer data.
    members: { Normalised: 0, Integer: 1, Scaled: 2 }
  EndianSwap:
    doc: How a fetch reorders bytes.
    members: { None: 0, In16: 1, In32: 2, In64: 3 }
  DataFormat:
    doc: The widths of the components that a vertex fetch reads. Packed formats name the highest bits first.
    members:
      Invalid: 0
      Int8: 1
      Int4_4: 2
      Int3_3_2: 3
      Int16: 5
      Float16: 6
      Int8_8: 7
      Int5_6_5: 8
      Int6_5_5: 9
      Int1_5_5_5: 10
      Int4_4_4_4: 11
      Int5_5_5_1: 12
      Int32: 13
      Float32: 14
      Int16_16: 15
      Float16_16: 16
      Int10_11_11: 21
      Float10_11_11: 22
      Int11_11_10: 23
      Float11_11_10: 24
      Int2_10_10_10: 25
      Int8_8_8_8: 26
      Int10_10_10_2: 27
      Int32_32: 29
      Float32_32: 30
      Int16_16_16_16: 31
      Float16_16_16_16: 32
      Int32_32_32_32: 34
      Float32_32_32_32: 35
      Int8_8_8: 44
      Int16_16_16: 45
      Float16_16_16: 46
      Int32_32_32: 47
      Float32_32_32: 48

# An opcode entry with a `family` stands for one opcode for each of its `members`.
# The member's name fills in {member}, and its row here the other names in braces.
families:
  comparisons:
    E:  { is: "===", relation: equal to }
    NE: { is: "!==", relation: not equal to }
    GT: { is: ">", relation: greater than }
    GE: { is: ">=", relation: at least }
    LT: { is: "<", relation: less than }
    LE: { is: "<=", relation: at most }
  scales:
    M2: { factor: 2 }
    M4: { factor: 4 }
    D2: { factor: 0.5 }
  # `old` is the unsigned word in memory, and `a` and `b` are the data.
  atomics:
    ADD:      { update: old + a, does: Adds to }
    SUB:      { update: old - a, does: Subtracts from }
    RSUB:     { update: a - old, does: Subtracts from its operand }
    INC:      { update: "old >= a ? 0 : old + 1", does: "Counts up, wrapping after its operand," }
    DEC:      { update: "old === 0 || old > a ? a : old - 1", does: "Counts down, wrapping to its operand," }
    INC_UINT: { update: "old >= a ? 0 : old + 1", does: "Counts up, wrapping after its operand," }
    DEC_UINT: { update: "old === 0 || old > a ? a : old - 1", does: "Counts down, wrapping to its operand," }
    MIN_INT:  { update: "Math.min(old | 0, a | 0)", does: Takes the signed minimum with }
    MAX_INT:  { update: "Math.max(old | 0, a | 0)", does: Takes the signed maximum with }
    MIN_UINT: { update: "Math.min(old, a)", does: Takes the unsigned minimum with }
    MAX_UINT: { update: "Math.max(old, a)", does: Takes the unsigned maximum with }
    AND:      { update: old & a, does: Applies AND to }
    OR:       { update: old | a, does: Applies OR to }
    XOR:      { update: old ^ a, does: Applies XOR to }
