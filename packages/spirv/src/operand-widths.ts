import { ALL_OPS, opInfo, type Instr, type Op } from "@wavesmith/ir";
import { invalid } from "./errors.ts";

/** By op: whether every source may be 32 bits wide. That settles nearly every check, without a look at the op's row. */
const TAKES_WORDS = Uint8Array.from(ALL_OPS, (op) => {
  const { sources, widths } = opInfo(op);
  return Number(
    (widths.length === 0 || widths.includes(32)) && sources.every(({ bits = 32 }) => bits === 32),
  );
});

/** Refuses an ALU op whose sources do not fit it. That is all the type checking that arithmetic needs. */
export function checkWidths(op: Op, sources: readonly Instr[]): void {
  let isUsual = TAKES_WORDS[op] === 1;
  for (let i = 0; i < sources.length; i++) isUsual &&= sources[i].bits === 32;
  if (!isUsual && !fits(op, sources)) throw invalid("the operands have the wrong widths");
}

function fits(op: Op, sources: readonly Instr[]): boolean {
  const { sources: wanted, widths, widthSource } = opInfo(op);
  const shared = sources[widthSource].bits;
  for (let i = 0; i < sources.length; i++) if (sources[i].bits !== (wanted[i].bits ?? shared)) return false;
  return widths.length === 0 || widths.includes(shared);
}
