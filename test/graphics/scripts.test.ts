import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { runScript } from "@wavesmith/amber";
import { folderHost, runScriptFile } from "@wavesmith/amber/node";
import { configurations, type Configuration } from "../../tools/support/targets.ts";
import { ROOT } from "../../tools/support/workspace.ts";
import { cachingTools as tools } from "../tools.ts";

const folder = join(ROOT, "test/cases/graphics");
const read = (name: string) => readFileSync(join(folder, name), "utf8");

async function outcome(script: string, configuration: Configuration, seed: number) {
  const { status, message } = await runScript(script, {
    ...configuration,
    seed,
    host: folderHost(folder, tools),
  });
  return `${status} ${message}`.trim();
}

test.each(readdirSync(folder))("%s passes wherever its features are", async (name) => {
  for (const [seed, configuration] of configurations({ target: "ir,all", wave: "both" }).entries()) {
    const lacksInterlock = name.startsWith("interlock") && /^gfx[678]/.test(configuration.target);
    const wanted = lacksInterlock
      ? /^unsupported .* lacks the extension VK_EXT_fragment_shader_interlock$/
      : /^pass$/;
    expect([configuration, await outcome(read(name), configuration, seed)]).toEqual([
      configuration,
      expect.stringMatching(wanted),
    ]);
  }
});

describe.each(configurations({ target: "ir,gfx900,gfx1030,gfx1100", wave: "64" }))(
  "interlock on $target",
  (configuration) => {
    const script = read("interlock-order.amber");

    test("fails without its begin and end calls, under ten seeds", async () => {
      const unordered = script.replace(/(begin|end)InvocationInterlockARB\(\);/g, "");
      for (let seed = 0; seed < 10; seed++)
        expect(await outcome(unordered, configuration, seed)).toMatch(/^fail .*as in want/);
    });

    test("holds through enough layers to wrap the wave id", async () => {
      const layers = 1100;
      let first = 0;
      for (let layer = 1; layer <= layers; layer++) first = (Math.imul(first, 3) + layer) >>> 0;
      const deep = script
        .replace("FRAMEBUFFER_SIZE 16 16", "FRAMEBUFFER_SIZE 1 1")
        .replace("INSTANCE_COUNT 9", `INSTANCE_COUNT ${layers}`)
        .replace("EQ_BUFFER want", `IDX 0 EQ ${first}`);
      expect(await outcome(deep, configuration, 0)).toBe("pass");
    });
  },
);

test.each([
  ["lit-scene", "gfx1030"],
  ["transparency", "gfx900"],
])(
  "examples/%s.amber passes on %s",
  async (name, target) => {
    const { status, message } = await runScriptFile(join(ROOT, `examples/${name}.amber`), { target, tools });
    expect({ status, message }).toEqual({ status: "pass", message: "" });
  },
  60_000,
);
