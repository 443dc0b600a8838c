import { expect, test } from "@jest/globals";
import { compile, describeError, prepareGlsl, readShader, translateSource } from "@wavesmith/compiler";
import { sourceTools } from "@wavesmith/compiler/node";

const tools = sourceTools("wasm");

function optionsFor(files: Record<string, string>, defines = {}) {
  const findInclude = (file: string) => (file in files ? { file, text: files[file] } : undefined);
  return { file: "main é.comp", findInclude, defines };
}

/** The workgroup's width, which the body must define as WIDTH, or else the error. */
function width(body: string, files: Record<string, string>, defines = {}) {
  const text = `#version 450\n${body}\nlayout(local_size_x = WIDTH) in;\nvoid main() {}`;
  return tools
    .compileGlsl(text, optionsFor(files, defines))
    .then((spirv) => readShader(spirv).workgroupSize[0], describeError);
}

const guarded = (macro: string, text: string) =>
  `// Licence\n#ifndef ${macro}\n#define ${macro}\n${text}\n#endif // ${macro}`;
const SEVEN = "const int WIDTH = 7;";

test.each<[string, string, Record<string, string>]>([
  ["nested", '#include "a"', { a: "#include <b>", b: SEVEN }],
  ["twice, with a guard", '#include "a"\n#include "a"', { a: guarded("A", SEVEN) }],
  ["twice, with #pragma once", '#if 1\n#include "a"\n#endif\n#include "a"', { a: `#pragma once\n${SEVEN}` }],
  [
    "first in a branch not taken",
    '#if 0\n#include "a"\n#else\n#include "a"\n#endif',
    { a: guarded("A", SEVEN) },
  ],
  ["missing, in a branch not taken", `#ifdef __cplusplus\n#include <cstdint>\n#endif\n${SEVEN}`, {}],
  ["in a comment", `/*\n#include "a"\n*/ // #include "a"\n${SEVEN}`, { a: "*/ broken" }],
  ["before a comment of two lines", '#include "a" /* one\ntwo */', { a: SEVEN }],
  ["with a comment inside a macro", '#include "a"', { a: "#define WIDTH 3 /* one\ntwo */ + 4" }],
  [
    "in a guarded cycle",
    '#include "a"',
    { a: guarded("A", '#include "b"'), b: guarded("B", `#include "a"\n${SEVEN}`) },
  ],
  [
    "twice on purpose",
    '#define N x\n#include "a"\n#undef N\n#define N WIDTH\n#include "a"',
    { a: "const int N = 7;" },
  ],
  [
    "again once its guard is undefined",
    '#include "a"\n#undef A\n#undef WIDTH\n#include "a"',
    { a: guarded("A", "#define WIDTH 7") },
  ],
  [
    "from a file whose guard was set",
    '#define A\n#include "a"\n#include "b"',
    { a: guarded("A", '#include "b"'), b: guarded("B", SEVEN) },
  ],
])("a file included %s", async (_, body, files) => {
  expect(await width(body, files)).toBe(7);
});

test.each<[string, Record<string, string>, string]>([
  ['\n#include "a"', {}, 'main é.comp:3: cannot find the included file "a"'],
  ["#include a", {}, "main é.comp:2: #include needs a file's name"],
  ['#include "a"', { a: '#include "a"' }, 'a:1: "a" includes itself'],
  ['#include "ü: 5%.h"', { "ü: 5%.h": "\n/*\n*/ int i = x;" }, "ü: 5%.h:3: 'x'"],
  ['#if 0\n#include "a"\n#endif\nint i = x;', { a: "\n\n\n" }, "main é.comp:5: 'x'"],
])("%j is refused at its place", async (body, files, message) => {
  expect(await width(body, files, { UNUSED: "1" })).toContain(message);
});

test("instructions keep their own file and line, in old GLSL too", async () => {
  const files = { "größe.h": "\nfloat f(float x) {\n  return sqrt(x);\n}" };
  for (const version of ["450", "150"]) {
    const text = `#version ${version}
#extension GL_ARB_explicit_attrib_location : require
#include "größe.h"
layout(location = 0) out float value;
void main() { value = f(gl_FragCoord.x); }`;
    const spirv = await tools.compileGlsl(text, { ...optionsFor(files), stage: "fragment" });
    expect(compile(spirv).binary.sourceMap).toContainEqual(
      expect.objectContaining({ file: "größe.h", line: 3 }),
    );
  }
});

test("guarded headers that all include each other grow the text only once", () => {
  const includesAfter = (first: number) =>
    Array.from({ length: 40 - first }, (_, at) => `#include "${first + at}"`).join("\n");
  const files = Object.fromEntries(
    Array.from({ length: 40 }, (_, at) => [at, guarded(`H${at}`, includesAfter(at + 1))]),
  );
  expect(prepareGlsl(`#version 450\n${includesAfter(0)}`, optionsFor(files)).text.length).toBeLessThan(
    30_000,
  );
});

test.each([
  [
    "it's.hlsl",
    "float4 main() : SV_Target {}",
    "dxc -spirv -T ps_6_0 -E main -fspv-debug=line 'it'\\''s.hlsl' -Fo",
  ],
  ["<stdin>", "[numthreads(8, 8, 1)] void main() {}", "dxc -spirv -T cs_6_0"],
  ["-a.slang", "void main() {}", "slangc ./-a.slang -target spirv -g -o ./-a.spv"],
  ["<stdin>", "@compute fn main() {}", "naga -g shader.wgsl shader.spv"],
])("%s holding %j gets the command that translates it", async (file, text, command) => {
  await expect(translateSource(Buffer.from(text), tools, { file })).rejects.toThrow(command);
});
