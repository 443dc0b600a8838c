/** The R600 family loads, stores, interpolates and exports only whole words. */
import { AtomicOp, Attribute, Builder, DataType, familyOp, Mode, Operation, walk } from "@wavesmith/ir";
import type { BaseType, Instr, Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { extend, truncate } from "../lower/alu/words.ts";
import { IO_MODES } from "../stage/io-slots.ts";

const BYTE_MODES = Mode.ubo | Mode.ssbo | Mode.push_constant | Mode.shared | Mode.private;

/** Scratch is an array of GPRs, and this fills all 128. The back end refuses more. */
const MOST_SCRATCH_BYTES = 128 * 16;

export const R600_LOWER_NARROW_ACCESS = definePass({
  name: "r600-lower-narrow-access",
  doc: "Replaces explicit loads and stores of 8- and 16-bit values, inputs and outputs among them, with whole words.",
  run: lowerNarrowAccess,
});

function lowerNarrowAccess(shader: Shader): boolean {
  const b = new Builder(shader);
  let changed = false;
  let mergesIntoScratch = false;
  walk(shader.body, (access) => {
    const { space, offsetSource, reads, writes } = access.info;
    if (offsetSource === undefined || reads === writes) return;
    const { bits } = writes ? access.sources[0] : access;
    if ((bits !== 8 && bits !== 16) || !(space & (IO_MODES | BYTE_MODES))) return;
    b.moveBefore(access);
    if (space & IO_MODES) widenInterface(b, access);
    else if (writes) storeParts(b, access);
    else access.replaceUsesWith(loadParts(b, access));
    mergesIntoScratch ||= writes && space === Mode.private;
    access.remove();
    changed = true;
  });
  if (mergesIntoScratch) clearScratch(b, shader);
  return changed;
}

/** The first store of a part reads the rest of its word, which must then be defined. */
function clearScratch(b: Builder, shader: Shader): void {
  b.moveToStart(shader.body);
  const bytes = Math.min(shader.get(Attribute.scratch_size), MOST_SCRATCH_BYTES);
  for (let offset = 0; offset < bytes; offset += 4) b.storeScratch(b.int(0), b.int(offset));
}

function widenInterface(b: Builder, access: Instr): void {
  const base = DataType[access.get(Attribute.data_type)] as BaseType;
  const convert = (vector: Instr, bits: number): Instr =>
    b.vec(b.split(vector).map((part) => b.convert(part, base, base, bits)));
  const sources = [...access.sources];
  if (access.info.writes) {
    sources[0] = convert(sources[0], 32);
    b.intrinsicLike(access, access.op, sources);
  } else access.replaceUsesWith(convert(b.intrinsicLike(access, access.op, sources, 32), access.bits));
}

/** The word that holds one component of an access. */
class Word {
  /** The component's lowest bit. */
  readonly shift: Instr;
  private readonly b: Builder;
  private readonly access: Instr;
  private readonly address: Instr[];

  constructor(b: Builder, access: Instr, byte: number) {
    const { offsetSource, resourceSource } = access.info;
    const offset = b.iadd(access.sources[offsetSource!], b.int(access.get(Attribute.base) + byte));
    const buffer = resourceSource === undefined ? [] : [access.sources[resourceSource]];
    this.b = b;
    this.access = access;
    this.address = [...buffer, b.iand(offset, b.int(-4))];
    this.shift = b.ishl(b.iand(offset, b.int(3)), b.int(3));
  }

  load(): Instr {
    return this.build(Operation.load, this.address, 32);
  }

  store(data: Instr): void {
    this.build(Operation.store, [data, ...this.address], 0);
  }

  update(op: AtomicOp, data: Instr): void {
    this.build(Operation.atomic, [...this.address, data], 32).set(Attribute.atomic_op, op);
  }

  private build(operation: Operation, sources: Instr[], bits: number): Instr {
    const op = familyOp(this.access.info.family!, operation)!;
    const instr = this.b.intrinsicLike(this.access, op, [...sources], bits, bits / 32);
    if (instr.has(Attribute.base)) instr.set(Attribute.base, 0);
    if (instr.has(Attribute.align)) instr.set(Attribute.align, 0);
    return instr;
  }
}

function loadParts(b: Builder, load: Instr): Instr {
  const parts = Array.from({ length: load.components }, (_, component) => {
    const word = new Word(b, load, (component * load.bits) / 8);
    return truncate(b, b.ushr(word.load(), word.shift), load.bits);
  });
  return b.vec(parts);
}

/** Other invocations may be storing the rest of the word, unless it is private. */
function storeParts(b: Builder, store: Instr): void {
  const { bits } = store.sources[0];
  b.split(store.sources[0]).forEach((part, component) => {
    const word = new Word(b, store, (component * bits) / 8);
    const kept = b.inot(b.ishl(b.int(2 ** bits - 1), word.shift));
    const placed = b.ishl(extend(b, part, false), word.shift);
    if (store.info.space === Mode.private) {
      word.store(b.ior(b.iand(word.load(), kept), placed));
    } else {
      word.update(AtomicOp.iand, kept);
      word.update(AtomicOp.ior, placed);
    }
  });
}
