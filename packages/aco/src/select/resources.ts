/** Loads descriptors from their sets, where they are used. */
import { list, Op, type Block, type Instr } from "@wavesmith/ir";
import { Generation, MemoryEffect, MemorySpace, Opcode, type DescriptorKind } from "@wavesmith/isa";

import { DESCRIPTOR_DWORDS, SAMPLER_OFFSET, type HandleBase } from "../abi/descriptors.ts";
import { FREE_LOAD } from "../machine/inst.ts";
import { constant, NONE, type Value } from "../machine/value.ts";
import type { Context } from "./context.ts";

/** Loading a descriptor again is cheaper than spilling it, so only the most recently used ones stay in SGPRs. */
const KEPT_SGPRS = 48;

/** A combined image and sampler, with the padding after them. */
const PAIR_DWORDS = 2 * DESCRIPTOR_DWORDS.image;
const PAIR_PARTS = [
  DESCRIPTOR_DWORDS.image,
  DESCRIPTOR_DWORDS.sampler,
  DESCRIPTOR_DWORDS.image - DESCRIPTOR_DWORDS.sampler,
];

/** A descriptor in SGPRs, which can be used anywhere in `scope`. */
class Loaded {
  readonly handle: Instr;
  readonly kind: DescriptorKind;
  readonly descriptor: Value;
  readonly scope: Block;

  constructor(handle: Instr, kind: DescriptorKind, descriptor: Value, scope: Block) {
    this.handle = handle;
    this.kind = kind;
    this.descriptor = descriptor;
    this.scope = scope;
  }
}

/** The largest size of a scalar load that is no more than `count`. */
export function powerOfTwoWithin(count: number): number {
  return 1 << (31 - Math.clz32(count));
}

/** One scalar load of `dwords`, a power of two. `offset` is in an SGPR or constant. */
export function scalarLoad(
  context: Context,
  space: MemorySpace,
  base: Value,
  offset: Value,
  dwords: number,
): Value {
  const { opcode } = context.memoryOpcodes.plain(space, MemoryEffect.Load, 4 * dwords)!;
  const immediateLimit = context.generation < Generation.gfx8 ? 1 << 10 : 1 << 19;
  const isImmediate =
    offset.isConstant && offset.low >= 0 && offset.low < immediateLimit && offset.low % 4 === 0;
  const load = context.add(
    opcode,
    [context.sgprs(dwords)],
    [base, isImmediate ? NONE : context.toSgprs(offset)],
  );
  if (isImmediate) load.setOnlyOffset(offset.low);
  load.order = FREE_LOAD;
  return load.result;
}

/** The whole address of something whose low half the driver passes. */
export function widenAddress(context: Context, low: Value): Value {
  return context.pair(context.toSgprs(low), constant(context.arguments.addressHigh));
}

export class Resources {
  private readonly context: Context;
  /** By set. */
  private readonly setAddresses = list<Value | undefined>();
  /** Least recently used first. */
  private readonly loaded = list<Loaded>();

  /** Emits into the entry block. */
  constructor(context: Context) {
    this.context = context;
    for (const low of context.arguments.sets) this.setAddresses.push(low && widenAddress(context, low));
  }

  /** A handle is needed as a number only if it passes through a phi, a select or the like. */
  selectHandle(handle: Instr): void {
    const { context } = this;
    const element = context.value(handle.sources[0]);
    const base = this.baseOf(handle);
    context.define(handle, context.sum(this.setLow(base.set), this.offsetInSet(base, element, 0)));
  }

  /** The lanes must agree on the handle. */
  descriptor(handle: Instr, kind: DescriptorKind): Value {
    const { context, loaded } = this;
    let known: Loaded | undefined;
    let kept = 0;
    for (let i = 0; i < loaded.length; i++) {
      const entry = loaded[i];
      if (!entry.scope.encloses(context.scope)) continue;
      if (entry.handle === handle && entry.kind === kind) known = entry;
      else loaded[kept++] = entry;
    }
    while (loaded.length > kept) loaded.pop();
    if (known) return this.keep(known);
    const descriptor = this.load(handle, kind === "sampler" ? SAMPLER_OFFSET : 0, DESCRIPTOR_DWORDS[kind]);
    return this.keep(new Loaded(handle, kind, descriptor, context.scope));
  }

  /** The sampler of a texture. Both halves of a combined pair come in one load, if neither is at hand. */
  sampler(handle: Instr, texture: Instr): Value {
    const { context } = this;
    const { scope } = context;
    const isAtHand = this.loaded.some((entry) => entry.handle === handle && entry.scope.encloses(scope));
    if (handle !== texture || isAtHand) return this.descriptor(handle, "sampler");
    const halves = context.splitInto(this.load(handle, 0, PAIR_DWORDS), PAIR_PARTS);
    this.keep(new Loaded(handle, "image", halves[0], scope));
    return this.keep(new Loaded(handle, "sampler", halves[1], scope));
  }

  private keep(entry: Loaded): Value {
    const { loaded } = this;
    loaded.push(entry);
    let sgprs = 0;
    for (let i = 0; i < loaded.length; i++) sgprs += loaded[i].descriptor.size;
    while (sgprs > KEPT_SGPRS) sgprs -= loaded.shift()!.descriptor.size;
    return entry.descriptor;
  }

  private load(handle: Instr, skip: number, dwords: number): Value {
    const { context } = this;
    if (handle.op !== Op.resource_index) {
      const low = context.sum(context.toScalar(context.value(handle)), constant(skip));
      return scalarLoad(context, MemorySpace.Constant, widenAddress(context, low), constant(0), dwords);
    }
    const base = this.baseOf(handle);
    const address = this.setAddresses[base.set] ?? widenAddress(context, this.setLow(base.set));
    const offset = this.offsetInSet(base, context.toScalar(context.value(handle.sources[0])), skip);
    return scalarLoad(context, MemorySpace.Constant, address, offset, dwords);
  }

  private baseOf({ variable }: Instr): HandleBase {
    const { context } = this;
    return (
      context.arguments.descriptors.handles[variable!.id] ?? context.refuse(`a handle to ${variable!.name}`)
    );
  }

  private setLow(set: number): Value {
    const { context } = this;
    const { sets, setTable } = context.arguments;
    return (
      sets[set] ??
      scalarLoad(context, MemorySpace.Constant, widenAddress(context, setTable!), constant(4 * set), 1)
    );
  }

  private offsetInSet({ offset, stride }: HandleBase, element: Value, skip: number): Value {
    const { context } = this;
    if (element.isConstant) return constant(offset + skip + element.low * stride);
    const scaled = context.alu(element.inVgprs ? Opcode.v_mul_u32_u24 : Opcode.s_mul_i32, [
      constant(stride),
      element,
    ]);
    return context.sum(scaled, constant(offset + skip));
  }
}
