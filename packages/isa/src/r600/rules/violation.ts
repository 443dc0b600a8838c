import type { Instruction } from "../formats.ts";

export type Rule =
  | "opcode"
  | "slots"
  | "effects"
  | "destinations"
  | "sources"
  | "read-ports"
  | "literals"
  | "constant-cache"
  | "previous-result"
  | "address-register"
  | "relative-write"
  | "clause-temporary"
  | "lds-queue"
  | "clause"
  | "program-end";

export interface Violation {
  readonly rule: Rule;
  readonly message: string;
  readonly instruction: Instruction;
  /** The position in the program of the instruction, or of its clause. */
  readonly position: number;
  /** Of the instruction, in 64-bit words. */
  readonly address: number;
}

export type Report = (rule: Rule, instruction: Instruction, message: string) => void;
