import { describe, expect, test } from "@jest/globals";
import { faultOf, run } from "./harness.ts";

const LOAD = (register) => `buffer_load_dword ${register}, v31, s[8:11], 0 offen`;
const GFX6 = { target: "gfx601" };
const GFX8 = { target: "gfx803" };
const GFX11 = { target: "gfx1100" };
const LOW_LANES = "s_mov_b64 exec, 15";
const ALL_LANES = "s_mov_b64 exec, -1";

/** Each row is a name, code with `{broken|mended}` in it, the message, and options. */
function trips(kind, rows) {
  for (const [name, source, message, options] of rows) {
    test(name, () => {
      const [broken, mended] = ["$1", "$2"].map((choice) => source.replaceAll(/\{(.*?)\|(.*?)\}/g, choice));
      const fault = faultOf(() => run(broken, options));
      expect(fault).toMatchObject({ kind, reason: expect.stringContaining(message) });
      expect(faultOf(() => run(mended, options))).toBeUndefined();
    });
  }
}

// prettier-ignore
describe("waits", () => trips("missing-wait", [
  ["a load is used at once", `${LOAD("v1")}; {|s_waitcnt vmcnt(0)}; STORE v1`, "v1 is read before its load is complete"],
  ["the count is one too high", `${LOAD("v1")}; ${LOAD("v2")}; s_waitcnt vmcnt({2|1}); STORE v1`, "needs vmcnt(1)"],
  ["the wrong counter", `${LOAD("v1")}; s_waitcnt {lgkmcnt|vmcnt}(0); STORE v1`, "needs vmcnt(0)"],
  ["a load's register is overwritten", `${LOAD("v1")}; {v_mov_b32 v1, 0|${LOAD("v1")}}`, "v1 is overwritten"],
  ["a load of another queue overwrites it", `${LOAD("v1")}; {|s_waitcnt vmcnt(0)}; ds_read_b32 v1, v31`, "v1 is overwritten"],
  ["stores do not count from GFX10", `${LOAD("v1")}; STORE v0; s_waitcnt vmcnt({1|0}); STORE v1`, "vmcnt(0)"],
  ["stores count before it", `${LOAD("v1")}; STORE v0; s_waitcnt vmcnt({2|1}); STORE v1`, "vmcnt(1)", GFX8],
  ["scalar loads return out of order", "s_load_dword s20, s[2:3], 0; s_load_dword s21, s[2:3], 4; s_waitcnt lgkmcnt({1|0}); s_mov_b32 s22, s20", "s20 is read"],
  ["a scalar load does not push LDS along", "ds_read_b32 v1, v31; {s_load_dword s20, s[2:3], 0|ds_read_b32 v2, v31}; s_waitcnt lgkmcnt(1); STORE v1", "lgkmcnt(0)"],
  ["a load holds its own lanes", `${LOW_LANES}; ${LOAD("v1")}; s_mov_b64 exec, {24|16}; v_mov_b32 v1, 0`, "v1 is overwritten"],
  ["GFX11 holds the others too", `${LOW_LANES}; ${LOAD("v1")}; s_mov_b64 exec, 16; {|s_waitcnt vmcnt(0)}; v_mov_b32 v1, 0`, "v1 is overwritten", GFX11],
  ["GFX6 reads a store's data late", "STORE v0; {|s_waitcnt expcnt(0)}; v_mov_b32 v0, 0", "needs expcnt(0)", GFX6],
  ["a full counter stalls", `${LOAD("v1")}; ${`${LOAD("v2")};`.repeat(14)} {|${LOAD("v2")}}; v_mov_b32 v3, v1`, "vmcnt(14)", GFX8],
]));

// prettier-ignore
describe("registers that were never written", () => trips("undefined-value", [
  ["stored data", "v_add_nc_u32 v2, {v1|v0}, v0; v_mov_b32 v3, v2; STORE v3", "v3 decides stored data"],
  ["an address", "ds_read_b32 v2, {v1|v31}", "v1 decides an address"],
  ["a descriptor", "buffer_load_dword v1, off, {s[20:23]|s[8:11]}, 0", "s20 decides a descriptor"],
  ["a scalar address", "s_load_dword s21, s[2:3], {s20|0}", "s20 decides an address"],
  ["a branch on scc", "s_cmp_eq_u32 {s20|s2}, 0; s_cbranch_scc1 0", "scc decides a branch"],
  ["a branch on vcc", "v_cmp_eq_u32 vcc, {v1|v0}, v0; s_cbranch_vccz 0", "vcc_lo decides a branch"],
  ["exec", "v_cmp_eq_u32 vcc, {v1|v0}, v0; s_and_saveexec_b64 s[20:21], vcc", "exec depends on"],
  ["exec, through cmpx", "v_cmpx_eq_u32 {v1|v0}, v0", "exec depends on"],
  ["a lane that was inactive", `${LOW_LANES}; v_mov_b32 v1, 1; {${ALL_LANES}|}; STORE v1`, "v1 decides"],
  ["the selected source", "s_mov_b64 vcc, {1|0}; v_cndmask_b32 v2, v0, v1, vcc; STORE v2", "v2 decides"],
  ["the selected scalar", "s_cmp_eq_u32 0, {0|1}; s_cselect_b32 s21, s20, 4; v_mov_b32 v1, s21; STORE v1", "v1 decides"],
  ["bits that a mask merge left", `${LOW_LANES}; s_andn2_b64 s[20:21], s[20:21], exec; s_and_b64 vcc, exec, 5; s_or_b64 s[20:21], s[20:21], vcc; s_and_b64 exec, s[20:21], {31|15}`, "exec depends"],
  ["a mask that was spilled to a lane", "s_or_b32 s20, s20, 15; v_writelane_b32 v1, s20, 3; v_readlane_b32 s21, v1, 3; s_and_b32 exec_lo, s21, {31|15}", "exec depends"],
  ["a lane that DPP fetches", `${LOW_LANES}; v_mov_b32 v1, 1; v_mov_b32 v2, v1 {row_shl:1|row_shr:1} bound_ctrl:1 fi:1; STORE v2`, "v2 decides"],
  ["the high word of a product", "v_mov_b32 v2, 0; v_mad_u64_u32 v[4:5], vcc, v0, v0, v[2:3]; {STORE v5|STORE v4}", "v5 decides"],
  ["a spill to scratch", "scratch_store_dword off, {v1|v0}, off; scratch_load_dword v2, off, off; s_waitcnt vmcnt(0); STORE v2", "v2 decides", { ...GFX11, scratchBytesPerLane: 4 }],
  ["a local id that was not asked for", "{STORE v1|STORE v0}", "v1 decides"],
  ["m0 before GFX9", "{|s_mov_b32 m0, -1}; ds_read_b32 v1, v31", "m0 decides", GFX8],
]));

// prettier-ignore
describe("unmapped memory", () => trips("unmapped-memory", [
  ["past a buffer's end", "s_and_b32 s9, s9, 0xffff; global_load_dword v1, v31, s[8:9] offset:{772|768}", "at offset 1024 of buffer"],
  ["a dropped carry", "s_add_u32 s8, s8, 512; {|s_addc_u32 s9, s9, 0}; s_load_dword s20, s[8:9], 0", "unmapped memory at"],
  ["past the declared LDS", "ds_read_b32 v1, v31 offset:{772|768}", "past the 1024 bytes that the shader declared"],
  ["past the limit in m0", "s_movk_i32 m0, {252|256}; ds_read_b32 v1, v31", "that m0 allows", GFX8],
  ["past the wave's scratch", "scratch_store_dword off, v0, off offset:{4|0}", "the wave's scratch", { ...GFX11, scratchBytesPerLane: 4 }],
]));

// prettier-ignore
describe("undeclared registers", () => trips("undeclared-register", [
  ["a VGPR", "v_lshlrev_b64 {v[31:32]|v[30:31]}, 1, 0", "v32 is beyond the 32 VGPRs"],
  ["a VGPR that m0 picks", "s_mov_b32 m0, {31|30}; v_movreld_b32 v1, v0", "v32 is beyond"],
  ["an SGPR", "s_mov_b32 {s16|s15}, 0", "s16 is beyond the 16 SGPRs", { ...GFX8, mode: { sgprs: 1 } }],
  ["an SGPR that VCC takes", "s_mov_b32 {s14|s13}, 0; s_mov_b64 vcc, 0", "2 hold special registers", { ...GFX8, mode: { sgprs: 1 } }],
]));

// prettier-ignore
describe("bad programs", () => trips("bad-program", [
  ["a jump out of the code", "s_branch {9|0}", "left the code"],
  ["a jump into an instruction", "s_branch {1|2}; s_mov_b32 s20, 0x12345", "no instruction starts"],
  ["a misaligned LDS access", "s_mov_b32 m0, -1; v_mov_b32 v1, {4|8}; ds_read_b64 v[2:3], v1", "not a multiple of 8", GFX8],
]));

// The second wave raises a flag, which the first waits for.
const SPIN = `v_mov_b32 v1, 0; v_readfirstlane_b32 s20, v0; s_cmp_eq_u32 s20, 0; s_cbranch_scc1 spin;
  {s_barrier|}; v_mov_b32 v2, 1; buffer_store_dword v2, off, s[8:11], 0; s_branch done;
  spin:; buffer_load_dword v2, off, s[8:11], 0 glc; s_waitcnt vmcnt(0); v_cmp_eq_u32 vcc, 0, v2; s_cbranch_vccnz spin; done:`;

// prettier-ignore
describe("progress", () => {
  trips("deadlock", [["a wave spins on one that is at a barrier", SPIN, "deadlock", { size: [128] }]]);
  trips("step-limit", [["a long loop", "s_mov_b32 s20, {400|200}; top:; s_sub_u32 s20, s20, 1; s_cmp_lg_u32 s20, 0; s_cbranch_scc1 top", "step limit of 1000", { dispatch: { stepLimit: 1000 } }]]);
  trips("hazard", [["a hazard", "v_mov_b32 v1, 0; s_nop {0|1}; v_mov_b32 v2, v1 row_shr:1", "valu-vgpr-then-dpp", GFX8]]);
  trips("unsupported", [["an instruction that the emulator lacks", "{v_mullit_f32|v_fma_f32} v1, v0, v0, v0", "lacks v_mullit_f32"]]);
});

test("a fault gives the source line, instruction, address and lane", () => {
  const fault = faultOf(() => run("s_mov_b64 exec, -8; STORE v1"));
  expect(fault.message).toBe(
    "test.comp:7: v1 decides stored data, but stems from a register that was never written " +
      "(in `buffer_store_dword v1, v31, s[8:11], 0 offen`, at 0x1c, workgroup 0,0,0, wave 0, lane 3)",
  );
});

test("a missing barrier shows under some seed, and a seed always gives the same order", () => {
  const exchange = (barrier, seed) => {
    const source = `ds_write_b32 v31, v0; s_waitcnt lgkmcnt(0); ${barrier}; v_xor_b32 v1, 256, v31;
      ds_read_b32 v2, v1; s_waitcnt lgkmcnt(0); STORE v2`;
    return run(source, { size: [128], dispatch: { seed } })
      .subarray(0, 128)
      .every((word, id) => word === (id ^ 64));
  };
  const seeds = [...Array(12).keys()];
  expect(seeds.filter((seed) => !exchange("s_barrier", seed))).toEqual([]);
  const failing = seeds.filter((seed) => !exchange("", seed));
  expect(failing.length).toBeGreaterThan(0);
  expect(seeds.filter((seed) => !exchange("", seed))).toEqual(failing);
});
