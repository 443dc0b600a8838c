# yaml-language-server: $schema=../../schemas/ir-rules.schema.json
# Conversions and packing.

group: simplify
rules:
  "{op}-at-its-own-width":
    each:
      - { op: i2i8, bits: 8 }
      - { op: u2u8, bits: 8 }
      - { op: i2i16, bits: 16 }
      - { op: u2u16, bits: 16 }
      - { op: i2i32, bits: 32 }
      - { op: u2u32, bits: 32 }
      - { op: i2i64, bits: 64 }
      - { op: u2u64, bits: 64 }
    match: "{op}(x@{bits})"
    becomes: x
  "{narrow}-undoes-{widen}":
    each:
      - { narrow: i2i16, widen: i2i32 }
      - { narrow: u2u16, widen: u2u32 }
      - { narrow: i2i16, widen: u2u32 }
      - { narrow: u2u16, widen: i2i32 }
      - { narrow: i2imp, widen: i2i32 }
      - { narrow: i2imp, widen: u2u32 }
      - { narrow: i2i32, widen: i2i64 }
      - { narrow: u2u32, widen: u2u64 }
      - { narrow: unpack_64_2x32_split_x, widen: i2i64 }
      - { narrow: unpack_64_2x32_split_x, widen: u2u64 }
    match: "{narrow}({widen}(x))"
    becomes: x
  "{narrow}-undoes-float-{widen}":
    each: [{ narrow: f2f16, widen: f2f32 }, { narrow: f2fmp, widen: f2f32 }, { narrow: f2f32, widen: f2f64 }]
    match: "{narrow}({widen}(x))"
    assumes: [no-flush]
    becomes: x
  widen-medium-precision: { match: "f2f32(f2fmp(x))", assumes: [reassociation, finite], becomes: x }
  "{op}-truncates":
    each: [{ op: f2i32 }, { op: f2u32 }]
    match: "{op}(ftrunc(x))"
    becomes: "{op}(x)"
  "{op}-of-boolean": { each: [{ op: i2f32 }, { op: u2f32 }], match: "{op}(b2i32(c))", becomes: "b2f32(c)" }
  "{op}-of-boolean-float": { each: [{ op: f2i32 }, { op: f2u32 }], match: "{op}(b2f32(c))", becomes: "b2i32(c)" }
  "{back}-undoes-{there}":
    each:
      - { there: i2f32, back: f2i32 }
      - { there: u2f32, back: f2u32 }
      - { there: u2f32, back: f2i32 }
      - { there: i2f32, back: f2u32 }
    match: "{back}({there}(x@32))"
    where: ["ult(upper_bound(x), 0x1000000)"]
    becomes: x

  low-word-of-pair: { match: "unpack_64_2x32_split_x(pack_64_2x32_split(x, y))", becomes: x }
  high-word-of-pair: { match: "unpack_64_2x32_split_y(pack_64_2x32_split(x, y))", becomes: y }
  high-word-of-unsigned: { match: "unpack_64_2x32_split_y(u2u64(x@32))", becomes: 0 }
  pair-of-words: { match: "pack_64_2x32_split(unpack_64_2x32_split_x(x), unpack_64_2x32_split_y(x))", becomes: x }
  low-half-of-shift: { match: "unpack_half_2x16_split_x(ushr(x, 16))", becomes: "unpack_half_2x16_split_y(x)" }
  low-half-of-mask: { match: "unpack_half_2x16_split_x(iand(x, 0xffff))", becomes: "unpack_half_2x16_split_x(x)" }
