/**
 * C kernels that Clang compiles for each generation must give the host's results in the emulator, and must trip
 * its checks once their waits or NOPs are removed. `--record` also rewrites the set that the tests replay.
 */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  isPadding,
  isWait,
  kernelInput,
  runKernel,
  without,
  type ClangKernel,
} from "../../packages/emulator/test/clang.ts";
import { faultOf } from "../../packages/emulator/test/harness.ts";
import { clangForGpu } from "../support/clang.ts";
import { ROOT, run, temporaryFolder } from "../support/workspace.ts";

const SOURCE = join(ROOT, "tools/checks/emulator/kernels.c");
const RECORDING = join(ROOT, "packages/emulator/test/recorded/clang.json");
const COMMON_FLAGS = ["-O2", "-ffp-contract=off", "-fno-strict-aliasing", "-fwrapv", "-w", SOURCE];
const TARGETS = [
  ...["gfx601", "gfx704", "gfx803", "gfx900", "gfx906"].map((target) => [target, 64] as const),
  ...["gfx1010", "gfx1030", "gfx1100", "gfx1150"].flatMap((target) => [
    [target, 32] as const,
    [target, 64] as const,
  ]),
];
/** On these, Clang pads at least one of the kernels against a hazard. */
const PADDED_TARGETS = ["gfx803", "gfx900", "gfx906", "gfx1010", "gfx1100"];

const folder = temporaryFolder();

function compileKernels(target: string, waveSize: 32 | 64): ClangKernel[] {
  const object = join(folder, "kernels.o");
  clangForGpu({ target, waveSize }, [
    "-Xclang",
    "-fdenormal-fp-math-f32=ieee",
    ...COMMON_FLAGS,
    "-c",
    "-o",
    object,
  ]);
  const [text, descriptors] = [".text", ".rodata"].map((section) => {
    run("llvm-objcopy-22", [`--dump-section=${section}=${object}.bin`, object]);
    return readFileSync(`${object}.bin`);
  });
  const symbols = run("llvm-nm-22", ["--print-size", object]);
  const contents = (section: Buffer, symbol: string): string => {
    const [start, size] = new RegExp(`^(\\w+) (\\w+) . ${symbol}$`, "m")
      .exec(symbols)!
      .slice(1)
      .map((hex) => parseInt(hex, 16));
    return section.toString("hex", start, start + size);
  };
  return [...symbols.matchAll(/ (kernel_\w+)\.kd$/gm)].map(([, name]) => ({
    name,
    target,
    waveSize,
    code: contents(text, name),
    descriptor: contents(descriptors, `${name}.kd`),
  }));
}

const host = join(folder, "host");
run("clang-22", [...COMMON_FLAGS, "-D_GNU_SOURCE", "-rdynamic", "-lm", "-o", host]);
const hostOutput = (name: string): Buffer => execFileSync(host, [name], { input: kernelInput() });

function problemWith(kernel: ClangKernel): string | undefined {
  const wanted = hostOutput(kernel.name);
  let output: Uint8Array = new Uint8Array();
  const fault = faultOf(() => (output = runKernel(kernel)));
  if (fault) return fault.message;
  const differing = wanted.findIndex((byte, index) => byte !== output[index]) & ~3;
  if (differing >= 0) {
    const [found, right] = [Buffer.from(output), wanted].map((bytes) =>
      bytes.readUInt32LE(differing).toString(16),
    );
    return `word ${differing / 4} is 0x${found}, but 0x${right} on the host`;
  }
  const unwaited = faultOf(() => runKernel(kernel, without(kernel, isWait)));
  return unwaited?.kind === "missing-wait" ? undefined : "no wait is missed when they are all removed";
}

const recorded = [];
for (const [position, [target, waveSize]] of TARGETS.entries()) {
  const kernels = compileKernels(target, waveSize);
  const problems = kernels.flatMap((kernel) => {
    const problem = problemWith(kernel);
    return problem === undefined ? [] : [`${kernel.name}: ${problem}`];
  });
  const padded = kernels.filter(
    (kernel) => faultOf(() => runKernel(kernel, without(kernel, isPadding)))?.kind === "hazard",
  );
  if (padded.length === 0 && PADDED_TARGETS.includes(target))
    problems.push("no hazard shows when all NOPs are removed");
  console.log(
    `${target} wave${waveSize}: ${kernels.length} kernels, ${padded.length} need their NOPs, ${problems.length} problems`,
  );
  for (const problem of problems) console.error(`  ${problem}`);
  if (problems.length > 0) process.exitCode = 1;

  // Each target records a different few, so that the set stays small and still covers every kernel.
  const chosen = kernels.filter((kernel, index) => index % 6 === position % 6 || kernel === padded[0]);
  for (const kernel of chosen) {
    const sha256 = createHash("sha256").update(hostOutput(kernel.name)).digest("hex");
    recorded.push({ ...kernel, needsPadding: padded.includes(kernel), sha256 });
  }
}
if (process.argv.includes("--record"))
  writeFileSync(RECORDING, `${JSON.stringify(recorded, undefined, 2)}\n`);
