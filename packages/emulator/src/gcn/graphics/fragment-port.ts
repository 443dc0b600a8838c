/** What a fragment wave has around it: its primitives' attributes, its exports, and its place in the order. */
import { Generation, M0, WaitCounter } from "@wavesmith/isa";
import { badProgram } from "../../core/error.ts";
import type { FragmentBatch } from "../../graphics/fragments.ts";
import { Port, type StageMessage } from "../port.ts";
import type { WaveState } from "../state.ts";
import type { WaveParameters } from "./attributes.ts";
import type { Export } from "./export.ts";
import { FragmentExports, type FragmentOutputs } from "./fragment-exports.ts";
import type { OrderedWave } from "./packers.ts";

export interface FragmentLaunch {
  readonly batch: FragmentBatch;
  /** The lanes that have a pixel to shade, in two halves. */
  readonly lanes: readonly number[];
  readonly parameters: WaveParameters;
  readonly primitiveMask: number;
  /** Only for an ordered shader before GFX11. */
  readonly order: OrderedWave | undefined;
}

export class FragmentPort extends Port {
  private readonly launch: FragmentLaunch;
  private readonly exports: FragmentExports;
  private readonly leavesByExport: boolean;

  constructor(outputs: FragmentOutputs, launch: FragmentLaunch) {
    super();
    this.launch = launch;
    this.exports = new FragmentExports(outputs, launch.batch, launch.lanes);
    this.leavesByExport = outputs.control.ordered === 1 && outputs.generation >= Generation.gfx11;
  }

  override parameters(wave: WaveState): WaveParameters {
    const { primitiveMask, parameters } = this.launch;
    // Interpolation ignores the top bit.
    if ((wave.definedScalar(M0, "an interpolation") ^ primitiveMask) << 1 === 0) return parameters;
    throw badProgram("m0 does not hold the wave's primitive mask");
  }

  override export(wave: WaveState, values: Export): void {
    const { kind } = values;
    if (kind !== "mrt" && kind !== "mrtz" && kind !== "null") return super.export(wave, values);
    this.exports.take(wave, values);
    if (values.done && this.leavesByExport) this.leaveSection(wave);
  }

  override isExportReady(): boolean {
    return this.launch.batch.enterSection();
  }

  override exitingWaveId(wave: WaveState): number {
    return this.launch.order?.poll(wave) ?? super.exitingWaveId(wave);
  }

  override sendMessage(wave: WaveState, name: StageMessage): void {
    const { order } = this.launch;
    if (name !== "MSG_ORDERED_PS_DONE") return super.sendMessage(wave, name);
    if (!order) throw badProgram(`the wave sends ${name}, but DB_SHADER_CONTROL does not order it`);
    order.leave();
    this.leaveSection(wave);
  }

  override finish(): void {
    if (this.launch.order?.isDone === false)
      throw badProgram("the wave ends without sending MSG_ORDERED_PS_DONE");
    this.exports.finish();
  }

  private leaveSection({ waits }: WaveState): void {
    waits.requireDrained(WaitCounter.Vm, "the wave leaves its ordered section");
    waits.requireDrained(WaitCounter.Vs, "the wave leaves its ordered section");
    this.launch.batch.leaveSection();
  }
}
