import type { TargetReport } from "@wavesmith/report";
import { legend } from "../parts/chart.ts";
import { element, table, tableRow } from "../parts/dom.ts";
import { tally } from "../parts/numbers.ts";
import { CLASS_NAMES, mixBar, mixOf } from "./mix.ts";
import type { Baseline, PaneContent, View } from "./view.ts";

const COMMONEST_OPCODES = 12;

/** The statistics that head a pane, with their labels, as far as the target has them. */
const HEADLINES = new Map([
  ["instructions", "instructions"],
  ["aluGroups", "ALU groups"],
  ["vgprs", "VGPRs"],
  ["gprs", "GPRs"],
  ["wavesPerSimd", "waves"],
  ["latency", "cycles, est."],
  ["stackSize", "stack"],
]);

function figuresOf({ stats }: TargetReport): Map<string, number> {
  return new Map(
    Object.entries(stats).filter((entry): entry is [string, number] => typeof entry[1] === "number"),
  );
}

function difference(name: string, value: number, baseline: Baseline | undefined): HTMLElement | undefined {
  if (!baseline) return undefined;
  const change = value - (figuresOf(baseline.report).get(name) ?? value);
  if (change === 0) return undefined;
  const attributes = { class: "difference", title: `against ${baseline.name}` };
  return element("span", attributes, [`${change > 0 ? "+" : "−"}${Math.abs(change).toLocaleString("en")}`]);
}

export function headlines({ report, baseline }: PaneContent): HTMLElement[] {
  const figures = figuresOf(report);
  const tile = (value: number, label: string, change?: HTMLElement): HTMLElement =>
    element("div", "tile", [element("b", {}, [value.toLocaleString("en"), change]), label]);
  const tiles = [...HEADLINES].flatMap(([name, label]) => {
    const value = figures.get(name);
    if (value === undefined) return [];
    const most = name === "wavesPerSimd" && report.occupancy?.maxWavesPerSimd;
    return tile(value, most ? `of ${most} ${label}` : label, difference(name, value, baseline));
  });
  const spills = (figures.get("spilledVgprs") ?? 0) + (figures.get("spilledSgprs") ?? 0);
  if (spills > 0) tiles.push(element("div", "warning", [tile(spills, "spilled")]));
  return tiles;
}

/** Every statistic, under the name that `wavesmith stats` gives it, and what the code is made of. */
export class Statistics implements View {
  readonly element = element("div", { class: "sheet", tabindex: 0 });

  show({ report, baseline }: PaneContent): void {
    const figures = [...figuresOf(report)].map(([name, value]) =>
      tableRow([name, value.toLocaleString("en"), difference(name, value, baseline)]),
    );
    const mix = mixOf(report.instructions, report);
    this.element.replaceChildren(
      element("h3", {}, ["Instruction mix"]),
      mixBar(report.instructions, report),
      legend(mix.map(([kind, count]) => [kind, `${CLASS_NAMES[kind]} ${count}`])),
      element("div", "figures", [table(["Statistic", "Value", ""], figures), opcodeTable(report)]),
    );
  }
}

function opcodeTable({ instructions, help }: TargetReport): HTMLElement {
  const counts = tally(instructions.map(({ opcode }) => opcode));
  const commonest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, COMMONEST_OPCODES);
  const rows = commonest.map(([opcode, count]) => {
    const name = element("code", `mnemonic ${help[opcode]?.class ?? ""}`, [opcode]);
    return tableRow([name, count], { title: help[opcode]?.summary });
  });
  return table(["Commonest opcodes", "Count"], rows);
}
