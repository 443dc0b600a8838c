import { describe, expect, test } from "@jest/globals";
import { HAZARDS } from "../src/generated/hazards.ts";
import {
  assemble,
  avoidHazards,
  decode,
  disassemble,
  encode,
  findChip,
  HazardTracker,
  InstructionFacts,
  MachineInstruction,
} from "../src/index.ts";

const NSA = "image_sample v0, [v1, v3], s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_2D";
const LONG_NSA = "image_sample_d v0, [v1, v3, v5, v7, v9, v11], s[0:7], s[8:11] dmask:0x1 dim:SQ_RSRC_IMG_2D";
const LOAD = "buffer_load_dword v1, off, s[0:3], 0";
const STORE = "buffer_store_dword v1, off, s[0:3], 0";
/** The fix is not a new instruction: the last one becomes that of the near miss. */
const IN_PLACE = "";
const LDS = "ds_read_b32 v2, v0";
const VALU = "v_mov_b32 v20, 0";
const MASK_USE = (mask) => `v_cndmask_b32 v0, 0, v1, ${mask}`;
const WMMA = (result, factor) => `v_wmma_f32_16x16x16_f16 ${result}, ${factor}, v[16:23], ${result}`;

// For each record: a target, code with `{trigger|near miss}` in it, and what goes before its last instruction.
// prettier-ignore
const CASES = {
  "valu-sgpr-then-smem": ["gfx601", "v_readfirstlane_b32 {s1|s2}, v0; s_load_dword s4, s[0:1], 0", "s_nop 3"],
  "salu-descriptor-then-smem": ["gfx601", "s_mov_b32 {s3|s5}, 0; s_nop 0; s_buffer_load_dword s4, s[0:3], s5", "s_nop 2"],
  "interpolation-then-lane-read": ["gfx601", "v_interp_mov_f32 {v0|v1}, p0, attr0.x; v_readfirstlane_b32 s0, v0", "s_nop 0"],
  "setreg-then-register-access": ["gfx900", "s_setreg_b32 hwreg(HW_REG_MODE), s0; s_nop {0|1}; s_getreg_b32 s1, hwreg(HW_REG_MODE)", "s_nop 0"],
  "vskip-then-vector": ["gfx803", `s_setvskip s0, 0; {${VALU}|s_mov_b32 s1, 0}`, "s_nop 1"],
  "valu-vcc-then-div-fmas": ["gfx803", "v_cmp_eq_u32 {vcc|s[0:1]}, v0, v1; v_div_fmas_f32 v0, v1, v2, v3", "s_nop 3"],
  "valu-sgpr-then-lane-select": ["gfx900", "v_readfirstlane_b32 s0, v0; v_writelane_b32 v1, {0, s0|s0, 0}", "s_nop 3"],
  "valu-sgpr-then-vmem": ["gfx704", `v_readfirstlane_b32 s3, v0; s_nop {3|4}; ${LOAD}`, "s_nop 0"],
  "salu-m0-then-message": ["gfx900", "s_mov_b32 m0, 0; ds_read_b32 v0, v1 {gds|}", "s_nop 0"],
  "wide-store-then-overwrite": ["gfx900", "buffer_store_dwordx4 v[0:3], off, s[0:3], {0|s4}; v_mov_b32 v3, 0", "s_nop 0"],
  "smem-write-then-smem": ["gfx803", "{s_store_dword|s_load_dword} s4, s[0:1], 0; s_load_dword s5, s[0:1], 0", "s_nop 0"],
  "smem-then-smem-write": ["gfx803", "s_load_dword s5, s[0:1], 0; {|s_mov_b32 s4, 0}; s_store_dword s4, s[0:1], 0", "s_nop 0"],
  "valu-exec-then-dpp": ["gfx900", "{v_cmpx_eq_u32|v_cmp_eq_u32} vcc, v0, v1; v_mov_b32 v2, v3 row_shr:1", "s_nop 4"],
  "valu-vgpr-then-dpp": ["gfx803", "v_mov_b32 {v1|v2}, 0; v_add_f32 v0, v1, v2 row_shr:1", "s_nop 1"],
  "salu-m0-then-relative-move": ["gfx900", "s_mov_b32 {m0|s2}, 0; s_movrels_b32 s0, s1", "s_nop 0"],
  "salu-m0-then-lds-access": ["gfx900", `s_mov_b32 m0, 0; {ds_read_addtid_b32 v0|${LDS}}`, "s_nop 0"],
  "float-atomic-then-denorm-mode": ["gfx1030", `global_atomic_fmin v[0:1], v2, off; {s_mov_b32 s0, 0|${VALU}}; s_denorm_mode 0`, "s_nop 1"],
  "salu-exec-then-long-nsa": ["gfx1030", `s_mov_b64 exec, -1; {${LONG_NSA}|${NSA}}`, "s_nop 0"],
  "vmem-load-then-scalar-write": ["gfx1010", `${LOAD}; s_waitcnt vmcnt({1|0}); s_mov_b32 s2, 0`, "s_waitcnt_depctr 0xffe3"],
  "vmem-store-then-scalar-write": ["gfx1010", `${STORE}; {s_waitcnt vmcnt(0)|${VALU}}; s_mov_b64 exec, 0`, "s_waitcnt_depctr 0xffe3"],
  "lds-then-scalar-write": ["gfx1010", `${LDS}; {|s_waitcnt lgkmcnt(0)}; s_and_saveexec_b64 s[0:1], vcc`, "s_waitcnt_depctr 0xffe3"],
  "smem-then-valu-write": ["gfx1010", "s_load_dword s4, s[0:1], 0; {s_nop 7|s_mov_b32 s9, 0}; v_readfirstlane_b32 s1, v0", "s_mov_b32 null, 0"],
  "cmpx-then-permlane": ["gfx1010", `v_cmpx_eq_u32 v0, v1; {v_nop|${VALU}}; v_permlane16_b32 v2, v3, 0, 0`, "v_mov_b32 v3, v3"],
  "exec-read-then-valu-write": ["gfx1010", "s_mov_b64 s[0:1], exec; {|v_readfirstlane_b32 s4, v0}; v_cmpx_eq_u32 v0, v1", "s_waitcnt_depctr 0xfffe"],
  "lds-branch-vmem": ["gfx1010", `${LDS}; {s_cbranch_scc0 0|s_nop 0}; ${LOAD}`, "s_waitcnt_vscnt null, 0"],
  "vmem-branch-lds": ["gfx1010", `${STORE}; s_branch 0; s_waitcnt_vscnt null, {1|0}; ${LDS}`, "s_waitcnt_vscnt null, 0"],
  "long-nsa-then-buffer": ["gfx1010", `${LONG_NSA}; ${LOAD} offset:{4|8}`, "s_nop 0"],
  "writelane-then-nsa": ["gfx1010", `v_writelane_b32 v9, 0, 0; {|${VALU}}; ${NSA}`, "s_nop 0"],
  "release-without-nop": ["gfx1100", `${STORE}; {|s_nop 0}; s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)`, "s_nop 0"],
  "cmpx-directly-then-permlane": ["gfx1150", "v_cmpx_eq_u32 v0, v1; {s_nop 7|v_nop}; v_permlane64_b32 v2, v3", "v_mov_b32 v3, v3"],
  "valu-then-parameter-load": ["gfx1100", "v_mov_b32 v1, v0; lds_param_load v0, attr0.x wait_vdst:{1|0}", IN_PLACE],
  "memory-then-parameter-load": ["gfx1100", `${STORE}; lds_param_load {v1|v2}, attr0.x wait_vdst:0`, "s_waitcnt_depctr 0xffe3"],
  "transcendental-then-use": ["gfx1100", `v_rcp_f32 v0, v1; ${`${VALU};`.repeat(5)} {|${VALU}}; v_mov_b32 v2, v0`, "s_waitcnt_depctr 0xfff"],
  "partial-forwarding": ["gfx1150", `v_mov_b32 v0, 0; ${VALU}; s_mov_b64 exec, -1; ${VALU}; {|${VALU}}; v_mov_b32 v1, 0; v_add_f32 v2, v0, v1`, "s_waitcnt_depctr 0xfff"],
  "mask-then-salu-write": ["gfx1100", `${MASK_USE("s[0:1]")}; {|v_mov_b32 v2, s9}; s_mov_b32 s1, 0; s_mov_b32 s2, s1`, "s_waitcnt_depctr 0xfffe"],
  "mask-then-valu-vcc-write": ["gfx1100", `${MASK_USE("{vcc|s[0:1]}")}; v_cmp_eq_u32 vcc, v2, v3; ${MASK_USE("vcc")}`, "s_waitcnt_depctr 0xfffd"],
  "mask-then-valu-sgpr-write": ["gfx1150", `${MASK_USE("s[0:1]")}; v_readfirstlane_b32 s0, v2; s_mov_b32 s2, {s0|s1}`, "s_waitcnt_depctr 0xf1ff"],
  "matrix-then-matrix": ["gfx1100", `${WMMA("v[0:3]", "v[8:15]")}; ${WMMA("v[24:27]", "{v[0:7]|v[8:15]}")}`, "v_nop"],
};

function parse(source, target, waveSize = 64) {
  const words = new Uint32Array(assemble(source.replaceAll(";", "\n"), { target, waveSize }).slice().buffer);
  const instructions = [];
  for (let index = 0; index < words.length;) {
    const { instruction, length } = decode(words, index, findChip(target));
    instructions.push(instruction);
    index += length;
  }
  return instructions;
}

function print(instructions, target) {
  const words = [];
  for (const instruction of instructions) encode(instruction, findChip(target), words);
  return disassemble(new Uint8Array(Uint32Array.from(words).buffer), { target, waveSize: 64 });
}

/** The blocks' instructions once hazards are avoided. Each block is its instructions and its predecessors. */
function repaired(target, ...blocks) {
  const copies = blocks.map(([instructions, predecessors]) => ({
    instructions: instructions.map((original) =>
      Object.assign(new MachineInstruction(original.opcode), original),
    ),
    predecessors,
  }));
  avoidHazards(copies, findChip(target), 64);
  return copies.map(({ instructions }) => instructions);
}

function violations(instructions, target, waveSize = 64) {
  const chip = findChip(target);
  const tracker = new HazardTracker(chip, waveSize, [instructions]);
  let state = [];
  return instructions.flatMap((instruction) => {
    const facts = new InstructionFacts(instruction, chip, waveSize);
    const violation = tracker.firstViolation(state, facts, true);
    state = tracker.advance(state, facts);
    return violation ? [violation.hazard.name] : [];
  });
}

describe.each(HAZARDS.map(({ name }) => name))("%s", (name) => {
  const [target, source, fixSource] = CASES[name];
  const [trigger, nearMiss] = ["$1", "$2"].map((choice) =>
    parse(source.replaceAll(/\{(.*?)\|(.*?)\}/g, choice), target),
  );
  const [lead, last] = [trigger.slice(0, -1), trigger.slice(-1)];
  const mendedLast = fixSource === IN_PLACE ? nearMiss.slice(-1) : [...parse(fixSource, target), ...last];

  test("is found, and mended", () => {
    expect(violations(trigger, target)).toEqual([name]);
    const [mended] = repaired(target, [trigger, []]);
    expect(print(mended, target)).toBe(print([...lead, ...mendedLast], target));
    expect(violations(mended, target)).toEqual([]);
  });

  test("a near miss is left alone", () => {
    expect(repaired(target, [nearMiss, []])).toEqual([nearMiss]);
  });

  test("is followed along edges between blocks, and only along them", () => {
    expect(print(repaired(target, [lead, []], [[], []], [[], [1, 0]], [last, [2]])[3], target)).toBe(
      print(mendedLast, target),
    );
    expect(print(repaired(target, [last, [1]], [lead, []])[0], target)).toBe(print(mendedLast, target));
    expect(repaired(target, [lead, []], [last, []])[1]).toEqual(last);
  });
});

test("a branch before a block's end counts no wait states for what follows it", () => {
  const first = parse("v_mov_b32 v1, 0; s_cbranch_scc0 1; s_branch 5", "gfx900");
  expect(
    repaired("gfx900", [first, []], [parse("v_mov_b32 v2, v1 row_shr:1", "gfx900"), [0]])[1],
  ).toHaveLength(2);
});

test("a record applies only to its generations and wave size", () => {
  const source = "v_mov_b32 v0, 0; s_mov_b32 exec_lo, -1; v_rcp_f32 v1, 0; v_add_f32 v2, v0, v1";
  const found = (target, waveSize) => violations(parse(source, target, waveSize), target, waveSize);
  expect(found("gfx1100", 32)).toEqual(["transcendental-then-use"]);
  expect(found("gfx1150", 64)).toEqual(["partial-forwarding"]);
  expect([...found("gfx1150", 32), ...found("gfx1030", 64)]).toEqual([]);
});
