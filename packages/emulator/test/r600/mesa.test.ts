import { readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { firstMistake, type Recording } from "./scene.ts";

// tools/checks/emulator-mesa-r600.ts records Mesa's code, and what the interpreter gives for the same GLSL.
const recordings: Recording[] = JSON.parse(
  readFileSync(new URL("../recorded/mesa-r600.json", import.meta.url), "utf8"),
);

test.each(
  recordings.flatMap((recording) =>
    recording.programs.map((stages) => [recording.name, stages[0].target, recording, stages] as const),
  ),
)("Mesa's %s for %s matches the interpreter", (_name, _target, recording, stages) =>
  expect(firstMistake(recording, stages)).toBeUndefined(),
);
