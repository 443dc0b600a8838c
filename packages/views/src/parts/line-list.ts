import { element } from "./dom.ts";
import { clamp } from "./numbers.ts";

export interface Lines {
  /** What the browser's search finds of the lines that are not drawn yet. */
  readonly texts: readonly string[];
  draw(index: number): HTMLElement;
  isMarked?(index: number): boolean;
}

export interface LineEvents {
  /** Undefined when the pointer leaves. */
  hover?(index: number | undefined): void;
  /** The cursor was moved, by a click or a key. */
  choose?(index: number): void;
  /** Enter was pressed. */
  activate?(index: number): void;
}

/** As `--line` in the style sheet. */
const LINE_HEIGHT = 19;
const CHUNK_LINES = 64;

let lists = 0;

/** A scrolling list with a cursor. Lines stay plain text until they come into view, so its length costs little. */
export class LineList {
  readonly element: HTMLElement;
  private readonly id = `list${lists++}`;
  private readonly content = element("div", "line-chunks");
  private readonly events: LineEvents;
  private lines: Lines = { texts: [], draw: () => element("div") };
  private readonly drawn = new Map<number, HTMLElement>();
  private cursor = -1;

  constructor(label: string, events: LineEvents) {
    this.events = events;
    const attributes = { class: "lines", role: "listbox", tabindex: 0, "aria-label": label };
    this.element = element("div", attributes, [this.content]);
    this.element.addEventListener("scroll", () => this.drawVisible(), { passive: true });
    this.element.addEventListener("keydown", (event) => this.onKey(event));
    this.element.addEventListener("mouseover", (event) => events.hover?.(this.indexAt(event)));
    this.element.addEventListener("mouseleave", () => events.hover?.(undefined));
    this.element.addEventListener("click", (event) => {
      const index = this.indexAt(event);
      if (index !== undefined) this.choose(index);
    });
    new ResizeObserver(() => this.drawVisible()).observe(this.element);
  }

  /** The scroll position stays, so that a list which is replaced on each edit does not jump. */
  show(lines: Lines): void {
    this.lines = lines;
    this.drawn.clear();
    this.cursor = -1;
    this.element.removeAttribute("aria-activedescendant");
    const chunks = document.createDocumentFragment();
    for (let first = 0; first < lines.texts.length; first += CHUNK_LINES) {
      const texts = lines.texts.slice(first, first + CHUNK_LINES);
      const chunk = element("div", "chunk plain", [texts.join("\n")]);
      chunk.style.height = `${texts.length * LINE_HEIGHT}px`;
      chunks.append(chunk);
    }
    this.content.replaceChildren(chunks);
    this.drawVisible();
  }

  /** The first line in view, and the one after the last. */
  get visible(): [start: number, end: number] {
    const { scrollTop, clientHeight } = this.element;
    const end = Math.min(Math.ceil((scrollTop + clientHeight) / LINE_HEIGHT), this.lines.texts.length);
    return [Math.floor(scrollTop / LINE_HEIGHT), end];
  }

  get cursorIndex(): number {
    return this.cursor;
  }

  lineElement(index: number): HTMLElement | undefined {
    return this.drawn.get(index);
  }

  private indexAt({ target }: Event): number | undefined {
    const line = (target as Element).closest<HTMLElement>(".line");
    return line ? Number(line.dataset.index) : undefined;
  }

  /** Asks `isMarked` again. */
  refreshMarks(): void {
    for (const [index, line] of this.drawn) this.decorate(line, index);
  }

  /** Scrolls only if the line is out of view. */
  reveal(index: number): void {
    const [start, end] = this.visible;
    if (index > start && index < end - 1) return;
    this.element.scrollTop = index * LINE_HEIGHT - this.element.clientHeight / 3;
    this.drawVisible();
  }

  choose(index: number): void {
    this.cursor = index;
    const { scrollTop, clientHeight } = this.element;
    const top = index * LINE_HEIGHT;
    this.element.scrollTop = clamp(scrollTop, top + LINE_HEIGHT - clientHeight, top);
    this.drawVisible();
    this.element.setAttribute("aria-activedescendant", `${this.id}-${index}`);
    this.events.choose?.(index);
    this.refreshMarks();
  }

  private drawVisible(): void {
    const [start, end] = this.visible;
    for (let chunk = Math.floor(start / CHUNK_LINES); chunk * CHUNK_LINES < end; chunk++) {
      const holder = this.content.children[chunk];
      if (!holder.classList.contains("plain")) continue;
      const first = chunk * CHUNK_LINES;
      const length = Math.min(CHUNK_LINES, this.lines.texts.length - first);
      holder.replaceChildren(...Array.from({ length }, (_, offset) => this.drawLine(first + offset)));
      holder.classList.remove("plain");
    }
  }

  private drawLine(index: number): HTMLElement {
    const line = this.lines.draw(index);
    line.classList.add("line");
    line.id = `${this.id}-${index}`;
    line.role = "option";
    line.dataset.index = String(index);
    this.decorate(line, index);
    this.drawn.set(index, line);
    return line;
  }

  private decorate(line: HTMLElement, index: number): void {
    line.classList.toggle("marked", this.lines.isMarked?.(index) ?? false);
    if (index === this.cursor || line.ariaSelected) line.ariaSelected = index === this.cursor ? "true" : null;
  }

  private onKey(event: KeyboardEvent): void {
    const [start, end] = this.visible;
    const from = this.cursor < 0 ? start - 1 : this.cursor;
    const last = this.lines.texts.length - 1;
    const destinations: Record<string, number | undefined> = {
      ArrowDown: from + 1,
      ArrowUp: from - 1,
      PageDown: from + (end - start),
      PageUp: from - (end - start),
      Home: 0,
      End: last,
    };
    const destination = destinations[event.key];
    if (event.key === "Enter" && this.cursor >= 0) this.events.activate?.(this.cursor);
    if (destination === undefined || last < 0) return;
    event.preventDefault();
    this.choose(clamp(destination, 0, last));
  }
}
