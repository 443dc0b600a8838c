import type { AnalysedInstruction } from "@wavesmith/compiler";
import type { TargetReport } from "@wavesmith/report";
import { peakLive } from "../line-costs.ts";
import { AXIS_MARGINS, chartBox, Plot } from "../parts/chart.ts";
import { shape } from "../parts/dom.ts";
import { clamp, largest, plural } from "../parts/numbers.ts";
import type { ViewContext } from "./view.ts";

const STRIP_MARGINS = { left: 0, right: 0, top: 4, bottom: 0 };
const LABEL_HEIGHT = 15;

/** Live registers along the program. As a `strip`, it has no axes and serves as the listing's map. */
export class PressureChart {
  readonly element: HTMLElement;
  /** Told which instruction the pointer is over. */
  onPoint: ((instruction: AnalysedInstruction | undefined) => void) | undefined;
  private readonly isStrip: boolean;
  private readonly context: ViewContext;
  private readonly marks = shape("g");
  private readonly window = shape("g");
  private report: TargetReport | undefined;
  private plot: Plot | undefined;

  constructor(kind: "strip" | "full", context: ViewContext) {
    this.isStrip = kind === "strip";
    this.context = context;
    this.element = chartBox(`pressure ${kind}`, () => this.draw());
    this.element.addEventListener("click", (event) => context.goTo(this.indexAt(event)));
    this.element.addEventListener("mousemove", (event) =>
      this.point(this.report?.instructions[this.indexAt(event)]),
    );
    this.element.addEventListener("mouseleave", () => this.point(undefined));
    context.focus.listen({ mark: () => this.drawMarks() });
  }

  show(report: TargetReport): void {
    this.report = report;
    this.draw();
  }

  /** Frames the instructions that the listing has in view. */
  frame(start: number, end: number): void {
    const isWhole = start === 0 && end === this.report?.instructions.length;
    this.window.replaceChildren(...(this.plot && !isWhole ? [this.plot.band(start, end, "window")] : []));
  }

  private point(instruction: AnalysedInstruction | undefined): void {
    this.context.focus.hover(instruction);
    this.onPoint?.(instruction);
  }

  private indexAt({ clientX }: MouseEvent): number {
    if (!this.plot) return 0;
    const value = this.plot.valueAt(clientX - this.element.getBoundingClientRect().left);
    return clamp(Math.floor(value), 0, this.plot.maxX - 1);
  }

  private draw(): void {
    const { report, isStrip } = this;
    if (!report) return;
    const columns = Math.max(this.element.clientWidth, 1);
    const vgprs = peaks(report.instructions, "vgprs", columns);
    const sgprs = isStrip ? [] : peaks(report.instructions, "sgprs", columns);
    const highest = largest([...vgprs, ...sgprs].map(([, height]) => height));
    const margins = isStrip ? STRIP_MARGINS : AXIS_MARGINS;
    const plot = new Plot(
      this.element,
      margins,
      report.instructions.length,
      isStrip ? highest : highest * 1.15 + 1,
    );
    this.plot = plot;
    this.element.replaceChildren(
      shape("svg", { role: "img", "aria-label": "Live registers along the program" }, [
        !isStrip && plot.axes("instruction"),
        this.marks,
        shape("path", { class: "area vgprs", d: plot.steps(vgprs) }),
        !isStrip && shape("path", { class: "trace sgprs", d: plot.steps(sgprs) }),
        !isStrip && thresholds(report, plot),
        this.window,
      ]),
    );
    this.drawMarks();
  }

  private drawMarks(): void {
    const { plot, report } = this;
    if (!plot || !report || this.element.clientWidth === 0) return;
    const runs: [start: number, end: number][] = [];
    report.instructions.forEach((instruction, index) => {
      if (!this.context.focus.covers(instruction)) return;
      const last = runs.at(-1);
      if (last && plot.x(index) - plot.x(last[1]) < 1) last[1] = index + 1;
      else runs.push([index, index + 1]);
    });
    this.marks.replaceChildren(...runs.map(([start, end]) => plot.band(start, end, "marked")));
  }
}

/** Where several instructions share a column of pixels, it shows the highest. */
function peaks(
  instructions: readonly AnalysedInstruction[],
  file: "vgprs" | "sgprs",
  columns: number,
): [end: number, height: number][] {
  const width = Math.ceil(instructions.length / columns);
  const steps: [number, number][] = [];
  for (let start = 0; start < instructions.length; start += width) {
    const column = instructions.slice(start, start + width);
    steps.push([start + column.length, peakLive(column, file)]);
  }
  return steps;
}

/** A line at each number of VGPRs beyond which a wave is lost, as far as their labels have room. */
function thresholds({ occupancy }: TargetReport, plot: Plot): SVGElement {
  const lines = shape("g", { class: "thresholds" });
  let lastY = -Infinity;
  for (const { vgprs, wavesPerSimd } of occupancy?.curve.toReversed() ?? []) {
    const y = plot.y(vgprs);
    if (vgprs > plot.maxY || y - lastY < LABEL_HEIGHT) continue;
    lastY = y;
    lines.append(
      shape("path", { d: `M${plot.left} ${y}H${plot.right}` }),
      shape("text", { x: plot.right, y: y + 11, "text-anchor": "end" }, [plural(wavesPerSimd, "wave")]),
    );
  }
  return lines;
}
