import { expect, test } from "@jest/globals";
import { DenormalMode, RoundMode } from "@wavesmith/isa";
import { f32ToBits } from "@wavesmith/numerics";
import { run } from "./harness.ts";

const GFX8 = { target: "gfx803" };
const GFX9 = { target: "gfx900" };
const GFX11 = { target: "gfx1100", waveSize: 32 };
const KEEP = { mode: { denormal32: DenormalMode.Keep } };
const TOWARD_ZERO = { mode: { round32: RoundMode.TowardZero, round16And64: RoundMode.TowardZero } };
const [ONE, TWO, MINUS_THREE] = [1, 2, -3].map(f32ToBits);

// Each row gives v1, v2 and v3 beforehand, and v1 afterwards.
// prettier-ignore
test.each([
  ["v_fma_f32 v1, -v2, |v3|, v1 mul:2", [ONE, TWO, MINUS_THREE], f32ToBits(-10), {}],
  ["v_add_f32 v1, v2, v2 mul:2", [0, ONE, 0], TWO, KEEP],
  ["v_add_f32 v1, v2, v3 clamp", [0, TWO, TWO], ONE, {}],
  ["v_add_f32 v1, v2, v3", [0, 1, 1], 0, {}],
  ["v_add_f32 v1, v2, v3", [0, 1, 1], 2, KEEP],
  ["s_denorm_mode 15; v_add_f32 v1, v2, v3", [0, 1, 1], 2, {}],
  ["s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3; v_add_f32 v1, v2, v3", [0, 1, 1], 2, GFX8],
  ["v_mad_f32 v1, v2, v3, v1", [ONE, TWO, MINUS_THREE], f32ToBits(-5), GFX9],
  ["v_mad_f32 v1, v2, v2, v1", [f32ToBits(-1), f32ToBits(1 + 2 ** -12), 0], f32ToBits(2 ** -11), GFX9],
  ["v_mad_f32 v1, v2, v3, 0", [0, 1, f32ToBits(2 ** 100)], 0, { ...GFX9, ...KEEP }],
  ["v_mad_f32 v1, v2, v3, v1", [0x800000, 0x800000, f32ToBits(0.5)], 0x800000, { ...GFX9, ...KEEP }],
  ["v_mad_f32 v1, -1.0, v3, v1", [0x800001, 0, 0x800000], 0, { ...GFX9, ...KEEP }],
  ["v_sqrt_f32 v1, v2", [0, 1, 0], 0, KEEP],
  ["v_max_f32 v1, v2, v2", [0, 1, 0], 1, GFX8],
  ["v_max_f32 v1, v2, v2", [0, 1, 0], 0, GFX9],
  ["v_sub_f32 v1, v2, v3", [0, ONE, f32ToBits(2 ** -100)], ONE - 1, TOWARD_ZERO],
  ["v_cvt_f16_f32 v1, v2", [0, f32ToBits(1e6), 0], 0x7bff, TOWARD_ZERO],
  ["v_sub_f32 v1, v2, v2", [0, 0x7f800000, 0], 0x7fc00000, {}],
  ["v_cmp_class_f16 vcc, 0x7c01, v2; v_cndmask_b32 v1, 0, 1, vcc", [0, 1, 0], 1, {}],
  ["v_cmp_class_f32 vcc, v2, v3; v_cndmask_b32 v1, 0, 1, vcc", [0, 0x7fc00000, 1], 0, {}],
  ["v_cmp_class_f32 vcc, -v2, v3; v_cndmask_b32 v1, 0, 1, vcc", [0, 1, 16], 1, {}],
  ["v_sub_nc_u32 v1, v2, v3 clamp", [0, 1, 2], 0, {}],
  ["v_add_f16 v1, v2, 1.0", [0x12340000, 0x3c00, 0], 0x12344000, {}],
  ["v_add_f16 v1, v2, 1.0", [0x12340000, 0x3c00, 0], 0x4000, GFX9],
  ["v_mad_u16 v1, v2, v3, 1 op_sel:[1,0,0,1]", [0x1234, 0x30000, 5], 0x101234, GFX9],
  ["v_add_f16 v1.h, v2.h, v3.l", [0x1234, 0x3c000000, 0x3c00], 0x40001234, GFX11],
  ["v_pk_add_f16 v1, v2, v3 op_sel:[1,0] op_sel_hi:[0,1] neg_hi:[0,1]", [0, 0x40003c00, 0x44003c00], 0xc2004200, {}],
  ["v_pk_sub_u16 v1, v2, 3 op_sel_hi:[1,0] clamp", [0, 0x50002, 0], 0x20000, {}],
  ["v_fma_mixhi_f16 v1, v2, |v3|, 1.0 op_sel:[1,0,0] op_sel_hi:[1,0,0]", [0x1234, 0x40000000, MINUS_THREE], 0x47001234, {}],
  ["v_mov_b32_sdwa v1, sext(v2) dst_sel:WORD_1 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_1", [0x1234, 0x8000, 0], 0xff801234, GFX8],
  ["v_or_b32_sdwa v1, v2, v3 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT src0_sel:WORD_1 src1_sel:BYTE_0", [1, 0x800000, 0x101], 0xffff8100, GFX9],
  ["v_dual_mov_b32 v1, v2 :: v_dual_mov_b32 v2, v1", [1, 2, 0], 2, GFX11],
  ["v_dual_mov_b32 v2, v1 :: v_dual_mov_b32 v1, v2", [1, 2, 0], 2, GFX11],
  ["v_swap_b32 v2, v1", [1, 2, 0], 2, {}],
  ["s_mov_b32 m0, 1; v_movrels_b32 v1, v2", [1, 2, 3], 3, {}],
  ["s_mov_b32 s21, 9; s_mov_b32 m0, 1; s_movrels_b32 s22, s20; v_mov_b32 v1, s22", [0, 0, 0], 9, {}],
  ["s_getpc_b64 s[20:21]; s_load_dword s22, s[20:21], 0x18; s_waitcnt lgkmcnt(0); v_mov_b32 v1, s22; s_nop 0; s_branch 1; .long 77", [0, 0, 0], 77, {}],
])("%s on %j", (source, registers, wanted, options) => {
  const setup = registers.map((value, index) => `v_mov_b32 v${index + 1}, ${value}`).join(";");
  expect(run(`${setup}; ${source}; STORE v1`, options)[5].toString(16)).toBe(wanted.toString(16));
});

// v1 starts as 99 in every lane, and v0 is the lane's number.
// prettier-ignore
test.each([
  ["v_mov_b32 v1, v0 row_shl:2", (lane) => (lane % 16 < 14 ? lane + 2 : 99), GFX8],
  ["v_mov_b32 v1, v0 row_ror:1 bank_mask:0x1", (lane) => (lane % 16 > 3 ? 99 : lane % 16 ? lane - 1 : lane + 15), GFX8],
  ["v_mov_b32 v1, v0 wave_shl:1 bound_ctrl:1", (lane) => (lane + 1) % 64, GFX9],
  ["v_mov_b32 v1, v0 wave_ror:1", (lane) => (lane + 63) % 64, GFX9],
  ["v_mov_b32 v1, v0 row_share:3", (lane) => (lane & 48) + 3, {}],
  ["s_mov_b64 exec, -2; v_mov_b32 v1, v0 row_xmask:1; s_mov_b64 exec, -1", (lane) => (lane < 2 ? 99 : lane ^ 1), {}],
  ["v_permlane16_b32 v1, v0, 1, 2", (lane) => (lane & 48) + (lane % 8 ? 0 : lane % 16 ? 2 : 1), {}],
  ["v_permlane64_b32 v1, v0", (lane) => lane ^ 32, { target: "gfx1100" }],
  ["v_xor_b32 v2, 0x84, v31; ds_bpermute_b32 v1, v2, v0", (lane) => lane ^ 33, GFX9],
  ["v_xor_b32 v2, 0x84, v31; ds_bpermute_b32 v1, v2, v0", (lane) => lane ^ 1, {}],
  ["ds_swizzle_b32 v1, v0 offset:0xc020", (lane) => (lane & 32) + ((lane + 1) % 32), GFX9],
  ["s_mov_b64 exec, -16; v_readfirstlane_b32 s20, v0; s_mov_b64 exec, -1; v_writelane_b32 v1, s20, 40", (lane) => (lane === 40 ? 4 : 99), {}],
  ["v_mbcnt_lo_u32_b32 v1, 0x55555555, 0; v_mbcnt_hi_u32_b32 v1, 0x55555555, v1", (lane) => (lane + 1) >> 1, {}],
  ["v_cmpx_gt_u32 40, v0; v_mov_b32 v1, 1; s_mov_b64 exec, -1", (lane) => (lane < 40 ? 1 : 99), {}],
])("%s across lanes", (source, model, options) => {
  const words = run(`v_mov_b32 v1, 99; ${source}; s_waitcnt lgkmcnt(0); STORE v1`, options);
  expect([...words.subarray(0, 64)]).toEqual(Array.from({ length: 64 }, (_, lane) => model(lane)));
});

// The other lanes hold plain values, which take a faster loop until it meets this one.
test.each([
  ["a sum just past a tie", [1 + 2 ** -12, 1 + 2 ** -12, 2 ** -80], f32ToBits(1 + 2 ** -11) + 1],
  ["an exact tie", [1 + 2 ** -12, 1 + 2 ** -12, 0], f32ToBits(1 + 2 ** -11)],
  ["a denormal source", [2 ** -130, 2 ** 100, 0], 0],
  ["a denormal result", [-(2 ** -100), 2 ** -30, 0], 0x80000000],
  ["a NaN", [Infinity, 0, 1], 0x7fc00000],
])("a fused multiply-add in place, with %s in one lane", (_, sources, wanted) => {
  const setup = sources.map(
    (value, index) =>
      `v_mov_b32 v${index + 1}, 2.0; s_mov_b32 s20, ${f32ToBits(value)}; v_writelane_b32 v${index + 1}, s20, 6`,
  );
  const words = run(`${setup.join(";")}; v_fmac_f32 v3, v1, v2; STORE v3`);
  expect([...words.subarray(0, 64)]).toEqual(new Array(64).fill(f32ToBits(6)).with(6, wanted));
});

test("a shared VGPR carries values between the halves of a wave64", () => {
  const source = "s_bfm_b64 exec, 32, 32; v_mov_b32 v32, v0; s_mov_b64 exec, -1; v_mov_b32 v1, v32; STORE v1";
  expect([...run(source, { sharedVgprs: 8 }).subarray(30, 34)]).toEqual([62, 63, 32, 33]);
});
