# yaml-language-server: $schema=../../schemas/spirv-instructions.schema.json
# Pointers, accesses, atomics and barriers. In an atomic, `each` gives the data.

instructions:
  AccessChain: { code: 65, operands: 1, read: accessChain }
  InBoundsAccessChain: { code: 66, operands: 1, read: accessChain }
  PtrAccessChain: { code: 67, operands: 2, read: pointerAccessChain }
  InBoundsPtrAccessChain: { code: 70, operands: 2, read: pointerAccessChain }
  Load: { code: 61, operands: 1, read: load }
  Store: { code: 62, result: none, operands: 2, read: store, writes: 0 }
  CopyMemory: { code: 63, result: none, operands: 2, read: copyMemory, writes: 0 }
  ArrayLength: { code: 68, operands: 2, read: arrayLength }

  ControlBarrier: { code: 224, result: none, operands: 3, read: controlBarrier }
  MemoryBarrier: { code: 225, result: none, operands: 2, read: memoryBarrier }

  AtomicLoad: { code: 227, operands: 3, read: atomicLoad }
  AtomicStore: { code: 228, result: none, operands: 4, read: atomicStore }
  AtomicCompareExchange: { code: 230, operands: 6, read: atomicSwap, atomic: cmpxchg }
  AtomicExchange: { code: 229, operands: 4, read: atomic, atomic: xchg }
  AtomicIIncrement: { code: 232, operands: 3, read: atomic, atomic: iadd, each: "1" }
  AtomicIDecrement: { code: 233, operands: 3, read: atomic, atomic: iadd, each: "-1" }
  AtomicIAdd: { code: 234, operands: 4, read: atomic, atomic: iadd }
  AtomicISub: { code: 235, operands: 4, read: atomic, atomic: iadd, each: ineg(a) }
  AtomicSMin: { code: 236, operands: 4, read: atomic, atomic: imin }
  AtomicUMin: { code: 237, operands: 4, read: atomic, atomic: umin }
  AtomicSMax: { code: 238, operands: 4, read: atomic, atomic: imax }
  AtomicUMax: { code: 239, operands: 4, read: atomic, atomic: umax }
  AtomicAnd: { code: 240, operands: 4, read: atomic, atomic: iand }
  AtomicOr: { code: 241, operands: 4, read: atomic, atomic: ior }
  AtomicXor: { code: 242, operands: 4, read: atomic, atomic: ixor }
  AtomicFAddEXT: { code: 6035, operands: 4, read: atomic, atomic: fadd }
  AtomicFMinEXT: { code: 5614, operands: 4, read: atomic, atomic: fmin }
  AtomicFMaxEXT: { code: 5615, operands: 4, read: atomic, atomic: fmax }
