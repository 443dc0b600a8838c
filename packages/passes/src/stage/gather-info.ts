/** Recomputes the summary in a shader's attributes (defs/ir/intrinsics/summary.yaml). No instruction changes. */
import {
  Attribute,
  BuiltInOutput,
  BuiltIns,
  CompileError,
  derefMode,
  Dim,
  EXTERNAL_MODES,
  flatLength,
  Mode,
  Op,
  Scope,
  Stage,
  SystemValues,
  walk,
  Widths,
  withoutArrays,
} from "@wavesmith/ir";
import type { InfoFlag, Instr, Shader, ValueInfo, Variable } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { modesRead, modesWritten } from "../memory/accesses.ts";
import { accessRange, IO_MODES, pathRange, slotPath, type SlotRange } from "./io-slots.ts";

export const GATHER_INFO = definePass({
  name: "gather-info",
  doc: "Records what the shader reads, writes and uses in its attributes, replacing any earlier summary.",
  run: gatherInfo,
});

const MAX_SLOTS = 32;
const MESH_GROUPS = [Attribute.mesh_groups_x, Attribute.mesh_groups_y, Attribute.mesh_groups_z] as const;

const SLOT_MASKS = {
  inputRead: [Attribute.inputs_read, Attribute.inputs_read_16bit, Attribute.inputs_indirect],
  outputRead: [Attribute.outputs_read, Attribute.outputs_read_16bit, Attribute.outputs_indirect],
  outputWritten: [Attribute.outputs_written, Attribute.outputs_written_16bit, Attribute.outputs_indirect],
} as const;

type FlagAttributes = Partial<Record<InfoFlag, Attribute>>;
const IN_ANY_STAGE: FlagAttributes = { gather: Attribute.uses_gather, query: Attribute.uses_resource_query };
const IN_FRAGMENT_STAGE: FlagAttributes = {
  ...IN_ANY_STAGE,
  kill: Attribute.uses_discard,
  demote: Attribute.uses_demote,
  quad: Attribute.needs_quad_helpers,
  subgroup: Attribute.needs_all_helpers,
};

const SUMMARY: ReadonlySet<Attribute> = new Set([
  ...Object.values(SLOT_MASKS).flat(),
  ...Object.values(IN_FRAGMENT_STAGE),
  ...MESH_GROUPS,
  Attribute.built_ins_read,
  Attribute.built_ins_written,
  Attribute.system_values,
  Attribute.float_widths,
  Attribute.integer_widths,
  Attribute.texture_count,
  Attribute.image_count,
  Attribute.writes_memory,
  Attribute.uses_bindless,
  Attribute.uses_control_barrier,
  Attribute.uses_memory_barrier,
  Attribute.uses_dual_source,
  Attribute.uses_framebuffer_fetch,
]);

function gatherInfo(shader: Shader): boolean {
  const summary = new Summary(shader.stage);
  for (const variable of shader.variables) summary.addVariable(variable);
  walk(shader.body, (instr) => summary.addInstr(instr));

  let changed = false;
  for (const attribute of SUMMARY) {
    const value = summary.get(attribute);
    if (value === (shader.attributes.get(attribute) ?? 0)) continue;
    if (value === 0) shader.attributes.delete(attribute);
    else shader.attributes.set(attribute, value);
    changed = true;
  }
  return changed;
}

class Summary {
  private readonly values = new Uint32Array(Math.max(...SUMMARY) + 1);
  private readonly isFragment: boolean;
  private hasLaunch = false;

  constructor(stage: Stage) {
    this.isFragment = stage === Stage.fragment;
  }

  get(attribute: Attribute): number {
    return this.values[attribute];
  }

  addVariable(variable: Variable): void {
    const { kind } = withoutArrays(variable.type);
    if (kind !== "image" && kind !== "texture" && kind !== "combined") return;
    const count = flatLength(variable.type);
    if (count === undefined || variable.get(Attribute.bindless)) this.mark(Attribute.uses_bindless);
    else this.values[kind === "image" ? Attribute.image_count : Attribute.texture_count] += count;
  }

  addInstr(instr: Instr): void {
    const { info } = instr;
    if (info.kind === "alu") {
      this.addWidth(info.result!, instr);
      for (let i = 0; i < info.sources.length; i++) this.addWidth(info.sources[i], instr.sources[i]);
    }
    if (info.kind !== "intrinsic") return;
    for (const flag of info.info) this.addFlag(flag, instr);
    if (usesHandle(instr)) this.mark(Attribute.uses_bindless);

    const read = modesRead(instr);
    const written = modesWritten(instr);
    if (written & EXTERNAL_MODES) this.mark(Attribute.writes_memory);
    if (read & IO_MODES)
      this.addInterfaceAccess(instr, read & Mode.input ? "inputRead" : "outputRead", info.derefsRead);
    if (written & Mode.output) this.addInterfaceAccess(instr, "outputWritten", info.derefsWritten);
    // Interpolation names an input without counting as a read of memory.
    if (!read && info.sources[0]?.isDeref && derefMode(instr.sources[0]) === Mode.input) {
      this.addInterfaceAccess(instr, "inputRead", [0]);
    }
    if (read && this.isFragment && instr.get(Attribute.dim) === Dim.subpass) {
      this.mark(Attribute.uses_framebuffer_fetch);
    }
  }

  private mark(attribute: Attribute, bits = 1): void {
    this.values[attribute] |= bits;
  }

  private addWidth({ base }: ValueInfo, { bits }: Instr): void {
    // After b1, the members of Widths double as the widths do.
    const width = bits === 1 ? Widths.b1 : Widths.b8 * (bits >> 3);
    this.mark(base === "float" ? Attribute.float_widths : Attribute.integer_widths, width);
  }

  private addFlag(flag: InfoFlag, instr: Instr): void {
    const attribute = (this.isFragment ? IN_FRAGMENT_STAGE : IN_ANY_STAGE)[flag];
    if (attribute !== undefined) this.mark(attribute);
    else if (flag === "launch") this.addLaunch(instr.sources[0]);
    else if (flag === "system_value") {
      const name = instr.info.name.replace(/^(load|is)_/, "") as keyof typeof SystemValues;
      this.mark(Attribute.system_values, SystemValues[name] ?? SystemValues.other);
    } else if (flag === "barrier") {
      if (instr.get(Attribute.execution_scope) !== Scope.none) this.mark(Attribute.uses_control_barrier);
      if (instr.get(Attribute.memory_scope) !== Scope.none) this.mark(Attribute.uses_memory_barrier);
    }
  }

  private addLaunch(counts: Instr): void {
    MESH_GROUPS.forEach((attribute, axis) => {
      const count = counts.op === Op.vec && counts.sources[axis].isConstant ? counts.sources[axis].low : 0;
      this.values[attribute] = !this.hasLaunch || this.values[attribute] === count ? count : 0;
    });
    this.hasLaunch = true;
  }

  private addInterfaceAccess(
    instr: Instr,
    kind: keyof typeof SLOT_MASKS,
    [position]: readonly number[],
  ): void {
    const isWrite = kind === "outputWritten";
    const path = position === undefined ? undefined : slotPath(instr.sources[position]);
    if (!path && instr.info.offsetSource === undefined) return;
    const described = path?.variable ?? instr;

    if (this.isFragment && isWrite && described.get(Attribute.blend_index))
      this.mark(Attribute.uses_dual_source);
    if (this.isFragment && !isWrite && described.get(Attribute.framebuffer_fetch)) {
      this.mark(Attribute.uses_framebuffer_fetch);
    }
    const builtIn = described.get(Attribute.built_in);
    if (builtIn !== BuiltInOutput.none) {
      const member = BuiltIns[BuiltInOutput[builtIn] as keyof typeof BuiltIns] ?? BuiltIns.other;
      return this.mark(isWrite ? Attribute.built_ins_written : Attribute.built_ins_read, member);
    }
    this.addSlots(instr, path ? pathRange(path) : accessRange(instr), SLOT_MASKS[kind]);
  }

  private addSlots(instr: Instr, { first, count, isIndirect }: SlotRange, masks: readonly Attribute[]): void {
    if (first + count > MAX_SLOTS) {
      const message = `location ${first + count - 1} is past the limit of ${MAX_SLOTS} inputs or outputs`;
      throw new CompileError("limit", message, instr.position);
    }
    const [whole, packed, indirect] = masks;
    for (let location = first; location < first + count; location++) {
      if (instr.get(Attribute.half_slot)) this.mark(packed, 1 << (location >> 1));
      else this.mark(whole, 1 << location);
      if (isIndirect) this.mark(indirect, 1 << location);
    }
  }
}

function usesHandle(instr: Instr): boolean {
  const { imageForm, resourceClass } = instr.info;
  if (resourceClass !== "texture") return imageForm === "bindless";
  return [instr.source("texture"), instr.source("sampler")].some(
    (source) => source && source.info.kind !== "deref",
  );
}
