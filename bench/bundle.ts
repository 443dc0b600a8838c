/** The benchmark measures what users install: the bundle, not the source. */
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Library from "../src/node.ts";
import { ROOT } from "../tools/support/workspace.ts";

export const COMMAND = join(ROOT, "dist/cli.js");
export const wavesmith: typeof Library = await import(pathToFileURL(join(ROOT, "dist/node.js")).href);

/** A line of the report: our figure, the peer's, and the first divided by the second. */
export interface Figure {
  readonly measure: string;
  readonly ours?: number;
  readonly peer?: { readonly name: string; readonly value?: number };
  readonly ratio?: number;
}

export function compared(measure: string, ours: number, name: string, value: number): Figure {
  return { measure, ours, peer: { name, value }, ratio: value === 0 ? undefined : ours / value };
}
