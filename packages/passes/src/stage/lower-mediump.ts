/** Spends the freedom of medium precision: 16-bit variables, inputs and outputs, and 16-bit texture and image operands. */
import { Mode } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { IO_MODES } from "./io-slots.ts";
import { FOLDING_OPTIONS, foldConversions, type FoldingOptions } from "./mediump/folding.ts";
import { narrowInterface, type InterfaceOptions } from "./mediump/interface.ts";
import { NARROWABLE_MODES, narrowVariables } from "./mediump/variables.ts";

export interface MediumpOptions extends InterfaceOptions, FoldingOptions {}

export const LOWER_MEDIUMP = definePass<MediumpOptions>({
  name: "lower-mediump",
  doc: "Narrows medium-precision variables, inputs and outputs to 16 bits, and folds conversions into textures and images.",
  options: {
    modes: {
      kind: "flags",
      members: Mode,
      default: NARROWABLE_MODES | IO_MODES,
      doc: "The spaces to narrow. Inputs and outputs are lowered first if one of them is of medium precision.",
    },
    varyingMask: {
      kind: "integer",
      default: 0xffffffff,
      doc: "The locations between stages that may narrow.",
    },
    use16BitSlots: {
      kind: "boolean",
      default: false,
      doc: "Whether narrowed varyings are packed two to a slot.",
    },
    ...FOLDING_OPTIONS,
  },
  run: (shader, options) => {
    const results = [
      narrowVariables(shader, options.modes),
      narrowInterface(shader, options),
      foldConversions(shader, options),
    ];
    return results.includes(true);
  },
});
