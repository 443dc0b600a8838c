/** The rules that one ALU group obeys by itself. */
import { ALU_OPS, AluOp } from "../../generated/r600-opcodes.ts";
import { AluEffect, BankSwizzle, Reduction, Slot, Slots } from "../../generated/r600-vocabulary.ts";
import type { Chip } from "../chip.ts";
import { findPlacementMistake } from "../encode.ts";
import { literalCount, SLOT_NAMES, usedSources } from "../groups.ts";
import { hasOpcode } from "../opcode-info.ts";
import type { AluGroup, AluInstruction } from "../program.ts";
import { findReadMistake } from "./bank-swizzles.ts";
import type { Report } from "./violation.ts";

const EXCLUSIVE_EFFECTS = [AluEffect.Kill, AluEffect.Predicate, AluEffect.Lds, AluEffect.Barrier];

export function checkGroup(chip: Chip, group: AluGroup, report: Report): void {
  const instructions = group.slots.filter((instruction) => instruction !== undefined);
  if (instructions.length === 0) return;
  group.slots.forEach((instruction, slot) => {
    if (instruction) checkInstruction(chip, group, instruction, slot, report);
  });

  const exclusive = instructions.filter(({ op }) => EXCLUSIVE_EFFECTS.includes(ALU_OPS[op].effect));
  // An opcode on doubles is one operation, however many slots it takes.
  const second = exclusive.find(
    ({ op }, index) => index > 0 && !(op === exclusive[0].op && ALU_OPS[op].needs),
  );
  if (second) report("effects", second, "a group holds only one kill, predicate, LDS access or barrier");

  const trans = group.slots[Slot.Trans];
  const rival = trans?.write ? group.slots[trans.channel] : undefined;
  if (trans && rival?.write && rival.gpr === trans.gpr && rival.relative === trans.relative) {
    if (!trans.predicate || !rival.predicate || trans.predicate === rival.predicate)
      report("destinations", trans, `two slots write R${trans.gpr}.${SLOT_NAMES[trans.channel]}`);
  }

  const needed = literalCount(group);
  if (group.literals.length > chip.literalsPerGroup)
    report("literals", instructions[0], `a group has at most ${chip.literalsPerGroup} literals`);
  else if (needed > group.literals.length)
    report(
      "literals",
      instructions[0],
      `the group reads ${needed} literals but has ${group.literals.length}`,
    );

  const readMistake = findReadMistake(chip, group);
  if (readMistake !== undefined) report("read-ports", instructions[0], readMistake);
}

function checkInstruction(
  chip: Chip,
  group: AluGroup,
  instruction: AluInstruction,
  slot: Slot,
  report: Report,
): void {
  const info = ALU_OPS[instruction.op];
  if (!hasOpcode(chip, info)) return report("opcode", instruction, `${chip.name} has no ${info.name}`);
  const mistake =
    findPlacementMistake(chip, group, instruction, slot) ?? findSpanMistake(chip, group, instruction, slot);
  if (mistake !== undefined) report("slots", instruction, mistake);
  if (info.bankSwizzle !== undefined && instruction.bankSwizzle !== info.bankSwizzle)
    report("read-ports", instruction, `${info.name} needs the bank swizzle ${BankSwizzle[info.bankSwizzle]}`);
  if ((instruction.updateActive || instruction.updatePredicate) && info.effect !== AluEffect.Predicate)
    report("effects", instruction, `${info.name} has no condition to update a mask with`);
}

/** The slots that an opcode must fill, if it stands in `slot`. */
function spanOf(chip: Chip, op: AluOp, slot: Slot): readonly Slot[] {
  switch (ALU_OPS[op].slots[chip.class]) {
    case Slots.Pair:
      return [slot & ~1, slot | 1];
    case Slots.Three:
      return [Slot.X, Slot.Y, Slot.Z];
    case Slots.Four:
      return [Slot.X, Slot.Y, Slot.Z, Slot.W];
    default:
      return [];
  }
}

function findSpanMistake(
  chip: Chip,
  group: AluGroup,
  instruction: AluInstruction,
  slot: Slot,
): string | undefined {
  const { op } = instruction;
  const { name, slots, reduction } = ALU_OPS[op];
  const span = spanOf(chip, op, slot);
  if (span.length === 0) return undefined;
  if (span.some((other) => group.slots[other]?.op !== op))
    return `${name} must fill slots ${span.map((other) => SLOT_NAMES[other]).join("")} on ${chip.name}`;
  // What was slot t's work is shared out among the vector slots, which must all be given the same problem.
  const isReplicated = reduction === Reduction.None && slots.includes(Slots.Trans);
  if (isReplicated && !haveSameSources(instruction, group.slots[span[0]]!))
    return `every slot of ${name} must have the same sources`;
  return undefined;
}

function haveSameSources(one: AluInstruction, other: AluInstruction): boolean {
  return JSON.stringify(usedSources(one)) === JSON.stringify(usedSources(other));
}
