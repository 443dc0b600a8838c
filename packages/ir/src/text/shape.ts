import { aluResultBits } from "../build/fold.ts";
import { Op } from "../generated/enums.ts";
import type { Instr } from "../instr.ts";
import { derefType } from "../memory.ts";
import { opInfo } from "../ops.ts";

/** The version of the text form that the printer writes. */
export const TEXT_VERSION = 1;

export interface Shape {
  readonly bits: number;
  readonly components: number;
}

/** The shape that an instruction has when its text gives none. What nothing else decides is one word. */
export function impliedShape(op: Op, sources: readonly (Instr | undefined)[]): Shape {
  const info = opInfo(op);
  const first = sources[0];
  if (!info.result) return { bits: 0, components: 0 };
  if (info.kind === "alu") return { bits: aluResultBits(op, sources as Instr[]), components: 1 };
  if (first && op === Op.vec) return { bits: first.bits, components: sources.length };
  if (first && op === Op.extract) return { bits: first.bits, components: 1 };
  if (first && op === Op.phi) return first;
  if (op === Op.load_deref && first?.info.kind === "deref") {
    const type = derefType(first);
    if (type.kind === "numeric") return type;
  }
  const model = sources[info.sources.findIndex((source) => source.likeResult)];
  return model ?? { bits: info.result.bits ?? 32, components: info.result.components ?? 1 };
}
