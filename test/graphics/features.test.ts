/** Each feature on one chip, in turn. tools/checks/graphics-features.ts draws them all on every chip. */
import { expect, test } from "@jest/globals";
import { compile } from "@wavesmith/compiler";
import { R600GraphicsEngine } from "@wavesmith/emulator/r600";
import { configurations, R600_CLASSES } from "../../tools/support/targets.ts";
import { hasFeature, problemsWith } from "./compare.ts";
import { translate } from "./feature.ts";
import { FEATURES } from "./features/index.ts";
import { drawFeature } from "./scene.ts";

const chips = configurations({ target: "all", wave: "both" });
const cases = FEATURES.filter(({ needsNewGlslang }) => !needsNewGlslang).map((feature, index) => {
  const able = chips.filter((chip) => hasFeature(chip, feature));
  return { feature, chip: able[index % able.length] };
});

test.each(cases)("$feature.name on $chip.target", async ({ feature, chip }) => {
  expect(await problemsWith(feature, [chip])).toEqual([]);
});

test.each(
  FEATURES.filter(({ name }) =>
    /wholly discarded|non-uniform textures|early tests that|of points/.test(name),
  ),
)("$name on each class of the R600 family", async (feature) => {
  expect(await problemsWith(feature, configurations({ target: R600_CLASSES.join(), wave: "64" }))).toEqual(
    [],
  );
});

test("on R600, a primitive id that the vertex shader does not export reads as zero", async () => {
  const feature = { name: "primitive ids", fragment: "colour = vec4(gl_PrimitiveID);" };
  const modules = await translate(feature);
  const drawn = (fragment: Uint8Array, exportPrimitiveId: boolean) => {
    const vertex = compile(modules.vertex, { target: "cypress", pipeline: { exportPrimitiveId } });
    return drawFeature(
      feature,
      new R600GraphicsEngine(vertex.binary, compile(fragment, { target: "cypress" }).binary),
    );
  };
  const zeros = await translate({ ...feature, fragment: "colour = vec4(0);" });
  expect(drawn(modules.fragment, false)).toEqual(drawn(zeros.fragment, false));
  expect(drawn(modules.fragment, true)).not.toEqual(drawn(zeros.fragment, false));
});
