import type { Focus } from "./focus.ts";
import { element } from "./parts/dom.ts";
import { Graph } from "./tabs/graph.ts";
import { Listing } from "./tabs/listing.ts";
import { Occupancy } from "./tabs/occupancy.ts";
import { Passes } from "./tabs/passes.ts";
import { Pressure } from "./tabs/pressure.ts";
import { headlines, Statistics } from "./tabs/statistics.ts";
import type { PaneContent, View, ViewContext } from "./tabs/view.ts";

export const TABS = {
  Code: Listing,
  Pressure,
  Occupancy,
  Graph,
  Passes,
  Statistics,
} satisfies Record<string, new (context: ViewContext) => View>;

export type TabName = keyof typeof TABS;

/** One target: its chief figures, and the open tab. A tab is made, and brought up to date, only when it is seen. */
export class Pane {
  readonly element: HTMLElement;
  private readonly tiles = element("div", "tiles");
  private readonly problem = element("p", { class: "problem", role: "alert", hidden: "" });
  private readonly body = element("div", { class: "pane-body", role: "tabpanel" });
  private readonly context: ViewContext;
  private readonly views = new Map<TabName, View>();
  private readonly upToDate = new Set<View>();
  private tab: TabName = "Code";
  private content: PaneContent | undefined;

  /** `openCode` must switch every pane to the listing. */
  constructor(title: HTMLElement, focus: Focus, openCode: () => void) {
    const goTo = (instruction: number): void => {
      openCode();
      (this.views.get("Code") as Listing).goTo(instruction);
    };
    this.context = { focus, goTo };
    const header = element("header", "pane-header", [title, this.tiles]);
    this.element = element("section", "pane", [header, this.problem, this.body]);
  }

  show(content: PaneContent): void {
    this.content = content;
    this.upToDate.clear();
    this.problem.hidden = true;
    this.element.classList.remove("stale");
    this.element.ariaLabel = content.report.target;
    this.tiles.replaceChildren(...headlines(content));
    this.open(this.tab);
  }

  /** What was there stays, dimmed, since a shader is broken for most of the time that it is being typed. */
  showProblem(message: string): void {
    this.problem.hidden = message === "";
    this.problem.textContent = message;
    this.element.classList.add("stale");
  }

  clear(): void {
    this.content = undefined;
    this.problem.hidden = true;
    this.tiles.replaceChildren();
    for (const scroller of this.body.querySelectorAll(".lines, .sheet, .graph")) scroller.scrollTo(0, 0);
    for (const view of this.views.values()) view.element.hidden = true;
  }

  open(tab: TabName): void {
    this.tab = tab;
    this.body.ariaLabel = tab;
    if (!this.content) return;
    const view = this.views.get(tab) ?? new TABS[tab](this.context);
    if (!this.views.has(tab)) this.body.append(view.element);
    this.views.set(tab, view);
    for (const each of this.views.values()) each.element.hidden = each !== view;
    if (!this.upToDate.has(view)) view.show(this.content);
    this.upToDate.add(view);
  }
}
