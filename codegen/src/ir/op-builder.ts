import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block, camelCase, docComment } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import { aluModel, SOURCE_NAMES, type AluOp } from "./alu-model.ts";
import { intrinsicModel, type Intrinsic, type IntrinsicModel } from "./intrinsic-model.ts";

const ABSTRACT_MEMBERS = `abstract alu(op: Op, sources: Instr[]): Instr;
abstract intrinsic(
  op: Op, bits: number, components: number, sources: Instr[], attributes: number[], variable?: Variable,
): Instr;
abstract get absent(): Instr;`;

/** A typed method for each op. The hand-written Builder extends this class. */
export function generateOpBuilder(definitions: Definitions): OutputFile[] {
  const model = definitions.model(intrinsicModel);
  const intrinsics = [...model.intrinsics.values()].filter(({ kind }) => kind === undefined);
  const methods = [
    ...[...definitions.model(aluModel).values()].map(aluMethod),
    ...intrinsics.map((intrinsic) => intrinsicMethod(intrinsic, model)),
  ];
  return [
    generatedModule("ir", "op-builder", [
      [
        `import type { Instr } from "../instr.ts";`,
        `import { list } from "../list.ts";`,
        `import type { Variable } from "../shader.ts";`,
        `import { Op } from "./enums.ts";`,
        `import type * as enums from "./enums.ts";`,
      ].join("\n"),
      block("export abstract class OpBuilder {", [[ABSTRACT_MEMBERS, ...methods].join("\n\n")]),
    ]),
  ];
}

function method(name: string, doc: string, parameters: readonly string[], body: string): string {
  return [...docComment(doc), block(`${camelCase(name)}(${parameters.join(", ")}): Instr {`, [body])].join(
    "\n",
  );
}

function aluMethod({ name, doc, sources }: AluOp): string {
  const names = SOURCE_NAMES.slice(0, sources.length);
  const parameters = names.map((source) => `${source}: Instr`);
  return method(name, doc, parameters, `return this.alu(Op.${name}, list(${names.join(", ")}));`);
}

/** Parameters: the result's open width and count, the variable, the required sources, then all that is optional. */
function intrinsicMethod(intrinsic: Intrinsic, model: IntrinsicModel): string {
  const { name, doc, result, sources, attributes } = intrinsic;
  const parameters: string[] = [];
  const likeResult = sources.find((source) => source.likeResult);
  const dimension = (key: "bits" | "components"): string | number => {
    if (!result) return 0;
    if (result[key] !== undefined) return result[key];
    if (likeResult) return `${camelCase(likeResult.name)}.${key}`;
    parameters.push(`${key}: number`);
    return key;
  };
  const shape = [dimension("bits"), dimension("components")];

  const variable = intrinsic.names === "variable" ? ["variable"] : [];
  if (variable.length > 0) parameters.push("variable: Variable");
  parameters.push(
    ...sources.filter((source) => !source.optional).map((source) => `${camelCase(source.name)}: Instr`),
  );
  const options = [
    ...sources.filter((source) => source.optional).map((source) => `${camelCase(source.name)}?: Instr`),
    ...attributes.map((attribute) => `${camelCase(attribute)}?: ${attributeType(attribute, model)}`),
  ];
  if (options.length > 0) parameters.push(`options: { ${options.join("; ")} } = {}`);

  const sourceValues = sources.map((source) => {
    return source.optional ? `options.${camelCase(source.name)} ?? this.absent` : camelCase(source.name);
  });
  const attributeValues = attributes.map((attribute) => {
    const option = `options.${camelCase(attribute)}`;
    return attributeType(attribute, model) === "boolean" ? `${option} ? 1 : 0` : `${option} ?? 0`;
  });
  const values = [
    `Op.${name}`,
    ...shape,
    `list(${sourceValues.join(", ")})`,
    `list(${attributeValues.join(", ")})`,
    ...variable,
  ];
  return method(name, doc, parameters, `return this.intrinsic(${values.join(", ")});`);
}

function attributeType(attribute: string, { attributes }: IntrinsicModel): string {
  const type = attributes.get(attribute)?.type ?? "number";
  return type === "number" || type === "boolean" ? type : `enums.${type}`;
}
