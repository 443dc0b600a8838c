# yaml-language-server: $schema=../schemas/r600-chips.schema.json
# Classes in order, then chips. A class inherits the limits of the one before it, and a chip those of its class.

features:
  trans_slot: A group has a fifth slot, t.
  radians: SIN and COS take radians in [-pi, pi), not turns in [-0.5, 0.5).
  compute: Runs compute shaders, and has LDS and RATs.
  interpolation: A fragment shader interpolates its own inputs.
  end_of_program_bit: A program ends with a flag on its last instruction, not with CF_END.
  constant_file: Selects 256 to 511 read the constant registers of Direct3D 9.
  vertex_cache: Has a vertex cache. Without one, vertex fetches go through the texture cache.
  doubles: Has 64-bit floats and, from Evergreen, FMA.
  relative_write_bug: The group after a relative write does not yet see it.
  stack_boundary_bug: ALU_PUSH_BEFORE fails when the elements in use, modulo the entry size, are 0 or 1.
  nested_loop_push_bug: ALU_PUSH_BEFORE fails inside nested loops.

classes:
  r600:
    features: [trans_slot, radians, end_of_program_bit, constant_file]
    limits:
      waveSize: 64
      gprs: 124
      clauseTemporaries: 4
      literalsPerGroup: 4
      constantReads: 4
      constantReadWidth: 1
      constantBuffers: 16
      indexableConstantBuffers: 0
      constantLocks: 2
      aluClauseSlots: 128
      fetchClauseLength: 8
      stackEntrySize: 4
      stackPushReserve: 2
      stackReserve: 0
      ldsBytes: 0
  r700:
    features: [trans_slot, end_of_program_bit, constant_file]
    limits: { constantReads: 2, constantReadWidth: 2, fetchClauseLength: 16 }
  evergreen:
    features: [trans_slot, compute, interpolation, end_of_program_bit]
    limits: { indexableConstantBuffers: 14, constantLocks: 4, stackPushReserve: 1, ldsBytes: 32768 }
  cayman:
    features: [compute, interpolation, nested_loop_push_bug]
    limits: { stackPushReserve: 0, stackReserve: 2 }

variants:
  wave16: { waveSize: 16, stackEntrySize: 8 }
  wave32: { waveSize: 32, stackEntrySize: 8 }

chips:
  r600:    { class: r600, features: [vertex_cache, relative_write_bug] }
  rv610:   { class: r600, variant: wave16, aliases: [rv620], features: [relative_write_bug] }
  rv630:   { class: r600, variant: wave32, aliases: [r630, rv635], features: [vertex_cache, relative_write_bug] }
  rs880:   { class: r600, variant: wave16, aliases: [rs780] }
  rv670:   { class: r600, features: [vertex_cache, doubles] }
  rv710:   { class: r700, variant: wave32 }
  rv730:   { class: r700, variant: wave32, features: [vertex_cache] }
  rv740:   { class: r700, features: [vertex_cache, doubles] }
  rv770:   { class: r700, aliases: [r700, rv790], features: [vertex_cache, doubles, relative_write_bug] }
  cedar:   { class: evergreen, variant: wave32, aliases: [palm], features: [stack_boundary_bug] }
  redwood: { class: evergreen, features: [vertex_cache, stack_boundary_bug] }
  juniper: { class: evergreen, features: [vertex_cache] }
  cypress: { class: evergreen, aliases: [evergreen, hemlock], features: [vertex_cache, doubles] }
  sumo:    { class: evergreen, aliases: [sumo2], features: [stack_boundary_bug] }
  caicos:  { class: evergreen, features: [stack_boundary_bug] }
  turks:   { class: evergreen, features: [vertex_cache, stack_boundary_bug] }
  barts:   { class: evergreen, features: [vertex_cache, stack_boundary_bug] }
  cayman:  { class: cayman, aliases: [aruba], features: [doubles] }
