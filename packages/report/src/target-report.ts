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
import { helpFor, type InstructionHelp } from "./help.ts";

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

export function reportTarget(input: ShaderInput, options: AnalyseOptions = {}): TargetReport {
  const { analysis } = analyse(input, options);
  const advice = analysis.occupancy ? describeOccupancy(analysis.occupancy) : [];
  return { ...analysis, help: helpFor(analysis), advice };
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
