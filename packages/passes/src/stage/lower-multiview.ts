/** For targets that replicate a primitive: one invocation computes the position in every view. */
import {
  arrayType,
  Attribute,
  Builder,
  BuiltInOutput,
  cloneShader,
  derefVariable,
  Mode,
  Op,
  Stage,
  walk,
} from "@wavesmith/ir";
import type { Instr, Shader, Variable } from "@wavesmith/ir";
import { PassUsageError } from "../frame/options.ts";
import { definePass } from "../frame/pass.ts";
import { targetOptions } from "../frame/target.ts";
import { buildCountedLoop } from "../lower/counted-loop.ts";
import { modesRead, modesWritten } from "../memory/accesses.ts";
import { OPT_DEAD_CODE } from "../opt/dead-code.ts";

export interface MultiviewOptions {
  readonly viewMask: number;
}

export const LOWER_MULTIVIEW = definePass<MultiviewOptions>({
  name: "lower-multiview",
  doc:
    "Runs the shader once for each view, into an array of positions. It leaves alone a shader that writes memory, " +
    "or in which more than the position depends on the view.",
  stages: [Stage.vertex],
  options: { viewMask: { kind: "integer", required: true, doc: "The views to draw, one bit each." } },
  run: lowerMultiview,
});

/** Whether running the shader once for each view would change nothing but its position. */
export function canLowerMultiview(shader: Shader): boolean {
  if (shader.stage !== Stage.vertex) return false;
  const writesPosition = (instr: Instr): boolean => positionAccessed(instr, "written") !== undefined;
  const isObstacle = (instr: Instr): boolean =>
    (modesWritten(instr) & ~(Mode.private | Mode.output)) !== 0 ||
    // A position that is read back could carry the view into other outputs.
    positionAccessed(instr, "read") !== undefined ||
    positionAccessed(instr, "written")?.get(Attribute.per_view) === true;
  if (find(shader, isObstacle).length > 0 || find(shader, writesPosition).length === 0) return false;
  if (!shader.mayContain(Op.load_view_index)) return true;

  const rest = cloneShader(shader);
  for (const store of find(rest, writesPosition)) store.remove();
  OPT_DEAD_CODE.with(targetOptions()).run(rest);
  return find(rest, (instr) => instr.op === Op.load_view_index).length === 0;
}

function lowerMultiview(shader: Shader, { viewMask }: MultiviewOptions): boolean {
  if (viewMask < 1 || viewMask >= 2 ** 32) {
    throw new PassUsageError("lower-multiview: viewMask must name at least one view, and none past 31");
  }
  if (!canLowerMultiview(shader)) return false;

  const views = Array.from({ length: 32 }, (_, view) => view).filter((view) => (viewMask >>> view) & 1);
  const original = find(shader, () => true);
  const outermost = original.filter((instr) => instr.block === shader.body);
  for (const variable of shader.variables.filter(isPosition)) {
    variable.type = arrayType(variable.type, views.length);
    variable.set(Attribute.per_view, true);
  }

  const builder = new Builder(shader);
  buildCountedLoop(builder, builder.int(0), builder.int(views.length), 1, (round) => {
    const view = views
      .map((index) => builder.int(index))
      .reduce((earlier, index, k) => builder.bcsel(builder.ieq(round, builder.int(k)), index, earlier));
    for (const instr of outermost) instr.moveTo(builder.block);
    for (const instr of original) {
      if (instr.op === Op.load_view_index) instr.replaceWith(view);
      else if (instr.op === Op.deref_var && isPosition(instr.variable!)) {
        instr.replaceUsesWith(new Builder(shader).moveAfter(instr).derefArray(instr, round));
      } else if (instr.op === Op.store_output && isPosition(instr)) {
        instr.setSource(instr.info.offsetSource!, round);
        instr.set(Attribute.slot_count, views.length);
        instr.set(Attribute.per_view, true);
      }
    }
  });
  return true;
}

function find(shader: Shader, isWanted: (instr: Instr) => boolean): Instr[] {
  const found: Instr[] = [];
  walk(shader.body, (instr) => {
    if (isWanted(instr)) found.push(instr);
  });
  return found;
}

function isPosition(described: Variable | Instr): boolean {
  return described.get(Attribute.built_in) === BuiltInOutput.position;
}

/** The variable, or for a lowered access the instruction itself, if it reads or writes the position output. */
function positionAccessed(instr: Instr, how: "read" | "written"): Variable | Instr | undefined {
  if (!((how === "read" ? modesRead(instr) : modesWritten(instr)) & Mode.output)) return undefined;
  const [position] = how === "read" ? instr.info.derefsRead : instr.info.derefsWritten;
  const described = position === undefined ? instr : derefVariable(instr.sources[position]);
  return described && isPosition(described) ? described : undefined;
}
