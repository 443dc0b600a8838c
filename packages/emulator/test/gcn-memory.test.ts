import { describe, expect, test } from "@jest/globals";
import { BUFFER_DESCRIPTOR, findChip, Generation, packDescriptor, scratchBufferFields } from "@wavesmith/isa";
import { f32FromBits, f32ToBits, texelFormats } from "@wavesmith/numerics";
import { BufferView, DEFAULT_SAMPLER, Image, ImageView, TexelBufferView } from "../src/index.ts";
import { faultOf, run } from "./harness.ts";

const TARGETS = ["gfx601", "gfx704", "gfx803", "gfx900", "gfx1010", "gfx1030", "gfx1100"];
const WAIT = "s_waitcnt vmcnt(0) expcnt(0) lgkmcnt(0)";
const COUNTING = Uint32Array.from({ length: 256 }, (_, index) => index);
const format = (name) => texelFormats().get(name);
const set = (first, values) =>
  values.map((value, index) => `v_mov_b32 v${first + index}, ${value}`).join(";");
const floats = (...values) => values.map(f32ToBits);

describe.each(TARGETS)("%s", (target) => {
  const { generation } = findChip(target);
  const isRdna = generation >= Generation.gfx10;

  /** Runs one lane with binding 1 in s[16:23] and binding 2 in s[24:27], and returns v4 to v7. */
  function lane(source, resources) {
    const loads =
      "s_mov_b32 s4, 32; s_load_dwordx8 s[16:23], s[2:3], s4; s_mov_b32 s5, 64; s_load_dwordx4 s[24:27], s[2:3], s5";
    const code = `${loads}; ${set(4, [0, 0, 0, 0])}; ${WAIT}; ${source}; ${WAIT}; buffer_store_dwordx4 v[4:7], off, s[8:11], 0`;
    return [...run(code, { target, size: [1], words: COUNTING, resources }).subarray(0, 4)];
  }

  /** An image of floats that count up from 0, and a sampler. */
  const counting =
    (description, sampler = {}, range = {}) =>
    (memory) => {
      const image = new Image(memory, { format: format("R32_SFLOAT"), ...description });
      const texels = new Float32Array(image.buffer.bytes.buffer);
      texels.set([...texels.keys()]);
      return [{ image: new ImageView(image, range) }, { sampler: { ...DEFAULT_SAMPLER, ...sampler } }];
    };

  /** An image instruction whose address is `words`, from v8 up. */
  function image(opcode, data, words, dimension, modifiers) {
    const address =
      words.length === 1 ? "v8" : `v[8:${7 + (isRdna || words.length <= 4 ? words.length : 8)}]`;
    const shape = isRdna ? `dim:SQ_RSRC_IMG_${dimension}` : /ARRAY|CUBE/.test(dimension) ? "da" : "";
    const sampler = /sample|gather/.test(opcode) ? ", s[24:27]" : "";
    return `${set(8, words)}; ${opcode} ${data}, ${address}, s[16:23]${sampler} ${modifiers} ${shape}`;
  }

  test("buffers check each dword against their size", () => {
    expect(lane("v_mov_b32 v1, 1000; buffer_load_dwordx4 v[4:7], v1, s[8:11], 0 offen offset:16")).toEqual([
      254, 255, 0, 0,
    ]);
    expect(
      lane(
        `s_movk_i32 s4, 1020; s_buffer_load_dwordx2 s[12:13], s[8:11], s4; ${WAIT}; ${set(4, ["s12", "s13"])}`,
      ),
    ).toEqual([255, 0, 0, 0]);
    expect(lane(`v_mov_b32 v1, 1024; buffer_store_dword v1, v1, s[8:11], 0 offen`)).toEqual([0, 0, 0, 0]);
  });

  test("a scalar offset is bounds-checked only from GFX8", () => {
    const [word] = lane(
      "s_mov_b32 s10, 16; buffer_load_dword v4, off, s[8:11], 16; s_waitcnt vmcnt(0); s_movk_i32 s10, 1024",
    );
    expect(word).toBe(generation < Generation.gfx8 ? 4 : 0);
  });

  test("atomics return the old value, and swaps take their operands in each space's order", () => {
    const buffer = `${set(4, [50, 9])}; buffer_atomic_cmpswap v[4:5], off, s[8:11], 0 offset:36 glc; ${WAIT};
      buffer_load_dword v5, off, s[8:11], 0 offset:36`;
    const swap =
      generation >= Generation.gfx11
        ? "ds_cmpstore_rtn_b32 v6, v31, v2, v1"
        : "ds_cmpst_rtn_b32 v6, v31, v1, v2";
    const lds = `s_mov_b32 m0, -1; ${set(1, [3, 4])}; ds_write_b32 v31, v1; ${swap}; ds_read_b32 v7, v31`;
    expect(lane(`${buffer}; ${lds}`)).toEqual([9, 50, 3, 4]);
  });

  test("a texel buffer converts, swizzles and checks its index", () => {
    const resources = (memory) => {
      const buffer = memory.allocate(12);
      buffer.bytes.set([1, 2, 3, 4], 4);
      return [{ texelBuffer: new TexelBufferView(new BufferView(buffer, 0, 8), format("B8G8R8A8_UINT")) }];
    };
    const load = (index) => `v_mov_b32 v1, ${index}; buffer_load_format_xyzw v[4:7], v1, s[16:19], 0 idxen`;
    const store = (index) =>
      `${set(8, [5, 6, 7, 300, index])}; buffer_store_format_xyzw v[8:11], v12, s[16:19], 0 idxen`;
    expect(lane(load(1), resources)).toEqual([3, 2, 1, 4]);
    expect(lane(`${store(0)}; ${load(0)}`, resources)).toEqual([5, 6, 7, 255]);
    expect(lane(`${store(2)}; ${load(2)}`, resources)).toEqual([0, 0, 0, 0]);
  });

  test("a typed load brings its own format", () => {
    const name = isRdna ? "BUF_FMT_8_8_SINT" : "BUF_DATA_FORMAT_8_8,BUF_NUM_FORMAT_SINT";
    expect(lane(`tbuffer_load_format_xyzw v[4:7], off, s[8:11], 0 format:[${name}] offset:1020`)).toEqual([
      0xffffffff, 0, 0, 1,
    ]);
  });

  test("each lane of each wave has its own scratch, through a swizzled descriptor", () => {
    const [, , size, last] = packDescriptor(
      BUFFER_DESCRIPTOR,
      generation,
      scratchBufferFields(generation, 64),
    );
    const viaBuffer = `s_mov_b64 s[16:17], s[0:1]; s_mov_b32 s18, ${size}; s_mov_b32 s19, ${last};
      buffer_store_dwordx2 v[0:1], off, s[16:19], s7 offset:4; s_barrier; buffer_load_dword v2, off, s[16:19], s7 offset:8`;
    const viaScratch =
      "scratch_store_dwordx2 off, v[0:1], off offset:4; s_barrier; scratch_load_dword v2, off, off offset:8";
    const source = `v_not_b32 v1, v0; ${generation >= Generation.gfx11 ? viaScratch : viaBuffer}; ${WAIT}; STORE v2`;
    const words = run(source, { target, size: [256], scratchBytesPerLane: 12 });
    expect(words).toEqual(COUNTING.map((id) => ~id));
  });

  test("images load, store and update texels, by level, layer and sample", () => {
    const layered = counting({ type: "2d", width: 4, height: 2, layers: 3, levels: 2 });
    expect(
      lane(image("image_load_mip", "v[4:5]", [1, 0, 2, 1], "2D_ARRAY", "dmask:0x9 unorm"), layered),
    ).toEqual(floats(29, 1, 0, 0));
    expect(lane(image("image_load", "v4", [4, 0, 0], "2D_ARRAY", "dmask:0x1 unorm"), layered)[0]).toBe(0);
    const multisampled = counting({ type: "2d", width: 2, height: 2, samples: 4 });
    expect(lane(image("image_load", "v4", [1, 1, 2], "2D_MSAA", "dmask:0x1 unorm"), multisampled)[0]).toBe(
      f32ToBits(14),
    );

    const volume = counting({ type: "3d", width: 2, height: 2, depth: 2, format: format("R32_UINT") });
    const at = (opcode, data, glc = "") =>
      `${image(opcode, data, [1, 0, 1], "3D", `dmask:0x1 unorm ${glc}`)}; ${WAIT}`;
    const source = `${set(4, [30, 12])}; ${at("image_store", "v4")}; ${at("image_atomic_add", "v5", "glc")}; ${at("image_load", "v6")}`;
    expect(lane(source, volume)).toEqual([30, 30, 42, 0]);
  });

  test("resinfo gives the size of a view's level", () => {
    const view = counting({ type: "2d", width: 20, height: 8, layers: 3, levels: 4 }, {}, { baseLevel: 1 });
    expect(lane(image("image_get_resinfo", "v[4:7]", [1], "2D_ARRAY", "dmask:0xf"), view)).toEqual([
      5, 2, 3, 3,
    ]);
  });

  test("sampling takes offsets, references, gradients and levels in the hardware's order", () => {
    const plane = counting(
      { type: "2d", width: 4, height: 4, levels: 3 },
      { magFilter: "linear", compareOp: "less" },
    );
    const sampled = (opcode, words, data = "v4") =>
      lane(image(opcode, data, words, "2D", "dmask:0x1"), plane).map(f32FromBits);
    expect(sampled("image_sample_lz", floats(0.5, 0.5))[0]).toBe(7.5);
    expect(sampled("image_sample_l", floats(0.5, 0.5, 1))[0]).toBe(19);
    expect(sampled("image_sample_c_lz_o", [0x3f01, ...floats(4, 0.5, 0.5)])[0]).toBe(0.5);
    expect(sampled("image_sample_d", floats(0.1, 0, 0, 1, 0.5, 0.5))[0]).toBe(20);
    expect(sampled("image_gather4_lz", floats(0.5, 0.5), "v[4:7]")).toEqual([9, 10, 6, 5]);
    const cubes = counting({ type: "cube", width: 2, height: 2, layers: 12 });
    expect(
      lane(image("image_sample_lz", "v4", floats(1.75, 1.25, 8 + 2), "CUBE", "dmask:0x1"), cubes)[0],
    ).toBe(f32ToBits(33));
  });

  test("an image's address registers must be defined", () => {
    const source = image("image_load", "v4", [0, "v20"], "2D", "dmask:0x1 unorm");
    expect(faultOf(() => lane(source, counting({ type: "2d", width: 1 })))?.reason).toContain(
      "v9 decides an image address",
    );
  });

  if (isRdna) {
    test("NSA addresses and half results", () => {
      const source = `${set(8, [2, 0, 0, 1])}; image_load v4, [v11, v8], s[16:23] dmask:0x9 dim:SQ_RSRC_IMG_2D unorm d16`;
      expect(lane(source, counting({ type: "2d", width: 2, height: 3 }))[0]).toBe(0x3c004500);
    });
  }
});

test.each([
  ["gfx900", "s_add_u32 flat_scratch_lo, s0, s7; s_addc_u32 flat_scratch_hi, s1, 0"],
  [
    "gfx1030",
    "s_add_u32 s0, s0, s7; s_addc_u32 s1, s1, 0; s_setreg_b32 hwreg(HW_REG_FLAT_SCR_LO), s0; s_setreg_b32 hwreg(HW_REG_FLAT_SCR_HI), s1",
  ],
])("scratch instructions on %s need flat_scratch", (target, setup) => {
  const source = `s_mov_b32 s20, 4; scratch_store_dword off, v0, s20; s_barrier; v_mov_b32 v1, 8;
    scratch_load_dword v2, v1, off offset:-4; ${WAIT}; STORE v2`;
  const options = { target, size: [256], scratchBytesPerLane: 8 };
  expect(run(`${setup}; ${source}`, options)).toEqual(COUNTING);
  expect(faultOf(() => run(source, options))?.reason).toContain("flat_scratch_hi decides an address");
});

test.each([
  ["gfx900", "v_lshl_or_b32 v3, v1, 10, v0; v_lshl_or_b32 v3, v2, 20, v3", "0x60006"],
  ["gfx1100", "v_mov_b32 v3, v0", "0x50014"],
])("a wave on %s starts with its ids and arguments", (target, packIds, waveIndexField) => {
  const userArguments = [
    { kind: "descriptor-set", sgpr: 2, set: 0 },
    { kind: "push-constant-word", sgpr: 0, offset: 4 },
    { kind: "workgroup-count", sgpr: 12 },
  ];
  const source = `${packIds}; s_bfe_u32 s20, s16, ${waveIndexField}; ${set(4, ["s0", "s13", "s15", "s20"])};
    v_cmpx_eq_u32_e64 ${target === "gfx900" ? "vcc, " : ""} v3, v30; s_cmp_eq_u32 s15, 2; s_cbranch_scc0 end;
    buffer_store_dwordx4 v[4:7], off, s[8:11], 0; end:`;
  const words = run(`v_mov_b32 v30, ${1 + (2 << 10) + (3 << 20)}; ${source}`, {
    target,
    size: [5, 5, 4],
    layout: { userArguments },
    inputs: { userSgprs: 15, workgroupIdY: true, workgroupInfo: true, lastLocalId: 2 },
    dispatch: { workgroups: [1, 3, 1], pushConstants: Uint8Array.of(0, 0, 0, 0, 77) },
  });
  expect([...words.subarray(0, 4)]).toEqual([77, 3, 2, 1]);
});

test.each([
  ["ds_read_b32 v1, v1 offset:4", "v1", (lane) => lane + 1],
  ["ds_read_b64 v[1:2], v1 offset:8", "v2", (lane) => lane + 3],
  ["ds_read2_b32 v[1:2], v1 offset0:5 offset1:2", "v2", (lane) => lane + 2],
  ["ds_read_b32 v1, v1 offset:2", "v1", (lane) => (lane + 1) << 16],
  ["v_add_nc_u32 v1, 2, v1; ds_read_b32 v1, v1", "v1", (lane) => (lane + 1) << 16],
])("%s reads the same with every lane active as with some", (load, result, expected) => {
  const fill =
    "ds_write_b32 v31, v0; v_add_nc_u32 v1, 64, v0; ds_write_b32 v31, v1 offset:256; v_mov_b32 v1, v31";
  for (const [exec, lanes] of [
    [-1, 64],
    [15, 4],
  ]) {
    const words = run(`${fill}; s_mov_b64 exec, ${exec}; ${load}; s_waitcnt lgkmcnt(0); STORE ${result}`);
    expect([...words.slice(0, lanes)]).toEqual(Array.from({ length: lanes }, (_, lane) => expected(lane)));
  }
});
