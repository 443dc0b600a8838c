import type { OccupancyExplanation } from "@wavesmith/compiler";
import { AXIS_MARGINS, chartBox, Plot } from "../parts/chart.ts";
import { button, element, shape, table, tableRow } from "../parts/dom.ts";
import { plural } from "../parts/numbers.ts";
import type { PaneContent, View, ViewContext } from "./view.ts";

/** How many waves fit on a SIMD, why no more do, and how that would change with the VGPRs. */
export class Occupancy implements View {
  readonly element = element("div", "sheet");
  private readonly context: ViewContext;
  private readonly chart = chartBox("occupancy", () => this.draw());
  private occupancy: OccupancyExplanation | undefined;

  constructor(context: ViewContext) {
    this.context = context;
  }

  show({ report: { occupancy, advice, target } }: PaneContent): void {
    this.occupancy = occupancy;
    if (!occupancy) {
      return this.element.replaceChildren(
        element("p", "notice", [`There is no model of occupancy for ${target}.`]),
      );
    }
    const { wavesPerSimd, maxWavesPerSimd, peak } = occupancy;
    const slots = Array.from({ length: maxWavesPerSimd }, (_, slot) =>
      element("i", slot < wavesPerSimd ? "used" : ""),
    );
    this.element.replaceChildren(
      element("div", { class: "slots", "aria-hidden": "true" }, slots),
      ...advice.map((sentence) => element("p", "advice", [sentence])),
      button("Go to the peak", () => this.context.goTo(peak.instruction)),
      element("h3", {}, ["Waves per SIMD, by VGPRs"]),
      this.chart,
      stepTable(occupancy),
    );
    this.draw();
  }

  private draw(): void {
    if (!this.occupancy) return;
    const { curve, used, wavesPerSimd, maxWavesPerSimd } = this.occupancy;
    const plot = new Plot(this.chart, { ...AXIS_MARGINS, top: 24 }, curve.at(-1)!.vgprs, maxWavesPerSimd);
    const [x, y] = [plot.x(used.vgprs), plot.y(wavesPerSimd)];
    const label = `${plural(used.vgprs, "VGPR")}, ${plural(wavesPerSimd, "wave")}`;
    const side = used.vgprs > 0.6 * plot.maxX ? -1 : 1;
    const labelPlace = { x: x + 8 * side, y: y - 9, "text-anchor": side > 0 ? "start" : "end" };
    this.chart.replaceChildren(
      shape("svg", { role: "img", "aria-label": `The occupancy curve. This shader has ${label}.` }, [
        plot.axes("VGPRs"),
        shape("path", {
          class: "area vgprs",
          d: plot.steps(curve.map((step) => [step.vgprs, step.wavesPerSimd])),
        }),
        shape("circle", { class: "here", cx: x, cy: y, r: 5 }),
        shape("text", { class: "here-label", ...labelPlace }, [label]),
      ]),
    );
  }
}

function stepTable({ curve, used }: OccupancyExplanation): HTMLElement {
  const rows = curve.map(({ vgprs, wavesPerSimd }, index) => {
    const least = (curve[index - 1]?.vgprs ?? 0) + 1;
    const excess = used.vgprs - vgprs;
    const isCurrent = excess <= 0 && Math.max(used.vgprs, 1) >= least;
    const note = isCurrent ? `here, with ${-excess} to spare` : excess > 0 && `save ${excess}`;
    return tableRow([wavesPerSimd, `${least} to ${vgprs}`, note], {
      class: isCurrent ? "current" : undefined,
    });
  });
  return table(["Waves", "VGPRs", "This shader"], rows);
}
