import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "@jest/globals";
import { runScript } from "@wavesmith/amber";
import { folderHost, runScriptFile } from "@wavesmith/amber/node";
import { configurations } from "../tools/support/targets.ts";
import { cachingTools as tools } from "./tools.ts";

const root = fileURLToPath(new URL("..", import.meta.url));
const scripts = ["test/cases", "examples"].flatMap((folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith(".amber"))
    .map((name) => `${folder}/${name}`),
);

describe.each(configurations({ target: "ir,all", wave: "both" }))(
  "$target wave$waveSize",
  (configuration) => {
    test.each(scripts)("%s", async (script) => {
      const options = { ...configuration, tools, validate: true, seed: script.length };
      const { status, message } = await runScriptFile(join(root, script), options);
      expect({ status, message }).toEqual({ status: "pass", message: "" });
    });
  },
);

describe.each([32, 64] as const)("graphics on ir wave%i", (waveSize) => {
  const folder = join(root, "test/cases/graphics");
  const read = (name: string) => readFileSync(join(folder, name), "utf8");
  const options = { target: "ir", waveSize, validate: true, host: folderHost(folder, tools) };
  const seeds = Array.from({ length: 10 }, (_, seed) => seed);

  test.each(readdirSync(folder))("%s passes under ten seeds", async (name) => {
    for (const seed of seeds) {
      const { status, message } = await runScript(read(name), { ...options, seed });
      expect({ seed, status, message }).toEqual({ seed, status: "pass", message: "" });
    }
  });

  test("interlock-order.amber fails without its begin and end calls", async () => {
    const unordered = read("interlock-order.amber").replace(/(begin|end)InvocationInterlockARB\(\);/g, "");
    for (const seed of seeds) {
      expect(await runScript(unordered, { ...options, seed })).toMatchObject({
        status: "fail",
        message: expect.stringContaining("as in want"),
      });
    }
  });
});
