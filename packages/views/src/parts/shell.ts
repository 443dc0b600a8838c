/** The frame that the report and the playground have in common. */
import { button, element, shape, type Child } from "./dom.ts";
import { clamp } from "./numbers.ts";

/** Of the page's width, in percent. */
const LEAST_SHARE = 15;
const MOST_SHARE = 80;
const KEY_STEP = 3;

export function appHeader(children: readonly Child[]): HTMLElement {
  const wave = shape("path", { d: "M2 12c3-11 6-11 10 0s7 11 10 0" });
  const logo = shape("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, [wave]);
  return element("header", "app-header", [element("h1", {}, [logo, "wavesmith"]), ...children]);
}

/** The page follows the system's theme until this is pressed. */
export function themeButton(onChange?: (theme: "light" | "dark") => void): HTMLButtonElement {
  const { dataset } = document.documentElement;
  const toggle = (): void => {
    const isDark = dataset.theme
      ? dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    const theme = isDark ? "light" : "dark";
    dataset.theme = theme;
    onChange?.(theme);
  };
  const label = "Switch between light and dark";
  return button("◐", toggle, { class: "icon", "aria-label": label, title: label });
}

/** The source beside what became of it, with a divider that the mouse or the arrow keys move. */
export function workbench(source: HTMLElement, results: HTMLElement, sourcePercent: number): HTMLElement {
  const divider = element("div", {
    class: "divider",
    role: "separator",
    tabindex: 0,
    "aria-orientation": "vertical",
    "aria-label": "Width of the source",
  });
  const bench = element("main", "workbench", [source, divider, results]);
  const setShare = (percent: number): void => {
    divider.ariaValueNow = clamp(percent, LEAST_SHARE, MOST_SHARE).toFixed(1);
    bench.style.setProperty("--source-share", `${divider.ariaValueNow}%`);
  };
  setShare(sourcePercent);
  divider.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    divider.setPointerCapture(event.pointerId);
  });
  divider.addEventListener("pointermove", ({ pointerId, clientX }) => {
    if (divider.hasPointerCapture(pointerId)) setShare((100 * clientX) / bench.clientWidth);
  });
  divider.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft") setShare(Number(divider.ariaValueNow) - KEY_STEP);
    if (key === "ArrowRight") setShare(Number(divider.ariaValueNow) + KEY_STEP);
  });
  return bench;
}
