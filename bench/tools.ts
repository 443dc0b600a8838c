/** The speed of the disassembler and the emulator. */
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { findChip, Generation } from "@wavesmith/isa";
import { ROOT, run, temporaryFolder } from "../tools/support/workspace.ts";
import { wavesmith } from "./bundle.ts";
import type { Corpus } from "./corpus.ts";
import { atLeast, ratio, type Figure } from "./figures.ts";
import { bestOf, sum } from "./timing.ts";

const INSTRUCTIONS_TO_DISASSEMBLE = 500_000;
const EMULATED_WAVE_SIZE = 64;

/** The compiled shaders end to end, repeated, from bytes to text. */
export function disassembly({ shaders, target }: Corpus): Figure {
  const wide = shaders.map(({ bytes }) => wavesmith.compile(bytes, { target }));
  const once = sum(wide.map(({ stats }) => stats.instructions));
  const repeats = Math.ceil(INSTRUCTIONS_TO_DISASSEMBLE / once);
  const code = Buffer.concat(Array(repeats).fill(Buffer.concat(wide.map((shader) => shader.code))));
  const rate = (work: () => unknown): number => (once * repeats) / bestOf(6, work) / 1000;
  const ours = rate(() => wavesmith.disassemble(code, { target, waveSize: 64 }));
  if (findChip(target)!.generation < Generation.gfx8)
    return { measure: "Disassembly, million instructions a second", value: ours };

  const folder = temporaryFolder();
  writeFileSync(join(folder, "code.bin"), code);
  writeFileSync(join(folder, "code.s"), '.incbin "code.bin"\n');
  const flags = [`--mcpu=${target}`, "--mattr=+wavefrontsize64"];
  run("llvm-mc-22", ["--triple=amdgcn", ...flags, "--filetype=obj", "code.s", "-o", "code.o"], folder);
  const theirs = rate(() =>
    execFileSync("llvm-objdump-22", ["-d", ...flags, "code.o"], { cwd: folder, stdio: "ignore" }),
  );
  return ratio("Disassembly speed, to `llvm-objdump`'s", ours, theirs, "million a second");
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
  return {
    measure: "Emulation, million lane-instructions a second",
    value: Math.max(...rates),
    places: 0,
    goal: atLeast(100),
  };
}
