/**
 * Each file fixtures/PASS/NAME.ir is an input, then the line `# expected:` and the output, or `# expected: unchanged`.
 * Comments in the input may say `# options: key=value,...`, `# target: key=value,...` and `# not run: REASON`.
 * `UPDATE_FIXTURES=TEXT` rewrites the expectation of each file whose PASS/NAME holds that text, or of `all`.
 */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import { observeShader } from "@wavesmith/emulator";
import { parseShader, printShader } from "@wavesmith/ir";
import { parsePass, parseTargetOptions, runPasses } from "@wavesmith/passes";

const FOLDER = new URL("fixtures/", import.meta.url);
const MARK = "# expected:";
const UPDATE = process.env.UPDATE_FIXTURES;

function directive(input: string, name: string) {
  return new RegExp(`^# ${name}: (.*)$`, "m").exec(input)?.[1];
}

function check(passName: string, fileName: string) {
  const file = new URL(`${passName}/${fileName}`, FOLDER);
  const text = readFileSync(file, "utf8").replaceAll("\r\n", "\n");
  const [input] = text.split(MARK);
  const target = parseTargetOptions(directive(input, "target") ?? "");
  const pass = parsePass(`${passName}:${directive(input, "options") ?? ""}`, target);

  const shader = parseShader(input);
  const before = printShader(shader);
  const changed = runPasses(shader, [pass], { validate: true });
  const after = printShader(shader);
  expect({ changed }).toEqual({ changed: after !== before });
  if (changed && !directive(input, "not run")) {
    const original = parseShader(input);
    const { waveSize } = target as { waveSize: 32 | 64 };
    const wanted = observeShader(original, { waveSize });
    expect(observeShader(shader, { original, waveSize })).toEqual(wanted);
    const effects = [wanted.memory, wanted.outputs, wanted.launches, wanted.discarded];
    expect(effects.flatMap(Object.keys)).not.toEqual([]);
  }

  const actual = `${input.trimEnd()}\n\n${MARK}${changed ? `\n${after}` : " unchanged\n"}`;
  if (UPDATE && (UPDATE === "all" || `${passName}/${fileName}`.includes(UPDATE))) writeFileSync(file, actual);
  else expect(actual).toBe(text);
}

describe.each(readdirSync(FOLDER))("%s", (passName) => {
  test.each(readdirSync(new URL(`${passName}/`, FOLDER)))("%s", (fileName) => check(passName, fileName));
});
