/** What RADV makes of a module. Its code and figures are cached outside the project; its times never are. */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { findChip, Generation } from "@wavesmith/isa";
import writeFileAtomic from "write-file-atomic";
import type { ShaderStats } from "../src/index.ts";
import { ROOT, run } from "../tools/support/workspace.ts";
import { sum } from "./timing.ts";

const PEER = join(ROOT, "bench/radv-peer");
const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "wavesmith/radv");

type Counted = "instructions" | "vgprs" | "sgprs" | "wavesPerSimd" | "spilledVgprs" | "spilledSgprs";

export interface RadvShader extends Pick<ShaderStats, Counted | "waveSize" | "copies"> {
  readonly stage: string;
  readonly latency: number;
  readonly inverseThroughput: number;
  /** With each instruction's words in a comment. RADV prints none before GFX8. */
  readonly listing?: string;
}

export type RadvResult = RadvShader | { readonly error: string };

/** A result for each file, in order. */
export function compileWithRadv(files: readonly string[], target: string): RadvResult[] {
  const peer = createHash("sha256")
    .update(run("dpkg-query", ["--show", "mesa-vulkan-drivers"]))
    .update(readFileSync(PEER))
    .update(readFileSync(`${PEER}.cpp`))
    .update(target);
  const entries = files.map((file) => ({
    file,
    path: join(CACHE, peer.copy().update(readFileSync(file)).digest("hex")),
  }));

  const missing = entries.filter(({ path }) => !existsSync(path));
  mkdirSync(CACHE, { recursive: true });
  const missingFiles = missing.map(({ file }) => file);
  compileAfresh(missingFiles, target).forEach((result, index) => {
    writeFileAtomic.sync(missing[index].path, JSON.stringify(result), { fsync: false });
  });
  return entries.map(({ path }) => JSON.parse(readFileSync(path, "utf8")));
}

/** The sum of each module's best of three compiles, in milliseconds. */
export function timeRadv(files: readonly string[], target: string): number {
  const results = parseLines<{ compileMs: number }>(runPeer(files, target, { PEER_ROUNDS: "3" }));
  return sum(results.map(({ compileMs }) => compileMs));
}

/** The machine code that a listing shows. */
export function codeOf(listing: string): Uint8Array {
  const words: number[] = [];
  let last: number[] = [];
  for (const [, hex, repeats] of listing.matchAll(/;((?: [0-9a-f]{8})+)$|then repeated (\d+) times/gm)) {
    if (hex) last = hex.match(/\w+/g)!.map((word) => parseInt(word, 16));
    for (let count = Number(repeats ?? 1); count > 0; count--) words.push(...last);
  }
  return new Uint8Array(Uint32Array.from(words).buffer);
}

function compileAfresh(files: readonly string[], target: string): RadvResult[] {
  if (files.length === 0) return [];
  const results = parseLines<RadvResult>(runPeer(files, target, { PEER_ROUNDS: "0" }));
  const accepted = files.filter((_, index) => !("error" in results[index]));
  if (findChip(target)!.generation < Generation.gfx8 || accepted.length === 0) return results;

  const listings = runPeer(accepted, target, { PEER_ASM: "1" }).split(/^(?=BB0:)/m);
  if (listings.length !== accepted.length)
    throw new Error(`RADV printed ${listings.length} listings for ${accepted.length} modules`);
  return results.map((result) => ("error" in result ? result : { ...result, listing: listings.shift() }));
}

function runPeer(files: readonly string[], target: string, settings: Record<string, string>): string {
  // Only the settings given here apply, so that the cache holds what its key says.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(PEER|RADV|ACO)_/.test(name));
  const env = { ...Object.fromEntries(inherited), ...settings };
  return execFileSync(PEER, [target, ...files], { env, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 30 });
}

function parseLines<Row>(text: string): Row[] {
  const lines = text.trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}
