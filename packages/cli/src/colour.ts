import { styleText } from "node:util";
import { STANDARD_STREAM, type OutputOptions } from "./files.ts";
import type { Terminal } from "./terminal.ts";

export type Style = Extract<Parameters<typeof styleText>[0], string>;
export type Paint = (style: Style, text: string) => string;

const NO_COLOUR: Paint = (_, text) => text;
const COLOUR: Paint = (style, text) => styleText(style, text, { validateStream: false });

/** Results have colour only when they go to a screen that shows it. */
export function resultPaint({ output = STANDARD_STREAM }: OutputOptions, terminal: Terminal): Paint {
  return output === STANDARD_STREAM && terminal.hasColours?.("results") ? COLOUR : NO_COLOUR;
}

export function messagePaint(terminal: Terminal): Paint {
  return terminal.hasColours?.("messages") ? COLOUR : NO_COLOUR;
}
