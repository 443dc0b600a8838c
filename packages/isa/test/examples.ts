/** A plain instruction for every opcode and encoding of a chip, for tests and for the checks against LLVM. */
import { Encoding, ENCODINGS } from "../src/encoding.ts";
import {
  BranchKind,
  Format,
  Generation,
  ImageFeature,
  LITERAL,
  MachineInstruction,
  MemoryEffect,
  M0,
  NULL,
  OFF,
  Opcode,
  OperandKind,
  SizeRule,
  VCC,
  VGPR0,
  type Chip,
} from "../src/index.ts";
import { formOf, tablesFor, type OpcodeEntry, type OperandEntry } from "../src/tables.ts";

export function* examples(chip: Chip): Generator<MachineInstruction> {
  for (const entry of tablesFor(chip).opcodes) {
    if (!entry) continue;
    if (entry.format === Format.Vopd) {
      yield* pairs(entry, chip);
      continue;
    }
    const native = formOf(entry, Encoding.Native, chip.generation).layouts[0];
    for (const encoding of ENCODINGS) {
      const [layout] = formOf(entry, encoding, chip.generation).layouts;
      if (entry.hasUnwrittenDpp && (encoding === Encoding.Dpp || encoding === Encoding.Dpp8)) continue;
      if (layout && (layout !== native || encoding === Encoding.Native)) yield example(entry, encoding, chip);
    }
  }
}

function* pairs(entry: OpcodeEntry, chip: Chip): Generator<MachineInstruction> {
  const move = (encoding: Encoding) =>
    new MachineInstruction(Opcode.v_dual_mov_b32, [VGPR0 + 101], [VGPR0 + 102], encoding);
  yield Object.assign(move(Encoding.Dual), { partner: example(entry, Encoding.Native, chip) });
  if (entry.number < 16)
    yield Object.assign(example(entry, Encoding.Dual, chip), { partner: move(Encoding.Native) });
}

function example(entry: OpcodeEntry, encoding: Encoding, chip: Chip): MachineInstruction {
  const instruction = new MachineInstruction(entry.opcode, [], [], encoding);
  setRequiredModifiers(instruction, entry, chip);
  const register = (operand: OperandEntry, position: number): number => {
    if (operand.fixed >= 0) return operand.fixed;
    if (operand.kind === OperandKind.Literal) return LITERAL;
    if (operand.size === SizeRule.LaneMask) return VCC;
    if (entry.counter !== undefined) return NULL;
    if (operand.tied) return instruction.definitions[0];
    if (operand.name === "sampler" && operand.optional) return OFF;
    if (
      operand.name === "base" &&
      entry.format !== Format.Smem &&
      entry.operands.length > 1 &&
      !entry.memory?.addsLane
    )
      return OFF;
    // Before GFX10 a lane number and a value cannot both be SGPRs, and barriers take their number from M0.
    if (operand.kind === OperandKind.Scalar && (operand.name === "lane" || entry.name.includes("barrier")))
      return M0;
    const isScalar = operand.kind === OperandKind.Sgpr || operand.kind === OperandKind.Scalar;
    return (isScalar ? 0 : VGPR0) + 16 * position + (isScalar || operand.dwords < 32 ? 0 : 64);
  };
  instruction.definitions = entry.definitions.map((operand) => register(operand, 0));
  instruction.operands = entry.operands.map((operand, index) => register(operand, index + 1));
  if (entry.operands.some((operand) => operand.size === SizeRule.BufferAddress)) instruction.offen = true;
  if (instruction.operands.includes(LITERAL)) instruction.literal = 0x1234;
  if (entry.branch === BranchKind.Always) instruction.immediate = -3;
  return instruction;
}

function setRequiredModifiers(instruction: MachineInstruction, entry: OpcodeEntry, chip: Chip): void {
  const isGfx12 = chip.generation >= Generation.gfx12;
  if (entry.memory?.effect === MemoryEffect.Atomic && entry.definitions[0]?.optional) {
    if (isGfx12) instruction.temporalHint = 1;
    else instruction.glc = true;
  }
  if (entry.format === Format.Mimg) {
    instruction.dmask = entry.name.includes("cmpswap") ? 3 : 1;
    if (entry.memory!.image & ImageFeature.Samples) instruction.dim = 6;
    if (entry.memory!.rayAddress) Object.assign(instruction, { dmask: 15, r128: true, unorm: !isGfx12 });
  }
  if (/^ds_(gws|ordered|\w+_gs_reg)/.test(entry.name)) instruction.gds = true;
  if (entry.opcode === Opcode.buffer_store_lds_dword) instruction.lds = true;
}
