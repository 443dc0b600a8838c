import { opInfo, type Instr, type Op } from "@wavesmith/ir";
import { invalid } from "./errors.ts";

/** Refuses an ALU op whose sources do not fit it. That is all the type checking that arithmetic needs. */
export function checkWidths(op: Op, sources: readonly Instr[]): void {
  const { sources: wanted, widths, widthSource } = opInfo(op);
  const shared = sources[widthSource].bits;
  let fits = widths.length === 0;
  for (let i = 0; i < widths.length; i++) fits ||= widths[i] === shared;
  for (let i = 0; i < sources.length; i++) fits &&= sources[i].bits === (wanted[i].bits ?? shared);
  if (!fits) throw invalid("the operands have the wrong widths");
}
