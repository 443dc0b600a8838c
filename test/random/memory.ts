/** Accesses whose results do not depend on the order in which lanes and waves run. */
import {
  Access,
  ALL_ATOMIC_OPS,
  arrayType,
  atomicInfo,
  Attribute,
  Builder,
  DataType,
  Mode,
  numericType,
  opInfo,
  Scope,
  Semantics,
  structType,
  type AtomicOp,
  type Instr,
  type Type,
} from "@wavesmith/ir";
import type { Statement } from "./control-flow.ts";
import { BUFFERS, DESCRIPTOR_COUNT, INPUT_BYTES, PUSHED_BYTES, WORK_BYTES } from "./interface.ts";
import type { Writer } from "./writer.ts";

interface Shape {
  readonly bits: number;
  readonly components: number;
  readonly stride: number;
}

/** The atomics that leave the same total in whatever order they come. */
const COMMUTING_ATOMICS = ALL_ATOMIC_OPS.filter((op) => {
  const { stores, type } = atomicInfo(op);
  return (
    type !== DataType.float &&
    typeof stores === "object" &&
    opInfo(stores.op).associative &&
    stores.sources.every((source) => typeof source === "string")
  );
});

export function memoryStatements(writer: Writer): Statement[] {
  const accesses = new Accesses(writer);
  const hasStorage = !writer.dialect.lacksStorageBuffers;
  const when = (isOn: boolean, weight: number): number => (isOn ? weight : 0);
  return [
    [3, () => accesses.pushConstant()],
    [5, () => accesses.readOnly()],
    [when(writer.has("buffers") && hasStorage, 14), () => accesses.ownWork()],
    [when(writer.has("pointers"), 5), () => accesses.throughPointer()],
    [when(writer.has("descriptors"), 4), () => accesses.oneOfSeveral()],
    [when(writer.has("arrays"), 14), () => accesses.privateArray()],
    [when(writer.has("shared"), 10), () => accesses.shared()],
    [when(writer.has("atomics"), 5), () => accesses.contendedAtomic()],
    [when(writer.has("atomics"), 4), () => accesses.exclusiveAtomic()],
  ];
}

function workgroupBarrier(builder: Builder): void {
  const semantics = Semantics.acquire | Semantics.release;
  builder.barrier({
    executionScope: Scope.workgroup,
    memoryScope: Scope.workgroup,
    semantics,
    modes: Mode.shared,
  });
}

class Accesses {
  private readonly writer: Writer;
  private readonly builder: Builder;
  private readonly initialised = new Set<string>();
  /** A few shapes serve all private and shared arrays, so that loads meet earlier stores. */
  private readonly arrays: readonly (Shape & { length: number })[];

  constructor(writer: Writer) {
    this.writer = writer;
    this.builder = writer.builder;
    this.arrays = [0, 1].map(() => ({ ...this.shape(), length: writer.random.pick([2, 3, 4, 8, 20]) }));
  }

  pushConstant(): void {
    const { writer, builder } = this;
    const index = writer.index(PUSHED_BYTES / 4, true);
    this.load(builder.derefArray(writer.pushed(0), index.instr), { bits: 32, components: 1 }, true);
  }

  readOnly(): void {
    const { writer } = this;
    const shape = this.shape();
    const index = writer.index(INPUT_BYTES / shape.stride, writer.random.chance(0.5));
    const buffer = writer.random.pick(["uniforms", "integers"] as const);
    this.load(
      writer.element(buffer, shape.bits, shape.components, shape.stride, index.instr),
      shape,
      index.uniform,
    );
  }

  ownWork(): void {
    const shape = this.shape();
    this.loadOrStore(this.workElement(shape), shape);
  }

  throughPointer(): void {
    const { writer, builder } = this;
    const shape = this.shape();
    const type = arrayType(numericType("uint", shape.bits, shape.components), undefined, shape.stride);
    const array = builder.derefCast(builder.loadDeref(64, 1, writer.pushed(1)), Mode.global, type);
    const index = writer.index(INPUT_BYTES / shape.stride, writer.random.chance(0.3));
    this.load(builder.derefArray(array, index.instr), shape, index.uniform);
  }

  oneOfSeveral(): void {
    const { writer, builder } = this;
    const block = structType([{ type: arrayType(numericType("uint", 32), undefined, 4), offset: 0 }]);
    const variable = writer.variable("several", Mode.ssbo, arrayType(block, DESCRIPTOR_COUNT));
    variable.set(Attribute.binding, BUFFERS.several.binding);
    const buffer = builder.derefArray(builder.derefVar(variable), writer.index(DESCRIPTOR_COUNT).instr);
    const word = builder.derefArray(builder.derefStruct(buffer, 0), writer.index(INPUT_BYTES / 4).instr);
    writer.define(builder.loadDeref(32, 1, word, { access: Access.non_uniform }), false);
  }

  privateArray(): void {
    const { writer, builder } = this;
    const which = writer.random.below(this.arrays.length);
    const { length, ...shape } = this.arrays[which];
    const array = this.declare(
      `array${which}`,
      Mode.private,
      arrayType(typeOf(shape), length),
      (start, root) => {
        for (let index = 0; index < length; index++) {
          start.storeDeref(this.constants(start, shape), start.derefArray(root, start.int(index)));
        }
      },
    );
    this.loadOrStore(builder.derefArray(array, writer.index(length).instr), shape);
  }

  /** A lane reads another's element only between two barriers. */
  shared(): void {
    const { writer, builder } = this;
    const which = writer.random.below(this.arrays.length);
    const shape = this.arrays[which];
    const type = arrayType(typeOf(shape), writer.stage.workgroupLanes);
    const array = this.declare(`shared${which}`, Mode.shared, type, (start, root) => {
      start.storeDeref(this.constants(start, shape), start.derefArray(root, writer.stage.localIndex));
    });
    const own = builder.derefArray(array, writer.stage.localIndex);
    if (!writer.converged) return this.loadOrStore(own, shape);
    this.store(own, shape);
    workgroupBarrier(builder);
    this.load(builder.derefArray(array, writer.index(writer.stage.workgroupLanes).instr), shape, false);
    workgroupBarrier(builder);
  }

  /** Many lanes meet at one cell, which only ever sees one op. The result would tell their order, so it is not used. */
  contendedAtomic(): void {
    const { writer, builder } = this;
    const which = writer.random.below(COMMUTING_ATOMICS.length);
    const atomicOp = COMMUTING_ATOMICS[which];
    const bits = this.atomicWidth();
    const data = writer.integer(bits, writer.random.chance(0.3)).instr;
    const inShared = writer.has("shared") && writer.random.chance(0.5);
    const cell = inShared
      ? this.sharedTotal(atomicOp, bits)
      : writer.element("totals", bits, 1, 8, builder.int(2 * which + Number(bits === 64)));
    writer.optional(builder.derefAtomic(cell, data, { atomicOp }));
  }

  /** Any atomic, on a cell that only this lane uses. */
  exclusiveAtomic(): void {
    const { writer, builder } = this;
    const hasFloats = writer.has("floats") && !writer.dialect.flushesDenormals;
    const atomicOp = writer.random.pick(
      ALL_ATOMIC_OPS.filter((op) => hasFloats || atomicInfo(op).type !== DataType.float),
    );
    const { type, swap } = atomicInfo(atomicOp);
    const bits = this.atomicWidth();
    const operand = (): Instr =>
      type === DataType.float
        ? builder.convert(writer.index(4).instr, "uint", "float", bits)
        : writer.integer(bits).instr;
    const shape = { bits, components: 1, stride: bits / 8 };
    const inShared = writer.has("shared") && writer.random.chance(0.5);
    const cell = inShared ? this.ownSharedCell(bits) : this.workElement(shape);
    builder.storeDeref(operand(), cell);
    const old = swap
      ? builder.derefAtomicSwap(cell, operand(), operand(), { atomicOp })
      : builder.derefAtomic(cell, operand(), { atomicOp });
    // What an atomic gives a helper lane is not specified, and a derivative would show it.
    const isShown = writer.has("derivatives");
    writer.define(
      isShown ? builder.bcsel(builder.isHelperInvocation(), builder.int(0, bits), old) : old,
      false,
    );
    this.load(cell, shape, false);
  }

  private atomicWidth(): number {
    return this.writer.has("wide") && this.writer.random.chance(0.3) ? 64 : 32;
  }

  private ownSharedCell(bits: number): Instr {
    const { writer, builder } = this;
    const cells = writer.variable(
      `cells${bits}`,
      Mode.shared,
      arrayType(numericType("uint", bits), writer.stage.workgroupLanes),
    );
    return builder.derefArray(builder.derefVar(cells), writer.stage.localIndex);
  }

  private sharedTotal(atomicOp: AtomicOp, bits: number): Instr {
    const { writer, builder } = this;
    const shape = { bits, components: 1 };
    return this.declare(`${atomicInfo(atomicOp).name}${bits}`, Mode.shared, typeOf(shape), (start, total) => {
      start.storeDeref(this.constants(start, shape), total);
      workgroupBarrier(start);
      writer.epilogue.push(() => {
        workgroupBarrier(builder);
        this.load(total, shape, true);
      });
    });
  }

  /** On first use, `initialise` writes code at the start of the shader. */
  private declare(
    name: string,
    mode: Mode,
    type: Type,
    initialise: (start: Builder, root: Instr) => void,
  ): Instr {
    const { writer } = this;
    const variable = writer.variable(name, mode, type);
    if (!this.initialised.has(name)) {
      this.initialised.add(name);
      const start = new Builder(writer.shader, { raw: true }).moveAfter(writer.stage.lane);
      initialise(start, start.derefVar(variable));
    }
    return this.builder.derefVar(variable);
  }

  private shape(): Shape {
    const { writer } = this;
    const bits = writer.width();
    const components = writer.has("buffers") ? writer.random.pick([1, 1, 2, 3, 4]) : 1;
    return { bits, components, stride: (bits / 8) * (components === 3 ? 4 : components) };
  }

  private workElement({ bits, components, stride }: Shape): Instr {
    const { writer, builder } = this;
    const count = WORK_BYTES / stride;
    const index = builder.iadd(
      builder.imul(writer.stage.lane, builder.int(count)),
      writer.index(Math.min(count, 4)).instr,
    );
    return writer.element("work", bits, components, stride, index);
  }

  private constants(builder: Builder, { bits, components }: Omit<Shape, "stride">): Instr {
    return builder.vec(
      Array.from({ length: components }, () => builder.int(this.writer.random.below(100), bits)),
    );
  }

  /** Sometimes of one component of a vector. */
  private loadOrStore(deref: Instr, shape: Shape): void {
    const { writer, builder } = this;
    if (shape.components > 1 && writer.random.chance(0.3)) {
      this.loadOrStore(builder.derefArray(deref, writer.index(shape.components).instr), {
        ...shape,
        components: 1,
      });
    } else if (writer.random.chance(0.5)) this.load(deref, shape, false);
    else this.store(deref, shape);
  }

  private load(deref: Instr, { bits, components }: Omit<Shape, "stride">, uniform: boolean): void {
    const { writer, builder } = this;
    const parts = builder.split(builder.loadDeref(bits, components, deref));
    for (const part of parts) if (components === 1 || writer.random.chance(0.7)) writer.define(part, uniform);
  }

  private store(deref: Instr, { bits, components }: Shape): void {
    const { writer, builder } = this;
    const data = builder.vec(Array.from({ length: components }, () => writer.integer(bits).instr));
    const writeMask = writer.random.chance(0.3) ? writer.random.below(2 ** components) : 0;
    writer.optional(builder.storeDeref(data, deref, { writeMask }));
  }
}

function typeOf({ bits, components }: Omit<Shape, "stride">): Type {
  return numericType("uint", bits, components);
}
