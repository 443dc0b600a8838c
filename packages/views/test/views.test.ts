import { describe, expect, test } from "@jest/globals";
import { packText } from "@wavesmith/report";
import { Focus, unpackText } from "@wavesmith/views";
import fc from "fast-check";
import { registersOverlap } from "../src/parts/registers.ts";
import { layOutGraph } from "../src/tabs/graph-layout.ts";
import { diffPrograms } from "../src/tabs/pass-diff.ts";
import { GLSL_TOKENS, tokeniseLines } from "../src/tokens.ts";

describe("a pass's changes", () => {
  const changes = (before: string[], after: string[]) =>
    diffPrograms(before.join("\n"), after.join("\n"))
      .filter(({ change }) => change !== "same")
      .map(({ change, text }) => `${change} ${text}`);

  test("leave out values that were only renumbered", () => {
    const before = ["%0 = dead", "%1 = load", "%2 = fneg %1", "store %2"];
    expect(changes(before, ["%0 = load", "%1 = fneg %0", "store %1"])).toEqual(["removed %0 = dead"]);
  });

  test("include a use that moved to another value, even under its old number", () => {
    const before = ["%0 = copy", "%1 = load", "store %0"];
    expect(changes(before, ["%0 = load", "store %0"])).toEqual(["removed %0 = copy", "changed store %0"]);
  });

  test("show a rebuilt value once, not at each use", () => {
    expect(changes(["%0 = imul 2", "store %0"], ["%0 = ishl 1", "store %0"])).toEqual([
      "removed %0 = imul 2",
      "added %0 = ishl 1",
    ]);
  });

  test("include registers, and keep their source lines", () => {
    const diff = diffPrograms(
      'line "a \\"b\\"" 7 0\n%4:v1 = v_mov',
      'line "a \\"b\\"" 7 0\n%4@v0:v1 = v_mov',
    );
    expect(diff).toEqual([{ change: "changed", text: "%4@v0:v1 = v_mov", file: 'a "b"', line: 7 }]);
  });

  test("always give the new program back", () => {
    const program = fc.array(fc.constantFrom("%0 = a", "%1 = b %0", "c %1", "d"), { minLength: 1 });
    const property = fc.property(program, program, (before, after) => {
      const diff = diffPrograms(before.join("\n"), after.join("\n"));
      expect(diff.filter(({ change }) => change !== "removed").map(({ text }) => text)).toEqual(after);
      expect(diff.filter(({ change }) => change !== "added")).toHaveLength(before.length);
    });
    fc.assert(property, { seed: 1 });
  });
});

test("in the graph, no branch crosses a block or shares a lane with one to elsewhere", () => {
  const property = fc.property(fc.array(fc.nat(), { minLength: 1, maxLength: 14 }), (picks) => {
    const jumps = picks.map((pick, from) => ({ from, to: pick % picks.length }));
    const blocks = jumps.map(({ to }) => ({
      label: "",
      start: 0,
      end: 0,
      successors: [{ block: to, kind: "taken" as const }],
    }));
    const { indents, forwardLanes, backLanes } = layOutGraph(blocks);
    const owners = new Map<string, number>();
    const claim = (cell: string, to: number) => {
      expect(owners.get(cell) ?? to).toBe(to);
      owners.set(cell, to);
    };
    for (const { from, to } of jumps) {
      for (let row = to; row <= from; row++) claim(`${row} right ${backLanes.get(to)}`, to);
      for (let row = from + 1; row < to; row++) {
        expect(forwardLanes.get(to)).toBeLessThan(indents[row]);
        claim(`${row} left ${forwardLanes.get(to)}`, to);
      }
    }
  });
  fc.assert(property, { seed: 1 });
});

test("a comment is coloured across lines, and no text is lost", () => {
  const text = "vec4 a; /* if\nelse */ iffy(1.5e-3f)";
  const lines = tokeniseLines(text, GLSL_TOKENS);
  expect(lines.map((tokens) => tokens.map((token) => token.text).join("")).join("\n")).toBe(text);
  expect(lines.flat().flatMap(({ kind }) => kind || [])).toEqual([
    "type",
    "comment",
    "comment",
    "call",
    "number",
  ]);
});

test.each([
  ["v5", "v[4:7]", true],
  ["v8", "v[4:7]", false],
  ["s5", "v5", false],
  ["v1", "v10", false],
  ["vcc", "vcc", true],
  ["vcc", "vcc_hi", true],
  ["exec_lo", "exec_hi", false],
  ["vcc_lo", "exec_lo", false],
])("%s and %s overlap: %s", (first, second, expected) => {
  expect(registersOverlap(first, second)).toBe(expected);
});

test("the chosen line comes back when the pointer leaves another", () => {
  const focus = new Focus();
  focus.choose({ file: "a", line: 1 });
  focus.hover({ file: "b", line: 1 });
  expect(focus.covers({ file: "a", line: 1 })).toBe(false);
  focus.hover(undefined);
  expect(focus.covers({ file: "a", line: 1 })).toBe(true);
});

test("packed text comes back whole, or not at all", async () => {
  const text = "é 波 🌊\n".repeat(1000);
  const packed = await packText(text);
  expect(packed).toMatch(/^[\w-]+$/);
  expect(await unpackText(packed)).toBe(text);
  await expect(unpackText(packed.slice(0, -8))).rejects.toBeDefined();
  await expect(unpackText(packed, 1000)).rejects.toThrow("more than 1000 bytes");
});
