/** For every chip and wave size, the waves that a VGPR count leaves room for must be what Clang reports. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { CHIPS } from "@wavesmith/isa";
import { Occupancy } from "../../packages/aco/src/abi/occupancy.ts";
import { clangForGpu } from "../support/clang.ts";
import { temporaryFolder } from "../support/workspace.ts";

const VGPR_COUNTS = [8, 25, 33, 41, 49, 61, 65, 73, 85, 97, 121, 129, 169, 217, 256];

const source = join(temporaryFolder(), "kernels.c");
const kernels = VGPR_COUNTS.map(
  (count) => `__attribute__((amdgpu_kernel, amdgpu_flat_work_group_size(1, 32)))
    void uses${count}(void) { __asm__ volatile("" ::: "v${count - 1}"); }`,
);
writeFileSync(source, kernels.join("\n"));

function clangOccupancies(target: string, waveSize: 32 | 64): number[] {
  const listing = clangForGpu({ target, waveSize }, ["-O1", "-S", "-o", "-", source]);
  return [...listing.matchAll(/^; Occupancy: (\d+)/gm)].map(([, waves]) => Number(waves));
}

let passed = 0;
let failed = 0;
for (const chip of CHIPS) {
  for (const waveSize of chip.waveSizes) {
    const occupancy = new Occupancy(chip, waveSize, waveSize, 0);
    const ours = VGPR_COUNTS.map((vgprs) => occupancy.wavesPerSimd({ sgprs: 16, vgprs }));
    // LLVM has one name for Fiji and Polaris, and gives the ten waves of Fiji.
    const theirs = clangOccupancies(chip.name, waveSize).map((waves) =>
      chip.name === "gfx803" ? Math.min(waves, 8) : waves,
    );
    if (ours.join() === theirs.join()) passed++;
    else {
      failed++;
      console.log(`${chip.name} wave${waveSize}: ${ours.join(" ")}, but Clang says ${theirs.join(" ")}`);
    }
  }
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
