/** What differs between the back ends' selection patterns. */
import { opcodeModel } from "../amd/opcodes.ts";
import type { Definitions } from "../load/definitions.ts";
import { opcodeModel as r600OpcodeModel } from "../r600/opcodes.ts";

export interface Dialect {
  /** The folder of defs/ that holds selection/, which also begins the schema's name. */
  readonly family: string;
  readonly packageName: string;
  /** The keys under which a pattern gives code. Each gets a matcher of its own. */
  readonly units: readonly string[];
  /** The units for which the back end can also ask whether an op has any pattern. */
  readonly queried: readonly string[];
  /** What a pattern may call besides opcodes, with the number of arguments. They are methods of the selector. */
  readonly helpers: Readonly<Record<string, number>>;
  /** Likewise, what a pattern's `if` may call. */
  readonly guards: Readonly<Record<string, number>>;
  /** Undefined if there is no such opcode. */
  readonly argumentCount: (definitions: Definitions, opcode: string) => number | undefined;
  readonly opcodeEnum: string;
  readonly resultType: string;
  /** Of those two, and of `constant`, `AluSelector` and `Source`. */
  readonly imports: string;
}

export const GCN: Dialect = {
  family: "amd",
  packageName: "aco",
  units: ["scalar", "vector"],
  queried: ["scalar"],
  helpers: {
    pair: 2,
    low: 1,
    high: 1,
    carry: 1,
    field: 2,
    clamp: 2,
    bitNumber: 1,
  },
  guards: { floatsAscend: 2, intsAscend: 2, uintsAscend: 2, isOneBit: 1, isOneBitPlusOne: 1 },
  argumentCount(definitions, name) {
    const opcode = definitions.model(opcodeModel).byName.get(name);
    // The condition code is a last argument, where an instruction reads it.
    return opcode && opcode.operands.length + Number(opcode.reads.includes("scc"));
  },
  opcodeEnum: "Opcode",
  resultType: "Value",
  imports: `import { Opcode } from "@wavesmith/isa";
import { constant, type Value } from "../machine/value.ts";
import type { AluSelector, Source } from "../select/alu.ts";`,
};

export const R600: Dialect = {
  family: "r600",
  packageName: "r600",
  units: ["value", "predicate", "kill"],
  queried: [],
  helpers: { neg: 1, abs: 1, clamp: 1 },
  guards: {},
  argumentCount: (definitions, name) =>
    definitions.model(r600OpcodeModel).AluOp.find((opcode) => opcode.name === name)?.sources.length,
  opcodeEnum: "AluOp",
  resultType: "Operand",
  imports: `import { AluOp } from "@wavesmith/isa/r600";
import { literal as constant, type Operand } from "../machine/operand.ts";
import type { AluSelector, Source } from "../select/alu.ts";`,
};
