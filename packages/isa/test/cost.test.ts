import { describe, expect, test } from "@jest/globals";
import { assemble, estimateCost, findChip } from "../src/index.ts";

function estimate(text, target = "gfx1030", waveSize = 32, wavesPerSimd = 1) {
  const chip = findChip(target);
  return estimateCost(assemble(text, { target, waveSize }), { chip, waveSize, wavesPerSimd });
}

/** What `body` adds to a program that only ends. */
function cycles(body, ...rest) {
  return estimate(`${body}\ns_endpgm`, ...rest).latency - estimate("s_endpgm", ...rest).latency;
}

const moves = (count) => Array.from({ length: count }, (_, i) => `v_mov_b32 v${20 + i}, 0`).join("\n");
const load = (register) => `buffer_load_dword v${register}, off, s[0:3], 0`;

describe("one wave's timing", () => {
  const dependent = "v_add_f32 v1, v0, v0\nv_add_f32 v2, v1, v1";
  const independent = "v_add_f32 v1, v0, v0\nv_add_f32 v2, v0, v0";

  test("RDNA stalls for a result, and GCN never does", () => {
    expect([cycles(independent), cycles(dependent)]).toEqual([2, 6]);
    expect([cycles(independent, "gfx900", 64), cycles(dependent, "gfx900", 64)]).toEqual([8, 8]);
  });

  test("a wave64 takes two passes, except through GFX11's second ALU", () => {
    expect(cycles(independent, "gfx1030", 64)).toBe(4);
    expect(cycles(independent, "gfx1100", 64)).toBe(2);
    expect(cycles("v_xor_b32 v1, v0, v0\nv_xor_b32 v2, v0, v0", "gfx1100", 64)).toBe(4);
  });

  test("work under a load is free, and loads in flight overlap", () => {
    const alone = cycles(`${load(1)}\ns_waitcnt vmcnt(0)`);
    expect(alone).toBe(321);
    expect(cycles(`${load(1)}\n${moves(50)}\ns_waitcnt vmcnt(0)`)).toBe(alone);
    expect(cycles(`${load(1)}\n${load(2)}\ns_waitcnt vmcnt(0)`)).toBe(alone + 1);
    expect(cycles(`${load(1)}\ns_waitcnt vmcnt(0)\n${load(2)}\ns_waitcnt vmcnt(0)`)).toBe(2 * alone);
  });

  test("a wave ends only once its stores are done", () => {
    expect(cycles("buffer_store_dword v0, off, s[0:3], 0")).toBe(320);
  });

  test("a scalar load is slower at a computed offset", () => {
    const at = (offset) => cycles(`s_buffer_load_dword s8, s[0:3], ${offset}\ns_waitcnt lgkmcnt(0)`);
    expect([at("0x10"), at("s4")]).toEqual([31, 201]);
  });
});

describe("control flow", () => {
  test("code counts for less behind a branch", () => {
    expect(cycles(`s_cbranch_scc1 end\n${moves(40)}\nend:`)).toBe(1 + 20);
    expect(cycles(`s_cbranch_execz end\n${moves(40)}\nend:`)).toBe(1 + 30);
  });

  test("loops multiply by depth, and what follows them runs once", () => {
    const inner = `inner:\n${moves(9)}\ns_cbranch_scc1 inner`;
    expect(cycles(`${inner}\n${moves(3)}`)).toBe(8 * 10 + 3);
    expect(cycles(`outer:\n${moves(1)}\n${inner}\ns_cbranch_scc1 outer`)).toBe(8 * (2 + 4 * 10));
    expect(cycles(`top:\ns_cbranch_scc1 end\n${moves(8)}\ns_branch top\nend:\n${moves(3)}`)).toBe(8 * 10 + 3);
  });

  test("a jump back from out of line is not a loop", () => {
    const text = `s_cbranch_scc1 aside\nback:\n${moves(10)}\ns_endpgm\naside:\n${moves(3)}\ns_branch back`;
    expect(estimate(text).latency).toBe(1 + 2 + 10 + 1);
  });

  test("the exit for a discarded wave is never taken", () => {
    expect(estimate(`s_cbranch_scc0 gone\n${moves(10)}\ns_endpgm\ngone:\ns_endpgm`).latency).toBe(12);
  });

  test("code that is empty or never ends still gets a figure", () => {
    expect(estimate("").latency).toBe(0);
    expect(estimate(moves(3)).latency).toBe(3);
    expect(estimate("spin:\ns_branch spin").latency).toBe(8);
  });
});

test("more waves hide latency until a pipe is full", () => {
  const text = `${load(1)}\ns_waitcnt vmcnt(0)\n${moves(78)}\ns_endpgm`;
  const throughput = (waves) => estimate(text, "gfx1030", 32, waves).inverseThroughput;
  expect([1, 2, 16].map(throughput)).toEqual([800, 400, 2 * 78]);
});

test("clauses are runs of memory instructions", () => {
  const text = `s_load_dword s8, s[0:1], 0\n${load(1)}\n${load(2)}\n${moves(1)}\n${load(3)}\ns_endpgm`;
  expect(estimate(text)).toMatchObject({ vmemClauses: 2, smemClauses: 1 });
});
