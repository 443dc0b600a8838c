/** The R600 engine's lane loops and memory updates, from the opcodes' meanings. */
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, camelCase } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import { importNumerics, mentions } from "../load/meaning.ts";
import { opcodeModel, type OpcodeModel } from "../r600/opcodes.ts";

const SOURCE_NAMES = ["a", "b", "c"];

export function generateR600Kernels(definitions: Definitions): OutputFile[] {
  const { AluOp, RatOp } = definitions.model(opcodeModel);
  const kernels = new Kernels();
  const meanings = AluOp.filter(({ meanings }) => meanings.some(Boolean)).map((opcode) => {
    const byClass = opcode.meanings.map((meaning) => meaning && kernels.add(opcode, meaning, opcode.result));
    return `[AluOp.${opcode.name}, [${byClass.map(String).join(", ")}]],`;
  });
  const conditions = AluOp.filter(({ condition }) => condition).map(
    (opcode) => `[AluOp.${opcode.name}, ${kernels.add(opcode, `Number(${opcode.condition})`, "i32")}],`,
  );
  const parts = [
    ...kernels.declarations(),
    block(
      "/** By chip class. */\nexport const MEANINGS = new Map<AluOp, readonly (Kernel | undefined)[]>([",
      meanings,
      "]);",
    ),
    block("/** These give 1 or 0. */\nexport const CONDITIONS = new Map<AluOp, Kernel>([", conditions, "]);"),
    updateTable("LDS_UPDATES", "AluOp", AluOp),
    updateTable("RAT_UPDATES", "RatOp", RatOp),
  ];
  const imports = [
    'import { AluOp, RatOp } from "@wavesmith/isa/r600";',
    importNumerics(parts.join()),
    'import { flush, storeFloat, type Kernel, type Update } from "../r600/alu/kernel.ts";',
  ];
  return [generatedModule("emulator", "r600-kernels", [imports.join("\n"), ...parts])];
}

/** Opcodes with the same loop share it. */
class Kernels {
  private readonly namesByLoop = new Map<string, string>();

  /** Gives the kernel's name. */
  add({ name, sources }: OpcodeModel, expression: string, result: string | undefined): string {
    const reads = sources
      .map((type, position) => `const ${SOURCE_NAMES[position]} = ${read(type, position)};`)
      .filter((_, position) => mentions(expression, SOURCE_NAMES[position]));
    const store =
      result === "f32"
        ? `storeFloat(rows, result + lane, ${expression});`
        : `rows.i32[result + lane] = ${expression};`;
    const loop = block("for (let lane = 0; lane < rows.width; lane++) {", [...reads, store]);
    if (!this.namesByLoop.has(loop))
      this.namesByLoop.set(loop, `${camelCase(name.toLowerCase())}${this.namesByLoop.size}`);
    return this.namesByLoop.get(loop)!;
  }

  declarations(): string[] {
    return [...this.namesByLoop].map(([loop, name]) =>
      block(`const ${name}: Kernel = (rows, sources, result) => {`, [loop], "};"),
    );
  }
}

function read(type: string, position: number): string {
  const index = `sources[${position}] + lane`;
  if (type === "f32") return `flush(rows.f32[${index}])`;
  return `rows.${type === "u32" ? "u32" : "i32"}[${index}]`;
}

function updateTable(table: string, space: string, opcodes: readonly OpcodeModel[]): string {
  const entries = opcodes.flatMap(({ name, update }) => {
    if (update === undefined) return [];
    const names = ["old", "a", "b"];
    const count = names.findLastIndex((parameter) => mentions(update, parameter)) + 1;
    const parameters = names
      .slice(0, count)
      .map((parameter) => (mentions(update, parameter) ? parameter : `_${parameter}`));
    return `[${space}.${name}, (${parameters.join(", ")}) => ${update}],`;
  });
  return block(`export const ${table} = new Map<${space}, Update>([`, entries, "]);");
}
