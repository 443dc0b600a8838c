/** The draws of RUN, and the CLEAR commands. */
import type { Topology } from "@wavesmith/emulator";
import type { Clear, DrawArea, DrawArray, Pipeline, Script, SetClearValues } from "../script.ts";
import type { Reader } from "./reader.ts";

const TOPOLOGIES: Readonly<Record<string, Topology>> = {
  POINT_LIST: "point_list",
  TRIANGLE_LIST: "triangle_list",
  TRIANGLE_STRIP: "triangle_strip",
  TRIANGLE_FAN: "triangle_fan",
};
const OTHER_TOPOLOGIES = [
  "LINE_LIST",
  "LINE_STRIP",
  "LINE_LIST_WITH_ADJACENCY",
  "LINE_STRIP_WITH_ADJACENCY",
  "TRIANGLE_LIST_WITH_ADJACENCY",
  "TRIANGLE_STRIP_WITH_ADJACENCY",
  "PATCH_LIST",
];

export function parseDraw(reader: Reader, pipeline: Pipeline): DrawArea | DrawArray {
  const form = reader.oneOf(["DRAW_RECT", "DRAW_GRID", "DRAW_ARRAY"]);
  if (form === "DRAW_ARRAY") return parseDrawArray(reader, pipeline);
  const area = {
    x: reader.numberAfter("POS"),
    y: reader.number(),
    width: reader.numberAfter("SIZE"),
    height: reader.number(),
  };
  const cells =
    form === "DRAW_GRID" ? { columns: reader.countAfter("CELLS", 1), rows: reader.count(1) } : undefined;
  return { kind: "draw-area", line: reader.line, pipeline, area, cells };
}

function parseDrawArray(reader: Reader, pipeline: Pipeline): DrawArray {
  reader.expect("AS");
  const otherTopology = reader.acceptOneOf(OTHER_TOPOLOGIES);
  if (otherTopology) reader.unsupported(`${otherTopology} draws`);
  const topology = reader.lookUp(TOPOLOGIES);

  let indexed = false;
  const given = new Map<string, number>();
  while (!reader.atEnd) {
    const setting = reader.oneOf(["INDEXED", "START_IDX", "COUNT", "START_INSTANCE", "INSTANCE_COUNT"]);
    if (setting === "INDEXED") indexed = true;
    else given.set(setting, reader.count(setting.endsWith("COUNT") ? 1 : 0));
  }
  if (indexed && !pipeline.graphics.indexData) reader.fail(`pipeline ${pipeline.name} has no INDEX_DATA`);
  return {
    kind: "draw-array",
    line: reader.line,
    pipeline,
    topology,
    indexed,
    start: given.get("START_IDX") ?? 0,
    count: given.get("COUNT"),
    firstInstance: given.get("START_INSTANCE") ?? 0,
    instanceCount: given.get("INSTANCE_COUNT") ?? 1,
  };
}

export function acceptClear(reader: Reader, script: Script): Clear | SetClearValues | undefined {
  const command = reader.acceptOneOf(["CLEAR", "CLEAR_COLOR", "CLEAR_DEPTH", "CLEAR_STENCIL"]);
  if (!command) return undefined;
  const { line } = reader;
  const pipeline = reader.declared("pipeline", script.pipelines);
  if (pipeline.type !== "graphics")
    reader.fail(`${command} needs a graphics pipeline, unlike ${pipeline.name}`);
  const setter = { kind: "set-clear-values", line, pipeline } as const;
  switch (command) {
    case "CLEAR":
      return { kind: "clear", line, pipeline };
    case "CLEAR_COLOR":
      return { ...setter, values: { color: Array.from({ length: 4 }, () => reader.byte()) } };
    case "CLEAR_DEPTH":
      return { ...setter, values: { depth: reader.number() } };
    case "CLEAR_STENCIL":
      return { ...setter, values: { stencil: reader.byte() } };
  }
}
