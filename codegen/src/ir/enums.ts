import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, docComment, enumDeclaration } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import { aluModel } from "./alu-model.ts";
import { atomicModel } from "./atomic-model.ts";
import type { EnumEntry } from "./intrinsic-entries.ts";
import { intrinsicModel, type IntrinsicModel } from "./intrinsic-model.ts";

/** Every op, in the order of the Op enum. */
export function allOps(definitions: Definitions): { readonly name: string; readonly doc: string }[] {
  return [...definitions.model(aluModel).values(), ...definitions.model(intrinsicModel).intrinsics.values()];
}

export function generateEnums(definitions: Definitions): OutputFile[] {
  const model = definitions.model(intrinsicModel);
  const atomicOps = [...definitions.model(atomicModel).values()];
  const operations = new Set([...model.intrinsics.values()].flatMap(({ operation }) => operation ?? []));
  const named = (names: Iterable<string>): { name: string }[] => [...names].map((name) => ({ name }));
  return [
    generatedModule("ir", "enums", [
      enumDeclaration("Op", allOps(definitions)),
      enumDeclaration(
        "AtomicOp",
        atomicOps.map(({ name, stores }) => ({ name, doc: `Stores ${stores}.` })),
      ),
      `/** A way to address memory. */\n${enumDeclaration("Family", named(model.families.keys()))}`,
      `/** What an intrinsic does within its family. */\n${enumDeclaration("Operation", named(operations))}`,
      ...[...model.enums].map(([name, entry]) => attributeEnum(name, entry)),
      enumDeclaration(
        "Attribute",
        [...model.attributes].map(([name, { doc }]) => ({ name, doc })),
      ),
      attributeTypes(model),
    ]),
    attributeInfo(model),
  ];
}

function attributeEnum(name: string, { doc, flags, members }: EnumEntry): string {
  const numbered = members.map((member, bit) => ({ name: member, value: flags ? `1 << ${bit}` : undefined }));
  const all = flags ? [{ name: "none", value: 0 }, ...numbered] : numbered;
  return [...docComment(doc), enumDeclaration(name, all)].join("\n");
}

function attributeTypes({ attributes }: IntrinsicModel): string {
  const fields = [...attributes].map(([name, { type }]) => `[Attribute.${name}]: ${type};`);
  return block("export interface AttributeTypes {", fields);
}

function attributeInfo({ attributes, enums }: IntrinsicModel): OutputFile {
  const rows = [...attributes].map(([name, { type }]) => {
    if (type === "number" || type === "boolean") return `{ name: "${name}", kind: "${type}", members: {} },`;
    return `{ name: "${name}", kind: "${enums.get(type)?.flags ? "flags" : "enum"}", members: enums.${type} },`;
  });
  return generatedModule("ir", "attribute-info", [
    `import type { AttributeInfo } from "../op-info.ts";\nimport * as enums from "./enums.ts";`,
    block("export const ATTRIBUTE_INFO: readonly AttributeInfo[] = [", rows, "];"),
  ]);
}
