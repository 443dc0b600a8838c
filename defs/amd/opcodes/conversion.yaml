# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# Vector conversions and packing.

defaults: { unit: valu }

families:
  byte:
    doc: A byte of a word.
    members:
      "0": { offset: 0 }
      "1": { offset: 1 }
      "2": { offset: 2 }
      "3": { offset: 3 }

opcodes:
  v_cvt_f32_{int32}:
    doc: Converts an integer to a float.
    format: vop1
    number: 5
    signature: vector_unary
    type: "{int32}"
    types: { result: f32 }
    meaning: a
  v_cvt_f64_{int32}:
    doc: Converts an integer to a double.
    format: vop1
    signature: vector_unary
    type: "{int32}"
    types: { result: f64 }
    meaning: a
    has: { gfx8-9: [dpp] }
    members:
      v_cvt_f64_i32: { number: 4 }
      v_cvt_f64_u32: { number: 22 }
  v_cvt_f16_{int16}:
    doc: Converts an integer to a half float.
    format: vop1
    signature: vector_unary
    type: "{int16}"
    types: { result: f16 }
    meaning: a
    members:
      v_cvt_f16_i16: { number: { gfx8-9: 58, gfx10+: 81 } }
      v_cvt_f16_u16: { number: { gfx8-9: 57, gfx10+: 80 } }
  v_cvt_f32_ubyte{byte}:
    doc: Converts byte {byte} to a float.
    format: vop1
    number: 17
    signature: vector_unary
    type: u32
    types: { result: f32 }
    meaning: (a >>> (8 * {byte})) & 0xff
  v_cvt_off_f32_i4:
    doc: Converts a 4-bit sample offset to a float.
    format: vop1
    number: 14
    signature: vector_unary
    type: i32
    types: { result: f32 }
    meaning: signExtend(a, 4) / 16
  v_cvt_i32_{float}:
    doc: Truncates to a signed integer, saturating.
    format: vop1
    signature: vector_unary
    type: "{float}"
    types: { result: i32 }
    meaning: truncateInto(a, -0x80000000, 0x7fffffff)
    members:
      v_cvt_i32_f32: { number: 8 }
      v_cvt_i32_f64: { number: 3 }
  v_cvt_u32_{float}:
    doc: Truncates to an unsigned integer, saturating.
    format: vop1
    signature: vector_unary
    type: "{float}"
    types: { result: u32 }
    meaning: truncateInto(a, 0, 0xffffffff)
    members:
      v_cvt_u32_f32: { number: 7 }
      v_cvt_u32_f64: { number: 21 }
  v_cvt_i16_f16:
    doc: Truncates to a signed integer, saturating.
    format: vop1
    number: { gfx8-9: 60, gfx10+: 83 }
    signature: vector_unary
    type: f16
    types: { result: i16 }
    meaning: truncateInto(a, -0x8000, 0x7fff)
  v_cvt_u16_f16:
    doc: Truncates to an unsigned integer, saturating.
    format: vop1
    number: { gfx8-9: 59, gfx10+: 82 }
    signature: vector_unary
    type: f16
    types: { result: u16 }
    meaning: truncateInto(a, 0, 0xffff)
  v_cvt_flr_i32_f32:
    doc: Rounds down to a signed integer.
    format: vop1
    number: 13
    spelling: { gfx11+: v_cvt_floor_i32_f32 }
    signature: vector_unary
    type: f32
    types: { result: i32 }
    meaning: truncateInto(Math.floor(a), -0x80000000, 0x7fffffff)
  v_cvt_rpi_i32_f32:
    doc: Rounds to the nearest signed integer, ties upwards.
    format: vop1
    number: 12
    spelling: { gfx11+: v_cvt_nearest_i32_f32 }
    signature: vector_unary
    type: f32
    types: { result: i32 }
    meaning: truncateInto(Math.floor(a + 0.5), -0x80000000, 0x7fffffff)
  v_cvt_f16_f32:
    doc: Narrows a float.
    format: vop1
    number: 10
    signature: vector_unary
    type: f32
    types: { result: f16 }
    meaning: a
  v_cvt_f32_f16:
    doc: Widens a half float.
    format: vop1
    number: 11
    signature: vector_unary
    type: f16
    types: { result: f32 }
    meaning: a
  v_cvt_f32_f64:
    doc: Narrows a double.
    format: vop1
    number: 15
    signature: vector_unary
    type: f64
    types: { result: f32 }
    meaning: a
  v_cvt_f64_f32:
    doc: Widens a float.
    format: vop1
    number: 16
    signature: vector_unary
    type: f32
    types: { result: f64 }
    meaning: a
    has: { gfx8-9: [dpp] }
  v_cvt_i32_i16:
    doc: Sign-extends 16 bits.
    format: vop1
    number: { gfx11+: 106 }
    signature: vector_unary
    type: i16
    types: { result: i32 }
    meaning: a
  v_cvt_u32_u16:
    doc: Zero-extends 16 bits.
    format: vop1
    number: { gfx11+: 107 }
    signature: vector_unary
    type: u16
    types: { result: u32 }
    meaning: a
  v_cvt_norm_i16_f16:
    doc: Converts to a signed normalised integer.
    format: vop1
    number: { gfx9: 77, gfx10+: 99 }
    signature: vector_unary
    type: f16
    types: { result: i16 }
    meaning: toSnorm16(a)
  v_cvt_norm_u16_f16:
    doc: Converts to an unsigned normalised integer.
    format: vop1
    number: { gfx9: 78, gfx10+: 100 }
    signature: vector_unary
    type: f16
    types: { result: u16 }
    meaning: toUnorm16(a)
  v_pack_b32_f16:
    doc: Packs two half floats.
    format: vop3
    number: { gfx9: 672, gfx10+: 785 }
    signature: vector_binary
    type: f16
    types: { result: b32 }
    meaning: packHalves(f16ToBits(a), f16ToBits(b))
  v_cvt_pkrtz_f16_f32:
    doc: Packs two floats as halves, rounding towards zero.
    format: { gfx6-7: vop2, gfx8-9: vop3, gfx10+: vop2 }
    number: { gfx6-7: 47, gfx8-9: 662, gfx10+: 47 }
    spelling: { gfx11+: v_cvt_pk_rtz_f16_f32 }
    signature: vector_binary
    type: f32
    types: { result: b32 }
    meaning: packHalvesTowardZero(a, b)
  v_cvt_pknorm_i16_{float}:
    doc: Packs two signed normalised integers.
    format: vop3
    spelling: { gfx11+: "v_cvt_pk_norm_i16_{float}" }
    signature: vector_binary
    type: "{float}"
    types: { result: b32 }
    meaning: packHalves(toSnorm16(a), toSnorm16(b))
    members:
      v_cvt_pknorm_i16_f16: { number: { gfx9: 665, gfx10+: 786 } }
      v_cvt_pknorm_i16_f32:
        format: { gfx6-7: vop2, gfx8+: vop3 }
        number: { gfx6-7: 45, gfx8-9: 660, gfx10: 872, gfx11+: 801 }
  v_cvt_pknorm_u16_{float}:
    doc: Packs two unsigned normalised integers.
    format: vop3
    spelling: { gfx11+: "v_cvt_pk_norm_u16_{float}" }
    signature: vector_binary
    type: "{float}"
    types: { result: b32 }
    meaning: packHalves(toUnorm16(a), toUnorm16(b))
    members:
      v_cvt_pknorm_u16_f16: { number: { gfx9: 666, gfx10+: 787 } }
      v_cvt_pknorm_u16_f32:
        format: { gfx6-7: vop2, gfx8+: vop3 }
        number: { gfx6-7: 46, gfx8-9: 661, gfx10: 873, gfx11+: 802 }
  v_cvt_pk_i16_i32:
    doc: Packs two signed integers, saturating.
    format: { gfx6-7: vop2, gfx8+: vop3 }
    number: { gfx6-7: 49, gfx8-9: 664, gfx10: 875, gfx11+: 804 }
    signature: vector_binary
    type: i32
    types: { result: b32 }
    meaning: packSaturated(a, b, -0x8000, 0x7fff)
  v_cvt_pk_u16_u32:
    doc: Packs two unsigned integers, saturating.
    format: { gfx6-7: vop2, gfx8+: vop3 }
    number: { gfx6-7: 48, gfx8-9: 663, gfx10: 874, gfx11+: 803 }
    signature: vector_binary
    type: u32
    types: { result: b32 }
    meaning: packSaturated(a, b, 0, 0xffff)
  v_cvt_pk_i16_f32:
    doc: Packs two floats as signed integers, saturating.
    format: vop3
    number: { gfx11+: 774 }
    signature: vector_binary
    type: f32
    types: { result: b32 }
    meaning: packSaturated(a, b, -0x8000, 0x7fff)
  v_cvt_pk_u16_f32:
    doc: Packs two floats as unsigned integers, saturating.
    format: vop3
    number: { gfx11+: 775 }
    signature: vector_binary
    type: f32
    types: { result: b32 }
    meaning: packSaturated(a, b, 0, 0xffff)
  v_cvt_pk_u8_f32:
    doc: Converts a to a byte, and puts it in byte b of c.
    format: vop3
    number: { gfx6-7: 350, gfx8-9: 477, gfx10: 350, gfx11+: 550 }
    signature: vector_ternary
    type: b32
    types: { a: f32, b: u32 }
    meaning: insertByte(c, b, truncateInto(roundEven(a), 0, 0xff))
  v_cvt_pkaccum_u8_f32:
    doc: Converts a to a byte, and puts it in byte b of the destination.
    format: { gfx6-7: vop2, gfx8-9: vop3 }
    number: { gfx6-7: 44, gfx8-9: 496 }
    signature: vector_accumulate
    type: b32
    types: { a: f32, b: u32 }
    meaning: insertByte(c, b, truncateInto(roundEven(a), 0, 0xff))
  v_sat_pk_u8_i16:
    doc: Saturates two signed halves to bytes.
    format: vop1
    number: { gfx9: 79, gfx10+: 98 }
    signature: vector_unary
    type: b32
    types: { result: b16 }
    meaning: truncateInto(signExtend(a, 16), 0, 0xff) | (truncateInto(a >> 16, 0, 0xff) << 8)
  v_cvt_f32_{fp8}:
    doc: Widens an 8-bit float.
    format: vop1
    signature: from_byte
    type: b32
    types: { result: f32 }
    members:
      v_cvt_f32_fp8: { number: { gfx12: 108 } }
      v_cvt_f32_bf8: { number: { gfx12: 109 } }
  v_cvt_pk_f32_{fp8}:
    doc: Widens two 8-bit floats.
    format: vop1
    signature: vector_unary
    type: b16
    types: { result: b64 }
    members:
      v_cvt_pk_f32_fp8: { number: { gfx12: 110 } }
      v_cvt_pk_f32_bf8: { number: { gfx12: 111 } }
  v_cvt_pk_{fp8}_f32:
    doc: Narrows two floats to 8 bits each.
    format: vop3
    signature: vector_binary
    type: f32
    types: { result: b16 }
    members:
      v_cvt_pk_fp8_f32: { number: { gfx12: 873 } }
      v_cvt_pk_bf8_f32: { number: { gfx12: 874 } }
  v_cvt_sr_{fp8}_f32:
    doc: Narrows a float to 8 bits, rounding by the random bits b.
    format: vop3
    signature: into_byte
    type: f32
    types: { result: b32, b: u32 }
    members:
      v_cvt_sr_fp8_f32: { number: { gfx12: 875 } }
      v_cvt_sr_bf8_f32: { number: { gfx12: 876 } }
