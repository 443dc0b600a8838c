/** The project's Markdown, and the code in it. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { findFiles, ROOT } from "./workspace.ts";

export interface Page {
  /** From the root of the checkout. */
  readonly file: string;
  /** Without the blocks. */
  readonly prose: string;
  readonly blocks: readonly CodeBlock[];
}

export interface CodeBlock {
  /** `FILE:LINE`. */
  readonly place: string;
  readonly language: string;
  readonly text: string;
}

const BLOCK = /^```(\w*)\n(.*?)^```/gms;

export function readPage(path: string): Page {
  const file = relative(ROOT, path);
  const markdown = readFileSync(path, "utf8").replaceAll("\r\n", "\n");
  const blocks = [...markdown.matchAll(BLOCK)].map(({ 1: language, 2: text, index }) => {
    return { place: `${file}:${markdown.slice(0, index).split("\n").length}`, language, text };
  });
  return { file, prose: markdown.replace(BLOCK, ""), blocks };
}

export function readManual(): Page[] {
  const packages = readdirSync(join(ROOT, "packages")).map((name) => join("packages", name));
  const readmes = [".", "bench", ...packages].map((folder) => join(ROOT, folder, "README.md"));
  return [...readmes.filter(existsSync), ...findFiles(join(ROOT, "docs"), /\.md$/)].map(readPage);
}

export function blocksIn(pages: readonly Page[], ...languages: string[]): CodeBlock[] {
  return pages.flatMap(({ blocks }) => blocks).filter(({ language }) => languages.includes(language));
}
