/** The handlers that the `read` column of defs/spirv names. One that is missing here is a type error. */
import { HANDLER_NAMES } from "../generated/instructions.ts";
import type { Reader } from "../reader.ts";
import * as arithmetic from "./arithmetic.ts";
import * as atomics from "./atomics.ts";
import * as composites from "./composites.ts";
import * as constants from "./constants.ts";
import * as control from "./control.ts";
import * as geometry from "./geometry.ts";
import * as images from "./images.ts";
import * as matrices from "./matrices.ts";
import * as memory from "./memory.ts";
import * as subgroups from "./subgroups.ts";
import * as types from "./types.ts";
import { variable } from "./variables.ts";

type Handler = (r: Reader) => void;

const BY_NAME: Record<(typeof HANDLER_NAMES)[number], Handler> = {
  ...arithmetic,
  ...atomics,
  ...composites,
  ...constants,
  ...control,
  ...geometry,
  ...images,
  ...matrices,
  ...memory,
  ...subgroups,
  ...types,
  variable,
};

export const HANDLERS: readonly Handler[] = HANDLER_NAMES.map((name) => BY_NAME[name]);
