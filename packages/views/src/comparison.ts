import type { Focus } from "./focus.ts";
import { Pane, TABS, type TabName } from "./pane.ts";
import { button, element } from "./parts/dom.ts";

const TAB_NAMES = Object.keys(TABS) as TabName[];

/** Targets side by side, under one row of tabs. */
export class Comparison {
  readonly element: HTMLElement;
  /** Told when the user opens a tab. */
  onOpen: ((tab: string) => void) | undefined;
  private readonly focus: Focus;
  private readonly panes: Pane[] = [];
  private readonly row = element("div", "panes");
  private readonly tabs = TAB_NAMES.map((name, index) =>
    button(name, () => this.choose(name), { role: "tab", title: `Alt+${index + 1}` }),
  );
  private current: TabName = "Code";

  constructor(focus: Focus) {
    this.focus = focus;
    const tabList = element("div", { class: "tabs", role: "tablist", "aria-label": "Views" }, this.tabs);
    this.element = element("div", "comparison", [element("div", "bar", [tabList]), this.row]);
    tabList.addEventListener("keydown", (event) => this.onArrow(event));
    document.addEventListener("keydown", (event) => this.onDigit(event));
    this.open(this.current);
  }

  addPane(title: HTMLElement): Pane {
    const pane = new Pane(title, this.focus, () => this.choose("Code"));
    pane.open(this.current);
    this.panes.push(pane);
    this.row.append(pane.element);
    return pane;
  }

  /** An unknown name opens the first tab. */
  open(name: string): void {
    this.current = TAB_NAMES.find((each) => each === name) ?? TAB_NAMES[0];
    this.tabs.forEach((tab, index) => {
      const isCurrent = TAB_NAMES[index] === this.current;
      tab.ariaSelected = String(isCurrent);
      tab.tabIndex = isCurrent ? 0 : -1;
    });
    for (const pane of this.panes) pane.open(this.current);
  }

  private choose(name: TabName): void {
    this.open(name);
    this.onOpen?.(name);
  }

  private onArrow({ key }: KeyboardEvent): void {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    const step = key === "ArrowRight" ? 1 : TAB_NAMES.length - 1;
    const index = (TAB_NAMES.indexOf(this.current) + step) % TAB_NAMES.length;
    this.choose(TAB_NAMES[index]);
    this.tabs[index].focus();
  }

  /** A bare digit opens a tab too, unless it is being typed into something. */
  private onDigit(event: KeyboardEvent): void {
    const index = Number(/^Digit(\d)$/.exec(event.code)?.[1]) - 1;
    const isTyping = (event.target as Element).closest("input, select, [contenteditable]") !== null;
    // On some keyboards, Option and a digit types a bracket or a hash, which a shader needs more.
    const typesAscii = /^[ -~]$/.test(event.key) && !/\d/.test(event.key);
    const isShortcut = !event.ctrlKey && !event.metaKey && (!isTyping || (event.altKey && !typesAscii));
    if (!isShortcut || !TAB_NAMES[index]) return;
    event.preventDefault();
    const hadFocus = this.element.contains(document.activeElement);
    this.choose(TAB_NAMES[index]);
    if (hadFocus) this.tabs[index].focus();
  }
}
