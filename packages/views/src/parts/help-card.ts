import type { InstructionHelp } from "@wavesmith/report";
import { element } from "./dom.ts";
import { clamp } from "./numbers.ts";

const MARGIN = 8;

/** An instruction's entry in the tables, beside the place that asked for it. */
export class HelpCard {
  readonly element = element("div", { class: "help-card", role: "tooltip", hidden: "" });

  get isOpen(): boolean {
    return !this.element.hidden;
  }

  open(anchor: Element, opcode: string, { summary, facts }: InstructionHelp): void {
    const entries = facts.flatMap(([label, value]) => [
      element("dt", {}, [label]),
      element("dd", {}, [value]),
    ]);
    const card = this.element;
    card.replaceChildren(
      element("code", {}, [opcode]),
      element("p", {}, [summary]),
      element("dl", {}, entries),
    );
    card.hidden = false;
    const { left, top, bottom } = anchor.getBoundingClientRect();
    const fitsBelow = bottom + card.offsetHeight + MARGIN < innerHeight;
    card.style.left = `${clamp(left, MARGIN, innerWidth - card.offsetWidth - MARGIN)}px`;
    card.style.top = `${fitsBelow ? bottom + 4 : Math.max(MARGIN, top - card.offsetHeight - 4)}px`;
  }

  close(): void {
    this.element.hidden = true;
  }
}
