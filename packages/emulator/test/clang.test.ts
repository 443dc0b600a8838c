import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { isPadding, isWait, runKernel, without } from "./clang.ts";
import { faultOf } from "./harness.ts";

// tools/checks/emulator-clang.ts records Clang's code, and the hash of what the same C gives on the host.
const kernels = JSON.parse(readFileSync(new URL("recorded/clang.json", import.meta.url), "utf8"));

test.each(kernels)(
  "Clang's $name for $target wave$waveSize matches the host, and needs its waits",
  (kernel) => {
    expect(createHash("sha256").update(runKernel(kernel)).digest("hex")).toBe(kernel.sha256);
    expect(faultOf(() => runKernel(kernel, without(kernel, isWait)))?.kind).toBe("missing-wait");
  },
);

test.each(kernels.filter(({ needsPadding }) => needsPadding))(
  "Clang's $name for $target wave$waveSize needs its NOPs",
  (kernel) => {
    expect(faultOf(() => runKernel(kernel, without(kernel, isPadding)))?.kind).toBe("hazard");
  },
);
