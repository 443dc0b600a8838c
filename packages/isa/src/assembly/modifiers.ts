/** Which modifiers an opcode's text may have. */
import { Format } from "../generated/formats.ts";
import { Unit } from "../generated/vocabulary.ts";
import type { OpcodeEntry } from "../tables.ts";
import { IMAGE_MODIFIERS, MEMORY_MODIFIERS, RAY_MODIFIERS } from "./memory-modifiers.ts";
import type { ModifierSyntax } from "./modifier-syntax.ts";
import { EXPORT_MODIFIERS, INTERPOLATION_MODIFIERS, VECTOR_MODIFIERS } from "./vector-modifiers.ts";

const NO_MODIFIERS: readonly ModifierSyntax[] = [];

/** A store from LDS has no VGPR for `lds` to replace, and LLVM wants the word before the cache policy. */
const FROM_LDS_MODIFIERS = ["offset", "lds", "glc", "slc"].map((name) =>
  MEMORY_MODIFIERS.find((syntax) => syntax.name === name)!,
);

export function modifiersOf(entry: OpcodeEntry): readonly ModifierSyntax[] {
  switch (entry.unit) {
    case Unit.Valu:
    case Unit.Transcendental:
      return entry.format === Format.Vinterp ? INTERPOLATION_MODIFIERS : VECTOR_MODIFIERS;
    case Unit.Interpolation:
      return INTERPOLATION_MODIFIERS;
    case Unit.Export:
      return EXPORT_MODIFIERS;
    case Unit.Smem:
    case Unit.Flat:
    case Unit.Lds:
    case Unit.Vmem:
      if (entry.format === Format.Mimg) return entry.memory?.rayAddress ? RAY_MODIFIERS : IMAGE_MODIFIERS;
      return entry.format === Format.Mubuf && entry.operands.length === 2
        ? FROM_LDS_MODIFIERS
        : MEMORY_MODIFIERS;
    default:
      return NO_MODIFIERS;
  }
}
