/** What the opcode schema cannot say: references must resolve, and numbers and mnemonics must not collide. */
import type { Definitions } from "../load/definitions.ts";
import { totalWidth } from "./bits.ts";
import { chipModel } from "./chips.ts";
import { TWINS, type Columns, type ExpandedOpcode } from "./families.ts";
import { layoutModel } from "./layouts.ts";
import type { OpcodeModel } from "./opcodes.ts";
import { rangeModel } from "./ranges.ts";
import { signatureModel } from "./signatures.ts";
import { vocabularyModel } from "./vocabulary.ts";

type Sources = ReadonlyMap<string, ExpandedOpcode>;

/** Whether the opcode's columns are complete, and name only things that exist. */
export function checkColumns(definitions: Definitions, source: ExpandedOpcode): boolean {
  const { name, columns } = source;
  const vocabulary = definitions.model(vocabularyModel);
  const ranges = definitions.model(rangeModel);
  const signatures = definitions.model(signatureModel);
  const mistakesBefore = definitions.diagnostics.length;
  const expect = (column: keyof Columns, known: object, ...words: (string | undefined)[]): void => {
    for (const word of words) {
      if (word !== undefined && !(source.fill(word) in known))
        source.report(column, `unknown word "${source.fill(word)}" in ${column}`);
    }
  };

  for (const column of ["doc", "unit"] as const) {
    if (columns[column] === undefined) source.report(column, `${name} has no ${column}`);
  }
  expect("unit", vocabulary.Unit, columns.unit);
  expect("branch", vocabulary.BranchKind, columns.branch);
  expect("behaviour", vocabulary.Behaviour, columns.behaviour);
  expect("counter", vocabulary.WaitCounter, columns.counter);
  expect("half", vocabulary.Half, columns.half);
  expect("type", vocabulary.OperandType, columns.type);
  expect("types", vocabulary.OperandType, ...Object.values(columns.types ?? {}));
  expect("writes", vocabulary.State, ...(columns.writes ?? []));
  expect("feature", definitions.model(chipModel).features, columns.feature);
  expect("memory", vocabulary.MemoryEffect, columns.memory?.effect);
  expect("memory", vocabulary.MemorySpace, columns.memory?.space);
  expect("memory", vocabulary.Half, columns.memory?.half);
  expect("memory", vocabulary.AtomicOperation, columns.memory?.atomic);
  expect("memory", vocabulary.ImageFeature, ...(columns.memory?.image ?? []));

  source.numbers.forEach((number, generation) => {
    if (number === undefined) return;
    const format = ranges.at(columns.format, generation);
    const signature = ranges.at(columns.signature, generation);
    if (format === undefined) source.report("format", `${name} has no format on ${ranges.names[generation]}`);
    if (signature === undefined)
      source.report("signature", `${name} has no signature on ${ranges.names[generation]}`);
    expect("format", definitions.model(layoutModel).formats, format);
    expect("signature", signatures, signature);
    expect("reads", vocabulary.State, ...(ranges.at(columns.reads, generation) ?? []));
  });
  return definitions.diagnostics.length === mistakesBefore;
}

export function checkTwins(opcodes: readonly OpcodeModel[], sources: Sources): void {
  for (const opcode of opcodes) {
    for (const column of TWINS) {
      const twin = opcode[column];
      if (twin !== undefined && !sources.has(twin))
        sources.get(opcode.name)!.report(column, `unknown opcode "${twin}"`);
    }
  }
}

export function checkNumbers(
  definitions: Definitions,
  opcodes: readonly OpcodeModel[],
  sources: Sources,
): void {
  const ranges = definitions.model(rangeModel);
  const { formats, layouts } = definitions.model(layoutModel);
  const chips = definitions.model(chipModel);

  ranges.names.forEach((generationName, generation) => {
    const limits = new Map(
      layouts[generation].map(({ format, fields }) => [
        format,
        2 ** totalWidth(fields.get("opcode")?.bits ?? []),
      ]),
    );
    const featureSets = Object.values(chips.chips)
      .filter((chip) => chip.generation === generationName)
      .map((chip) => [undefined, ...chips.generations[generationName].features, ...(chip.features ?? [])]);
    const owners = new Map<string, OpcodeModel>();

    for (const opcode of opcodes) {
      const version = opcode.generations.get(generationName);
      if (!version) continue;
      const { report } = sources.get(opcode.name)!;
      const claim = (column: keyof Columns, key: string): void => {
        const owner = owners.get(key);
        // Opcodes that no chip has together may share a number.
        if (owner && featureSets.some((set) => set.includes(owner.feature) && set.includes(opcode.feature)))
          report(column, `${opcode.name} and ${owner.name} are both ${key} on ${generationName}`);
        owners.set(key, opcode);
      };

      const { format, number, forms, spelling } = version;
      if (!limits.has(format)) report("format", `${generationName} has no ${format} format`);
      else if (number >= limits.get(format)!)
        report("number", `${number} is too large for ${format} on ${generationName}`);
      claim("number", `${format} ${number}`);
      if (forms.includes("vop3"))
        claim("number", `vop3 ${number + ranges.at(formats[format].vop3Offset, generation)!}`);
      claim("spelling", `spelled ${spelling}`);
    }
  });
}
