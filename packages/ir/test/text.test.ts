import { readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { cloneShader, CompileError, parseShader, printShader } from "@wavesmith/ir";

const SAMPLE = `version 1
shader compute "main" workgroup=64,1,1
var @data ssbo {f32x4 at 0, [stride 4]u32 at 16} set=0 binding=1
var @picture uniform [2]combined(2d arrayed) set=1 binding=0

line "sum.comp" 7 0
%0 = load_global_invocation_id
%1 = extract %0 component=0
loop {
  %2 = phi 0, %7
  %3 = phi 1.5, %8
  %4 = uge %2, %1
  if %4 {
    break
  }
  line none
  %5 = u2f32 %2
  %6 = fmul %3, 0.1 exact
  %7 = iadd %2, -1
  %8 = fadd %5, %6
}
%9 = phi %3
%10 = deref_var @data
%11 = deref_struct %10 member=1
%12 = deref_array %11, %1
store_deref %9, %12 access=coherent|restrict
%13 = deref_atomic %12, 1 atomic_op=umax
%14 = resource_index @picture, 1
%15 = vec 0.5, 0.5, 0
%16 = tex_sample_lod:32x4 texture: %14, sampler: %14, coord: %15, lod: 0 dim=2d array data_type=float
%17 = iadd 0x123456789:64, undef:64
`;

test("text reads back as it was printed", () => {
  expect(printShader(parseShader(SAMPLE))).toBe(SAMPLE);
});

test("the manual's example is written as the printer would", () => {
  const manual = readFileSync(new URL("../../../docs/ir.md", import.meta.url), "utf8").replaceAll(
    "\r\n",
    "\n",
  );
  const [, example] = /```text\n([^`]*)```/.exec(manual)!;
  expect(printShader(parseShader(example))).toBe(example);
});

test("a clone prints as its original", () => {
  expect(printShader(cloneShader(parseShader(SAMPLE)))).toBe(SAMPLE);
});

test.each([
  ["with a byte-order mark", `\uFEFF${SAMPLE}`],
  ["with Windows line ends", SAMPLE.replaceAll("\n", "\r\n")],
  ["with tabs and comments", SAMPLE.replaceAll("  ", "\t").replaceAll("\n", ' # why "\n')],
  ["with no version or last line end", SAMPLE.replace("version 1\n", "").trimEnd()],
])("text %s is the same shader", (_, text) => {
  expect(printShader(parseShader(text))).toBe(SAMPLE);
});

test("every constant reads back bit for bit, as a float and as an integer", () => {
  const constants = fc.tuple(
    fc.constantFrom(16, 32, 64),
    fc.oneof(
      fc.bigInt(0n, 2n ** 64n - 1n),
      fc.bigInt(0n, 63n).map((bit) => 1n << bit),
    ),
  );
  const readsBack = fc.property(
    constants,
    fc.constantFrom("fneg", "ineg", "read_first_invocation"),
    ([bits, pattern], op) => {
      const shader = parseShader(`shader compute\n%0 = ${op} ${BigInt.asUintN(bits, pattern)}:${bits}`);
      expect(parseShader(printShader(shader)).body.first!.sources[0].attributes).toEqual(
        shader.body.first!.sources[0].attributes,
      );
    },
  );
  fc.assert(readsBack, { seed: 1, numRuns: 500 });
});

function refusal(text: string): string {
  try {
    parseShader(text, "t.ir");
  } catch (error) {
    if (!(error instanceof CompileError)) throw error;
    return `${error.kind} ${error.position?.line}:${error.position?.column} ${error.message}`;
  }
  return "accepted";
}

test.each([
  ["# nothing", "invalid 1:1 there is no shader in the text"],
  ["version 2", "unsupported 1:10 text IR version 2 is newer than this release reads"],
  ["shader mesh", 'invalid 1:8 expected a stage, found "mesh"'],
  ["shader constructor", 'invalid 1:8 expected a stage, found "constructor"'],
  ["shader compute workgroup=0", "invalid 1:27 a workgroup cannot be empty"],
  ['shader compute "main', 'invalid 1:16 expected a string, found ""main"'],
])("the header `%s` is refused", (text, message) => {
  expect(refusal(text)).toBe(message);
});

test.each([
  ["%0 = add 1, 2", 'invalid 2:6 there is no op "add"'],
  ["%0 = iadd 1 2", 'invalid 2:13 expected ",", found "2"'],
  ["%0 = iadd 1, 2, 3", 'invalid 2:17 iadd takes no further source "3"'],
  ["%0 = iadd %1, 2", "invalid 2:11 %1 is not defined above"],
  ["%0 = elect\n%0 = elect", "invalid 3:1 %0 is defined twice"],
  ["%0 = barrier", "invalid 2:13 barrier has no result"],
  ["%0 = ineg 256:8", "invalid 2:16 256 does not fit in 8 bits"],
  ["%0 = fneg 1.5:8", "invalid 2:16 there are no 8-bit floats"],
  ["%0 = elect base=1", 'invalid 2:12 elect has no attribute "base"'],
  ["barrier modes=shared|disk", 'invalid 2:22 expected a value for modes, found "disk"'],
  ["%0 = deref_var @x", 'invalid 2:16 expected a declared variable, found "@x"'],
  ["var @x private f8", 'invalid 2:16 expected a type, found "f8"'],
  ["var @x private u8\nvar @x shared u8", "invalid 3:5 @x is declared twice"],
  ["break", "invalid 2:1 a break must be in a loop"],
  ["}", "invalid 2:1 there is no if or loop to close"],
  ["if true loop {\n}", 'invalid 2:9 expected "{", found "loop"'],
  ["loop {\n} else {", 'invalid 3:3 expected the end of the line, found "else"'],
  ["loop {\n  if true {\n}", "invalid 2:1 this loop is never closed"],
  ["loop {\n%0 = phi 0, %9\n}", "invalid 3:13 %9 is not defined"],
  ["\n  %0 = iadd 1, 2:16", "invalid 3:3 iadd: its widths differ"],
])("`%s` is refused at its place", (body, message) => {
  expect(refusal(`shader compute\n${body}`)).toBe(message);
});

test("nesting is read and printed up to its limit, and refused past it", () => {
  const nested = (depth: number) => `shader compute\n${"loop {\n".repeat(depth)}${"}\n".repeat(depth)}`;
  expect(printShader(cloneShader(parseShader(nested(1023)))).match(/loop/g)).toHaveLength(1023);
  expect(refusal(nested(1024))).toMatch(/^limit 1025:1 .* 1023/);
  expect(refusal(`shader compute\nvar @x private ${"[1]".repeat(2000)}u8`)).toMatch(/^limit .* 1023/);
});

test("mutated text is refused with a place, or is a shader that reads back", () => {
  const tokens = SAMPLE.match(/[%@]?[\w.]+|\s+|./g)!;
  const extras = [
    "",
    "phi",
    "break",
    "const",
    "undef",
    "absent",
    "vec",
    "-1",
    "1e999",
    "0x100000000",
    ":1",
    ":64x2",
    "true",
    "else",
    '"',
    "\n",
  ];
  const edit = fc.tuple(fc.nat(tokens.length - 1), fc.constantFrom(...new Set([...tokens, ...extras])));
  let accepted = 0;
  const survives = fc.property(fc.array(edit, { minLength: 1, maxLength: 2 }), (edits) => {
    const replacements = new Map(edits);
    const text = tokens.map((token, index) => replacements.get(index) ?? token).join("");
    const outcome = refusal(text);
    expect(outcome).toMatch(/^accepted$|^\w+ \d+:\d+ /);
    if (outcome !== "accepted") return;
    accepted++;
    const printed = printShader(parseShader(text));
    expect(printShader(parseShader(printed))).toBe(printed);
  });
  fc.assert(survives, { seed: 1, numRuns: 2000 });
  expect(accepted).toBeGreaterThan(20);
});
