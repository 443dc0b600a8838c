/** RUN, COPY, REPEAT and EXPECT. Draws and clears are in draws.ts. */
import { scalarAt, type Value } from "../data-type.ts";
import { BUFFER_MEASURES, COMPARATORS } from "../script.ts";
import type { Buffer, ColorExpectation, Command, Script, Tolerance, ValueExpectation } from "../script.ts";
import { acceptClear, parseDraw } from "./draws.ts";
import type { Reader } from "./reader.ts";

const COMPONENTS = 4;

export function parseCommand(reader: Reader, script: Script): Command {
  if (!reader.accept("REPEAT")) return parseSimpleCommand(reader, script);
  const { line } = reader;
  const count = reader.count(1);
  const commands: Command[] = [];
  reader.untilEnd("REPEAT", () => {
    commands.push(parseSimpleCommand(reader, script));
    reader.expectEnd();
  });
  return { kind: "repeat", line, count, commands };
}

function parseSimpleCommand(reader: Reader, script: Script): Command {
  const { line } = reader;
  if (reader.accept("RUN")) {
    reader.accept("TIMED_EXECUTION");
    const pipeline = reader.declared("pipeline", script.pipelines);
    if (pipeline.type === "graphics") return parseDraw(reader, pipeline);
    return { kind: "run", line, pipeline, workgroups: [reader.count(), reader.count(), reader.count()] };
  }
  if (reader.accept("COPY")) {
    const from = reader.declared("buffer", script.buffers);
    reader.expect("TO");
    return { kind: "copy", line, from, to: reader.declared("buffer", script.buffers) };
  }
  if (reader.accept("EXPECT")) return parseExpectation(reader, script);
  return acceptClear(reader, script) ?? reader.unexpected("a command");
}

function parseExpectation(reader: Reader, script: Script): Command {
  const buffer = reader.declared("buffer", script.buffers);
  const form = reader.oneOf(["IDX", ...BUFFER_MEASURES]);
  if (form === "IDX") {
    const index = reader.count();
    return reader.atNumber ? parseColor(reader, buffer, index) : parseValues(reader, buffer, index);
  }
  const wanted = reader.declared("buffer", script.buffers);
  if (form !== "EQ_BUFFER") reader.expect("TOLERANCE");
  const tolerance = form === "EQ_BUFFER" ? 0 : reader.number();
  return { kind: "expect-buffer", line: reader.line, buffer, wanted, measure: form, tolerance };
}

function parseValues(reader: Reader, buffer: Buffer, offset: number): ValueExpectation {
  const tolerances = parseTolerances(reader);
  const comparator = reader.oneOf(tolerances.length > 0 ? ["EQ"] : COMPARATORS);
  const values: Value[] = [];
  do values.push(reader.value(scalarAt(buffer.type, values.length).kind));
  while (!reader.atEnd);
  return { kind: "expect-values", line: reader.line, buffer, offset, comparator, tolerances, values };
}

function parseColor(reader: Reader, buffer: Buffer, x: number): ColorExpectation {
  const area = { x, y: reader.count(), width: reader.countAfter("SIZE", 1), height: reader.count(1) };
  const length = reader.oneOf(["EQ_RGB", "EQ_RGBA"]) === "EQ_RGB" ? 3 : 4;
  const color = Array.from({ length }, () => reader.count());
  return {
    kind: "expect-color",
    line: reader.line,
    buffer,
    area,
    color,
    tolerances: parseTolerances(reader),
  };
}

function parseTolerances(reader: Reader): Tolerance[] {
  const tolerances: Tolerance[] = [];
  if (!reader.accept("TOLERANCE")) return tolerances;
  do tolerances.push({ amount: reader.number(), percent: reader.accept("%") });
  while (reader.atNumber && tolerances.length < COMPONENTS);
  return tolerances;
}
