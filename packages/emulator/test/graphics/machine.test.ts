/** Hand-written vertex and fragment code: what the hardware would do with it, and each check that it can trip. */
import { describe, expect, test } from "@jest/globals";
import {
  Bindings,
  BufferView,
  GcnGraphicsEngine,
  Image,
  ImageView,
  Memory,
  DEFAULT_SAMPLER,
} from "@wavesmith/emulator";
import {
  assemble,
  ExportFormat,
  Generation,
  PA_CL_VS_OUT_CNTL,
  packRegister,
  type ShaderBinary,
} from "@wavesmith/isa";
import { Packer } from "../../src/gcn/graphics/packers.ts";
import type { Quad } from "../../src/graphics/quads.ts";
import { faultOf } from "../harness.ts";
import { fragmentBinary, vertexBinary, type Chip, type FragmentShape } from "./binaries.ts";
import { attachment, floatsOf, format } from "./scene.ts";

/** A triangle over the frame, whose parameter 0 runs from 0 to 1 across it. */
const corner = (
  id: string,
) => `v_and_b32 v10, 1, ${id}; v_lshrrev_b32 v11, 1, ${id}; v_cvt_f32_u32 v10, v10; v_cvt_f32_u32 v11, v11;
  v_mul_f32 v14, 2.0, v10; v_fma_f32 v10, v10, 4.0, -1.0; v_fma_f32 v11, v11, 4.0, -1.0; v_mov_b32 v12, 0; v_mov_b32 v13, 1.0`;
const POSITION = "exp pos0 v10, v11, v12, v13 done";
const PARAMETER = "exp param0 v14, off, off, off";
const ALLOCATE = "s_movk_i32 m0, 0x1003; s_sendmsg sendmsg(MSG_GS_ALLOC_REQ)";
const PRIMITIVE =
  "s_mov_b64 exec, 1; exp prim v0, off, off, off done; s_waitcnt expcnt(0); s_mov_b64 exec, 7";
const RING = `s_load_b128 s[12:15], s[0:1], 0xa0; s_lshl_b32 s5, s5, 9; s_waitcnt lgkmcnt(0); s_or_b32 s13, s13, 0x100000;
  buffer_store_b128 v[14:17], v5, s[12:15], s5 idxen; s_waitcnt_vscnt null, 0`;
const VERTEX: Record<string, string> = {
  gfx900: `${corner("v0")}; ${POSITION}; ${PARAMETER}`,
  gfx1030: `${ALLOCATE}; ${PRIMITIVE}; ${corner("v5")}; ${POSITION}; ${PARAMETER}`,
  gfx1100: `${PRIMITIVE}; ${corner("v5")}; ${RING}; ${POSITION}`,
};

const INTERPOLATE =
  "s_mov_b32 m0, s5; s_nop 0; v_interp_p1_f32 v4, v0, attr0.x; v_interp_p2_f32 v4, v1, attr0.x";
const LOAD_PARAMETER = `s_mov_b32 m0, s5; lds_param_load v5, attr0.x wait_vdst:0;
  v_interp_p10_f32 v4, v5, v0, v5 wait_exp:0; v_interp_p2_f32 v4, v5, v1, v4 wait_exp:7`;
const RED = "exp mrt0 v4, off, off, off done vm";
const FRAGMENT: Record<string, string> = {
  gfx900: `${INTERPOLATE}; ${RED}`,
  gfx1030: `${INTERPOLATE}; ${RED}`,
  gfx1100: `${LOAD_PARAMETER}; exp mrt0 v4, off, off, off done`,
};
const WHOLE_QUADS = "s_wqm_b64 exec, exec";
/** From the set whose address is in an SGPR. */
const descriptor = (size: number, first: number, set: number) =>
  `s_mov_b32 s20, s${2 + set}; s_movk_i32 s21, 0x8000; s_load_dwordx${size} s[${first}:${first + size - 1}], s[20:21], 0; s_waitcnt lgkmcnt(0)`;

interface Scene extends Partial<FragmentShape> {
  readonly target: string;
  readonly vertex?: string;
  readonly fragment?: string;
  readonly layers?: number;
  readonly height?: number;
  /** Overrides the fragment shader's registers. */
  readonly registers?: ShaderBinary["registers"];
  readonly vertexRegisters?: ShaderBinary["registers"];
  readonly topology?: "point_list";
}

/** Draws four pixels in a row, so that the lower half of each quad is helper lanes. Gives their red. */
function draw(scene: Scene): number[] {
  const { target, vertex = VERTEX[target], fragment = FRAGMENT[target], height = 1 } = scene;
  const chip: Chip = { target, waveSize: 64 };
  const code = (text: string) => assemble(`${text}; s_endpgm`.replaceAll(";", "\n"), chip);
  const memory = new Memory();
  const texture = new Image(memory, {
    type: "2d",
    format: format("R32_SFLOAT"),
    width: 8,
    height: 8,
    levels: 4,
  });
  for (const [level, { offset }] of texture.levels.entries())
    new Float32Array(texture.buffer.bytes.buffer).fill(level, offset / 4);
  const buffer = new BufferView(memory.allocate(64, "the buffer"));
  const bindings = new Bindings()
    .bind(0, 0, { buffer })
    .bind(1, 0, { image: new ImageView(texture) })
    .bind(2, 0, { sampler: DEFAULT_SAMPLER });
  const binary = fragmentBinary(code(fragment), {
    ...chip,
    inputs: { perspectiveCenter: 1 },
    attributes: [{ varying: 0, mode: "interpolated" }],
    sets: ["buffer", "image", "sampler"],
    ...scene,
  });
  const view = attachment("R32_SFLOAT", 4, height);
  const registers = { ...binary.registers, ...scene.registers };
  const plain = vertexBinary(code(vertex), { ...chip, parameters: [0] });
  const first = { ...plain, registers: { ...plain.registers, ...scene.vertexRegisters } };
  new GcnGraphicsEngine(first, { ...binary, registers }).draw({
    memory,
    bindings,
    topology: scene.topology ?? "triangle_list",
    count: 3,
    instanceCount: scene.layers,
    vertexInputs: [{ location: 0, buffer, format: format("R32_SFLOAT") }],
    framebuffer: { width: 4, height, colors: [{ location: 0, view }] },
  });
  return floatsOf(view);
}

function fault(scene: Scene): string | undefined {
  const error = faultOf(() => draw(scene));
  return error && `${error.kind}: ${error.reason}`;
}

function edited(text: string, from: string, to: string): string {
  expect(text).toContain(from);
  return text.replace(from, to);
}

test.each(Object.keys(VERTEX))("%s interpolates a parameter", (target) => {
  expect(draw({ target })).toEqual([0.125, 0.375, 0.625, 0.875]);
});

test("an implicit level of detail is right only in whole-quad mode", () => {
  const sample = `${INTERPOLATE}; v_mov_b32 v5, 0; ${descriptor(8, 8, 1)}; ${descriptor(4, 16, 2)};
    image_sample v4, v[4:5], s[8:15], s[16:19] dmask:0x1; s_waitcnt vmcnt(0); ${RED}`;
  expect(draw({ target: "gfx900", fragment: `${WHOLE_QUADS}; ${sample}` })).toEqual([1, 1, 1, 1]);
  expect(draw({ target: "gfx900", fragment: sample })).not.toEqual([1, 1, 1, 1]);
});

test("a residency code must be cleared beforehand", () => {
  const fetch = `${descriptor(8, 8, 1)}; v_mov_b32 v6, 0; v_mov_b32 v7, 0; image_load v[3:4], v[6:7], s[8:15] dmask:0x1 tfe;
    s_waitcnt vmcnt(0); ${RED}`;
  expect(draw({ target: "gfx900", fragment: `v_mov_b32 v4, 0; ${fetch}` })).toEqual([0, 0, 0, 0]);
  expect(fault({ target: "gfx900", fragment: fetch })).toMatch(/^undefined-value: v4 decides an export/);
});

test.each([
  ["gfx900", ExportFormat.Float16, "exp mrt0 v4, v4, off, off done compr vm", 0x3800, 0.5],
  ["gfx1030", ExportFormat.Unorm16, "exp mrt0 v4, v4, off, off done compr vm", 0xffff, 1],
  ["gfx1100", ExportFormat.Snorm16, "exp mrt0 v4, off, off, off done", 0x8000, -1],
])("%s unpacks export format %i", (target, colorFormat, instruction, word, red) => {
  expect(draw({ target, colorFormat, fragment: `v_mov_b32 v4, ${word}; ${instruction}` })).toEqual([
    red,
    red,
    red,
    red,
  ]);
});

test("the valid mask discards", () => {
  const fragment = `${INTERPOLATE}; s_and_b64 exec, exec, 15; ${RED}`;
  expect(draw({ target: "gfx900", fragment, control: { kills: 1 } })).toEqual([0.125, 0.375, 0, 0]);
  expect(fault({ target: "gfx900", fragment })).toMatch(/discarded, but DB_SHADER_CONTROL does not allow it/);
});

test("a wave that is wholly covered gets centres in place of centroids, and is told so", () => {
  const scene = { target: "gfx900", inputs: { perspectiveCenter: 1, perspectiveCentroid: 1 }, height: 2 };
  const choose = "s_cmp_lt_i32 s5, 0; s_cselect_b64 vcc, -1, 0; v_cndmask_b32 v4, v2, v0, vcc";
  expect(fault({ ...scene, fragment: `${choose}; ${RED}` })).toBeUndefined();
  expect(fault({ ...scene, fragment: `v_mov_b32 v4, v2; ${RED}` })).toMatch(/^undefined-value/);
});

test.each([
  ["gfx900", " done", "", /last position export is not marked done/],
  ["gfx900", POSITION, "s_nop 0", /before a vertex has exported each of its positions/],
  ["gfx900", "pos0", "pos1", /pos1 is beyond the 1 positions/],
  ["gfx900", "param0", "param1", /param1 is beyond the 1 parameters/],
  ["gfx900", "v13 done", "off done", /leaves out pos0.w/],
  ["gfx900", PARAMETER, "v_mov_b32 v10, 0", /^missing-wait: v10 is overwritten before an export has read it/],
  ["gfx900", PARAMETER, "exp mrt0 v14, off, off, off", /cannot export to mrt0/],
  ["gfx1030", ALLOCATE, "s_nop 0", /exports before it sends MSG_GS_ALLOC_REQ/],
  ["gfx1030", "0x1003", "0x1004", /has 3 vertices and 1 primitives, but asks for 4 and 1/],
  ["gfx1030", "exp prim v0, off, off, off done", "s_nop 0", /before it has exported its primitives/],
  ["gfx1030", "s_mov_b64 exec, 1", "s_mov_b64 exec, 3", /a lane that has no primitive exports one/],
  ["gfx1030", "s_mov_b64 exec, 1", "s_and_b64 exec, exec, 1", /^undefined-value: exec depends/],
  ["gfx1030", "s_mov_b64 exec, 7", "s_mov_b64 exec, 15", /a lane that has no vertex/],
  ["gfx1030", "s_waitcnt expcnt(0)", "s_nop 0", /^missing-wait: exec_lo is overwritten .* expcnt\(0\)/],
  ["gfx1100", "s_mov_b64 exec, 1", `${ALLOCATE}; s_mov_b64 exec, 1`, /only without noAllocMessage/],
  ["gfx1100", "s_waitcnt_vscnt null, 0", "s_nop 0", /^missing-wait: .* last position export .* vscnt\(0\)/],
])("a vertex shader on %s in which `%s` becomes `%s` is stopped", (target, from, to, wanted) => {
  expect(fault({ target, vertex: edited(VERTEX[target], from, to) })).toMatch(wanted);
});

test.each([
  ["gfx900", " done", "", /no export that is marked done/],
  ["gfx900", " vm", "", /none of the wave's exports has the valid mask/],
  ["gfx900", RED, `${RED}; ${RED}`, /exports after the export that is marked done/],
  ["gfx900", "mrt0 v4", "null off", /kept, but has not exported mrt0/],
  ["gfx900", "mrt0", "mrt1", /mrt1 has no export format/],
  ["gfx900", "v4, off, off, off done", "v4, v4, off, off done compr", /Rgba32 must not be compressed/],
  ["gfx900", "mrt0 v4", "mrt0 v9", /^undefined-value: v9 decides an export/],
  ["gfx900", "m0, s5", "m0, 0", /m0 does not hold the wave's primitive mask/],
  ["gfx900", "attr0.x", "attr1.x", /attr1 is beyond the 1 attributes/],
  [
    "gfx1100",
    "wait_exp:0",
    "wait_exp:1",
    /^missing-wait: v5 is read before its load is complete; that needs expcnt\(0\)/,
  ],
])("a fragment shader on %s in which `%s` becomes `%s` is stopped", (target, from, to, wanted) => {
  expect(fault({ target, fragment: edited(FRAGMENT[target], from, to) })).toMatch(wanted);
});

test.each([
  [{ SPI_PS_INPUT_ENA: 0 }, /must enable some barycentrics/],
  [{ SPI_PS_INPUT_ADDR: 1 }, /no room for the input perspectiveCenter/],
  [{ SPI_SHADER_COL_FORMAT: 0x90 }, /gap below mrt1/],
  [{ SPI_SHADER_COL_FORMAT: 0 }, /no export has a format/],
  [{ DB_SHADER_CONTROL: 1 }, /depth export's format None lacks room/],
  [{ SPI_PS_IN_CONTROL: 2 }, /1 attributes, but SPI_PS_IN_CONTROL declares 2/],
])("the registers %j are refused", (registers, wanted) => {
  expect(fault({ target: "gfx900", registers })).toMatch(wanted);
});

test("a point is dropped by a cull distance, but not by a clip distance", () => {
  const vertex = `v_mov_b32 v10, -0.75; v_mov_b32 v12, 0; v_mov_b32 v13, 1.0; v_mov_b32 v14, 1.0;
    exp pos0 v10, v12, v12, v13; exp pos1 v10, v10, v10, v10 done; ${PARAMETER}`;
  const firstPixel = (distances) => {
    const control = packRegister(PA_CL_VS_OUT_CNTL, Generation.gfx9, { distanceExport: 1, ...distances });
    const vertexRegisters = { PA_CL_VS_OUT_CNTL: control, SPI_SHADER_POS_FORMAT: 0x44 };
    return draw({ target: "gfx900", topology: "point_list", vertex, vertexRegisters })[0];
  };
  expect([firstPixel({ clipDistances: 1 }), firstPixel({ cullDistances: 1 })]).toEqual([1, 0]);
});

test.each(["buffer_store_dword", "buffer_atomic_add"])("%s in a helper lane is stopped", (opcode) => {
  const fragment = `${descriptor(4, 8, 0)}; ${opcode} v0, off, s[8:11], 0; ${FRAGMENT.gfx900}`;
  expect(fault({ target: "gfx900", fragment })).toBeUndefined();
  expect(fault({ target: "gfx900", fragment: `${WHOLE_QUADS}; ${fragment}` })).toBe(
    "helper-write: a helper lane writes the buffer",
  );
});

describe("ordered shading", () => {
  const DONE = "s_sendmsg sendmsg(MSG_ORDERED_PS_DONE)";
  const LAYERS = 24;
  /** Every lane counts in one word, with a pause that invites a lost update. It exports the count. */
  const count = (
    drain: string,
  ) => `${descriptor(4, 8, 0)}; buffer_load_dword v4, off, s[8:11], 0 glc; s_waitcnt vmcnt(0);
    s_sleep 1; v_add_f32 v4, 1.0, v4; buffer_store_dword v4, off, s[8:11], 0; ${drain}`;
  const poll = (
    choosePacker: string,
    correct: string,
  ) => `s_bitcmp1_b32 s6, 31; s_cbranch_scc0 inside; ${choosePacker};
    s_bfe_u32 s1, s6, 0xa0010; ${correct}; s_nand_b32 s6, s6, 0x3ff; s_add_i32 s1, s1, s6;
    again:; s_add_i32 s0, src_pops_exiting_wave_id, s6; s_cmp_lt_u32 s1, s0; s_cbranch_scc1 inside; s_sleep 3; s_branch again; inside:`;
  const CORRECTION = "s_and_b32 s0, s6, 0x3ff; s_cmp_gt_u32 s1, s0; s_addc_u32 s1, s1, 0";
  const GFX9_PACKER =
    "s_bfe_u32 s0, s6, 0x1001c; s_add_i32 s0, s0, 1; s_setreg_b32 hwreg(HW_REG_MODE, 24, 2), s0";
  const GFX10_PACKER =
    "s_bfe_u32 s0, s6, 0x2001c; s_lshl1_add_u32 s0, s0, 1; s_setreg_b32 hwreg(HW_REG_POPS_PACKER, 0, 3), s0";
  const ORDERED: Record<string, string> = {
    gfx900: `${poll(GFX9_PACKER, CORRECTION)}; ${count("s_waitcnt vmcnt(0)")}; ${DONE}; ${RED}`,
    gfx1030: `${poll(GFX10_PACKER, "s_nop 0")}; ${count("s_waitcnt_vscnt null, 0")}; ${DONE}; ${RED}`,
    gfx1100: `s_wait_event 0; ${count("s_waitcnt_vscnt null, 0")}; exp mrt0 v4, off, off, off done`,
  };
  const scene = (target: string, fragment: string): Scene => ({
    target,
    fragment,
    control: { ordered: 1 },
    layers: LAYERS,
  });

  test.each(Object.keys(ORDERED))("%s loses no update", (target) => {
    expect(draw(scene(target, ORDERED[target]))[0]).toBe(LAYERS);
  });

  test.each([
    ["gfx900", CORRECTION, "s_nop 0"],
    ["gfx1030", "s_cmp_lt_u32", "s_cmp_le_u32"],
    ["gfx1100", "s_wait_event 0", "s_wait_event 1"],
  ])("%s loses updates when `%s` becomes `%s`", (target, from, to) => {
    expect(draw(scene(target, edited(ORDERED[target], from, to)))[0]).toBeLessThan(LAYERS);
  });

  test.each([
    ["gfx900", "s_cbranch_scc0 inside", "s_nop 0", /overlaps no other polls/],
    ["gfx900", "s_add_i32 s0, s0, 1", "s_add_i32 s0, s0, 2", /before it has chosen its packer/],
    ["gfx900", DONE, "s_nop 0", /ends without sending/],
    ["gfx900", DONE, `${DONE}; ${DONE}`, /twice/],
    ["gfx900", `s_waitcnt vmcnt(0); ${DONE}`, DONE, /^missing-wait: .* ordered section .* vmcnt\(0\)/],
    ["gfx1030", GFX10_PACKER, "s_nop 0", /before it has chosen its packer/],
    ["gfx1030", "s_waitcnt_vscnt null, 0", "s_nop 0", /^missing-wait: .* vscnt\(0\)/],
    ["gfx1100", "s_waitcnt_vscnt null, 0", "s_nop 0", /^missing-wait: .* vscnt\(0\)/],
  ])("%s is stopped when `%s` becomes `%s`", (target, from, to, wanted) => {
    expect(fault(scene(target, edited(ORDERED[target], from, to)))).toMatch(wanted);
  });

  test.each([
    [Generation.gfx9, 5, 3, 3],
    [Generation.gfx10, 5, 3, 3],
    [Generation.gfx10, 2, 1023, 1023],
    [Generation.gfx10, 1023, 1000, 1000],
    [Generation.gfx9, 2, 1022, 1021],
  ])(
    "generation %i tells wave %i that it overlaps wave %i as %i",
    (generation, current, overlapped, field) => {
      const packer = new Packer(generation, 1, overlapped);
      const quadAt = (x: number) => [{ x, y: 0 } as Quad];
      const oldest = packer.admit(quadAt(0));
      const between = Array.from({ length: (current - overlapped - 1) & 1023 }, () =>
        packer.admit(quadAt(2)),
      );
      expect(packer.admit(quadAt(0)).collisionWord).toBe((0x90000000 | (field << 16) | current) >>> 0);
      expect(oldest.collisionWord >>> 31).toBe(0);
      // Waves leave in order, however early they are done.
      for (const wave of between) wave.leave();
      expect(packer.exitingId).toBe(overlapped);
      oldest.leave();
      expect(packer.exitingId).toBe(current);
    },
  );
});
