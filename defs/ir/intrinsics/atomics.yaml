# yaml-language-server: $schema=../../schemas/ir-intrinsics.schema.json
# Unified atomics: two forms for each memory family, and the operation as an attribute.

attributes:
  atomic_op: { type: AtomicOp, doc: "What is stored, given the old value and the data." }

sources:
  operand: { shape: result, role: data }
  compare: { shape: result }

intrinsics:
  "{family}_atomic":
    doc: Combines the old value with the data, stores that, and returns the old value.
    families: [deref, ssbo, shared, global, task_payload, image_deref, image, bindless_image]
    operation: atomic
    sources: [address, operand]
    attributes: [atomic_op]
    result: scalar
    reads: true
    writes: true
    divergence: always
  "{family}_atomic_swap":
    doc: Stores the data if the old value equals the one compared, and returns the old value.
    families: [deref, ssbo, shared, global, task_payload, image_deref, image, bindless_image]
    operation: atomic_swap
    sources: [address, compare, operand]
    attributes: [atomic_op]
    result: scalar
    reads: true
    writes: true
    divergence: always
