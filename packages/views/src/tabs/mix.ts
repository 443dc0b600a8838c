/** What kinds of instruction a stretch of code is made of. */
import type { AnalysedInstruction } from "@wavesmith/compiler";
import type { InstructionClass, TargetReport } from "@wavesmith/report";
import { element } from "../parts/dom.ts";
import { tally } from "../parts/numbers.ts";

export const CLASS_NAMES: Readonly<Record<InstructionClass, string>> = {
  vector: "Vector ALU",
  scalar: "Scalar ALU",
  memory: "Memory",
  shared: "LDS",
  export: "Exports",
  flow: "Branches and waits",
};

/** The classes that occur, in the order of `CLASS_NAMES`. */
export function mixOf(
  instructions: readonly AnalysedInstruction[],
  { help }: TargetReport,
): [kind: InstructionClass, count: number][] {
  const counts = tally(instructions.map(({ opcode }) => help[opcode]?.class));
  const kinds = Object.keys(CLASS_NAMES) as InstructionClass[];
  return kinds.filter((kind) => counts.has(kind)).map((kind) => [kind, counts.get(kind)!]);
}

export function mixBar(instructions: readonly AnalysedInstruction[], report: TargetReport): HTMLElement {
  const parts = mixOf(instructions, report).map(([kind, count]) => {
    const part = element("i", { class: kind, title: `${CLASS_NAMES[kind]}: ${count}` });
    part.style.flexGrow = String(count);
    return part;
  });
  return element("div", "mix", parts);
}
