/** Compiles a set of modules with wavesmith and with RADV. */
import { readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { estimateCost, findChip, type CostEstimate } from "@wavesmith/isa";
import type { compile, CompiledShader, CompileOptions } from "../src/index.ts";
import { findFiles } from "../tools/support/workspace.ts";
import { codeOf, compileWithRadv, type RadvShader } from "./radv.ts";

export interface Comparison {
  readonly file: string;
  /** Its path within the folder. */
  readonly name: string;
  readonly bytes: Uint8Array;
  /** With the wave size that RADV chose. */
  readonly options: CompileOptions;
  readonly ours: CompiledShader;
  readonly radv: RadvShader;
}

export interface Corpus {
  readonly target: string;
  /** The modules that both compile. */
  readonly shaders: readonly Comparison[];
  /** The names of the others, by reason. */
  readonly leftOut: ReadonlyMap<string, readonly string[]>;
}

export interface Selection {
  readonly folder: string;
  readonly filter?: RegExp;
  readonly stage?: string;
}

/** pnpm runs a script from the project's root, and says where the user was. */
export function userPath(path: string): string {
  return resolve(process.env.INIT_CWD ?? ".", path);
}

export function compileCorpus(compiler: typeof compile, selection: Selection, target: string): Corpus {
  const { folder, filter, stage } = selection;
  const files = findFiles(folder, /\.spv$/).filter((file) => filter?.test(file) ?? true);
  const shaders: Comparison[] = [];
  const leftOut = new Map<string, string[]>();
  compileWithRadv(files, target).forEach((radv, index) => {
    const file = files[index];
    const name = relative(folder, file);
    const leaveOut = (reason: string): void =>
      void leftOut.set(reason, [...(leftOut.get(reason) ?? []), name]);
    if ("error" in radv) return leaveOut(`RADV: ${radv.error}`);
    if (stage && radv.stage !== stage) return;

    const bytes = readFileSync(file);
    const options = { target, waveSize: radv.waveSize };
    try {
      shaders.push({ file, name, bytes, options, ours: compiler(bytes, options), radv });
    } catch (error) {
      leaveOut(`wavesmith: ${(error as Error).message}`);
    }
  });
  return { target, shaders, leftOut };
}

const estimates = new WeakMap<RadvShader, CostEstimate>();

/** Our cost model, applied to RADV's code. */
export function radvEstimate({ radv, ours }: Comparison): CostEstimate {
  if (!estimates.has(radv)) {
    const { waveSize, wavesPerSimd, listing = "" } = radv;
    const chip = findChip(ours.binary.target)!;
    estimates.set(radv, estimateCost(codeOf(listing), { chip, waveSize, wavesPerSimd }));
  }
  return estimates.get(radv)!;
}

export function describeCorpus({ target, shaders, leftOut }: Corpus): string {
  const reasons = [...leftOut].map(
    ([reason, names]) => `  - ${names.length} left out by ${reason} (such as ${names[0]})\n`,
  );
  return `- ${target}: ${shaders.length} modules compile with both wavesmith and RADV\n${reasons.join("")}`;
}
