# yaml-language-server: $schema=../../schemas/r600-formats.schema.json
# The 64 bits of an ALU instruction. Bits are counted from bit 0 of the first word.

parts:
  alu:
    record: AluInstruction
    frame: { last: 31 }
    fields:
      sources.0.select: 8:0
      sources.0.relative: 9
      sources.0.channel: 11:10
      sources.1.select: 21:13
      sources.1.relative: 22
      sources.1.channel: 24:23
      addressMode: { bits: 28:26, values: AddressMode }
      predicate: { bits: 30:29, values: Predicate }
      bankSwizzle: 52:50
      channel: 62:61
  alu_result:
    fields:
      sources.0.negate: 12
      sources.1.negate: 25
      gpr: 59:53
      relative: 60
      clamp: 63
    absent: [ldsOffset]
  third_source:
    fields:
      sources.2.select: 40:32
      sources.2.relative: 41
      sources.2.channel: 43:42
    absent:
      - sources.0.absolute
      - sources.1.absolute
      - sources.2.absolute
      - updateActive
      - updatePredicate
      - fogMerge
      - outputModifier

formats:
  op2:
    doc: An ALU instruction with up to two sources.
    parts: [alu, alu_result]
    frame: { opcode: { r600: 49:40, r700+: 49:39 } }
    fields:
      sources.0.absolute: 32
      sources.1.absolute: 33
      updateActive: 34
      updatePredicate: 35
      write: 36
      fogMerge: { r600: 37 }
      outputModifier: { bits: { r600: 39:38, r700+: 38:37 }, values: OutputModifier }
  op3:
    doc: An ALU instruction with three sources. It always writes its result.
    parts: [alu, alu_result, third_source]
    frame: { opcode: 49:45 }
    fields:
      sources.2.negate: 44
    always: [write]
  lds:
    doc: An LDS access, in an ALU slot.
    on: evergreen+
    parts: [alu, third_source]
    match: { 49:45: 0x11 }
    frame: { opcode: 58:53 }
    fields:
      ldsOffset: [59, 44, 60, 63, 12, 25]
    absent: [sources.0.negate, sources.1.negate, sources.2.negate, gpr, relative, clamp, write]
