/** The codec of each format, and the opcode that a number stands for. */
import * as codecs from "../generated/r600-codecs.ts";
import type { ChipClass } from "../generated/r600-chips.ts";
import { Format } from "../generated/r600-opcodes.ts";
import type { Codec } from "./codec.ts";
import type { OpcodeInfo } from "./opcode-info.ts";
import type { AluInstruction, ControlInstruction, Fetch } from "./program.ts";

export type Instruction = ControlInstruction | AluInstruction | Fetch;

export const CODECS: ReadonlyMap<Format, Codec<Instruction>> = new Map<Format, Codec<Instruction>>([
  [Format.Op2, codecs.OP2],
  [Format.Op3, codecs.OP3],
  [Format.Lds, codecs.LDS],
  [Format.Flow, codecs.FLOW],
  [Format.FetchClause, codecs.FETCH_CLAUSE],
  [Format.AluClause, codecs.ALU_CLAUSE],
  [Format.Export, codecs.EXPORT],
  [Format.MemoryWrite, codecs.MEMORY_WRITE],
  [Format.RatWrite, codecs.RAT_WRITE],
  [Format.TextureFetch, codecs.TEXTURE_FETCH],
  [Format.VertexFetch, codecs.VERTEX_FETCH],
  [Format.MemoryRead, codecs.MEMORY_READ],
  [Format.GdsAccess, codecs.GDS_ACCESS],
]);

type OpsByNumber = Map<Format, number[]>;

const indexes = new Map<readonly OpcodeInfo[], OpsByNumber[]>();

/** The position in `table` of the opcode that the words hold. */
export function findOp(
  table: readonly OpcodeInfo[],
  chipClass: ChipClass,
  words: Uint32Array,
  at: number,
): number | undefined {
  if (!indexes.has(table)) indexes.set(table, []);
  for (const [format, ops] of (indexes.get(table)![chipClass] ??= indexByNumber(table, chipClass))) {
    const op = ops[CODECS.get(format)!.opcode(chipClass, words, at)];
    if (op !== undefined) return op;
  }
  return undefined;
}

function indexByNumber(table: readonly OpcodeInfo[], chipClass: ChipClass): OpsByNumber {
  const index: OpsByNumber = new Map();
  table.forEach(({ format, numbers }, op) => {
    const number = numbers[chipClass];
    if (number === undefined) return;
    if (!index.has(format)) index.set(format, []);
    index.get(format)![number] = op;
  });
  return index;
}
