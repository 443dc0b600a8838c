import { expect } from "@jest/globals";
import { observeShader, type ObserveOptions } from "@wavesmith/emulator";
import { parseShader, walk, type Instr, type Shader } from "@wavesmith/ir";
import { parsePass, runPasses } from "@wavesmith/passes";

export function findAll(shader: Shader, isWanted: (instr: Instr) => boolean) {
  const found: Instr[] = [];
  walk(shader.body, (instr) => {
    if (isWanted(instr)) found.push(instr);
  });
  return found;
}

/** The shader after the pass, which must be valid. */
export function apply(pass: string, text: string) {
  const shader = parseShader(text);
  const changed = runPasses(shader, [parsePass(pass)], { validate: true });
  return { shader, changed };
}

/** As `apply`, and the shader must behave as it did. `optionsAfter` are for the second run alone. */
export function applyAndRun(pass: string, text: string, optionsAfter: ObserveOptions = {}) {
  const result = apply(pass, text);
  if (!result.changed) return result;
  const original = parseShader(text);
  const options = { original, invocations: 8, workgroups: [1, 1, 1] } as const;
  const after = observeShader(result.shader, { ...options, ...optionsAfter });
  expect({ text, ...after }).toEqual({ text, ...observeShader(original, options) });
  return result;
}
