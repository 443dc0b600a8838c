/** Each feature on one chip, in turn. tools/checks/graphics-features.ts draws them all on every chip. */
import { expect, test } from "@jest/globals";
import { configurations, R600_CLASSES } from "../../tools/support/targets.ts";
import { hasFeature, problemsWith } from "./compare.ts";
import { FEATURES } from "./features/index.ts";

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
