/** Scales and axes for the charts, which are drawn in real pixels so that their text keeps its size. */
import { element, shape } from "./dom.ts";

export interface Margins {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

export const AXIS_MARGINS: Margins = { left: 34, right: 14, top: 10, bottom: 36 };

/** Maps values from zero to `maxX` and `maxY` onto a chart's area. */
export class Plot {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
  readonly maxX: number;
  readonly maxY: number;

  constructor({ clientWidth, clientHeight }: Element, margins: Margins, maxX: number, maxY: number) {
    this.left = margins.left;
    // A hidden chart has no size.
    this.right = Math.max(clientWidth - margins.right, this.left);
    this.top = margins.top;
    this.bottom = Math.max(clientHeight - margins.bottom, this.top);
    this.maxX = Math.max(maxX, 1);
    this.maxY = Math.max(maxY, 1);
  }

  x(value: number): number {
    return this.left + ((this.right - this.left) * value) / this.maxX;
  }

  y(value: number): number {
    return this.bottom - ((this.bottom - this.top) * value) / this.maxY;
  }

  valueAt(x: number): number {
    return ((x - this.left) / (this.right - this.left)) * this.maxX;
  }

  /** A staircase from zero: each step holds its height up to its end. */
  steps(steps: Iterable<readonly [end: number, height: number]>): string {
    const moves = [...steps].map(
      ([end, height]) => `V${this.y(height).toFixed(1)}H${this.x(end).toFixed(1)}`,
    );
    return `M${this.left} ${this.bottom}${moves.join("")}V${this.bottom}`;
  }

  /** The full height of the chart, from one value to another. */
  band(from: number, to: number, kind: string): SVGElement {
    const width = Math.max(this.x(to) - this.x(from), 1.5);
    return shape("rect", {
      class: kind,
      x: this.x(from),
      width,
      y: this.top,
      height: this.bottom - this.top,
    });
  }

  axes(xTitle: string): SVGElement {
    const { left, right, top, bottom } = this;
    const rows = ticks(this.maxY, (bottom - top) / 26).flatMap((value) => [
      shape("path", { class: "grid", d: `M${left} ${this.y(value)}H${right}` }),
      shape("text", { x: left - 6, y: this.y(value) + 4, "text-anchor": "end" }, [value]),
    ]);
    const centred = (x: number, y: number, text: string | number): SVGElement =>
      shape("text", { x, y, "text-anchor": "middle" }, [text]);
    const columns = ticks(this.maxX, (right - left) / 44).map((value) =>
      centred(this.x(value), bottom + 15, value),
    );
    return shape("g", { class: "axes" }, [
      ...rows,
      ...columns,
      centred((left + right) / 2, bottom + 31, xTitle),
    ]);
  }
}

/** Multiples of a power of two, as hardware counts. */
function ticks(max: number, room: number): number[] {
  const step = 2 ** Math.max(0, Math.ceil(Math.log2(max / Math.max(room, 1))));
  return Array.from({ length: Math.floor(max / step) + 1 }, (_, index) => index * step);
}

/** A box that calls `draw` whenever it has a new size. */
export function chartBox(kind: string, draw: () => void): HTMLElement {
  const box = element("div", `chart ${kind}`);
  new ResizeObserver(() => box.clientWidth > 0 && draw()).observe(box);
  return box;
}

export function legend(entries: readonly (readonly [kind: string, label: string])[]): HTMLElement {
  const keys = entries.map(([kind, label]) => element("span", {}, [element("i", kind), label]));
  return element("div", "legend", keys);
}
