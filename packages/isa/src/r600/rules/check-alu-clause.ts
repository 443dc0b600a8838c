/** The rules that tie the groups of an ALU clause to each other and to its locks. */
import { ALU_OPS } from "../../generated/r600-opcodes.ts";
import {
  AddressMode,
  AluEffect,
  IndexMode,
  LockMode,
  MoveTarget,
  Select,
  Slot,
} from "../../generated/r600-vocabulary.ts";
import { ChipClass } from "../../generated/r600-chips.ts";
import type { Chip } from "../chip.ts";
import { SLOT_NAMES, usedSources } from "../groups.ts";
import { clauseSize } from "../layout.ts";
import type { AluClause, AluGroup, AluInstruction, AluSource } from "../program.ts";
import { CONSTANTS_PER_LINE, isConstantFile, isGpr, isParameter, LOCK_SELECTS, lockOf } from "../selects.ts";
import { checkGroup } from "./check-group.ts";
import type { Report } from "./violation.ts";

const QUEUES = [
  { name: "A", peek: Select.LdsQueueA, pop: Select.LdsQueueAPop },
  { name: "B", peek: Select.LdsQueueB, pop: Select.LdsQueueBPop },
];

export function checkAluClause(chip: Chip, clause: AluClause, report: Report): void {
  const size = clauseSize(clause);
  if (size < 1 || size > chip.aluClauseSlots)
    report("clause", clause, `an ALU clause takes 1 to ${chip.aluClauseSlots} words of 64 bits, not ${size}`);
  if (clause.locks.length > chip.constantLocks)
    report("constant-cache", clause, `a clause has at most ${chip.constantLocks} locks on ${chip.name}`);
  for (const { bank, indexMode } of clause.locks) {
    const limit = indexMode === IndexMode.None ? chip.constantBuffers : chip.indexableConstantBuffers;
    const kind = indexMode === IndexMode.None ? "a lock" : "an indexed lock";
    if (bank >= limit) report("constant-cache", clause, `${kind} cannot reach constant buffer ${bank}`);
  }
  new ClauseChecker(chip, clause, report).check();
}

class ClauseChecker {
  private readonly chip: Chip;
  private readonly clause: AluClause;
  private readonly report: Report;
  private previous: AluGroup | undefined;
  /** A bit for each channel of the address register that is loaded. */
  private loadedAddresses = 0;
  /** The clause temporaries that have been written, as `4 * gpr + channel`. */
  private readonly temporaries = new Set<number>();
  private readonly queued = QUEUES.map(() => 0);

  constructor(chip: Chip, clause: AluClause, report: Report) {
    this.chip = chip;
    this.clause = clause;
    this.report = report;
  }

  check(): void {
    for (const group of this.clause.groups) {
      const instructions = group.slots.filter((instruction) => instruction !== undefined);
      checkGroup(this.chip, group, this.report);
      const loads = instructions.some((instruction) => this.loadsAddress(instruction));
      for (const instruction of instructions) {
        this.checkAddressing(instruction, loads);
        for (const source of usedSources(instruction)) this.checkSource(instruction, source);
      }
      this.popQueues(instructions);
      for (const instruction of instructions) this.recordWrites(instruction);
      this.previous = group;
    }
    if (this.queued.some((count) => count > 0))
      this.report("lds-queue", this.clause, "the clause ends with LDS results still queued");
  }

  private loadsAddress({ op, gpr }: AluInstruction): boolean {
    if (ALU_OPS[op].effect !== AluEffect.Address) return false;
    return this.chip.class !== ChipClass.cayman || gpr === MoveTarget.Address;
  }

  private checkAddressing(instruction: AluInstruction, groupLoadsAddress: boolean): void {
    const { addressMode, op } = instruction;
    const isRelative = instruction.relative || usedSources(instruction).some(({ relative }) => relative);
    const isAddressRelative =
      isRelative && addressMode !== AddressMode.Loop && addressMode !== AddressMode.Global;
    if (!isAddressRelative && ALU_OPS[op].effect !== AluEffect.Index) return;
    const channel = addressMode <= AddressMode.ArW ? addressMode : 0;
    if (groupLoadsAddress)
      this.report(
        "address-register",
        instruction,
        "the address register cannot be used in the group that loads it",
      );
    else if ((this.loadedAddresses & (1 << channel)) === 0)
      this.report("address-register", instruction, `this clause has not loaded AR.${SLOT_NAMES[channel]}`);
  }

  private checkSource(instruction: AluInstruction, source: AluSource): void {
    const { chip } = this;
    const { select, channel } = source;
    const lock = lockOf(chip, select);
    if (isGpr(select)) this.checkGpr(instruction, source);
    else if (lock >= 0) this.checkConstant(instruction, lock, select - LOCK_SELECTS[lock]);
    else if (select === Select.PreviousVector) this.checkPrevious(instruction, channel);
    else if (select === Select.PreviousScalar) this.checkPrevious(instruction, Slot.Trans);
    else if (!isConstantFile(chip, select) && !isParameter(chip, select) && !this.isSpecial(select))
      this.report("sources", instruction, `${chip.name} has no source ${select}`);
  }

  /** The hardware's own values came with Evergreen; the constants were always there. */
  private isSpecial(select: number): boolean {
    const first = this.chip.features.compute ? Select.LdsQueueA : Select.DoubleOneLow;
    return select in Select && select >= first && select <= Select.Literal;
  }

  private checkGpr(instruction: AluInstruction, { select, channel, relative }: AluSource): void {
    if (select >= this.chip.gprs && !relative && !this.temporaries.has(4 * select + channel)) {
      const name = `R${select}.${SLOT_NAMES[channel]}`;
      this.report(
        "clause-temporary",
        instruction,
        `${name} lasts only for a clause, and this one has not written it`,
      );
    }
    if (!this.chip.features.relativeWriteBug) return;
    // A relative write may have gone to any register from its base upwards.
    const isStale = (writer: AluInstruction | undefined): boolean =>
      writer !== undefined &&
      writer.write &&
      writer.relative &&
      writer.channel === channel &&
      (relative || select >= writer.gpr);
    if (this.previous?.slots.some(isStale))
      this.report(
        "relative-write",
        instruction,
        `on ${this.chip.name}, a group must pass before a relative write is read`,
      );
  }

  private checkConstant(instruction: AluInstruction, lock: number, offset: number): void {
    const mode = this.clause.locks[lock]?.mode ?? LockMode.None;
    if (mode === LockMode.None || (mode === LockMode.OneLine && offset >= CONSTANTS_PER_LINE))
      this.report("constant-cache", instruction, `the clause has not locked KC${lock}[${offset}]`);
  }

  private checkPrevious(instruction: AluInstruction, slot: Slot): void {
    if (this.previous?.slots[slot]) return;
    const name = slot === Slot.Trans ? "PS" : `PV.${SLOT_NAMES[slot]}`;
    const cause = this.previous
      ? `the group before has nothing in slot ${SLOT_NAMES[slot]}`
      : "the clause starts here";
    this.report("previous-result", instruction, `${name} has no value: ${cause}`);
  }

  /** However many sources of a group pop a queue, they see one word and remove it once. */
  private popQueues(instructions: readonly AluInstruction[]): void {
    const readerOf = (select: Select): AluInstruction | undefined =>
      instructions.find((instruction) => usedSources(instruction).some((source) => source.select === select));
    QUEUES.forEach(({ name, peek, pop }, queue) => {
      const popper = readerOf(pop);
      const reader = popper ?? readerOf(peek);
      if (reader && this.queued[queue] === 0) this.report("lds-queue", reader, `LDS queue ${name} is empty`);
      else if (popper) this.queued[queue]--;
    });
  }

  private recordWrites(instruction: AluInstruction): void {
    const { op, gpr, channel, write } = instruction;
    if (write && gpr >= this.chip.gprs) this.temporaries.add(4 * gpr + channel);
    for (let queue = 0; queue < ALU_OPS[op].returns; queue++) this.queued[queue]++;
    if (this.loadsAddress(instruction)) {
      const hasFourChannels = this.chip.class <= ChipClass.r700;
      this.loadedAddresses |= hasFourChannels ? 1 | (1 << channel) : 1;
    }
  }
}
