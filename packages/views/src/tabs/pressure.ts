import type { AnalysedInstruction } from "@wavesmith/compiler";
import type { TargetReport } from "@wavesmith/report";
import { baseName, lineCosts, type LineCost } from "../line-costs.ts";
import { legend } from "../parts/chart.ts";
import { coloured, colouredInstruction } from "../parts/code.ts";
import { element, onActivate, table, tableRow } from "../parts/dom.ts";
import { GLSL_TOKENS, tokenise } from "../tokens.ts";
import { PressureChart } from "./pressure-chart.ts";
import type { PaneContent, View, ViewContext } from "./view.ts";

const HOTTEST_LINES = 12;

/** Register pressure along the program, and the source lines where it is highest. */
export class Pressure implements View {
  readonly element = element("div", "sheet");
  private readonly context: ViewContext;
  private readonly chart: PressureChart;
  private readonly readout = element("code", "readout");

  constructor(context: ViewContext) {
    this.context = context;
    this.chart = new PressureChart("full", context);
  }

  show({ report }: PaneContent): void {
    if (!report.instructions[0]?.live) {
      const reason = `The back end for ${report.target} does not count live registers.`;
      return this.element.replaceChildren(element("p", "notice", [reason]));
    }
    const hottest = lineCosts(report)
      .sort((a, b) => b.vgprs - a.vgprs || b.instructions - a.instructions)
      .slice(0, HOTTEST_LINES);
    const rows = hottest.map((cost) => this.rowOf(cost, report));
    const keys = legend([
      ["vgprs", "VGPRs"],
      ["sgprs", "SGPRs"],
    ]);
    this.element.replaceChildren(
      element("h3", {}, ["Live registers", keys]),
      this.chart.element,
      this.readout,
    );
    if (rows.length > 0) {
      const lines = element("div", "hot-lines", [table(["VGPRs", "Instr.", "Line", "Source"], rows)]);
      this.element.append(element("h3", {}, ["Where pressure is highest"]), lines);
    }
    const peak = report.occupancy && report.instructions[report.occupancy.peak.instruction];
    this.chart.onPoint = (instruction) => this.read(instruction ?? peak, report);
    this.chart.show(report);
    this.read(peak, report);
  }

  private read(instruction: AnalysedInstruction | undefined, report: TargetReport): void {
    if (!instruction?.live) return this.readout.replaceChildren();
    const counts = element("b", {}, [`${instruction.live.vgprs} v  ${instruction.live.sgprs} s  `]);
    this.readout.replaceChildren(counts, element("span", {}, colouredInstruction(instruction, report)));
  }

  private rowOf(cost: LineCost, { sources }: TargetReport): HTMLTableRowElement {
    const { file, line, vgprs, instructions } = cost;
    const text = sources.find((source) => source.file === file)?.text.split("\n")[line - 1] ?? "";
    const code = element("code", {}, coloured(tokenise(text.trim(), GLSL_TOKENS)));
    const row = tableRow([vgprs, instructions, line, code], { title: `${baseName(file)}:${line}` });
    row.addEventListener("mouseenter", () => this.context.focus.hover(cost));
    row.addEventListener("mouseleave", () => this.context.focus.hover(undefined));
    onActivate(row, () => this.context.focus.choose(cost));
    return row;
  }
}
