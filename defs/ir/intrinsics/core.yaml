# yaml-language-server: $schema=../../schemas/ir-intrinsics.schema.json
# Values, structured control flow and typed paths to variables.

enums:
  Stage:
    doc: A pipeline stage.
    members: [compute, vertex, fragment, task]
  Mode:
    doc: The storage class of a variable, and the space that a memory access touches.
    flags: true
    members: [private, shared, ubo, ssbo, global, push_constant, image, uniform, counter, input, output, task_payload]
  DataType:
    doc: How bits are read.
    members: [float, int, uint]
  FloatControl:
    doc: What the shader asks of its floats at one width.
    flags: true
    members: [denorm_preserve, denorm_flush, preserve_special, round_to_even, round_to_zero]

attributes:
  component: { type: number, doc: A position in a vector or in an input or output slot. }
  member: { type: number, doc: A position in a struct. }
  mode: { type: Mode, doc: The storage class that a cast points into. }
  stride: { type: number, doc: Bytes from one element to the next. }
  data_type: { type: DataType, doc: How the loaded or stored bits are read. }
  # Of variables:
  set: { type: number, doc: A variable's descriptor set. }
  binding: { type: number, doc: A variable's binding in its set. }
  mediump: { type: boolean, doc: Whether 16 bits of precision are enough. }
  aliased: { type: boolean, doc: Whether a shared variable is a block that overlays the other such blocks. }
  # Of shaders:
  shared_size: { type: number, doc: Bytes of shared memory that explicit accesses use. }
  scratch_size: { type: number, doc: Bytes of scratch memory that each invocation uses. }
  task_payload_size: { type: number, doc: Bytes of task payload. }
  push_constant_size: { type: number, doc: Bytes of push constants. }
  float16_controls: { type: FloatControl, doc: The shader's demands on half floats. }
  float32_controls: { type: FloatControl, doc: The shader's demands on floats. }
  float64_controls: { type: FloatControl, doc: The shader's demands on double floats. }

sources:
  condition: { shape: bool }
  vector: { shape: vector }
  parent: { shape: deref }
  index: { shape: scalar }
  pointer: { shape: b64 }

intrinsics:
  const:
    doc: A scalar constant. Like undef and absent, it belongs to no block and is visible everywhere.
    kind: structural
    result: scalar
  undef:
    doc: A value that may be anything.
    kind: structural
    result: vector
  absent:
    doc: Stands in for an optional source that is not given.
    kind: structural
  vec:
    doc: A vector of its scalar sources.
    kind: structural
    result: vector
  extract:
    doc: One component of a vector.
    kind: structural
    sources: [vector]
    attributes: [component]
    result: scalar
  phi:
    doc: >-
      Joins values. After an if, its sources come from the two arms; first in a loop, from the entry and the end
      of the body; after a loop, from each break.
    kind: structural
    result: vector
    effect: pinned
  if:
    doc: Runs its first body if the condition holds, and its second if not.
    kind: structural
    sources: [condition]
    effect: side-effects
  loop:
    doc: Repeats its body until a break.
    kind: structural
    effect: side-effects
  break:
    doc: Leaves the innermost loop. It is last in its block.
    kind: structural
    effect: side-effects

  deref_var:
    doc: The start of a path at a variable.
    kind: deref
    names: variable
    result: b32
  deref_cast:
    doc: The start of a path at an address.
    kind: deref
    names: type
    sources: [pointer]
    attributes: [mode]
    result: b32
  deref_array:
    doc: An element of an array, or a component of a vector. The index is signed.
    kind: deref
    sources: [parent, index]
    result: b32
  deref_struct:
    doc: A member of a struct.
    kind: deref
    sources: [parent]
    attributes: [member]
    result: b32
