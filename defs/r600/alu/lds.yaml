# yaml-language-server: $schema=../../schemas/r600-alu.schema.json
# LDS accesses. The first source is a byte address, and `a` and `b` of an `update` are the sources after it.
# A result goes to queue A (and a second one to queue B), which a later group of the same clause must pop.

defaults:
  format: lds
  on: evergreen+
  slots: vector
  effect: lds
  sources: [u32, u32]

opcodes:
  LDS_{member}:
    doc: "{does} a word of LDS."
    family: atomics
    members: { ADD: 0, SUB: 1, RSUB: 2, INC: 3, DEC: 4, MIN_INT: 5, MAX_INT: 6, MIN_UINT: 7, MAX_UINT: 8, AND: 9, OR: 10, XOR: 11 }
    update: "{update}"
  LDS_{member}_RET:
    doc: "{does} a word of LDS, and queues what it held."
    family: atomics
    members: { ADD: 32, SUB: 33, RSUB: 34, INC: 35, DEC: 36, MIN_INT: 37, MAX_INT: 38, MIN_UINT: 39, MAX_UINT: 40, AND: 41, OR: 42, XOR: 43 }
    update: "{update}"
    returns: 1
  LDS_MSKOR:         { doc: Clears some bits and sets others., number: 12, sources: [u32, u32, u32], update: (old & ~a) | b }
  LDS_WRITE:         { doc: Writes a word., number: 13, update: a }
  LDS_WRITE_REL:     { doc: "Writes two words, the offset's count of words apart.", number: 14, sources: [u32, u32, u32] }
  LDS_WRITE2:        { doc: "Writes two words, 64 times the offset's count of words apart.", number: 15, sources: [u32, u32, u32] }
  LDS_CMP_STORE:     { doc: Writes a word if it holds an integer., number: 16, sources: [u32, u32, u32], update: "old === a ? b : old" }
  LDS_CMP_STORE_SPF: { doc: Writes a word if it holds a float., number: 17, sources: [u32, u32, u32] }
  LDS_BYTE_WRITE:    { doc: Writes a byte., number: 18 }
  LDS_SHORT_WRITE:   { doc: Writes two bytes., number: 19 }

  LDS_MSKOR_RET:        { doc: "LDS_MSKOR, queueing the old word.", number: 44, sources: [u32, u32, u32], update: (old & ~a) | b, returns: 1 }
  LDS_XCHG_RET:         { doc: "LDS_WRITE, queueing the old word.", number: 45, update: a, returns: 1 }
  LDS_XCHG_REL_RET:     { doc: "LDS_WRITE_REL, queueing the old words.", number: 46, sources: [u32, u32, u32], returns: 2 }
  LDS_XCHG2_RET:        { doc: "LDS_WRITE2, queueing the old words.", number: 47, sources: [u32, u32, u32], returns: 2 }
  LDS_CMP_XCHG_RET:     { doc: "LDS_CMP_STORE, queueing the old word.", number: 48, sources: [u32, u32, u32], update: "old === a ? b : old", returns: 1 }
  LDS_CMP_XCHG_SPF_RET: { doc: "LDS_CMP_STORE_SPF, queueing the old word.", number: 49, sources: [u32, u32, u32], returns: 1 }
  LDS_READ_RET:         { doc: Queues a word., number: 50, sources: [u32], update: old, returns: 1 }
  LDS_READ_REL_RET:     { doc: "Queues two words, the offset's count of words apart.", number: 51, sources: [u32], returns: 2 }
  LDS_READ2_RET:        { doc: Queues the words at two addresses., number: 52, returns: 2 }
  LDS_READWRITE_RET:    { doc: Queues one word and writes another., number: 53, sources: [u32, u32, u32], returns: 1 }
  LDS_BYTE_READ_RET:    { doc: Queues a signed byte., number: 54, sources: [u32], returns: 1 }
  LDS_UBYTE_READ_RET:   { doc: Queues an unsigned byte., number: 55, sources: [u32], returns: 1 }
  LDS_SHORT_READ_RET:   { doc: Queues a signed 16-bit integer., number: 56, sources: [u32], returns: 1 }
  LDS_USHORT_READ_RET:  { doc: Queues an unsigned 16-bit integer., number: 57, sources: [u32], returns: 1 }
