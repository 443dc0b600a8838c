import { expect, test } from "@jest/globals";
import {
  assemble,
  decode,
  describeInstruction,
  ElfError,
  encode,
  Encoding,
  EncodingError,
  findChip,
  Generation,
  inlineConstant,
  inlineConstantHigh,
  inlineConstantLow,
  instructionSet,
  isInlineConstant,
  M0,
  MachineInstruction,
  Opcode,
  packWaitCounts,
  readElf,
  similarInstructions,
  unpackWaitCounts,
  VGPR0,
  waitCountLimits,
  writeElf,
  type Target,
} from "../src/index.ts";
import { readStructure, SYMBOL } from "../src/elf/format.ts";

function wordsOf(instruction: MachineInstruction, target: Target) {
  const words: number[] = [];
  encode(instruction, target, words);
  return words;
}

function decodeText(text: string, target: string) {
  return decode(new Uint32Array(assemble(text, { target }).buffer), 0, findChip(target)!)!.instruction;
}

test("an opcode keeps its identity where a generation renames it", () => {
  const names = [Generation.gfx6, Generation.gfx8, Generation.gfx9].map(
    (generation) => instructionSet(generation)[Opcode.v_add_co_u32]!.name,
  );
  expect(names).toEqual(["v_add_i32", "v_add_u32", "v_add_co_u32"]);
  expect(describeInstruction("v_add_u32").map(({ name }) => name)).toEqual(["v_add_co_u32", "v_add_nc_u32"]);
  expect(similarInstructions("v_fmaa_f32")).toContain("v_fma_f32");
});

test("a chip adds optional opcodes to its generation, and twins follow", () => {
  expect(instructionSet(Generation.gfx9)[Opcode.v_fma_f32]!.tied).toBeUndefined();
  expect(instructionSet(findChip("VEGA20")!)[Opcode.v_fma_f32]!.tied).toBe(Opcode.v_fmac_f32);
});

test("register codes are the same on every generation", () => {
  const move = new MachineInstruction(Opcode.s_mov_b32, [M0], [0]);
  expect(wordsOf(move, Generation.gfx10)).toEqual([0xbefc0300]);
  expect(wordsOf(move, Generation.gfx11)).toEqual([0xbefd0000]);
});

test("a compare-swap has the same operands where GFX11 exchanges their fields", () => {
  expect(decodeText("ds_cmpstore_b32 v1, v3, v2", "gfx1100").operands).toEqual(
    decodeText("ds_cmpst_b32 v1, v2, v3", "gfx1030").operands,
  );
});

test("a run of image addresses is decoded to one register for each", () => {
  const { addresses } = decodeText(
    "image_sample_d v0, [v9, v7, v5, v3, v[20:21]], s[0:7], s[8:11] dmask:1 dim:2D",
    "gfx1100",
  );
  expect(addresses!.map((code) => code - VGPR0)).toEqual([9, 7, 5, 3, 20, 21]);
});

test.each([
  [Opcode.v_add_f32, [VGPR0], [VGPR0, 3], {}, "src1"],
  [Opcode.v_add_f32, [VGPR0], [VGPR0, VGPR0], { neg: 1 }, "no neg"],
  [Opcode.v_add_nc_u32, [VGPR0], [VGPR0, VGPR0], { neg: 1, encoding: Encoding.Vop3 }, "only to float"],
  [Opcode.v_cmp_eq_u32, [4], [VGPR0, VGPR0], {}, "sdst"],
  [Opcode.v_fmac_f32, [VGPR0], [VGPR0, VGPR0, VGPR0 + 1], {}, "must be the destination"],
  [Opcode.s_mov_b64, [1], [2], {}, "not aligned"],
  [Opcode.ds_read_b32, [VGPR0], [VGPR0], { offset: 65536 }, "offset"],
  [Opcode.s_branch, [], [], { immediate: 32768 }, "immediate"],
  [Opcode.v_mad_f32, [VGPR0], [0, 0, 0], {}, "lacks it"],
  [Opcode.v_add_f32, [VGPR0], [VGPR0 + 0.5, VGPR0], {}, "that the target lacks"],
  [Opcode.v_add_f32, [VGPR0], [NaN, VGPR0], {}, "that the target lacks"],
])("the encoder refuses what does not fit (%#)", (opcode, definitions, operands, modifiers, cause) => {
  const instruction = Object.assign(new MachineInstruction(opcode, definitions, operands), modifiers);
  expect(() => wordsOf(instruction, Generation.gfx10_3)).toThrow(EncodingError);
  expect(() => wordsOf(instruction, Generation.gfx10_3)).toThrow(cause);
});

test.each([16, 32, 64])("every inline constant of %d bits is found from its value", (width) => {
  const codes = [...Array(256).keys()].filter(isInlineConstant);
  expect(codes).toHaveLength(90);
  const found = codes.map((code) =>
    inlineConstant(Generation.gfx9, width, inlineConstantLow(code, width), inlineConstantHigh(code)),
  );
  expect(found).toEqual(codes);
});

test("near misses are not inline constants", () => {
  expect(inlineConstant(Generation.gfx7, 32, 0x3e22f983)).toBeUndefined();
  expect(inlineConstant(Generation.gfx9, 32, 65)).toBeUndefined();
  expect(inlineConstant(Generation.gfx9, 64, 0xffffffff, 0)).toBeUndefined();
  expect(inlineConstant(Generation.gfx9, 64, 1, 0x3ff00000)).toBeUndefined();
});

test("wait counts are packed by generation, and held to their limits", () => {
  expect(packWaitCounts(Generation.gfx9, { vm: 17, exp: Infinity, lgkm: 0 })).toBe(0x4071);
  expect(unpackWaitCounts(Generation.gfx11, 0x03f7)).toEqual({ vm: 0, exp: 7, lgkm: 63 });
  expect(waitCountLimits(Generation.gfx8)).toEqual({ vm: 15, exp: 7, lgkm: 15, vs: 0 });
});

test("a symbol that lies before its section is not read from the section's end", () => {
  expect(() => readStructure(new Uint8Array(64), -32, SYMBOL)).toThrow(ElfError);
});

test("an ELF file keeps its code, chip and wave size, and a damaged one is refused", () => {
  const code = assemble("s_nop 0\ns_nop 1\ns_endpgm", { target: "gfx1030" });
  const file = writeElf({ target: "navi21", waveSize: 64, code });
  expect(readElf(file)).toMatchObject({
    target: "gfx1030",
    waveSize: 64,
    code,
    functions: [{ name: "main", offset: 0, size: 12 }],
  });
  for (let length = 0; length < file.length; length += 7)
    expect(() => readElf(file.subarray(0, length))).toThrow(ElfError);
});
