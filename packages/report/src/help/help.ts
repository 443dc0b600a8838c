/** What the tables say about an instruction, in a form that suits either family. */

/** The groups that pictures tell apart by colour. */
export type InstructionClass = "vector" | "scalar" | "memory" | "shared" | "export" | "flow";

export interface InstructionHelp {
  readonly class: InstructionClass;
  readonly summary: string;
  readonly facts: readonly (readonly [label: string, value: string])[];
}

/** Those that are not empty. */
export function listFacts(facts: Readonly<Record<string, string | undefined>>): InstructionHelp["facts"] {
  return Object.entries(facts).filter((fact): fact is [string, string] => Boolean(fact[1]));
}
