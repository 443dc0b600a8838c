import type { SourceText } from "@wavesmith/compiler";
import type { TargetReport } from "@wavesmith/report";
import type { Focus, FocusListener, Place } from "./focus.ts";
import { bandOf, baseName, lineCosts } from "./line-costs.ts";
import { coloured } from "./parts/code.ts";
import { element, picker } from "./parts/dom.ts";
import { plural, tally } from "./parts/numbers.ts";
import { LineList } from "./parts/line-list.ts";
import { GLSL_TOKENS, tokeniseLines } from "./tokens.ts";

const NO_SOURCE =
  "There is no source to show. Give glslang -g or -gVS, or dxc -fspv-debug=vulkan-with-source, to keep it in the module.";

/** A shader's files, to read: each line has the number of instructions that it became. */
export class SourceView implements FocusListener {
  readonly element = element("section", { class: "source-view", "aria-label": "Source" });
  private readonly focus: Focus;
  private readonly files = picker("Source file", [], (index) =>
    this.open(this.report!.sources[Number(index)]),
  );
  private readonly list = new LineList("Source lines", {
    hover: (index) => this.focus.hover(index === undefined ? undefined : this.placeOf(index)),
    choose: (index) => this.focus.choose(this.placeOf(index), this),
  });
  private report: TargetReport | undefined;
  private source: SourceText | undefined;

  constructor(focus: Focus) {
    this.focus = focus;
    focus.listen(this);
  }

  show(report: TargetReport | undefined): void {
    this.report = report;
    this.source = undefined;
    if (!report) return this.element.replaceChildren();
    if (report.sources.length === 0) return this.element.replaceChildren(element("p", "notice", [NO_SOURCE]));

    const totals = tally(report.instructions.map(({ file = "" }) => file));
    const totalOf = ({ file }: SourceText): number => totals.get(file) ?? 0;
    const options = report.sources.map(
      (source, index) =>
        new Option(`${baseName(source.file)} · ${plural(totalOf(source), "instruction")}`, `${index}`),
    );
    this.files.replaceChildren(...options);
    this.element.replaceChildren(element("div", "bar", [this.files]), this.list.element);
    this.open(report.sources.reduce((most, source) => (totalOf(source) > totalOf(most) ? source : most)));
  }

  mark(): void {
    this.list.refreshMarks();
  }

  reveal({ file, line = 1 }: Place): void {
    const source = this.report?.sources.find((each) => each.file === file);
    if (!source) return;
    if (source !== this.source) this.open(source);
    this.list.reveal(line - 1);
  }

  private placeOf(index: number): Place {
    return { file: this.source?.file, line: index + 1 };
  }

  private open(source: SourceText): void {
    this.source = source;
    this.files.selectedIndex = this.report!.sources.indexOf(source);
    const costs = lineCosts(this.report!).filter(({ file }) => file === source.file);
    const counts = new Map(costs.map(({ line, instructions }) => [line, instructions]));
    const tokens = tokeniseLines(source.text, GLSL_TOKENS);
    this.list.show({
      texts: source.text.split("\n"),
      isMarked: (index) => this.focus.covers(this.placeOf(index)),
      draw(index) {
        const count = counts.get(index + 1);
        const cost = {
          class: `cell cost ${count ? bandOf(index + 1) : ""}`,
          title: count && plural(count, "instruction"),
        };
        return element("div", {}, [
          element("span", "cell number", [index + 1]),
          element("span", cost, [count]),
          element("code", {}, coloured(tokens[index])),
        ]);
      },
    });
    const firstWithCode = costs.reduce((first, { line }) => Math.min(first, line), costs[0]?.line ?? 1);
    this.list.reveal(firstWithCode - 1);
  }
}
