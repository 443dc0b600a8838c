import type { TargetReport } from "@wavesmith/report";
import { button, element, lineCosts, picker, SourceView, type Focus } from "@wavesmith/views";
import { Editor } from "./editor/editor.ts";
import type { Problem } from "./protocol.ts";
import type { ShaderSource } from "./state.ts";

const STAGE_EXTENSIONS = new Map([
  ["vertex", "vert"],
  ["fragment", "frag"],
  ["compute", "comp"],
]);

/** The editor with its problems; or for a SPIR-V module, the source that it carries. */
export class SourcePanel {
  readonly element = element("section", { class: "source-panel", "aria-label": "Source" });
  private readonly editor: Editor;
  private readonly reader: SourceView;
  private readonly files = picker("File", [], (index) => this.editor.open(Number(index)));
  private readonly stages = picker(
    "Stage",
    [...STAGE_EXTENSIONS].map(([stage, extension]) => new Option(stage, extension)),
    (extension) => this.setStage(extension),
  );
  private readonly defines = element("input", {
    class: "defines",
    placeholder: "Macros: A B=2",
    "aria-label": "Macros",
    spellcheck: "false",
  });
  private readonly problems = element("div", { class: "problems", "aria-live": "polite" });
  private readonly status: HTMLElement;
  private isModule = false;

  constructor(focus: Focus, status: HTMLElement, onEdit: (shader: ShaderSource) => void) {
    this.status = status;
    const edit = (): void => onEdit({ files: this.editor.files, defines: this.defines.value });
    this.editor = new Editor(focus, { edit, switch: (index) => (this.files.selectedIndex = index) });
    this.defines.addEventListener("input", edit);
    this.reader = new SourceView(focus);
  }

  load(shader: ShaderSource): void {
    this.isModule = "spirv" in shader;
    this.problems.replaceChildren();
    this.reader.show(undefined);
    const bar = (...controls: HTMLElement[]): HTMLElement =>
      element("div", "bar", [...controls, element("span", "spacer"), this.status]);
    if ("spirv" in shader) {
      const title = element("span", "subject", [element("b", {}, [shader.file]), "SPIR-V"]);
      return this.element.replaceChildren(bar(title), this.reader.element, this.problems);
    }
    this.files.replaceChildren(...shader.files.map(({ file }, index) => new Option(file, `${index}`)));
    this.stages.value = /\.(\w+?)(\.glsl)?$/.exec(shader.files[0].file)?.[1] ?? "";
    this.element.replaceChildren(
      bar(this.files, this.stages, this.defines),
      this.editor.element,
      this.problems,
    );
    this.defines.value = shader.defines ?? "";
    this.editor.load(shader.files);
  }

  /** `report` is the first target's, if it compiled. */
  show(problems: readonly Problem[], report: TargetReport | undefined): void {
    this.problems.replaceChildren(...problems.map((problem) => this.rowOf(problem)));
    if (this.isModule) return this.reader.show(report);
    this.editor.annotate(problems, report && lineCosts(report));
    if (report) this.stages.value = STAGE_EXTENSIONS.get(report.stage) ?? "";
  }

  /** As on the command line, the file's name says the stage. */
  private setStage(extension: string): void {
    const [main] = this.files.options;
    main.text = `${main.text.replace(/(\.(vert|frag|comp))?(\.glsl)?$/, "")}.${extension}`;
    this.editor.renameMain(main.text);
  }

  private rowOf(problem: Problem): HTMLElement {
    const { severity, message, file, line } = problem;
    const row = button(message, () => this.editor.goTo(problem), { class: severity });
    if (line) row.prepend(element("b", {}, [`${file}:${line}`]));
    return row;
  }
}
