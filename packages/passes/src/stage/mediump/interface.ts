/** Narrows the loads and stores of medium-precision inputs and outputs. */
import { Attribute, Builder, BuiltInOutput, Mode, Stage, walk, type Instr, type Shader } from "@wavesmith/ir";
import { accessRange, IO_MODES, loweredAccesses, renumberBases } from "../io-slots.ts";
import { lowerIo } from "../lower-io.ts";
import { baseTypeOf, narrowLoad, narrowParts, narrowStore } from "./conversions.ts";

export interface InterfaceOptions {
  readonly modes: Mode;
  readonly varyingMask: number;
  readonly use16BitSlots: boolean;
}

export function narrowInterface(shader: Shader, options: InterfaceOptions): boolean {
  const modes = options.modes & IO_MODES;
  if (!modes) return false;
  const isDeclared = shader.variables.some(
    (variable) => variable.mode & modes && variable.get(Attribute.mediump),
  );
  let changed = isDeclared && lowerIo(shader, { modes });
  let hasPacked = false;

  const builder = new Builder(shader);
  walk(shader.body, (instr) => {
    const { space, dataSource } = instr.info;
    if (!(space & modes) || (dataSource === undefined ? instr : instr.sources[dataSource]).bits !== 32)
      return;
    const isVarying = shader.stage !== (space === Mode.input ? Stage.vertex : Stage.fragment);
    if (!instr.get(Attribute.mediump)) {
      if (!isVarying && instr.info.writes) changed = narrowWidenedOutput(builder, instr) || changed;
      return;
    }
    if (isVarying && !isInMask(instr, options.varyingMask)) return;

    let narrow = instr;
    if (instr.info.writes) narrowStore(builder, instr, baseTypeOf(instr));
    else narrow = narrowLoad(builder, instr, baseTypeOf(instr));
    if (isVarying && options.use16BitSlots && !narrow.get(Attribute.half_slot)) {
      packSlot(narrow);
      hasPacked = true;
    }
    changed = true;
  });
  if (hasPacked) renumberBases(loweredAccesses(shader));
  return changed;
}

/** A built-in has no bit in the mask: fixed function reads it at full precision. */
function isInMask(access: Instr, mask: number): boolean {
  const { first, count } = accessRange(access);
  for (let location = first; location < first + count; location++) {
    if (location > 31 || !((mask >>> location) & 1)) return false;
  }
  return access.get(Attribute.built_in) === BuiltInOutput.none;
}

/** A fragment output that is only ever 16 bits widened loses nothing by being stored narrow. */
function narrowWidenedOutput(builder: Builder, store: Instr): boolean {
  if (store.get(Attribute.built_in) === BuiltInOutput.frag_depth) return false;
  const position = store.info.dataSource!;
  const parts = narrowParts(builder, store.sources[position], [baseTypeOf(store)]);
  // Constants and undefs are in no block. They may ride along, but alone they are no reason to narrow.
  if (!parts?.some((part) => part.block)) return false;
  store.setSource(position, builder.moveBefore(store).vec(parts));
  return true;
}

function packSlot(access: Instr): void {
  const location = access.get(Attribute.slot);
  access.set(Attribute.slot, location >> 1);
  access.set(Attribute.half_slot, true);
  access.set(Attribute.high_half, (location & 1) !== 0);
}
