/** What vertex and fragment shaders can do, a feature at a time. `feature.ts` declares what they use. */
import type { Feature } from "../feature.ts";
import { HELPERS } from "./helpers.ts";
import { INPUTS } from "./inputs.ts";
import { INTERLOCKS } from "./interlocks.ts";
import { OUTPUTS } from "./outputs.ts";
import { TEXTURES } from "./textures.ts";
import { VERTEX } from "./vertex.ts";

export const FEATURES: readonly Feature[] = [
  ...VERTEX,
  ...INPUTS,
  ...OUTPUTS,
  ...TEXTURES,
  ...HELPERS,
  ...INTERLOCKS,
];
