import type { AnalysedInstruction } from "@wavesmith/compiler";
import type { TargetReport } from "@wavesmith/report";
import type { Focus, FocusListener } from "../focus.ts";
import { bandOf, peakLive } from "../line-costs.ts";
import { colouredInstruction } from "../parts/code.ts";
import { element } from "../parts/dom.ts";
import { HelpCard } from "../parts/help-card.ts";
import { LineList } from "../parts/line-list.ts";
import { registersOverlap } from "../parts/registers.ts";
import { PressureChart } from "./pressure-chart.ts";
import type { PaneContent, View, ViewContext } from "./view.ts";

/** An instruction, or the label before it. */
interface Row {
  readonly instruction: number;
  readonly label?: string;
}

const REGISTERS = ".t-vgpr, .t-sgpr";
const HELP_DELAY_MS = 250;

/** The machine code, with each instruction's source line and live registers. */
export class Listing implements View, FocusListener {
  readonly element: HTMLElement;
  private readonly focus: Focus;
  private readonly map: PressureChart;
  private readonly help = new HelpCard();
  private readonly list = new LineList("Machine code", {
    hover: (row) => this.focus.hover(row === undefined ? undefined : this.instructionAt(row)),
    choose: (row) => this.onChoose(row),
    activate: (row) => (this.help.isOpen ? this.help.close() : this.explainRow(row)),
  });
  private report!: TargetReport;
  private rows: Row[] = [];
  private peak = 1;
  private register: string | undefined;
  private helpTimer: number | undefined;

  constructor(context: ViewContext) {
    this.focus = context.focus;
    this.focus.listen(this);
    this.map = new PressureChart("strip", context);
    const heading = element("div", { class: "line heading", "aria-hidden": "true" }, [
      element("span", "cell offset", ["byte"]),
      element("span", { class: "cell live", title: "Live vector registers" }, ["VGPR"]),
      element("span", { class: "cell live scalars", title: "Live scalar registers" }, ["SGPR"]),
      element("span", "cell cost", ["line"]),
    ]);
    const list = this.list.element;
    this.element = element("div", "listing", [this.map.element, heading, list, this.help.element]);
    list.addEventListener("mouseover", (event) => this.onHover(event.target as HTMLElement));
    list.addEventListener("click", (event) => this.onClick(event.target as Element));
    list.addEventListener("scroll", () => {
      heading.style.marginLeft = `${-list.scrollLeft}px`;
      this.frameMap();
    });
    list.addEventListener("keydown", ({ key }) => key === "Escape" && this.closeHelp());
    for (const type of ["mouseleave", "blur"]) list.addEventListener(type, () => this.closeHelp());
    new ResizeObserver(() => this.frameMap()).observe(list);
  }

  show({ report }: PaneContent): void {
    this.report = report;
    this.rows = rowsOf(report);
    this.peak = Math.max(peakLive(report.instructions, "vgprs"), 1);
    this.element.classList.toggle("without-live", !report.instructions[0]?.live);
    this.closeHelp();
    this.map.show(report);
    this.list.show({
      texts: this.rows.map(({ label, instruction }) =>
        label ? `${label}:` : report.instructions[instruction].text,
      ),
      isMarked: (row) => this.isMarked(row),
      draw: (row) => this.draw(this.rows[row]),
    });
    this.frameMap();
  }

  goTo(instruction: number): void {
    const row = this.rows.findLastIndex((each) => each.instruction === instruction);
    if (row < 0) return;
    this.list.reveal(row);
    this.list.choose(row);
    this.list.element.focus({ preventScroll: true });
  }

  mark(): void {
    this.list.refreshMarks();
  }

  reveal(): void {
    const [start, end] = this.list.visible;
    const marked = [...this.rows.keys()].filter((row) => this.isMarked(row));
    if (marked.length > 0 && !marked.some((row) => row >= start && row < end)) this.list.reveal(marked[0]);
  }

  private instructionAt(row: number): AnalysedInstruction {
    return this.report.instructions[this.rows[row].instruction];
  }

  private isMarked(row: number): boolean {
    return !this.rows[row].label && this.focus.covers(this.instructionAt(row));
  }

  private draw(row: Row): HTMLElement {
    const instruction = this.report.instructions[row.instruction];
    const { offset, live, file, line }: Partial<AnalysedInstruction> = row.label ? {} : instruction;
    const vgprs = element("span", "cell live vectors", [live?.vgprs]);
    vgprs.style.setProperty("--fill", `${(100 * (live?.vgprs ?? 0)) / this.peak}%`);
    const code = row.label
      ? element("code", "t-label", [`${row.label}:`])
      : element("code", "instruction", colouredInstruction(instruction, this.report));
    this.markRegister(code);
    return element("div", {}, [
      element("span", "cell offset", [offset?.toString(16)]),
      vgprs,
      element("span", "cell live scalars", [live?.sgprs]),
      element("span", { class: `cell cost ${line ? bandOf(line) : ""}`, title: file }, [line]),
      code,
    ]);
  }

  private frameMap(): void {
    const [start, end] = this.list.visible;
    if (start < end) this.map.frame(this.rows[start].instruction, this.rows[end - 1].instruction + 1);
  }

  private onChoose(row: number): void {
    this.focus.choose(this.instructionAt(row), this);
    if (this.help.isOpen) this.explainRow(row);
  }

  private onHover(target: HTMLElement): void {
    this.closeHelp();
    if (target.matches(".mnemonic"))
      this.helpTimer = window.setTimeout(() => this.explain(target), HELP_DELAY_MS);
  }

  /** A label leads to its block, and a register marks its other uses. */
  private onClick(target: Element): void {
    this.register = target.matches(REGISTERS) ? target.textContent : undefined;
    this.markRegister(this.list.element);
    const block = this.report.blocks.find(({ label }) => label === target.textContent);
    if (block && target.matches(".t-label")) this.goTo(block.start);
  }

  private markRegister(within: Element): void {
    const { register } = this;
    for (const token of within.querySelectorAll(REGISTERS)) {
      token.classList.toggle("same", register !== undefined && registersOverlap(register, token.textContent));
    }
  }

  private explainRow(row: number): void {
    const mnemonic = this.list.lineElement(row)?.querySelector<HTMLElement>(".mnemonic");
    if (mnemonic) this.explain(mnemonic);
  }

  private explain(mnemonic: HTMLElement): void {
    const opcode = mnemonic.dataset.opcode!;
    if (opcode in this.report.help) this.help.open(mnemonic, opcode, this.report.help[opcode]);
  }

  private closeHelp(): void {
    clearTimeout(this.helpTimer);
    this.help.close();
  }
}

function rowsOf({ blocks }: TargetReport): Row[] {
  const jumps = blocks.flatMap(({ successors }) => successors.filter(({ kind }) => kind !== "next"));
  const targets = new Set(jumps.map(({ block }) => block));
  return blocks.flatMap(({ label, start, end }, block) => {
    const rows = Array.from({ length: end - start }, (_, offset) => ({ instruction: start + offset }));
    return targets.has(block) ? [{ instruction: start, label }, ...rows] : rows;
  });
}
