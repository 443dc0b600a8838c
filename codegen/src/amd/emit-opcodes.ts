/** The Opcode enum, the packed tables behind `instructionSet`, and the help text. */
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, camelCase, enumDeclaration } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import { TWINS } from "./families.ts";
import { layoutModel } from "./layouts.ts";
import { opcodeModel, type MemoryModel, type OpcodeModel, type OperandModel } from "./opcodes.ts";
import { rangeModel } from "./ranges.ts";
import type { Signature } from "./signatures.ts";
import { specialOperandModel } from "./symbols.ts";
import { vocabularyModel, wordValue } from "./vocabulary.ts";

const FORMS = ["vop3", "dpp", "sdwa", "vop3_dpp", "unwritten_dpp"];

/** Numbers distinct values in the order that they are first seen. */
class Pool {
  private readonly positions = new Map<string, number>();

  add(value: unknown): number {
    const text = JSON.stringify(value);
    if (!this.positions.has(text)) this.positions.set(text, this.positions.size);
    return this.positions.get(text)!;
  }

  /** A JSON array, with a line for each value. */
  toJson(): string {
    return `\`[\n${[...this.positions.keys()].join(",\n")}\n]\``;
  }
}

/** Packs the model into the shapes that packages/isa/src/tables.ts reads. */
class Packer {
  readonly operands = new Pool();
  readonly signatures = new Pool();
  readonly traits = new Pool();
  private readonly definitions: Definitions;
  private readonly packedSignatures = new Map<Signature, number>();

  constructor(definitions: Definitions) {
    this.definitions = definitions;
  }

  word(section: string, word: string | undefined): number | undefined {
    return word === undefined ? undefined : wordValue(this.definitions.model(vocabularyModel), section, word);
  }

  mask(section: string, words: readonly string[]): number {
    return words.reduce((mask, word) => mask | this.word(section, word)!, 0);
  }

  signature(signature: Signature): number {
    if (!this.packedSignatures.has(signature)) {
      const { variant, definitions, operands, immediateField, syntax } = signature;
      const lists = [definitions, operands].map((list) => list.map((operand) => this.operand(operand)));
      const packed = [...lists, this.field(immediateField), syntax.join(" "), variant ?? ""];
      this.packedSignatures.set(signature, this.signatures.add(packed));
    }
    return this.packedSignatures.get(signature)!;
  }

  traitsOf(opcode: OpcodeModel): number {
    return this.traits.add({
      unit: this.word("Unit", opcode.unit),
      branch: this.word("BranchKind", opcode.branch),
      behaviour: this.word("Behaviour", opcode.behaviour),
      counter: this.word("WaitCounter", opcode.counter),
      writes: this.mask("State", opcode.writes),
      inputModifiers: opcode.inputModifiers,
      outputModifiers: opcode.outputModifiers || undefined,
      packed: opcode.packed || undefined,
      saturates: opcode.saturates || undefined,
      clearsHighHalf: opcode.clearsHighHalf || undefined,
      feature: opcode.feature && camelCase(opcode.feature),
      memory: opcode.memory && this.memory(opcode.memory),
    });
  }

  private field(name: string | undefined): number {
    const { registerFields } = this.definitions.model(layoutModel);
    return name === undefined ? registerFields.length : registerFields.indexOf(name);
  }

  private operand(operand: OperandModel): number {
    return this.operands.add({
      ...operand,
      kind: this.word("OperandKind", operand.kind),
      type: this.word("OperandType", operand.type),
      size: this.word("SizeRule", operand.size),
      field: this.field(operand.field),
      fixed: this.definitions.model(specialOperandModel)[operand.fixed ?? ""]?.code,
    });
  }

  private memory({ pairElements, ...memory }: MemoryModel): object {
    return {
      ...memory,
      effect: this.word("MemoryEffect", memory.effect),
      space: this.word("MemorySpace", memory.space),
      half: this.word("Half", memory.half),
      atomic: this.word("AtomicOperation", memory.atomic),
      image: this.mask("ImageFeature", memory.image ?? []) || undefined,
      pairStride: pairElements && pairElements * memory.bytes!,
    };
  }
}

/** A scalar opcode's name ends in the width that it works on. */
function narrowName(name: string): string {
  return /^s_.*64$/.test(name) ? name.replace(/64$/, "32") : "";
}

export function generateOpcodes(definitions: Definitions): OutputFile[] {
  const { opcodes } = definitions.model(opcodeModel);
  const formats = Object.keys(definitions.model(layoutModel).formats);
  const values = new Map(opcodes.map(({ name }, value) => [name, value]));
  const packer = new Packer(definitions);
  const spellings = new Pool();

  const shared = opcodes.map((opcode) => {
    const twins = TWINS.map((column) => values.get(opcode[column] ?? "") ?? -1);
    twins.push(values.get(narrowName(opcode.name)) ?? -1);
    return [packer.traitsOf(opcode), ...twins.slice(0, twins.findLastIndex((twin) => twin >= 0) + 1)];
  });
  const generations = definitions.model(rangeModel).names.map((generation) => {
    const rows = opcodes.flatMap((opcode, value) => {
      const version = opcode.generations.get(generation);
      if (!version) return [];
      const forms = version.forms.reduce((mask, form) => mask | (1 << FORMS.indexOf(form)), 0);
      const spelling = version.spelling === opcode.name ? -1 : spellings.add(version.spelling);
      const [signature, reads] = [packer.signature(version.signature), packer.mask("State", version.reads)];
      return [value, formats.indexOf(version.format), version.number, forms, signature, reads, spelling];
    });
    return `// ${generation}\n"${JSON.stringify(rows)}",`;
  });

  const help = opcodes.map(
    ({ doc, meaning, carry, scc }) => `${JSON.stringify({ doc, meaning, carry, scc })},`,
  );
  return [
    generatedModule("isa", "opcode", [enumDeclaration("Opcode", opcodes)]),
    generatedModule("isa", "opcode-tables", [
      "// JSON that src/tables.ts unpacks when a target is first used.",
      `export const OPERANDS: string = ${packer.operands.toJson()};`,
      `export const SIGNATURES: string = ${packer.signatures.toJson()};`,
      `export const TRAITS: string = ${packer.traits.toJson()};`,
      `export const SPELLINGS: string = ${spellings.toJson()};`,
      `export const OPCODES: string = "${JSON.stringify(shared)}";`,
      block("export const GENERATIONS: readonly string[] = [", generations, "];"),
    ]),
    generatedModule("isa", "opcode-help", [
      block("export interface OpcodeHelp {", [
        "readonly doc: string;",
        "readonly meaning?: string;",
        "readonly carry?: string;",
        "readonly scc?: string;",
      ]),
      block("export const OPCODE_HELP: readonly OpcodeHelp[] = [", help, "];"),
    ]),
  ];
}
