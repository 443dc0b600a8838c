import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block } from "../emit/typescript.ts";
import { atomicModel } from "../ir/atomic-model.ts";
import type { Definitions } from "../load/definitions.ts";
import { opcodeModel } from "../r600/opcodes.ts";

type Entry = Record<"lds" | "rat", string[]>;

const HEADER = `import { AtomicOp } from "@wavesmith/ir";
import { AluOp, RatOp } from "@wavesmith/isa/r600";

/** Each pair is the opcode that gives no result, then the one that does. */
interface AtomicOpcodes {
  readonly lds: readonly [AluOp, AluOp];
  readonly rat: readonly [RatOp, RatOp];
}`;

export function generateR600Atomics(definitions: Definitions): OutputFile[] {
  const table = definitions.read<Record<string, Entry>>("r600/atomics.yaml", "r600-atomics");
  const forms = (names: string[], space: "AluOp" | "RatOp"): string => {
    names.forEach((name, position) => {
      if (!definitions.model(opcodeModel)[space].some((opcode) => opcode.name === name))
        definitions.report(names, position, `there is no opcode "${name}"`);
    });
    return names.map((name) => `${space}.${name}`).join(", ");
  };
  const rows = Object.entries(table).map(([op, { lds, rat }]) => {
    if (!definitions.model(atomicModel).has(op))
      definitions.report(table, op, `there is no atomic op "${op}"`);
    return `[AtomicOp.${op}]: { lds: [${forms(lds, "AluOp")}], rat: [${forms(rat, "RatOp")}] },`;
  });
  const opening = "export const ATOMIC_OPCODES: Partial<Record<AtomicOp, AtomicOpcodes>> = {";
  return [generatedModule("r600", "atomics", [HEADER, block(opening, rows, "};")])];
}
