/** Refuses what no chip of the family has, before the optimiser turns it into something harder to name. */
import {
  accessedModes,
  Attribute,
  CompileError,
  derefType,
  FloatControl,
  Mode,
  Op,
  Stage,
  walk,
} from "@wavesmith/ir";
import type { Instr, Shader, SourcePosition } from "@wavesmith/ir";
import type { Chip } from "@wavesmith/isa/r600";
import { LACKED_FEATURES } from "../generated/lacks.ts";

export function refuseMissingFeatures(shader: Shader, chip: Chip): boolean {
  const refuse = (what: string, position?: SourcePosition): never => {
    throw new CompileError("unsupported", `${what} cannot be compiled for ${chip.name}`, position);
  };
  const { stage } = shader;
  if (stage === Stage.task || (stage === Stage.compute && !chip.features.compute))
    refuse(`a ${Stage[stage]} shader`);
  if (shader.floatControls(32) & FloatControl.denorm_preserve) refuse("a shader that preserves denormals");
  if (shader.floatControls(16) & FloatControl.denorm_flush)
    refuse("a shader that flushes the denormals of halves");
  if ((shader.floatControls(16) | shader.floatControls(32)) & FloatControl.round_to_zero)
    refuse("rounding towards zero");

  // What a wide value is shows best in arithmetic on it, so a mere load or copy is named only if there is none.
  let wide: Instr | undefined;
  walk(shader.body, (instr) => {
    const feature = missingFeature(instr);
    if (feature) refuse(feature, instr.position);
    if (instr.bits === 64) wide ??= instr;
  });
  if (wide) refuse(wideName(wide), wide.position);
  return false;
}

function missingFeature(instr: Instr): string | undefined {
  const { op, info, sources } = instr;
  if (info.kind === "alu") {
    const position = sources.findIndex(({ bits }) => bits === 64);
    const type = instr.bits === 64 ? info.result : info.sources[position];
    const onlyMoves = op === Op.bcsel || info.widths.length === 0;
    return type && !onlyMoves ? `64-bit ${type.base === "float" ? "floats" : "integers"}` : undefined;
  }
  if (op === Op.deref_cast || accessedModes(instr) & Mode.global) return "buffer device addresses";
  if (accessedModes(instr) & Mode.counter) return "atomic counters";
  if (info.info.includes("subgroup")) return `the subgroup operation ${info.name}`;
  if (LACKED_FEATURES.has(op)) return LACKED_FEATURES.get(op);
  const storesWide = info.dataSource !== undefined && sources[info.dataSource].bits === 64;
  return storesWide ? wideName(instr) : undefined;
}

function wideName(instr: Instr): string {
  const deref = instr.sources.find(({ info }) => info.kind === "deref");
  const type = deref && derefType(deref);
  if (type?.kind === "numeric") return type.base === "float" ? "64-bit floats" : "64-bit integers";
  return instr.has(Attribute.atomic_op) ? "64-bit atomics" : "64-bit values";
}

/** A half's fused multiply-add is otherwise computed in doubles. Vulkan lets it round twice. */
export function unfuseHalves(shader: Shader): boolean {
  let changed = false;
  if (!shader.mayContain(Op.ffma)) return false;
  walk(shader.body, (instr) => {
    if (instr.op !== Op.ffma || instr.bits !== 16) return;
    shader.changeOp(instr, Op.fmad);
    changed = true;
  });
  return changed;
}
