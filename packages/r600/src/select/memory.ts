/** Storage buffers, writes to images, LDS and barriers. */
import {
  Attribute,
  canReorder,
  EXTERNAL_MODES,
  Op,
  Operation,
  Scope,
  Stage,
  type Instr,
} from "@wavesmith/ir";
import {
  ALU_OPS,
  AluOp,
  ChipClass,
  ControlOp,
  IndexMode,
  RAT_OPS,
  RatOp,
  RatWrite,
  Select,
  WriteType,
} from "@wavesmith/isa/r600";
import { ATOMIC_OPCODES } from "../generated/atomics.ts";
import { Node, NodeKind, Order, X_SLOT_BIT } from "../machine/node.ts";
import {
  CHANNELS,
  literal,
  register,
  special,
  TRUE,
  UNUSED,
  ZERO,
  type Operand,
} from "../machine/operand.ts";
import { vector, type Context } from "./context.ts";
import { descriptorOf, fetchTexel, fetchWords, resultsOf, type Descriptor } from "./fetches.ts";
import { splitOffset, WORD_SHIFT } from "./offsets.ts";

const SLOTS_XY = 0b0011;
/** How a return buffer is laid out. */
const WAVES_PER_ENGINE = 256;
const LANES_PER_WAVE = 64;

export class MemorySelector {
  /** Whether a write may still be on its way, on some path to here. */
  hasPendingWrites = false;
  private readonly context: Context;
  private returnAddress: Operand | undefined = undefined;

  constructor(context: Context) {
    this.context = context;
  }

  selectBuffer(access: Instr): void {
    const { context } = this;
    const { resourceSource, offsetSource, operation } = access.info;
    const descriptor = descriptorOf(context, access.sources[resourceSource!]);
    const { index, bytes } = splitOffset(context, access.sources[offsetSource!], WORD_SHIFT);
    const wordAt = (word: number): Operand =>
      context.sum(index ?? ZERO, literal((bytes >>> WORD_SHIFT) + word));

    if (operation === Operation.store) {
      context.components(access.sources[0]).forEach((data, word) => {
        this.write(RatOp.STORE_TYPED, descriptor, [wordAt(word)], [data]).componentMask = 1;
      });
    } else if (operation === Operation.load) {
      const resource = descriptor.slots.first + descriptor.element;
      const words: Operand[] = [];
      for (let done = 0; done < access.components; done += CHANNELS) {
        const element = { index, bytes: bytes + 4 * done };
        const count = Math.min(access.components - done, CHANNELS);
        words.push(
          ...this.read(access, () =>
            fetchWords(context, resource, descriptor.index, element, WORD_SHIFT, count),
          ),
        );
      }
      context.defineComponents(access, words);
    } else this.atomic(access, descriptor, [wordAt(0)]);
  }

  /** The results of a fetch, which sees the shader's earlier writes unless its access need not. */
  read(access: Instr, fetch: () => Node): Operand[] {
    return canReorder(access) ? resultsOf(fetch()) : this.readInOrder(fetch);
  }

  write(
    operation: RatOp,
    descriptor: Descriptor,
    address: readonly Operand[],
    data: readonly Operand[],
  ): RatWrite {
    const { context } = this;
    const { stage } = context.shader;
    if (!context.chip.features.compute) context.refuse("a write to a buffer or an image");
    if (stage === Stage.vertex) context.refuse("a write to a buffer or an image from a vertex shader");

    const write = new RatWrite(ControlOp.MEM_RAT, operation, descriptor.slots.rat + descriptor.element, 0, 0);
    write.type = WriteType.IndexedAck;
    write.mark = true;
    write.elementSize = 0;
    write.validPixelMode = stage === Stage.fragment;
    const sources = [...vector(data), ...vector(address)];
    const node = context.add(new Node(NodeKind.MemoryWrite, [], sources, context.position));
    node.instruction = write;
    node.order = Order.Writes;
    if (descriptor.index) {
      write.ratIndexMode = IndexMode.Index0;
      node.addIndex(descriptor.index);
    }
    this.hasPendingWrites = true;
    return write;
  }

  atomic(access: Instr, descriptor: Descriptor, address: readonly Operand[]): void {
    const { context } = this;
    const { rat } = ATOMIC_OPCODES[access.get(Attribute.atomic_op)]!;
    const operation = rat[Number(access.useCount > 0)];
    const data = [context.operand(access.source("operand")!), UNUSED, UNUSED, UNUSED];
    const compare = access.source("compare");
    if (compare) data[context.chip.class === ChipClass.cayman ? 2 : 3] = context.operand(compare);
    if (RAT_OPS[operation].returns > 0) data[1] = this.laneAddress();
    this.write(operation, descriptor, address, data);
    if (access.useCount === 0) return;
    const resource = descriptor.slots.returnResource + descriptor.element;
    const element = { index: data[1], bytes: 0 };
    const [old] = this.readInOrder(() =>
      fetchWords(context, resource, descriptor.index, element, WORD_SHIFT, 1),
    );
    context.define(access, old);
  }

  /** Reads a texel through its RAT, since the texture cache would miss the shader's own writes. */
  readThroughRat(descriptor: Descriptor, address: readonly Operand[]): Operand[] {
    const lane = this.laneAddress();
    this.write(RatOp.NOP_RTN, descriptor, address, [UNUSED, lane]);
    const resource = descriptor.slots.returnResource + descriptor.element;
    return this.readInOrder(() => fetchTexel(this.context, resource, descriptor.index, lane));
  }

  selectShared(access: Instr): void {
    const { context } = this;
    const offset = context.operand(access.sources[access.info.offsetSource!]);
    const addressOf = (word: number): Operand =>
      context.sum(offset, literal(access.get(Attribute.base) + 4 * word));
    if (access.op === Op.load_shared) {
      const addresses = Array.from({ length: access.components }, (_, word) => addressOf(word));
      context.defineComponents(
        access,
        addresses.map((address) => this.lds(AluOp.LDS_READ_RET, [address])),
      );
    } else if (access.op === Op.store_shared) {
      context
        .components(access.sources[0])
        .forEach((data, word) => this.lds(AluOp.LDS_WRITE, [addressOf(word), data]));
    } else {
      const { lds } = ATOMIC_OPCODES[access.get(Attribute.atomic_op)]!;
      const data = access.sources.slice(1).map(context.operand, context);
      context.define(access, this.lds(lds[Number(access.useCount > 0)], [addressOf(0), ...data]));
    }
  }

  /** A wave's own LDS accesses happen in order, so only writes through RATs need waiting for. */
  selectBarrier(barrier: Instr): void {
    const { context } = this;
    const waitsForWaves = barrier.get(Attribute.execution_scope) >= Scope.workgroup;
    const ordersRats = context.bindings.writesMemory && (barrier.get(Attribute.modes) & EXTERNAL_MODES) !== 0;
    if (ordersRats) this.wait().order |= Order.Lds;
    if (!waitsForWaves || context.shader.stage !== Stage.compute) return;
    const node = context.emit(AluOp.GROUP_BARRIER, undefined, []);
    node.order = Order.Writes | Order.Lds;
    node.slots = X_SLOT_BIT;
  }

  private readInOrder(fetch: () => Node): Operand[] {
    if (this.hasPendingWrites) this.wait();
    const node = fetch();
    node.order = Order.Reads;
    return resultsOf(node);
  }

  private wait(): Node {
    const node = this.context.add(new Node(NodeKind.Wait, [], [], this.context.position));
    node.order = Order.Writes;
    this.hasPendingWrites = false;
    return node;
  }

  private lds(op: AluOp, sources: Operand[]): Operand {
    const { context } = this;
    const node = context.emit(op, undefined, sources);
    node.order = Order.Lds;
    node.slots = X_SLOT_BIT;
    if (ALU_OPS[op].returns === 0) return UNUSED;
    const result = context.program.newValue();
    node.pop = context.emit(AluOp.MOV, result, [special(Select.LdsQueueAPop)]);
    node.pop.order = Order.Lds;
    return register(result);
  }

  /** The element of a return buffer that is this lane's. */
  private laneAddress(): Operand {
    const { context } = this;
    return (this.returnAddress ??= context.hoisted(() => {
      const [lane] = context.wide(
        AluOp.MBCNT_32LO_ACCUM_PREV_INT,
        SLOTS_XY,
        [TRUE, UNUSED, TRUE, UNUSED],
        X_SLOT_BIT,
      );
      const [engine, wave] = [special(Select.EngineId), special(Select.WaveId)];
      const first = context.alu(AluOp.MULADD_UINT24, engine, literal(WAVES_PER_ENGINE), wave);
      return context.alu(AluOp.MULADD_UINT24, first, literal(LANES_PER_WAVE), lane);
    }));
  }
}
