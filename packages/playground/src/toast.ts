import { button, element } from "@wavesmith/views";

const NEWS_MS = 2500;

/** A message that floats over the page. News goes by itself; a problem stays until it is dismissed. */
export class Toast {
  readonly element = element("div", { class: "toast", role: "status" });
  private timer: number | undefined;

  tell(news: string): void {
    this.clear();
    this.element.append(news);
    this.timer = window.setTimeout(() => this.clear(), NEWS_MS);
  }

  warn(problem: string): void {
    this.clear();
    this.element.append(
      problem,
      button("Dismiss", () => this.clear()),
    );
  }

  clear(): void {
    clearTimeout(this.timer);
    this.element.replaceChildren();
  }
}
