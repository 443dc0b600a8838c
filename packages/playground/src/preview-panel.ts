import { button, element, picker, plural } from "@wavesmith/views";
import { parseNumbers } from "./preview/numbers.ts";
import type { Frame, StandIn } from "./protocol.ts";
import { SHAPES, type ShaderSource, type ShapeName, type State, type Target } from "./state.ts";
import { WorkerClient } from "./worker-client.ts";

export type PreviewSettings = Pick<State, "shape" | "uniforms">;

/** A rough picture comes first, since the emulator takes its time over the full one. */
const ROUGH_SIZE = 48;
const PLAYING_SIZE = 96;
const FULL_SIZE = 192;
const PATIENCE_MS = 1500;

/** The picture that a fragment shader draws, and the stand-ins that it was given. */
export class PreviewPanel {
  readonly element: HTMLDetailsElement;
  private readonly worker = new WorkerClient(PATIENCE_MS);
  private readonly canvas = element("canvas", { role: "img", "aria-label": "What the shader draws" });
  private readonly caption = element("span", "caption");
  private readonly fault = element("p", { class: "fault", hidden: "" });
  private readonly list = element("div", "stand-ins");
  private readonly play = button("Play", () => this.setPlaying(!this.isPlaying), { hidden: "" });
  private readonly shapes = picker(
    "Shape",
    SHAPES.map((shape) => new Option(shape === "auto" ? "fitting shape" : shape, shape)),
    (shape) => this.change({ shape: shape as ShapeName }),
  );
  private readonly onChange: (settings: PreviewSettings) => void;
  private settings: PreviewSettings = { shape: "auto", uniforms: [] };
  private subject: { shader: ShaderSource; target: Target } | undefined;
  private listed = "";
  private isPlaying = false;
  private time = 0;
  /** Counts the calls of `redraw`, so that all but the last can stop. */
  private round = 0;

  constructor(onChange: (settings: PreviewSettings) => void) {
    this.onChange = onChange;
    const side = element("div", "side", [
      element("div", "controls", [this.shapes, this.play]),
      this.fault,
      this.list,
    ]);
    this.element = element("details", { class: "preview", open: "", hidden: "" }, [
      element("summary", {}, ["Preview", this.caption]),
      element("div", "preview-body", [this.canvas, side]),
    ]);
    this.element.addEventListener("toggle", () => this.redraw());
  }

  restore({ shape, uniforms }: PreviewSettings): void {
    this.settings = { shape, uniforms };
    this.shapes.value = shape;
    this.show(undefined);
    this.canvas.width = 0;
    this.listed = "";
    this.time = 0;
    this.setPlaying(false);
  }

  /** Undefined for anything but a fragment shader that compiles. */
  show(subject: { shader: ShaderSource; target: Target } | undefined): void {
    this.subject = subject;
    this.element.hidden = !subject;
    void this.redraw();
  }

  private change(change: Partial<PreviewSettings>): void {
    this.settings = { ...this.settings, ...change };
    this.onChange(this.settings);
    void this.redraw();
  }

  private setPlaying(isPlaying: boolean): void {
    this.isPlaying = isPlaying;
    this.play.textContent = isPlaying ? "Pause" : "Play";
    void this.redraw();
  }

  private async redraw(): Promise<void> {
    const round = ++this.round;
    if (!this.subject || !this.element.open) return;
    this.element.ariaBusy = "true";
    const origin = performance.now() / 1000 - this.time;
    let isCurrent = await this.draw(ROUGH_SIZE, round);
    while (isCurrent && this.isPlaying) {
      await new Promise(requestAnimationFrame);
      this.time = performance.now() / 1000 - origin;
      isCurrent = await this.draw(PLAYING_SIZE, round);
    }
    if (isCurrent) await this.draw(FULL_SIZE, round);
    if (round === this.round) this.element.ariaBusy = "false";
  }

  /** Whether it drew, and nothing has changed since `round` began. */
  private async draw(size: number, round: number): Promise<boolean> {
    if (round !== this.round || !this.subject) return false;
    const drawing = await this.worker
      .run("draw", { ...this.subject, ...this.settings, size, time: this.time })
      .catch((error: Error) => ({ standIns: [], fault: error.message }));
    if (!drawing || round !== this.round) return false;
    this.listStandIns(drawing.standIns);
    this.fault.hidden = !("fault" in drawing);
    this.canvas.classList.toggle("stale", "fault" in drawing);
    if ("fault" in drawing) {
      this.fault.textContent = drawing.fault;
      this.caption.textContent = "";
    } else this.paint(drawing.frame, this.subject.target);
    return "frame" in drawing;
  }

  private paint({ pixels, size, waves, steps, usesTime }: Frame, { target }: Target): void {
    this.canvas.width = this.canvas.height = size;
    this.canvas.getContext("2d")!.putImageData(new ImageData(pixels, size), 0, 0);
    this.caption.textContent = `${target} code, emulated: ${plural(waves, "wave")} ran ${plural(steps, "instruction")}`;
    this.play.hidden = !usesTime;
    if (!usesTime && this.isPlaying) this.setPlaying(false);
  }

  /** The fields are kept while the names stay the same, since the user may be typing in one. */
  private listStandIns(standIns: readonly StandIn[]): void {
    const names = JSON.stringify(standIns.map(({ name, value, isUniform }) => [name, isUniform || value]));
    if (names !== this.listed) this.list.replaceChildren(...standIns.map((standIn) => this.rowOf(standIn)));
    this.listed = names;
    standIns.forEach(({ value }, index) =>
      this.list.children[index].querySelector("input")?.setAttribute("placeholder", value),
    );
  }

  private rowOf({ name, value, isUniform }: StandIn): HTMLElement {
    const label = element("code", { title: name }, [name]);
    if (!isUniform) return element("div", {}, [label, element("span", {}, [value])]);
    const field = element("input", { spellcheck: "false", title: "One to four numbers" });
    field.value = new Map(this.settings.uniforms).get(name) ?? "";
    field.addEventListener("input", () => {
      const text = field.value.trim();
      field.ariaInvalid = String(text !== "" && !parseNumbers(text));
      const others = this.settings.uniforms.filter(([other]) => other !== name);
      this.change({ uniforms: text === "" ? others : [...others, [name, text]] });
    });
    return element("label", {}, [label, field]);
  }
}
