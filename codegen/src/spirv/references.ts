import { aluModel } from "../ir/alu-model.ts";
import { atomicModel } from "../ir/atomic-model.ts";
import { intrinsicModel } from "../ir/intrinsic-model.ts";
import type { Definitions } from "../load/definitions.ts";

/** TypeScript for a member of one of the IR's enums, which is named at `container[key]`. */
export function irMember(
  definitions: Definitions,
  enumName: string,
  member: string,
  container: object,
  key: string,
): string {
  if (!hasMember(definitions, enumName, member)) {
    definitions.report(container, key, `the IR's ${enumName} has no member ${member}`);
  }
  return /^\d/.test(member) ? `ir.${enumName}["${member}"]` : `ir.${enumName}.${member}`;
}

function hasMember(definitions: Definitions, enumName: string, member: string): boolean {
  const { intrinsics, attributes, enums } = definitions.model(intrinsicModel);
  if (enumName === "Op") return intrinsics.has(member) || definitions.model(aluModel).has(member);
  if (enumName === "AtomicOp") return definitions.model(atomicModel).has(member);
  if (enumName === "Attribute") return attributes.has(member);
  return enums.get(enumName)?.members.includes(member) ?? false;
}

/** Reports each name or number that is given twice within one enum. */
export class CodeRegister {
  private readonly definitions: Definitions;
  private readonly names = new Set<string>();
  private readonly codes = new Map<number, string>();

  constructor(definitions: Definitions) {
    this.definitions = definitions;
  }

  add(table: object, name: string, code: number): void {
    const holder = this.codes.get(code);
    if (this.names.has(name)) this.definitions.report(table, name, `${name} is defined twice`);
    else if (holder) this.definitions.report(table, name, `${holder} already has the code ${code}`);
    this.names.add(name);
    this.codes.set(code, name);
  }
}
