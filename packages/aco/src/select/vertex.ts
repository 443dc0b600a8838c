/** Vertex shaders: attribute fetch, ids and exports. What an NGG wave does first is in emit/ngg.ts. */
import { BuiltInOutput, list, Op, type Instr } from "@wavesmith/ir";
import {
  BUFFER_DESCRIPTOR,
  fieldPosition,
  Generation,
  MemoryEffect,
  MemorySpace,
  namedValues,
  NGG_RING_OFFSET,
  NGG_WAVE_INFO,
  Opcode,
  packDescriptor,
  packRegister,
  VERTEX_SHADING_RATE,
} from "@wavesmith/isa";
import { CHANNELS, EACH_CHANNEL, firstScalar } from "../abi/interface.ts";
import type { VertexArguments } from "../abi/vertex.ts";
import { FREE_LOAD, Guard, Pseudo } from "../machine/inst.ts";
import { constant, float, Kind, UNDEFINED_WORD, type Value } from "../machine/value.ts";
import type { AluSelector } from "./alu.ts";
import type { Context } from "./context.ts";
import { emitExports, Export, narrowInput, outputWords, type Channels } from "./exports.ts";
import { countBelow } from "./lanes.ts";
import { powerOfTwoWithin, scalarLoad, widenAddress } from "./resources.ts";
import type { StageSelector } from "./stage.ts";

const DESCRIPTOR_DWORDS = BUFFER_DESCRIPTOR.dwords;
/** The most descriptors that one scalar load brings. */
const DESCRIPTORS_AT_ONCE = 4;
const DESCRIPTOR_SIZES = Array.from({ length: DESCRIPTORS_AT_ONCE }, () => DESCRIPTOR_DWORDS);
const UNWRITTEN_POSITION = [0, 0, 0, 1].map(float);
const PARAMETER_BYTES = 4 * CHANNELS;
const RING_OFFSET_UNIT_LOG2 = 9;
/** From GFX9, the viewport shares the layer's word. */
const VIEWPORT_SHIFT = 16;
/** The bits of a SPIR-V shading rate that ask for more than one pixel. */
const COARSE_RATE = { y: 0b0011, x: 0b1100 };

export class VertexSelector implements StageSelector {
  private readonly context: Context;
  private readonly alu: AluSelector;
  private readonly args: VertexArguments;
  /** By location. */
  private readonly fetched = list<readonly Value[] | undefined>();
  private vertexIndex: Value | undefined = undefined;
  private instanceIndex: Value | undefined = undefined;

  constructor(context: Context, alu: AluSelector, args: VertexArguments) {
    this.context = context;
    this.alu = alu;
    this.args = args;
  }

  enter(): void {
    const { context, args } = this;
    const { "base-vertex": baseVertex, "base-instance": baseInstance } = args.draw;
    context.defineArguments();
    const descriptors = this.bufferDescriptors();
    this.vertexIndex = baseVertex && context.sum(baseVertex, args.vertexId);
    this.instanceIndex = args.instanceId && context.sum(baseInstance!, args.instanceId);
    args.attributes.forEach(({ location, channels, isPerInstance }, i) => {
      const { opcode } = context.memoryOpcodes.formatted(MemoryEffect.Load, channels);
      const index = isPerInstance ? this.instanceIndex! : this.vertexIndex!;
      const load = context.add(opcode, [context.vgprs(channels)], [descriptors[i], index, constant(0)]);
      load.modifiers.idxen = true;
      load.order = FREE_LOAD;
      while (this.fetched.length < location) this.fetched.push(undefined);
      this.fetched[location] = context.split(load.result);
    });
  }

  select(instr: Instr): readonly Value[] | undefined {
    const { draw } = this.args;
    switch (instr.op) {
      case Op.load_input:
        return this.input(instr);
      case Op.store_output:
        return [];
      case Op.load_vertex_index:
        return [this.vertexIndex!];
      case Op.load_instance_index:
        return [this.instanceIndex!];
      case Op.load_base_vertex:
        return [draw["base-vertex"]!];
      case Op.load_base_instance:
        return [draw["base-instance"]!];
      case Op.load_draw_index:
        return [draw["draw-index"]!];
      case Op.load_view_index:
        return [draw["view-index"]!];
      default:
        return undefined;
    }
  }

  leave(): void {
    const { context, alu, args } = this;
    const parameters = list<Channels>();
    for (const { varying, scalars } of args.parameters)
      parameters.push(
        varying === "primitive-id" ? list(args.primitiveId) : outputWords(context, alu, scalars),
      );
    if (args.ring) this.storeInRing(parameters);

    const { pos0, param0 } = namedValues(context.generation, "exportTarget");
    const positions = this.positions();
    const exportsParameters = !args.ring && parameters.length > 0;
    const wanted = list<Export>();
    for (let i = 0; i < positions.length; i++) wanted.push(new Export(pos0! + i, positions[i]));
    for (let i = 0; exportsParameters && i < parameters.length; i++)
      wanted.push(new Export(param0! + i, parameters[i]));
    const exports = emitExports(context, wanted);
    exports[positions.length - 1].modifiers.done = true;
    // The scheduler may export the position early. Keeping its registers means that nothing waits to overwrite them.
    if (exportsParameters) context.pseudo(Pseudo.Fence, [], exports[0].operands);
    // GFX10.1 hangs if it skips the first position export, which it may unless this is set.
    exports[0].modifiers.validMask = context.generation === Generation.gfx10;
    // With no parameter export to wait for, fragments may start as soon as the position is out.
    if (args.isNgg && !exportsParameters) exports[positions.length - 1].guard = Guard.StoresDone;
  }

  private bufferDescriptors(): Value[] {
    const { context } = this;
    const { attributes, vertexBuffers } = this.args;
    const table = vertexBuffers && widenAddress(context, vertexBuffers);
    const descriptors = list<Value>();
    while (descriptors.length < attributes.length) {
      const left = Math.min(attributes.length - descriptors.length, DESCRIPTORS_AT_ONCE);
      const count = powerOfTwoWithin(left);
      const offset = constant(4 * DESCRIPTOR_DWORDS * descriptors.length);
      const loaded = scalarLoad(context, MemorySpace.Constant, table!, offset, DESCRIPTOR_DWORDS * count);
      for (const descriptor of context.splitInto(loaded, DESCRIPTOR_SIZES.slice(0, count)))
        descriptors.push(descriptor);
    }
    return descriptors;
  }

  private input(load: Instr): Value[] {
    const first = firstScalar(load);
    const values = list<Value>();
    for (let scalar = first; scalar < first + load.components; scalar++) {
      const word = this.fetched.at(Math.floor(scalar / CHANNELS))?.at(scalar % CHANNELS);
      values.push(word ? narrowInput(this.context, load, word) : constant(0));
    }
    return values;
  }

  private builtIn(name: BuiltInOutput): Channels {
    return outputWords(this.context, this.alu, this.args.outputs.builtIn(name));
  }

  private positions(): Channels[] {
    const written = this.builtIn(BuiltInOutput.position);
    const position = UNWRITTEN_POSITION.slice();
    for (let i = 0; i < written.length; i++) position[i] = written[i] ?? position[i];
    const positions = list<Channels>(position);
    if (this.args.exportsExtras) positions.push(this.extras());
    const distances = outputWords(this.context, this.alu, this.args.distances);
    for (let first = 0; first < distances.length; first += CHANNELS)
      positions.push(distances.slice(first, first + CHANNELS));
    return positions;
  }

  private extras(): Channels {
    const { context, alu } = this;
    const [size] = this.builtIn(BuiltInOutput.point_size);
    const [rate] = this.builtIn(BuiltInOutput.primitive_shading_rate);
    const [layer] = this.builtIn(BuiltInOutput.layer);
    const [viewport] = this.builtIn(BuiltInOutput.viewport_index);
    const hardwareRate = rate && this.shadingRate(rate);
    if (!viewport || context.generation < Generation.gfx9) return [size, hardwareRate, layer, viewport];
    const shifted = alu.compute(Op.ishl, 32, [viewport, constant(VIEWPORT_SHIFT)]);
    return [size, hardwareRate, layer ? alu.compute(Op.ior, 32, [shifted, layer]) : shifted];
  }

  /** The hardware's coarsest fragment is two pixels each way. */
  private shadingRate(rate: Value): Value {
    const { context } = this;
    const [x, y] = (["x", "y"] as const).map((axis) => {
      const asked = this.alu.compute(Op.iand, 32, [rate, constant(COARSE_RATE[axis])]);
      const isCoarse = context.alu(Opcode.v_cmp_ne_u32, [constant(0), asked]);
      const twoPixels = packRegister(VERTEX_SHADING_RATE, context.generation, { [axis]: 1 });
      return context.alu(Opcode.v_cndmask_b32, [constant(0), constant(twoPixels), isCoarse]);
    });
    return context.alu(Opcode.v_or_b32, [x, y]);
  }

  /** Every store is of all four channels, since part of a cache line is slower to write than the whole. */
  private storeInRing(parameters: readonly Channels[]): void {
    const { context } = this;
    const { generation, waveSize } = context.program;
    const { address, waveInfo, offset } = this.args.ring!;
    const descriptor = scalarLoad(context, MemorySpace.Constant, address, constant(0), DESCRIPTOR_DWORDS);
    const words = context.split(descriptor).slice();
    const { word } = fieldPosition(BUFFER_DESCRIPTOR, generation, "stride")!;
    const stride = packDescriptor(BUFFER_DESCRIPTOR, generation, {
      stride: PARAMETER_BYTES * parameters.length,
    });
    words[word] = context.alu(Opcode.s_or_b32, [words[word], constant(stride[word])]);
    const ring = context.join(words, Kind.Scalar);

    const shifted = (value: Value, bits: number): Value =>
      context.alu(Opcode.s_lshl_b32, [value, constant(bits)]);
    const start = shifted(context.field(offset, NGG_RING_OFFSET, "offset"), RING_OFFSET_UNIT_LOG2);
    const firstVertex = shifted(context.field(waveInfo, NGG_WAVE_INFO, "waveIndex"), Math.log2(waveSize));
    const vertex = countBelow(context, [constant(-1), constant(-1)], firstVertex);

    const { opcode } = context.memoryOpcodes.plain(MemorySpace.Buffer, MemoryEffect.Store, PARAMETER_BYTES)!;
    const vectors = parameters.map((channels) =>
      context.join(
        EACH_CHANNEL.map((i) => channels[i] ?? UNDEFINED_WORD),
        Kind.Vector,
      ),
    );
    vectors.forEach((vector, i) => {
      const { modifiers } = context.add(opcode, [], [ring, vertex, start, vector]);
      modifiers.idxen = true;
      modifiers.offset = PARAMETER_BYTES * i;
    });
  }
}
