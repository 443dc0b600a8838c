# yaml-language-server: $schema=../../schemas/ir-intrinsics.schema.json
# Buffer-like memory and barriers. An entry with `families` stands for one intrinsic in each of them,
# and its `address` source for that family's address sources.

enums:
  Access:
    doc: What is known or demanded of an access or a variable.
    flags: true
    members: [coherent, volatile, restrict, non_readable, non_writeable, can_reorder, non_uniform]
  Scope:
    doc: A set of invocations, from the narrowest to the widest.
    members: [none, invocation, subgroup, workgroup, queue_family, device]
  Semantics:
    doc: The ordering that a barrier gives.
    flags: true
    members: [acquire, release, make_available, make_visible]

attributes:
  access: { type: Access, doc: What is known or demanded of the access. }
  base: { type: number, doc: A constant that is added to the offset or index. }
  align: { type: number, doc: "A power of two that divides the whole address, or 0 for the component size." }
  write_mask: { type: number, doc: "The components that are stored, or 0 for all." }
  execution_scope: { type: Scope, doc: The invocations that wait for each other. }
  memory_scope: { type: Scope, doc: The invocations whose accesses are ordered. }
  semantics: { type: Semantics, doc: The ordering that is given. }
  modes: { type: Mode, doc: The spaces whose accesses are ordered. }

sources:
  deref: { shape: deref }
  destination: { shape: deref }
  origin: { shape: deref }
  buffer: { shape: b32, role: resource }
  offset: { shape: b32, role: offset }
  location: { shape: b64, role: offset }
  data: { shape: vector, role: data }
  element: { shape: b32 }
  byte_count: { shape: b32 }

families:
  deref: { space: from-deref, address: [deref], attributes: [access] }
  ubo: { space: ubo, address: [buffer, offset], attributes: [access], resourceClass: ubo }
  ssbo: { space: ssbo, address: [buffer, offset], attributes: [access], resourceClass: ssbo }
  global: { space: global, address: [location], attributes: [access] }
  shared: { space: shared, address: [offset], attributes: [base] }
  task_payload: { space: task_payload, address: [offset], attributes: [base] }
  scratch: { space: private, address: [offset], attributes: [base] }
  push_constant: { space: push_constant, address: [offset], attributes: [base] }

intrinsics:
  load_{family}:
    doc: Loads a scalar or a vector. Explicit accesses are of consecutive bytes, and never of booleans.
    families: [deref, ubo, ssbo, global, shared, task_payload, scratch, push_constant]
    operation: load
    sources: [address]
    attributes: [align]
    result: vector
    reads: true
  store_{family}:
    doc: Stores a scalar or a vector.
    families: [deref, ssbo, global, shared, task_payload, scratch]
    operation: store
    sources: [data, address]
    attributes: [align, write_mask]
    writes: true
  copy_deref:
    doc: Copies a value of any type between two paths of that type.
    sources: [destination, origin]
    attributes: [access]
    space: from-deref
    reads: true
    writes: true
    derefsWritten: [destination]
    derefsRead: [origin]
  memcpy_deref:
    doc: Copies bytes between two paths that have explicit layouts.
    sources: [destination, origin, byte_count]
    attributes: [access]
    space: from-deref
    reads: true
    writes: true
    derefsWritten: [destination]
    derefsRead: [origin]

  resource_index:
    doc: >-
      A handle to one descriptor of a buffer, image or sampler variable; arrays of arrays count as flat.
      What the handle's bits mean is up to the target.
    names: variable
    sources: [element]
    result: b32
  deref_array_length:
    doc: The number of elements in the runtime-sized array that ends a storage buffer.
    sources: [deref]
    attributes: [access]
    result: b32
    info: [query]
  get_ssbo_size:
    doc: The size of a storage buffer in bytes.
    sources: [buffer]
    attributes: [access]
    result: b32
    space: ssbo
    resourceClass: ssbo_size
    info: [query]

  barrier:
    doc: Waits for other invocations, orders memory accesses, or both.
    attributes: [execution_scope, memory_scope, semantics, modes]
    effect: side-effects
    convergent: true
    sync: from-attributes
    info: [barrier]
