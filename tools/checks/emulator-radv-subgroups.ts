/**
 * RADV's machine code for reductions, scans and shuffles must give a lane-by-lane model's results in the emulator,
 * under full and sparse masks. Needs glslangValidator and RADV.
 */
import { Random } from "../../test/random/random.ts";
import { faultOf, runCode } from "../../packages/emulator/test/harness.ts";
import { compileGlsl, compileWithRadv, RADV_TARGETS, type RadvShader } from "./emulator/radv.ts";
import { CASES_BY_SHADER, INVOCATIONS, type SubgroupCase } from "./emulator/subgroup-cases.ts";

/** One lane in this many is active. */
const SPARSENESS = [1, 2, 7];
const EXTENSIONS = ["ballot", "arithmetic", "clustered", "shuffle", "shuffle_relative", "quad"]
  .map((name) => `GL_KHR_shader_subgroup_${name}`)
  .concat(
    "GL_EXT_shader_explicit_arithmetic_types",
    ["int8", "int16", "int64"].map((type) => `GL_EXT_shader_subgroup_extended_types_${type}`),
  );

/** The buffer is rows of a 64-bit word for each invocation: values, lane numbers, the mask, then each case's results. */
function compileShader(name: string, cases: readonly SubgroupCase[]): string {
  const statements = cases.map(({ glsl }, index) => `words[${(index + 3) * INVOCATIONS} + id] = ${glsl};`);
  const source = `#version 450
    ${EXTENSIONS.map((extension) => `#extension ${extension} : require`).join("\n")}
    layout(local_size_x = ${INVOCATIONS}) in;
    layout(set = 0, binding = 0) buffer Words { uint64_t words[]; };
    #define isActive(lane) ((lane) < 64 && (ballot >> (lane) & 1) != 0)
    void main() {
      uint id = gl_LocalInvocationIndex;
      uint self = gl_SubgroupInvocationID;
      uint64_t value = words[id];
      uint lane = uint(words[${INVOCATIONS} + id]);
      if (words[${2 * INVOCATIONS} + id] == 0) return;
      uint64_t ballot = pack64(subgroupBallot(true).xy);
      ${statements.join("\n")}
    }`;
  return compileGlsl(name, source);
}

const random = new Random(1);
let compared = 0;

function problemWith({ code, shape }: RadvShader, cases: readonly SubgroupCase[]): string | undefined {
  const waveSize = shape.waveSize!;
  for (const sparseness of SPARSENESS) {
    const row = (make: () => bigint): bigint[] => Array.from({ length: INVOCATIONS }, make);
    const values = row(() => random.doubleWord());
    const lanes = row(() => BigInt(random.below(waveSize)));
    const mask = row(() => BigInt(random.below(sparseness) === 0));
    const initial = new BigUint64Array((cases.length + 3) * INVOCATIONS);
    initial.set([...values, ...lanes, ...mask]);

    let results: BigUint64Array = initial;
    const options = { ...shape, size: [INVOCATIONS], words: new Uint32Array(initial.buffer) };
    const fault = faultOf(() => (results = new BigUint64Array(runCode(code, options).buffer)));
    if (fault) return fault.message;

    for (let id = 0; id < INVOCATIONS; id++) {
      const start = id - (id % waveSize);
      const wave = values
        .slice(start, start + waveSize)
        .map((value, lane) => (mask[start + lane] ? value : undefined));
      for (const [index, { glsl, model }] of cases.entries()) {
        const wanted = mask[id] ? model(wave, id - start, Number(lanes[id])) : 0n;
        const found = results[(index + 3) * INVOCATIONS + id];
        if (found !== wanted) return `${glsl} gives ${found} in invocation ${id}, but the model ${wanted}`;
        compared++;
      }
    }
  }
  return undefined;
}

for (const [name, cases] of CASES_BY_SHADER) {
  const path = compileShader(name, cases);
  for (const [target, waveSize] of RADV_TARGETS) {
    const problem = problemWith(compileWithRadv(path, target, waveSize), cases);
    if (problem === undefined) continue;
    console.error(`${name} on ${target} wave${waveSize}: ${problem}`);
    process.exitCode = 1;
  }
}
const operations = [...CASES_BY_SHADER.values()].flat().length;
console.log(
  `${operations} subgroup operations on ${RADV_TARGETS.length} targets: ${compared} results agree with the model`,
);
