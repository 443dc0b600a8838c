/** From GFX11, a wave32 can issue two simple vector instructions as one. This pairs each with one shortly after it. */
import { list } from "@wavesmith/ir";
import {
  dualForm,
  Encoding,
  Generation,
  InstructionFacts,
  isInlineConstant,
  isVgpr,
  LITERAL,
  MachineInstruction,
  OperandKind,
  Unit,
  type Opcode,
} from "@wavesmith/isa";
import type { Program } from "../machine/program.ts";
import type { Code } from "./code.ts";

/** How far a partner may move up. Much further would undo the schedule. */
const WINDOW = 4;
const MAX_SCALAR_SOURCES = 2;
/** The two halves read each of their three sources at once, so those must be in different banks: of 4, 4 and 2. */
const BANK_MASKS = [3, 3, 1];

/** Waits must be in place, and nothing moves across one. */
export function pairInstructions({ blocks, program }: Code): void {
  if (program.generation < Generation.gfx11 || program.waveSize !== 32) return;
  for (const block of blocks) {
    const rest: (MachineInstruction | undefined)[] = block.instructions;
    block.instructions = list();
    rest.forEach((instruction, index) => {
      if (!instruction) return;
      block.instructions.push(instruction);
      if (halfOf(instruction)) findPartner(program, rest, index);
    });
  }
}

function halfOf({ opcode, encoding }: MachineInstruction): ReturnType<typeof dualForm> {
  return encoding === Encoding.Native ? dualForm(opcode) : undefined;
}

function findPartner(
  program: Program,
  instructions: (MachineInstruction | undefined)[],
  index: number,
): void {
  const factsOf = (instruction: MachineInstruction): InstructionFacts =>
    new InstructionFacts(instruction, program.chip, program.waveSize);
  const first = instructions[index]!;
  const passed = [factsOf(first)];
  for (let place = index + 1; place <= index + WINDOW && place < instructions.length; place++) {
    const candidate = instructions[place];
    if (!candidate) continue;
    const facts = factsOf(candidate);
    if (facts.info.unit > Unit.Transcendental || facts.info.behaviour !== undefined) return;
    if (
      halfOf(candidate) &&
      !passed.some((other) => conflict(other, facts)) &&
      pair(program, first, candidate)
    ) {
      instructions[place] = undefined;
      return;
    }
    passed.push(facts);
  }
}

function conflict(earlier: InstructionFacts, later: InstructionFacts): boolean {
  const overlap = (left: readonly number[], right: readonly number[]): boolean =>
    left.some((register) => right.includes(register));
  return (
    overlap(earlier.writes, later.reads) ||
    overlap(earlier.writes, later.writes) ||
    overlap(earlier.reads, later.writes)
  );
}

/** Turns `first` into the pair, if the encoding allows one. */
function pair(program: Program, first: MachineInstruction, second: MachineInstruction): boolean {
  if (((first.definitions[0] ^ second.definitions[0]) & 1) === 0 || !fitScalarSources(first, second))
    return false;
  const [left, right] = halfOf(first)!.canLead ? [first, second] : [second, first];
  if (!halfOf(left)!.canLead) return false;
  const operands = [right.operands, ...commuted(program, right)].find((order) =>
    inOtherBanks(ports(program, left.opcode, left.operands), ports(program, right.opcode, order)),
  );
  if (!operands) return false;

  const partner = new MachineInstruction(halfOf(right)!.opcode, right.definitions, operands);
  partner.literal = right.literal;
  const { definitions, literal } = left;
  Object.assign(first, {
    opcode: halfOf(left)!.opcode,
    operands: left.operands,
    definitions,
    literal,
    partner,
  });
  first.encoding = Encoding.Dual;
  return true;
}

function fitScalarSources(first: MachineInstruction, second: MachineInstruction): boolean {
  const bothLiteral = first.operands.includes(LITERAL) && second.operands.includes(LITERAL);
  const scalars = [...first.operands, ...second.operands].filter(
    (code) => !isVgpr(code) && !isInlineConstant(code),
  );
  return (!bothLiteral || first.literal === second.literal) && new Set(scalars).size <= MAX_SCALAR_SOURCES;
}

function commuted({ instructions }: Program, { opcode, operands }: MachineInstruction): number[][] {
  const [a, b, ...rest] = operands;
  return instructions[opcode]!.swapped === opcode && isVgpr(a) ? [[b, a, ...rest]] : [];
}

/** What each of the three source ports reads. A literal factor sends the addend through both of the last two. */
function ports({ instructions }: Program, opcode: Opcode, operands: readonly number[]): readonly number[] {
  const hasLiteralFactor = instructions[opcode]!.operands[1]?.kind === OperandKind.Literal;
  return hasLiteralFactor ? [operands[0], operands[2], operands[2]] : operands;
}

function inOtherBanks(left: readonly number[], right: readonly number[]): boolean {
  return BANK_MASKS.every(
    (mask, port) => !isVgpr(left[port]) || !isVgpr(right[port]) || (left[port] ^ right[port]) & mask,
  );
}
