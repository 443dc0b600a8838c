# yaml-language-server: $schema=../../schemas/ir-intrinsics.schema.json
# Operations across the active lanes of a subgroup, on scalars. A ballot is 64 bits wide in every wave size,
# so the other ballot operations, and the lane masks, are plain arithmetic on it.

attributes:
  reduction: { type: Op, doc: The ALU op that combines two lanes. It must have an identity. }
  cluster_size: { type: number, doc: "The lanes in each group that is reduced, or 0 for the whole subgroup." }
  pattern: { type: number, doc: Which lane each lane reads. }

sources:
  value: { shape: result }
  replacement: { shape: result }
  lane: { shape: b32 }
  lanes: { shape: b64 }
  addend: { shape: b32 }

intrinsics:
  ballot:
    doc: A mask of the active lanes whose condition holds.
    sources: [condition]
    result: b64
    convergent: true
    divergence: never
    info: [subgroup]
  vote_{which}:
    each: [{ which: any }, { which: all }]
    doc: Whether the condition holds in {which} of the active lanes.
    sources: [condition]
    result: bool
    convergent: true
    divergence: never
    info: [subgroup]
  elect:
    doc: True in the first active lane alone.
    result: bool
    convergent: true
    divergence: always
    info: [subgroup]
  read_first_invocation:
    doc: The value in the first active lane.
    sources: [value]
    result: scalar
    convergent: true
    divergence: never
    info: [subgroup]
  read_invocation:
    doc: The value in one lane, which all active lanes must agree on.
    sources: [value, lane]
    result: scalar
    convergent: true
    divergence: never
    info: [subgroup]
  shuffle:
    doc: The value in the lane that each lane chooses. Unspecified if that lane is inactive.
    sources: [value, lane]
    result: scalar
    convergent: true
    divergence: all-sources
    info: [subgroup]
  quad_swizzle:
    doc: The value in another lane of the quad. The pattern has two bits for each lane, the first lane's lowest.
    sources: [value]
    attributes: [pattern]
    result: scalar
    convergent: true
    info: [quad]
  masked_swizzle:
    doc: >-
      Within 32 lanes, lane i reads lane ((i & A) | O) ^ X, where the pattern holds A, O and X in five bits each,
      from the lowest.
    sources: [value]
    attributes: [pattern]
    result: scalar
    convergent: true
    info: [subgroup]
  write_invocation:
    doc: The value, except that one lane gets the replacement. All lanes must agree on both.
    sources: [value, replacement, lane]
    result: scalar
    convergent: true
    divergence: always
    info: [subgroup]
  mbcnt:
    doc: The addend plus the number of set bits in the mask below this lane's.
    sources: [lanes, addend]
    result: b32
    divergence: always
  reduce:
    doc: Combines the active lanes of each cluster.
    sources: [value]
    attributes: [reduction, cluster_size]
    result: scalar
    convergent: true
    divergence: if-clustered
    info: [subgroup]
  "{which}_scan":
    each: [{ which: inclusive, upTo: up to and including }, { which: exclusive, upTo: below }]
    doc: Combines the active lanes {upTo} this one.
    sources: [value]
    attributes: [reduction]
    result: scalar
    convergent: true
    divergence: always
    info: [subgroup]
