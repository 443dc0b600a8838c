import type { AnalysedInstruction, BasicBlock } from "@wavesmith/compiler";
import type { TargetReport } from "@wavesmith/report";
import { peakLive } from "../line-costs.ts";
import { legend } from "../parts/chart.ts";
import { colouredInstruction } from "../parts/code.ts";
import { element, onActivate, shape } from "../parts/dom.ts";
import { largest, plural } from "../parts/numbers.ts";
import { layOutGraph, type GraphLayout } from "./graph-layout.ts";
import { mixBar } from "./mix.ts";
import type { PaneContent, View, ViewContext } from "./view.ts";

/** In pixels. A card's heights are as in the style sheet. */
const INDENT = 22;
const BACK_LANE = 14;
const GAP = 30;
const CARD_HEAD = 36;
const CARD_LINE = 17;
const MIN_CARD_WIDTH = 250;
const MAX_CARD_WIDTH = 460;
const MARGIN = 14;
/** A longer block shows only its first and last instructions. */
const FIRST_SHOWN = 3;
const LAST_SHOWN = 2;
const MAX_CARD_LINES = FIRST_SHOWN + 1 + LAST_SHOWN;

interface Box {
  readonly left: number;
  readonly top: number;
  readonly bottom: number;
}

/** The control-flow graph, as a wave runs it. */
export class Graph implements View {
  private readonly canvas = element("div", "graph-canvas");
  private readonly scroller = element("div", "graph", [this.canvas]);
  readonly element = element("div", "graph-view", [
    legend([
      ["next", "falls through"],
      ["taken", "branch"],
      ["jump", "jump"],
      ["back", "loop"],
    ]),
    this.scroller,
  ]);
  private readonly context: ViewContext;
  private report: TargetReport | undefined;
  private cards: HTMLElement[] = [];

  constructor(context: ViewContext) {
    this.context = context;
    context.focus.listen({ mark: () => this.mark(), reveal: () => this.reveal() });
    new ResizeObserver(() => this.scroller.clientWidth > 0 && this.arrange()).observe(this.scroller);
  }

  show({ report }: PaneContent): void {
    this.report = report;
    this.cards = report.blocks.map((block) => this.cardOf(block, report));
    this.canvas.replaceChildren(element("div", {}, this.cards), shape("svg"));
    this.arrange();
    this.mark();
  }

  private mark(): void {
    const { report, context } = this;
    report?.blocks.forEach(({ start, end }, index) => {
      const isMarked = report.instructions.slice(start, end).some((each) => context.focus.covers(each));
      this.cards[index].classList.toggle("marked", isMarked);
    });
  }

  private reveal(): void {
    this.mark();
    const card = this.canvas.querySelector<HTMLElement>(".marked");
    if (card) this.scroller.scrollTop = card.offsetTop - GAP;
  }

  private cardOf({ label, start, end }: BasicBlock, report: TargetReport): HTMLElement {
    const instructions = report.instructions.slice(start, end);
    const vgprs = peakLive(instructions, "vgprs");
    const facts = [plural(instructions.length, "instruction"), vgprs > 0 && plural(vgprs, "VGPR")];
    const card = element("div", { class: "card", role: "button" }, [
      element("header", {}, [element("b", "t-label", [label]), facts.filter(Boolean).join(" · ")]),
      mixBar(instructions, report),
      ...this.linesOf(instructions, report),
    ]);
    card.addEventListener("mouseleave", () => this.context.focus.hover(undefined));
    onActivate(card, () => this.context.goTo(start));
    return card;
  }

  private linesOf(instructions: readonly AnalysedInstruction[], report: TargetReport): HTMLElement[] {
    const lineOf = (instruction: AnalysedInstruction): HTMLElement => {
      const line = element("code", {}, colouredInstruction(instruction, report));
      line.addEventListener("mouseenter", () => this.context.focus.hover(instruction));
      return line;
    };
    if (instructions.length <= MAX_CARD_LINES) return instructions.map(lineOf);
    return [
      ...instructions.slice(0, FIRST_SHOWN).map(lineOf),
      element("code", "t-comment", [`⋮ ${instructions.length - FIRST_SHOWN - LAST_SHOWN} more`]),
      ...instructions.slice(-LAST_SHOWN).map(lineOf),
    ];
  }

  private arrange(): void {
    if (!this.report) return;
    const { blocks } = this.report;
    const layout = layOutGraph(blocks);
    const deepest = largest(layout.indents);
    const backLanes = largest([...layout.backLanes.values()].map((lane) => lane + 1));
    const rightMargin = MARGIN + backLanes * BACK_LANE;
    const room = Math.min(
      this.scroller.clientWidth - rightMargin - MARGIN,
      MAX_CARD_WIDTH + deepest * INDENT,
    );
    const right = MARGIN + Math.max(room, MIN_CARD_WIDTH + deepest * INDENT);

    let top = MARGIN;
    const boxes = blocks.map(({ start, end }, index): Box => {
      const left = MARGIN + layout.indents[index] * INDENT;
      const height = CARD_HEAD + Math.min(end - start, MAX_CARD_LINES) * CARD_LINE;
      this.cards[index].style.cssText =
        `left:${left}px;top:${top}px;width:${right - left}px;height:${height}px`;
      const box = { left, top, bottom: top + height };
      top = box.bottom + GAP;
      return box;
    });
    this.canvas.style.cssText = `width:${right + rightMargin}px;height:${top}px`;
    const edges = blocks.flatMap(({ successors }, source) =>
      successors.map(({ block, kind }) => {
        const d = route(source, block, boxes, right, layout);
        return shape("path", { class: `edge ${block <= source ? "back" : kind}`, d });
      }),
    );
    this.canvas.lastChild!.replaceWith(shape("svg", { "aria-hidden": "true" }, edges));
  }
}

/** The path of an edge, with its arrowhead. `right` is the side that all the cards line up on. */
function route(
  source: number,
  target: number,
  boxes: readonly Box[],
  right: number,
  layout: GraphLayout,
): string {
  const [from, to] = [boxes[source], boxes[target]];
  const arrowDown = "m-4 -6l4 6l4 -6";
  if (target === source + 1) return `M${right - MIN_CARD_WIDTH / 2} ${from.bottom}V${to.top - 1}${arrowDown}`;
  if (target <= source) {
    const lane = right + (layout.backLanes.get(target)! + 1) * BACK_LANE;
    return `M${right} ${from.bottom - 12}H${lane}V${to.top + 13}H${right + 1}m6 -4l-6 4l6 4`;
  }
  const lane = MARGIN + (layout.forwardLanes.get(target)! + 0.5) * INDENT;
  const [exit, entry] = [from, to].map(({ left }) => Math.max(lane, left + INDENT / 2));
  return `M${exit} ${from.bottom}v10H${lane}V${to.top - 13}H${entry}V${to.top - 1}${arrowDown}`;
}
