/** Most instructions have next to no modifiers, and a `MachineInstruction` has fifty. This takes a fifth of the memory. */
import { Encoding, MachineInstruction, Opcode } from "@wavesmith/isa";

class ShortInstruction {
  opcode: Opcode;
  encoding = Encoding.Native;
  definitions: number[];
  operands: number[];
  literal = 0;
  immediate = 0;
  offset = 0;
  partner: MachineInstruction | undefined = undefined;

  constructor(opcode: Opcode, definitions: number[], operands: number[]) {
    this.opcode = opcode;
    this.definitions = definitions;
    this.operands = operands;
  }
}

// Every other modifier reads as its default. Setting one works too, but gives the instruction a shape of its own.
Object.setPrototypeOf(ShortInstruction.prototype, new MachineInstruction(Opcode.s_nop));

export function shortInstruction(
  opcode: Opcode,
  definitions: number[],
  operands: number[],
): MachineInstruction {
  return new ShortInstruction(opcode, definitions, operands) as MachineInstruction;
}
