// A shader's unit test. With jest and wavesmith installed, in a package of "type": "module":
//   NODE_OPTIONS=--experimental-vm-modules npx jest
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "@jest/globals";
import { compileGlsl, runScript } from "wavesmith";

const file = fileURLToPath(new URL("tonemap.comp", import.meta.url));

test.each(["gfx900", "gfx1100"])("maps every luminance into 0 to 1 on %s", async (target) => {
  const inputs = [-2, 0, 0.25, 1, 3, 1000];
  const wanted = inputs.map((value) => (value < 0 ? 0 : value / (1 + value)));
  const script = `#!amber
    SHADER compute tonemap GLSL FILE tonemap.comp
    BUFFER pixels DATA_TYPE float DATA ${inputs.join(" ")} END
    PIPELINE compute pipeline
      ATTACH tonemap
      BIND BUFFER pixels AS storage DESCRIPTOR_SET 0 BINDING 0
    END
    RUN pipeline 1 1 1
    EXPECT pixels IDX 0 TOLERANCE 0.00001 EQ ${wanted.join(" ")}`;
  expect(await runScript(script, { file, target })).toMatchObject({ status: "pass", message: "" });
});

test("stays cheap", async () => {
  const { stats } = await compileGlsl(readFileSync(file, "utf8"), { file, target: "gfx1030" });
  expect(stats.vgprs).toBeLessThanOrEqual(16);
  expect(stats.scratchBytes).toBe(0);
});
