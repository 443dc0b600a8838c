/** Generation ranges such as `gfx8-9`, `gfx10.3` and `gfx11+`. */
import type { Definitions } from "../load/definitions.ts";
import { Ranges } from "../load/ranges.ts";
import { chipModel } from "./chips.ts";

export type { ByRange } from "../load/ranges.ts";

const RANGE = /^gfx([\d.]+)(?:(\+)|-([\d.]+))?$/;

export function rangeModel(definitions: Definitions): Ranges {
  const { generations, generationNames } = definitions.model(chipModel);
  const versions = generationNames.map((name) => `${generations[name].version}.`);
  return new Ranges(definitions, {
    names: generationNames,
    isRange: (key) => key.startsWith("gfx"),
    bounds(range) {
      const [, from, open, to = from] = RANGE.exec(range) ?? [];
      return [
        versions.findIndex((version) => version.startsWith(`${from}.`)),
        versions.findLastIndex((version) => open || version.startsWith(`${to}.`)),
      ];
    },
  });
}
