import { expect, test } from "@jest/globals";
import fc from "fast-check";
import {
  f32FromBits,
  f32ToBits,
  hardwareFormatOf,
  readTexel,
  texelFormats,
  writeTexel,
} from "../src/index.ts";

const format = (name) => texelFormats().get(name);

function read(name, bytes) {
  const words = new Uint32Array(8);
  readTexel(format(name), new DataView(Uint8Array.from(bytes).buffer), 0, words);
  return words;
}

function write(name, words) {
  const bytes = new Uint8Array(format(name).bytes);
  writeTexel(format(name), new DataView(bytes.buffer), 0, words);
  return [...bytes];
}

test.each([
  ["B8G8R8A8_UNORM", [0, 51, 255, 0], [1, 0.2, 0, 0]],
  ["A8B8G8R8_SNORM_PACK32", [0x81, 0x7f, 0, 0], [-1, 1, 0, 0]],
  ["R5G6B5_UNORM_PACK16", [0x00, 0xf8], [1, 0, 0, 1]],
  ["A2B10G10R10_SSCALED_PACK32", [0xff, 0x0b, 0, 0x80], [-1, 2, 0, -2]],
  ["B10G11R11_UFLOAT_PACK32", [0xc0, 0x03, 0x20, 0x70], [1, 2, 0.5, 1]],
  ["R16G16_SFLOAT", [0, 0x3c, 0, 0xc0], [1, -2, 0, 1]],
  ["R8G8B8A8_SRGB", [188, 0, 255, 51], [0.502886, 0, 1, 0.2]],
  ["X8_D24_UNORM_PACK32", [255, 255, 255, 0], [1, 0, 0, 1]],
])("%s has the layout that Vulkan gives it", (name, bytes, values) => {
  const found = [...read(name, bytes).subarray(0, 4)].map(f32FromBits);
  expect(found).toEqual(values.map((value) => expect.closeTo(value, 5)));
  expect(write(name, values.map(f32ToBits))).toEqual(bytes);
});

test("integers are extended on reading and clamped on writing", () => {
  expect([...read("R8G8_SINT", [0xff, 5]).subarray(0, 4)]).toEqual([0xffffffff, 5, 0, 1]);
  expect(write("R8G8_SINT", [-200, 200])).toEqual([0x80, 0x7f]);
  expect([...read("R64_UINT", [1, 0, 0, 0, 2, 0, 0, 0])]).toEqual([1, 2, 0, 0, 0, 0, 1, 0]);
});

test("every format stores again what it read", () => {
  for (const { name, bytes } of texelFormats().values()) {
    for (const texel of fc.sample(fc.uint8Array({ minLength: bytes, maxLength: bytes }), {
      seed: 1,
      numRuns: 8,
    })) {
      const stored = write(name, read(name, texel));
      expect([name, write(name, read(name, stored))]).toEqual([name, stored]);
      if (/^[RGBA\d]+_(UNORM|[US]INT|SRGB)/.test(name)) expect([name, stored]).toEqual([name, [...texel]]);
    }
  }
});

test("formats find the hardware's numbers", () => {
  const numbers = { dataFormat: 10, numberFormat: 0, gfx10: 56, gfx11: 42 };
  expect(hardwareFormatOf(format("B8G8R8A8_UNORM"))).toMatchObject(numbers);
  expect(hardwareFormatOf(format("X8_D24_UNORM_PACK32"))).toMatchObject({ gfx10: 141, gfx11: 76 });
  expect(hardwareFormatOf(format("R64_SINT")).format.name).toBe("32_32_UINT");
  expect(hardwareFormatOf(format("R8G8B8_UNORM"))).toBeUndefined();
});
