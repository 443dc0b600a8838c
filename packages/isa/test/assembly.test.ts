import { describe, expect, test } from "@jest/globals";
import { decoderFor, peek } from "../src/decode.ts";
import {
  assemble,
  AssemblyError,
  decode,
  disassemble,
  encode,
  findChip,
  printInstruction,
} from "../src/index.ts";
import { examples } from "./examples.ts";
import { noisyWords } from "./noise.ts";

const TARGETS = ["gfx601", "gfx704", "gfx803", "gfx906", "gfx1010", "gfx1030", "gfx1100", "gfx1200"];
const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString("hex");
const bytesOf = (words: readonly number[]) => new Uint8Array(Uint32Array.from(words).buffer);

// The bytes are llvm-mc's.
test.each([
  ["gfx601", "v_div_fmas_f32 v0, v16, v32, v48", "0000ded21041c204"],
  ["gfx601", "v_add_i32_e32 v0, vcc, v16, v32", "1041004a"],
  ["gfx1030", "v_add_f32_e32 v0, lit(0x1), v1", "ff02000601000000"],
  ["gfx1030", "v_add_f32_e64 v0, neg(1.0), -|1.0|", "000203d5f2e40160"],
  ["gfx1030", "v_add_nc_u16 v0, 0x3c00, v1", "000003d7ff020200003c0000"],
  ["gfx1030", "v_fma_mix_f32 v0, -|v1|, v2, v3", "000120cc01050e24"],
  ["gfx1030", "v_permlane16_b32 v0, v1, s0, s1 op_sel:[1,1]", "001877d701010400"],
  ["gfx1030", "v_mov_b32_dpp v0, v1 row_shl:1 row_mask:0xf bank_mask:0xf fi:1", "fa02007e010105ff"],
  [
    "gfx1030",
    "image_sample v0, [v1, v2], s[0:7], s[0:3] dmask:0x1 dim:SQ_RSRC_IMG_2D",
    "0a0180f00100000002000000",
  ],
  ["gfx1030", "global_store_byte v16, v0, s[0:1] offset:-2048 slc dlc", "009862dc10000000"],
  ["gfx1030", "global_load_dword v[0:1], off lds", "00a030dc00007d00"],
  ["gfx1100", "v_fmac_f16_e64 v0.h, v1.l, v2.l op_sel:[0,0,1,1]", "004036d501050200"],
  ["gfx1100", "s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1)", "910087bf"],
  ["gfx1200", "v_cvt_f32_fp8_e64 v0, v0 byte_sel:1", "0010ecd500010000"],
])("%s: %s", (target, text, bytes) => {
  expect(hex(assemble(text, { target }))).toBe(bytes);
  expect(disassemble(Buffer.from(bytes, "hex"), { target }).trim()).toBe(text);
});

test.each([
  ["v_add_f64 v[0:1], 0x3ff00000, v[0:1]", "000064d5f2000200"],
  ["v_pk_add_f16 v0, 0x3c00, v1", "00400fccf2020218"],
  ["v_add_f16 v0, -17, v1", "ff020064efff0000"],
  ["s_mov_b64 s[0:1], 0xffffffff", "ff0480beffffffff"],
  ["s_mov_b64 s[0:1], 0.15915494309189532", "f80480be"],
])("chooses a constant's form as LLVM does: %s", (text, bytes) => {
  expect(hex(assemble(text, { target: "gfx1030" }))).toBe(bytes);
});

describe.each(TARGETS)("%s", (target) => {
  const chip = findChip(target)!;

  test("every opcode and encoding survives printing and parsing", () => {
    const instructions = [...examples(chip)];
    const words: number[] = [];
    for (const instruction of instructions) encode(instruction, chip, words);
    const text = instructions.map((instruction) => printInstruction(instruction, { target })).join("\n");
    expect(hex(assemble(text, { target }))).toBe(hex(bytesOf(words)));
    expect(disassemble(bytesOf(words), { target })).not.toContain(".long");
  });

  test("a listing's lines do not depend on what came before them", () => {
    const instructions = noisyWords(chip, 2, 1)
      .filter((_, index) => index % 7 === 0)
      .flatMap((words) => {
        const decoded = decode(Uint32Array.from(words), 0, chip);
        return decoded ? [{ ...decoded, words: words.slice(0, decoded.length) }] : [];
      });
    const twice = [...instructions, ...instructions];
    const words = Uint32Array.from(twice.flatMap((each) => each.words));
    let index = 0;
    for (const { instruction, length } of instructions) {
      expect(JSON.stringify(peek(decoderFor(chip), words, index)?.instruction)).toBe(
        JSON.stringify(instruction),
      );
      index += length;
    }
    const text = disassemble(new Uint8Array(words.buffer), { target });
    expect(hex(assemble(text, { target }))).toBe(hex(new Uint8Array(words.buffer)));
  });

  test("any words disassemble to text that gives them back", () => {
    const candidates = noisyWords(chip, 1, 1).filter((_, index) => index % 7 === 0);
    const changed = candidates.flatMap((words) => {
      const text = disassemble(bytesOf(words), { target });
      try {
        return hex(assemble(text, { target })) === hex(bytesOf(words)) ? [] : text;
      } catch (error) {
        return `${text}: ${String(error)}`;
      }
    });
    expect(changed.slice(0, 8)).toEqual([]);
  });
});

test("labels are resolved, and printed for targets inside the code", () => {
  const options = { target: "gfx900" };
  const code = assemble(
    "top: s_cbranch_scc0 end\ns_mov_b32 s0, 1000\ns_branch top\ns_branch 99\nend:",
    options,
  );
  expect(disassemble(code, options)).toBe(
    ".L0:\n\ts_cbranch_scc0 .L14\n\ts_mov_b32 s0, 0x3e8\n\ts_branch .L0\n\ts_branch 99\n.L14:\n",
  );
});

test("lane masks are read in either wave size, and printed in the one asked for", () => {
  const code = assemble("v_cmp_eq_u32 vcc, v0, v1", { target: "rdna2" });
  expect(assemble("v_cmp_eq_u32 vcc_lo, v0, v1", { target: "rdna2" })).toEqual(code);
  expect(disassemble(code, { target: "rdna2", waveSize: 64 })).toContain("vcc,");
  expect(disassemble(code, { target: "rdna2", waveSize: 32 })).toContain("vcc_lo,");
});

test("what is no instruction is printed as data", () => {
  expect(disassemble(Uint8Array.of(255, 255, 255, 255, 7), { target: "gfx900" })).toBe(
    "\t.long 0xffffffff\n\t.byte 7\n",
  );
});

test("alignment pads with zeros to a word, then with s_nop, and only up to a limit", () => {
  const options = { target: "gfx900" };
  expect(hex(assemble(".byte 7\n.p2align 3\n.p2align 3\n.byte 9", options))).toBe("07000000000080bf09");
  expect(() => assemble(".byte 0\n.p2align 16\n".repeat(2000), options)).toThrow("2050:1: padding takes");
});

test("a byte-order mark, line endings, comments and capitals change nothing", () => {
  const saved = "\uFEFF.text\r\n  S_NOP 1 ; wait\r\n/* two\r\nlines */ s_endpgm // end\r# note";
  expect(assemble(saved, { target: "gfx900" })).toEqual(assemble("s_nop 1\ns_endpgm", { target: "gfx900" }));
});

test.each([
  ["s_nop 0\n  v_ad_f32 v0, v1, v2", "2:3: gfx900 has no instruction v_ad_f32; did you mean v_add_f32?"],
  ["s_mov_b64 s[1:2], 0", "1:11: s[1:2] is misaligned"],
  ["v_add_f64 v0, v[0:1], v[0:1]", "1:11: this operand takes 2 registers here, not 1"],
  ["v_fma_f32 v0, 1.5, v1, v2", "1:1: v_fma_f32: this form cannot have a literal"],
  ["global_load_dword v0, v[0:1], off dlc", "1:1: global_load_dword: this form has no dlc"],
  ["s_add_u32 s0, 100, 200", "1:20: an instruction can have only one literal"],
  ["s_branch nowhere", "1:10: the label nowhere is not defined"],
  ["s_nop 0 /* open", "1:9: this comment is never closed"],
])("names the place and cause of a mistake: %s", (text, message) => {
  expect(() => assemble(text, { target: "gfx900" })).toThrow(AssemblyError);
  expect(() => assemble(text, { target: "gfx900" })).toThrow(message);
});
