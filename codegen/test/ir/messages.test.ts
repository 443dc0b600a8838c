import { expect, test } from "@jest/globals";
import { IR_GENERATORS } from "../../src/ir/index.ts";
import { mistakesWith, original } from "../workspace.ts";

const messages = (files: Record<string, string>) => mistakesWith(files, IR_GENERATORS);

/** A line `# ^ message` expects the message at the column of the caret, in the nearest line of YAML above. */
function expectMarkedMistakes(files: Record<string, string>): void {
  const expected = Object.entries(files).flatMap(([name, text]) => {
    let subject = 0;
    return text.split("\n").flatMap((line, index) => {
      const mark = /^(#\s*)\^ (.*)/.exec(line);
      if (!mark) subject = index + 1;
      return mark ? [`defs/${name}:${subject}:${mark[1].length + 1}: ${mark[2]}`] : [];
    });
  });
  expect(messages(files).sort()).toEqual(expected.sort());
}

test("mistakes of syntax and of shape are all reported, across files", () => {
  expectMarkedMistakes({
    "ir/alu/twice.yaml": `
a:
  doc: One.
  doc: Two.
# ^ Map keys must be unique`,
    "ir/alu/tab.yaml": `
a:
  doc: One.
  meaning: a ? b : c
#          ^ Nested mappings are not allowed in compact mappings`,
    "ir/alu/alias.yaml": `
a: &shared { doc: One. }
b: *shared
#  ^ YAML aliases are not used in definitions; name a shared signature or family instead`,
    "ir/alu/shape.yaml": `
  short: { doc: One., sources: [uint], result: uint }
# ^ short must have required property 'meaning'
  Loud: { doc: One., sources: [uint], result: uint, meaning: a }
# ^ Loud must match pattern "^[a-z{][a-z0-9_{}]*$"
  odd:
    doc: One.
    sources: uint
#   ^ odd.sources must be array
    result: uint
    widths: [32, 24]
#                ^ odd.widths.1 must be one of: 1, 8, 16, 32, 64
    meening: a
#   ^ unknown key "meening"
    meaning: a`,
    "ir/intrinsics/shape.yaml": `
intrinsics:
  peek: { doc: One., reads: yes }
#                    ^ intrinsics.peek.reads must be boolean`,
  });
});

test("mistakes of meaning are all reported, in ALU ops, atomic ops and intrinsics", () => {
  expectMarkedMistakes({
    "ir/alu/z.yaml": `
  iadd: { doc: One., sources: [uint], result: uint, meaning: a }
# ^ iadd is defined twice
  "op{n}": { doc: One., sources: [uint], result: uint, meaning: a }
# ^ no row fills in the name op{n}
  typed:
    doc: One.
    sources: [uint32, double]
#   ^ "double" is not a type; write bool, int, uint, float, int32...
    result: uint
#   ^ the result needs a width, as every source has one
    widths: [32]
#   ^ every type has its own width, so there is none to share
    laws: [commutative]
#   ^ a law needs two first sources of one type
    identity: "2"
#   ^ identity must be one of: 0, 1, lowest, highest
    meaning: a + c
#   ^ "c" is neither a source nor a function of @wavesmith/numerics
    meaning64: a +
#   ^ the meaning is not an expression: Unexpected token ')'`,
    "ir/atomic-ops.yaml": `${original("ir/atomic-ops.yaml")}
a: { type: uint, legacy: add, stores: data }
#                ^ another op has the suffix add
b: { type: uint, stores: "plus(old, data)" }
#                ^ there is no ALU op "plus"
c: { type: uint, stores: "ineg(old, data)" }
#                ^ ineg takes 1 sources
d: { type: uint, stores: compare }
#                ^ "compare" is not one of: old, data
e: { type: uint, stores: "ineg(old" }
#                ^ expected "," or ")" in "ineg(old"
f: { type: uint, stores: "ult(old, data)" }
#                ^ a boolean cannot be stored
g: { type: uint, stores: "bcsel(old, old, data)" }
#                ^ source 0 of bcsel must be a boolean`,
    "ir/intrinsics/z.yaml": `
enums:
  Colour: { doc: One., members: [red, red] }
#                                     ^ red is listed twice
attributes:
  base: { type: number, doc: One. }
# ^ base is defined twice
  hue: { type: Color, doc: One. }
#        ^ there is no type "Color"
sources:
  tint: { shape: b24 }
#         ^ "b24" is not a shape; write deref, result, bool, scalar, vector, b32, b32x3...
intrinsics:
  fadd: { doc: One. }
#         ^ fadd is already an ALU op
  peek:
    doc: One.
#   ^ peek touches memory, so it needs a space
    reads: true
    sources: [deref, place]
#   ^ there is no kind of source "place"
    attributes: [size]
#   ^ there is no attribute "size"
    result: word
#   ^ "word" is not a shape; write bool, scalar, vector, b32, b32x3...
    derefsRead: [origin]
#   ^ "origin" is not a deref source of peek
    divergence: often
#   ^ divergence must be one of: any-source, all-sources, if-clustered, always, never
  poke:
    doc: One.
    space: disk
#   ^ "disk" is not a member of Mode
    sources: [data, operand]
#   ^ poke has two sources with the role data
    counter: { atomicOp: plus }
#   ^ there is no atomic op "plus"
  read_{family}:
    doc: One.
    families: [ssbo, disk]
#                    ^ there is no family "disk"
    operation: load
#   ^ load_ssbo is already the load of the family ssbo`,
  });
});

test("a broken schema is reported like any other file", () => {
  const name = "schemas/ir-atomic-ops.schema.json";
  expect(messages({ [name]: '{\n  "type": "object"\n  "title": "x"\n}' })).toEqual([
    expect.stringMatching(/^defs\/schemas\/ir-atomic-ops.schema.json:3:3: Expected ','/),
  ]);
  expect(messages({ [name]: '{ "tipe": "object" }' })).toEqual([
    `defs/${name}:1:1: strict mode: unknown keyword: "tipe"`,
  ]);
});

test("a file with a byte-order mark and Windows line ends is read as it is", () => {
  const name = "ir/atomic-ops.yaml";
  expect(messages({ [name]: `\uFEFF${original(name).replaceAll("\n", "\r\n")}` })).toEqual([]);
});
