import { expect, test } from "@jest/globals";
import { isAccepted, loadReaders, trialOf } from "./readers.ts";

const readers = await loadReaders();

test.each([
  ["spirv", 300],
  ["ir", 150],
  ["assembly", 150],
  ["machine-code", 100],
  ["elf", 150],
  ["amber", 60],
] as const)(
  "damaged input to the %s reader is accepted or refused, and nothing else",
  async (name, count) => {
    let accepted = 0;
    for (let seed = 0; seed < count; seed++) {
      const outcome = await isAccepted(trialOf(readers[name], seed)).catch((error: unknown) => {
        throw new Error(`seed ${seed}: ${String(error)}`, { cause: error });
      });
      accepted += Number(outcome);
    }
    expect(accepted).toBeGreaterThan(0);
    expect(accepted).toBeLessThan(count);
  },
);
