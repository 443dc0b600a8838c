# yaml-language-server: $schema=../../schemas/ir-intrinsics.schema.json
# Packing of whole vectors. The SPIR-V reader makes the split ALU ops instead, as r600-lower-pack-2x16 does of these.

sources:
  pair: { shape: b32x2 }
  packed: { shape: b32 }

intrinsics:
  pack_half_2x16:
    doc: Two floats as half floats in one word, the first in the low half.
    sources: [pair]
    result: b32
  unpack_half_2x16:
    doc: The two half floats of a word as floats, the low half first.
    sources: [packed]
    result: b32x2
