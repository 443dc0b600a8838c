/** For each limit, an input just past it or far past it, in each language to which it applies. */
import { assembled, assembly, callTree, drawScript, kernel, longModule } from "./inputs.ts";
import { moduleWithBound, nestedAssembly, repeat, script, spirvOf } from "./inputs.ts";

type Content = string | Uint8Array | Uint32Array;
type Files = Record<string, Content>;

export interface LimitCase {
  readonly name: string;
  readonly command: string;
  readonly files: () => Files | Promise<Files>;
  readonly message: RegExp;
}

/** The file is the command's last word. */
type Row = readonly [
  name: string,
  command: string,
  content: () => Content | Promise<Content>,
  others?: () => Files,
];

function casesOf(limit: string, message: RegExp, rows: readonly Row[]): LimitCase[] {
  return rows.map(([name, command, content, others]) => ({
    name: `${limit}: ${name}`,
    command,
    files: async () => ({ [command.split(" ").at(-1)!]: await content(), ...others?.() }),
    message,
  }));
}

const tooLong = (): Buffer => Buffer.alloc(64 * 2 ** 20 + 4, " ");
const INCLUDE = '#extension GL_GOOGLE_include_directive : require\n#include "long.h"';

const SIZE = casesOf("size", /limit of 64 MiB/, [
  ["a shader in any language", "compile long", tooLong],
  ["a shader for opt", "opt long", tooLong],
  ["a shader for stats", "stats long", tooLong],
  ["an included file", "compile a.comp", () => kernel("", INCLUDE), () => ({ "long.h": tooLong() })],
  ["machine assembly", "asm long", tooLong],
  ["machine code", "disasm long", tooLong],
  ["statistics", "diff long long", tooLong],
  ["AmberScript", "run long", tooLong],
  [
    "a buffer's file",
    "run a.amber",
    () => script(kernel(""), "BUFFER more DATA_TYPE uint32 SIZE 4 FILE BINARY long"),
    () => ({ long: tooLong() }),
  ],
]);

const ID_BOUND = casesOf("id bound", /limit of 4,194,303 ids/, [
  ["SPIR-V", "compile a.spv", () => moduleWithBound(4_194_304)],
  ["SPIR-V, far past", "compile a.spv", () => moduleWithBound(2 ** 32 - 1)],
]);

const nestedGlsl = (depth: number): string =>
  kernel(`${"if (word++ > 0) {\n".repeat(depth)}${"}\n".repeat(depth)}`);
const nestedIr = (depth: number): string =>
  `shader compute\n${"loop {\n".repeat(depth)}${"break\n}\n".repeat(depth)}`;

const NESTING = casesOf("nesting", /limit of 1,?023/, [
  ["SPIR-V", "compile a.spv", () => assembled(nestedAssembly(1024))],
  ["SPIR-V, far past", "compile a.spv", () => assembled(nestedAssembly(100_000))],
  ["SPIR-V assembly", "compile a.spvasm", () => nestedAssembly(1024)],
  ["GLSL", "compile a.comp", () => nestedGlsl(1024)],
  ["GLSL, far past", "compile a.comp", () => nestedGlsl(100_000)],
  ["GLSL, by the built-in glslang", "compile --tools wasm a.comp", () => nestedGlsl(1024)],
  ["AmberScript", "run a.amber", () => script(nestedGlsl(1024))],
  ["text IR", "compile a.ir", () => nestedIr(1024)],
  ["text IR, far past", "compile a.ir", () => nestedIr(900_000)],
]);

/** Each copy must be made whole, since an element of it changes on the way. */
function arrayCopies(copies: number, length: number): string {
  const copy = (i: number): string => `%old${i} = OpLoad %Array %array
    %new${i} = OpCompositeInsert %Array %one %old${i} 0
    OpStore %array %new${i}`;
  return assembly(repeat(copies, copy), arrayOf(length));
}

function arrayOf(length: number): string {
  return `%length = OpConstant %uint ${length}
    %Array = OpTypeArray %uint %length
    %Pointer = OpTypePointer Private %Array
    %array = OpVariable %Pointer Private`;
}

/** A constant of 4^depth words. */
function constantTree(depth: number): string {
  const level = (i: number): string => `%T${i + 1} = OpTypeArray %${i ? `T${i}` : "uint"} %four
    %c${i + 1} = OpConstantComposite %T${i + 1} ${`%${i ? `c${i}` : "one"} `.repeat(4)}`;
  const declarations = `%four = OpConstant %uint 4\n${repeat(depth, level)}
    %Pointer = OpTypePointer Private %T${depth}
    %table = OpVariable %Pointer Private %c${depth}`;
  return assembly("", declarations);
}

const longIr = (count: number): string =>
  `shader compute\n%0 = load_local_invocation_index\n${repeat(count, (i) => `%${i + 1} = ineg %${i}`)}`;

const INSTRUCTIONS = casesOf("instructions", /limit of 2,?000,?000 instructions/, [
  ["SPIR-V, one block", "compile a.spv", () => longModule(2_000_001)],
  ["SPIR-V, 2^60 calls", "compile a.spv", () => spirvOf(callTree(60, ""))],
  ["GLSL, 2^60 calls", "compile a.comp", () => callTree(60, "")],
  ["AmberScript, 2^60 calls", "run a.amber", () => script(callTree(60, ""))],
  ["SPIR-V, vectors", "compile a.spv", () => spirvOf(callTree(12, "x = x * x.yzwx + x.wzyx;".repeat(64)))],
  ["SPIR-V, long expansions", "compile a.spv", () => spirvOf(callTree(12, "x = atan(x, x.wxyz);".repeat(8)))],
  [
    "SPIR-V, inverses",
    "compile a.spv",
    () => spirvOf(callTree(12, "x *= inverse(mat4(x, x.yzwx, x.wzyx, -x.zxwy));".repeat(8))),
  ],
  ["SPIR-V, one huge copy", "compile a.spv", () => assembled(arrayCopies(1, 1_000_000))],
  ["SPIR-V, many large copies", "compile a.spv", () => assembled(arrayCopies(100, 20_000))],
  ["SPIR-V, a huge constant", "compile a.spv", () => assembled(constantTree(10))],
  ["text IR", "compile a.ir", () => longIr(2_000_000)],
]);

function manyConstants(count: number): string {
  const nulls = repeat(count, (i) => `%null${i} = OpConstantNull %Array`);
  const uses = repeat(count, (i) => `%word${i} = OpCompositeExtract %uint %null${i} 0`);
  return assembly(uses, `${arrayOf(1_000_000)}\n${nulls}`);
}

function manyVariables(count: number): string {
  const variables = repeat(count, (i) => `%local${i} = OpVariable %Local Function`);
  return assembly(variables, `${arrayOf(512)}\n%Local = OpTypePointer Function %Array`);
}

function deepVariables(count: number, depth: number): string {
  const stores = repeat(count, (i) => `uint local${i}[512] = first;`);
  return kernel(
    `uint first[512]; first[0] = word; ${"if (word++ > 0) {".repeat(depth)}${stores}${"}".repeat(depth)}`,
  );
}

const VALUES = casesOf("values", /limit of (1,048,576|4,194,304|33,554,432) scalars/, [
  ["SPIR-V, a vast constant", "compile a.spv", () => assembled(constantTree(15))],
  ["SPIR-V, many huge constants", "compile a.spv", () => assembled(manyConstants(1000))],
  ["SPIR-V, many variables", "compile a.spv", () => assembled(manyVariables(60_000))],
  ["GLSL, many variables deep in ifs", "compile a.comp", () => deepVariables(60, 1000)],
]);

/** One target for each engine. The default limit would take most of a minute. */
function onEachEngine(name: string, content: () => string): Row[] {
  const command = (target: string): string => `run --step-limit 200000 --target ${target} a.amber`;
  return ["gfx1030", "cypress", "ir"].map((target) => [`${name}, on ${target}`, command(target), content]);
}

function withBuffers(count: number, words: number): string {
  return script(
    kernel(""),
    repeat(count, (i) => `BUFFER more${i} DATA_TYPE uint32 SIZE ${words} SERIES_FROM 1 INC_BY 1`),
    repeat(count, (i) => `BIND BUFFER more${i} AS storage DESCRIPTOR_SET 0 BINDING ${i + 1}`),
  );
}

const MEMORY = casesOf("memory", /1 GiB/, [
  ["one buffer", "run a.amber", () => withBuffers(1, 2 ** 28 + 1)],
  ["five buffers", "run a.amber", () => withBuffers(5, 2 ** 26)],
  [
    "an image",
    "run a.amber",
    () =>
      script(
        kernel(""),
        "IMAGE more FORMAT R32G32B32A32_SFLOAT DIM_3D WIDTH 512 HEIGHT 512 DEPTH 512 FILL 1",
      ),
  ],
  ["a frame", "run a.amber", () => drawScript("colour = vec4(1);", 16_384)],
  ["a frame and its depth", "run a.amber", () => drawScript("colour = vec4(1);", 8000)],
]);

const COUNTING = "uint n = word; while (n != 1) n += 2; word = n + gl_LocalInvocationIndex;";
const DIVERGING = "uint n = 2 * gl_LocalInvocationIndex; while (n != word + 1) n = n * 3 + 2; word = n;";
const PAINTING =
  "uint n = 2 * uint(gl_FragCoord.x), sum = 0; while (n != 1) sum += n += 2; colour = vec4(sum);";

const STEPS = casesOf("steps", /step limit of/, [
  ["a uniform loop, at the default limit", "run a.amber", () => script(kernel(COUNTING))],
  ...onEachEngine("a loop in each lane", () => script(kernel(DIVERGING))),
  ...onEachEngine("a loop in each pixel", () => drawScript(PAINTING, 16)),
  ["a vast dispatch", "run a.amber", () => script(kernel("")).replace("1 1 1", "65535 65535 65535")],
]);

export const LIMIT_CASES = [
  ...SIZE,
  ...ID_BOUND,
  ...NESTING,
  ...INSTRUCTIONS,
  ...VALUES,
  ...MEMORY,
  ...STEPS,
];
