import { expect, test } from "@jest/globals";
import { Mode, Shader, Stage } from "@wavesmith/ir";
import {
  definePass,
  describePass,
  parsePass,
  runPipeline,
  targetOptions,
  type Pass,
} from "@wavesmith/passes";

interface Options {
  mask: number;
  modes: Mode;
  eager: boolean;
}

const received: Options[] = [];
const SAMPLE = definePass<Options>({
  name: "sample",
  doc: "Records its options.",
  stages: [Stage.fragment],
  options: {
    mask: { kind: "integer", required: true, doc: "The views." },
    modes: {
      kind: "flags",
      members: { ssbo: Mode.ssbo, shared: Mode.shared },
      default: Mode.ssbo,
      doc: "The spaces.",
    },
    eager: { kind: "boolean", default: false, doc: "Whether to hurry." },
  },
  run: (_, options) => received.push(options) > 0,
});

test.each([
  ["mask=5", { mask: 5, modes: Mode.ssbo, eager: false }],
  [" mask = 0x10 , modes=ssbo|shared, eager,", { mask: 16, modes: Mode.ssbo | Mode.shared, eager: true }],
  ["mask=0,modes=none,eager=false", { mask: 0, modes: Mode.none, eager: false }],
])("options are read from %j", (text, options) => {
  SAMPLE.parse(targetOptions(), text).run(new Shader(Stage.fragment));
  expect(received.pop()).toEqual(options);
});

test.each([
  ["", "sample needs the option mask=INTEGER: The views."],
  ["mask=many", 'sample: mask takes INTEGER, not "many"'],
  ["mask=1,modes=ubo", 'sample: modes takes (any of ssbo|shared), not "ubo"'],
  ["mask=1,toString", 'sample has no option "toString"; it has mask, modes, eager'],
])("%j is refused", (text, message) => {
  expect(() => SAMPLE.parse(targetOptions(), text)).toThrow(message);
});

test("an unknown pass is refused with the known ones", () => {
  expect(() => parsePass("opt-dead")).toThrow(/there is no pass "opt-dead".*opt-dead-code/);
});

test("a shader of another stage is left alone", () => {
  expect(SAMPLE.with(targetOptions(), { mask: 1 }).run(new Shader(Stage.compute))).toBe(false);
});

test("help names the stages, defaults and required options", () => {
  expect(describePass(SAMPLE).split("\n")).toEqual([
    "sample (fragment shaders)",
    "  Records its options.",
    "    mask=INTEGER  The views. Required.",
    "    modes=(any of ssbo|shared)  The spaces. Default: ssbo.",
    "    eager=(one of true|false)  Whether to hurry. Default: false.",
  ]);
});

const pop: Pass<number[]> = { name: "pop", run: (stack) => stack.pop() !== undefined };
const tidy: Pass<number[]> = { name: "tidy", run: () => false };

test.each([
  [9, ["pop", "tidy", "pop", "tidy", "pop"]],
  [1, ["pop", "tidy"]],
])("up to %i rounds go on while they change something", (rounds, names) => {
  const seen: string[] = [];
  const timings = new Map<string, number>();
  runPipeline([1, 2], [{ passes: [pop], cleanup: [tidy], rounds }], {
    afterPass: (name) => seen.push(name),
    timings,
  });
  expect(seen).toEqual(names);
  expect([...timings.keys()]).toEqual(["pop", "tidy"]);
});

test("a failed validation names the pass", () => {
  const validate = (stack: number[]) => {
    if (stack.length === 0) throw new Error("it is empty");
  };
  expect(() => runPipeline([1], [tidy, pop], { validate })).toThrow("after pop: it is empty");
});
