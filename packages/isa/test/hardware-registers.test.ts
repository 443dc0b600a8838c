import { expect, test } from "@jest/globals";
import {
  BUFFER_DESCRIPTOR,
  COMPUTE_PGM_RSRC1,
  DenormalMode,
  fieldPosition,
  Generation,
  HW_REG_MODE,
  IMAGE_DESCRIPTOR,
  packDescriptor,
  packRegister,
  rawBufferFields,
  RoundMode,
  SPI_SHADER_PGM_RSRC1_PS,
  unpackDescriptor,
} from "../src/index.ts";

// The constants that RADV's code carries for a buffer that it describes itself.
test.each([
  ["gfx6", 0x00027fac],
  ["gfx9", 0x00027fac],
  ["gfx10_3", 0x31016fac],
  ["gfx11", 0x30016fac],
])("a raw buffer's last word on %s", (name, word) => {
  const generation = Generation[name];
  expect(packDescriptor(BUFFER_DESCRIPTOR, generation, rawBufferFields(generation))[3]).toBe(word);
});

test("a field that a generation lacks is skipped, and a value that does not fit is refused", () => {
  const values = {
    vgprs: 1,
    sgprs: 2,
    denormal16And64: DenormalMode.Keep,
    dx10Clamp: true,
    memOrdered: true,
  };
  expect(packRegister(COMPUTE_PGM_RSRC1, Generation.gfx9, values)).toBe(0x002c0081);
  expect(packRegister(COMPUTE_PGM_RSRC1, Generation.gfx10, values)).toBe(0x402c0001);
  expect(() => packRegister(COMPUTE_PGM_RSRC1, Generation.gfx9, { vgprs: 64 })).toThrow(
    "COMPUTE_PGM_RSRC1.vgprs",
  );
});

test("a field may span two words", () => {
  const words = packDescriptor(IMAGE_DESCRIPTOR, Generation.gfx10, { width: 0x3ffe, height: 1 });
  expect(words.slice(1, 3)).toEqual([0x80000000, 0x4fff]);
  expect(unpackDescriptor(IMAGE_DESCRIPTOR, Generation.gfx10, words)).toMatchObject({
    width: 0x3ffe,
    height: 1,
  });
  expect(fieldPosition(IMAGE_DESCRIPTOR, Generation.gfx10, "width")).toEqual({
    word: 1,
    shift: 30,
    width: 14,
  });
});

test("a fragment shader's float mode is the low byte of MODE, where a compute shader has its fields", () => {
  const modes = { round32: RoundMode.TowardZero, denormal16And64: DenormalMode.Keep };
  const floatMode = packRegister(HW_REG_MODE, Generation.gfx9, modes);
  expect(floatMode).toBe(0xc3);
  expect(packRegister(SPI_SHADER_PGM_RSRC1_PS, Generation.gfx9, { floatMode })).toBe(
    packRegister(COMPUTE_PGM_RSRC1, Generation.gfx9, modes),
  );
});
