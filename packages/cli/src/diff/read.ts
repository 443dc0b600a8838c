/** Reads back what `stats --format json` or `compile --emit json` wrote. */
import { CompileError, decodeText } from "@wavesmith/compiler";
import { displayName, readInput } from "../files.ts";
import type { Row } from "../rows.ts";
import type { Terminal } from "../terminal.ts";

const REMEDY = "`wavesmith stats --format json` writes what diff reads";

export async function readRows(path: string, terminal: Terminal): Promise<Row[]> {
  const file = displayName(path);
  const text = decodeText(await readInput(path, terminal), file);
  const refusal = (cause: string, line = 0, column = 0): CompileError =>
    new CompileError("invalid", `${cause}; ${REMEDY}`, { file, line, column });
  if (text.trim() === "") throw refusal("the input is empty");

  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    const [, cause, offset] = /^(.*) in JSON at position (\d+)/.exec(message) ?? [];
    if (offset === undefined)
      throw refusal(
        `this is not valid JSON (${message.replace(/\s+/g, " ").replace(" is not valid JSON", "")})`,
      );
    const before = text.slice(0, Number(offset)).split("\n");
    throw refusal(`this is not valid JSON (${cause})`, before.length, before.at(-1)!.length + 1);
  }
  return [data].flat().map((entry, index) => {
    const fields = isObject(entry) ? { ...entry, ...(isObject(entry.stats) && entry.stats) } : {};
    const fault = faultIn(fields);
    if (fault) throw refusal(`entry ${index + 1} ${fault}`);
    return fields as Row;
  });
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function faultIn(fields: Record<string, unknown>): string | undefined {
  const texts = "error" in fields ? ["file", "error"] : ["file", "target", "stage"];
  const missing = texts.find((name) => typeof fields[name] !== "string");
  if (missing) return `has no "${missing}"`;
  const hasStatistics = Object.values(fields).some((value) => typeof value === "number");
  return "error" in fields || hasStatistics ? undefined : "has no statistics";
}
