import { expect, test } from "@jest/globals";
import { observeShader } from "@wavesmith/emulator";
import { defaultPipeline, parsePass, runPasses, targetOptions } from "@wavesmith/passes";
import { Random } from "../../../../test/random/random.ts";
import { tangledShader } from "./tangled.ts";

const SEEDS = 60;
const PASSES = [
  "control-flow",
  "thread-jumps",
  "simplify",
  "if-to-select",
  "unroll",
  "hoist",
  "share",
  "dead-code",
  "vars-to-ssa",
];

/** The passes in an order of the seed's own, since none may rely on another having run. */
function shuffled(seed: number) {
  const random = new Random(seed);
  const names = Array.from({ length: 12 }, () => random.pick(PASSES));
  return ["vars-to-ssa:selectLimit=8", ...names].map((name) => parsePass(`opt-${name}`));
}

test.each([
  ["the default pipeline", () => defaultPipeline(targetOptions())],
  ["any order of passes", shuffled],
])("%s keeps the meaning of tangled control flow", (_, pipeline) => {
  for (let seed = 1; seed <= SEEDS; seed++) {
    const original = tangledShader(seed);
    const shader = tangledShader(seed);
    try {
      runPasses(shader, pipeline(seed), { validate: true });
    } catch (cause) {
      throw new Error(`seed ${seed} failed`, { cause });
    }
    expect({ seed, ...observeShader(shader, { original }) }).toEqual({ seed, ...observeShader(original) });
  }
});
