/** A GFX11.5 wave that exports can deadlock with its neighbours, unless it gives way after each run of exports. */
import { BranchKind, Generation, MachineInstruction, NULL, Opcode, Unit } from "@wavesmith/isa";
import type { Code } from "./code.ts";

const USUAL_PRIORITY = 2;

export function giveWayAfterExports(code: Code): void {
  if (code.program.generation === Generation.gfx11_5) giveWay(code);
}

function giveWay({ blocks, program }: Code): void {
  const isExport = (instruction: MachineInstruction | undefined): boolean =>
    instruction !== undefined && program.instructions[instruction.opcode]!.unit === Unit.Export;
  if (!blocks.some(({ instructions }) => instructions.some(isExport))) return;

  blocks[0].instructions.unshift(setPriority(USUAL_PRIORITY));
  for (const block of blocks) {
    block.instructions = block.instructions.flatMap((instruction, i, all) => {
      const next = all.at(i + 1);
      if (!isExport(instruction) || isExport(next)) return [instruction];
      const pause = [new MachineInstruction(Opcode.s_nop), new MachineInstruction(Opcode.s_nop)];
      if (next && program.instructions[next.opcode]!.branch === BranchKind.End)
        return [instruction, setPriority(0), ...pause];
      const wait = new MachineInstruction(Opcode.s_waitcnt_expcnt, [], [NULL]);
      return [instruction, setPriority(0), wait, ...pause, setPriority(USUAL_PRIORITY)];
    });
  }
}

function setPriority(priority: number): MachineInstruction {
  const instruction = new MachineInstruction(Opcode.s_setprio);
  instruction.immediate = priority;
  return instruction;
}
