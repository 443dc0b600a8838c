/** Gets RADV's machine code for a shader. */
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Shape } from "../../../packages/emulator/test/harness.ts";
import { ROOT, run, temporaryFolder } from "../../support/workspace.ts";

const PEER = join(ROOT, "bench/radv-peer");

/** RADV prints no machine code for GFX6 and GFX7. */
export const RADV_TARGETS = [
  ...["gfx803", "gfx900"].map((target) => [target, 64] as const),
  ...["gfx1010", "gfx1030", "gfx1100"].flatMap((target) => [[target, 32] as const, [target, 64] as const]),
];

export interface RadvShader {
  readonly code: Uint8Array;
  readonly shape: Shape;
}

const folder = temporaryFolder();

/** Returns the path of the SPIR-V module. */
export function compileGlsl(name: string, source: string, stage = "comp"): string {
  const path = join(folder, name);
  writeFileSync(`${path}.${stage}`, source);
  const flags = ["-V", "--quiet", "--target-env", "vulkan1.3"];
  run("glslangValidator", [...flags, `${path}.${stage}`, "-o", `${path}.spv`]);
  return `${path}.spv`;
}

export function compileWithRadv(path: string, target: string, waveSize: 32 | 64): RadvShader {
  const peer = (extra: Record<string, string>): string => {
    const env = { ...process.env, PEER_WAVE: String(waveSize), PEER_ROUNDS: "1", ...extra };
    return execFileSync(PEER, [target, path], { encoding: "utf8", env });
  };
  const listing = peer({ PEER_ASM: "1" });
  const hex = [...listing.matchAll(/;((?: [0-9a-f]{8})+)$/gm)].flatMap(([, words]) =>
    words.trim().split(" "),
  );
  const { vgprs, waveSize: chosen } = JSON.parse(peer({})) as { vgprs: number; waveSize: number };
  if (chosen !== waveSize) throw new Error(`RADV chose wave${chosen} instead of wave${waveSize}`);

  const sharedVgprs = target.startsWith("gfx10") && waveSize === 64 ? 8 : 0;
  const layout = { addressHigh: target === "gfx803" ? 0 : 0xffff8000 };
  return {
    code: new Uint8Array(Uint32Array.from(hex, (word) => parseInt(word, 16)).buffer),
    shape: { target, waveSize, vgprs, sharedVgprs, layout },
  };
}
