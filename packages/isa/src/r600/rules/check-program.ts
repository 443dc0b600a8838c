/** Every rule that can be checked without running the program. */
import { CONTROL_OPS, FETCH_OPS, RAT_OPS } from "../../generated/r600-opcodes.ts";
import { ClauseKind, Swizzle } from "../../generated/r600-vocabulary.ts";
import type { Chip } from "../chip.ts";
import { endsProgram } from "../decode.ts";
import type { Instruction } from "../formats.ts";
import { groupSize, SLOT_NAMES } from "../groups.ts";
import { FETCH_SIZE, layOut, type ProgramLayout } from "../layout.ts";
import { hasOpcode, type OpcodeInfo } from "../opcode-info.ts";
import type { ControlInstruction, Fetch, FetchClause, Program } from "../program.ts";
import { checkAluClause } from "./check-alu-clause.ts";
import type { Report, Violation } from "./violation.ts";

/** Empty for a legal program. The stack and the exports depend on the path taken, so the emulator checks those. */
export function checkProgram(chip: Chip, program: Program): Violation[] {
  const violations: Violation[] = [];
  const layout = layOut(program);
  program.forEach((control, position) => {
    const report: Report = (rule, instruction, message) => {
      const address = addressOf(layout, position, control, instruction);
      violations.push({ rule, message, instruction, position, address });
    };
    checkOpcode(chip, control, CONTROL_OPS[control.op], report);
    if (control.kind === "alu") checkAluClause(chip, control, report);
    else if (control.kind === "fetch") checkFetchClause(chip, control, report);
    else if (control.kind !== "flow") checkLasting(chip, control, control.gpr + control.burst - 1, report);
    if (control.kind === "rat") checkOpcode(chip, control, RAT_OPS[control.operation], report);

    if (control.kind !== "alu" && control.endOfProgram && !chip.features.endOfProgramBit)
      report("program-end", control, `only CF_END ends a program on ${chip.name}`);
    if (position === program.length - 1 && !endsProgram(chip, control)) {
      const ending = chip.features.endOfProgramBit ? "an instruction marked as its end" : "CF_END";
      report("program-end", control, `a program must finish with ${ending}, or with RETURN`);
    }
  });
  return violations;
}

function checkOpcode(chip: Chip, instruction: Instruction, info: OpcodeInfo, report: Report): void {
  if (!hasOpcode(chip, info)) report("opcode", instruction, `${chip.name} has no ${info.name}`);
}

function checkLasting(chip: Chip, instruction: Instruction, gpr: number, report: Report): void {
  if (gpr >= chip.gprs) report("clause-temporary", instruction, `R${gpr} has no value outside an ALU clause`);
}

function checkFetchClause(chip: Chip, clause: FetchClause, report: Report): void {
  const { fetches } = clause;
  const { name, clause: kind } = CONTROL_OPS[clause.op];
  if (fetches.length < 1 || fetches.length > chip.fetchClauseLength)
    report("clause", clause, `a clause holds 1 to ${chip.fetchClauseLength} fetches, not ${fetches.length}`);

  const written = new Set<string>();
  for (const fetch of fetches) {
    checkOpcode(chip, fetch, FETCH_OPS[fetch.op], report);
    if (!mayHold(chip, kind, fetch))
      report("clause", fetch, `a ${name} clause cannot hold ${FETCH_OPS[fetch.op].name}`);

    const sources = sourceChannels(fetch).map((channel) => `R${fetch.source}.${SLOT_NAMES[channel]}`);
    const pending = sources.find((source) => written.has(source));
    if (pending) report("clause", fetch, `${pending} comes from a fetch of the same clause`);
    if (sources.length > 0) checkLasting(chip, fetch, fetch.source, report);
    fetch.destinationSwizzle.forEach((swizzle, channel) => {
      if (swizzle !== Swizzle.Masked) written.add(`R${fetch.destination}.${SLOT_NAMES[channel]}`);
    });
    if (fetch.destinationSwizzle.some((swizzle) => swizzle !== Swizzle.Masked))
      checkLasting(chip, fetch, fetch.destination, report);
  }
}

function mayHold(chip: Chip, kind: ClauseKind, fetch: Fetch): boolean {
  switch (fetch.kind) {
    case "texture":
      return kind === ClauseKind.Texture;
    case "vertex":
      return kind === ClauseKind.Vertex || (kind === ClauseKind.Texture && chip.features.compute);
    case "memory":
      return kind !== ClauseKind.Gds;
    case "gds":
      return kind === ClauseKind.Gds;
  }
}

function sourceChannels(fetch: Fetch): number[] {
  if (fetch.kind === "vertex") return [fetch.sourceChannel];
  if (fetch.kind === "memory") return fetch.indexed ? [fetch.sourceChannel] : [];
  return fetch.sourceSwizzle.filter((swizzle) => swizzle <= Swizzle.W);
}

function addressOf(
  layout: ProgramLayout,
  position: number,
  control: ControlInstruction,
  instruction: Instruction,
): number {
  if (instruction === control) return layout.addresses[position];
  let address = layout.clauseAddresses[position];
  if (control.kind === "fetch") return address + FETCH_SIZE * control.fetches.indexOf(instruction as Fetch);
  for (const group of control.kind === "alu" ? control.groups : []) {
    const index = group.slots.filter(Boolean).findIndex((other) => other === instruction);
    if (index >= 0) return address + index;
    address += groupSize(group);
  }
  return address;
}
