import { CHIPS, findChip, Generation } from "@wavesmith/isa";
import { ChipClass, CHIPS as R600_CHIPS, findChip as findR600Chip } from "@wavesmith/isa/r600";
import { element, picker } from "@wavesmith/views";
import type { Target } from "./state.ts";

/** GFX12 has tables, but no back end. */
const COMPILED_CHIPS = CHIPS.filter(({ generation }) => generation < Generation.gfx12);

/** Chooses a chip and a wave size. */
export class TargetPicker {
  readonly element: HTMLElement;
  private readonly chips: HTMLSelectElement;
  private readonly waves: HTMLSelectElement;

  constructor(label: string, onChange: (target: Target) => void) {
    const report = (): void => {
      const target = this.chips.value;
      const isWave32 = this.waves.value === "32" && hasWave32(target);
      onChange({ target, ...(isWave32 && { waveSize: 32 }) });
    };
    this.chips = picker(label, chipGroups(), report);
    this.waves = picker(
      `${label}'s wave size`,
      [new Option("wave64", "64"), new Option("wave32", "32")],
      report,
    );
    this.element = element("div", "controls", [this.chips, this.waves]);
  }

  show({ target, waveSize = 64 }: Target): void {
    this.chips.value = (findChip(target) ?? findR600Chip(target))?.name ?? target;
    this.waves.value = String(waveSize);
    this.waves.hidden = !hasWave32(target) && waveSize === 64;
  }
}

function hasWave32(target: string): boolean {
  return findChip(target)?.waveSizes.includes(32) ?? false;
}

/** Newest first. */
function chipGroups(): HTMLOptGroupElement[] {
  const chips = [
    ...R600_CHIPS.map((chip) => ({ chip, family: ChipClass[chip.class] })),
    ...COMPILED_CHIPS.map((chip) => ({ chip, family: Generation[chip.generation].replace("_", ".") })),
  ];
  return [...new Set(chips.map(({ family }) => family))].reverse().map((family) => {
    const options = chips
      .filter((each) => each.family === family)
      .map(({ chip: { name, aliases } }) => new Option([name, ...aliases.slice(0, 1)].join(" · "), name));
    return element("optgroup", { label: family.toUpperCase() }, options);
  });
}
