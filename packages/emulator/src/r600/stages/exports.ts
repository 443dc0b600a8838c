/** What the exports of both graphics stages have to keep to. */
import { ControlOp, ExportType, Swizzle, type Export } from "@wavesmith/isa/r600";
import { badProgram } from "../../core/error.ts";
import { listLanes } from "../lanes.ts";
import { selectedRow } from "../memory/destination.ts";
import { CHANNEL_NAMES, RESULT_ROWS } from "../rows.ts";
import type { WaveState } from "../state.ts";

/** For each channel, its word in each lane; undefined if it is masked. */
export type ExportedVector = readonly (Uint32Array | undefined)[];

/** Collects a wave's exports, and hands them on when it ends. */
export class Exports {
  private readonly deliver: (wave: WaveState, exports: Exports) => void;
  /** By type, then by base. */
  private readonly vectors = new Map<ExportType, Map<number, ExportedVector>>();
  private readonly done = new Set<ExportType>();

  /** The stage must export each of `types`, and no other. */
  constructor(types: readonly ExportType[], deliver: (wave: WaveState, exports: Exports) => void) {
    this.deliver = deliver;
    for (const type of types) this.vectors.set(type, new Map());
  }

  /** One GPR of a burst. */
  take(wave: WaveState, { type, swizzle }: Export, base: number, gpr: number): void {
    const { rows, valid, port } = wave;
    const vectors = this.vectors.get(type);
    if (!vectors) throw badProgram(`a ${port.stage} shader cannot export a ${nameOf(type)}`);
    if (this.done.has(type)) throw badProgram(`a ${nameOf(type)} is exported after its EXPORT_DONE`);
    const inactive = valid & ~wave.running;
    if (inactive !== 0n)
      throw badProgram("the export leaves out a lane that is inactive", listLanes(inactive)[0]);
    const vector = swizzle.map((select, channel) => {
      if (select === Swizzle.Masked) return vectors.get(base)?.[channel];
      const row = selectedRow(wave, gpr, select, RESULT_ROWS[channel]);
      rows.requireWritten(row, valid, "an export");
      return rows.u32.slice(row, row + rows.width);
    });
    vectors.set(base, vector);
  }

  noteSent({ op, type }: Export): void {
    if (op === ControlOp.EXPORT_DONE) this.done.add(type);
  }

  finish(wave: WaveState): void {
    const missing = [...this.vectors.keys()].find((type) => !this.done.has(type));
    if (missing !== undefined)
      throw badProgram(`the wave ends without an EXPORT_DONE of a ${nameOf(missing)}, which would hang`);
    this.deliver(wave, this);
  }

  all(type: ExportType): ReadonlyMap<number, ExportedVector> {
    return this.vectors.get(type)!;
  }

  /** A channel that the hardware is set to use. */
  required(type: ExportType, base: number, channel: number): Uint32Array {
    const words = this.all(type).get(base)?.[channel];
    if (words) return words;
    throw badProgram(
      `the hardware is set to use ${nameOf(type)} ${base}.${CHANNEL_NAMES[channel]}, which is never exported`,
    );
  }
}

function nameOf(type: ExportType): string {
  return ExportType[type]?.toLowerCase() ?? `vector of type ${type}`;
}
