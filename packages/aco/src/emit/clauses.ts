/** From GFX10, marks runs of like loads as clauses, which issue back to back and so share cache lines. */
import { Format, Generation, MachineInstruction, MemoryEffect, Opcode, Unit } from "@wavesmith/isa";
import type { Program } from "../machine/program.ts";
import type { Code } from "./code.ts";

const MAX_CLAUSE = 32;

/** Waits must be in place, since they are what keeps a load apart from one that it depends on. */
export function formClauses({ blocks, program }: Code): void {
  if (program.generation < Generation.gfx10) return;
  for (const block of blocks) {
    const { instructions } = block;
    block.instructions = [];
    for (let start = 0; start < instructions.length;) {
      const kind = clauseKind(program, instructions[start]);
      let end = start + 1;
      while (
        kind &&
        end < instructions.length &&
        end - start < MAX_CLAUSE &&
        clauseKind(program, instructions[end]) === kind
      )
        end++;
      if (end - start > 1) {
        const clause = new MachineInstruction(Opcode.s_clause, [], []);
        clause.immediate = end - start - 1;
        block.instructions.push(clause);
      }
      while (start < end) block.instructions.push(instructions[start++]);
    }
  }
}

function clauseKind(program: Program, { opcode, addresses }: MachineInstruction): string | undefined {
  const { memory, unit, format } = program.instructions[opcode]!;
  if (!memory || unit === Unit.Lds) return undefined;
  // GFX10.1 mishandles separate address registers inside a clause.
  if (addresses && program.generation === Generation.gfx10) return undefined;
  if (memory.effect === MemoryEffect.Sample) return "sample";
  return memory.effect === MemoryEffect.Load ? Format[format] : undefined;
}
