import { expect, test } from "@jest/globals";
import { Divergence, Dominance, memberOffset, parseShader, sizeOf, walk } from "@wavesmith/ir";
import type { Instr, StructType } from "@wavesmith/ir";

/** A shader, and its values by the names that the text gives them. */
function parse(body: string) {
  const shader = parseShader(`shader compute\n${body}`);
  const names = [...body.matchAll(/%(\w+) =/g)].map(([, name]) => name);
  const results: Instr[] = [];
  walk(shader.body, (instr) => instr.bits > 0 && results.push(instr));
  return { shader, values: Object.fromEntries(names.map((name, index) => [name, results[index]])) };
}

/** The names of the divergent values, after a divergent %lane and %odd, and a uniform %wave and %first. */
function divergent(body: string): string {
  const { shader, values } = parse(`%lane = load_subgroup_invocation
    %odd = ine %lane, 0
    %wave = load_subgroup_id
    %first = ieq %wave, 0
    ${body}`);
  const divergence = new Divergence(shader);
  return Object.keys(values)
    .slice(4)
    .filter((name) => divergence.isDivergent(values[name]))
    .join(" ");
}

test("dominance is nesting and order", () => {
  const { shader, values } = parse(`%top = elect
    if %top {
      %then = inot %top
      loop {
        %deep = inot %then
      }
    } else {
      %else = inot %top
    }
    %after = inot %top`);
  const dominance = new Dominance(shader);
  const dominated = (name: string) =>
    Object.keys(values).filter((other) => dominance.dominates(values[name], values[other]));
  expect(["top", "then", "deep", "else"].map(dominated)).toEqual([
    ["then", "deep", "else", "after"],
    ["deep"],
    [],
    [],
  ]);
  expect(dominance.dominatesEnd(values.then, values.then.block!)).toBe(true);
  expect(dominance.dominatesEnd(values.deep, values.then.block!)).toBe(false);
  expect(dominance.dominates(shader.int(1), values.top)).toBe(true);
  expect(dominance.precedes(values.deep, values.else)).toBe(true);
});

test("a phi after an if diverges with its condition or its sources", () => {
  expect(
    divergent(`if %odd {
      %inside = iadd %wave, 1
    }
    %a = phi 1, 2
    if %first {
    }
    %b = phi 1, 2
    %c = phi 1, %lane`),
  ).toBe("a c");
});

const counting = (exit: string) => `loop {
    %i = phi 0, %next
    ${exit}
    %next = iadd %i, 1
  }
  %last = phi %i`;

test("a counter is uniform in a divergent loop, and divergent after it", () => {
  expect(divergent(counting("if %odd {\nbreak\n}"))).toBe("last");
  expect(divergent(counting("if %first {\nbreak\n}"))).toBe("");
  expect(divergent(counting("if %odd {\nif %first {\nbreak\n}\n}"))).toBe("last");
});

test("an inner loop's divergent break leaves the outer loop uniform", () => {
  expect(divergent(counting("loop {\nif %odd {\nbreak\n}\n}\nif %first {\nbreak\n}"))).toBe("");
});

test("divergence comes round a loop's back edge", () => {
  expect(divergent("loop {\n%a = phi 0, %b\n%b = phi 0, %lane\n}")).toBe("a b");
});

test("subgroup ops and memory follow their columns", () => {
  expect(
    divergent(`%sum = reduce %lane reduction=iadd
    %cluster = reduce %wave reduction=iadd cluster_size=4
    %scan = inclusive_scan %wave reduction=imul
    %broadcast = shuffle %lane, %wave
    %same = shuffle %wave, %lane
    %shuffled = shuffle %lane, %lane
    %shared = load_shared %wave
    %scratch = load_scratch 0
    %atomic = shared_atomic 0, 1`),
  ).toBe("cluster scan shuffled scratch atomic");
});

test("a layout aligns each scalar, unless it is given", () => {
  const typeOf = (text: string) => parse(`var @v private ${text}`).shader.variables[0].type;
  const natural = typeOf("{u8, f64, bool, [3]u16x3}") as StructType;
  expect([0, 1, 2, 3].map((member) => memberOffset(natural, member))).toEqual([0, 8, 16, 20]);
  expect(
    [natural, typeOf("[2 stride 16]f32"), typeOf("f32x3(stride 16)"), typeOf("{u32 at 8, []u32 at 12}")].map(
      sizeOf,
    ),
  ).toEqual([40, 20, 36, 12]);
});
