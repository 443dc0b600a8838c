# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# Reciprocals, roots, exponentials and trigonometry. The hardware approximates what the meanings compute.

defaults: { unit: transcendental }

opcodes:
  v_rcp_{float}:
    doc: The reciprocal.
    format: vop1
    signature: vector_unary
    type: "{float}"
    meaning: 1 / a
    members:
      v_rcp_f16: { number: { gfx8-9: 61, gfx10+: 84 } }
      v_rcp_f32: { number: { gfx6-7: 42, gfx8-9: 34, gfx10+: 42 }, errorUlps: 1 }
      v_rcp_f64: { number: { gfx6-7: 47, gfx8-9: 37, gfx10+: 47 }, errorUlps: 0x20000000 }
  v_rcp_iflag_f32:
    doc: The reciprocal, for integer division.
    format: vop1
    number: { gfx6-7: 43, gfx8-9: 35, gfx10+: 43 }
    signature: vector_unary
    type: f32
    meaning: 1 / a
    errorUlps: 1
  v_rsq_{float}:
    doc: The reciprocal square root.
    format: vop1
    signature: vector_unary
    type: "{float}"
    meaning: 1 / Math.sqrt(a)
    members:
      v_rsq_f16: { number: { gfx8-9: 63, gfx10+: 86 } }
      v_rsq_f32: { number: { gfx6-7: 46, gfx8-9: 36, gfx10+: 46 }, errorUlps: 1 }
      v_rsq_f64: { number: { gfx6-7: 49, gfx8-9: 38, gfx10+: 49 }, errorUlps: 0x20000000 }
  v_sqrt_{float}:
    doc: The square root.
    format: vop1
    signature: vector_unary
    type: "{float}"
    meaning: Math.sqrt(a)
    members:
      v_sqrt_f16: { number: { gfx8-9: 62, gfx10+: 85 } }
      v_sqrt_f32: { number: { gfx6-7: 51, gfx8-9: 39, gfx10+: 51 }, errorUlps: 1 }
      v_sqrt_f64: { number: { gfx6-7: 52, gfx8-9: 40, gfx10+: 52 }, errorUlps: 0x20000000 }
  v_exp_{float}:
    doc: Two to a power.
    format: vop1
    signature: vector_unary
    type: "{float}"
    meaning: 2 ** a
    members:
      v_exp_f16: { number: { gfx8-9: 65, gfx10+: 88 } }
      v_exp_f32: { number: { gfx6-7: 37, gfx8-9: 32, gfx10+: 37 }, errorUlps: 1 }
  v_log_{float}:
    doc: The base-2 logarithm.
    format: vop1
    signature: vector_unary
    type: "{float}"
    meaning: Math.log2(a)
    members:
      v_log_f16: { number: { gfx8-9: 64, gfx10+: 87 } }
      v_log_f32: { number: { gfx6-7: 39, gfx8-9: 33, gfx10+: 39 }, errorUlps: 1 }
  v_sin_{float}:
    doc: The sine of an angle in turns.
    format: vop1
    signature: vector_unary
    type: "{float}"
    meaning: sinTurns(a)
    members:
      v_sin_f16: { number: { gfx8-9: 73, gfx10+: 96 } }
      v_sin_f32: { number: { gfx6-7: 53, gfx8-9: 41, gfx10+: 53 } }
  v_cos_{float}:
    doc: The cosine of an angle in turns.
    format: vop1
    signature: vector_unary
    type: "{float}"
    meaning: cosTurns(a)
    members:
      v_cos_f16: { number: { gfx8-9: 74, gfx10+: 97 } }
      v_cos_f32: { number: { gfx6-7: 54, gfx8-9: 42, gfx10+: 54 } }
  v_exp_legacy_f32:
    doc: Two to a power, with older precision.
    format: vop1
    number: { gfx7: 70, gfx8-9: 75 }
    signature: vector_unary
    type: f32
    meaning: 2 ** a
  v_log_legacy_f32:
    doc: The base-2 logarithm, with older precision.
    format: vop1
    number: { gfx7: 69, gfx8-9: 76 }
    signature: vector_unary
    type: f32
    meaning: Math.log2(a)
  v_rcp_legacy_f32:
    doc: The reciprocal, with zero for infinity.
    format: vop1
    number: { gfx6-7: 41 }
    signature: vector_unary
    type: f32
    meaning: "a === 0 ? a : 1 / a"
  v_rsq_legacy_f32:
    doc: The reciprocal square root, with zero for infinity.
    format: vop1
    number: { gfx6-7: 45 }
    signature: vector_unary
    type: f32
    meaning: "a === 0 ? a : 1 / Math.sqrt(a)"
  v_rcp_clamp_{float}:
    doc: The reciprocal, with the largest float for infinity.
    format: vop1
    signature: vector_unary
    type: "{float}"
    meaning: clampToFinite(1 / a, {float.bits})
    members:
      v_rcp_clamp_f32: { number: { gfx6-7: 40 } }
      v_rcp_clamp_f64: { number: { gfx6-7: 48 } }
  v_rsq_clamp_{float}:
    doc: The reciprocal square root, with the largest float for infinity.
    format: vop1
    signature: vector_unary
    type: "{float}"
    meaning: clampToFinite(1 / Math.sqrt(a), {float.bits})
    members:
      v_rsq_clamp_f32: { number: { gfx6-7: 44 } }
      v_rsq_clamp_f64: { number: { gfx6-7: 50 } }
  v_log_clamp_f32:
    doc: The base-2 logarithm, with the largest float for infinity.
    format: vop1
    number: { gfx6-7: 38 }
    signature: vector_unary
    type: f32
    meaning: clampToFinite(Math.log2(a), 32)
  v_s_rcp_{float}:
    doc: The reciprocal of a scalar.
    format: vop3
    signature: vector_to_scalar
    type: "{float}"
    meaning: 1 / a
    members:
      v_s_rcp_f16: { number: { gfx12: 645 } }
      v_s_rcp_f32: { number: { gfx12: 644 } }
  v_s_rsq_{float}:
    doc: The reciprocal square root of a scalar.
    format: vop3
    signature: vector_to_scalar
    type: "{float}"
    meaning: 1 / Math.sqrt(a)
    members:
      v_s_rsq_f16: { number: { gfx12: 647 } }
      v_s_rsq_f32: { number: { gfx12: 646 } }
  v_s_sqrt_{float}:
    doc: The square root of a scalar.
    format: vop3
    signature: vector_to_scalar
    type: "{float}"
    meaning: Math.sqrt(a)
    members:
      v_s_sqrt_f16: { number: { gfx12: 649 } }
      v_s_sqrt_f32: { number: { gfx12: 648 } }
  v_s_exp_{float}:
    doc: Two to a scalar power.
    format: vop3
    signature: vector_to_scalar
    type: "{float}"
    meaning: 2 ** a
    members:
      v_s_exp_f16: { number: { gfx12: 641 } }
      v_s_exp_f32: { number: { gfx12: 640 } }
  v_s_log_{float}:
    doc: The base-2 logarithm of a scalar.
    format: vop3
    signature: vector_to_scalar
    type: "{float}"
    meaning: Math.log2(a)
    members:
      v_s_log_f16: { number: { gfx12: 643 } }
      v_s_log_f32: { number: { gfx12: 642 } }
