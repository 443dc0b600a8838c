/** The speed of everything but the compiler itself. */
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { findChip, Generation } from "@wavesmith/isa";
import { ROOT, run, temporaryFolder } from "../tools/support/workspace.ts";
import { COMMAND, compared, wavesmith, type Figure } from "./bundle.ts";
import type { Comparison } from "./corpus.ts";
import { bestOf, sum, time } from "./timing.ts";

const START_UP_ROUNDS = 15;
const INSTRUCTIONS_TO_DISASSEMBLE = 500_000;
const EMULATED_WAVE_SIZE = 64;

/** A whole `wavesmith compile` process on the module of median size. */
export function startUp(shaders: readonly Comparison[], target: string): Figure {
  const { file } = shaders.toSorted((left, right) => left.bytes.length - right.bytes.length)[
    shaders.length >> 1
  ];
  // The two take turns, so that a busy machine slows both alike.
  const rounds = Array.from({ length: START_UP_ROUNDS }, () => ({
    ours: time(() => run(process.execPath, [COMMAND, "compile", "--target", target, file])),
    node: time(() => run(process.execPath, ["-e", "0"])),
  }));
  const best = (side: "ours" | "node"): number => Math.min(...rounds.map((round) => round[side]));
  return compared("`wavesmith compile` as a process, ms", best("ours"), "node -e 0", best("node"));
}

/** The compiled shaders end to end, repeated, from bytes to text. */
export function disassembly(shaders: readonly Comparison[], target: string): Figure {
  const wide = shaders.map(({ bytes }) => wavesmith.compile(bytes, { target }));
  const once = sum(wide.map(({ stats }) => stats.instructions));
  const repeats = Math.ceil(INSTRUCTIONS_TO_DISASSEMBLE / once);
  const code = Buffer.concat(Array(repeats).fill(Buffer.concat(wide.map((shader) => shader.code))));
  const rate = (work: () => unknown): number => (once * repeats) / bestOf(6, work) / 1000;
  const measure = "disassembly, million instructions/s";
  const ours = rate(() => wavesmith.disassemble(code, { target, waveSize: 64 }));
  if (findChip(target)!.generation < Generation.gfx8) return { measure, ours };

  const folder = temporaryFolder();
  writeFileSync(join(folder, "code.bin"), code);
  writeFileSync(join(folder, "code.s"), '.incbin "code.bin"\n');
  const flags = [`--mcpu=${target}`, "--mattr=+wavefrontsize64"];
  run("llvm-mc-22", ["--triple=amdgcn", ...flags, "--filetype=obj", "code.s", "-o", "code.o"], folder);
  const theirs = rate(() =>
    execFileSync("llvm-objdump-22", ["-d", ...flags, "code.o"], { cwd: folder, stdio: "ignore" }),
  );
  return compared(measure, ours, "llvm-objdump", theirs);
}

/** The matrix multiply with every check on, as a whole script: the time to compile it counts too. */
export async function emulation(target: string): Promise<Figure> {
  const rates: number[] = [];
  for (let round = 0; round < 3; round++) {
    const start = performance.now();
    const options = { target, waveSize: EMULATED_WAVE_SIZE, tools: "wasm" } as const;
    const { status, message, steps } = await wavesmith.runScriptFile(
      join(ROOT, "bench/matrix-multiply.amber"),
      options,
    );
    if (status !== "pass") throw new Error(message);
    rates.push((steps * EMULATED_WAVE_SIZE) / (performance.now() - start) / 1000);
  }
  return { measure: "emulation, million lane-instructions/s", ours: Math.max(...rates) };
}
