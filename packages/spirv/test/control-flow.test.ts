import { expect, test } from "@jest/globals";
import { Random } from "../../../test/random/random.ts";
import { RandomModule } from "./random-graph.ts";
import { asm, assemble, kernel, outline, run, textOf } from "./support.ts";

const LANES = [0, 1, 2, 3, 4, 5, 6, 7];
const BALLOT = "#extension GL_KHR_shader_subgroup_ballot : require\n#define ACTIVE subgroupBallot(true).x";

test("random graphs of blocks give what running them as gotos does", async () => {
  for (let seed = 1; seed <= 60; seed++) {
    const module = new RandomModule(new Random(seed));
    const words = run(await assemble(module.text));
    expect({ seed, words }).toEqual({ seed, words: LANES.map((lane) => module.expected(lane)) });
  }
});

test.each([
  [
    "a loop's test is an if with only a break",
    "for (uint i = 0; i < lane; i++) data[i]++;",
    "loop { if { break } }",
  ],
  ["a do-while loop ends in its test", "do data[lane]++; while (data[lane] < 5);", "loop { if { break } }"],
  ["an early return guards the rest", "if (lane > 3) return; data[lane] = 1;", "if { }"],
  [
    "a continue guards the rest of the body",
    "for (uint i = 0; i < lane; i++) { if (data[i] == 0) continue; if (data[i] == 1) break; data[i]--; }",
    "loop { if { break } if { if { break } } }",
  ],
  [
    "a switch is a chain of ifs",
    "switch (lane) { case 0: data[0] = 1; break; default: data[1] = 1; break; case 1: case 2: data[2] = 1; }",
    "if { } else { if { } else { } }",
  ],
  ["a switch with only a default is no construct", "switch (lane) { default: data[0] = 1; break; }", ""],
  [
    "a return from a last loop needs no flag",
    "for (uint i = 0; i < lane; i++) { if (data[i] == 0) return; data[i]--; }",
    "loop { if { break } if { break } }",
  ],
  [
    "a nested return takes a scope, which starts as late as it can",
    "if (lane == 7) data[7] = 1; if (lane > 3) { if (data[0] == 0) return; data[1] = 1; } data[2] = 1;",
    "if { } loop { if { if { break } } break }",
  ],
])("%s", async (_, body, expected) => {
  expect(outline(await kernel(body))).toBe(expected);
});

test("only variables that change, and are read, get phis", async () => {
  const text = textOf(
    await kernel(`uint step = 3, sum = 0;
      for (uint i = 0; i < lane; i += step) { uint unused = i * 2; if (i > 4) unused++; sum += i; }
      data[lane] = sum;`),
  );
  expect(text.match(/= phi/g)).toHaveLength(3);
  expect(text).toMatch(/iadd %\d+, 3/);
});

test("lanes reconverge at a continue target and at every merge", async () => {
  const body = `uint i = 0;
    for (; i < 2; data[lane] += ACTIVE, i++) {
      if (lane == 0) break;
      if (lane < 4) { if (lane == 1) continue; data[8] = 1; }
      switch (lane) { case 2: continue; case 5: data[8] = 1; case 6: break; }
      data[lane] += ACTIVE << 12;
    }
    data[lane] += ACTIVE << 24;`;
  const rounds = (lane: number) => (lane === 0 ? 0 : lane < 3 ? 2 * 0xfe : 2 * (0xfe + (0xf8 << 12)));
  const words = run(await kernel(body, { before: BALLOT }), Array(9).fill(0));
  expect(words.slice(0, 8)).toEqual(LANES.map((lane) => 0xff000000 + rounds(lane)));
});

test("lanes that return early from a function reconverge after the call", async () => {
  const before = `${BALLOT}
    uint find(uint lane) { for (uint i = 0; i < 4; i++) if (i == lane / 2) return ACTIVE; return 0; }`;
  const words = run(await kernel("uint found = find(lane); data[lane] = found | ACTIVE << 8;", { before }));
  expect(words).toEqual(LANES.map((lane) => 0xff00 | (3 << (lane & 6))));
});

test("a pointer that is made in a loop can be used after it", async () => {
  const module = await asm(`OpBranch %loop
    %loop = OpLabel
    %i = OpPhi %uint %c0 %entry %next %loop
    %next = OpIAdd %uint %i %c1
    %pointer = OpAccessChain %WordPointer %data %c0 %i
    %again = OpULessThan %bool %i %lane
    OpLoopMerge %done %loop None
    OpBranchConditional %again %loop %done
    %done = OpLabel
    OpStore %pointer %next`);
  expect(run(module)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
});

test("a switch compares all 64 bits, and an unreachable default costs nothing", async () => {
  const module = await asm(
    `%odd = OpBitwiseAnd %uint %lane %c1
    %wide = OpUConvert %ulong %odd
    %selector = OpShiftLeftLogical %ulong %wide %c32
    OpSelectionMerge %done None
    OpSwitch %selector %never 0 %zero 0x100000000 %high
    %never = OpLabel
    OpUnreachable
    %zero = OpLabel
    OpBranch %done
    %high = OpLabel
    OpBranch %done
    %done = OpLabel
    %result = OpPhi %uint %c4 %zero %c5 %high
    OpStore %own %result`,
    {
      capabilities: "OpCapability Int64",
      declarations: "%ulong = OpTypeInt 64 0\n%c32 = OpConstant %uint 32",
    },
  );
  expect(run(module)).toEqual([4, 5, 4, 5, 4, 5, 4, 5]);
});

test("a switch of a thousand cases does not nest as deep", async () => {
  const cases = Array.from({ length: 1200 }, (_, i) => i);
  const module = await asm(
    `%selector = OpIMul %uint %lane %step
    OpSelectionMerge %done None
    OpSwitch %selector %done ${cases.map((i) => `${i} %case${i}`).join(" ")}
    ${cases.map((i) => `%case${i} = OpLabel\nOpStore %own %c${i % 10}\nOpBranch %done`).join("\n")}
    %done = OpLabel`,
    { declarations: "%step = OpConstant %uint 181" },
  );
  expect(run(module)).toEqual([0, 1, 2, 3, 4, 5, 6, 0]);
  expect(textOf(module)).not.toContain(" ".repeat(200));
});
