/** Shows an error with the line that it is about, and a caret under the place. */
import { CompileError, decodeText, describeError } from "@wavesmith/compiler";
import { readTextIfThere } from "@wavesmith/compiler/node";
import { messagePaint } from "./colour.ts";
import { displayName, pipedInput, STANDARD_STREAM } from "./files.ts";
import { withWrittenIds } from "./spirv-ids.ts";
import { printable } from "./table.ts";
import type { Terminal } from "./terminal.ts";

export interface Excerpt {
  readonly line: number;
  readonly text: string;
  /** What to mark in `text`. */
  readonly start: number;
  readonly length: number;
}

/** The characters shown on each side of the place. */
const CONTEXT = 100;

export function reportError(thrown: unknown, subject: string, terminal: Terminal): void {
  const piped = pipedInput(terminal);
  const error = inAssemblyTerms(thrown, subject, piped);
  reportMessage(describeError(error, subject), excerptOf(error, piped), terminal);
}

/** If `file` is SPIR-V assembly, the error with its ids as they are written there. */
export function inAssemblyTerms(error: unknown, file: string, piped: Uint8Array | undefined): unknown {
  if (!(error instanceof CompileError) || !error.message.includes("%")) return error;
  const text = textOf(file, piped);
  return text === undefined ? error : withWrittenIds(error, file, text);
}

/** Among several targets, a message says which one it is about. */
export function namingTarget(message: string, target: string): string {
  return message.includes(target) ? message : `${message} (for ${target})`;
}

export function reportMessage(message: string, excerpt: Excerpt | undefined, terminal: Terminal): void {
  const paint = messagePaint(terminal);
  const lines = message.split("\n").map((line) => paint("bold", printable(line)));
  if (excerpt) {
    const number = String(excerpt.line).padStart(5);
    const indent = printable(excerpt.text.slice(0, excerpt.start)).length;
    const caret = paint("red", "^".padEnd(excerpt.length, "~"));
    lines.push(`${number} | ${printable(excerpt.text)}`);
    lines.push(`${" ".repeat(number.length)} | ${" ".repeat(indent)}${caret}`);
  }
  terminal.report(lines.join("\n"));
}

/** `piped` is standard input, if it has been read. */
export function excerptOf(error: unknown, piped: Uint8Array | undefined): Excerpt | undefined {
  if (!(error instanceof CompileError) || !error.position?.line) return undefined;
  const { file, line, column } = error.position;
  const text = textOf(file, piped)?.split("\n")[line - 1]?.trimEnd();
  if (!text) return undefined;
  const [start, length] = column > 0 ? wordAt(text, column - 1) : findCulprit(text, error.message);
  const first = Math.max(0, start - CONTEXT);
  return {
    line,
    text: text.slice(first, start + CONTEXT),
    start: start - first,
    length: Math.min(length, CONTEXT),
  };
}

function textOf(file: string, piped: Uint8Array | undefined): string | undefined {
  try {
    return piped && file === displayName(STANDARD_STREAM) ? decodeText(piped) : readTextIfThere(file);
  } catch (error) {
    // The place may be in SPIR-V, or in a file that cannot be read; the message then stands alone.
    if (error instanceof CompileError) return undefined;
    throw error;
  }
}

function wordAt(text: string, index: number): [start: number, length: number] {
  return [Math.min(index, text.length), /^[\w%@.]*/.exec(text.slice(index))![0].length];
}

/** glslang gives no column, but it quotes the token at fault. Failing that, the whole line is marked. */
function findCulprit(text: string, message: string): [start: number, length: number] {
  const token = /^'(.+?)' :/.exec(message)?.[1];
  const places = [...text.matchAll(/\w+|[^\w\s();,[\]{}]+|\S/g)].filter(([word]) => word === token);
  if (places.length === 1 || (places.length > 0 && /^\w/.test(places[0][0]))) {
    return [places[0].index, places[0][0].length];
  }
  const start = text.search(/\S/);
  return [start, text.length - start];
}
