/** What a fixture cannot show: runs that differ on purpose, queries, callbacks, errors and second runs. */
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import { observeShader } from "@wavesmith/emulator";
import {
  ALL_OPS,
  AtomicOp,
  Attribute,
  Builder,
  BuiltInOutput,
  BuiltIns,
  Op,
  opInfo,
  parseShader,
  SystemValues,
} from "@wavesmith/ir";
import {
  canLowerMultiview,
  GATHER_INFO,
  hasNonUniformAccess,
  LOWER_AMUL,
  LOWER_NON_UNIFORM_ACCESS,
  parsePass,
  runPasses,
  targetOptions,
} from "@wavesmith/passes";
import { apply, findAll } from "./support.ts";

const FIXTURES = new URL("../fixtures/", import.meta.url);
const TARGET = targetOptions();

function fixture(path: string) {
  return readFileSync(new URL(path, FIXTURES), "utf8").split("# expected:")[0];
}

test.each([
  "gather-info",
  "lower-amul",
  "lower-cl-images",
  "lower-helper-writes",
  "lower-io",
  "lower-mediump",
  "lower-memory-model",
  "lower-multiview",
  "lower-non-uniform-access",
  "lower-task-shader",
  "opt-access",
  "opt-combine-stores",
  "opt-copy-prop-vars",
  "opt-non-uniform-access",
])("a second run of %s changes none of its fixtures", (name) => {
  const changedTwice = readdirSync(new URL(`${name}/`, FIXTURES)).filter((file) => {
    const text = fixture(`${name}/${file}`);
    const pass = `${name}:${/^# options: (.*)$/m.exec(text)?.[1] ?? ""}`;
    return parsePass(pass).run(apply(pass, text).shader);
  });
  expect(changedTwice).toEqual([]);
});

describe("gather-info", () => {
  test.each(["compute", "fragment"])("deleting a %s shader's only store clears writes_memory", (stage) => {
    const { shader } = apply("gather-info", `shader ${stage}\nstore_global 1, 256:64`);
    expect(shader.get(Attribute.writes_memory)).toBe(true);
    shader.body.first!.remove();
    expect(GATHER_INFO.with(TARGET).run(shader)).toBe(true);
    expect(shader.get(Attribute.writes_memory)).toBe(false);
  });

  test("every built-in has a name in the summary", () => {
    const names = Object.keys(BuiltInOutput).filter((key) => Number.isNaN(Number(key)));
    expect(names.filter((name) => !(name in BuiltIns))).toEqual([]);
  });

  test("every system value has a name in the summary", () => {
    const unnamed = ALL_OPS.map(opInfo).filter(({ name, info }) => {
      if (!info.includes("system_value")) return false;
      const { shader } = apply("gather-info", `shader fragment\n%value = ${name}`);
      return shader.get(Attribute.system_values) <= SystemValues.other;
    });
    expect(unnamed.map(({ name }) => name)).toEqual([]);
  });

  test("location 31 fits the masks, and the next is refused", () => {
    const writing = (slot: number) =>
      apply("gather-info", `shader vertex\nstore_output 1, 0 slot=${slot}`).shader;
    expect(writing(31).get(Attribute.outputs_written)).toBe(2 ** 31);
    expect(() => writing(32)).toThrow("location 32 is past the limit");
  });
});

test("lower-amul asks the callback for the size of a block", () => {
  const multiplyAt = (size: number) => {
    const shader = parseShader(`shader compute
      var @data ssbo [4 stride 4]u32
      %lane = load_subgroup_invocation
      %offset = amul %lane, 12
      %data = resource_index @data, 0
      store_ssbo 1, %data, %offset`);
    LOWER_AMUL.with(TARGET, { typeSize: () => size }).run(shader);
    return shader.body.first!.next!.info.name;
  };
  expect([0, 2 ** 23 - 1, 2 ** 23].map(multiplyAt)).toEqual(["imul", "imul24", "imul"]);
});

test.each([
  ["var @both uniform combined(2d) binding=0", "both combines an image and a sampler"],
  ["var @a image image(2d) binding=1\nvar @b uniform sampler binding=0", "the binding of b is not above"],
  ["var @open image []image(2d) binding=0", "open has no fixed length"],
])("lower-cl-images refuses %s", (declarations, message) => {
  expect(() => apply("lower-cl-images", `shader compute\n${declarations}`)).toThrow(message);
});

test("after lower-helper-writes, helper lanes leave memory alone where the hardware would not stop them", () => {
  const text = "shader fragment\n%old = global_atomic 256:64, 1 atomic_op=iadd";
  const options = { helperWrites: true, contents: { "global 0x100": [0] } };
  const before = observeShader(parseShader(text), options);
  const after = observeShader(apply("lower-helper-writes", text).shader, options);
  expect(before.helpers).not.toEqual([]);
  expect(before.memory["global 0x100"][0]).toBe(64);
  expect(after.memory["global 0x100"][0]).toBe(64 - before.helpers.length);
});

describe("lower-multiview", () => {
  const withVariables = fixture("lower-multiview/views-1-and-3.ir");
  const lowered = `shader vertex
    %view = load_view_index
    %x = u2f32 %view
    store_output %x, 0 built_in=position
    store_output 0.5, 0 slot=0`;

  test.each([
    ["variables", withVariables],
    ["lowered outputs", lowered],
  ])("with %s, mask 0b1010 runs views 1 and 3 into elements 0 and 1", (_, text) => {
    const expected: Record<string, number[]> = {};
    for (const [element, viewIndex] of [1, 3].entries()) {
      for (const [location, values] of Object.entries(
        observeShader(parseShader(text), { viewIndex }).outputs,
      )) {
        expected[location.replace("position[0]", `position[${element}]`)] = values;
      }
    }
    expect(expected["position[1].0"]).not.toEqual(expected["position[0].0"]);
    expect(observeShader(apply("lower-multiview:viewMask=0b1010", text).shader).outputs).toEqual(expected);
  });

  test("the query accepts a view-dependent position, and refuses a view-dependent colour", () => {
    expect(canLowerMultiview(parseShader(withVariables))).toBe(true);
    expect(canLowerMultiview(parseShader(fixture("lower-multiview/view-dependent-color.ir")))).toBe(false);
  });
});

describe("lower-non-uniform-access", () => {
  test("three distinct handles take three rounds, and each lane accesses once", () => {
    const { shader } = apply(
      "lower-non-uniform-access",
      `shader compute workgroup=8
      var @counts ssbo [3]{u32 at 0} set=0 binding=0
      %lane = load_subgroup_invocation
      %which = umod %lane, 3
      %count = resource_index @counts, %which
      %old = ssbo_atomic %count, 0, 1 atomic_op=iadd access=non_uniform`,
    );
    // One lane of each round counts it.
    const [loop] = findAll(shader, ({ op }) => op === Op.loop);
    const builder = new Builder(shader).moveToStart(loop.bodies[0]);
    builder.globalAtomic(builder.int(256, 64), builder.b2i32(builder.elect()), { atomicOp: AtomicOp.iadd });

    const counters = ["global 0x100", "0:0[0]", "0:0[1]", "0:0[2]"];
    const contents = Object.fromEntries(counters.map((name) => [name, [0]]));
    const { memory } = observeShader(shader, { contents, workgroups: [1, 1, 1] });
    expect(counters.map((name) => memory[name][0])).toEqual([3, 3, 3, 2]);
  });

  const GRID = `shader compute
    var @grid image [2][2]image(2d)
    %row = load_subgroup_id
    %column = load_subgroup_invocation
    %grid = deref_var @grid
    %line = deref_array %grid, %row
    %cell = deref_array %line, %column
    %count = image_deref_samples %cell dim=2d access=non_uniform`;

  test.each([
    [undefined, ["load_subgroup_id", "load_subgroup_invocation"]],
    [() => 0b10, ["load_subgroup_invocation"]],
  ])("the callback chooses the indices to compare (%#)", (comparedComponents, compared) => {
    const shader = parseShader(GRID);
    runPasses(shader, [LOWER_NON_UNIFORM_ACCESS.with(TARGET, { comparedComponents })], { validate: true });
    const reads = findAll(shader, ({ op }) => op === Op.read_first_invocation);
    expect(reads.map(({ sources }) => sources[0].info.name)).toEqual(compared);
  });

  test("the query tells the classes apart", () => {
    expect(hasNonUniformAccess(parseShader(GRID), ["image"])).toBe(true);
    expect(hasNonUniformAccess(parseShader(GRID), ["ubo", "ssbo", "texture"])).toBe(false);
  });
});

test.each([
  ["lower-multiview", "vertex", "needs the option viewMask"],
  ["lower-multiview:viewMask=0", "vertex", "viewMask must name at least one view"],
  ["lower-task-shader:payloadOffsetInBytes=6", "task", "payloadOffsetInBytes must be a multiple of 4"],
  ["lower-mediump:textureSources=4d@coord", "fragment", '"4d" is not one of'],
  ["lower-mediump:textureSources=sampler", "fragment", '"sampler" is not one of'],
])("%s says what is wrong", (pass, stage, message) => {
  expect(() => apply(pass, `shader ${stage}`)).toThrow(message);
});
