/** Takes a fragment wave's colours, depth, stencil and masks. */
import {
  CB_SHADER_MASK,
  ExportFormat,
  Generation,
  OFF,
  SPI_SHADER_COL_FORMAT,
  SPI_SHADER_Z_FORMAT,
  type DbShaderControlFields,
} from "@wavesmith/isa";
import { f32FromBits, lowestBit } from "@wavesmith/numerics";
import { badProgram } from "../../core/error.ts";
import type { FragmentBatch } from "../../graphics/fragments.ts";
import type { ShaderRegisters } from "../driver/settings.ts";
import type { WaveState } from "../state.ts";
import { exportLayout, type ExportedComponent, type ExportLayout } from "./export-formats.ts";
import { exportedIndex, type Export } from "./export.ts";

const COLOR_TARGETS = 8;

/** A colour target, or the one for depth, stencil and the sample mask. */
interface Target extends ExportLayout {
  /** Those of its components that fixed function takes. */
  readonly used: readonly ExportedComponent[];
}

/** The exports that the registers announce. */
export interface FragmentOutputs {
  readonly generation: Generation;
  readonly control: DbShaderControlFields;
  /** By name, those that have a format. */
  readonly targets: ReadonlyMap<string, Target>;
}

export function readFragmentOutputs(
  registers: ShaderRegisters,
  control: DbShaderControlFields,
): FragmentOutputs {
  const { generation } = registers.chip;
  const targets = new Map<string, Target>();
  const add = (name: string, format: ExportFormat, mask: number): Target => {
    const layout = exportLayout(format, generation);
    const target = { ...layout, used: layout.components.filter(({ component }) => (mask >> component) & 1) };
    if (format !== ExportFormat.None) targets.set(name, target);
    return target;
  };
  const { formats } = registers.read(SPI_SHADER_COL_FORMAT);
  const { masks } = registers.read(CB_SHADER_MASK);
  for (let index = 0; index < COLOR_TARGETS; index++) {
    add(`mrt${index}`, (formats >>> (4 * index)) & 15, (masks >>> (4 * index)) & 15);
    if (targets.has(`mrt${index}`) && targets.size <= index) {
      throw badProgram(`SPI_SHADER_COL_FORMAT has a gap below mrt${index}, on which the hardware hangs`);
    }
  }
  const wanted = [control.exportsDepth, control.exportsStencil, control.exportsMask];
  const mask = wanted[0] | (wanted[1] << 1) | (wanted[2] << 2);
  const depth = add("mrtz", registers.read(SPI_SHADER_Z_FORMAT).format, mask);
  if (depth.used.length !== wanted.filter(Boolean).length) {
    throw badProgram(`the depth export's format ${depth.name} lacks room for what DB_SHADER_CONTROL uses`);
  }
  if (targets.size === 0 && (generation < Generation.gfx10 || control.kills || control.ordered)) {
    throw badProgram("the shader must export, but no export has a format, so it is given no room to");
  }
  return { generation, control, targets };
}

/** One wave's exports. Lane masks are in two halves. */
export class FragmentExports {
  private readonly outputs: FragmentOutputs;
  private readonly batch: FragmentBatch;
  private readonly launched: readonly number[];
  /** The lanes that have exported to each target. */
  private readonly exported = new Map<string, readonly number[]>();
  private valid: readonly number[] | undefined = undefined;
  private isDone = false;

  constructor(outputs: FragmentOutputs, batch: FragmentBatch, launched: readonly number[]) {
    this.outputs = outputs;
    this.batch = batch;
    this.launched = launched;
  }

  /** Helper lanes may be active, but what they export is dropped. */
  take(wave: WaveState, values: Export): void {
    if (this.isDone) throw badProgram("the wave exports after the export that is marked done");
    this.isDone = values.done;
    const { generation, targets } = this.outputs;
    const lanes = [this.launched[0] & wave.exec(0), this.launched[1] & wave.exec(1)];
    if (generation >= Generation.gfx11 ? values.done : values.validMask) this.valid = lanes;
    if (values.sources.every((code) => code === OFF)) return;

    const target = targets.get(values.name);
    if (!target) throw badProgram(`${values.name} has no export format`);
    if (target.compressed !== values.compressed) {
      throw badProgram(
        `an export in the format ${target.name} must ${target.compressed ? "" : "not "}be compressed`,
      );
    }
    if (this.exported.has(values.name)) throw badProgram(`${values.name} is exported twice`);
    this.exported.set(values.name, lanes);
    if (values.kind === "mrtz") this.takeDepth(wave, values, target, lanes);
    else this.takeColor(wave, values, target, lanes);
  }

  finish(): void {
    const { targets, control } = this.outputs;
    if (targets.size === 0) return;
    if (!this.isDone) throw badProgram("the wave ends with no export that is marked done");
    const { valid } = this;
    if (!valid) throw badProgram("none of the wave's exports has the valid mask");
    eachLane(without(this.launched, valid), (lane) => {
      if (!control.kills)
        throw badProgram("a pixel is discarded, but DB_SHADER_CONTROL does not allow it", lane);
      this.batch.sampleMasks[lane] = 0;
    });
    for (const [name, { used }] of targets) {
      if (used.length === 0) continue;
      eachLane(without(valid, this.exported.get(name) ?? [0, 0]), (lane) => {
        throw badProgram(`a pixel is kept, but has not exported ${name}`, lane);
      });
    }
  }

  private takeColor(wave: WaveState, values: Export, { used }: Target, lanes: readonly number[]): void {
    for (const { component, channel, decode } of used) {
      const words = this.batch.colorWords(values.index);
      if (values.sources[channel] === OFF) continue;
      eachLane(lanes, (lane) => {
        words[4 * lane + component] = decode(wave.u32[exportedIndex(wave, values, channel, lane)]);
      });
    }
  }

  private takeDepth(wave: WaveState, values: Export, { used }: Target, lanes: readonly number[]): void {
    const { batch } = this;
    if (this.outputs.generation === Generation.gfx6 && values.sources[0] === OFF) {
      throw badProgram("GFX6 drops a depth export whose first channel is off");
    }
    const count = batch.sampleMasks.length;
    for (const { component, channel, decode } of used) {
      eachLane(lanes, (lane) => {
        const word = decode(wave.u32[exportedIndex(wave, values, channel, lane)]);
        if (component === 0) (batch.depths ??= new Float32Array(count))[lane] = f32FromBits(word);
        else if (component === 1) (batch.stencils ??= new Uint8Array(count))[lane] = word;
        else batch.sampleMasks[lane] = word;
      });
    }
  }
}

function without(lanes: readonly number[], others: readonly number[]): number[] {
  return [lanes[0] & ~others[0], lanes[1] & ~others[1]];
}

function eachLane(lanes: readonly number[], action: (lane: number) => void): void {
  for (let half = 0; half < 2; half++)
    for (let rest = lanes[half]; rest !== 0; rest &= rest - 1) action(32 * half + lowestBit(rest));
}
