/** Lays out descriptor sets from the resources that a shader declares. */
import {
  alignUp,
  Attribute,
  CompileError,
  Dim,
  flatLength,
  Mode,
  withoutArrays,
  type Shader,
  type Variable,
} from "@wavesmith/ir";
import {
  BUFFER_DESCRIPTOR,
  IMAGE_DESCRIPTOR,
  SAMPLER_DESCRIPTOR,
  type DescriptorKind,
  type DescriptorRange,
} from "@wavesmith/isa";

/** The descriptors that a runtime-sized array is given room for. */
const RUNTIME_ARRAY_LENGTH = 1024;
const KINDS_IN_ORDER = ["image", "sampler", "texel-buffer", "buffer"] as const;
const MAX_SETS = 32;
const MAX_SET_BYTES = 2 ** 28;

/** A sampler is always this far past its handle, so that one handle can name both halves of a combined pair. */
export const SAMPLER_OFFSET = 4 * IMAGE_DESCRIPTOR.dwords;

export const DESCRIPTOR_DWORDS: Readonly<Record<DescriptorKind, number>> = {
  buffer: BUFFER_DESCRIPTOR.dwords,
  "texel-buffer": BUFFER_DESCRIPTOR.dwords,
  image: IMAGE_DESCRIPTOR.dwords,
  sampler: SAMPLER_DESCRIPTOR.dwords,
};

/** A variable's handle is the low half of the address `offset + element * stride` bytes into its set. */
export interface HandleBase {
  readonly set: number;
  readonly offset: number;
  readonly stride: number;
}

export interface DescriptorLayout {
  readonly ranges: DescriptorRange[];
  readonly handles: Map<Variable, HandleBase>;
}

function kindsOf({ mode, type }: Variable): DescriptorKind[] {
  if (mode === Mode.ubo || mode === Mode.ssbo) return ["buffer"];
  const inner = withoutArrays(type);
  if (inner.kind === "sampler") return ["sampler"];
  if (!("dim" in inner)) return [];
  if (inner.dim === Dim.buffer) return ["texel-buffer"];
  return inner.kind === "combined" ? ["image", "sampler"] : ["image"];
}

/** Bindings follow one another in order. Variables that share a binding share its descriptors. */
export function layOutDescriptors({ variables }: Shader): DescriptorLayout {
  const resources = variables.filter((variable) => kindsOf(variable).length > 0);
  const setOf = (variable: Variable): number => variable.get(Attribute.set);
  const bindingOf = (variable: Variable): number => variable.get(Attribute.binding);
  resources.sort((left, right) => setOf(left) - setOf(right) || bindingOf(left) - bindingOf(right));

  const layout: DescriptorLayout = { ranges: [], handles: new Map() };
  const setEnds: number[] = [];
  for (let first = 0, end = 0; first < resources.length; first = end) {
    const set = setOf(resources[first]);
    const binding = bindingOf(resources[first]);
    while (end < resources.length && setOf(resources[end]) === set && bindingOf(resources[end]) === binding)
      end++;
    if (set >= MAX_SETS)
      throw new CompileError("limit", `descriptor set ${set} is past the limit of ${MAX_SETS} sets`);
    setEnds[set] = layOutBinding(layout, set, binding, resources.slice(first, end), setEnds[set] ?? 0);
    if (setEnds[set] > MAX_SET_BYTES)
      throw new CompileError("limit", `descriptor set ${set} is past the limit of 256 MiB`);
  }
  return layout;
}

/** Returns the offset past the binding. */
function layOutBinding(
  layout: DescriptorLayout,
  set: number,
  binding: number,
  sharers: readonly Variable[],
  start: number,
): number {
  const kinds = KINDS_IN_ORDER.filter((kind) => sharers.some((variable) => kindsOf(variable).includes(kind)));
  const count = sharers.reduce(
    (most, { type }) => Math.max(most, flatLength(type) ?? RUNTIME_ARRAY_LENGTH),
    1,
  );
  const alignment = 4 * DESCRIPTOR_DWORDS[kinds[0]];
  const stride = alignUp(
    kinds.reduce((bytes, kind) => bytes + 4 * DESCRIPTOR_DWORDS[kind], 0),
    alignment,
  );

  let offset = alignUp(start, alignment);
  const end = offset + count * stride;
  for (const kind of kinds) {
    layout.ranges.push({ set, binding, kind, count, offset, stride });
    const handle = { set, offset: kind === "sampler" ? offset - SAMPLER_OFFSET : offset, stride };
    for (const variable of sharers) if (kindsOf(variable)[0] === kind) layout.handles.set(variable, handle);
    offset += 4 * DESCRIPTOR_DWORDS[kind];
  }
  return end;
}
