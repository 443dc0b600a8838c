/** GLSL for CodeMirror, in the same words and colours as the report's view of the source. */
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Tag } from "@lezer/highlight";
import { GLSL_TOKENS } from "@wavesmith/views";

const RULES = GLSL_TOKENS.map(([kind, { source }]) => ({ kind, pattern: new RegExp(`^(?:${source})`) }));
const TAGS = new Map(RULES.filter(({ kind }) => kind !== "").map(({ kind }) => [kind, Tag.define()]));

const language = StreamLanguage.define({
  startState: () => ({ isInComment: false, depth: 0 }),
  token(stream, state) {
    if (state.isInComment || stream.match("/*")) {
      state.isInComment = !stream.match(/^.*?\*\//);
      if (state.isInComment) stream.skipToEnd();
      return "glsl-comment";
    }
    const rule = RULES.find(({ pattern }) => stream.match(pattern));
    if (rule) return rule.kind === "" ? null : `glsl-${rule.kind}`;
    const character = stream.next();
    if (character === "{" || character === "(") state.depth++;
    if (character === "}" || character === ")") state.depth = Math.max(state.depth - 1, 0);
    return null;
  },
  indent({ depth }, textAfter, { unit }) {
    const closes = /^\s*[})]/.test(textAfter);
    return unit * Math.max(closes ? depth - 1 : depth, 0);
  },
  tokenTable: Object.fromEntries([...TAGS].map(([kind, tag]) => [`glsl-${kind}`, tag])),
  languageData: {
    commentTokens: { line: "//", block: { open: "/*", close: "*/" } },
    indentOnInput: /^\s*}$/,
  },
});

const colours = HighlightStyle.define([...TAGS].map(([kind, tag]) => ({ tag, class: `t-${kind}` })));

export const glsl: Extension = [language, syntaxHighlighting(colours)];
