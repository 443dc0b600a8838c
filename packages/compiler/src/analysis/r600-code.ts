/** An R600 program as instructions and blocks. A clause counts as part of the instruction that runs it. */
import type { Chip, ControlInstruction, ListingLine } from "@wavesmith/isa/r600";
import { r600Isa } from "../r600/load.ts";
import type { AnalysedInstruction, BasicBlock, BlockEdge, ShaderAnalysis } from "./types.ts";

export function splitR600Code(chip: Chip, code: Uint8Array): Pick<ShaderAnalysis, "instructions" | "blocks"> {
  const { decodeProgram, listProgram } = r600Isa();
  const program = decodeProgram(chip, code);
  const instructions: AnalysedInstruction[] = [];
  const indexes = new Map<ListingLine["instruction"], number>();
  for (const { text, offset, opcode, instruction } of listProgram(chip, program)) {
    if (instruction)
      indexes.set(instruction, instructions.push({ offset: offset!, text, opcode: opcode! }) - 1);
  }

  const leaders = new Set([0]);
  program.forEach((control, position) => {
    const target = targetOf(control);
    if (target !== undefined) leaders.add(target).add(position + 1);
  });
  const starts = [...leaders]
    .filter((position) => position < program.length)
    .sort((left, right) => left - right);
  const blockAt = new Map(starts.map((position, block) => [position, block]));

  const blocks = starts.map((position, block): BasicBlock => {
    const next = starts[block + 1] ?? program.length;
    const taken = blockAt.get(targetOf(program[next - 1]) ?? -1);
    const successors: BlockEdge[] = [];
    if (taken !== undefined) successors.push({ block: taken, kind: "taken" });
    if (next < program.length) successors.push({ block: block + 1, kind: "next" });
    const end = indexes.get(program[next]) ?? instructions.length;
    return { label: r600Isa().labelOf(position), start: indexes.get(program[position])!, end, successors };
  });
  return { instructions, blocks };
}

function targetOf(control: ControlInstruction): number | undefined {
  return control.kind === "flow" && r600Isa().CONTROL_OPS[control.op].jumps ? control.target : undefined;
}
