/** Every command, argument and flag must keep working in later releases. A new one is added to the snapshot. */
import { readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { createProgram } from "../src/program.ts";
import { processTerminal } from "../src/terminal.ts";

const { commands } = createProgram(processTerminal(), () => {});

test("the commands and their flags are as released", () => {
  const lines = commands.flatMap((command) => [
    `${command.name()} ${command.usage()}`,
    ...command.options
      .map(({ flags, argChoices, defaultValue }) =>
        [flags, argChoices?.join("|"), defaultValue && `= ${defaultValue}`].filter(Boolean).join(" "),
      )
      .sort()
      .map((line) => `  ${line}`),
  ]);
  expect(lines.join("\n")).toMatchSnapshot();
});

test("the manual names every command and flag", () => {
  const manual = readFileSync(new URL("../../../docs/cli.md", import.meta.url), "utf8");
  const names = commands.flatMap((command) => [
    `\`${command.name()}`,
    ...command.options.map(({ long }) => long),
  ]);
  expect(names.filter((name) => !new RegExp(`${name}(?![\\w-])`).test(manual))).toEqual([]);
});
