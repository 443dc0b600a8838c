/** The source texts that a module carries for debuggers. */
import { SpvOp } from "./generated/instructions.ts";
import { Module } from "./module/module.ts";
import { HEADER_WORDS } from "./module/words.ts";

export interface EmbeddedSource {
  /** Empty if the producer gave it no name. */
  file: string;
  text: string;
}

/** From OpSource and DebugSource, in the module's order, each joined with its continuations. */
export function listEmbeddedSources(bytes: Uint8Array): EmbeddedSource[] {
  const module = new Module(bytes);
  const { words } = module;
  const sources: EmbeddedSource[] = [];
  const stringOf = (id: number): string => module.text(module.definitionOf(id), 2);
  const append = (text: string): void => {
    if (sources.length > 0) sources[sources.length - 1].text += text;
  };
  for (let at = HEADER_WORDS; at < module.functionsStart; at = module.endOf(at)) {
    const opcode = module.opcodeAt(at);
    const length = module.endOf(at) - at;
    if (opcode === SpvOp.Source && length > 4) {
      sources.push({ file: stringOf(words[at + 3]), text: module.text(at, 4) });
    } else if (opcode === SpvOp.SourceContinued) append(module.text(at, 1));
    else if (opcode === SpvOp.ExtInst) {
      const name = module.findExtendedInfo(at)?.name;
      if (name === "DebugSource" && length > 6) {
        sources.push({ file: stringOf(words[at + 5]), text: stringOf(words[at + 6]) });
      } else if (name === "DebugSourceContinued" && length > 5) append(stringOf(words[at + 5]));
    }
  }
  return sources;
}
