# yaml-language-server: $schema=../../schemas/r600-selection.schema.json
# Float arithmetic and conversions. A half float lies in the low bits of a word, and is only ever converted.

patterns:
  - { match: "fadd@32(a, b)", value: "ADD(a, b)" }
  - { match: "fmul@32(a, b)", value: "MUL_IEEE(a, b)" }
  - { match: "fmulz(a, b)", value: "MUL(a, b)" }
  - { match: "fmad@32(a, b, c)", value: "MULADD_IEEE(a, b, c)" }
  # Vulkan lets fma round twice.
  - { match: "ffma@32(a, b, c)", value: ["FMA(a, b, c)", "MULADD_IEEE(a, b, c)"] }
  - { match: "fmin@32(a, b)", value: "MIN_DX10(a, b)" }
  - { match: "fmax@32(a, b)", value: "MAX_DX10(a, b)" }
  - { match: "fneg@32(a)", value: "neg(a)" }
  - { match: "fabs@32(a)", value: "abs(a)" }
  - { match: "fsat@32(a)", value: "clamp(a)" }

  - { match: "ffloor@32(a)", value: "FLOOR(a)" }
  - { match: "fceil@32(a)", value: "CEIL(a)" }
  - { match: "ftrunc@32(a)", value: "TRUNC(a)" }
  - { match: "fround_even@32(a)", value: "RNDNE(a)" }
  - { match: "ffract@32(a)", value: "FRACT(a)" }

  - { match: "frcp@32(a)", value: "RECIP_IEEE(a)" }
  - { match: "frsq@32(a)", value: "RECIPSQRT_IEEE(a)" }
  - { match: "fsqrt@32(a)", value: "SQRT_IEEE(a)" }
  - { match: "fexp2@32(a)", value: "EXP_IEEE(a)" }
  - { match: "flog2@32(a)", value: "LOG_IEEE(a)" }
  # r600-lower-trig leaves only the unit that the chip takes.
  - { match: "fsin_{unit}(a)", each: { unit: [amd@32, r600] }, value: "SIN(a)" }
  - { match: "fcos_{unit}(a)", each: { unit: [amd@32, r600] }, value: "COS(a)" }

  - { match: "i2f32@32(a)", value: "INT_TO_FLT(a)" }
  - { match: "u2f32@32(a)", value: "UINT_TO_FLT(a)" }
  - { match: "f2i32@32(a)", value: "FLT_TO_INT(TRUNC(a))" }
  - { match: "f2i32@32(ffloor(a))", value: "FLT_TO_INT(FLOOR(a))" }
  - { match: "f2u32@32(a)", value: "FLT_TO_UINT(TRUNC(a))" }
  - { match: "f2f16@32(a)", value: "FLT32_TO_FLT16(a)" }
  - { match: "f2f32@16(a)", value: "FLT16_TO_FLT32(a)" }
  - { match: "pack_half_2x16_split(a, b)", value: "OR_INT(FLT32_TO_FLT16(a), LSHL_INT(FLT32_TO_FLT16(b), 16))" }
  - { match: "unpack_half_2x16_split_x(a)", value: "FLT16_TO_FLT32(a)" }
  - { match: "unpack_half_2x16_split_y(a)", value: "FLT16_TO_FLT32(LSHR_INT(a, 16))" }
