import { findChip } from "@wavesmith/isa";
import { findChip as findR600Chip } from "@wavesmith/isa/r600";
import { InvalidArgumentError, Option } from "commander";

/** One chip of each generation that code is generated for. */
export const GENERATIONS = [
  "gfx601",
  "gfx704",
  "gfx803",
  "gfx900",
  "gfx1010",
  "gfx1030",
  "gfx1100",
  "gfx1150",
];

export interface Configuration {
  readonly target: string;
  readonly waveSize: 32 | 64;
}

export interface ConfigurationFlags {
  readonly target: string;
  readonly wave: "32" | "64" | "both";
}

/** One chip of each class of the R600 family. */
export const R600_CLASSES = ["rv670", "rv770", "cypress", "cayman"];

export function targetFlag(usual: string): Option {
  const isKnown = (name: string): boolean =>
    ["all", "ir"].includes(name) || Boolean(findChip(name) ?? findR600Chip(name));
  const check = (list: string): string => {
    const unknown = list.split(",").find((name) => !isKnown(name));
    if (unknown === undefined) return list;
    throw new InvalidArgumentError(`There is no target "${unknown}".`);
  };
  const help = "targets, with commas between; `all` is a chip of each generation";
  return new Option("-t, --target <names>", help).argParser(check).default(usual);
}

export function waveFlag(usual: ConfigurationFlags["wave"]): Option {
  return new Option("--wave <size>", "lanes in a wave").choices(["32", "64", "both"]).default(usual);
}

/** Each target in each of the wave sizes asked for that it has. */
export function configurations({ target, wave }: ConfigurationFlags): Configuration[] {
  const targets = target.split(",").flatMap((name) => (name === "all" ? GENERATIONS : [name]));
  return targets.flatMap((name) =>
    ([64, 32] as const)
      .filter((size) => wave === "both" || wave === String(size))
      .filter((size) => hasWaveSize(name, size))
      .map((waveSize) => ({ target: name, waveSize })),
  );
}

/** The interpreter has both. */
function hasWaveSize(target: string, size: 32 | 64): boolean {
  const r600 = findR600Chip(target);
  if (r600) return r600.waveSize === size;
  return findChip(target)?.waveSizes.includes(size) ?? true;
}

export function describeConfiguration({ target, waveSize }: Configuration): string {
  return `${target}/${waveSize}`;
}
