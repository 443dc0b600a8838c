import type { PassDump } from "@wavesmith/report";
import type { Focus, FocusListener } from "../focus.ts";
import { coloured } from "../parts/code.ts";
import { button, element, picker } from "../parts/dom.ts";
import { LineList } from "../parts/line-list.ts";
import { IR_TOKENS, tokenise } from "../tokens.ts";
import { diffPrograms, linesOf, type DiffLine } from "./pass-diff.ts";
import type { PaneContent, View, ViewContext } from "./view.ts";

const SIGNS: Readonly<Record<DiffLine["change"], string>> = {
  same: "",
  added: "+",
  removed: "−",
  changed: "~",
};

/** The program after each pass, with what the pass changed marked. */
export class Passes implements View, FocusListener {
  readonly element: HTMLElement;
  private readonly focus: Focus;
  private readonly choice = picker("Pass", [], () => this.open());
  private readonly tally = element("span", "tally");
  private readonly list = new LineList("The program after the pass", {
    hover: (index) => this.focus.hover(index === undefined ? undefined : this.lines[index]),
    choose: (index) => this.focus.choose(this.lines[index], this),
    activate: () => this.nextChange(),
  });
  private content: PaneContent | undefined;
  private passes: readonly PassDump[] = [];
  private lines: readonly DiffLine[] = [];

  constructor({ focus }: ViewContext) {
    this.focus = focus;
    focus.listen(this);
    const stepper = (label: string, title: string, step: number): HTMLElement =>
      button(label, () => this.step(step), { class: "icon", title, "aria-label": title });
    const bar = element("div", "bar", [
      stepper("‹", "Previous pass ([)", -1),
      this.choice,
      stepper("›", "Next pass (])", 1),
      this.tally,
      button("Next change", () => this.nextChange()),
    ]);
    this.element = element("div", "passes", [bar, this.list.element]);
    this.element.addEventListener("keydown", ({ key }) => {
      if (key === "[" || key === "]") this.step(key === "[" ? -1 : 1);
    });
  }

  async show(content: PaneContent): Promise<void> {
    this.content = content;
    const passes = await content.loadPasses();
    if (content !== this.content || passes.length === 0) return;
    const previous = this.choice.value;
    const runs = new Map<string, number>();
    const options = passes.map(({ name }, index) => {
      runs.set(name, (runs.get(name) ?? 0) + 1);
      return new Option(`${index + 1}. ${name}`, `${name} ${runs.get(name)}`);
    });
    this.passes = passes;
    this.choice.replaceChildren(...options);
    // An edit may add or drop passes, so the one in view is found again by name.
    const same = options.findIndex(({ value }) => value === previous);
    this.choice.selectedIndex = Math.max(same, 0);
    this.draw();
  }

  mark(): void {
    this.list.refreshMarks();
  }

  reveal(): void {
    const first = this.lines.findIndex((line) => this.focus.covers(line));
    if (first >= 0) this.list.reveal(first);
  }

  private step(by: number): void {
    if (!this.passes[this.choice.selectedIndex + by]) return;
    this.choice.selectedIndex += by;
    this.open();
  }

  private open(): void {
    this.draw();
    const firstChange = this.lines.findIndex(({ change }) => change !== "same");
    this.list.reveal(Math.max(firstChange, 0));
  }

  private draw(): void {
    const { text } = this.passes[this.choice.selectedIndex];
    const before: PassDump | undefined = this.passes[this.choice.selectedIndex - 1];
    // Instruction selection starts a new language, in which no line is worth marking.
    const isComparable = before !== undefined && isIr(before.text) === isIr(text);
    const lines = isComparable
      ? diffPrograms(before.text, text)
      : linesOf(text).map((line): DiffLine => ({ ...line, change: "same" }));
    this.lines = lines;
    const counts = (["added", "removed", "changed"] as const).map((change) => {
      const count = lines.filter((line) => line.change === change).length;
      return element("span", { class: change, title: `lines ${change}` }, [`${SIGNS[change]}${count}`]);
    });
    this.tally.replaceChildren(...(isComparable ? counts : [`${lines.length} lines`]));
    this.list.show({
      texts: lines.map((line) => line.text),
      isMarked: (index) => this.focus.covers(lines[index]),
      draw: (index) =>
        element("div", lines[index].change, [
          element("span", "cell number", [lines[index].line || undefined]),
          element("span", "cell sign", [SIGNS[lines[index].change]]),
          element("code", {}, coloured(tokenise(lines[index].text, IR_TOKENS))),
        ]),
    });
  }

  private nextChange(): void {
    const { lines, list } = this;
    const isChanged = (index: number): boolean => (lines[index]?.change ?? "same") !== "same";
    const starts = [...lines.keys()].filter((index) => isChanged(index) && !isChanged(index - 1));
    const next = starts.find((index) => index > list.cursorIndex) ?? starts.at(0);
    if (next === undefined) return;
    list.reveal(next);
    list.choose(next);
  }
}

function isIr(text: string): boolean {
  return text.startsWith("version ");
}
