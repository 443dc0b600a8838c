import { button, clamp, element, picker, plural } from "@wavesmith/views";
import { parseNumbers } from "./preview/numbers.ts";
import type { Frame, StandIn } from "./protocol.ts";
import { SHAPES, type ShaderSource, type ShapeName, type State, type Target } from "./state.ts";
import { WorkerClient } from "./worker-client.ts";

export type PreviewSettings = Pick<State, "shape" | "uniforms">;

interface Subject {
  readonly shader: ShaderSource;
  readonly target: Target;
}

/** A rough picture comes first. What it costs says how large a picture the emulator can afford. */
const ROUGH_SIZE = 32;
const FULL_SIZE = 192;
/** In instructions run. */
const STILL_BUDGET = 1_000_000;
const PLAYING_BUDGET = 60_000;
const STEP_LIMIT = 3_000_000;
/** The rough picture is shown only if the full one takes longer than this, or typing would make it flicker. */
const ROUGH_DELAY_MS = 250;
const PATIENCE_MS = 3000;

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
  private subject: Subject | undefined;
  /** Stands for the rows that `list` has. */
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
  show(subject: Subject | undefined): void {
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
    const { target } = this.subject;
    const rough = await this.draw(ROUGH_SIZE, round);
    if (rough) await this.refine(rough, target, round);
    if (round === this.round) this.element.ariaBusy = "false";
  }

  /** Paints the largest picture that is affordable, and while playing, one frame after another. */
  private async refine(rough: Frame, target: Target, round: number): Promise<void> {
    const timer = setTimeout(() => round === this.round && this.paint(rough, target), ROUGH_DELAY_MS);
    const size = affordableSize(rough, this.isPlaying ? PLAYING_BUDGET : STILL_BUDGET);
    const origin = performance.now() / 1000 - this.time;
    let frame = size === ROUGH_SIZE ? rough : await this.draw(size, round);
    clearTimeout(timer);
    while (frame) {
      this.paint(frame, target);
      if (!this.isPlaying) return;
      await new Promise(requestAnimationFrame);
      if (round !== this.round) return;
      this.time = performance.now() / 1000 - origin;
      frame = await this.draw(size, round);
    }
  }

  /** Undefined after a fault, or if anything has changed since `round` began. */
  private async draw(size: number, round: number): Promise<Frame | undefined> {
    const drawing = await this.worker
      .run("draw", { ...this.subject!, ...this.settings, size, stepLimit: STEP_LIMIT, time: this.time })
      .catch((error: Error) => ({ standIns: [], fault: error.message }));
    if (!drawing || round !== this.round) return undefined;
    this.listStandIns(drawing.standIns);
    this.fault.hidden = "frame" in drawing;
    this.canvas.classList.toggle("stale", "fault" in drawing);
    if ("frame" in drawing) return drawing.frame;
    this.fault.textContent = drawing.fault;
    this.caption.textContent = "";
    return undefined;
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

/** In whole tiles of eight pixels. */
function affordableSize(rough: Frame, budget: number): number {
  const size = rough.size * Math.sqrt(budget / rough.steps);
  return clamp(8 * Math.floor(size / 8), ROUGH_SIZE, FULL_SIZE);
}
