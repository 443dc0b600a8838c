/** Coloured code. */
import type { AnalysedInstruction } from "@wavesmith/compiler";
import type { TargetReport } from "@wavesmith/report";
import { OPERAND_TOKENS, tokenise, type Token } from "../tokens.ts";
import { element, type Child } from "./dom.ts";

export function coloured(tokens: readonly Token[]): Child[] {
  return tokens.map(({ kind, text }) => (kind ? element("span", `t-${kind}`, [text]) : text));
}

/** A mnemonic takes the colour of its class. A dual instruction has two, with `::` between its halves. */
export function colouredInstruction({ text, opcode }: AnalysedInstruction, { help }: TargetReport): Child[] {
  return text.split(/(?= :: )/).flatMap((half, index) => {
    const name = index === 0 ? opcode : half.split(" ")[2];
    const start = Math.max(half.indexOf(name), 0);
    const end = start + half.slice(start).search(/\s|$/);
    const attributes = { class: `mnemonic ${help[name]?.class ?? ""}`, "data-opcode": name };
    return [
      start > 0 && element("span", "t-comment", [half.slice(0, start)]),
      element("span", attributes, [half.slice(start, end)]),
      ...coloured(tokenise(half.slice(end), OPERAND_TOKENS)),
    ];
  });
}
