/** A shader's code, decoded, checked and laid out as a list of steps. */
import {
  checkProgram,
  DecodeError,
  decodeProgram,
  FETCH_SIZE,
  findChip,
  groupSize,
  layOut,
  listProgram,
  SQ_PGM_RESOURCES,
  unpackRegister,
  type AluGroup,
  type Chip,
  type ChipClass,
  type ControlInstruction,
  type Fetch,
  type HardwareRegister,
  type ListingLine,
  type Program,
  type R600Binary,
} from "@wavesmith/isa/r600";
import { badProgram, EmulatorError, type FaultPlace } from "../core/error.ts";
import { prepareGroup } from "./alu/group.ts";
import { endProgram, prepareClauseEnd, prepareControl, prepareFetch } from "./control.ts";
import { GprFile } from "./rows.ts";
import { checkStack } from "./stack-check.ts";
import type { Execute, Settings } from "./state.ts";

const RESOURCE_SUFFIXES = { vertex: "_VS", fragment: "_PS", compute: "_LS" };
const BYTES_PER_ADDRESS = 8;

export type Subject = ControlInstruction | AluGroup | Fetch;

/** A control-flow instruction, an ALU group, a fetch, or what ends a clause or the program. */
export interface Step {
  readonly subject: Subject;
  /** In 64-bit words. */
  readonly address: number;
  /** True if it only completes an earlier step's instruction. */
  readonly isEnding: boolean;
  readonly execute: Execute;
}

export class Listing {
  readonly binary: R600Binary;
  readonly settings: Settings;
  readonly steps: Step[] = [];
  private readonly chip: Chip;
  private readonly program: Program;
  private lines: readonly ListingLine[] | undefined = undefined;
  /** For each control-flow instruction. */
  private readonly firstSteps: number[] = [];

  constructor(binary: R600Binary, stage: R600Binary["stage"]) {
    const chip = findChip(binary.target);
    if (!chip) throw new EmulatorError("unsupported", `${binary.target} is not of the R600 family`);
    if (binary.stage !== stage)
      throw new EmulatorError("unsupported", `a ${binary.stage} shader cannot run as a ${stage} shader`);
    this.binary = binary;
    this.chip = chip;
    const { gprs, stackSize, dx10Clamp } = this.register(SQ_PGM_RESOURCES, RESOURCE_SUFFIXES[stage]);
    this.settings = { chip, gprs: new GprFile(chip, gprs), stackSize, clampsNan: Boolean(dx10Clamp) };

    const program = (this.program = this.decode());
    const [violation] = checkProgram(chip, program);
    if (violation) throw badProgram(violation.message).at(this.place(violation.address));
    const { addresses, clauseAddresses } = layOut(program);
    checkStack(program, this.settings, (position) => this.place(addresses[position]));
    program.forEach((control, position) =>
      this.addSteps(control, addresses[position], clauseAddresses[position]),
    );
  }

  word(name: string): number {
    const word = this.binary.registers[name];
    if (word === undefined) throw badProgram(`the shader has no value for ${name}`);
    return word;
  }

  register<Fields>(register: HardwareRegister<Fields, ChipClass>, suffix = ""): Fields {
    return unpackRegister(register, this.chip.class, this.word(register.name + suffix));
  }

  /** `start` is in 64-bit words. A group is shown whole. */
  place(start: number, subject?: Subject): FaultPlace {
    const address = BYTES_PER_ADDRESS * start;
    const end = address + BYTES_PER_ADDRESS * (subject && "slots" in subject ? groupSize(subject) : 1);
    const source = this.binary.sourceMap.findLast(({ offset }) => offset <= address);
    const lines = (this.lines ??= listProgram(this.chip, this.program))
      .filter(({ offset = -1 }) => offset >= address && offset < end)
      .map(({ text }) => text.trim().replace(/^\d+ /, "").replaceAll(/\s+/g, " "));
    return { instruction: lines.join("; "), address, file: source?.file, line: source?.line };
  }

  private decode(): Program {
    try {
      return decodeProgram(this.chip, this.binary.code);
    } catch (error) {
      throw error instanceof DecodeError ? badProgram(error.message) : error;
    }
  }

  private addSteps(control: ControlInstruction, address: number, clauseAddress: number): void {
    const { settings, steps, firstSteps } = this;
    const members = control.kind === "alu" ? control.groups : control.kind === "fetch" ? control.fetches : [];
    const targets = {
      stepOf: (position: number) => firstSteps[position],
      clauseEnd: steps.length + 1 + members.length,
    };
    firstSteps.push(steps.length);
    this.add(control, address, () => prepareControl(control, settings, targets));
    let next = clauseAddress;
    for (const member of members) {
      const isGroup = "slots" in member;
      this.add(member, next, () =>
        isGroup ? prepareGroup(member, settings) : prepareFetch(member, settings),
      );
      next += isGroup ? groupSize(member) : FETCH_SIZE;
    }
    if (control.kind === "alu" || control.kind === "fetch")
      this.add(control, address, () => prepareClauseEnd(control), true);
    if (control.kind !== "alu" && control.endOfProgram) this.add(control, address, () => endProgram, true);
  }

  /** A mistake is a fault at once, but what the emulator lacks is one only for a wave that reaches it. */
  private add(subject: Subject, address: number, prepare: () => Execute, isEnding = false): void {
    let execute: Execute;
    try {
      execute = prepare();
    } catch (error) {
      if (!(error instanceof EmulatorError)) throw error;
      if (error.kind !== "unsupported") throw error.at(this.place(address, subject));
      execute = () => {
        throw error;
      };
    }
    this.steps.push({ subject, address, isEnding, execute });
  }
}
