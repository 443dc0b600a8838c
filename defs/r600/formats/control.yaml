# yaml-language-server: $schema=../../schemas/r600-formats.schema.json
# The 64 bits of a control-flow instruction. An address counts 64-bit words, and a frame's count is one less than it says.

parts:
  control:
    frame: { opcode: { r600-r700: 61:55, evergreen+: 61:54 } }
    fields:
      # Cayman ignores this bit, but LLVM sets it there too.
      endOfProgram: 53
      validPixelMode: { r600-r700: 54, evergreen+: 52 }
      barrier: 63
  conditional:
    frame: { address: { r600-r700: 31:0, evergreen+: 23:0 } }
    fields:
      popCount: 34:32
      constant: 39:35
      condition: { bits: 41:40, values: Condition }
      wholeQuadMode: { r600-evergreen: 62 }
  output:
    fields:
      gpr: 21:15
      relative: 22
      indexGpr: 29:23
      elementSize: 31:30
      burst: { bits: { r600-r700: 52:49, evergreen+: 51:48 }, bias: 1 }
      wholeQuadMode: { r600-r700: 62 }
      mark: { evergreen+: 62 }
  write:
    fields:
      type: { bits: 14:13, values: WriteType }
      arraySize: 43:32
      componentMask: 47:44

formats:
  flow:
    doc: A jump, a loop, a call or another instruction without a clause.
    record: FlowInstruction
    parts: [control, conditional]
    fields:
      count: { r600: 44:42, r700: [44:42, 51], evergreen+: 47:42 }
      callCount: { r600-r700: 50:45 }
      jumpTable: { evergreen+: 26:24 }
  fetch_clause:
    doc: Runs a clause of fetches.
    record: FetchClause
    parts: [control, conditional]
    frame: { count: { r600: 44:42, r700: [44:42, 51], evergreen+: 47:42 } }
  alu_clause:
    doc: Runs a clause of ALU groups.
    record: AluClause
    frame: { address: 21:0, count: 56:50, opcode: 61:58 }
    fields:
      locks.0.bank: 25:22
      locks.1.bank: 29:26
      locks.0.mode: 31:30
      locks.1.mode: 33:32
      locks.0.line: 41:34
      locks.1.line: 49:42
      waterfall: { r600: 57 }
      alternateConstants: { r700+: 57 }
      wholeQuadMode: 62
      barrier: 63
  alu_extension:
    doc: ALU_EXTENDED, which goes before an ALU clause that has more than two locks or an indexed one.
    on: evergreen+
    record: AluClause
    match: { 61:58: 0xc, 63: 1 }
    fields:
      locks.0.indexMode: 5:4
      locks.1.indexMode: 7:6
      locks.2.indexMode: 9:8
      locks.3.indexMode: 11:10
      locks.2.bank: 25:22
      locks.3.bank: 29:26
      locks.2.mode: 31:30
      locks.3.mode: 33:32
      locks.2.line: 41:34
      locks.3.line: 49:42
  export:
    doc: Sends GPRs to the rasteriser or the colour targets.
    record: Export
    parts: [control, output]
    fields:
      base: 12:0
      type: { bits: 14:13, values: ExportType }
      swizzle.0: 34:32
      swizzle.1: 37:35
      swizzle.2: 40:38
      swizzle.3: 43:41
  memory_write:
    doc: Writes GPRs to scratch memory, a ring or a stream.
    record: MemoryWrite
    parts: [control, output, write]
    fields:
      base: 12:0
  rat_write:
    doc: Stores to a random-access target, or applies an atomic to it.
    on: evergreen+
    record: RatWrite
    parts: [control, output, write]
    frame: { operation: 9:4 }
    fields:
      rat: 3:0
      ratIndexMode: { bits: 12:11, values: IndexMode }
  rat_operation:
    doc: The operation within a `rat_write`.
    on: evergreen+
    frame: { opcode: 9:4 }
