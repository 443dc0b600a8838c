/**
 * Expands `#include` before glslang sees the text, since its WebAssembly build cannot, and so that every build
 * reads files alike. Conditions stay for glslang to judge, so an include that fails becomes an `#error`.
 */
import type { SourceText } from "../analysis/types.ts";
import { checkInputSize } from "../source.ts";
import type { IncludeFinder } from "../tools.ts";
import type { FileNames } from "./file-names.ts";

const DIRECTIVE = /^\s*#\s*(\w+)\s*(.*)/;
const HEADER_NAME = /^(?:"([^"]+)"|<([^>]+)>)/;
const COMMENT_OR_STRING = /\/\*[^]*?(\*\/|$)|\/\/(?:.*\\\n)*.*|"[^"\n]*"/g;
const PRAGMA_ONCE = /^[ \t]*#[ \t]*pragma[ \t]+once\b/m;
const GUARD_OPENING = /^\s*#\s*(?:ifndef\s+|if\s*!\s*defined[\s(]*)(\w+)[ \t)]*\n\s*#\s*define\s+\1\b/;
const MAX_DEPTH = 64;

/** Each comment becomes blanks, so that all else stays on its line. */
export function withoutComments(text: string): string {
  return text.replace(COMMENT_OR_STRING, (match, closing: string | undefined, offset: number) => {
    // A comment that never ends stays, for glslang to report.
    if (match.startsWith('"') || closing === "") return match;
    const blanks = match.replace(/.+/g, " ");
    if (closing === undefined || !match.includes("\n")) return blanks;
    // The line breaks in a block comment do not end a directive.
    const before = text.slice(text.lastIndexOf("\n", offset) + 1, offset);
    return DIRECTIVE.test(before) || match.includes("\\\n") ? blanks.replaceAll("\n", "\\\n") : blanks;
  });
}

export class IncludeExpander {
  /** What each failed include should say, should glslang reach its `#error`. */
  readonly failures = new Map<string, string>();
  private readonly find: IncludeFinder;
  private readonly names: FileNames;
  private readonly lines: string[] = [];
  private size = 0;
  /** The included files that are open, the innermost first. */
  private readonly open: string[] = [];
  /** For each open conditional, the guarded files that it has surely included. Leaving those out keeps the text small. */
  private readonly included = [new Set<string>()];
  /** The one file that defines or undefines each macro, or undefined if several do. */
  private readonly macroOwners = new Map<string, string | undefined>();
  private readonly onceMacros = new Map<string, string>();

  constructor(find: IncludeFinder, names: FileNames, predefined: readonly string[]) {
    this.find = find;
    this.names = names;
    for (const macro of predefined) this.macroOwners.set(macro, undefined);
  }

  /** `text` has no comments, and starts at `firstLine` of its file. */
  expand(main: SourceText, firstLine: number): string {
    this.addFile(main, firstLine, false);
    return this.lines.join("\n");
  }

  private addFile({ file, text }: SourceText, firstLine: number, isGuarded: boolean): void {
    checkInputSize((this.size += text.length), file);
    const outerDepth = this.included.length;
    let guardsToSkip = Number(isGuarded);
    let hasIncluded = false;
    let needsLine = true;
    for (const [index, line] of text.split("\n").entries()) {
      if (needsLine && !this.lines.at(-1)?.endsWith("\\")) {
        this.lines.push(this.names.lineDirective(file, firstLine + index));
        needsLine = false;
      }
      const [, directive = "", rest] = DIRECTIVE.exec(line) ?? [];
      if (directive === "include") this.include(rest);
      else this.lines.push(line);
      hasIncluded ||= directive === "include";
      // A branch that is not taken hides its `#line` directives, so the next one must say where it is.
      needsLine ||= hasIncluded && /^(include|else|elif|endif)$/.test(directive);

      if (directive.startsWith("if") && guardsToSkip-- <= 0) this.included.push(new Set());
      else if (directive.startsWith("el") && this.included.length > outerDepth) this.included.at(-1)!.clear();
      else if (directive === "endif" && this.included.length > outerDepth) this.included.pop();
      else if (directive === "define" || directive === "undef") this.noteMacro(/^\w*/.exec(rest)![0], file);
    }
    this.lines.push("");
  }

  private noteMacro(macro: string, file: string): void {
    const isShared = this.macroOwners.has(macro) && this.macroOwners.get(macro) !== file;
    this.macroOwners.set(macro, isShared ? undefined : file);
  }

  private include(argument: string): void {
    const [, quoted, bracketed] = HEADER_NAME.exec(argument) ?? [];
    const name = quoted ?? bracketed;
    if (name === undefined) return this.fail("#include needs a file's name in quotes");
    const found = this.find(name, this.open);
    if (!found) return this.fail(`cannot find the included file "${name}"; -I adds a folder to search`);

    const { file } = found;
    const text = withoutComments(found.text);
    const isOnce = PRAGMA_ONCE.test(text);
    const guard = guardOf(text);
    const hasOwnGuard =
      guard !== undefined && (!this.macroOwners.has(guard) || this.macroOwners.get(guard) === file);
    if ((isOnce || hasOwnGuard) && this.included.some((files) => files.has(file))) return;
    if (this.open.length >= MAX_DEPTH) return this.fail(`includes nest past the limit of ${MAX_DEPTH}`);
    if (this.open.filter((other) => other === file).length > 1) return this.fail(`"${name}" includes itself`);

    this.included.at(-1)!.add(file);
    this.open.unshift(file);
    if (isOnce) this.addOnce(file, text.replace(PRAGMA_ONCE, ""));
    else this.addFile({ file, text }, 1, hasOwnGuard);
    this.open.shift();
  }

  /** glslang does not know `#pragma once`, so the file gets a guard. */
  private addOnce(file: string, text: string): void {
    const macro = this.onceMacros.get(file) ?? `WAVESMITH_ONCE_${this.onceMacros.size}`;
    this.onceMacros.set(file, macro);
    this.lines.push(`#ifndef ${macro}`, `#define ${macro}`);
    this.addFile({ file, text }, 1, false);
    this.lines.push("#endif");
  }

  private fail(message: string): void {
    const token = `WAVESMITH_INCLUDE_${this.failures.size}`;
    this.failures.set(token, message);
    this.lines.push(`#error ${token}`);
  }
}

/** The macro of an include guard that surrounds the whole text, and that the text never undefines. */
function guardOf(text: string): string | undefined {
  const macro = GUARD_OPENING.exec(text)?.[1];
  if (macro === undefined) return undefined;
  const lines = text.trim().split("\n");
  let depth = 0;
  for (const [index, line] of lines.entries()) {
    const [, directive = "", rest] = DIRECTIVE.exec(line) ?? [];
    if ((directive.startsWith("el") && depth === 1) || (directive === "undef" && rest.trim() === macro))
      return undefined;
    if (directive.startsWith("if")) depth++;
    if (directive === "endif" && --depth === 0) return index === lines.length - 1 ? macro : undefined;
  }
  return undefined;
}
