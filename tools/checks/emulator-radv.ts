/**
 * RADV's machine code for reductions, scans and shuffles must give a lane-by-lane model's results in the emulator,
 * under full and sparse masks.  Needs glslangValidator and RADV.
 */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { faultOf, runCode } from "../../packages/emulator/test/harness.ts";
import { CASES_BY_SHADER, INVOCATIONS, type SubgroupCase } from "./emulator/subgroup-cases.ts";

const PEER = fileURLToPath(new URL("../../bench/radv-peer", import.meta.url));
const TARGETS = [
  ...["gfx803", "gfx900"].map((target) => [target, 64] as const),
  ...["gfx1010", "gfx1030", "gfx1100"].flatMap((target) => [[target, 32] as const, [target, 64] as const]),
];
/** One lane in this many is active. */
const SPARSENESS = [1, 2, 7];
const EXTENSIONS = ["ballot", "arithmetic", "clustered", "shuffle", "shuffle_relative", "quad"]
  .map((name) => `GL_KHR_shader_subgroup_${name}`)
  .concat(
    "GL_EXT_shader_explicit_arithmetic_types",
    ["int8", "int16", "int64"].map((type) => `GL_EXT_shader_subgroup_extended_types_${type}`),
  );

const folder = mkdtempSync(join(tmpdir(), "wavesmith-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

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
  const path = join(folder, name);
  writeFileSync(`${path}.comp`, source);
  execFileSync("glslangValidator", [
    "-V",
    "--target-env",
    "vulkan1.3",
    "--quiet",
    `${path}.comp`,
    "-o",
    `${path}.spv`,
  ]);
  return `${path}.spv`;
}

function radv(target: string, waveSize: number, path: string): { code: Uint8Array; vgprs: number } {
  const peer = (assembly: boolean): string => {
    const env = {
      ...process.env,
      PEER_WAVE: String(waveSize),
      PEER_ROUNDS: "1",
      ...(assembly && { PEER_ASM: "1" }),
    };
    return execFileSync(PEER, [target, path], { encoding: "utf8", env });
  };
  const hex = [...peer(true).matchAll(/;((?: [0-9a-f]{8})+)$/gm)].flatMap(([, words]) =>
    words.trim().split(" "),
  );
  const { vgprs, waveSize: chosen } = JSON.parse(peer(false)) as { vgprs: number; waveSize: number };
  if (chosen !== waveSize) throw new Error(`RADV chose wave${chosen} instead of wave${waveSize}`);
  return { code: new Uint8Array(Uint32Array.from(hex, (word) => parseInt(word, 16)).buffer), vgprs };
}

let state = 1n;
function random(): bigint {
  state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
  return state ^ (state >> 29n);
}

let compared = 0;

function problemWith(
  target: string,
  waveSize: 32 | 64,
  path: string,
  cases: readonly SubgroupCase[],
): string | undefined {
  const { code, vgprs } = radv(target, waveSize, path);
  const sharedVgprs = target.startsWith("gfx10") && waveSize === 64 ? 8 : 0;
  for (const sparseness of SPARSENESS) {
    const row = (make: () => bigint): bigint[] => Array.from({ length: INVOCATIONS }, make);
    const [values, lanes] = [row(random), row(() => random() % BigInt(waveSize))];
    const mask = row(() => BigInt(random() % BigInt(sparseness) === 0n));
    const initial = new BigUint64Array((cases.length + 3) * INVOCATIONS);
    initial.set([...values, ...lanes, ...mask]);

    let results: BigUint64Array = initial;
    const options = {
      target,
      waveSize,
      vgprs,
      sharedVgprs,
      layout: { addressHigh: target === "gfx803" ? 0 : 0xffff8000 },
      size: [INVOCATIONS],
      words: new Uint32Array(initial.buffer),
    };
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
  for (const [target, waveSize] of TARGETS) {
    const problem = problemWith(target, waveSize, path, cases);
    if (problem === undefined) continue;
    console.error(`${name} on ${target} wave${waveSize}: ${problem}`);
    process.exitCode = 1;
  }
}
const operations = [...CASES_BY_SHADER.values()].flat().length;
console.log(
  `${operations} subgroup operations on ${TARGETS.length} targets: ${compared} results agree with the model`,
);
