import { expect, test } from "@jest/globals";
import { accumulate, attachment, bufferOf, cover, draw, floatsOf } from "./scene.ts";

/** A vertex at a place in a frame of 4 x 4 pixels. */
const at = (x: number, y: number, value = 1) => [x / 2 - 1, y / 2 - 1, 0, 1, value];
const size = [4, 4] as const;
const rows = (samples: number[]) => [0, 4, 8, 12].map((start) => samples.slice(start, start + 4).join(""));

test("a pixel centre on an edge belongs to the triangle whose top or left edge it is, whatever the winding", () => {
  const upper = [at(0.5, 0.5), at(3.5, 0.5), at(3.5, 3.5)];
  const lower = [at(0.5, 0.5, 2), at(3.5, 3.5, 2), at(0.5, 3.5, 2)];
  for (const vertices of [[...upper, ...lower], [...upper, ...lower].toReversed()]) {
    expect(rows(accumulate({ size, vertices }))).toEqual(["1110", "2110", "2210", "0000"]);
  }
});

test("a fan about any point hits each sample once, clipped or not", () => {
  for (const reach of [1, 7, 1e6]) {
    for (const [x, y] of [
      [0.0625, 0.0625],
      [-0.3, 0.77],
      [0, 0],
    ]) {
      const rim = [
        [-1, -1],
        [0.1, -1],
        [1, -1],
        [1, 1],
        [-1, 1],
        [-1, -1],
      ];
      const vertices = [[x, y, 0, 1, 1], ...rim.map(([u, v]) => [u * reach, v * reach, 0, 1, 1])];
      const hits = accumulate({ size: [16, 16], samples: 4, topology: "triangle_fan", vertices });
      expect(new Set(hits)).toEqual(new Set([1]));
    }
  }
});

test("strips and fans have Vulkan's provoking vertices, and keep their winding", () => {
  const flat = "%result = load_input:32 0 slot=0 data_type=float interpolation=flat";
  const facing = "%front = load_front_face\n%result = bcsel %front, 1.0, 2.0";
  const strip = [at(0, 0, 1), at(0, 4, 2), at(4, 0, 3), at(4, 4, 4)];
  const fan = [at(0, 0, 1), at(4, 0, 2), at(4, 4, 3), at(0, 4, 4)];
  const asStrip = { size, topology: "triangle_strip", vertices: strip } as const;
  const asFan = { size, topology: "triangle_fan", vertices: fan } as const;
  expect(rows(draw({ ...asStrip, fragment: flat }))).toEqual(["1112", "1122", "1222", "2222"]);
  expect(rows(draw({ ...asFan, fragment: flat }))).toEqual(["2222", "3222", "3322", "3332"]);
  expect(new Set(draw({ ...asStrip, fragment: facing }))).toEqual(new Set([1]));
  expect(new Set(draw({ ...asFan, fragment: facing }))).toEqual(new Set([2]));
});

/** A strip across the frame, from the z, w and value of its left side to those of its right. */
const band = ([leftZ, leftW, left]: number[], [rightZ, rightW, right]: number[]) => ({
  topology: "triangle_strip" as const,
  vertices: [
    [-leftW, -leftW, leftZ, leftW, left],
    [-leftW, leftW, leftZ, leftW, left],
    [rightW, -rightW, rightZ, rightW, right],
    [rightW, rightW, rightZ, rightW, right],
  ],
});

test("interpolation is perspective-correct unless the input asks otherwise", () => {
  const scene = band([0, 1, 0], [3, 3, 1]);
  // At a share t of the way, the value is (t / 3) / (1 - t + t / 3).
  expect(draw(scene)).toEqual([1 / 22, 3 / 18, 5 / 14, 7 / 10].map(Math.fround));
  const linear = "%result = load_input:32 0 slot=0 data_type=float interpolation=noperspective";
  expect(draw({ ...scene, fragment: linear })).toEqual([1 / 8, 3 / 8, 5 / 8, 7 / 8]);
  const coord = (component: number) => `%0 = load_frag_coord\n%result = extract %0 component=${component}`;
  expect(draw({ ...scene, fragment: coord(0) })).toEqual([0.5, 1.5, 2.5, 3.5]);
  expect(draw({ ...scene, fragment: coord(2) })).toEqual([1 / 8, 3 / 8, 5 / 8, 7 / 8]);
  expect(draw({ ...scene, fragment: coord(3) })).toEqual([11 / 12, 9 / 12, 7 / 12, 5 / 12].map(Math.fround));
});

test("the near and far planes and clip distances cut a primitive, and leave its values alone", () => {
  const deep = band([-0.5, 1, 0], [1.5, 1, 8]);
  expect(draw(deep)).toEqual([0, 3, 5, 0]);
  expect(draw({ ...deep, depthClamp: true })).toEqual([1, 3, 5, 7]);
  const distance = (builtIn: string, least: string) => ({
    ...band([0, 1, 0], [0, 1, 8]),
    vertex: `%0 = fsub %value, ${least}\nstore_output %0, 0 built_in=${builtIn} data_type=float`,
  });
  expect(draw(distance("clip_distance", "4.0"))).toEqual([0, 0, 5, 7]);
  expect(draw(distance("cull_distance", "4.0"))).toEqual([1, 3, 5, 7]);
  expect(draw(distance("cull_distance", "9.0"))).toEqual([0, 0, 0, 0]);
});

test("a floor that runs behind the eye covers only what is below the horizon", () => {
  const vertices = [
    [0, 1, 99, 100, 1],
    [-400, 1, -101, -100, 1],
    [400, 1, -101, -100, 1],
  ];
  expect(rows(accumulate({ size, vertices }))).toEqual(["0000", "0000", "1111", "1111"]);
});

test("a viewport places and bounds triangles, and may flip them", () => {
  const vertices = [at(-4, 0), at(8, 0), at(8, 2), at(-4, 0), at(8, 2), at(-4, 2)];
  const viewport = { x: 1, y: 4, width: 2, height: -4 };
  expect(rows(draw({ size, vertices, viewport }))).toEqual(["0000", "0000", "0110", "0110"]);
});

test("a point is a square with its own coordinates, and is clipped by its centre", () => {
  const frame = draw({
    size,
    topology: "point_list",
    vertices: [at(2, 1, 2), at(4.25, 3, 4)],
    vertex: "store_output %value, 0 built_in=point_size data_type=float",
    fragment: "%0 = load_point_coord\n%1 = extract %0 component=0\n%result = fmul %1, 4.0",
  });
  expect(rows(frame)).toEqual(["0130", "0130", "0000", "0000"]);
});

test("indices, their offset and instances choose the vertices", () => {
  const frame = accumulate({
    vertices: [...cover(100), ...cover(1)],
    indices: { buffer: bufferOf(Uint16Array.of(0, 3, 2, 1)), bits: 16, vertexOffset: 2 },
    first: 1,
    count: 3,
    firstInstance: 5,
    instanceCount: 2,
    vertex:
      "%0 = load_instance_index\n%1 = u2f32 %0\n%2 = fmul %1, %value\nstore_output %2, 0 slot=0 data_type=float",
  });
  expect(frame).toEqual([11, 11, 11, 11]);
});

test("variables and lowered accesses meet at the same locations, at every width", () => {
  const frame = draw({
    vertices: cover(3),
    vertex: `var @wide output f64x3 slot=1
      var @narrow output f16 slot=2 component=3
      %0 = f2f64 %value
      %1 = fmul %0, %0
      %2 = vec %0, %0, %1
      %3 = deref_var @wide
      store_deref %2, %3
      %4 = f2f16 %value
      %5 = deref_var @narrow
      store_deref %4, %5`,
    fragment: `%0 = load_input:64 0 slot=2 data_type=float interpolation=flat
      %1 = load_input:16 0 slot=2 component=3 data_type=float
      %2 = f2f32 %0
      %3 = f2f32 %1
      %result = fadd %2, %3`,
  });
  expect(frame).toEqual([12, 12, 12, 12]);
});

test("a sliver across many tiles covers just its own pixels", () => {
  const vertices = [
    [-1, -1, 0, 1, 1],
    [1, 0.99, 0, 1, 1],
    [0.99, 1, 0, 1, 1],
  ];
  const diagonal = Array.from({ length: 40 * 40 }, (_, pixel) => Number(pixel % 41 === 0));
  expect(accumulate({ size: [40, 40], vertices })).toEqual(diagonal);
});

test("helper lanes feed derivatives", () => {
  const vertices = [at(1, 1, 3), at(2.5, 1, 7.5), at(1, 2.5, 3)];
  expect(rows(draw({ size, vertices, fragment: "%result = ddx %value" }))).toEqual([
    "0000",
    "0300",
    "0000",
    "0000",
  ]);
});

test("four samples have the standard places, a centroid is covered, and a resolve is their mean", () => {
  // The left half of one pixel, with eight times x as its value.
  const half = {
    size: [1, 1],
    samples: 4,
    vertices: [
      [0, -9, 0, 1, 4],
      [0, 9, 0, 1, 4],
      [-9, 0, 0, 1, -32],
    ],
  } as const;
  const sampled = (sampling: string) =>
    `%result = load_input:32 0 slot=0 data_type=float sampling=${sampling}`;
  expect(draw(half)).toEqual([4, 0, 4, 0]);
  expect(draw({ ...half, fragment: sampled("centroid") })).toEqual([3, 0, 3, 0]);
  expect(draw({ ...half, fragment: sampled("sample") })).toEqual([3, 0, 1, 0]);
  expect(draw({ ...half, fragment: "%result = interpolate_at_sample %input, 1" })).toEqual([7, 0, 7, 0]);
  expect(draw({ ...half, fragment: "%0 = load_sample_mask_in\n%result = u2f32 %0" })).toEqual([5, 0, 5, 0]);
  const masked = "store_output 6, 0 built_in=sample_mask data_type=uint\n%result = fadd %value, 1.0";
  expect(draw({ ...half, fragment: masked })).toEqual([0, 0, 5, 0]);

  const resolve = attachment("R32_SFLOAT", 1, 1);
  const colors = [{ location: 0, view: attachment("R32_SFLOAT", 1, 1, 4), resolve }];
  draw({ ...half, framebuffer: { width: 1, height: 1, colors } });
  expect(floatsOf(resolve)).toEqual([2]);
});

test("what cannot be drawn is refused by name", () => {
  const vertices = cover();
  expect(() => draw({ vertices, samples: 8 })).toThrow("1 or 4 samples, not 8");
  expect(() => draw({ vertices, vertexInputs: [] })).toThrow("no vertex data is bound at location 0");
  expect(() => draw({ vertices, instanceCount: 2 ** 20 })).toThrow("the vertices of all instances");
  expect(() => draw({ vertices, vertex: "store_output 1, 0 built_in=layer data_type=int" })).toThrow("layer");
  const colors = [{ location: 0, view: attachment("R8_UNORM", 2, 2) }];
  expect(() => draw({ vertices, framebuffer: { width: 3, height: 2, colors } })).toThrow(
    "attachment 0 is 2 x 2",
  );
});
