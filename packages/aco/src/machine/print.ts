import { EXEC, M0, MachineInstruction, OFF, VCC, VGPR0 } from "@wavesmith/isa";
import { Guard, Pseudo, type Inst, type Move } from "./inst.ts";
import type { MachineBlock, Program } from "./program.ts";
import { Above, Kind, type Value } from "./value.ts";

const NAMED_REGISTERS = new Map([
  [VCC, "vcc"],
  [M0, "m0"],
  [EXEC, "exec"],
  [OFF, "off"],
]);

const REGISTER_GROUPS: readonly (readonly [first: number, prefix: string])[] = [
  [Above.KeptMasks, "mask"],
  [Above.ScratchDescriptor, "scratch"],
  [Above.SharedVgprs, "shared"],
  [Above.SpillVgprs, "spill"],
  [Above.LinearVgprs, "linear"],
  [VGPR0, "v"],
  [0, "s"],
];

/** Machine IR as text, for dumps and messages. Registers show once they are allocated. */
export function printProgram(program: Program): string {
  return program.blocks.flatMap(printBlock).join("\n") + "\n";
}

function printBlock(block: MachineBlock): string[] {
  const list = (blocks: MachineBlock[]): string => blocks.map(({ index }) => `b${index}`).join(" ") || "none";
  const lines = [
    `b${block.index}:  ; logical from ${list(block.logicalPredecessors)}, linear from ${list(block.linearPredecessors)}`,
  ];
  for (const inst of [...block.phis, ...block.body])
    lines.push(...printMoves(inst.moves), `  ${printInst(inst)}`);
  lines.push(...printMoves(block.logicalMoves));
  if (block.clearsExec) lines.push("  clear exec");
  block.linearSuccessors.forEach((successor, edge) => {
    lines.push(
      `  ${edge === 0 ? "next" : "taken"} b${successor.index}`,
      ...printMoves(block.linearMoves[edge]),
    );
  });
  return lines;
}

function printMoves(moves: readonly Move[] | undefined): string[] {
  const print = ({ value, from, to }: Move): string => `${printRegister(to)} <- ${printValue(value, from)}`;
  return moves?.length ? [`  parallel copy ${moves.map(print).join(", ")}`] : [];
}

export function printInst(inst: Inst): string {
  const definitions = inst.definitions.map((value, i) => {
    const type = value.isAllocated ? `:${"svl"[value.kind]}${value.size}` : "";
    return printValue(value, inst.definitionRegisters[i]) + type;
  });
  const operands = inst.operands.map((value, i) => printValue(value, inst.operandRegisters[i]));
  const name = inst.info?.name ?? `p_${Pseudo[inst.pseudo].replace(/\B[A-Z]/g, "_$&").toLowerCase()}`;
  const slot = inst.pseudo === Pseudo.Spill || inst.pseudo === Pseudo.Reload ? [`slot:${inst.slot}`] : [];
  const guard = inst.guard === Guard.None ? [] : [`guard:${Guard[inst.guard]}`];
  const assignment = definitions.length > 0 ? `${definitions.join(", ")} = ` : "";
  return (
    assignment +
    [name, operands.join(", "), ...slot, ...guard, ...printModifiers(inst.machine)].join(" ").trimEnd()
  );
}

function printModifiers(machine: MachineInstruction | undefined): string[] {
  if (!machine) return [];
  const plain = new MachineInstruction(machine.opcode, machine.definitions, machine.operands);
  const names = Object.keys(machine) as (keyof MachineInstruction)[];
  return names
    .filter((name) => machine[name] !== plain[name])
    .map((name) => `${name}:${String(machine[name])}`);
}

function printValue(value: Value, register: number | undefined): string {
  switch (value.kind) {
    case Kind.Constant:
      return value.size === 2 ? `{${printWord(value.low)}, ${printWord(value.high)}}` : printWord(value.low);
    case Kind.Fixed:
      return printRegister(value.low);
    case Kind.Undefined:
      return "undef";
    case Kind.Condition:
      return `%${value.id}@scc`;
    default:
      return register === undefined ? `%${value.id}` : `%${value.id}@${printRegister(register)}`;
  }
}

function printWord(word: number): string {
  return Math.abs(word) <= 4096 ? String(word) : `0x${(word >>> 0).toString(16)}`;
}

export function printRegister(code: number): string {
  const [first, prefix] = REGISTER_GROUPS.find(([first]) => code >= first)!;
  return NAMED_REGISTERS.get(code) ?? `${prefix}${code - first}`;
}
