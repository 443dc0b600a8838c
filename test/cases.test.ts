import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "@jest/globals";
import { runScriptFile } from "@wavesmith/amber/node";
import { configurations } from "../tools/support/targets.ts";
import { ROOT } from "../tools/support/workspace.ts";
import { cachingTools as tools } from "./tools.ts";

const scripts = ["test/cases", "examples"].flatMap((folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(".amber"))
    .map((name) => `${folder}/${name}`)
    .filter((script) => !readFileSync(join(ROOT, script), "utf8").includes("PIPELINE graphics")),
);

describe.each(configurations({ target: "ir,all", wave: "both" }))(
  "$target wave$waveSize",
  (configuration) => {
    test.each(scripts)("%s", async (script) => {
      const options = { ...configuration, tools, validate: true, seed: script.length };
      const { status, message } = await runScriptFile(join(ROOT, script), options);
      expect({ status, message }).toEqual({ status: "pass", message: "" });
    });
  },
);
