/** What NGG adds to a vertex wave's exports: asking for room, and the primitives themselves. */
import { M0, NGG_ALLOCATION, NGG_PRIMITIVE, unpackRegister, WaitCounter } from "@wavesmith/isa";
import { badProgram } from "../../core/error.ts";
import type { AssembledPrimitive, VertexGroup } from "../../graphics/stages.ts";
import { forActiveLanes } from "../memory/transfer.ts";
import { type StageMessage } from "../port.ts";
import type { WaveState } from "../state.ts";
import type { AttributeRing } from "./attribute-ring.ts";
import { exportedIndex, type Export } from "./export.ts";
import { VertexPort, type VertexOutputs } from "./vertex-exports.ts";

/** What the waves of a group share. */
export interface NggGroup extends VertexGroup {
  readonly needsMessage: boolean;
  readonly ring: AttributeRing | undefined;
  readonly ringOffset: number;
}

export class NggPort extends VertexPort {
  /** By lane. */
  readonly primitives: readonly AssembledPrimitive[];
  private readonly group: NggGroup;
  /** The number in the group of lane 0's vertex and primitive. */
  private readonly first: number;
  /** The first wave asks for the whole group, and the others' exports wait for that. */
  private owesMessage: boolean;
  private hasExportedPrimitives = false;

  constructor(outputs: VertexOutputs, group: NggGroup, first: number, waveSize: number) {
    super(outputs, group.results.slice(first, first + waveSize));
    this.primitives = group.primitives.slice(first, first + waveSize);
    this.group = group;
    this.first = first;
    this.owesMessage = group.needsMessage && first === 0;
  }

  override sendMessage(wave: WaveState, name: StageMessage): void {
    if (name !== "MSG_GS_ALLOC_REQ") return super.sendMessage(wave, name);
    if (!this.owesMessage) {
      throw badProgram(`${name} is for a group's first wave to send, once, and only without noAllocMessage`);
    }
    this.owesMessage = false;
    const asked = unpackRegister(
      NGG_ALLOCATION,
      this.outputs.generation,
      wave.definedScalar(M0, "a message"),
    );
    const { results, primitives } = this.group;
    if (asked.vertices === results.length && asked.primitives === primitives.length) return;
    throw badProgram(
      `the group has ${results.length} vertices and ${primitives.length} primitives, ` +
        `but asks for ${asked.vertices} and ${asked.primitives}`,
    );
  }

  override export(wave: WaveState, values: Export): void {
    if (this.owesMessage) throw badProgram("the group's first wave exports before it sends MSG_GS_ALLOC_REQ");
    if (values.kind === "prim") return this.exportPrimitives(wave, values);
    super.export(wave, values);
    if (values.kind === "pos" && values.done) this.fetchParameters(wave);
  }

  override finish(): void {
    super.finish();
    if (this.primitives.length > 0 && !this.hasExportedPrimitives) {
      throw badProgram("the wave ends before it has exported its primitives");
    }
  }

  private exportPrimitives(wave: WaveState, values: Export): void {
    if (!values.done || this.hasExportedPrimitives)
      throw badProgram("a wave exports its primitives once, marked done");
    this.hasExportedPrimitives = true;
    const missing = this.primitives.findIndex((_, lane) => !wave.isActive(lane));
    if (missing >= 0) throw badProgram("the export leaves out a lane that has a primitive", missing);
    forActiveLanes(wave, (_, lane) => {
      const primitive = this.primitives.at(lane);
      if (!primitive) throw badProgram("a lane that has no primitive exports one");
      const word = wave.u32[exportedIndex(wave, values, 0, lane)];
      const { first, second, third, isNull } = unpackRegister(NGG_PRIMITIVE, this.outputs.generation, word);
      primitive.corners = isNull ? [] : [first, second, third].slice(0, primitive.corners.length);
      const count = this.group.results.length;
      if (primitive.corners.some((corner) => corner >= count)) {
        throw badProgram(`the primitive names a vertex beyond the group's ${count}`);
      }
    });
  }

  /** Fragments may start as soon as the last position is out, so the ring must be ready by then. */
  private fetchParameters(wave: WaveState): void {
    const { ring, ringOffset } = this.group;
    if (!ring || this.outputs.parameters === 0) return;
    wave.waits.requireDrained(WaitCounter.Vs, "the wave makes its last position export");
    this.vertices.forEach((vertex, lane) => ring.fetch(ringOffset, this.first + lane, vertex));
  }
}
