import { Attribute, CompileError, Stage } from "@wavesmith/ir";
import { invalid } from "./errors.ts";
import { EXECUTION_MODE, EXECUTION_MODEL, FLOAT_MODE, SpvExecutionMode } from "./generated/enumerants.ts";
import type { Module } from "./module/module.ts";
import { stringEnd } from "./module/words.ts";
import type { EntryPoint, ReadOptions } from "./options.ts";
import type { Reader } from "./reader.ts";

export interface ChosenEntryPoint {
  readonly name: string;
  readonly stage: Stage;
  readonly functionId: number;
  /** Where its OpEntryPoint is. */
  readonly at: number;
}

const FLOAT_CONTROLS = new Map([
  [16, Attribute.float16_controls],
  [32, Attribute.float32_controls],
  [64, Attribute.float64_controls],
] as const);

export function describeEntryPoint(module: Module, at: number): EntryPoint {
  const model = module.words[at + 1];
  return { name: module.text(at, 3), stage: EXECUTION_MODEL.find(model), model: EXECUTION_MODEL.name(model) };
}

export function chooseEntryPoint(module: Module, options: ReadOptions): ChosenEntryPoint {
  const { words, entryPoints } = module;
  let chosen = 0;
  let chosenName = "";
  for (const at of entryPoints) {
    const name = module.text(at, 3);
    const stage = EXECUTION_MODEL.find(words[at + 1]);
    if ((options.entryPoint ?? name) !== name || (options.stage ?? stage) !== stage) continue;
    if (chosen !== 0) throw noSingleChoice(module, options, true);
    chosen = at;
    chosenName = name;
  }
  if (chosen === 0) throw noSingleChoice(module, options, false);
  const stage = EXECUTION_MODEL.get(words[chosen + 1]);
  return { name: chosenName, stage, functionId: words[chosen + 2], at: chosen };
}

function noSingleChoice(
  module: Module,
  { entryPoint, stage }: ReadOptions,
  areSeveral: boolean,
): CompileError {
  if (module.entryPoints.length === 0) return invalid("the module has no entry point");
  const stageName = stage === undefined ? "" : `${Stage[stage]} `;
  const named = entryPoint === undefined ? "" : ` named "${entryPoint}"`;
  const fault = areSeveral
    ? `there are several ${stageName}entry points${named}, so one must be chosen`
    : `there is no ${stageName}entry point${named}`;
  const choices = module.entryPoints
    .map((at) => describeEntryPoint(module, at))
    .map(({ name, model }) => `"${name}" (${model})`);
  return new CompileError("invalid", `${fault}; the module has ${choices.join(", ")}`);
}

/** The global variables that an entry point lists. */
export function interfaceOf(module: Module, { at }: ChosenEntryPoint): Set<number> {
  const end = module.endOf(at);
  return new Set(module.words.subarray(stringEnd(module.words, at + 3, end), end));
}

export function applyExecutionModes(r: Reader, functionId: number): void {
  const { module, shader } = r;
  let size: number[] | undefined;
  let fastMath: Map<number, number> | undefined;
  for (const at of module.executionModes) {
    if (module.words[at + 1] !== functionId) continue;
    const mode = module.words[at + 2];
    const operands: number[] = [];
    for (let i = at + 3; i < module.endOf(at); i++) operands.push(module.words[i]);
    const floatControl = FLOAT_MODE.find(mode);
    if (floatControl !== undefined) {
      const attribute = FLOAT_CONTROLS.get(operands[0] as 16);
      if (attribute === undefined) throw invalid(`${FLOAT_MODE.name(mode)} names no width of float`);
      shader.set(attribute, shader.get(attribute) | floatControl);
      continue;
    }
    EXECUTION_MODE.check(mode);
    const attribute = EXECUTION_MODE.find(mode);
    if (attribute !== undefined) shader.set(attribute, true);
    else if (mode === SpvExecutionMode.LocalSize) size = operands;
    else if (mode === SpvExecutionMode.LocalSizeId) size = operands.map((id) => r.values.integer(id));
    else if (mode === SpvExecutionMode.FPFastMathDefault) {
      if (operands.length < 2) throw invalid("FPFastMathDefault has too few operands");
      (fastMath ??= new Map()).set(operands[0], r.values.integer(operands[1]));
    }
  }
  if (fastMath) r.fastMath.setDefaults(module, fastMath);
  if (shader.stage !== Stage.compute && shader.stage !== Stage.task) return;

  if (module.workgroupSizeId !== 0) size = r.values.numbers(module.workgroupSizeId).map((axis) => axis.low);
  if (size?.length !== 3) throw invalid("the entry point has no workgroup size");
  if (!size.every((axis) => axis > 0)) throw invalid(`the workgroup size ${size.join(" x ")} is empty`);
  shader.workgroupSize = [size[0], size[1], size[2]];
}
