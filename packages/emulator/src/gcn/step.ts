/** An instruction is decoded once into a closure, which then runs on every wave that reaches it. */
import { operandDwords, type MachineInstruction, type OpcodeInfo, type OperandInfo } from "@wavesmith/isa";
import { EmulatorError } from "../core/error.ts";
import type { Settings } from "./driver/settings.ts";
import type { WaveState } from "./state.ts";

export type Execute = (wave: WaveState) => void;

/** An instruction with what the tables and the shader's registers say about it. */
export interface Site {
  readonly instruction: MachineInstruction;
  readonly info: OpcodeInfo;
  readonly settings: Settings;
}

export function dwordsOf({ instruction, settings }: Site, operand: OperandInfo): number {
  return operandDwords(instruction, operand, settings.chip, settings.waveSize);
}

/** Refuses an instruction, or one `feature` of it. */
export function unsupported({ info }: Site, feature?: string): EmulatorError {
  const subject = feature === undefined ? info.name : `${info.name} with ${feature}`;
  return new EmulatorError("unsupported", `the emulator lacks ${subject}`);
}
