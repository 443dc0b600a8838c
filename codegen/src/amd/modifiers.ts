/** The MachineInstruction class, with a field for each entry of defs/amd/modifiers.yaml. */
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, docComment } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";

interface ModifierEntry {
  type: "flag" | "number";
  default?: number;
  doc: string;
}

export interface Modifier {
  readonly name: string;
  readonly group: string;
  readonly initial: number | false;
  readonly doc: string;
}

export function modifierModel(definitions: Definitions): Map<string, Modifier> {
  type Groups = Record<string, Record<string, ModifierEntry>>;
  const groups = definitions.read<Groups>("amd/modifiers.yaml", "amd-modifiers");
  const modifiers = new Map<string, Modifier>();
  for (const [group, entries] of Object.entries(groups)) {
    for (const [name, entry] of Object.entries(entries)) {
      if (modifiers.has(name)) definitions.report(entries, name, `the modifier "${name}" is defined twice`);
      const initial = entry.type === "flag" ? false : (entry.default ?? 0);
      modifiers.set(name, { name, group, initial, doc: entry.doc });
    }
  }
  return modifiers;
}

const FIXED_FIELDS = `opcode: Opcode;
encoding: Encoding;
/** Register codes, in the order of the opcode's \`definitions\`. */
definitions: number[];
/** Register codes, in the order of the opcode's \`operands\`. */
operands: number[];
/** The unsigned word that every \`LITERAL\` operand stands for. */
literal = 0;
/** The VGPR of each image address when they are not one run (NSA). The address operand is the first. */
addresses: number[] | undefined = undefined;
/** The second instruction of a dual-issue pair. */
partner: MachineInstruction | undefined = undefined;`;

const CONSTRUCTOR = `constructor(opcode: Opcode, definitions: number[] = [], operands: number[] = [], encoding = Encoding.Native) {
  this.opcode = opcode;
  this.encoding = encoding;
  this.definitions = definitions;
  this.operands = operands;
}`;

export function generateMachineInstruction(definitions: Definitions): OutputFile[] {
  const fields = [...definitions.model(modifierModel).values()].flatMap(({ name, initial, doc }) => [
    ...docComment(doc),
    `${name} = ${initial};`,
  ]);
  return [
    generatedModule("isa", "machine-instruction", [
      `import { Encoding } from "../encoding.ts";\nimport type { Opcode } from "./opcode.ts";`,
      "/** One GCN or RDNA instruction, in terms that are the same on every generation. */\n" +
        block("export class MachineInstruction {", [FIXED_FIELDS, ...fields, "", CONSTRUCTOR]),
    ]),
  ];
}
