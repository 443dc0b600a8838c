import { expect, test } from "@jest/globals";
import { f32FromBits, texelFormats } from "@wavesmith/numerics";
import { Bindings, BufferView, DEFAULT_SAMPLER, Image, ImageView, Memory } from "../src/index.ts";
import { addressFromWords } from "../src/resources/memory.ts";
import { sample } from "../src/resources/sampler.ts";

/** An image of floats that count up from 0. */
function counting(description) {
  const image = new Image(new Memory(), { format: texelFormats().get("R32_SFLOAT"), ...description });
  const texels = new Float32Array(image.buffer.bytes.buffer);
  texels.set([...texels.keys()]);
  return new ImageView(image);
}

function sampled(view, sampler, request) {
  const words = new Uint32Array(4);
  sample(view, { ...DEFAULT_SAMPLER, ...sampler }, request, words);
  return [...words].map(f32FromBits);
}

test("buffers cross a 4 GiB boundary and have unmapped memory around them", () => {
  const memory = new Memory();
  const buffer = memory.allocate(1024, "data");
  memory.allocate(16);
  expect((buffer.address + 256) % 2 ** 32).toBe(0);
  expect(memory.access(buffer.address + 1020, 4)).toBe(buffer);
  expect(() => memory.access(buffer.address + 1022, 4)).toThrow("at offset 1022 of data (1024 bytes)");
  expect(memory.find(buffer.address - 1, 1)).toBeUndefined();
  memory.free(buffer);
  expect(memory.find(buffer.address, 1)).toBeUndefined();
});

test("only sign-extended pointers reach the upper half", () => {
  const memory = new Memory();
  const buffer = memory.allocate(4, "set", 0xffff8000);
  expect(memory.find(addressFromWords(buffer.address % 2 ** 32, 0xffff8000), 4)).toBe(buffer);
  expect(memory.find(addressFromWords(buffer.address % 2 ** 32, 0x00018000), 4)).toBeUndefined();
});

test("limits and bad bindings are named", () => {
  const memory = new Memory();
  expect(() => memory.allocate(2 ** 30 + 1)).toThrow("limit of 1 GiB");
  expect(() => new BufferView(memory.allocate(8), 4, 8)).toThrow("8 bytes at offset 4 do not fit");
  expect(() => new Bindings().get("image", 1, 2)).toThrow("no image is bound at set 1, binding 2");
  expect(() => counting({ type: "2d", width: 0 })).toThrow("width must be from 1 to 16384");
});

test("an image holds levels, then slices, rows and samples", () => {
  const view = counting({ type: "2d", width: 4, height: 2, layers: 2, levels: 2 });
  expect(view.texelOffset(1, 0, 1, 1, 0)).toBe(4 * (16 + 2 + 1));
  expect(view.texelOffset(2, 0, 0, 1, 0)).toBe(-1);
  expect(counting({ type: "2d", width: 4, samples: 4 }).texelOffset(1, 0, 0, 0, 3)).toBe(4 * 7);
});

test.each([
  ["repeat", [2, 3, 0, 1]],
  ["mirrored_repeat", [1, 0, 3, 2]],
  ["clamp_to_edge", [0, 0, 3, 3]],
  ["clamp_to_border", [1, 1, 1, 1]],
  ["mirrored_clamp_to_edge", [1, 0, 3, 3]],
])("address mode %s", (mode, wanted) => {
  const view = counting({ type: "1d", width: 4 });
  const sampler = { addressModes: [mode, mode, mode], borderColor: "opaque_white" };
  const found = [-2, -1, 4, 5].map((x) => sampled(view, sampler, { coordinates: [(x + 0.5) / 4] })[0]);
  expect(found).toEqual(wanted);
});

test("filters, mipmaps, offsets, gathers and comparisons", () => {
  const view = counting({ type: "2d", width: 4, height: 4, levels: 3 });
  const centre = { coordinates: [0.5, 0.5] };
  expect(sampled(view, { magFilter: "linear" }, centre)).toEqual([7.5, 0, 0, 1]);
  expect(sampled(view, {}, { ...centre, offset: [1, -1] })[0]).toBe(7);
  expect(sampled(view, { mipFilter: "linear" }, { ...centre, lod: 1.5 })[0]).toBe(19.5);
  expect(sampled(view, { maxLod: 1 }, { ...centre, lod: 2 })[0]).toBe(19);
  const gradients = [Float32Array.of(0.1, 0), Float32Array.of(0, 0.5)];
  expect(sampled(view, {}, { ...centre, gradients })[0]).toBe(19);
  expect(sampled(view, {}, { ...centre, gather: 0 })).toEqual([9, 10, 6, 5]);
  expect(sampled(view, { magFilter: "linear", compareOp: "less" }, { ...centre, reference: 9 })[0]).toBe(
    0.25,
  );
});

test("a cube is sampled by direction, and blends across its edges", () => {
  const view = counting({ type: "cube", width: 2, height: 2 });
  expect(sampled(view, {}, { coordinates: [1, 0.5, -0.5] })[0]).toBe(1);
  expect(sampled(view, {}, { coordinates: [0.5, -0.5, -1] })[0]).toBe(22);
  expect(sampled(view, { magFilter: "linear" }, { coordinates: [1, 0.5, 1] })[0]).toBe((17 + 0) / 2);
});
