/** Splits GCN and RDNA machine code into instructions and basic blocks. */
import { BranchKind, decode, disassemble, instructionSet, Opcode, type ShaderBinary } from "@wavesmith/isa";
import { resolveTarget } from "../target.ts";
import type { AnalysedInstruction, BasicBlock, BlockEdge } from "./types.ts";

export interface SplitCode {
  readonly instructions: AnalysedInstruction[];
  readonly blocks: BasicBlock[];
}

interface Exit {
  readonly kind: BranchKind;
  /** In bytes. */
  readonly target: number | undefined;
}

export function splitGcnCode(binary: ShaderBinary): SplitCode {
  const { target, waveSize } = binary;
  const code = binary.code.subarray(0, binary.dataOffset);
  const { chip } = resolveTarget({ target, waveSize });
  const opcodes = instructionSet(chip);
  const words = new Uint32Array(code.slice().buffer);
  const texts = disassemble(code, { target, waveSize })
    .split("\n")
    .filter((line) => line.startsWith("\t"));
  const instructions: AnalysedInstruction[] = [];
  const exits = new Map<number, Exit>();
  // A jump too far for a branch reads the program counter, adds a literal, and sets it.
  let farTarget: number | undefined;
  let isAfterGetPc = false;
  for (let at = 0; at < words.length;) {
    const { instruction, length } = decode(words, at, chip)!;
    const { name, branch } = opcodes[instruction.opcode]!;
    if (isAfterGetPc) farTarget = 4 * at + (instruction.literal | 0);
    isAfterGetPc = instruction.opcode === Opcode.s_getpc_b64;
    if (branch !== BranchKind.None) {
      const near = branch === BranchKind.End ? undefined : 4 * (at + length + instruction.immediate);
      exits.set(instructions.length, {
        kind: branch,
        target: branch === BranchKind.Indirect ? farTarget : near,
      });
    }
    instructions.push({ offset: 4 * at, text: texts[instructions.length].trim(), opcode: name });
    at += length;
  }
  return { instructions, blocks: findBlocks(instructions, exits) };
}

/** `exits` has the instructions that end a block, by index. */
function findBlocks(
  instructions: readonly AnalysedInstruction[],
  exits: ReadonlyMap<number, Exit>,
): BasicBlock[] {
  const targets = new Set([...exits.values()].map(({ target }) => target));
  const starts = [...instructions.keys()].filter(
    (index) => index === 0 || exits.has(index - 1) || targets.has(instructions[index].offset),
  );
  const blockAt = new Map(starts.map((start, block) => [instructions[start].offset, block]));
  return starts.map((start, block) => {
    const end = starts[block + 1] ?? instructions.length;
    const exit = exits.get(end - 1);
    const isConditional = exit?.kind === BranchKind.Conditional;
    const target = blockAt.get(exit?.target ?? -1);
    const successors: BlockEdge[] = [];
    if ((!exit || isConditional) && end < instructions.length)
      successors.push({ block: block + 1, kind: "next" });
    if (target !== undefined) successors.push({ block: target, kind: isConditional ? "taken" : "jump" });
    return { label: `.L${instructions[start].offset.toString(16)}`, start, end, successors };
  });
}
