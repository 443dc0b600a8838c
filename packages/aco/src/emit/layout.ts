/** Encodes the instructions and settles branch offsets. */
import { list, type SourcePosition } from "@wavesmith/ir";
import {
  encode,
  Generation,
  inlineConstant,
  LITERAL,
  MachineInstruction,
  Opcode,
  Unit,
  ZERO,
  type SourceMapEntry,
} from "@wavesmith/isa";

import type { Code, CodeBlock } from "./code.ts";
import { appendConstantData } from "./constant-data.ts";

/** A branch whose offset is known once every block has its address. Places are in dwords. */
interface Fixup {
  readonly block: CodeBlock;
  readonly instruction: MachineInstruction;
  readonly place: number;
  readonly end: number;
}

/** GFX10.1 mispredicts a branch with exactly this offset. */
const FAULTY_OFFSET = 0x3f;

export function encodeCode(code: Code): void {
  let layout = new Layout(code);
  while (layout.mendBranches()) layout = new Layout(code);
  const { words, fixups, addressEnds } = layout;
  for (const fixup of fixups) patch(code, words, fixup, layout.offsetOf(fixup));
  if (code.constantAddress) appendConstantData(code, words, addressEnds[0], addressEnds[1]);
  code.bytes = new Uint8Array(new Uint32Array(words).buffer);
  code.opcodes = layout.opcodes;
  code.sourceMap = layout.sourceMap;
}

/** The code as words, with its branch offsets still to be filled in. */
class Layout {
  readonly words: number[] = [];
  readonly opcodes: Opcode[] = [];
  readonly fixups = list<Fixup>();
  readonly sourceMap = list<SourceMapEntry>();
  /** Where the two instructions of `code.constantAddress` end. */
  readonly addressEnds: number[] = [];
  private readonly code: Code;
  /** By block. */
  private readonly starts: number[] = [];

  constructor(code: Code) {
    this.code = code;
    for (const block of code.blocks) this.addBlock(block);
  }

  offsetOf({ instruction, place, end }: Fixup): number {
    const start = this.starts[this.code.targets.get(instruction)!.index];
    return instruction.opcode === Opcode.s_add_u32 ? 4 * (start - place) : start - end;
  }

  /** Says whether any was unusable. All of those are mended at once, so that few rounds are needed. */
  mendBranches(): boolean {
    let changed = false;
    for (const fixup of this.fixups) if (mend(this.code, fixup, this.offsetOf(fixup))) changed = true;
    return changed;
  }

  private addBlock(block: CodeBlock): void {
    const { words, code } = this;
    const { positions, targets, constantAddress, program } = code;
    const hasPositions = positions.size > 0;
    this.starts.push(words.length);
    for (let i = 0; i < block.instructions.length; i++) {
      const instruction = block.instructions[i];
      const { opcode } = instruction;
      const place = words.length;
      if (hasPositions) this.notePosition(positions.get(instruction));
      this.opcodes.push(opcode);
      encode(instruction, program.chip, words);
      if (instruction === constantAddress?.origin || instruction === constantAddress?.distance)
        this.addressEnds.push(words.length);
      const mayJump = program.instructions[opcode]!.unit === Unit.Branch || opcode === Opcode.s_add_u32;
      if (mayJump && targets.has(instruction))
        this.fixups.push({ block, instruction, place, end: words.length });
    }
  }

  private notePosition(position: SourcePosition | undefined): void {
    const last = this.sourceMap.at(-1);
    if (position && (position.line !== last?.line || position.file !== last.file))
      this.sourceMap.push({ offset: 4 * this.words.length, file: position.file, line: position.line });
  }
}

function patch(code: Code, words: number[], { instruction, place }: Fixup, offset: number): void {
  if (instruction.opcode === Opcode.s_add_u32) instruction.literal = offset >>> 0;
  else instruction.immediate = offset;
  const patched: number[] = [];
  encode(instruction, code.program.chip, patched);
  patched.forEach((word, i) => (words[place + i] = word));
}

/** Changes the code around a branch that cannot take its offset, and says whether it did. */
function mend(code: Code, { block, instruction }: Fixup, offset: number): boolean {
  if (instruction.opcode === Opcode.s_add_u32) return false;
  const isOutOfRange = (offset << 16) >> 16 !== offset;
  if (!isOutOfRange && (offset !== FAULTY_OFFSET || code.program.generation !== Generation.gfx10))
    return false;
  const replacement = isOutOfRange ? longJump(code, instruction, offset < 0) : [instruction, nop()];
  block.instructions.splice(block.instructions.indexOf(instruction), 1, ...replacement);
  return true;
}

function nop(): MachineInstruction {
  return new MachineInstruction(Opcode.s_nop, [], []);
}

/** Jumps through a computed address. No condition code is live between blocks, so it may be overwritten. */
function longJump(code: Code, branch: MachineInstruction, isBackwards: boolean): MachineInstruction[] {
  const address = code.spareSgprs;
  const add = new MachineInstruction(Opcode.s_add_u32, [address], [address, LITERAL]);
  const highStep = isBackwards ? inlineConstant(code.program.generation, 32, -1)! : ZERO;
  // On GFX10.1 a spill just before may still be reading these registers, unless a vector instruction comes between.
  const guard = code.program.generation === Generation.gfx10 ? [new MachineInstruction(Opcode.v_nop)] : [];
  const jump = [
    ...guard,
    new MachineInstruction(Opcode.s_getpc_b64, [address], []),
    add,
    new MachineInstruction(Opcode.s_addc_u32, [address + 1], [address + 1, highStep]),
    new MachineInstruction(Opcode.s_setpc_b64, [], [address]),
  ];
  code.targets.set(add, code.targets.get(branch)!);
  code.targets.delete(branch);
  if (branch.opcode === Opcode.s_branch) return jump;

  const skip = new MachineInstruction(code.program.instructions[branch.opcode]!.inverse!, [], []);
  // One dword for each instruction, and one for the literal.
  skip.immediate = jump.length + 1;
  return [skip, ...jump];
}
