/** Decides how wide each multiply within an address must be. It runs once derefs have become offsets. */
import { derefMode, Divergence, Mode, Op, sizeOf, walk } from "@wavesmith/ir";
import type { Instr, Shader, Type, Variable } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { descriptorShape, resourceVariable } from "./accesses.ts";

export interface AmulOptions {
  readonly hasImul24: boolean;
  readonly onlyDivergent: boolean;
  readonly typeSize?: (block: Type) => number;
}

export const LOWER_AMUL = definePass<AmulOptions>({
  name: "lower-amul",
  doc: "Turns each amul into imul where it feeds an offset that may reach 2^23, and into imul24 elsewhere. Run lower-explicit-io first, which makes them.",
  options: {
    hasImul24: {
      kind: "boolean",
      default: true,
      doc: "Whether imul24 is the cheaper; if not, all become imul.",
    },
    onlyDivergent: {
      kind: "boolean",
      default: false,
      doc: "Whether uniform products become imul, for a scalar unit that has no imul24.",
    },
    typeSize: { kind: "custom", doc: "The bytes in a block, or 0 if unknown. By default, its layout says." },
  },
  run: lowerAmul,
});

const LARGE_SIZE = 2 ** 23;

function lowerAmul(shader: Shader, options: AmulOptions): boolean {
  const { hasImul24, onlyDivergent, typeSize = declaredSize } = options;
  if (!shader.mayContain(Op.amul)) return false;

  const large = new Set<Variable>();
  let declaredModes = Mode.none;
  let largeModes = Mode.global;
  for (const variable of shader.variables) {
    if (!(variable.mode & (Mode.ubo | Mode.ssbo))) continue;
    declaredModes |= variable.mode;
    const size = typeSize(descriptorShape(variable).type);
    if (size > 0 && size < LARGE_SIZE) continue;
    large.add(variable);
    largeModes |= variable.mode;
  }
  // Nothing bounds a buffer of a kind that the shader does not declare.
  largeModes |= (Mode.ubo | Mode.ssbo) & ~declaredModes;

  const isLarge = (mode: Mode, resource: Instr | undefined): boolean => {
    const variable = resource && resourceVariable(resource);
    return variable ? large.has(variable) : (mode & largeModes) !== 0;
  };
  const multiplies: Instr[] = [];
  const largeOffsets: Instr[] = [];
  walk(shader.body, (instr) => {
    const { space, kind, offsetSource, resourceSource } = instr.info;
    if (instr.op === Op.amul) multiplies.push(instr);
    else if (kind === "deref" && isLarge(derefMode(instr), instr)) largeOffsets.push(instr);
    else if (offsetSource !== undefined) {
      const buffer = resourceSource === undefined ? undefined : instr.sources[resourceSource];
      if (isLarge(space, buffer)) largeOffsets.push(instr.sources[offsetSource]);
    }
  });

  if (multiplies.length === 0) return false;

  const feedsLarge = markSources(shader, largeOffsets);
  const fitting = multiplies.filter(({ bits, id }) => hasImul24 && bits === 32 && !feedsLarge[id]);
  const divergence = onlyDivergent && fitting.length > 0 ? new Divergence(shader) : undefined;
  for (const multiply of multiplies) shader.changeOp(multiply, Op.imul);
  for (const multiply of fitting) {
    if (divergence?.isDivergent(multiply) ?? true) shader.changeOp(multiply, Op.imul24);
  }
  return true;
}

function declaredSize(type: Type): number {
  let last: Type | undefined = type;
  while (last?.kind === "struct") last = last.members.at(-1)?.type;
  return last?.kind === "array" && last.length === undefined ? 0 : sizeOf(type);
}

/** Marks the values and all that they are computed from, emptying the list. */
function markSources(shader: Shader, pending: Instr[]): Uint8Array {
  const marked = new Uint8Array(shader.idBound);
  for (let value = pending.pop(); value; value = pending.pop()) {
    if (marked[value.id]) continue;
    marked[value.id] = 1;
    for (const source of value.sources) pending.push(source);
  }
  return marked;
}
