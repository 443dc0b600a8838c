import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintKeymap, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import type { SourceText } from "@wavesmith/compiler";
import type { Focus, FocusListener, LineCost, Place } from "@wavesmith/views";
import type { Problem } from "../protocol.ts";
import { glsl } from "./language.ts";
import { lineMarks, markLine, showCosts } from "./marks.ts";

export interface EditorEvents {
  edit(): void;
  /** Another file has come into view. */
  switch(index: number): void;
}

/** Edits a shader's files, one at a time. Each keeps its own cursor and history. */
export class Editor implements FocusListener {
  private readonly view = new EditorView();
  readonly element = this.view.dom;
  files: SourceText[] = [];
  private readonly focus: Focus;
  private readonly events: EditorEvents;
  private readonly extensions: Extension;
  private states: (EditorState | undefined)[] = [];
  private current = 0;
  private problems: readonly Problem[] = [];
  private costs: readonly LineCost[] = [];

  constructor(focus: Focus, events: EditorEvents) {
    this.focus = focus;
    this.events = events;
    focus.listen(this);
    this.extensions = [
      lineNumbers(),
      lineMarks,
      glsl,
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      highlightSpecialChars(),
      highlightSelectionMatches(),
      keymap.of([
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...searchKeymap,
        ...historyKeymap,
        ...lintKeymap,
        indentWithTab,
      ]),
      EditorView.contentAttributes.of({ "aria-label": "Shader source. Escape and then Tab leaves it." }),
      EditorView.updateListener.of((update) => this.onUpdate(update)),
      // The page opens a dropped file, where the editor would paste it.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
    ];
    this.element.addEventListener("mousemove", (event) => this.onHover(event));
    this.element.addEventListener("mouseleave", () => focus.hover(undefined));
  }

  load(files: readonly SourceText[]): void {
    this.files = [...files];
    this.states = [];
    this.problems = this.costs = [];
    this.open(0);
  }

  renameMain(file: string): void {
    this.files = this.files.with(0, { ...this.files[0], file });
    this.events.edit();
  }

  open(index: number): void {
    this.current = index;
    this.states[index] ??= EditorState.create({ doc: this.files[index].text, extensions: this.extensions });
    this.view.setState(this.states[index]);
    this.annotate(this.problems, this.costs);
    this.events.switch(index);
  }

  /** Without `costs`, the last ones stay. */
  annotate(problems: readonly Problem[], costs?: readonly LineCost[]): void {
    this.problems = problems;
    this.costs = costs ?? this.costs;
    const { state } = this.view;
    const isHere = ({ file }: Place): boolean => file === this.files[this.current].file;
    const diagnostics = problems.filter(isHere).map((problem) => diagnosticOf(problem, state.doc));
    const effects = costs ? showCosts(state.doc, costs.filter(isHere)) : [];
    this.view.dispatch(setDiagnostics(state, diagnostics), { effects });
  }

  /** Puts the cursor there. */
  goTo(place: Place): void {
    const anchor = this.bringUp(place);
    if (anchor === undefined) return;
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }

  mark(): void {
    const { place } = this.focus;
    const line = place?.file === this.files[this.current]?.file ? place?.line : undefined;
    this.view.dispatch({ effects: markLine(this.view.state.doc, line) });
  }

  reveal(place: Place): void {
    const position = this.bringUp(place);
    if (position === undefined) return;
    // Only the editor scrolls: on a narrow screen the page must stay where the user is.
    this.view.requestMeasure({
      read: (view) => view.lineBlockAt(Math.min(position, view.state.doc.length)),
      write({ top, bottom }, { scrollDOM }) {
        const isInView = top >= scrollDOM.scrollTop && bottom <= scrollDOM.scrollTop + scrollDOM.clientHeight;
        if (!isInView) scrollDOM.scrollTop = top - scrollDOM.clientHeight / 3;
      },
    });
  }

  /** Opens the place's file, and gives the position of its line. */
  private bringUp({ file, line = 1 }: Place): number | undefined {
    const index = this.files.findIndex((each) => each.file === file);
    if (index < 0 || !this.element.isConnected) return undefined;
    if (index !== this.current) this.open(index);
    const { doc } = this.view.state;
    return doc.line(Math.min(line, doc.lines)).from;
  }

  private placeAt(position: number): Place {
    return { file: this.files[this.current].file, line: this.view.state.doc.lineAt(position).number };
  }

  private onHover({ clientY }: MouseEvent): void {
    const height = clientY - this.view.documentTop;
    const { from, bottom } = this.view.lineBlockAtHeight(height);
    this.focus.hover(height <= bottom ? this.placeAt(from) : undefined);
  }

  private onUpdate({ state, docChanged, selectionSet }: ViewUpdate): void {
    if (this.states[this.current]) this.states[this.current] = state;
    if (docChanged) {
      this.files = this.files.with(this.current, { ...this.files[this.current], text: state.doc.toString() });
      this.events.edit();
    }
    if (selectionSet) this.focus.choose(this.placeAt(state.selection.main.head), this);
  }
}

/** glslang gives no column, but quotes the word that it stopped at. */
function diagnosticOf({ severity, message, line = 1 }: Problem, doc: Text): Diagnostic {
  const { from, to, text } = doc.line(Math.min(line, doc.lines));
  const word = /^'(\w+)'/.exec(message)?.[1];
  const column = word ? text.search(new RegExp(`\\b${word}\\b`)) : -1;
  if (word && column >= 0) return { severity, message, from: from + column, to: from + column + word.length };
  return { severity, message, from: to - text.trimStart().length, to };
}
