import { CompileError, MAX_INSTRUCTIONS, MAX_NESTING } from "@wavesmith/ir";

export function invalid(fault: string): CompileError {
  return new CompileError("invalid", `invalid SPIR-V: ${fault}`);
}

export function unsupported(what: string): CompileError {
  return new CompileError("unsupported", `${what} is not supported`);
}

export function pastLimit(what: string, limit: number, unit: string): CompileError {
  return new CompileError("limit", `${what} is past the limit of ${limit.toLocaleString("en")} ${unit}`);
}

export function tooLarge(): CompileError {
  return pastLimit("the shader's size after inlining", MAX_INSTRUCTIONS, "instructions");
}

export function checkNesting(what: string, depth: number): void {
  if (depth > MAX_NESTING) throw pastLimit(`the nesting of ${what}`, MAX_NESTING, "levels");
}
