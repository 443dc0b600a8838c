import { expect, test } from "@jest/globals";
import { observeShader, type ObserveOptions } from "@wavesmith/emulator";
import { ALL_OPS, ImageFormat, opInfo, parseShader, Shader, Stage, Builder, Op } from "@wavesmith/ir";

const observe = (text: string, options?: ObserveOptions) => observeShader(parseShader(text), options);

test("variables and their lowered forms are observed alike", () => {
  const declarations = `shader vertex
    var @in input [2]f32x2 slot=4 component=1
    var @out output f32x2 slot=1`;
  const typed = observe(`${declarations}
    %0 = deref_var @in
    %1 = deref_array %0, 1
    %2 = load_deref %1
    %3 = deref_var @out
    store_deref %2, %3`);
  const lowered = (high: string) => `${declarations}
    %0 = load_input:16x2 0 slot=2 component=1 half_slot ${high} data_type=float
    store_output %0, 0 slot=1 data_type=float`;
  expect(Object.keys(typed.outputs)).toEqual(["slot 1.0", "slot 1.1"]);
  expect(observe(lowered("high_half"))).toEqual(typed);
  expect(observe(lowered(""))).not.toEqual(typed);
});

test("only changed memory is reported, and it follows the seed and the given contents", () => {
  const text = `shader compute
    var @from ubo {u32 at 0} binding=0
    var @to ssbo {u32 at 0}
    %from = resource_index @from, 0
    %to = resource_index @to, 0
    %0 = load_ubo %from, 0
    %1 = iadd %0, 100
    store_ssbo %1, %to, 0`;
  expect(observe(text, { contents: { "0:0": [5] } }).memory).toEqual({ "@to": Uint32Array.of(105) });
  expect(new Set([0, 1, 2, 3].map((seed) => observe(text, { seed }).memory["@to"][0])).size).toBeGreaterThan(
    1,
  );
});

const COUNT_LANES = "%0 = global_atomic 256:64, 1 atomic_op=iadd";
const counted = (text: string, options?: ObserveOptions) => {
  const observation = observe(text, { contents: { "global 0x100": [0] }, ...options });
  return { ...observation, count: observation.memory["global 0x100"][0] };
};

test("helper lanes write nothing, unless asked to", () => {
  const { helpers, count } = counted(`shader fragment\n${COUNT_LANES}`);
  expect(helpers.length).toBeGreaterThan(4);
  expect(count).toBe(64 - helpers.length);
  expect(counted(`shader fragment\n${COUNT_LANES}`, { helperWrites: true }).count).toBe(64);
});

test.each(["demote", "terminate"])("%s discards a fragment", (kill) => {
  const { helpers, discarded, outputs, count } = counted(`shader fragment
    store_output 1.0, 0 data_type=float
    %lane = load_subgroup_invocation
    %early = ult %lane, 8
    if %early {
      ${kill}
    }
    ${COUNT_LANES}`);
  expect(discarded).toEqual([0, 1, 2, 3, 4, 5, 6, 7].filter((lane) => !helpers.includes(lane)));
  expect(count).toBe(64 - helpers.length - discarded.length);
  expect(outputs["slot 0.0"].filter((value) => value === 1)).toHaveLength(count);
});

test("derivatives survive demotion, and fine ones follow the row", () => {
  const { outputs, helpers } = observe(`shader fragment
    %at = load_frag_coord
    %x = extract %at component=0
    %y = extract %at component=1
    %first = flt %x, 1.0
    if %first {
      demote
    }
    %product = fmul %x, %y
    %fine = ddx_fine %product
    %coarse = ddx %product
    %both = vec %fine, %coarse
    store_output %both, 0 data_type=float`);
  const lane = [3, 6, 7, 10, 11].find((inSecondRow) => !helpers.includes(inSecondRow))!;
  expect([outputs["slot 0.0"][lane], outputs["slot 0.1"][lane]]).toEqual([1.5, 0.5]);
});

test("an implicit level of detail is that of the quad's gradients", () => {
  const sampled = (how: string) =>
    observe(`shader fragment
      var @t uniform combined(2d)
      %t = deref_var @t
      %at = load_frag_coord
      %x = extract %at component=0
      %u = fmul %x, 0.125
      %coord = vec %u, 0.3
      %color = ${how} texture: %t, sampler: %t, coord: %coord${how.includes("lod") ? ", lod: 1.0" : ""} dim=2d
      store_output %color, 0`).outputs;
  expect(Object.keys(sampled("tex_sample:32x4"))).toHaveLength(4);
  expect(sampled("tex_sample:32x4")).toEqual(sampled("tex_sample_lod:32x4"));
});

test("a task count and a launch give the same launches, with the payload", () => {
  const start = `shader task workgroup=2 task_payload_size=2
    %lane = load_local_invocation_index
    %byte = u2u8 %lane
    store_task_payload %byte, %lane`;
  const launched = observe(`${start}\n%counts = vec 3, 1, 1\nlaunch_mesh_workgroups %counts payload_size=2`);
  expect(launched.launches[1]).toEqual({
    workgroup: [1, 0, 0],
    counts: [3, 1, 1],
    payload: Uint8Array.of(0, 1),
  });
  expect(observe(`${start}\nstore_output 3, 0 built_in=task_count data_type=uint`)).toEqual(launched);
  expect(observe(start).launches).toEqual([]);
});

test("the view index is the one asked for", () => {
  const { outputs } = observe("shader vertex\n%0 = load_view_index\nstore_output %0, 0 data_type=uint", {
    viewIndex: 3,
    invocations: 2,
  });
  expect(outputs).toEqual({ "slot 0.0": [3, 3] });
});

test("an image of every declared format can be made", () => {
  for (const format of Object.values(ImageFormat).filter((name) => typeof name === "string")) {
    const { memory } = observe(
      `shader compute
      var @i image image(1d) format=${format}
      %i = deref_var @i
      %zeros = vec 0, 0, 0, 0
      %x = load_local_invocation_id
      %old = image_deref_load %i, %zeros, 0, 0 dim=1d data_type=uint
      %flipped = ixor %old, 0x3f000001
      image_deref_store %i, %zeros, 0, %flipped, 0 dim=1d data_type=uint`,
      { workgroups: [1, 1, 1] },
    );
    expect([format, Object.keys(memory)]).toEqual([format, ["@i"]]);
  }
});

test("every intrinsic in the tables has a decoder", () => {
  const missing = ALL_OPS.filter((op) => {
    const { kind, sources, attributes } = opInfo(op);
    if (kind !== "intrinsic" || op === Op.resource_index) return false;
    const shader = new Shader(Stage.fragment);
    const zeros = sources.map(() => shader.int(0));
    new Builder(shader, { raw: true }).insert(
      op,
      32,
      1,
      zeros,
      attributes.map(() => 0),
    );
    try {
      observeShader(shader, { invocations: 4 });
    } catch (error) {
      return String(error).includes("cannot run");
    }
    return false;
  });
  expect(missing.map((op) => opInfo(op).name)).toEqual([]);
});

test("an input a whole pixel to the right is the neighbour's", () => {
  const interpolated = (how: string) =>
    observe(
      `shader fragment
      var @in input f32 slot=0
      %in = deref_var @in
      %right = vec 1.0, 0.0
      %value = ${how}
      store_output %value, 0 data_type=float`,
      { invocations: 256 },
    );
  const { outputs, helpers } = interpolated("load_deref %in");
  const corner = [...Array(64).keys()]
    .map((quad) => 4 * quad)
    .find((lane) => !helpers.includes(lane) && !helpers.includes(lane + 1))!;
  expect(interpolated("interpolate_at_offset %in, %right").outputs["slot 0.0"][corner]).toBe(
    outputs["slot 0.0"][corner + 1],
  );
  expect(interpolated("interpolate_at_centroid %in").outputs).toEqual(outputs);
});
