import { expect } from "@jest/globals";
import { observeShader, type ObserveOptions } from "@wavesmith/emulator";
import { cloneShader, walk, type Instr, type Shader } from "@wavesmith/ir";
import { runPasses, type Pipeline } from "@wavesmith/passes";

/** Runs passes on a copy, expects the interpreter to see no difference, and returns the copy's instructions. */
export function runAndCompare(
  original: Shader,
  passes: Pipeline<Shader>,
  options: ObserveOptions = {},
): Instr[] {
  const shader = cloneShader(original);
  runPasses(shader, passes, { validate: true });
  const memoryOf = (run: Shader) => {
    const { memory } = observeShader(run, { workgroups: [1, 1, 1], original, ...options });
    return Object.entries(memory).map(([name, words]) => `${name}: ${words.join(" ")}`);
  };
  const before = memoryOf(original);
  expect(before).not.toEqual([]);
  expect(memoryOf(shader).sort()).toEqual(before.sort());
  return instructionsOf(shader);
}

export function instructionsOf(shader: Shader): Instr[] {
  const instrs: Instr[] = [];
  walk(shader.body, (instr) => void instrs.push(instr));
  return instrs;
}
