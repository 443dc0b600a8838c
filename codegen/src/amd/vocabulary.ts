/** The enums of defs/amd/vocabulary.yaml. */
import { generatedModule, type OutputFile } from "../emit/output.ts";
import { enumDeclaration, pascalCase } from "../emit/typescript.ts";
import type { Definitions } from "../load/definitions.ts";

/** For each enum, its words and what they mean. */
export type Vocabulary = Record<string, Record<string, string>>;

/** Several of these apply at once, so their members are bits. */
const BIT_SETS = new Set(["State", "ImageFeature"]);

export function vocabularyModel(definitions: Definitions): Vocabulary {
  return definitions.read<Vocabulary>("amd/vocabulary.yaml", "amd-vocabulary");
}

/** The value of a word's enum member. */
export function wordValue(vocabulary: Vocabulary, section: string, word: string): number {
  const position = Object.keys(vocabulary[section]).indexOf(word);
  return BIT_SETS.has(section) ? 1 << position : position;
}

export function generateVocabulary(definitions: Definitions): OutputFile[] {
  const vocabulary = definitions.model(vocabularyModel);
  const enums = Object.entries(vocabulary).map(([section, words]) => {
    const members = Object.entries(words).map(([word, doc]) => ({
      name: pascalCase(word),
      value: wordValue(vocabulary, section, word),
      doc,
    }));
    return enumDeclaration(section, members);
  });
  return [generatedModule("isa", "vocabulary", enums)];
}
