# yaml-language-server: $schema=../../schemas/amd-opcodes.schema.json
# The operations that VOPD issues in pairs. Numbers from 16 fit only the second half.

defaults: { unit: valu }

opcodes:
  v_dual_fmac_f32: { like: v_fmac_f32, format: vopd, number: { gfx11+: 0 } }
  v_dual_fmaak_f32: { like: v_fmaak_f32, format: vopd, number: { gfx11+: 1 } }
  v_dual_fmamk_f32: { like: v_fmamk_f32, format: vopd, number: { gfx11+: 2 } }
  v_dual_mul_f32: { like: v_mul_f32, format: vopd, number: { gfx11+: 3 } }
  v_dual_add_f32: { like: v_add_f32, format: vopd, number: { gfx11+: 4 } }
  v_dual_sub_f32: { like: v_sub_f32, format: vopd, number: { gfx11+: 5 } }
  v_dual_subrev_f32: { like: v_subrev_f32, format: vopd, number: { gfx11+: 6 } }
  v_dual_mul_dx9_zero_f32: { like: v_mul_legacy_f32, format: vopd, number: { gfx11+: 7 } }
  v_dual_mov_b32: { like: v_mov_b32, format: vopd, number: { gfx11+: 8 } }
  v_dual_cndmask_b32: { like: v_cndmask_b32, format: vopd, number: { gfx11+: 9 }, signature: dual_select }
  v_dual_max_f32: { like: v_max_f32, format: vopd, number: { gfx11+: 10 }, spelling: { gfx12: v_dual_max_num_f32 } }
  v_dual_min_f32: { like: v_min_f32, format: vopd, number: { gfx11+: 11 }, spelling: { gfx12: v_dual_min_num_f32 } }
  v_dual_dot2acc_f32_f16: { like: v_dot2c_f32_f16, format: vopd, number: { gfx11+: 12 } }
  v_dual_dot2acc_f32_bf16:
    doc: Adds the dot product of two bfloats to the destination.
    format: vopd
    number: { gfx11+: 13 }
    signature: vector_accumulate
    type: bf16x2
    types: { result: f32, old: f32 }
    meaning: dotBfloats(a, b) + c
  v_dual_add_nc_u32: { like: v_add_nc_u32, format: vopd, number: { gfx11+: 16 } }
  v_dual_lshlrev_b32: { like: v_lshlrev_b32, format: vopd, number: { gfx11+: 17 } }
  v_dual_and_b32: { like: v_and_b32, format: vopd, number: { gfx11+: 18 } }
