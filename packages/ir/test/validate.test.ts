import { expect, test } from "@jest/globals";
import {
  Builder,
  Mode,
  numericType,
  Op,
  parseShader,
  Shader,
  Stage,
  validateShader,
  Variable,
} from "@wavesmith/ir";

const PRELUDE = `shader compute
var @buffer ssbo {u32 at 0, f32x2 at 8}
var @constants ubo {u32 at 0}
var @local private [2]u32
var @picture image image(2d)
%x = load_local_invocation_index
%c = ieq %x, 0
%v = vec %x, %x
%buffer = deref_var @buffer
%word = deref_struct %buffer member=0
`;

/** Lines are joined with ";". */
const BROKEN: readonly (readonly [body: string, fault: string])[] = [
  ["if %c {; %in = iadd %x, 1; }; %out = iadd %in, 1", "iadd: source 0 is not visible here"],
  ["loop {; %in = iadd %x, 1; break; }; %out = iadd 1, %in", "iadd: source 1 is not visible here"],
  ["%p = phi %x, %x", "a phi must follow an if or a loop, or open a loop"],
  ["if %c {; %p = phi %x, %x; }", "a phi must follow an if or a loop, or open a loop"],
  ["if %c {; }; %p = phi %x", "the phi needs 2 sources"],
  ["loop {; break; }; %p = phi %x, %x", "the phi needs 1 sources"],
  ["if %c {; %in = iadd %x, 1; }; %p = phi %x, %in", "source 1 is not visible on its way in"],
  ["loop {; %p = phi %n, 0; %n = iadd %p, 1; }", "source 0 is not visible on its way in"],
  [
    "loop {; if %c {; break; }; %late = iadd %x, 1; }; %p = phi %late",
    "source 0 is not visible on its way in",
  ],
  ["if %c {; }; %p = phi %x, 1:16", "its sources differ in shape"],
  ["if %c {; }; %p = phi %word, %word", "a deref cannot pass through a phi"],
  ["%p = vec %word, %word", "a deref cannot pass through a vec"],
  ["%p = bcsel %c, %word, %word", "source 1 must not be a deref"],
  ["%p = load_deref %x", "source 0 must be a deref"],
  ["%p = ballot:32 %c", "its result has the wrong shape"],
  ["%p = vec %x, 1:16", "a vec needs two or more scalars of one width"],
  ["%p = vec %v, %v", "a vec needs two or more scalars of one width"],
  ["%p = extract %v component=2", "the vector has no such component"],
  ["%p = iadd %v, %v", "source 0 has the wrong shape"],
  ["if %x {; }", "if: source 0 has the wrong shape"],
  ["%p = iadd %x, 1:64", "its widths differ"],
  ["%p = fadd 1:8, 1:8", "fadd has no 8-bit form"],
  ["%p = const", "const belongs in no block"],
  ["loop {; break; %p = iadd %x, 1; }", "a break must be last in its block"],
  ["%p = deref_array %word, 0", "its parent has no elements"],
  ["%p = deref_struct %buffer member=2", "its parent has no such member"],
  ["%p = deref_cast u32, 0:64 mode=global|shared", "a cast needs exactly one mode"],
  ["store_deref %v, %word", "its value does not have the deref's type"],
  ["store_deref %x, %word write_mask=2", "its write mask is wider than its data"],
  [
    "%a = deref_var @constants; %b = deref_struct %a member=0; store_deref %x, %b",
    "it writes memory that is read-only",
  ],
  ["%a = deref_var @local; copy_deref %a, %buffer", "its two ends differ in type"],
  ["store_shared %c, 0", "an explicit access cannot be of booleans"],
  ["%p = load_shared 0 align=12", "its align is not a power of two"],
  ["%p = shared_atomic 0, 1 atomic_op=cmpxchg", "cmpxchg goes with the other form of atomic"],
  ["%p = shared_atomic_swap 0, 1, 2 atomic_op=iadd", "iadd goes with the other form of atomic"],
  ["%p = shared_atomic 0, 1:8 atomic_op=fadd", "fadd has no 8-bit form"],
  ["%p = reduce %x reduction=isub", "isub cannot reduce 32-bit values"],
  ["%p = reduce %c reduction=iadd", "iadd cannot reduce 1-bit values"],
  ["%p = reduce %x reduction=iadd cluster_size=3", "its cluster_size is not a power of two"],
  ["%p = image_deref_load %word, %v, 0, 0 dim=2d", "its deref is not of an image"],
  ["%p = image_load 0, %v, 0, 0 dim=2d array", "its coordinate needs 3 components"],
  ["%p = tex_fetch dim=2d", "it needs a coordinate"],
];

test.each(BROKEN)("`%s` is refused", (body, fault) => {
  expect(() => parseShader(PRELUDE + body.replaceAll("; ", "\n"))).toThrow(fault);
});

test.each([
  "loop {; }; %p = phi:32",
  "loop {; if %c {; break; } else {; break; }; %dead = iadd %x, 1; }",
  "loop {; %a = phi 0, %b; %b = phi 1, %a; }",
  "%size = tex_size:32x2 dim=2d",
])("`%s` is allowed", (body) => {
  expect(parseShader(PRELUDE + body.replaceAll("; ", "\n")).body.last).toBeDefined();
});

function build(write: (builder: Builder) => void) {
  const shader = new Shader(Stage.compute);
  write(new Builder(shader, { raw: true }));
  return () => validateShader(shader);
}

test("faults that only code can make are found too", () => {
  const stranger = new Variable(0, "stranger", Mode.private, numericType("uint", 32));
  expect(build((builder) => builder.derefVar(stranger))).toThrow("its variable is not in the shader");
  expect(build((builder) => builder.insert(Op.iadd, 32, 1, [builder.int(1)], []))).toThrow(
    "iadd takes 2 sources",
  );
  expect(build((builder) => builder.insert(Op.barrier, 0, 0, [], []))).toThrow("wrong number of attributes");
  expect(build((builder) => builder.insert(Op.break, 0, 0, [], []))).toThrow("a break must be in its loop");
  expect(build((builder) => builder.loadSubgroupId().useCount++)).toThrow("its use count is wrong");
  expect(build((builder) => builder.ineg(builder.loadSubgroupId()).sources[0].remove())).toThrow(
    "source 0 is not visible here",
  );
});
