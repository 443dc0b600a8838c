/** Prints the instructions that one lane runs, with the values that they leave. */
import type { TracedStep, TracedValue } from "@wavesmith/amber";
import { readTextIfThere } from "@wavesmith/compiler/node";
import type { Paint } from "./colour.ts";
import { printable } from "./table.ts";

const VALUE_COLUMN = 56;
/** Outside these sizes a word is more likely an integer or an address than a float. */
const PLAUSIBLE_FLOAT = { least: 1e-9, most: 1e9 };
const SMALL_INTEGER = 2 ** 24;

export class TracePrinter {
  steps = 0;
  private readonly write: (text: string) => void;
  private readonly paint: Paint;
  private readonly locate: (file: string) => string;
  private readonly texts = new Map<string, string[] | undefined>();
  private place = "";

  /** `locate` gives the path of a file that a step names. */
  constructor(write: (text: string) => void, paint: Paint, locate: (file: string) => string) {
    this.write = write;
    this.paint = paint;
    this.locate = locate;
  }

  readonly print = (step: TracedStep): void => {
    const { paint } = this;
    const { instruction = "", address, isActive, values } = step;
    const code = printable(
      address === undefined ? instruction : `${address.toString(16).padStart(4, "0")}  ${instruction}`,
    );
    const results = [...(isActive ? [] : ["lane is off"]), ...values.map(formatValue)].join(", ");
    const line =
      results === ""
        ? code
        : `${code.padEnd(VALUE_COLUMN)} ${paint(isActive ? "cyan" : "gray", `; ${results}`)}`;
    // Another stage or RUN begins.
    if (address === 0 && this.steps > 0) this.write("\n");
    this.write(`${this.heading(step)}  ${line}\n`);
    this.steps++;
  };

  /** The source line, when it is another than the last. */
  private heading({ file, line }: TracedStep): string {
    if (!file || !line || `${file}:${line}` === this.place) return "";
    this.place = `${file}:${line}`;
    const path = this.locate(file);
    if (!this.texts.has(path)) this.texts.set(path, readTextIfThere(path)?.split("\n"));
    const code = this.texts.get(path)?.[line - 1]?.trim();
    return `${this.paint("green", printable(code ? `${this.place}: ${code}` : this.place))}\n`;
  }
}

function formatValue({ name, word }: TracedValue): string {
  const value = word === undefined ? "undefined" : formatWord(word);
  return name === "" ? value : `${name} = ${value}`;
}

/** Registers have no types, so a word is shown as what it most likely is. */
function formatWord(word: number): string {
  const hex = `0x${word.toString(16).padStart(8, "0")}`;
  if (word < 10) return String(word);
  if (Math.abs(word | 0) < SMALL_INTEGER) return `${hex} (${word | 0})`;
  const [float] = new Float32Array(Uint32Array.of(word).buffer);
  const isFloat = Math.abs(float) >= PLAUSIBLE_FLOAT.least && Math.abs(float) <= PLAUSIBLE_FLOAT.most;
  if (!isFloat) return hex;
  return `${hex} (${Number.isInteger(float) ? float.toFixed(1) : Number(float.toPrecision(7))})`;
}
