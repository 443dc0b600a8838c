/** How a wave reaches the fixed-function hardware of its stage. This one, a compute wave's, reaches none. */
import { badProgram } from "../core/error.ts";
import type { WaveParameters } from "./graphics/attributes.ts";
import type { Export } from "./graphics/export.ts";
import type { WaveState } from "./state.ts";

export const STAGE_MESSAGES = ["MSG_GS_ALLOC_REQ", "MSG_ORDERED_PS_DONE"] as const;
export type StageMessage = (typeof STAGE_MESSAGES)[number];

export class Port {
  export(_wave: WaveState, { name }: Export): void {
    throw badProgram(`this stage cannot export to ${name}`);
  }

  sendMessage(_wave: WaveState, name: StageMessage): void {
    throw badProgram(`this stage cannot send ${name}`);
  }

  /** What interpolation reads, once M0 is found to point to it. */
  parameters(_wave: WaveState): WaveParameters {
    throw badProgram("only a fragment shader can interpolate");
  }

  exitingWaveId(_wave: WaveState): number {
    throw badProgram("only an ordered fragment shader can poll the exiting wave");
  }

  /** Whether no earlier wave keeps this one from exporting. */
  isExportReady(): boolean {
    return true;
  }

  /** Checks what the wave must have done by its end. */
  finish(_wave: WaveState): void {}
}
