import { expect, test } from "@jest/globals";
import { IrEngine } from "@wavesmith/emulator";
import {
  cloneShader,
  countInstructions,
  Op,
  opInfo,
  parseShader,
  printShader,
  validateShader,
  walk,
} from "@wavesmith/ir";
import type { Shader } from "@wavesmith/ir";
import { EXACT_FORMS } from "./alu.ts";
import { firstDifference, run } from "./compare.ts";
import { generateProgram } from "./generate.ts";
import { shrink } from "./shrink.ts";

const seeds = (count: number) => Array.from({ length: count }, (_, seed) => seed);

test("a seed gives one program, which is valid and reads back from its text", () => {
  for (const seed of seeds(12)) {
    const { shader } = generateProgram(seed);
    validateShader(shader);
    const text = printShader(shader);
    expect(printShader(generateProgram(seed).shader)).toBe(text);
    expect(printShader(parseShader(text))).toBe(text);
  }
});

test("every exact ALU op occurs at every width", () => {
  const missing = new Set(
    EXACT_FORMS.map(({ op, bits }) => `${Op[op]}:${opInfo(op).widths.length > 0 ? bits : ""}`),
  );
  for (const seed of seeds(250)) {
    walk(
      generateProgram(seed, ["floats", "halves", "narrow", "wide"]).shader.body,
      ({ op, info, sources }) => {
        missing.delete(`${Op[op]}:${info.widths.length > 0 ? sources[info.widthSource].bits : ""}`);
      },
    );
  }
  expect([...missing]).toEqual([]);
});

test("results do not depend on how waves interleave", () => {
  for (const seed of seeds(12)) {
    const engine = new IrEngine(
      generateProgram(seed, ["branches", "loops", "shared", "atomics", "buffers"]).shader,
      { waveSize: 32 },
    );
    expect([seed, firstDifference(run(engine, seed, 1), run(engine, seed, 2))]).toEqual([seed, undefined]);
  }
});

test("a miscompilation is found, and shrunk to a few instructions", () => {
  const failsOn = (seed: number) => (shader: Shader) => {
    const broken = cloneShader(shader);
    walk(broken.body, (instr) => instr.op === Op.imin && broken.changeOp(instr, Op.umin));
    return firstDifference(run(new IrEngine(shader), seed), run(new IrEngine(broken), seed)) !== undefined;
  };
  const programs = seeds(60).map((seed) => generateProgram(seed, ["branches", "loops", "arrays"]));
  const { seed, shader } = programs.find(
    (program) => countInstructions(program.shader.body) > 200 && failsOn(program.seed)(program.shader),
  )!;
  const shrunk = shrink(shader, failsOn(seed));
  validateShader(shrunk);
  expect(printShader(shrunk)).toContain("imin");
  expect(countInstructions(shrunk.body)).toBeLessThan(30);
});
