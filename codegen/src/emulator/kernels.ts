/** The emulator's kernels and branch conditions, from the opcodes' meanings. */
import { opcodeModel, type OpcodeModel } from "../amd/opcodes.ts";
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, camelCase, pascalCase } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import { importNumerics } from "../load/meaning.ts";
import { laneLoop, usesName } from "./lane-loop.ts";

const KERNEL_HELPERS = [
  "clampInteger",
  "classOfBits",
  "FLAG_ROW",
  "Flow",
  "leastPlainResult",
  "requireNearestDoubles",
  "store64",
  "storeF16",
  "storeF32",
  "storeF64",
];

export function generateKernels(definitions: Definitions): OutputFile[] {
  const { opcodes } = definitions.model(opcodeModel);
  const branches = opcodes.filter(({ branch }) => branch === "conditional");
  // Opcodes that differ only in their encoding or their side effects share a kernel.
  const namesByBody = new Map<string, string>();
  const entries = opcodes.filter(hasKernel).map((opcode) => {
    const body = kernelProperties(opcode).join("\n");
    if (!namesByBody.has(body)) namesByBody.set(body, camelCase(opcode.name));
    return `[Opcode.${opcode.name}, ${namesByBody.get(body)}],`;
  });
  const kernels = [...namesByBody].map(([body, name]) => block(`const ${name}: Kernel = {`, [body], "};"));

  return [
    generatedModule("emulator", "kernels", [
      [
        'import { Half, Opcode, RoundMode } from "@wavesmith/isa";',
        importNumerics(kernels.join()),
        'import { flush } from "../gcn/alu/float-mode.ts";',
        `import { ${KERNEL_HELPERS.join(", ")}, type Kernel } from "../gcn/alu/kernel.ts";`,
        'import { withError } from "../gcn/alu/inexact.ts";',
        'import type { BranchInputs } from "../gcn/control.ts";',
        'import { ROW } from "../gcn/state.ts";',
      ].join("\n"),
      ...kernels,
      block("export const KERNELS = new Map<Opcode, Kernel>([", entries, "]);"),
      block(
        "export const BRANCH_CONDITIONS = new Map<Opcode, (inputs: BranchInputs) => boolean>([",
        branches.map(branchEntry),
        "]);",
      ),
    ]),
  ];
}

function hasKernel(opcode: OpcodeModel): boolean {
  return (opcode.meaning ?? opcode.scc) !== undefined && opcode.unit !== "branch";
}

function branchEntry(opcode: OpcodeModel): string {
  const inputs = ["scc", "vccz", "execz"].filter((name) => usesName(opcode, name));
  return `[Opcode.${opcode.name}, (${inputs.length > 0 ? `{ ${inputs.join(", ")} }` : ""}) => ${opcode.meaning}],`;
}

function kernelProperties(opcode: OpcodeModel): string[] {
  const { meaning = "", half } = opcode;
  const flow = flowOf(opcode);
  const isScalar = opcode.unit === "salu";
  // Scalar bitwise operations and selects go a word at a time, with no loop.
  const loop = isScalar && (flow === "Bitwise" || flow === "Select") ? [] : laneLoop(opcode);
  const flags = {
    readsScc: usesName(opcode, "scc"),
    setsFlag: (opcode.carry ?? opcode.scc) !== undefined,
    isExtreme: /^(min|max|median)Number/.test(meaning),
  };
  return [
    `flow: Flow.${flow},`,
    ...Object.entries(flags).flatMap(([name, isSet]) => (isSet ? [`${name}: true,`] : [])),
    ...(half === undefined ? [] : [`half: Half.${pascalCase(half)},`]),
    ...(flow === "Select" ? [`whenTrue: ${meaning.includes("? a") ? 0 : 1},`] : []),
    ...(isScalar && flow === "Bitwise" ? [`onWords: (a, b) => ${meaning},`] : []),
    ...(loop.length === 0 ? ["run() {},"] : [block("run(wave, call, mode) {", loop, "},")]),
  ];
}

/** Reads off the meaning's operators how far a source's bits can spread. */
function flowOf({ meaning, scc, definitions, operands }: OpcodeModel): string {
  if (meaning === undefined) return "Anywhere";
  if (/^(scc|c) \? (a : b|b : a)$/.test(meaning)) return "Select";
  if (/^(permuteBytes|funnelShiftRight|packHalves)\(/.test(meaning)) return "Merge";
  const { type } = definitions[0];
  if (type.startsWith("f") || type === "mask") return "Anywhere";
  const isSameType = operands.every((operand) => operand.type === type);
  const sccTestsResult = scc === undefined || /^result !== 0n?$/.test(scc);
  if (isSameType && sccTestsResult && /^[ab&|^~() ]+$/.test(meaning)) return "Bitwise";
  return /^(BigInt|<<|[abc\dn&+*() -])+$/.test(meaning) ? "Upwards" : "Anywhere";
}
