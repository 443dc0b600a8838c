/** All that the views show of one shader on one target, as plain data. */
import {
  analyse,
  compile,
  describeOccupancy,
  readShader,
  type AnalyseOptions,
  type CompileOptions,
  type ShaderAnalysis,
  type ShaderInput,
} from "@wavesmith/compiler";
import { printShader } from "@wavesmith/ir";
import { findChip } from "@wavesmith/isa";
import { findChip as findR600Chip } from "@wavesmith/isa/r600";
import { gcnHelp } from "./help/gcn.ts";
import type { InstructionHelp } from "./help/help.ts";
import { r600Help } from "./help/r600.ts";

export interface TargetReport extends ShaderAnalysis {
  /** By opcode. */
  readonly help: Readonly<Record<string, InstructionHelp>>;
  /** The occupancy, in sentences. */
  readonly advice: readonly string[];
}

export interface PassDump {
  readonly name: string;
  /** IR or machine IR. */
  readonly text: string;
}

const SECOND_OF_DUAL = /(?<= :: )\w+/;

export function reportTarget(input: ShaderInput, options: AnalyseOptions = {}): TargetReport {
  const { analysis } = analyse(input, options);
  const advice = analysis.occupancy ? describeOccupancy(analysis.occupancy) : [];
  return { ...analysis, help: helpFor(analysis), advice };
}

function helpFor({ target, instructions }: ShaderAnalysis): Record<string, InstructionHelp> {
  const chip = findChip(target);
  const help: Record<string, InstructionHelp> = {};
  const opcodes = instructions.flatMap(({ opcode, text }) => [opcode, ...(text.match(SECOND_OF_DUAL) ?? [])]);
  for (const opcode of new Set(opcodes)) {
    const entry = chip ? gcnHelp(opcode, chip) : r600Help(opcode, findR600Chip(target)!);
    if (entry) help[opcode] = entry;
  }
  return help;
}

/** The program as it was read, and then after each pass that changed it. */
export function tracePasses(input: ShaderInput, options: CompileOptions = {}): PassDump[] {
  const dumps = [{ name: "read", text: printShader(readShader(input, options)) }];
  const afterPass = (name: string, text: string): void => {
    if (text !== dumps.at(-1)!.text) dumps.push({ name, text });
  };
  compile(input, { ...options, timings: undefined, afterPass });
  return dumps;
}
