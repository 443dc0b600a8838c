/** Lays out descriptor sets from the resources that a shader declares. */
import {
  alignUp,
  Attribute,
  CompileError,
  Dim,
  flatLength,
  list,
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
import { lowestBit } from "@wavesmith/numerics";

/** The descriptors that a runtime-sized array is given room for. */
const RUNTIME_ARRAY_LENGTH = 1024;
/** In the order that they take within a binding. A set of kinds has a bit for each. */
const KINDS = ["image", "sampler", "texel-buffer", "buffer"] as const;
const [IMAGE, SAMPLER, TEXEL_BUFFER, BUFFER] = KINDS.map((_, index) => 1 << index);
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
  /** By the id of a variable. */
  readonly handles: (HandleBase | undefined)[];
}

const KIND_BYTES = KINDS.map((kind) => 4 * DESCRIPTOR_DWORDS[kind]);

interface Resource {
  readonly id: number;
  readonly set: number;
  readonly binding: number;
  readonly kinds: number;
  readonly count: number;
}

/** Bindings follow one another in order. Variables that share a binding share its descriptors. */
export function layOutDescriptors({ variables, variableBound }: Shader): DescriptorLayout {
  const resources = resourcesInOrder(variables);
  const layout: DescriptorLayout = { ranges: [], handles: new Array(variableBound) };
  let setBytes = 0;
  for (let first = 0, end = 0; first < resources.length; first = end) {
    const { set } = resources[first];
    if (set >= MAX_SETS)
      throw new CompileError("limit", `descriptor set ${set} is past the limit of ${MAX_SETS} sets`);
    if (first > 0 && resources[first - 1].set !== set) setBytes = 0;
    while (end < resources.length && byBinding(resources[first], resources[end]) === 0) end++;
    setBytes = layOutBinding(layout, resources.slice(first, end), setBytes);
    if (setBytes > MAX_SET_BYTES)
      throw new CompileError("limit", `descriptor set ${set} is past the limit of 256 MiB`);
  }
  return layout;
}

function resourcesInOrder(variables: readonly Variable[]): Resource[] {
  const resources = list<Resource>();
  for (const variable of variables) {
    const kinds = kindsOf(variable);
    if (kinds === 0) continue;
    resources.push({
      id: variable.id,
      set: variable.get(Attribute.set),
      binding: variable.get(Attribute.binding),
      kinds,
      count: flatLength(variable.type) ?? RUNTIME_ARRAY_LENGTH,
    });
  }
  return resources.sort(byBinding);
}

function kindsOf({ mode, type }: Variable): number {
  if (mode === Mode.ubo || mode === Mode.ssbo) return BUFFER;
  const inner = withoutArrays(type);
  if (inner.kind === "sampler") return SAMPLER;
  if (!("dim" in inner)) return 0;
  if (inner.dim === Dim.buffer) return TEXEL_BUFFER;
  return inner.kind === "combined" ? IMAGE | SAMPLER : IMAGE;
}

function byBinding(left: Resource, right: Resource): number {
  return left.set - right.set || left.binding - right.binding;
}

/** Returns the offset past the binding. */
function layOutBinding(layout: DescriptorLayout, sharers: readonly Resource[], start: number): number {
  const { set, binding } = sharers[0];
  let kinds = 0;
  let count = 1;
  for (let i = 0; i < sharers.length; i++) {
    kinds |= sharers[i].kinds;
    count = Math.max(count, sharers[i].count);
  }
  let bytes = 0;
  for (let rest = kinds; rest !== 0; rest &= rest - 1) bytes += KIND_BYTES[lowestBit(rest)];
  const alignment = KIND_BYTES[lowestBit(kinds)];
  const stride = alignUp(bytes, alignment);

  let offset = alignUp(start, alignment);
  const end = offset + count * stride;
  for (let rest = kinds; rest !== 0; rest &= rest - 1) {
    const index = lowestBit(rest);
    const kind = KINDS[index];
    layout.ranges.push({ set, binding, kind, count, offset, stride });
    const handle = { set, offset: kind === "sampler" ? offset - SAMPLER_OFFSET : offset, stride };
    for (let i = 0; i < sharers.length; i++)
      if (lowestBit(sharers[i].kinds) === index) layout.handles[sharers[i].id] = handle;
    offset += KIND_BYTES[index];
  }
  return end;
}
