/**
 * The fast-math flags of FloatControls2. The IR has coarser controls, so each demand gets the nearest stricter one:
 * an op that may not be contracted is exact, and any other flag that is lacking makes the shader preserve special values.
 */
import { Attribute, FloatControl, type Shader } from "@wavesmith/ir";
import { SpvDecoration, SpvFastMath } from "./generated/enumerants.ts";
import { SpvOp } from "./generated/instructions.ts";
import { NO_DECORATIONS, type Decorations } from "./module/decorations.ts";
import type { Module } from "./module/module.ts";

const LOOSE = SpvFastMath.NotNaN | SpvFastMath.NotInf | SpvFastMath.NSZ | SpvFastMath.AllowReassoc;
const CONTROLS = [
  Attribute.float16_controls,
  Attribute.float32_controls,
  Attribute.float64_controls,
] as const;

export class FastMath {
  private readonly shader: Shader;
  private isExactByDefault = false;

  constructor(shader: Shader) {
    this.shader = shader;
  }

  /** Takes the flags of each FPFastMathDefault, by type. Once there is one, a float type that has none allows nothing. */
  setDefaults(module: Module, defaults: ReadonlyMap<number, number>): void {
    for (let at = module.declarationsStart; at < module.functionsStart; at = module.endOf(at)) {
      if (module.opcodeAt(at) !== SpvOp.TypeFloat) continue;
      if (this.demand(defaults.get(module.words[at + 1]) ?? 0)) this.isExactByDefault = true;
    }
  }

  /** Whether the instruction with these decorations is exact. */
  isExact(decorations: Decorations): boolean {
    if (decorations === NO_DECORATIONS) return this.isExactByDefault;
    const flags = decorations.get(SpvDecoration.FPFastMathMode);
    if (flags !== undefined) return this.demand(flags);
    return this.isExactByDefault || decorations.has(SpvDecoration.NoContraction);
  }

  private demand(flags: number): boolean {
    if (flags & SpvFastMath.Fast) return false;
    if ((flags & LOOSE) !== LOOSE) {
      for (const controls of CONTROLS)
        this.shader.set(controls, this.shader.get(controls) | FloatControl.preserve_special);
    }
    return !(flags & SpvFastMath.AllowContract);
  }
}
