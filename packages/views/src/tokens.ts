/** Just enough of each language's words to colour them. A token's kind is its class, after `t-`. */

export type TokenRule = readonly [kind: string, pattern: RegExp];

export interface Token {
  /** Empty for text with no colour. */
  readonly kind: string;
  readonly text: string;
}

const NUMBER: TokenRule = ["number", /0x[\da-fA-F]+[uUlL]*|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?[a-zA-Z]*/];
const WORD: TokenRule = ["", /[A-Za-z_]\w*/];

function anyWord(words: string): RegExp {
  return new RegExp(`(?:${words.trim().split(/\s+/).join("|")})\\b`);
}

const GLSL_KEYWORDS = String.raw`break buffer case centroid coherent const continue default demote discard do else
  false flat for highp if in inout layout lowp mediump noperspective out precise precision readonly restrict return
  shared struct switch true uniform volatile while writeonly`;

const GLSL_TYPES = String.raw`void bool double (?:u?int|float)(?:\d+_t)? [biudf]?\d*vec[234] [df]?\d*mat[234](?:x[234])?
  [iu]?(?:sampler|texture|image)(?:[123]D|Cube|Buffer)\w* sampler(?:Shadow)? [iu]?subpassInput\w*`;

export const GLSL_TOKENS: readonly TokenRule[] = [
  ["comment", /\/\/.*|\/\*[^]*?(?:\*\/|$)/],
  ["directive", /#[ \t]*\w+/],
  ["keyword", anyWord(GLSL_KEYWORDS)],
  ["type", anyWord(GLSL_TYPES)],
  ["builtin", /gl_\w+/],
  ["call", /[A-Za-z_]\w*(?=\()/],
  WORD,
  NUMBER,
];

export const OPERAND_TOKENS: readonly TokenRule[] = [
  ["comment", /;.*/],
  ["label", /\.L\w+|label_\d+/],
  ["vgpr", /v\d+\b|v\[\d+:\d+\]|[RT]\d+\b/],
  ["sgpr", /s\d+\b|s\[\d+:\d+\]|(?:vcc|exec)(?:_lo|_hi)?\b|m0\b|scc\b|KC\d\[\d+\]/],
  WORD,
  NUMBER,
];

export const IR_TOKENS: readonly TokenRule[] = [
  ["comment", /;.*|^\s*line ".*/],
  ["vgpr", /%\w+/],
  ["sgpr", /@[\w.]+/],
  ["label", /b\d+\b/],
  ["keyword", anyWord("if else loop break var shader")],
  WORD,
  NUMBER,
];

const scanners = new Map<readonly TokenRule[], RegExp>();

/** One expression, with a group for each rule. */
function scannerFor(rules: readonly TokenRule[]): RegExp {
  if (!scanners.has(rules)) {
    const groups = rules.map(([, { source }]) => `(${source})`);
    scanners.set(rules, new RegExp(groups.join("|"), "g"));
  }
  return scanners.get(rules)!;
}

export function tokenise(text: string, rules: readonly TokenRule[]): Token[] {
  const tokens: Token[] = [];
  let end = 0;
  for (const match of text.matchAll(scannerFor(rules))) {
    const [kind] = rules.find((_, index) => match[index + 1] !== undefined)!;
    if (kind === "") continue;
    tokens.push({ kind: "", text: text.slice(end, match.index) }, { kind, text: match[0] });
    end = match.index + match[0].length;
  }
  return [...tokens, { kind: "", text: text.slice(end) }].filter((token) => token.text !== "");
}

/** For a language whose comments may span lines. */
export function tokeniseLines(text: string, rules: readonly TokenRule[]): Token[][] {
  const lines: Token[][] = [[]];
  for (const token of tokenise(text, rules)) {
    token.text.split("\n").forEach((part, index) => {
      if (index > 0) lines.push([]);
      lines.at(-1)!.push({ kind: token.kind, text: part });
    });
  }
  return lines;
}
