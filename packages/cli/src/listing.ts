import type { CompiledShader } from "@wavesmith/compiler";
import { disassemble } from "@wavesmith/isa";

export function assemblyOf({ binary }: CompiledShader): string {
  return disassemble(binary.code, { target: binary.target, waveSize: binary.waveSize });
}

/** Assembly, then the statistics as comments. */
export function listingOf(shader: CompiledShader): string {
  const { target, stage } = shader.binary;
  const facts = Object.entries({ target, stage, ...shader.stats });
  return `${assemblyOf(shader)}\n${facts.map(([name, value]) => `; ${name}: ${value}\n`).join("")}`;
}
