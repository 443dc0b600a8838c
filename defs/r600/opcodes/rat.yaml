# yaml-language-server: $schema=../../schemas/r600-opcodes.schema.json
# What a MEM_RAT does to a buffer or an image. `a` is the x of its data, and `b` the w (on Cayman, the z).
# A result goes to the lane's word of the RAT's return buffer, from which a fetch takes it after WAIT_ACK.

enum: RatOp
defaults: { format: rat_operation }

opcodes:
  NOP:         { doc: Does nothing., number: 0 }
  STORE_TYPED: { doc: Converts to the RAT's format and stores., number: 1 }
  STORE_RAW:   { doc: Stores words., number: { evergreen: 2 } }
  STORE_DWORD: { doc: Stores words., number: { cayman: 20 } }
  STORE_SHORT: { doc: Stores two bytes., number: { cayman: 21 } }
  STORE_BYTE:  { doc: Stores a byte., number: { cayman: 22 } }
  "{member}":
    doc: "{does} a word."
    family: atomics
    members: { ADD: 7, SUB: 8, RSUB: 9, MIN_INT: 10, MIN_UINT: 11, MAX_INT: 12, MAX_UINT: 13, AND: 14, OR: 15, XOR: 16, INC_UINT: 18, DEC_UINT: 19 }
    update: "{update}"
  "{member}_RTN":
    doc: "{does} a word, and returns what it held."
    family: atomics
    members: { ADD: 39, SUB: 40, RSUB: 41, MIN_INT: 42, MIN_UINT: 43, MAX_INT: 44, MAX_UINT: 45, AND: 46, OR: 47, XOR: 48, INC_UINT: 50, DEC_UINT: 51 }
    update: "{update}"
    returns: 1
  CMPXCHG_INT:     { doc: Writes a word if it holds an integer., number: 4, update: "old === b ? a : old" }
  CMPXCHG_FLT:     { doc: Writes a word if it holds a float., number: 5 }
  MSKOR:           { doc: Clears some bits and sets others., number: 17, update: (old & ~b) | a }
  NOP_RTN:         { doc: Returns an element., number: 32, update: old, returns: 1 }
  XCHG_RTN:        { doc: "Writes a word, and returns what it held.", number: 34, update: a, returns: 1 }
  CMPXCHG_INT_RTN: { doc: "CMPXCHG_INT, returning the old word.", number: 36, update: "old === b ? a : old", returns: 1 }
  CMPXCHG_FLT_RTN: { doc: "CMPXCHG_FLT, returning the old word.", number: 37, returns: 1 }
  MSKOR_RTN:       { doc: "MSKOR, returning the old word.", number: 49, update: (old & ~b) | a, returns: 1 }
