/** Compiled code of the R600 family, run on the emulator. */
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "@jest/globals";
import { runScriptFile } from "@wavesmith/amber/node";
import type { CompileOptions } from "@wavesmith/compiler";
import { R600_CLASSES } from "../tools/support/targets.ts";
import { findFault } from "./random/compare.ts";
import { mixedFeatures } from "./random/features.ts";
import { generateProgram } from "./random/generate.ts";
import { dialectOf } from "./random/targets.ts";
import { cachingTools } from "./tools.ts";

const folder = fileURLToPath(new URL("cases", import.meta.url));
const cases = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
  name.endsWith(".amber"),
);
const SINES = "graphics/sine-folded-and-at-run-time.amber";
const BUFFERS = "graphics/sixteen-uniform-buffers.amber";
const PARTIAL_WORDS = "graphics/partial-last-word-in-a-draw.amber";
const LACKED: Record<string, RegExp> = {
  "broadcast-under-shrinking-mask.amber": /subgroup/,
  "divide-64.amber": /shaderInt64/,
  "float-edges.amber": /64-bit floats/,
  "interlock-in-function-and-branches.amber": /interlock/,
  "interlock-order.amber": /interlock/,
};

const run = (script: string, target: string, skipLowerings?: CompileOptions["skipLowerings"]) =>
  runScriptFile(join(folder, script), { target, skipLowerings, tools: cachingTools, validate: true });

describe.each(["cypress", "cayman"])("%s", (target) => {
  test.each(cases)("%s passes, or needs what the chip lacks", async (script) => {
    const lacked = LACKED[basename(script)];
    const wanted = lacked
      ? { status: "unsupported", message: expect.stringMatching(lacked) }
      : { status: "pass", message: "" };
    expect(await run(script, target)).toMatchObject(wanted);
  });

  test("16 uniform buffers need their lowering", async () => {
    expect(await run(BUFFERS, target, ["r600-fix-kcache-indirect"])).toMatchObject({
      status: "fail",
      message: expect.stringContaining("constant buffer 14 is chosen at run time"),
    });
  });
});

describe.each(["rv670", "rv770"])("%s", (target) => {
  test.each([SINES, BUFFERS, PARTIAL_WORDS])("%s passes", async (script) => {
    expect(await run(script, target)).toMatchObject({ status: "pass", message: "" });
  });
});

test.each(R600_CLASSES)("sines need their lowering on %s", async (target) => {
  expect(await run(SINES, target, ["r600-lower-trig"])).toMatchObject({
    status: "fail",
    message: expect.stringContaining("is not reduced"),
  });
});

// The chips that share a class with one of the four have a bug or a smaller wave. tools/random-programs.ts runs larger batches.
test.each(
  [
    ...["cypress", "cayman", "cedar"].map((name) => ["compute", name] as const),
    ...[...R600_CLASSES, "rv610"].map((name) => ["fragment", name] as const),
  ].map((pair, index) => [...pair, 100 * index] as const),
)("random %s programs keep their results on %s", (stage, name, firstSeed) => {
  const target = { name, waveSize: 64 } as const;
  for (let seed = firstSeed; seed < firstSeed + 2; seed++) {
    const program = generateProgram(seed, mixedFeatures(seed), dialectOf(target, stage));
    expect([seed, findFault(program, target)]).toEqual([seed, undefined]);
  }
});
