import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "@jest/globals";
import { PNG } from "pngjs";
import { findDataType, type Layout } from "../src/data-type.ts";
import { outcome } from "./support.ts";

test.each<[string, Layout, number, number[]]>([
  ["int8", "STD140", 1, [0]],
  ["int16[]", "STD140", 16, [0]],
  ["int16[]", "STD430", 2, [0]],
  ["vec3<int8>", "STD430", 4, [0, 1, 2]],
  ["vec2<float>[]", "STD140", 16, [0, 4]],
  ["vec3<double>", "STD430", 32, [0, 8, 16]],
  ["mat2x2<float>", "STD430", 16, [0, 4, 8, 12]],
  ["mat2x2<float>", "STD140", 32, [0, 4, 16, 20]],
  ["mat2x3<float16>", "STD430", 16, [0, 2, 4, 8, 10, 12]],
  ["R16G16_SNORM", "STD430", 4, [0, 2]],
  ["B10G11R11_UFLOAT_PACK32", "STD430", 4, [0]],
])("%s in %s has a stride of %d", (name, layout, stride, offsets) => {
  const type = findDataType(name, layout)!;
  expect([type.stride, type.scalars.map(({ offset }) => offset)]).toEqual([stride, offsets]);
});

const INTS = "BUFFER b DATA_TYPE int32 DATA 5 -6 7 END\n";
const FLOATS = "BUFFER b DATA_TYPE vec2<float> DATA 100 0.1 END\n";
const PIXELS = "IMAGE b FORMAT B8G8R8A8_UNORM DIM_2D WIDTH 2 HEIGHT 1 DATA 30 20 10 255  0 0 255 255 END\n";
const PAIR = "BUFFER b DATA_TYPE uint8 DATA 1 2 3 4 END\nBUFFER c DATA_TYPE uint8 DATA 1 2 7 4 END\n";

test.each([
  INTS + "EXPECT b IDX 4 EQ -6 0x7",
  INTS +
    "EXPECT b IDX 0 NE 4 6\nEXPECT b IDX 0 LT 6 -5\nEXPECT b IDX 0 LE 5\nEXPECT b IDX 8 GT 6\nEXPECT b IDX 8 GE 7",
  INTS + "EXPECT b \\\n  IDX 0 TOLERANCE 1 EQ 4 -5 # near enough",
  FLOATS + "EXPECT b IDX 0 EQ 100 0.1\nEXPECT b IDX 0 TOLERANCE 2% 0.05 EQ 101.5 0.14",
  PIXELS +
    "EXPECT b IDX 0 0 SIZE 1 1 EQ_RGB 10 20 30\nEXPECT b IDX 1 0 SIZE 1 1 EQ_RGBA 250 0 0 255 TOLERANCE 3%",
  PAIR + "EXPECT b RMSE_BUFFER c TOLERANCE 2\nEXPECT b EQ_HISTOGRAM_EMD_BUFFER c TOLERANCE 0.004",
  PAIR + "BUFFER d FORMAT R8_UINT\nCOPY b TO c\nCOPY c TO d\nEXPECT d EQ_BUFFER b",
  "BUFFER b DATA_TYPE uint64 SIZE 2 SERIES_FROM 0xfffffffffffffffe INC_BY 1\nEXPECT b IDX 8 EQ 18446744073709551615",
  "BUFFER b DATA_TYPE float16 DATA 65504 -0.5 nan -inf END\nEXPECT b IDX 0 EQ 65504 -0.5 nan -inf",
  "BUFFER b DATA_TYPE vec3<int16> SIZE 2 FILL -3\nEXPECT b IDX 0 EQ -3 -3 -3 -3 -3 -3",
])("passes: %s", async (script) => {
  expect(await outcome(script)).toBe("pass");
  expect(await outcome(script.replaceAll("\n", "\r\n").replaceAll(" ", "\t"))).toBe("pass");
});

test.each([
  [INTS + "EXPECT b IDX 0 EQ 5 6 7", "3: b[1] (byte 4): wanted 6, got -6"],
  [INTS + "EXPECT b IDX 0 GT 5 0 0", "3: b[0] (byte 0): wanted more than 5, got 5 (2 of 3 values are wrong)"],
  [INTS + "EXPECT b IDX 8 NE 7", "3: b[2] (byte 8): wanted anything but 7, got 7"],
  [INTS + "EXPECT b IDX 8 EQ 7 0", "3: the values end at byte 16, but b has 12 bytes"],
  [
    INTS + "EXPECT b IDX 0 EQ 1\nEXPECT b IDX 0 LT 2",
    "3: b[0] (byte 0): wanted 1, got 5\nt:4: b[0] (byte 0): wanted less than 2, got 5",
  ],
  [FLOATS + "EXPECT b IDX 4 TOLERANCE 1% EQ 0.2", "3: b[0] (byte 4): wanted 0.2 within 1%, got 0.1"],
  [
    "BUFFER b DATA_TYPE float DATA nan END\nEXPECT b IDX 0 TOLERANCE 9 EQ 0",
    "3: b[0] (byte 0): wanted 0 within 9, got NaN",
  ],
  [PIXELS + "EXPECT b IDX 0 0 SIZE 2 1 EQ_RGB 10 20 30", "3: b at 1, 0: wanted 10 20 30, got 255 0 0"],
  [PIXELS + "EXPECT b IDX 0 0 SIZE 2 2 EQ_RGB 0 0 0", "3: the area does not fit in b, which is 2 by 1"],
  [PAIR + "EXPECT b EQ_BUFFER c", "4: b[2] (byte 2): wanted 7 as in c, got 3"],
  [
    PAIR + "EXPECT b RMSE_BUFFER c TOLERANCE 1",
    "4: the root mean square error of b and c is 2, wanted at most 1",
  ],
  [
    PAIR + "EXPECT b EQ_HISTOGRAM_EMD_BUFFER c TOLERANCE 0",
    "4: the distance between the histograms of b and c is 0.00390625, wanted at most 0",
  ],
  [
    INTS + "BUFFER c DATA_TYPE int32 SIZE 2 FILL 0\nCOPY b TO c",
    "4: cannot copy b (3 of int32) to c (2 of int32)",
  ],
  ["BUFFER b DATA_TYPE int32 DATA\n1\n2.5\nEND", '4: expected an integer, not "2.5"'],
  ["BUFFER b DATA_TYPE int32 DATA\n1", "2: DATA has no END"],
  ["BUFFER b DATA_TYPE vec2<int32> DATA 1 2 3 END", "2: b has 3 values, but each vec2<int32> takes 2"],
  ["BUFFER b DATA_TYPE int31 DATA END", '2: there is no type or format named "int31"'],
  [INTS + INTS, '3: there is already a buffer named "b"'],
  ["RUN p 1 1 1", '2: there is no pipeline named "p"'],
  ["constructor", '2: expected a command, not "constructor"'],
  [
    "BUFFER b DATA_TYPE float SIZE 300000000 FILL 1",
    "2: b (1200000000 bytes) passes the limit of 1 GiB of emulated memory",
  ],
])("fails: %s", async (script, message) => {
  expect(await outcome(script)).toBe(`fail t:${message}`);
});

test.each([
  ["SHADER geometry g GLSL\nEND", "ir", "geometry shaders are not supported"],
  ["SHADER compute c HLSL\nEND", "ir", "HLSL shaders are not supported"],
  ["PIPELINE ray_tracing p\nEND", "ir", "ray tracing pipelines are not supported"],
  ["DEVICE_EXTENSION VK_KHR_ray_query", "gfx1030", "gfx1030 lacks the extension VK_KHR_ray_query"],
  [
    "DEVICE_FEATURE Float16Int8Features.shaderFloat16",
    "gfx803",
    "gfx803 lacks the feature Float16Int8Features.shaderFloat16",
  ],
  [
    "IMAGE i FORMAT R32_UINT DIM_2D WIDTH 1 HEIGHT 1 SAMPLES 16",
    "gfx900",
    "gfx900 lacks images with 16 samples",
  ],
])("is unsupported: %s on %s", async (script, target, message) => {
  expect(await outcome(script, { target })).toBe(`unsupported t:2: ${message}`);
});

describe("files", () => {
  const folder = mkdtempSync(join(tmpdir(), "amber-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const picture = new PNG({ width: 1, height: 2 });
  picture.data.set([1, 2, 3, 4, 5, 6, 7, 8]);
  writeFileSync(join(folder, "a.png"), PNG.sync.write(picture));
  writeFileSync(join(folder, "a b.txt"), "\uFEFF1 2 # three\r\n0x3");
  writeFileSync(join(folder, "a.bin"), Uint8Array.of(1, 0, 0, 1));

  test.each([
    ["BUFFER b FORMAT R8G8B8A8_UNORM FILE PNG a.png\nEXPECT b IDX 0 1 SIZE 1 1 EQ_RGBA 5 6 7 8", /^pass$/],
    ['BUFFER b DATA_TYPE int32 SIZE 2 FILE TEXT "a b.txt"\nEXPECT b IDX 0 EQ 1 2 3', /^pass$/],
    ["BUFFER b DATA_TYPE uint16 SIZE 3 FILE BINARY a.bin\nEXPECT b IDX 0 EQ 1 256 0", /^pass$/],
    ["BUFFER b FORMAT R8G8B8A8_UNORM FILE PNG a.bin", /a.bin: not a valid PNG file/],
    ["BUFFER b DATA_TYPE int32 SIZE 1 FILE TEXT absent", /absent: cannot read it: no such file or directory/],
  ])("%s", async (script, wanted) => {
    expect(await outcome(script, { folder })).toMatch(wanted);
  });
});
