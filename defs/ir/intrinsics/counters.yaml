# yaml-language-server: $schema=../../schemas/ir-intrinsics.schema.json
# Atomic counters. The deref form names a counter variable; the lowered form has a byte offset into the
# counter buffer whose binding is in `base`.

sources:
  amount: { shape: b32, role: data }
  expected: { shape: b32 }

families:
  counter_deref: { space: counter, address: [deref], suffix: _deref }
  counter: { space: counter, address: [offset], attributes: [base] }

intrinsics:
  atomic_counter_read{suffix}:
    doc: Reads a counter.
    families: [counter_deref, counter]
    operation: counter_read
    sources: [address]
    result: b32
    reads: true
  atomic_counter_{name}{suffix}:
    each:
      - { name: inc, step: 1, returns: old }
      - { name: pre_dec, step: -1, returns: new }
      - { name: post_dec, step: -1, returns: old }
    doc: Adds {step} to a counter and returns the {returns} value.
    families: [counter_deref, counter]
    operation: counter_{name}
    sources: [address]
    result: b32
    reads: true
    writes: true
    divergence: always
    counter: { atomicOp: iadd, data: "{step}", returns: "{returns}" }
  atomic_counter_{op}{suffix}:
    each:
      - { op: add, atomic: iadd }
      - { op: min, atomic: umin }
      - { op: max, atomic: umax }
      - { op: and, atomic: iand }
      - { op: or, atomic: ior }
      - { op: xor, atomic: ixor }
      - { op: exchange, atomic: xchg }
    doc: Applies the atomic op {atomic} to a counter and returns the old value.
    families: [counter_deref, counter]
    operation: counter_{op}
    sources: [address, amount]
    result: b32
    reads: true
    writes: true
    divergence: always
    counter: { atomicOp: "{atomic}" }
  atomic_counter_comp_swap{suffix}:
    doc: Replaces a counter if it holds the expected value, and returns the old value.
    families: [counter_deref, counter]
    operation: counter_comp_swap
    sources: [address, expected, amount]
    result: b32
    reads: true
    writes: true
    divergence: always
    counter: { atomicOp: cmpxchg }
