/** From GFX10, marks runs of like loads as clauses, which issue back to back and so share cache lines. */
import { list } from "@wavesmith/ir";
import { Generation, MemoryEffect, Opcode, Unit, type MachineInstruction } from "@wavesmith/isa";
import type { Program } from "../machine/program.ts";
import { shortInstruction } from "../machine/short-instruction.ts";
import type { Code } from "./code.ts";

const MAX_CLAUSE = 32;
/** Other loads go together by their format. */
const NO_CLAUSE = -1;
const SAMPLES = -2;

/** Waits must be in place, since they are what keeps a load apart from one that it depends on. */
export function formClauses({ blocks, program }: Code): void {
  if (program.generation < Generation.gfx10) return;
  for (const block of blocks) block.instructions = withClauses(program, block.instructions);
}

function withClauses(program: Program, instructions: MachineInstruction[]): MachineInstruction[] {
  const output = list<MachineInstruction>();
  let copied = 0;
  for (let start = 0, end = 1; start < instructions.length; start = end++) {
    const kind = clauseKind(program, instructions[start]);
    const limit = kind === NO_CLAUSE ? 0 : Math.min(instructions.length, start + MAX_CLAUSE);
    while (end < limit && clauseKind(program, instructions[end]) === kind) end++;
    if (end - start === 1) continue;
    while (copied < start) output.push(instructions[copied++]);
    const clause = shortInstruction(Opcode.s_clause, [], []);
    clause.immediate = end - start - 1;
    output.push(clause);
  }
  return output.length === 0 ? instructions : output.concat(instructions.slice(copied));
}

function clauseKind(program: Program, { opcode, addresses }: MachineInstruction): number {
  const { memory, unit, format } = program.instructions[opcode]!;
  if (!memory || unit === Unit.Lds) return NO_CLAUSE;
  // GFX10.1 mishandles separate address registers inside a clause.
  if (addresses && program.generation === Generation.gfx10) return NO_CLAUSE;
  if (memory.effect === MemoryEffect.Sample) return SAMPLES;
  return memory.effect === MemoryEffect.Load ? format : NO_CLAUSE;
}
