/** Ways to see where our code differs from RADV's. */
import { decode, findChip, instructionSet, Encoding } from "@wavesmith/isa";
import { formatTable } from "../packages/cli/src/table.ts";
import type { Comparison, Corpus } from "./corpus.ts";
import { MEASURES, ratioOf } from "./quality.ts";
import { codeOf } from "./radv.ts";

export type MeasureName = keyof typeof MEASURES;

const LISTING_WIDTH = 72;

/** The shaders that lose by the largest factor, then those that lose by the most. */
export function worstShaders({ shaders, target }: Corpus, name: MeasureName, count: number): string {
  const measure = MEASURES[name];
  const sign = name === "waves" ? -1 : 1;
  const table = (order: string, loss: (shader: Comparison) => number): string => {
    const ranked = shaders.toSorted((left, right) => sign * (loss(right) - loss(left)));
    const rows = ranked.slice(0, count).map((shader) => {
      const figures = [...measure(shader), ratioOf(measure, shader).toFixed(2), ...MEASURES.vgprs(shader)];
      return [shader.name, shader.radv.waveSize, ...figures];
    });
    return formatTable(
      [`${target}, worst by ${order}`, "wave", name, "RADV", "ratio", "VGPRs", "RADV"],
      rows,
    );
  };
  const excess = (shader: Comparison): number => measure(shader)[0] - measure(shader)[1];
  return `${table("ratio", (shader) => ratioOf(measure, shader))}\n${table("excess", excess)}`;
}

/** The instructions whose counts differ most, over the whole set. */
export function opcodeCounts({ shaders, target }: Corpus, count: number): string {
  const counts = new Map<string, [number, number]>();
  for (const { ours, radv } of shaders) {
    [ours.code, codeOf(radv.listing ?? "")].forEach((code, side) => {
      for (const name of mnemonics(code, target)) {
        if (!counts.has(name)) counts.set(name, [0, 0]);
        counts.get(name)![side]++;
      }
    });
  }
  const rows = [...counts]
    .map(([name, [ours, radv]]) => [name, ours, radv, ours - radv] as const)
    .sort((left, right) => Math.abs(right[3]) - Math.abs(left[3]))
    .slice(0, count)
    .sort((left, right) => right[3] - left[3]);
  return formatTable(["instruction", "wavesmith", "RADV", "excess"], rows);
}

function* mnemonics(code: Uint8Array, target: string): Generator<string> {
  const chip = findChip(target)!;
  const instructions = instructionSet(chip);
  const words = new Uint32Array(code.slice().buffer);
  for (let index = 0, next; (next = decode(words, index, chip)); index += next.length) {
    const { opcode, encoding } = next.instruction;
    yield encoding === Encoding.Dual ? "v_dual_*" : instructions[opcode]!.name;
  }
}

/** Our listing on the left, and RADV's on the right. */
export function sideBySide(shader: Comparison, ourListing: string): string {
  const summary = (side: number): string =>
    Object.entries(MEASURES)
      .map(([name, measure]) => `${name} ${measure(shader)[side]}`)
      .join(", ");
  const lines = (listing: string): string[] =>
    listing
      .split("\n")
      .map((line) => line.replace(/\s*;.*/, "").replace(/^\s+/, "  "))
      .filter((line) => line.trim() !== "");
  const left = [`wavesmith: ${shader.name}`, summary(0), ...lines(ourListing)];
  const right = ["RADV", summary(1), ...lines(shader.radv.listing ?? "")];
  const row = (_: unknown, index: number): string =>
    `${(left[index] ?? "").padEnd(LISTING_WIDTH)} | ${right[index] ?? ""}\n`;
  return Array.from({ length: Math.max(left.length, right.length) }, row).join("");
}
