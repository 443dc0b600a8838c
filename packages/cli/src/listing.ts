/** Machine code for people to read. What is not an instruction is a comment, so that it still assembles. */
import {
  describeOccupancy,
  disassemble,
  type AnalysedInstruction,
  type CompiledShader,
  type ShaderAnalysis,
} from "@wavesmith/compiler";
import type { Paint, Style } from "./colour.ts";
import { printable } from "./table.ts";

export interface Annotations {
  readonly source?: boolean;
  readonly live?: boolean;
}

/** Where the live counts start, unless the instruction is longer. */
const COMMENT_COLUMN = 64;
const WORDS_IN_A_LINE = 4;

const MNEMONIC_STYLES: readonly [RegExp, Style][] = [
  [/^s_(c?branch|setpc|endpgm)/, "yellow"],
  [/^s_(wait|nop|delay|clause)/, "gray"],
  [/^s_(buffer_)?load|^(?![sv]_)[a-z]/, "magenta"],
  [/^s_/, "blue"],
];

export function assemblyOf({ binary }: CompiledShader): string {
  const { code, target, waveSize, dataOffset = code.length } = binary;
  let text = disassemble(code.subarray(0, dataOffset), { target, waveSize });
  const data = Array.from(
    new Uint32Array(code.slice(dataOffset).buffer),
    (word) => `0x${word.toString(16).padStart(8, "0")}`,
  );
  for (let at = 0; at < data.length; at += WORDS_IN_A_LINE)
    text += `\t.long ${data.slice(at, at + WORDS_IN_A_LINE).join(", ")}\n`;
  return text;
}

export function plainListing(shader: CompiledShader, paint: Paint): string {
  return assemblyOf(shader).replace(/(?<=^\t).*/gm, (text) => paintInstruction(text, paint));
}

export function annotatedListing(
  analysis: ShaderAnalysis,
  { source, live }: Annotations,
  paint: Paint,
): string {
  const { instructions, blocks, occupancy } = analysis;
  const jumps = blocks.flatMap(({ successors }) => successors.filter(({ kind }) => kind !== "next"));
  const labels = new Map(jumps.map(({ block }) => [blocks[block].start, blocks[block].label]));
  const texts = new Map(analysis.sources.map(({ file, text }) => [file, text.split("\n")]));
  const lines: string[] = [];
  let shown: AnalysedInstruction | undefined;
  for (const [index, instruction] of instructions.entries()) {
    const { text, file, line } = instruction;
    if (labels.has(index)) lines.push(`${labels.get(index)}:`);
    if (source && file !== undefined && line && (file !== shown?.file || line !== shown.line)) {
      const code = texts.get(file)?.[line - 1];
      if (code === undefined) lines.push(paint("green", printable(`; ${file}:${line}`)));
      else {
        if (file !== shown?.file) lines.push(paint("gray", printable(`; ${file}`)));
        lines.push(paint("green", printable(`; ${String(line).padStart(4)} | ${code.trim()}`)));
      }
      shown = instruction;
    }
    const counts = live ? liveComment(instruction, occupancy?.peak.vgprs, paint) : "";
    lines.push(`\t${paintInstruction(text, paint)}${counts}`);
  }
  return lines.map((line) => `${line}\n`).join("");
}

function liveComment({ text, live }: AnalysedInstruction, peak: number | undefined, paint: Paint): string {
  if (!live) return "";
  const gap = " ".repeat(Math.max(1, COMMENT_COLUMN - text.length));
  const counts = `; live: ${String(live.vgprs).padStart(3)} vgprs ${String(live.sgprs).padStart(3)} sgprs`;
  return gap + (live.vgprs === peak ? paint("red", `${counts}  peak`) : paint("gray", counts));
}

function paintInstruction(text: string, paint: Paint): string {
  const style = MNEMONIC_STYLES.find(([pattern]) => pattern.test(text))?.[1] ?? "cyan";
  return text.replace(/\b[a-z]\w+/i, (mnemonic) => paint(style, mnemonic));
}

/** The statistics, and what they mean for occupancy. */
export function statisticsComment({ binary, stats, inspection }: CompiledShader, paint: Paint): string {
  const { target, stage } = binary;
  const facts = Object.entries({ target, stage, ...stats }).map(([name, value]) => `; ${name}: ${value}\n`);
  const sentences = inspection ? describeOccupancy(inspection.occupancy) : [];
  const explanation = sentences.map((sentence) => `${paint("bold", printable(`; ${sentence}`))}\n`);
  return [...facts, ...(explanation.length > 0 ? [";\n", ...explanation] : [])].join("");
}
