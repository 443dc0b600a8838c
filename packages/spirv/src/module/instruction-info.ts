/** The rows of the generated tables. The schemas in defs/ document each column. */
import type { AtomicOp, Builder, BuiltInOutput, Instr, Op, Stage } from "@wavesmith/ir";

/** Builds one component of a result that is `bits` wide, from one component of each operand. */
export type Expansion = (build: Builder, bits: number, a: Instr, b: Instr, c: Instr, d: Instr) => Instr;

export interface BuiltInInfo {
  readonly code: number;
  readonly load?: Op;
  readonly variable?: BuiltInOutput;
  readonly mask?: (build: Builder, bits: number, lane: Instr) => Instr;
}

export class InstructionInfo {
  /** A position in HANDLER_NAMES. */
  readonly handler: number = 0;
  readonly section: "header" | "declarations" | "code" | "any" = "code";
  /** 2 for a type and a result, 1 for a result alone, and 0 for neither. */
  readonly resultWords: number = 2;
  readonly operands: number = 0;
  readonly stage: Stage | undefined = undefined;
  readonly scoped: boolean = false;
  readonly exact: boolean = false;
  readonly writes: number | undefined = undefined;
  readonly ends: "branch" | "return" | "stop" | undefined = undefined;
  readonly each: Expansion | undefined = undefined;
  /** The op, if `each` does no more than apply one to the operands in order. */
  readonly plainOp: Op | undefined = undefined;
  readonly widened: boolean = false;
  readonly second: Expansion | undefined = undefined;
  readonly op: Op | undefined = undefined;
  readonly atomic: AtomicOp | undefined = undefined;
  readonly cost: number | undefined = undefined;
  readonly name: string = "";
  readonly code: number = 0;

  readonly sparse: boolean = false;
  readonly projection: boolean = false;
  readonly comparator: boolean = false;
  readonly signedFirst: boolean = false;
  readonly signedSecond: boolean = false;
  readonly accumulator: boolean = false;
  readonly dynamicLane: boolean = false;

  constructor(columns: Partial<InstructionInfo>) {
    Object.assign(this, columns);
  }
}

/** Indexed by opcode. */
export type InstructionTable = readonly (InstructionInfo | undefined)[];

export function instructionTable(rows: readonly Partial<InstructionInfo>[]): InstructionTable {
  const infos = rows.map((row) => new InstructionInfo(row));
  const size = Math.max(...infos.map(({ code }) => code)) + 1;
  const table = new Array<InstructionInfo | undefined>(size).fill(undefined);
  for (const info of infos) table[info.code] = info;
  return table;
}
