# yaml-language-server: $schema=../../schemas/r600-opcodes.schema.json
# What a fetch clause holds: vertex and texture fetches, memory reads and GDS accesses.

enum: FetchOp
defaults: { format: texture_fetch }

opcodes:
  VFETCH:             { doc: Reads an element of a buffer., format: vertex_fetch, number: 0x00 }
  SEMFETCH:           { doc: "VFETCH, into the GPR that the semantic table gives for `destination`.", format: vertex_fetch, number: 0x01 }
  GET_BUFFER_RESINFO: { doc: The size of a buffer., format: vertex_fetch, number: { evergreen+: 0x0e } }

  READ_SCRATCH:   { doc: Reads the lane's scratch memory., format: memory_read, number: { r700+: 0 } }
  READ_REDUCTION: { doc: Reads the reduction buffer., format: memory_read, number: { r700: 1 } }
  READ_SCATTER:   { doc: Reads the scatter buffer., format: memory_read, number: { r700+: 2 } }

  LD:                    { doc: "Reads one texel, by integer coordinates. The level or sample is in w.", number: 0x03 }
  GET_TEXTURE_RESINFO:   { doc: "The size of a level, and in w the count of levels.", number: 0x04 }
  GET_NUMBER_OF_SAMPLES: { doc: "The count of samples, in w.", number: 0x05 }
  GET_LOD:
    doc: The level of detail that SAMPLE would use.
    number: 0x06
    sampling: { gradients: quad }
  GET_GRADIENTS_H:       { doc: The change across a quad. Modifier 1 makes it fine., number: 0x07 }
  GET_GRADIENTS_V:       { doc: The change down a quad. Modifier 1 makes it fine., number: 0x08 }
  GET_LERP:              { doc: The weights of bilinear filtering., number: { r600-r700: 0x09 } }
  SET_TEXTURE_OFFSETS:   { doc: Sets the offsets of the clause's next gather., number: { evergreen+: 0x09 } }
  KEEP_GRADIENTS:        { doc: Sets the gradients of later samples from coordinates., number: { r700+: 0x0a } }
  SET_GRADIENTS_H:       { doc: Sets the horizontal gradients of later samples in the clause., number: 0x0b }
  SET_GRADIENTS_V:       { doc: Sets the vertical gradients of later samples in the clause., number: 0x0c }
  PASS:                  { doc: Returns the address that a read would use., number: 0x0d }
  SET_CUBEMAP_INDEX:     { doc: Sets the cube of an array for later samples., number: { r600-r700: 0x0e } }
  FETCH4:                { doc: The four texels of a bilinear footprint., number: { r600-r700: 0x0f } }
  SAMPLE:
    doc: Samples.
    number: 0x10
    sampling: { gradients: quad }
  SAMPLE_L:
    doc: Samples at the level of detail in w.
    number: 0x11
    sampling: { hasLod: true }
  SAMPLE_LB:
    doc: Samples with the bias in w.
    number: 0x12
    sampling: { gradients: quad, hasLod: true }
  SAMPLE_LZ:
    doc: Samples level 0.
    number: 0x13
    sampling: {}
  SAMPLE_G:
    doc: Samples with the gradients that were set.
    number: 0x14
    sampling: { gradients: set }
  SAMPLE_G_L:            { doc: "SAMPLE_G, at a level of detail.", number: { r600-r700: 0x15 } }
  GATHER4:
    doc: One component of four texels. The modifier says which.
    number: { evergreen+: 0x15 }
    sampling: { gathers: true }
  SAMPLE_G_LB:           { doc: "SAMPLE_G, with a bias.", number: 0x16 }
  SAMPLE_G_LZ:           { doc: "SAMPLE_G, at level 0.", number: { r600-r700: 0x17 } }
  GATHER4_O:
    doc: GATHER4, with the offsets that were set.
    number: { evergreen+: 0x17 }
    sampling: { gathers: true, hasSetOffsets: true }
  SAMPLE_C:
    doc: Samples and compares with the depth in w.
    number: 0x18
    sampling: { gradients: quad, compares: true }
  SAMPLE_C_L:
    doc: Samples at the level of detail in w and compares with the depth in z.
    number: 0x19
    sampling: { hasLod: true, compares: true }
  SAMPLE_C_LB:
    doc: Samples with the bias in w and compares with the depth in z.
    number: 0x1a
    sampling: { gradients: quad, hasLod: true, compares: true }
  SAMPLE_C_LZ:
    doc: SAMPLE_C, at level 0.
    number: 0x1b
    sampling: { compares: true }
  SAMPLE_C_G:
    doc: SAMPLE_C, with the gradients that were set.
    number: 0x1c
    sampling: { gradients: set, compares: true }
  SAMPLE_C_G_L:          { doc: "SAMPLE_C_G, at a level of detail.", number: { r600-r700: 0x1d } }
  GATHER4_C:
    doc: Compares four texels with the depth in w.
    number: { evergreen+: 0x1d }
    sampling: { gathers: true, compares: true }
  SAMPLE_C_G_LB:         { doc: "SAMPLE_C_G, with a bias.", number: 0x1e }
  SAMPLE_C_G_LZ:         { doc: "SAMPLE_C_G, at level 0.", number: { r600-r700: 0x1f } }
  GATHER4_C_O:
    doc: GATHER4_C, with the offsets that were set.
    number: { evergreen+: 0x1f }
    sampling: { gathers: true, compares: true, hasSetOffsets: true }

  GDS_{member}:
    doc: "{does} a word of GDS."
    format: gds_access
    family: atomics
    members: { ADD: 0, SUB: 1, RSUB: 2, INC: 3, DEC: 4, MIN_INT: 5, MAX_INT: 6, MIN_UINT: 7, MAX_UINT: 8, AND: 9, OR: 10, XOR: 11 }
    update: "{update}"
  GDS_{member}_RET:
    doc: "{does} a word of GDS, and gives what it held."
    format: gds_access
    family: atomics
    members: { ADD: 32, SUB: 33, RSUB: 34, INC: 35, DEC: 36, MIN_INT: 37, MAX_INT: 38, MIN_UINT: 39, MAX_UINT: 40, AND: 41, OR: 42, XOR: 43 }
    update: "{update}"
    returns: 1
  GDS_MSKOR:        { doc: Clears some bits and sets others., format: gds_access, number: 12, update: (old & ~a) | b }
  GDS_WRITE:        { doc: Writes a word., format: gds_access, number: 13, update: a }
  GDS_CMP_STORE:    { doc: Writes a word if it holds an integer., format: gds_access, number: 16, update: "old === a ? b : old" }
  GDS_MSKOR_RET:    { doc: "GDS_MSKOR, giving the old word.", format: gds_access, number: 44, update: (old & ~a) | b, returns: 1 }
  GDS_XCHG_RET:     { doc: "GDS_WRITE, giving the old word.", format: gds_access, number: 45, update: a, returns: 1 }
  GDS_CMP_XCHG_RET: { doc: "GDS_CMP_STORE, giving the old word.", format: gds_access, number: 48, update: "old === a ? b : old", returns: 1 }
  GDS_READ_RET:     { doc: Reads a word., format: gds_access, number: 50, update: old, returns: 1 }
