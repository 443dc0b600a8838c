/** Loads descriptors from their sets, where they are used. */
import { Op, type Block, type Instr } from "@wavesmith/ir";
import { Generation, MemoryEffect, MemorySpace, Opcode, type DescriptorKind } from "@wavesmith/isa";

import { DESCRIPTOR_DWORDS, SAMPLER_OFFSET, type HandleBase } from "../abi/descriptors.ts";
import { FREE_LOAD } from "../machine/inst.ts";
import { constant, NONE, type Value } from "../machine/value.ts";
import type { Context } from "./context.ts";

/** Loading a descriptor again is cheaper than spilling it, so only the most recently used ones stay in SGPRs. */
const KEPT_SGPRS = 48;

/** A combined image and sampler, with the padding after them. */
const PAIR_DWORDS = 2 * DESCRIPTOR_DWORDS.image;

interface Held {
  readonly descriptor: Value;
  readonly scope: Block;
}

interface Loaded extends Held {
  readonly handle: Instr;
  readonly kind: DescriptorKind;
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
  const immediateLimit = context.generation < Generation.gfx8 ? 2 ** 10 : 2 ** 19;
  const isImmediate =
    offset.isConstant && offset.low >= 0 && offset.low < immediateLimit && offset.low % 4 === 0;
  const load = context.add(
    opcode,
    [context.sgprs(dwords)],
    [base, isImmediate ? NONE : context.toSgprs(offset)],
  );
  if (isImmediate) load.modifiers.offset = offset.low;
  load.order = FREE_LOAD;
  return load.result;
}

/** The whole address of something whose low half the driver passes. */
export function widenAddress(context: Context, low: Value): Value {
  return context.pair(context.toSgprs(low), constant(context.arguments.addressHigh));
}

export class Resources {
  private readonly context: Context;
  private readonly setAddresses = new Map<number, Value>();
  /** Least recently used first. */
  private loaded: Loaded[] = [];

  /** Emits into the entry block. */
  constructor(context: Context) {
    this.context = context;
    for (const [set, low] of context.arguments.sets) this.setAddresses.set(set, widenAddress(context, low));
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
    const { scope } = this.context;
    this.loaded = this.loaded.filter((entry) => entry.scope.encloses(scope));
    const known = this.loaded.findIndex((entry) => entry.handle === handle && entry.kind === kind);
    const skip = kind === "sampler" ? SAMPLER_OFFSET : 0;
    return this.keep(
      handle,
      kind,
      known < 0 ? this.load(handle, skip, DESCRIPTOR_DWORDS[kind]) : this.loaded.splice(known, 1)[0],
    );
  }

  /** The sampler of a texture. Both halves of a combined pair come in one load, if neither is at hand. */
  sampler(handle: Instr, texture: Instr): Value {
    const { context } = this;
    const isAtHand = this.loaded.some(
      (entry) => entry.handle === handle && entry.scope.encloses(context.scope),
    );
    if (handle !== texture || isAtHand) return this.descriptor(handle, "sampler");
    const { descriptor: pair, scope } = this.load(handle, 0, PAIR_DWORDS);
    const { image, sampler } = DESCRIPTOR_DWORDS;
    const halves = context.splitInto(pair, [image, sampler, PAIR_DWORDS - image - sampler]);
    this.keep(handle, "image", { descriptor: halves[0], scope });
    return this.keep(handle, "sampler", { descriptor: halves[1], scope });
  }

  private keep(handle: Instr, kind: DescriptorKind, { descriptor, scope }: Held): Value {
    this.loaded.push({ handle, kind, descriptor, scope });
    while (this.loaded.reduce((sgprs, entry) => sgprs + entry.descriptor.size, 0) > KEPT_SGPRS)
      this.loaded.shift();
    return descriptor;
  }

  private load(handle: Instr, skip: number, dwords: number): Held {
    const { context } = this;
    const load = (address: Value, offset: Value): Held => ({
      descriptor: scalarLoad(context, MemorySpace.Constant, address, offset, dwords),
      scope: context.scope,
    });
    if (handle.op !== Op.resource_index) {
      return load(
        widenAddress(context, context.sum(context.toScalar(context.value(handle)), constant(skip))),
        constant(0),
      );
    }
    const base = this.baseOf(handle);
    const address = this.setAddresses.get(base.set) ?? widenAddress(context, this.setLow(base.set));
    return load(address, this.offsetInSet(base, context.toScalar(context.value(handle.sources[0])), skip));
  }

  private baseOf({ variable }: Instr): HandleBase {
    const { context } = this;
    return (
      context.arguments.descriptors.handles.get(variable!) ?? context.refuse(`a handle to ${variable!.name}`)
    );
  }

  private setLow(set: number): Value {
    const { context } = this;
    const { sets, setTable } = context.arguments;
    return (
      sets.get(set) ??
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
