/** What the compiler has to say about lines, shown in the editor. Marks move with the text until they are replaced. */
import {
  RangeSet,
  StateEffect,
  StateField,
  type Extension,
  type RangeValue,
  type Text,
} from "@codemirror/state";
import { Decoration, EditorView, gutter, GutterMarker } from "@codemirror/view";
import { bandOf, element, plural, type LineCost } from "@wavesmith/views";

class CostMarker extends GutterMarker {
  private readonly count: number;

  constructor({ line, instructions }: LineCost) {
    super();
    this.count = instructions;
    this.elementClass = bandOf(line);
  }

  override toDOM(): Node {
    return element("span", { title: plural(this.count, "instruction") }, [this.count]);
  }
}

/** A set of marks on whole lines, and the effect that replaces it. */
class LineMarks<Mark extends RangeValue> {
  private readonly replace = StateEffect.define<RangeSet<Mark>>();
  readonly field = StateField.define<RangeSet<Mark>>({
    create: () => RangeSet.empty,
    update: (marks, { effects, changes }) =>
      effects.find((effect) => effect.is(this.replace))?.value ?? marks.map(changes),
  });

  set(doc: Text, marks: readonly (readonly [line: number, mark: Mark])[]): StateEffect<unknown> {
    const ranges = marks
      .filter(([line]) => line <= doc.lines)
      .map(([line, mark]) => mark.range(doc.line(line).from));
    return this.replace.of(RangeSet.of(ranges, true));
  }
}

const costs = new LineMarks<GutterMarker>();
const focused = new LineMarks<Decoration>();
const FOCUSED = Decoration.line({ class: "marked" });

export const lineMarks: Extension = [
  costs.field,
  focused.field,
  gutter({ class: "cm-costs", markers: ({ state }) => state.field(costs.field) }),
  EditorView.decorations.from(focused.field),
];

export function showCosts(doc: Text, lines: readonly LineCost[]): StateEffect<unknown> {
  return costs.set(
    doc,
    lines.map((cost) => [cost.line, new CostMarker(cost)]),
  );
}

export function markLine(doc: Text, line: number | undefined): StateEffect<unknown> {
  return focused.set(doc, line ? [[line, FOCUSED]] : []);
}
