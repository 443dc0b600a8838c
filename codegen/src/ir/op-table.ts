import { generatedModule, type OutputFile } from "../emit/output.ts";
import { block } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";
import { aluModel, type AluOp, type AluType } from "./alu-model.ts";
import { intrinsicModel, type Intrinsic, type Source } from "./intrinsic-model.ts";

type Columns = Record<string, string | number | boolean | undefined>;

/** The classification table: one OpInfo for each op, with the columns that differ from their defaults. */
export function generateOpTable(definitions: Definitions): OutputFile[] {
  const aluOps = [...definitions.model(aluModel).values()];
  const { intrinsics, sources } = definitions.model(intrinsicModel);
  const aluTypes = new Map(
    aluOps.flatMap((op) => [...op.sources, op.result]).map((type) => [typeName(type), type]),
  );
  const rows = [...aluOps.map(aluColumns), ...[...intrinsics.values()].map(intrinsicColumns)];
  return [
    generatedModule("ir", "op-table", [
      `import { OpInfo, ValueInfo } from "../op-info.ts";\n` +
        `import { AtomicOp, Attribute, Family, Mode, Operation, Semantics } from "./enums.ts";`,
      [...aluTypes].map(([name, type]) => aluTypeDeclaration(name, type)).join("\n"),
      [...sources.values()].map(sourceDeclaration).join("\n"),
      block(
        "export const OP_INFO: readonly OpInfo[] = [",
        rows.map((row) => `new OpInfo(${literal(row)}),`),
        "];",
      ),
    ]),
  ];
}

function literal(columns: Columns): string {
  const given = Object.entries(columns).filter(
    ([, value]) => value !== undefined && value !== false && value !== "[]",
  );
  return `{ ${given.map(([key, value]) => `${key}: ${value}`).join(", ")} }`;
}

function quote(text: string | undefined): string | undefined {
  return text === undefined ? undefined : JSON.stringify(text);
}

function list(items: readonly (string | number)[]): string {
  return `[${items.join(", ")}]`;
}

function typeName({ base, bits }: AluType): string {
  return base === "bool" ? "BOOL" : `${base.toUpperCase()}${bits ?? ""}`;
}

function aluTypeDeclaration(name: string, { base, bits }: AluType): string {
  return `const ${name} = new ValueInfo(${literal({ base: quote(base), bits, components: 1 })});`;
}

function sourceDeclaration({ name, bits, components, optional, isDeref, likeResult }: Source): string {
  const columns = { name: quote(name), bits, components, optional, isDeref, likeResult };
  return `const ${name}Source = new ValueInfo(${literal(columns)});`;
}

function aluColumns(op: AluOp): Columns {
  return {
    name: quote(op.name),
    kind: quote("alu"),
    sources: list(op.sources.map(typeName)),
    result: typeName(op.result),
    widths: list(op.widths),
    commutative: op.laws?.includes("commutative"),
    associative: op.laws?.includes("associative"),
    identity: quote(op.identity),
    approximate: op.approximate,
    conversion: op.conversion,
  };
}

function intrinsicColumns(intrinsic: Intrinsic): Columns {
  const { space, sources, result, family, operation, counter } = intrinsic;
  const roles = sources.flatMap(({ role }, position) => (role ? [[`${role}Source`, position] as const] : []));
  return {
    name: quote(intrinsic.name),
    kind: quote(intrinsic.kind),
    sources: list(sources.map(({ name }) => `${name}Source`)),
    result: result && `new ValueInfo(${literal({ ...result })})`,
    attributes: list(intrinsic.attributes.map((name) => `Attribute.${name}`)),
    names: quote(intrinsic.names),
    effect: quote(intrinsic.effect),
    convergent: intrinsic.convergent,
    divergence: quote(intrinsic.divergence),
    family: family && `Family.${family}`,
    operation: operation && `Operation.${operation}`,
    space: space === undefined || space === "from-deref" ? undefined : `Mode.${space}`,
    spaceFromDeref: space === "from-deref",
    reads: intrinsic.reads,
    writes: intrinsic.writes,
    ...Object.fromEntries(roles),
    resourceClass: quote(intrinsic.resourceClass),
    imageForm: quote(intrinsic.imageForm),
    derefsRead: list(intrinsic.derefsRead),
    derefsWritten: list(intrinsic.derefsWritten),
    sync: syncColumn(intrinsic),
    info: list((intrinsic.info ?? []).map((flag) => JSON.stringify(flag))),
    counter:
      counter &&
      literal({
        atomicOp: `AtomicOp.${counter.atomicOp}`,
        data: counter.data,
        returns: quote(counter.returns ?? "old"),
      }),
  };
}

function syncColumn({ sync }: Intrinsic): string | undefined {
  if (typeof sync !== "object") return quote(sync);
  const union = (type: string, members: string[]): string =>
    members.map((member) => `${type}.${member}`).join(" | ");
  return literal({ semantics: union("Semantics", sync.semantics), modes: union("Mode", sync.modes) });
}
