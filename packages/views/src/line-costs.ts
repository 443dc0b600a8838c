import type { AnalysedInstruction } from "@wavesmith/compiler";
import type { TargetReport } from "@wavesmith/report";
import { largest } from "./parts/numbers.ts";

export interface LineCost {
  readonly file: string;
  readonly line: number;
  instructions: number;
  /** The most that are live at any of its instructions. */
  vgprs: number;
}

const BANDS = 6;

/** The class that gives a source line and its instructions the same colour. */
export function bandOf(line: number): string {
  return `band-${line % BANDS}`;
}

/** Each source line that became any code. */
export function lineCosts({ instructions }: TargetReport): LineCost[] {
  const costs = new Map<string, LineCost>();
  for (const { file, line, live } of instructions) {
    if (file === undefined || line === undefined) continue;
    const key = `${line} ${file}`;
    const cost = costs.get(key) ?? { file, line, instructions: 0, vgprs: 0 };
    cost.instructions++;
    cost.vgprs = Math.max(cost.vgprs, live?.vgprs ?? 0);
    costs.set(key, cost);
  }
  return [...costs.values()];
}

/** The most that are live at any of the instructions; zero if the back end does not count them. */
export function peakLive(instructions: readonly AnalysedInstruction[], file: "vgprs" | "sgprs"): number {
  return largest(instructions.map(({ live }) => live?.[file] ?? 0));
}

export function baseName(file: string): string {
  return file.split(/[\\/]/).at(-1)!;
}
