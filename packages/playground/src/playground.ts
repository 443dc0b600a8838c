import type { PassDump, TargetReport } from "@wavesmith/report";
import { button, Comparison, element, Focus, workbench, type Pane } from "@wavesmith/views";
import { EXAMPLES } from "./examples.ts";
import { readShaderFiles } from "./open-files.ts";
import { PreviewPanel } from "./preview-panel.ts";
import type { Compilation, Problem } from "./protocol.ts";
import { SourcePanel } from "./source-panel.ts";
import {
  fromLink,
  mainFile,
  MAX_LINK_LENGTH,
  toLink,
  type ShaderSource,
  type State,
  type Target,
} from "./state.ts";
import { TargetPicker } from "./target-picker.ts";
import { Toast } from "./toast.ts";
import { toolbar } from "./toolbar.ts";
import { WorkerClient } from "./worker-client.ts";

const SECOND_TARGET = { target: "gfx900" };
const FIRST_VISIT: State = {
  shader: { files: [...EXAMPLES.values()].slice(0, 1) },
  targets: [{ target: "gfx1100" }, SECOND_TARGET],
  tab: "Code",
  shape: "auto",
  uniforms: [],
};

const TYPING_PAUSE_MS = 120;
const SAVING_PAUSE_MS = 400;
const PATIENCE_MS = 10_000;

/** Holds the state, keeps the address in step with it, and compiles when it changes. */
export class Playground {
  private readonly focus = new Focus();
  private readonly worker = new WorkerClient(PATIENCE_MS);
  private readonly toast = new Toast();
  private readonly status = element("span", { class: "status", title: "The time that compiling took" });
  private readonly source = new SourcePanel(this.focus, this.status, (shader) => this.edit(shader));
  private readonly preview = new PreviewPanel((settings) => this.change(settings));
  private readonly compare = button("Two targets", () => this.toggleSecondTarget());
  private readonly comparison = new Comparison(this.focus);
  private readonly columns: readonly { picker: TargetPicker; pane: Pane }[];
  private state = FIRST_VISIT;
  /** The first target's code, as the last edit left it. */
  private lastReport: TargetReport | undefined;
  private compileTimer: number | undefined;
  private saveTimer: number | undefined;

  constructor(page: HTMLElement) {
    this.columns = ["First target", "Second target"].map((label, index) => {
      const picker = new TargetPicker(label, (target) =>
        this.setTargets(this.state.targets.with(index, target)),
      );
      return { picker, pane: this.comparison.addPane(picker.element) };
    });
    this.comparison.onOpen = (tab) => this.change({ tab });
    const header = toolbar(this.compare, {
      openExample: (title) => this.open({ files: [EXAMPLES.get(title)!] }),
      openFiles: (files) =>
        readShaderFiles(files).then(
          (shader) => this.open(shader),
          (error) => this.toast.warn(error.message),
        ),
      copyLink: () => this.copyLink(),
    });
    const left = element("div", "left", [this.source.element, this.preview.element]);
    page.append(header, workbench(left, this.comparison.element, 38), this.toast.element);
  }

  /** Shows what the address holds. */
  async follow(): Promise<void> {
    clearTimeout(this.saveTimer);
    this.toast.clear();
    try {
      this.load(location.hash === "" ? FIRST_VISIT : await fromLink(location.hash));
    } catch (error) {
      this.load(this.state);
      this.toast.warn((error as Error).message);
    }
  }

  private load(state: State): void {
    this.state = state;
    document.title = `${mainFile(state.shader)} · wavesmith playground`;
    this.focus.choose(undefined);
    this.source.load(state.shader);
    this.preview.restore(state);
    for (const { pane } of this.columns) pane.clear();
    this.comparison.open(state.tab);
    this.showTargets();
    void this.compile();
  }

  /** The shader that was open stays in the browser's history. */
  private async open(shader: ShaderSource): Promise<void> {
    this.toast.clear();
    await this.save();
    history.pushState(null, "");
    this.load({ ...this.state, shader, shape: "auto", uniforms: [] });
    await this.save();
  }

  private change(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    clearTimeout(this.saveTimer);
    this.saveTimer = window.setTimeout(() => this.save(), SAVING_PAUSE_MS);
  }

  private edit(shader: ShaderSource): void {
    this.change({ shader });
    this.comparison.element.ariaBusy = "true";
    clearTimeout(this.compileTimer);
    this.compileTimer = window.setTimeout(() => this.compile(), TYPING_PAUSE_MS);
  }

  private toggleSecondTarget(): void {
    const [first, second] = this.state.targets;
    this.setTargets(second ? [first] : [first, SECOND_TARGET]);
  }

  private setTargets(targets: State["targets"]): void {
    this.change({ targets });
    this.showTargets();
    void this.compile();
  }

  private showTargets(): void {
    const { targets } = this.state;
    this.lastReport = undefined;
    this.compare.ariaPressed = String(targets.length > 1);
    this.columns.forEach(({ picker, pane }, index) => {
      pane.element.hidden = index >= targets.length;
      if (index < targets.length) picker.show(targets[index]);
    });
  }

  /** Whether the state fits in an address. */
  private async save(): Promise<boolean> {
    clearTimeout(this.saveTimer);
    const { state } = this;
    const link = await toLink(state);
    const fits = link.length <= MAX_LINK_LENGTH;
    if (state === this.state) history.replaceState(null, "", fits ? link : location.pathname);
    return fits;
  }

  private async copyLink(): Promise<void> {
    if (!(await this.save())) return this.toast.warn("This shader is too large for a link.");
    try {
      await navigator.clipboard.writeText(location.href);
      this.toast.tell("Link copied");
    } catch {
      this.toast.warn("The browser keeps this page from the clipboard. Copy the link from the address bar.");
    }
  }

  private async compile(): Promise<void> {
    const { state } = this;
    const { shader, targets } = state;
    this.comparison.element.ariaBusy = "true";
    this.status.textContent = "…";
    const compilation = await this.worker
      .run("compile", { shader, targets })
      .catch(({ message }: Error): Compilation => ({
        problems: [{ severity: "error", message }],
        results: [],
        milliseconds: 0,
      }));
    if (!compilation || shader !== this.state.shader || targets !== this.state.targets) return;
    this.show(compilation, state);
    const hasCode = compilation.results.some((result) => "report" in result);
    this.status.textContent = hasCode ? `${Math.round(compilation.milliseconds)} ms` : "failed";
    this.comparison.element.ariaBusy = "false";
  }

  private async loadPasses(shader: ShaderSource, target: Target, column: number): Promise<PassDump[]> {
    try {
      return (await this.worker.run("passes", { shader, target }, `passes ${column}`)) ?? [];
    } catch (error) {
      this.toast.warn(`The passes cannot be shown: ${(error as Error).message}`);
      return [];
    }
  }

  private show({ problems, results }: Compilation, { shader, targets }: State): void {
    const reports = results.map((result) => ("report" in result ? result.report : undefined));
    const baselines = [
      this.lastReport && { report: this.lastReport, name: "the code before this edit" },
      reports[0] && { report: reports[0], name: targets[0].target },
    ];
    const refusals = new Map<string, Problem>();
    targets.forEach((target, index) => {
      const { pane } = this.columns[index];
      const result = results.at(index);
      if (!result) return pane.showProblem("");
      if ("problem" in result) {
        if (result.problem.line) refusals.set(result.problem.message, result.problem);
        return pane.showProblem(result.problem.message);
      }
      const loadPasses = (): Promise<PassDump[]> => this.loadPasses(shader, target, index);
      pane.show({ report: result.report, baseline: baselines[index], loadPasses });
    });
    this.lastReport = reports[0] ?? this.lastReport;
    const first = reports.findIndex(Boolean);
    this.source.show([...problems, ...refusals.values()], reports[first]);
    // While the source has an error, the last picture stays.
    if (results.length === 0) return;
    this.preview.show(reports[first]?.stage === "fragment" ? { shader, target: targets[first] } : undefined);
  }
}
