# yaml-language-server: $schema=../../schemas/amd-selection.schema.json
# Conversions and packing.

patterns:
  - { match: "u2u{bits}@32(a)", each: { bits: [8, 16] }, scalar: a, vector: a }
  - { match: "u2u32@8(a)", scalar: "s_and_b32(a, 0xff)", vector: "v_and_b32(0xff, a)" }
  - { match: "u2u32@16(a)", scalar: "s_and_b32(a, 0xffff)", vector: "v_and_b32(0xffff, a)" }
  - { match: "i2i32@{bits}(a)", each: { bits: [8, 16] }, scalar: "s_sext_i32_i{bits}(a)", vector: "v_bfe_i32(a, 0, {bits})" }

  - { match: "f2f32@{bits}(a)", each: { bits: [16, 64] }, vector: "v_cvt_f32_f{bits}(a)" }
  - { match: "f2f{bits}@32(a)", each: { bits: [16, 64] }, vector: "v_cvt_f{bits}_f32(a)" }
  - { match: "f2f16_rtz(a)", vector: "v_cvt_pkrtz_f16_f32(a, a)" }
  - { match: "{sign}2f{bits}@32(a)", each: { sign: [i, u], bits: [32, 64] }, vector: "v_cvt_f{bits}_{sign}32(a)" }
  - { match: "f2{sign}32@{bits}(a)", each: { sign: [i, u], bits: [32, 64] }, vector: "v_cvt_{sign}32_f{bits}(a)" }
  - { match: "u2f32@32(iand(a, 0xff))", vector: "v_cvt_f32_ubyte0(a)" }
  - { match: "u2f32@32(ubfe(a, 8, 8))", vector: "v_cvt_f32_ubyte1(a)" }
  - { match: "u2f32@32(ubfe(a, 16, 8))", vector: "v_cvt_f32_ubyte2(a)" }
  - { match: "f2i32@32(ffloor(a))", vector: "v_cvt_flr_i32_f32(a)" }
  - { match: "u2f32@32(ushr(a, 24))", vector: "v_cvt_f32_ubyte3(a)" }

  - { match: "unpack_half_2x16_split_x(a)", vector: "v_cvt_f32_f16(a)" }
  - { match: "unpack_half_2x16_split_y(a)", vector: "v_cvt_f32_f16(v_lshrrev_b32(16, a))" }
  - match: pack_half_2x16_split(a, b)
    vector:
      - v_pack_b32_f16(v_cvt_f16_f32(a), v_cvt_f16_f32(b))
      - v_lshl_or_b32(v_cvt_f16_f32(b), 16, v_and_b32(0xffff, v_cvt_f16_f32(a)))
      - v_or_b32(v_lshlrev_b32(16, v_cvt_f16_f32(b)), v_and_b32(0xffff, v_cvt_f16_f32(a)))

  - { match: "pack_64_2x32_split(a, b)", scalar: "pair(a, b)", vector: "pair(a, b)" }
  - { match: "unpack_64_2x32_split_x(a)", scalar: "low(a)", vector: "low(a)" }
  - { match: "unpack_64_2x32_split_y(a)", scalar: "high(a)", vector: "high(a)" }
