/** Buffers, push constants, global, shared and scratch memory, and barriers. */
import {
  Attribute,
  canReorder,
  constantDataOf,
  Family,
  list,
  Mode,
  Op,
  Operation,
  Scope,
  Semantics,
  type Instr,
} from "@wavesmith/ir";
import {
  BUFFER_DESCRIPTOR,
  fieldPosition,
  Generation,
  MemorySpace,
  NULL,
  Opcode,
  packWaitCounts,
  waitCountLimits,
} from "@wavesmith/isa";
import { Pseudo } from "../machine/inst.ts";
import { constant, fixed, type Value } from "../machine/value.ts";
import {
  bufferPlace,
  globalPlace,
  scratchPlace,
  sharedPlace,
  splitAddress,
  type Place,
} from "./addresses.ts";
import type { AluSelector } from "./alu.ts";
import type { Context } from "./context.ts";
import { powerOfTwoWithin, scalarLoad, widenAddress, type Resources } from "./resources.ts";
import { atomicAt, DEVICE_MEMORY, loadFrom, storeTo, withAliases } from "./transfers.ts";

const MAX_SCALAR_LOAD = 16;

export class MemorySelector {
  private readonly context: Context;
  private readonly alu: AluSelector;
  private readonly resources: Resources;
  private readonly pushAddress: Value | undefined;
  readonly constantAddress: Value | undefined;

  /** Emits into the entry block. */
  constructor(context: Context, alu: AluSelector, resources: Resources) {
    this.context = context;
    this.alu = alu;
    this.resources = resources;
    const { pushConstants } = context.arguments;
    this.pushAddress = pushConstants && widenAddress(context, pushConstants);
    if (context.shader.mayContain(Op.constant_address)) {
      context.program.constantData = constantDataOf(context.shader);
      this.constantAddress = context.sgprs(2);
      context.pseudo(Pseudo.ConstantAddress, [this.constantAddress], []);
    }
  }

  access(instr: Instr): void {
    const { context } = this;
    const { operation } = instr.info;
    if (operation === Operation.load && this.loadInScalarCode(instr)) return;
    const place = this.placeOf(instr);
    if (operation === Operation.load) loadFrom(context, instr, place);
    else if (operation === Operation.store) storeTo(context, instr, place);
    else atomicAt(context, instr, place.space, place.at(0));
  }

  bufferSize(instr: Instr): void {
    const { context } = this;
    const { word } = fieldPosition(BUFFER_DESCRIPTOR, context.generation, "numRecords")!;
    context.define(instr, context.split(this.descriptorOf(instr))[word]);
  }

  /** A wave's own accesses stay in order, so only a scope wider than the subgroup has to wait for anything. */
  barrier(instr: Instr): void {
    const { context } = this;
    const { generation } = context;
    const semantics = instr.get(Attribute.semantics);
    const modes = instr.get(Attribute.modes);
    const waitedModes = semantics && instr.get(Attribute.memory_scope) > Scope.subgroup ? modes : Mode.none;
    const order = { modes: withAliases(modes), ordering: "strict" } as const;

    const counts = { ...waitCountLimits(generation) };
    if (waitedModes & DEVICE_MEMORY) counts.vm = 0;
    if (waitedModes & Mode.shared) counts.lgkm = 0;
    if (waitedModes)
      context.add(Opcode.s_waitcnt, [], []).modifiers.immediate = packWaitCounts(generation, counts);
    const isRdnaDeviceMemory = (waitedModes & DEVICE_MEMORY) !== 0 && generation >= Generation.gfx10;
    if (isRdnaDeviceMemory) context.add(Opcode.s_waitcnt_vscnt, [], [fixed(NULL, 1)]);
    if (instr.get(Attribute.execution_scope) >= Scope.workgroup) {
      // An earlier barrier may have ordered memory that this one only waits for, so no access crosses it.
      context.add(Opcode.s_barrier, [], []).order = {
        modes: DEVICE_MEMORY | Mode.shared,
        ordering: "strict",
      };
    }
    // The waves of a workgroup may be on two compute units, each with its own first-level cache.
    if (isRdnaDeviceMemory && semantics & Semantics.acquire) context.add(Opcode.buffer_gl0_inv, [], []);
    // Accesses only ever move upwards, so a fence at the end keeps them behind all of this.
    context.pseudo(Pseudo.Fence, [], []).order = order;
  }

  private placeOf(instr: Instr): Place {
    const { context, alu } = this;
    const offset = instr.sources[instr.info.offsetSource!];
    const base = instr.get(Attribute.base);
    switch (instr.info.family) {
      case Family.ubo:
      case Family.ssbo:
        return bufferPlace(context, this.descriptorOf(instr), offset);
      case Family.shared:
        return sharedPlace(context, offset, base);
      case Family.scratch:
        return scratchPlace(context, offset, base);
      case Family.push_constant:
        return globalPlace(
          context,
          alu,
          this.pushAddress!,
          context.sum(context.value(offset), constant(base)),
          0,
        );
      case Family.global:
        return this.placeAtAddress(offset);
      default:
        return context.refuse(instr.info.name);
    }
  }

  /** A uniform pointer plus a zero-extended index needs no 64-bit addition. */
  private placeAtAddress(address: Instr): Place {
    const { context, alu } = this;
    const { variable, constant: start } = splitAddress(context, address);
    const sum = start === 0 ? address : address.sources[0];
    for (const [i, extended] of sum.op === Op.iadd ? sum.sources.entries() : []) {
      const isIndex = extended.op === Op.pack_64_2x32_split && alu.isWord(extended.sources[1], 0);
      const pointer = context.value(sum.sources[1 - i]);
      if (isIndex && !pointer.inVgprs)
        return globalPlace(context, alu, pointer, context.value(extended.sources[0]), start);
    }
    return globalPlace(context, alu, variable!, undefined, start);
  }

  private descriptorOf(instr: Instr): Value {
    return this.resources.descriptor(instr.sources[instr.info.resourceSource!], "buffer");
  }

  /** The scalar cache does not see the shader's own stores, so it serves only memory that nothing writes. */
  private loadInScalarCode(load: Instr): boolean {
    const { context } = this;
    const { family } = load.info;
    const isAligned = load.bits >= 32 && (load.get(Attribute.align) || 4) >= 4;
    if (!isAligned || !context.isUniform(load) || !canReorder(load)) return false;

    const offset = load.sources[load.info.offsetSource!];
    const dwords = (load.components * load.bits) / 32;
    if (family === Family.global) {
      const { variable, constant: start } = splitAddress(context, offset);
      context.defineDwords(
        load,
        this.loadWords(MemorySpace.Constant, context.toSgprs(variable!), constant(start), dwords),
      );
      return true;
    }
    const start = context.sum(context.toScalar(context.value(offset)), constant(load.get(Attribute.base)));
    if (family !== Family.push_constant) {
      context.defineDwords(
        load,
        this.loadWords(MemorySpace.ConstantBuffer, this.descriptorOf(load), start, dwords),
      );
    } else if (this.pushAddress) {
      context.defineDwords(load, this.loadWords(MemorySpace.Constant, this.pushAddress, start, dwords));
    } else {
      const words = list<Value>();
      for (let i = 0; i < dwords; i++)
        words.push(context.arguments.pushWord(start.low + 4 * i) ?? constant(0));
      context.defineDwords(load, words);
    }
    return true;
  }

  /** Sizes are powers of two. Only a buffer, which checks its bounds, may be read past what is needed. */
  private loadWords(space: MemorySpace, base: Value, offset: Value, count: number): Value[] {
    const { context } = this;
    const words = list<Value>();
    while (words.length < count) {
      const left = Math.min(count - words.length, MAX_SCALAR_LOAD);
      const size = powerOfTwoWithin(space === MemorySpace.ConstantBuffer ? 2 * left - 1 : left);
      const at = context.sum(offset, constant(4 * words.length));
      const loaded = context.split(scalarLoad(context, space, base, at, size));
      for (let i = 0; i < size && i < left; i++) words.push(loaded[i]);
    }
    return words;
  }
}
