import { CHIPS, findChip, Generation } from "@wavesmith/isa";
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
    this.chips.value = findChip(target)?.name ?? target;
    this.waves.value = String(waveSize);
    this.waves.disabled = !hasWave32(target);
  }
}

function hasWave32(target: string): boolean {
  return findChip(target)?.waveSizes.includes(32) ?? false;
}

/** Newest first. */
function chipGroups(): HTMLOptGroupElement[] {
  const generations = [...new Set(COMPILED_CHIPS.map(({ generation }) => generation))].reverse();
  return generations.map((generation) => {
    const chips = COMPILED_CHIPS.filter((chip) => chip.generation === generation);
    const options = chips.map(
      ({ name, aliases }) => new Option([name, ...aliases.slice(0, 1)].join(" · "), name),
    );
    return element("optgroup", { label: Generation[generation].replace("_", ".").toUpperCase() }, options);
  });
}
