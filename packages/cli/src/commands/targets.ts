import { CHIPS, Generation } from "@wavesmith/isa";
import * as r600 from "@wavesmith/isa/r600";
import { formatJson, formatTable } from "../table.ts";
import { ExitStatus, type Terminal } from "../terminal.ts";

export interface TargetsFlags {
  readonly format: "table" | "json";
}

export function targetsCommand({ format }: TargetsFlags, terminal: Terminal): ExitStatus {
  const gcnTargets = CHIPS.map(({ name, generation, waveSizes, aliases }) => ({
    name,
    generation: Generation[generation].replace("_", ".").toUpperCase(),
    waveSizes,
    // GFX12 has instruction tables, which serve asm, disasm and isa, but no code generation.
    compiles: generation < Generation.gfx12,
    aliases,
  }));
  const r600Targets = r600.CHIPS.map((chip) => ({
    name: chip.name,
    generation: r600.ChipClass[chip.class].toUpperCase(),
    waveSizes: [chip.waveSize],
    compiles: true,
    aliases: chip.aliases,
  }));
  const targets = [...gcnTargets, ...r600Targets];
  const rows = targets.map(({ name, generation, waveSizes, compiles, aliases }) => [
    name,
    generation,
    waveSizes.join(" "),
    compiles ? "yes" : "no",
    aliases.join(" "),
  ]);
  const heading = ["target", "generation", "waves", "compiles", "aliases"];
  terminal.write(format === "json" ? formatJson(targets) : formatTable(heading, rows));
  return ExitStatus.success;
}
