import { readFileSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import { Random } from "../../../test/random/random.ts";
import { AssemblyError } from "../src/index.ts";
import {
  assemble,
  CHIPS,
  DecodeError,
  describeInstruction,
  disassemble,
  findChip,
} from "../src/r600/index.ts";

const chipOf = (name) => findChip(name)!;
const bytesOf = (words) => new Uint8Array(Uint32Array.from(words).buffer);
const hexWords = (text) =>
  text
    .trim()
    .split(/\s+/)
    .map((word) => parseInt(word, 16));
const squeeze = (text) =>
  text
    .trim()
    .replaceAll(/[ \t]+/g, " ")
    .replaceAll("\n ", "\n");

// The words are what Mesa 25 makes of a fragment shader with a sample, a branch and a sine.
const MESA_WORDS = hexWords(`
  00000009 A01C0000 00000012 80400000 00000014 A4140000 00000007 82800001 0000001A A01C0000 00000022 80400000
  00000024 A8000000 00000025 A0040000 C0010000 95200688 00380400 00346B80 00B80000 20346B80 01380400 40346B90
  81B80000 60346B90 00380400 00346B10 00B80000 20346B10 01380400 40346B00 81B80000 60346B00 00000000 00000000
  00011210 F00D1000 FC800000 00000000 001FA000 00600110 001FA400 20200110 001FA800 40400110 801FAC00 60400110
  40400000 00000000 801F0801 4FE01084 00000003 00200C90 001FAC01 200300FC 80000401 40200C90 3E22F983 00000000
  800004FE 40000810 801FA8FE 00000010 BF000000 00000000 800000FE 20004690 00011210 F01FF000 FD000000 00000000
  80000400 00600110 00000003 00400C90 80000401 20400C90`);

const MESA_TEXT = `
ALU
  0 x: INTERP_ZW (R1.x), R0.y, Param0.x VEC_210
    y: INTERP_ZW (R1.y), R0.x, Param0.y VEC_210
    z: INTERP_ZW R1.z, R0.y, Param0.z VEC_210
    w: INTERP_ZW R1.w, R0.x, Param0.w VEC_210
  1 x: INTERP_XY R1.x, R0.y, Param0.x VEC_210
    y: INTERP_XY R1.y, R0.x, Param0.y VEC_210
    z: INTERP_XY (R1.z), R0.y, Param0.z VEC_210
    w: INTERP_XY (R1.w), R0.x, Param0.w VEC_210
TEX
  SAMPLE R0.xyzw, R1.xy__ resource:18
ALU_PUSH_BEFORE
  2 x: MUL_IEEE R3.x, R0.x, 3.0
    y: MUL_IEEE R1.y, R0.y, 3.0
    z: MUL_IEEE R2.z, R0.z, 3.0
    w: MUL_IEEE R2.w, R0.w, 3.0
  3 z: PRED_SETGT (R127.z), R1.z, 0 update_active
JUMP label_7 pop_count:1
ALU
  4 x: MOV R1.x, R3.x
    y: MULADD_IEEE R0.y, R1.w, 0.15915494, 0.5
    z: MOV R1.z, R1.y
  5 z: FRACT R0.z, PV.y
  6 x: ADD R0.x, PV.z, -0.5
  7 t: SIN R0.y, PV.x
TEX
  SAMPLE R0.x___, R1.xz__ resource:18
ALU_POP_AFTER
  8 x: MUL_IEEE R3.x, R0.y, R0.x
label_7:
ALU
  9 x: MOV R2.x, R3.x
    y: MOV R2.y, R1.y
EXPORT_DONE pixel 0, R2.xyzw end_of_program
`;

test("Mesa's words and their text give each other", () => {
  expect(squeeze(disassemble(chipOf("cypress"), bytesOf(MESA_WORDS)))).toBe(squeeze(MESA_TEXT));
  expect(assemble(chipOf("cypress"), MESA_TEXT)).toEqual(bytesOf(MESA_WORDS));
});

test("case, comments, line endings and bank swizzles may be left to the assembler", () => {
  const typed = `\uFEFF; a comment\n${MESA_TEXT.replaceAll(" VEC_210", " // free")}`
    .toLowerCase()
    .replaceAll("\n", " \r\n");
  expect(assemble(chipOf("cypress"), typed)).toEqual(bytesOf(MESA_WORDS));
});

test("every kind of operand comes back as it was written", () => {
  const text = `
    ALU KC0[CB1:16-47] KC2[CB3+IDX1:0-15] barrier:0
      0 x: MOVA_INT _.x, KC0[17].y
      1 x: ADD R[4+AR].x, -|R[8+AR].w|, -(0.5) output_modifier:times2 clamp
        y: ADD_INT R0.y, -1, 0x12345678
      2 x: MOV R0.x, L.y
        y: MOV R0.y, KC2[3].z
        literals 7, 1.0
      3 x: LDS_WRITE_REL _.x, R0.x, R0.y, PV.y lds_offset:37
    VTX
      VFETCH R[1+AL].xy01, R0.w resource:3 type:no_offset offset:16 data_format:float32_32
      READ_SCRATCH R2.xyzw, R0.x base:5 indexed
    TEX
      GATHER4 R3.wzyx, R1.xy00 resource:18 sampler:2 modifier:1 offset_x:-4
    GDS
      GDS_ADD_RET R4.x___, R3.0x0 counter:2
    MEM_RAT CMPXCHG_INT_RTN RAT1, R4.x__w, R5 mark type:indexed_ack
    MEM_SCRATCH 2, R4.xy__ burst:2
    WAIT_ACK 1 end_of_program`;
  expect(squeeze(disassemble(chipOf("cypress"), assemble(chipOf("cypress"), text)))).toBe(squeeze(text));
});

test("the manual's example is what the disassembler prints, but for its label", () => {
  const manual = readFileSync(new URL("../../../docs/r600.md", import.meta.url), "utf8");
  const [, text] = /```r600\r?\n([^`]*)/.exec(manual.replaceAll("\r", ""))!;
  const listing = disassemble(chipOf("rv770"), assemble(chipOf("rv770"), text));
  expect(squeeze(listing)).toBe(squeeze(text.replaceAll("done", "label_4")));
});

test("padding, odd clause addresses and broken rules survive", () => {
  const text =
    ".unchecked\nALU address:32\n 0 x: MOV R0.x, PV.x\nNOP end_of_program\n.word 9, 0xdead\n.word 71, 0x0";
  const code = assemble(chipOf("rv770"), text);
  expect(code.length).toBe(72 * 4);
  const listing = disassemble(chipOf("rv770"), code);
  expect(squeeze(listing.replace(/ ;.*/, ""))).toBe(squeeze(text));
  expect(listing).toContain("; error: PV.x has no value");
});

test("whatever decodes, after bits are flipped, assembles to the same bytes", () => {
  const random = new Random(1);
  const text = (chip) => `
    ALU KC0[CB0:0-15]
      0 x: MULADD R0.x, R1.y, KC0[1].z, 2.5
        y: ADD R0.y, 1.0, 7
      1 w: MOV R0.w, PV.x
    TEX
      SAMPLE R1.xyzw, R0.xy00
      VFETCH R2.xyzw, R0.x
    JUMP end
    MEM_SCRATCH 0, R1.xyzw
    end: EXPORT_DONE pixel 0, R1.xyzw
    ${chip.features.endOfProgramBit ? "NOP end_of_program" : "CF_END"}`;
  let decoded = 0;
  for (const chip of ["rv670", "rv770", "cypress", "cayman"].map(chipOf)) {
    const original = assemble(chip, `.unchecked\n${text(chip)}`);
    for (let round = 0; round < 400; round++) {
      const code = original.slice();
      for (let flips = 1 + random.below(4); flips > 0; flips--)
        code[random.below(code.length)] ^= 1 << random.below(8);
      let listing;
      try {
        listing = disassemble(chip, code);
      } catch (error) {
        expect(error).toBeInstanceOf(DecodeError);
        continue;
      }
      decoded++;
      if (Buffer.compare(assemble(chip, listing), code) !== 0) throw new Error(`not the same:\n${listing}`);
    }
  }
  expect(decoded).toBeGreaterThan(600);
});

describe("a mistake is named, with its place", () => {
  test.each([
    [
      "cypress",
      "ALU\n 0 x: MULL_IEEE R0.x, R0.x, R0.x",
      "2:7: MULL_IEEE is not an ALU instruction; did you mean MUL_IEEE",
    ],
    ["rv770", "ALU\n 0 x: BFREV_INT R0.x, R0.x", "2:7: rv770 has no BFREV_INT"],
    ["cypress", "ALU\n 0 x: ADD R0.x, R0.x", "ADD takes 2 sources, not 1"],
    ["cypress", "ALU\n 0 x: MOV R128.x, 0", "2:11: the last is R127"],
    ["cypress", "ALU\n 0 x: MOV R0.x, 0\n x: MOV R0.x, 0", "3:2: this group already has a slot x"],
    ["cypress", "ALU\n 0 x: MULADD R0.x, |R0.x|, 0, 0", "its encoding has no sources.0.absolute"],
    [
      "cypress",
      "ALU\n 0 x: MULADD R0.x, 2, 3, 4\n y: ADD R0.y, 5, 6",
      "3:18: a group has at most 4 literals",
    ],
    ["cypress", "ALU\n MOV R0.x, 0", "2:2: MOV needs a slot before it"],
    ["cypress", "ALU KC0[CB0:8-23]", "1:5: a lock starts at a multiple of 16"],
    ["cypress", "ALU\nNOP end_of_program", "1:1: a clause holds 1 to 128"],
    ["cypress", "SAMPLE R0.xyzw, R0.xyzw", "SAMPLE must come under TEX"],
    ["cypress", "TEX\n SAMPLE R0.xyzw, R0.xyzw sampler:32", "32 does not fit in the 5 bits of sampler"],
    ["cypress", "; nothing", "1:1: there are no instructions"],
    ["cypress", "JUMP nowhere", '1:6: there is no label "nowhere"'],
    ["cypress", "POP next pop_cont:1", "did you mean pop_count"],
    ["rv670", "ALU KC0[CB0+IDX0:0-15]\n 0 x: MOV R0.x, 0", "rv670 cannot index constant buffers"],
  ])("%s: %j", (chip, text, message) => {
    expect(() => assemble(chipOf(chip), text)).toThrow(AssemblyError);
    expect(() => assemble(chipOf(chip), text)).toThrow(message);
  });

  test.each([
    [[], "there is no code"],
    [[0, 0, 0], "at byte 0x8: the code ends within a 64-bit word"],
    [[9, 0xa0000000], "at byte 0x0: the clause runs past the end of the code"],
    [[5, 0x82a00000], "at byte 0x0: no instruction starts at address 5"],
    [[0, 0x80210000], "word 1 sets the reserved bits 0x10000"],
    [[1, 0xa0000000, 0, 0x00000c90], "at byte 0x8: the clause ends within this group"],
  ])("in the words %j", (words, message) => {
    expect(() => disassemble(chipOf("cypress"), bytesOf(words))).toThrow(message);
  });
});

test("chips are found by alias, and opcodes are described by class", () => {
  expect(findChip("Hemlock")).toBe(CHIPS.find(({ name }) => name === "cypress"));
  const [{ versions }] = describeInstruction("lshl_int");
  expect(versions.map(({ number, slots }) => [number, slots])).toEqual([
    [0x72, "trans"],
    [0x72, "any"],
    [0x17, "any"],
    [0x17, "any"],
  ]);
  expect(describeInstruction("FMA")[0].versions[0].chips).toEqual(["cypress"]);
});
