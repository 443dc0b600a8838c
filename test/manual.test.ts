/** Holds the Markdown to the product. tools/checks/manual.ts runs its shell commands. */
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { beforeAll, describe, expect, test } from "@jest/globals";
import { sourceTools } from "@wavesmith/compiler/node";
import { build } from "esbuild";
import { createProgram } from "../packages/cli/src/program.ts";
import { processTerminal } from "../packages/cli/src/terminal.ts";
import { file, folder, SHADER, wavesmith } from "../packages/cli/test/command.ts";
import { blocksIn, readManual } from "../tools/support/manual.ts";
import { ROOT } from "../tools/support/workspace.ts";

const pages = readManual();
const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
/** The first argument of every program, for those that read a module. */
const module = file("shader.spv", await sourceTools("wasm").compileGlsl(SHADER, { stage: "compute" }));

describe("programs", () => {
  const programs = blocksIn(pages, "js", "ts").map((block, index) => ({ ...block, name: `program${index}` }));

  // A bundle starts in a fraction of the time that loading each source file takes.
  beforeAll(async () => {
    symlinkSync(join(ROOT, "node_modules"), join(folder, "node_modules"), "junction");
    await build({
      entryPoints: programs.map(({ name, text }) => file(`${name}.ts`, text)),
      tsconfig: join(ROOT, "tsconfig.json"),
      alias: { wavesmith: join(ROOT, "src/node.ts") },
      external: Object.keys(manifest.dependencies),
      bundle: true,
      splitting: true,
      platform: "node",
      format: "esm",
      outdir: folder,
      outExtension: { ".js": ".mjs" },
    });
  });

  test("each package has one", () => {
    const hasOne = (name: string) =>
      programs.some(({ place }) => place.startsWith(join("packages", name, "/")));
    expect(readdirSync(join(ROOT, "packages")).filter((name) => !hasOne(name))).toEqual([]);
  });

  test.each(programs)("$place runs, and prints the values that its comments give", ({ name, text }) => {
    const args = [join(folder, `${name}.mjs`), module];
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });
    expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
    expect(stdout).not.toBe("");
    const promised = text.match(/(?<=^console\.log.*\/\/ )[\w.]+$/gm) ?? [];
    expect(stdout.split("\n")).toEqual(expect.arrayContaining(promised));
  });
});

describe("inputs", () => {
  const inputs = [
    ...blocksIn(pages, "asm").map((block) => ({ ...block, args: ["asm", "-"] })),
    ...blocksIn(pages, "r600").map((block) => ({ ...block, args: ["asm", "-", "-t", "cypress"] })),
    ...blocksIn(pages, "text").map((block) => ({ ...block, args: ["compile", "-", "--validate"] })),
    ...blocksIn(pages, "yaml")
      .filter(({ text }) => text.includes("budgets:"))
      .map((block) => ({ ...block, args: ["stats", module, "--budget", "-"] })),
  ];

  test.each(inputs)("$place is accepted", async ({ args, text }) => {
    expect(await wavesmith(args, text)).toMatchObject({ status: 0 });
  });
});

describe.each(pages)("$file", ({ file: page, prose }) => {
  const spans = [...prose.matchAll(/`([^`]+)`/g)].map(([, span]) => span);

  test("links lead to files and headings", () => {
    const links = [...prose.matchAll(/\]\((?!https:)([^)]+)\)/g)].map(([, link]) => link);
    expect(links.filter((link) => !leadsSomewhere(page, link))).toEqual([]);
  });

  test("the paths that it names exist", () => {
    const path =
      /(?<![\w/.@-])(?:packages|defs|tools|test|codegen|bench|docs|examples)\/[\w./-]+(?![\w./*-])/g;
    const paths = spans.flatMap((span) => span.match(path) ?? []).filter((name) => !/[A-Z]|dist/.test(name));
    expect(paths.filter((name) => !existsSync(join(ROOT, name)))).toEqual([]);
  });

  test("the commands that it names exist, with their flags", () => {
    expect(spans.filter((span) => !isKnownCommand(span.split(/\s+/)))).toEqual([]);
  });
});

function leadsSomewhere(page: string, link: string): boolean {
  const [path, anchor] = link.split("#");
  const target = join(ROOT, path === "" ? page : join(dirname(page), path));
  if (anchor === undefined) return existsSync(target);
  const headings =
    pages.find(({ file }) => file === relative(ROOT, target))?.prose.match(/(?<=^#+ ).*/gm) ?? [];
  const anchorOf = (heading: string) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  return headings.map(anchorOf).includes(anchor);
}

const { commands } = createProgram(processTerminal(), () => {});

/** Anything that is no command of the project's passes too. */
function isKnownCommand([program, name, ...rest]: string[]): boolean {
  if (name === undefined || name === "ARGS") return true;
  if (program === "pnpm") return name in manifest.scripts || ["exec", "install", "pack"].includes(name);
  if (program !== "wavesmith") return true;
  const options = commands.find((command) => command.name() === name)?.options;
  const flags = options?.flatMap(({ short, long }) => [short, long]);
  return flags !== undefined && rest.every((word) => !/^--?\w/.test(word) || flags.includes(word));
}
