/** Mesa's r600 compiler, through bench/r600-peer: its figures and its machine code. */
import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findFiles, isMissingProgram, ROOT, run, temporaryFolder } from "./workspace.ts";

export type MesaChip = "rv670" | "rv770" | "cypress" | "cayman";
export const MESA_CHIPS: readonly MesaChip[] = ["rv670", "rv770", "cypress", "cayman"];

/** OpenGL GLSL for a pair of stages or for a compute shader. */
export type MesaSources = { readonly vert: string; readonly frag: string } | { readonly comp: string };

export interface MesaShader {
  readonly stage: "vert" | "frag" | "comp";
  readonly code: Uint8Array;
  /** Mesa's own disassembly. */
  readonly listing: string;
  /** Its inputs and outputs, as lines of C that fill in the driver's structure. */
  readonly description: string;
  readonly gprs: number;
  readonly aluGroups: number;
  readonly stackSize: number;
}

/** Mesa, or SPIRV-Cross before it, does not take the shader. */
export class MesaRejection extends Error {}

interface PeerRow {
  readonly stage: MesaShader["stage"];
  readonly dwords: number;
  readonly gprs: number;
  readonly alu_groups: number;
  readonly stack: number;
  readonly link_ms: number;
}

const DUMPED_STAGES = { vert: "VERTEX", frag: "FRAGMENT", comp: "COMPUTE" };
const LISTING_LINE = /^ ?(\d{4,})((?: [\dA-F]{8})+)/gm;
/** Some shaders make Mesa loop for ever. */
const TIME_LIMIT = 30_000;
const VARYINGS = 32;

let folder: string | undefined;

/** One result for each stage, the vertex shader first. Throws a `MesaRejection`. */
export function compileWithMesa(chip: MesaChip, sources: MesaSources): MesaShader[] {
  const { rows, log } = runPeer(chip, sources, "vs,ps,cs");
  const dumps = log.split(/^(?=shader: MESA_SHADER_)/m).filter((dump) => /^name: GLSL/m.test(dump));
  return rows.map(({ stage, dwords, gprs, alu_groups, stack }) => {
    const dump = dumps.findLast((dump) => dump.startsWith(`shader: MESA_SHADER_${DUMPED_STAGES[stage]}`))!;
    const listing = /^bytecode [^]*?^-+$/m.exec(dump)![0];
    const words = new Uint32Array(dwords);
    for (const [, offset, line] of listing.matchAll(LISTING_LINE)) {
      const values = line.trim().split(" ");
      words.set(
        values.map((word) => parseInt(word, 16)),
        Number(offset),
      );
    }
    return {
      stage,
      code: new Uint8Array(words.buffer),
      listing,
      description:
        dump
          .slice(dump.indexOf(listing))
          .match(/^ {2}shader->.*\n/gm)
          ?.join("") ?? "",
      gprs,
      aluGroups: alu_groups,
      stackSize: stack,
    };
  });
}

/** Milliseconds from parsed GLSL to machine code, for all the stages. */
export function timeMesa(chip: MesaChip, sources: MesaSources): number {
  return runPeer(chip, sources, "").rows[0].link_ms;
}

function runPeer(chip: MesaChip, sources: MesaSources, debug: string): { rows: PeerRow[]; log: string } {
  const files = Object.entries(sources).map(([stage, text]) => {
    const file = join((folder ??= temporaryFolder()), `shader.${stage}`);
    writeFileSync(file, text);
    return file;
  });
  const { status, stdout, stderr, error } = spawnSync(join(ROOT, "bench/r600-peer"), [chip, ...files], {
    encoding: "utf8",
    env: { ...process.env, R600_DEBUG: debug },
    maxBuffer: 2 ** 30,
    timeout: TIME_LIMIT,
  });
  if (error) throw error;
  const reason = /^r600-peer: .*/m.exec(stderr)?.[0] ?? stderr.slice(-300);
  // Status 1 is a refusal, and no status is a crash within Mesa.
  if (status === 1 || status === null) throw new MesaRejection(reason);
  if (status !== 0) throw new Error(`${reason}\nHas tools/install-peers been run?`);
  const lines = stdout.trim().split("\n");
  return { rows: lines.map((line) => JSON.parse(line) as PeerRow), log: stderr };
}

/** Each `STEM` for which the folder has both `STEM.vert.spv` and `STEM.frag.spv`. */
export function findPairs(root: string): string[] {
  const stems = findFiles(root, /\.vert\.spv$/).map((file) => file.slice(0, -".vert.spv".length));
  return stems.filter((stem) => existsSync(`${stem}.frag.spv`));
}

/** The modules `STEM.vert.spv` and `STEM.frag.spv` as GLSL that the chip's driver takes. Throws a `MesaRejection`. */
export function pairAsGlsl(chip: MesaChip, stem: string): MesaSources {
  const version = chip.startsWith("rv") ? "330" : "450";
  return { vert: toGlsl(stem, "vert", version), frag: toGlsl(stem, "frag", version) };
}

function toGlsl(stem: string, stage: "vert" | "frag", version: string): string {
  const module = `${stem}.${stage}.spv`;
  const flags = ["--version", version, "--no-es", "--glsl-emit-push-constant-as-ubo"];
  // Without locations GL matches varyings by name, so they are named after their locations.
  for (let location = 0; version === "330" && location < VARYINGS; location++) {
    flags.push(
      "--rename-interface-variable",
      stage === "vert" ? "out" : "in",
      `${location}`,
      `varying${location}`,
    );
  }
  let text = spirvCross(module, flags);

  // Vulkan lets two stages give one name to different resources; GL does not.
  type Resources = Partial<Record<"textures" | "images", { name: string }[]>>;
  const { textures = [], images = [] } = JSON.parse(spirvCross(module, ["--reflect"])) as Resources;
  const blocks = [...text.matchAll(/\b(?:uniform|buffer) (\w+)\n\{/g)].map(([, name]) => name);
  for (const name of new Set([...textures, ...images].map(({ name }) => name).concat(blocks))) {
    if (/^\w+$/.test(name))
      text = text.replace(new RegExp(`(?<![.\\w])${name}\\b(?!\\()`, "g"), `${name}_${stage}`);
  }
  return text;
}

function spirvCross(module: string, flags: readonly string[]): string {
  try {
    return run("spirv-cross", [module, ...flags]);
  } catch (error) {
    throw isMissingProgram(error as Error) ? error : new MesaRejection((error as Error).message);
  }
}
