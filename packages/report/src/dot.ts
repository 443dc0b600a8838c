/** A shader's control flow in Graphviz's language. */
import type { BasicBlock, BlockEdge, ShaderAnalysis } from "@wavesmith/compiler";

const EDGE_ATTRIBUTES: Readonly<Record<BlockEdge["kind"], string>> = {
  next: "weight=4",
  taken: 'label=" taken", style=dashed',
  jump: 'label=" jump"',
};

/** A box for each basic block, with its instructions and the source lines that they came from. */
export function controlFlowDot(analysis: ShaderAnalysis): string {
  const { target, stage, blocks, sources } = analysis;
  const sourceLines = new Map(sources.map(({ file, text }) => [file, text.split("\n")]));
  const nodes = blocks.map((block, index) => {
    // A string for each line, because Graphviz limits the length of one.
    const label = linesOf(block, analysis, sourceLines).map((line) => `"${escape(line)}\\l"`);
    return `  b${index} [label=${label.join("\n    + ")}];`;
  });
  const edges = blocks.flatMap(({ successors }, index) =>
    successors.map(({ block, kind }) => `  b${index} -> b${block} [${EDGE_ATTRIBUTES[kind]}];`),
  );
  return [
    `digraph "${escape(`${stage} shader for ${target}`)}" {`,
    '  node [shape=box, fontname="monospace", fontsize=10];',
    '  edge [fontname="monospace", fontsize=9];',
    ...nodes,
    ...edges,
    "}\n",
  ].join("\n");
}

const LONG_COMMENT = /^(.{90}).+/su;

function linesOf(
  { label, start, end }: BasicBlock,
  { instructions }: ShaderAnalysis,
  sourceLines: ReadonlyMap<string, readonly string[]>,
): string[] {
  const lines = [`${label}:`];
  let lastPlace: string | undefined;
  for (const { text, file = "", line } of instructions.slice(start, end)) {
    const place = `${file}:${line}`;
    if (line && place !== lastPlace) {
      const source = sourceLines.get(file)?.[line - 1]?.trim() ?? "";
      const comment = `${file.split(/[\\/]/).at(-1)}:${line}  ${source}`.trimEnd();
      lines.push(`  ; ${comment.replace(LONG_COMMENT, "$1…")}`);
      lastPlace = place;
    }
    lines.push(`  ${text}`);
  }
  return lines;
}

/** Graphviz reads both backslash escapes and HTML entities in a label. */
function escape(text: string): string {
  return text
    .replace(/["\\]/g, "\\$&")
    .replaceAll("&", "&amp;")
    .replace(/\p{Cc}/gu, " ");
}
