import { expect, test } from "@jest/globals";
import { Random } from "../../../test/random/random.ts";
import { asm, byOpcode, kernel, read, refusal, run, runOnce, textOf } from "./support.ts";

const TYPES = "#extension GL_EXT_shader_explicit_arithmetic_types : require";

async function floats(body: string, input: readonly number[], lanes = 1): Promise<number[]> {
  const shader = read(await kernel(body, { type: "float", lanes, before: TYPES }));
  return [...new Float32Array(runOnce(shader, Float32Array.from(input)))];
}

/** The greatest error is relative to the result, or to `floor` if that is larger. */
test.each([
  ["atan(x)", Math.atan, -40, 40, 0, 1e-4],
  ["atan(x, -0.7)", (x: number) => Math.atan2(x, -0.7), -4, 4, 0, 1e-4],
  ["atan(1e38, x * 1e38)", (x: number) => Math.atan2(1, x), -3, 3, 0, 1e-4],
  ["asin(x)", Math.asin, -1, 1, 0, 1e-4],
  ["acos(x)", Math.acos, -1, 1, 0, 1e-4],
  ["tan(x)", Math.tan, -1.5, 1.5, 0, 1e-6],
  ["exp(x)", Math.exp, -20, 20, 0, 3e-6],
  ["log(x)", Math.log, 0.01, 100, 1, 1e-6],
  ["sinh(x)", Math.sinh, -9, 9, 1, 2e-6],
  ["cosh(x)", Math.cosh, -9, 9, 1, 2e-6],
  ["tanh(x)", Math.tanh, -3, 3, 1, 1e-6],
  ["tanh(x * 1000)", (x: number) => Math.sign(x), -3, 3, 1, 1e-6],
  ["asinh(x)", Math.asinh, -50, 50, 1, 1e-6],
  ["acosh(x)", Math.acosh, 1.1, 50, 1, 1e-6],
  ["atanh(x)", Math.atanh, -0.9, 0.9, 1, 1e-6],
  ["degrees(x) + radians(x)", (x: number) => (x * 180) / Math.PI + (x * Math.PI) / 180, -7, 7, 0, 1e-6],
  ["smoothstep(0, 2, x)", (x: number) => (x < 0 ? 0 : x > 2 ? 1 : (x * x * (3 - x)) / 4), -1, 3, 1, 1e-6],
  ["step(0.5, x) + mix(1, 3, x)", (x: number) => Number(x >= 0.5) + 1 + 2 * x, 0, 1, 1, 1e-6],
  ["float(atan(float16_t(x)))", Math.atan, -9, 9, 0, 2e-3],
  ["float(tanh(float16_t(x)))", Math.tanh, -20, 20, 0, 2e-3],
  ["float(length(dvec2(x, 2)))", (x: number) => Math.hypot(x, 2), -9, 9, 0, 1e-7],
])("%s is accurate", async (call, model, lowest, highest, floor, tolerance) => {
  const input = Array.from({ length: 64 }, (_, i) => Math.fround(lowest + ((highest - lowest) * i) / 63));
  const results = await floats(`float x = data[lane]; data[lane] = ${call};`, input, 64);
  const errors = input.map(
    (x, i) => Math.abs(results[i] - model(x)) / Math.max(Math.abs(model(x)), floor, 1e-30),
  );
  expect(Math.max(...errors)).toBeLessThan(tolerance);
});

test.each([
  ["cross(a, b)", [-3, 6, -3]],
  ["reflect(a, vec3(0, 1, 0))", [1, -2, 3]],
  ["faceforward(a, a, b) + faceforward(b, -a, b)", [3, 3, 3]],
  ["refract(vec3(0.8, -0.6, 0) * a.x, vec3(0, 1, 0), 0.75)", [0.6, -0.8, 0]],
  ["refract(vec3(0.8, -0.6, 0) * a.x, vec3(0, 1, 0), 2)", [0, 0, 0]],
  ["vec3(distance(a.xy, b.xz), normalize(vec2(a.z, b.x)))", [5, 0.6, 0.8]],
  ["mat2x3(a, b) * a.yz", [14, 19, 24]],
  ["vec3(a * mat2x3(a, b), 0)", [14, 32, 0]],
  ["outerProduct(a, b.xy)[1] + transpose(mat3(a, b, a))[2]", [8, 16, 18]],
  ["vec3(unpackHalf2x16(packHalf2x16(a.xy)), packDouble2x32(unpackDouble2x32(a.z)))", [1, 2, 3]],
  ["unpackSnorm4x8(packSnorm4x8(vec4(a - 2, 1) * 3)).xyz + unpackUnorm4x8(0x33ff00).xyz * a", [-1, 2, 1.6]],
  ["vec3(unpackSnorm2x16(packSnorm2x16(-a.xy)), unpackUnorm2x16(packUnorm2x16(a.xy / 10)).y)", [-1, -1, 0.2]],
  ["vec3(modf(a.z / 2, b.x), frexp(b.z, n), ldexp(b.x, n))", [0.5, 0.75, 8]],
])("%s", async (call, expected) => {
  const results = await floats(
    `vec3 a = vec3(data[0], data[1], data[2]), b = a + 3; int n;
    vec3 result = ${call};
    for (int i = 0; i < 3; i++) data[i] = result[i];`,
    [1, 2, 3],
  );
  expect(results).toEqual(expected.map((value) => expect.closeTo(value, 4)));
});

test.each([2, 3, 4])("a matrix of %i columns times its inverse is the identity", async (size) => {
  const random = new Random(size);
  const input = Array.from({ length: size * size }, () => random.between(-9, 9));
  const results = await floats(
    `mat${size} m = mat${size}(${input.map((_, i) => `data[${i}]`)});
    mat${size} product = m * inverse(m);
    for (int i = 0; i < ${size * size}; i++) data[i] = product[i / ${size}][i % ${size}];`,
    input,
  );
  expect(results).toEqual(input.map((_, i) => expect.closeTo(Number(i % (size + 1) === 0), 4)));
});

test("a determinant has the right sign", async () => {
  const body = "data[0] = determinant(mat4(0, data[0], 0, 0, 3, 0, 0, 0, 1, 2, 5, 0, 4, 4, 4, 7));";
  expect(await floats(body, [2])).toEqual([-210]);
});

test("a product of matrices meets a vector one factor at a time, unless it is precise", async () => {
  const before = "layout(binding = 1) uniform Matrices { mat4 a, b, c; vec4 v; };";
  const dots = async (body: string) =>
    textOf(await kernel(body, { type: "vec4", before })).match(/fdot4/g)?.length;
  expect(await dots("data[0] = a * b * c * v;")).toBe(12);
  expect(await dots("data[0] = v * (a * b);")).toBe(8);
  expect(await dots("precise vec4 result = a * b * v; data[0] = result;")).toBe(20);
});

test("a product that a loop uses is built before the loop", async () => {
  const module = await asm(
    `%x = OpConvertUToF %float %lane
    %v = OpCompositeConstruct %vec2 %x %one
    %m = OpCompositeConstruct %mat2 %v %v
    %square = OpMatrixTimesMatrix %mat2 %m %m
    OpBranch %loop
    %loop = OpLabel
    %w = OpPhi %vec2 %v %entry %next %loop
    %next = OpMatrixTimesVector %vec2 %square %w
    OpLoopMerge %done %loop None
    OpBranchConditional %false %loop %done
    %done = OpLabel
    %y = OpCompositeExtract %float %next 1
    %result = OpConvertFToU %uint %y
    OpStore %own %result`,
    {
      declarations: "%vec2 = OpTypeVector %float 2\n%mat2 = OpTypeMatrix %vec2 2\n%one = OpConstant %float 1",
    },
  );
  expect(run(module)).toEqual([1, 4, 9, 16, 25, 36, 49, 64]);
  expect(textOf(module).split("loop {")[1].match(/fdot2/g)).toHaveLength(2);
});

test("a product that is first needed after a break can still leave by that break", async () => {
  const module = await asm(
    `%x = OpConvertUToF %float %lane
    %v = OpCompositeConstruct %vec2 %x %x
    %m = OpCompositeConstruct %mat2 %v %v
    %odd = OpIEqual %bool %lane %c1
    OpBranch %loop
    %loop = OpLabel
    %square = OpMatrixTimesMatrix %mat2 %m %m
    OpLoopMerge %done %latch None
    OpBranchConditional %odd %done %latch
    %latch = OpLabel
    %early = OpCompositeExtract %float %square 0 0
    OpBranchConditional %false %loop %done
    %done = OpLabel
    %late = OpCompositeExtract %float %square 1 1
    %result = OpConvertFToU %uint %late
    OpStore %own %result`,
    { declarations: "%vec2 = OpTypeVector %float 2\n%mat2 = OpTypeMatrix %vec2 2" },
  );
  expect(run(module)).toEqual([0, 2, 8, 18, 32, 50, 72, 98]);
});

test.each([
  ["bitfieldInsert(x, ~x, 0, 32 * one)", 0x789abcde],
  ["bitfieldInsert(x, 0u, 4, 8 * one)", 0x87654001],
  ["bitfieldExtract(x, 0, 32 * one)", 0x87654321],
  ["bitfieldExtract(int(x), 28, 4 * one)", 0xfffffff8],
  ["bitfieldExtract(int(x), 4, one - 1)", 0],
  ["findMSB(int(x)) + 100 * findMSB(x) + 10000 * findLSB(x - 1)", 53130],
  ["uaddCarry(x, x, y) + y", 0x0eca8643],
  ["usubBorrow(x, x + 1, y) - y", 0xfffffffe],
  ["(umulExtended(x, 16u, y, z), y ^ z)", 0x76543218],
  ["pack32(unpack8(x).wzyx)", 0x21436587],
  ["pack32(unpack16(x).yx)", 0x43218765],
  ["unpack32(pack64(u16vec4(1, unpack16(x), 2))).y", 0x00028765],
  ["uint(unpack16(uint64_t(x) << 8ul).z)", 0x87],
  ["uint(int8_t(x >> 24)) + uint(uint8_t(x >> 24))", 14],
])("%s", async (value, expected) => {
  const body = `uint x = data[0], y, z; int one = int(data[1]); data[0] = ${value};`;
  expect(run(await kernel(body, { before: TYPES, lanes: 1 }), [0x87654321, 1])[0]).toBe(expected);
});

test("quantizing rounds, overflows, and flushes to a signed zero", async () => {
  const module = await asm(`%word = OpLoad %uint %own
    %x = OpBitcast %float %word
    %y = OpQuantizeToF16 %float %x
    %result = OpBitcast %uint %y
    OpStore %own %result`);
  const words = (values: number[]) => [...new Uint32Array(Float32Array.from(values).buffer)];
  expect(run(module, words([1.0001, 1e6, -1e6, 1e-5, -1e-5, 2 ** -14, 2049, 0]))).toEqual(
    words([1, Infinity, -Infinity, 0, -0, 2 ** -14, 2048, 0]),
  );
});

test("unordered comparisons and isnan see NaN", async () => {
  const ops = ["FUnordLessThan", "FUnordGreaterThanEqual", "FUnordEqual", "FOrdNotEqual"];
  const steps = ops.map(
    (op, i) => `%is${i} = Op${op} %bool %x %one
    %bit${i} = OpSelect %uint %is${i} %c${1 << i} %c0
    %sum${i + 1} = OpIAdd %uint %sum${i} %bit${i}`,
  );
  const module = await asm(
    `%word = OpLoad %uint %own
    %x = OpBitcast %float %word
    %sum0 = OpCopyObject %uint %c0
    ${steps.join("\n")}
    OpStore %own %sum4`,
    { declarations: "%one = OpConstant %float 1" },
  );
  const input = [...new Uint32Array(Float32Array.of(0, 1, 2, NaN, 0, 0, 0, 0).buffer)];
  expect(run(module, input).slice(0, 4)).toEqual([9, 6, 10, 7]);
});

test("specialization reaches expressions, array lengths and the workgroup size", async () => {
  const before = `layout(constant_id = 0) const int COUNT = 2;
    layout(constant_id = 1) const float SCALE = 1;
    layout(constant_id = 2) const bool NEGATE = false;
    layout(local_size_y_id = 3) in;
    shared uint cells[COUNT * 2 + 1];`;
  const module = await kernel("data[lane] = uint(cells.length() * SCALE) * (NEGATE ? -1 : 1);", {
    before,
    lanes: 1,
  });
  const specialization = new Map<number, number | boolean | { bits: number }>([
    [0, 4],
    [1, 2],
    [2, true],
    [3, 2],
  ]);
  expect(run(module, [0, 0])).toEqual([5, 0]);
  expect(run(module, [0, 0], { specialization })).toEqual([2 ** 32 - 18, 2 ** 32 - 18]);
  expect(run(module, [0], { specialization: new Map([[1, { bits: 0x40400000 }]]) })).toEqual([15]);
  expect(refusal(module, { specialization: new Map([[0, 1.5]]) })).toContain(
    "constant 0 is a 32-bit integer",
  );
  expect(refusal(module, { specialization: new Map([[0, -1]]) })).toContain("length must be at least 1");
});

test.each([
  ["OpSDot", 4450, "", -128 + 1 + 6 - 127 * 128],
  ["OpUDot", 4451, "", 128 + 255 * 255 + 6 + 127 * 128],
  ["OpSUDot", 4452, "", -128 - 255 + 6 + 127 * 128],
  ["OpSDotAccSat", 4453, " %lowest", -(2 ** 31)],
  ["OpUDotAccSat", 4454, " %highest", -1],
])("%s of packed bytes", async (_, opcode, accumulator, expected) => {
  const declarations = `%left = OpConstant %uint 0x80ff027f
    %right = OpConstant %uint 0x01ff0380
    %lowest = OpConstant %uint 0x80000005
    %highest = OpConstant %uint 0xfffffff0`;
  const dot = byOpcode(opcode, `%uint %sum %left %right${accumulator} !0`);
  expect(run(await asm(`${dot}\nOpStore %own %sum`, { declarations }))[0]).toBe(expected >>> 0);
});
