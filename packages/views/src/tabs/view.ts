import type { PassDump, TargetReport } from "@wavesmith/report";
import type { Focus } from "../focus.ts";

/** What a pane's figures are compared with. */
export interface Baseline {
  readonly report: TargetReport;
  /** Such as "gfx900". */
  readonly name: string;
}

export interface PaneContent {
  readonly report: TargetReport;
  readonly baseline?: Baseline;
  /** Called only when the passes are looked at. */
  loadPasses(): Promise<readonly PassDump[]>;
}

/** One tab's picture of one target. */
export interface View {
  readonly element: HTMLElement;
  show(content: PaneContent): void;
}

export interface ViewContext {
  readonly focus: Focus;
  /** Opens the listing at an instruction. */
  goTo(instruction: number): void;
}
