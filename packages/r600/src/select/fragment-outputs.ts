/** A fragment shader's colours, depth, stencil reference and sample mask. */
import { Attribute, BuiltInOutput, type Instr } from "@wavesmith/ir";
import {
  ChipClass,
  ConservativeDepth,
  DB_SHADER_CONTROL,
  DepthOrder,
  ExportBase,
  ExportType,
  packRegister,
  SQ_PGM_EXPORTS_PS,
} from "@wavesmith/isa/r600";
import { checkCount } from "../abi/bindings.ts";
import { CHANNELS } from "../machine/operand.ts";
import type { Context } from "./context.ts";
import { addExports, type Components } from "./stage.ts";

const MOST_COLOURS = 8;
/** The channels of the depth export. */
const DEPTH_OUTPUTS = [BuiltInOutput.frag_depth, BuiltInOutput.frag_stencil, BuiltInOutput.sample_mask];

/** The colour target that a store is to; -1 for a built-in. */
export function colourTargetOf(store: Instr): number {
  return store.get(Attribute.built_in) ? -1 : store.get(Attribute.slot) + store.get(Attribute.blend_index);
}

export class FragmentOutputs {
  private readonly context: Context;
  private readonly colours: (Components | undefined)[] = [];
  private readonly depth: Components = [];

  constructor(context: Context) {
    this.context = context;
  }

  store(instr: Instr): void {
    const { context } = this;
    const data = context.components(instr.sources[0]);
    const builtIn = instr.get(Attribute.built_in);
    // Early tests never see these, and before Evergreen an export of one would make the tests late.
    const isTested = builtIn === BuiltInOutput.frag_depth || builtIn === BuiltInOutput.frag_stencil;
    if (isTested && context.shader.get(Attribute.early_fragment_tests)) return;
    if (builtIn === BuiltInOutput.none) {
      const target = colourTargetOf(instr);
      checkCount(target + 1, MOST_COLOURS, "colour targets");
      const colour = (this.colours[target] ??= []);
      data.forEach((operand, i) => (colour[instr.get(Attribute.component) + i] = operand));
      return;
    }
    if (!DEPTH_OUTPUTS.includes(builtIn)) context.refuse(`the output ${BuiltInOutput[builtIn]}`);
    // Only the first word of a sample mask has samples.
    if (instr.sources[1].low === 0) this.depth[DEPTH_OUTPUTS.indexOf(builtIn)] = data[0];
  }

  /** Adds the exports, and gives the registers that describe them. */
  finish(kills: boolean): Record<string, number> {
    const { context, depth } = this;
    const { chip } = context;
    const colours = Array.from(
      { length: Math.max(this.colours.length, 1) },
      (_, target) => this.colours[target] ?? [],
    );
    const depthExports = depth.length > 0 ? [[ExportBase.Depth, depth] as const] : [];
    addExports(context, ExportType.Pixel, [...depthExports, ...colours.entries()]);

    let mask = 0;
    colours.forEach((colour, target) =>
      colour.forEach((_, channel) => (mask |= 1 << (CHANNELS * target + channel))),
    );
    return {
      SQ_PGM_EXPORTS_PS: packRegister(SQ_PGM_EXPORTS_PS, chip.class, {
        depth: depth.length > 0,
        colours: colours.length,
      }),
      CB_SHADER_MASK: mask >>> 0,
      DB_SHADER_CONTROL: this.depthControl(kills),
    };
  }

  private depthControl(kills: boolean): number {
    const { shader, chip, bindings } = this.context;
    const [depthExport, stencilExport, maskExport] = DEPTH_OUTPUTS.map(
      (_, channel) => this.depth[channel] !== undefined,
    );
    const isEarly = shader.get(Attribute.early_fragment_tests);
    if (isEarly && (kills || maskExport) && chip.class < ChipClass.evergreen)
      this.context.refuse("early fragment tests with a discard or a sample mask");
    if (shader.get(Attribute.post_depth_coverage)) this.context.refuse("coverage after the depth test");
    const mustRunFirst = bindings.writesMemory && !isEarly;
    let conservativeDepth = ConservativeDepth.Any;
    if (shader.get(Attribute.depth_greater)) conservativeDepth = ConservativeDepth.Greater;
    if (shader.get(Attribute.depth_less)) conservativeDepth = ConservativeDepth.Less;
    return packRegister(DB_SHADER_CONTROL, chip.class, {
      depthExport,
      stencilExport,
      maskExport,
      conservativeDepth,
      kill: kills,
      depthOrder: mustRunFirst ? DepthOrder.Late : DepthOrder.EarlyThenLate,
      depthBeforeShader: isEarly,
      runOnHierFail: mustRunFirst,
      runOnNoop: bindings.writesMemory,
    });
  }
}
