/** Gives variables their offsets, and the shader its memory sizes. */
import {
  alignmentOf,
  alignUp,
  Attribute,
  Builder,
  Mode,
  Scope,
  Semantics,
  sizeOf,
  type Instr,
  type Shader,
  type Variable,
} from "@wavesmith/ir";
import { buildCountedLoop } from "../counted-loop.ts";
import { alignmentWithin, MAX_ALIGNMENT } from "./place.ts";

/** The spaces whose variables are no more than bytes once they are laid out, and where their sizes go. */
const SIZE_ATTRIBUTES = [
  [Mode.shared, Attribute.shared_size],
  [Mode.private, Attribute.scratch_size],
  [Mode.task_payload, Attribute.task_payload_size],
  [Mode.push_constant, Attribute.push_constant_size],
] as const;

export const LAID_OUT_MODES: Mode = SIZE_ATTRIBUTES.reduce((modes, [mode]) => modes | mode, Mode.none);

export type Offsets = Map<Variable, number>;

/** Places the variables behind whatever explicit accesses already use. Push constants and payloads start at 0. */
export function layOutVariables(shader: Shader, variables: readonly Variable[]): Offsets {
  const offsets: Offsets = new Map();
  for (const [mode, sizeAttribute] of SIZE_ATTRIBUTES) {
    const inMode = variables.filter((variable) => variable.mode === mode);
    if (inMode.length === 0) continue;
    const startsAtZero = (mode & (Mode.push_constant | Mode.task_payload)) !== 0;
    const overlays = (variable: Variable): boolean => startsAtZero || variable.get(Attribute.aliased);

    let end = shader.get(sizeAttribute);
    const overlayStart = startsAtZero ? 0 : alignUp(end, MAX_ALIGNMENT);
    for (const variable of inMode.filter(overlays)) {
      offsets.set(variable, overlayStart);
      end = Math.max(end, overlayStart + sizeOf(variable.type));
    }

    const separate = inMode.filter((variable) => !overlays(variable));
    // In this order, they need no padding.
    separate.sort((a, b) => preferredAlignment(b) - preferredAlignment(a));
    for (const variable of separate) {
      const offset = alignUp(end, preferredAlignment(variable));
      offsets.set(variable, offset);
      end = offset + sizeOf(variable.type);
    }
    shader.set(sizeAttribute, alignUp(end, 4));
  }
  return offsets;
}

/** More than the type needs, where its size allows, so that wide accesses are possible. */
function preferredAlignment({ type }: Variable): number {
  return Math.max(alignmentOf(type), alignmentWithin(MAX_ALIGNMENT, sizeOf(type)));
}

/**
 * Opens the shader by clearing the shared variables that ask for it, with every invocation taking a part.
 * Bytes between them are cleared too, which is harmless, as those start out undefined.
 */
export function zeroSharedVariables(shader: Shader, offsets: Offsets): void {
  let start = Infinity;
  let end = 0;
  for (const [variable, offset] of offsets) {
    if (variable.mode !== Mode.shared || !variable.get(Attribute.zero_initialised)) continue;
    start = Math.min(start, offset - (offset % MAX_ALIGNMENT));
    end = Math.max(end, alignUp(offset + sizeOf(variable.type), MAX_ALIGNMENT));
  }
  if (end <= start) return;
  shader.set(Attribute.shared_size, Math.max(shader.get(Attribute.shared_size), end));

  const b = new Builder(shader).moveToStart(shader.body);
  const size = end - start;
  const [x, y, z] = shader.workgroupSize;
  const bytesPerRound = x * y * z * MAX_ALIGNMENT;
  const first = b.imul(b.loadLocalInvocationIndex(), b.int(MAX_ALIGNMENT));
  const zeros = b.vec(new Array<Instr>(MAX_ALIGNMENT / 4).fill(b.int(0)));
  const clear = (offset: Instr): Instr => b.storeShared(zeros, offset, { base: start, align: MAX_ALIGNMENT });
  if (size > bytesPerRound) {
    buildCountedLoop(b, first, b.int(size), bytesPerRound, clear);
  } else {
    const inRange = b.beginIf(b.ult(first, b.int(size)));
    clear(first);
    b.end(inRange);
  }
  b.barrier({
    executionScope: Scope.workgroup,
    memoryScope: Scope.workgroup,
    semantics: Semantics.acquire | Semantics.release,
    modes: Mode.shared,
  });
}
