import { expect, test } from "@jest/globals";
import { ruleModel } from "../../src/rules/model.ts";
import { mistakesWith } from "../workspace.ts";

const MISTAKES = [
  [`match: "iplus(x, 0)", becomes: x`, "match", "iplus is not an ALU op"],
  [`match: "iadd(x)", becomes: x`, "match", "iadd takes 2 sources, not 1"],
  [`match: "x", becomes: x`, "match", "a match must begin with an op"],
  [
    `match: "fneg(ieq(x, y))", becomes: x`,
    "match",
    "source 0 of fneg has a width of 1, where 16 or 32 or 64 is needed",
  ],
  [
    `match: "ineg(iadd:once(x, y))", becomes: x`,
    "match",
    "uses are not yet known when the group simplify is applied",
  ],
  [`match: "iadd(x, 0)", becomes: y`, "becomes", "y is neither in the match nor an earlier let"],
  [`match: "iadd(x, #a)", becomes: a`, "becomes", "a is written both with and without #"],
  [`match: "ilt(x, y)", becomes: x`, "becomes", `"x" has a width of 8 or 16 or 32 or 64, where 1 is needed`],
  [`match: "ineg(x)", becomes: "ineg(0.5)"`, "becomes", "0.5 is not an integer"],
  [
    `match: "ineg(x)", becomes: "i2i32(1)"`,
    "becomes",
    "nothing decides the width of 1; write @32 or the like after a name",
  ],
  [
    `match: "ineg(x)", where: ["ieq(x, 0)"], becomes: x`,
    "where",
    `"ieq(x, 0)" uses a value that is not a constant`,
  ],
  [
    `match: "ineg(x)", when: [fastFma], becomes: x`,
    "when",
    "the target is not known when the group simplify is applied",
  ],
  [
    `match: "ineg(x)", assumes: [finite], becomes: x`,
    "assumes",
    "only a rule that matches a float op can assume anything",
  ],
];

test("every mistake in a rule is reported at its key", () => {
  const lines = MISTAKES.map(([rule], i) => `  rule-${i}: { ${rule} }`);
  const files = { "ir/rules/bad.yaml": ["group: simplify", "rules:", ...lines].join("\n") };
  expect(mistakesWith(files, [ruleModel])).toEqual(
    MISTAKES.map(
      ([, key, message], i) =>
        `defs/ir/rules/bad.yaml:${i + 3}:${lines[i].indexOf(key) + 1}: rule-${i}: ${message}`,
    ),
  );
});
