/** Recomputes the summary in a shader's attributes (defs/ir/intrinsics/summary.yaml). No instruction changes. */
import {
  Attribute,
  BuiltInOutput,
  BuiltIns,
  derefMode,
  Dim,
  EXTERNAL_MODES,
  flatLength,
  Mode,
  Op,
  OpSet,
  Scope,
  Stage,
  SystemValues,
  Widths,
  withoutArrays,
} from "@wavesmith/ir";
import type { Block, InfoFlag, Instr, Shader, ValueInfo, Variable } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { modesRead, modesWritten } from "../memory/accesses.ts";
import {
  accessRange,
  IO_MODES,
  MAX_SLOTS,
  pathRange,
  slotPath,
  tooManySlots,
  type SlotRange,
} from "./io-slots.ts";

export const GATHER_INFO = definePass({
  name: "gather-info",
  doc: "Records what the shader reads, writes and uses in its attributes, replacing any earlier summary.",
  run: gatherInfo,
});

const MESH_GROUPS = [Attribute.mesh_groups_x, Attribute.mesh_groups_y, Attribute.mesh_groups_z] as const;

/** The attributes that record one kind of access to the interface. */
interface SlotMasks {
  readonly whole: Attribute;
  readonly packed: Attribute;
  readonly indirect: Attribute;
}

const INPUT_READ: SlotMasks = {
  whole: Attribute.inputs_read,
  packed: Attribute.inputs_read_16bit,
  indirect: Attribute.inputs_indirect,
};
const OUTPUT_READ: SlotMasks = {
  whole: Attribute.outputs_read,
  packed: Attribute.outputs_read_16bit,
  indirect: Attribute.outputs_indirect,
};
const OUTPUT_WRITTEN: SlotMasks = {
  whole: Attribute.outputs_written,
  packed: Attribute.outputs_written_16bit,
  indirect: Attribute.outputs_indirect,
};

const IN_ANY_STAGE = new Map<InfoFlag, Attribute>([
  ["gather", Attribute.uses_gather],
  ["query", Attribute.uses_resource_query],
]);
const IN_FRAGMENT_STAGE = new Map<InfoFlag, Attribute>([
  ...IN_ANY_STAGE,
  ["kill", Attribute.uses_discard],
  ["demote", Attribute.uses_demote],
  ["quad", Attribute.needs_quad_helpers],
  ["subgroup", Attribute.needs_all_helpers],
]);

const SUMMARY: readonly Attribute[] = [
  ...[INPUT_READ, OUTPUT_READ, OUTPUT_WRITTEN].flatMap(({ whole, packed, indirect }) => [
    whole,
    packed,
    indirect,
  ]),
  ...IN_FRAGMENT_STAGE.values(),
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
];

const EMPTY_SUMMARY = Array.from({ length: Math.max(...SUMMARY) + 1 }, () => 0);

function gatherInfo(shader: Shader): boolean {
  const summary = new Summary(shader.stage);
  for (const variable of shader.variables) summary.addVariable(variable);
  summary.addBlock(shader.body);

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
  private readonly values = EMPTY_SUMMARY.slice();
  private readonly isFragment: boolean;
  private readonly countedAt32 = new OpSet();
  private hasLaunch = false;

  constructor(stage: Stage) {
    this.isFragment = stage === Stage.fragment;
  }

  get(attribute: Attribute): number {
    return this.values[attribute] >>> 0;
  }

  addVariable(variable: Variable): void {
    const { kind } = withoutArrays(variable.type);
    if (kind !== "image" && kind !== "texture" && kind !== "combined") return;
    const count = flatLength(variable.type);
    if (count === undefined || variable.get(Attribute.bindless)) this.mark(Attribute.uses_bindless);
    else this.values[kind === "image" ? Attribute.image_count : Attribute.texture_count] += count;
  }

  addBlock(block: Block): void {
    for (let instr = block.first; instr; instr = instr.next) {
      const { info, bodies } = instr;
      if (info.kind === "alu") this.addWidths(instr);
      else if (info.kind === "intrinsic") this.addIntrinsic(instr);
      else for (let i = 0; i < bodies.length; i++) this.addBlock(bodies[i]);
    }
  }

  private addWidths(instr: Instr): void {
    const { info, sources } = instr;
    // An op's types follow from its shared width, and most ops come many times at one width.
    const { bits } = sources[info.widthSource];
    if (bits === 32 && this.countedAt32.has(instr.op)) return;
    if (bits === 32) this.countedAt32.add(instr.op);
    this.addWidth(info.result!, instr);
    for (let i = 0; i < sources.length; i++) this.addWidth(info.sources[i], sources[i]);
  }

  private addIntrinsic(instr: Instr): void {
    const { info } = instr;
    for (const flag of info.info) this.addFlag(flag, instr);
    if (usesHandle(instr)) this.mark(Attribute.uses_bindless);

    const read = modesRead(instr);
    const written = modesWritten(instr);
    if (written & EXTERNAL_MODES) this.mark(Attribute.writes_memory);
    if (read & IO_MODES)
      this.addInterfaceAccess(instr, read & Mode.input ? INPUT_READ : OUTPUT_READ, info.derefsRead);
    if (written & Mode.output) this.addInterfaceAccess(instr, OUTPUT_WRITTEN, info.derefsWritten);
    // Interpolation names an input without counting as a read of memory.
    if (!read && startsWithInputDeref(instr)) this.addInterfaceAccess(instr, INPUT_READ, [0]);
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
    const attribute = (this.isFragment ? IN_FRAGMENT_STAGE : IN_ANY_STAGE).get(flag);
    if (attribute !== undefined) this.mark(attribute);
    else if (flag === "launch") this.addLaunch(instr.sources[0]);
    else if (flag === "system_value") this.mark(Attribute.system_values, systemValueOf(instr));
    else if (flag === "barrier") {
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

  private addInterfaceAccess(instr: Instr, masks: SlotMasks, derefs: readonly number[]): void {
    const isWrite = masks === OUTPUT_WRITTEN;
    const path = derefs.length === 0 ? undefined : slotPath(instr.sources[derefs[0]]);
    if (!path && instr.info.offsetSource === undefined) return;
    const described = path?.variable ?? instr;

    if (this.isFragment && described.get(isWrite ? Attribute.blend_index : Attribute.framebuffer_fetch)) {
      this.mark(isWrite ? Attribute.uses_dual_source : Attribute.uses_framebuffer_fetch);
    }
    const builtIn = described.get(Attribute.built_in);
    if (builtIn !== BuiltInOutput.none) {
      const member = BuiltIns[BuiltInOutput[builtIn] as keyof typeof BuiltIns] ?? BuiltIns.other;
      return this.mark(isWrite ? Attribute.built_ins_written : Attribute.built_ins_read, member);
    }
    this.addSlots(instr, path ? pathRange(path) : accessRange(instr), masks);
  }

  private addSlots(instr: Instr, { first, count, isIndirect }: SlotRange, masks: SlotMasks): void {
    if (first + count > MAX_SLOTS) throw tooManySlots(first + count - 1, instr);
    const { whole, packed, indirect } = masks;
    for (let location = first; location < first + count; location++) {
      if (instr.get(Attribute.half_slot)) this.mark(packed, 1 << (location >> 1));
      else this.mark(whole, 1 << location);
      if (isIndirect) this.mark(indirect, 1 << location);
    }
  }
}

/** By op, once it has been met. */
const systemValues = new Map<Op, SystemValues>();

function systemValueOf({ op, info }: Instr): SystemValues {
  let member = systemValues.get(op);
  if (member === undefined) {
    const name = info.name.replace(/^(load|is)_/, "") as keyof typeof SystemValues;
    systemValues.set(op, (member = SystemValues[name] ?? SystemValues.other));
  }
  return member;
}

function startsWithInputDeref({ info, sources }: Instr): boolean {
  return sources.length > 0 && info.sources[0].isDeref && derefMode(sources[0]) === Mode.input;
}

function usesHandle(instr: Instr): boolean {
  const { imageForm, resourceClass } = instr.info;
  if (resourceClass !== "texture") return imageForm === "bindless";
  return isHandle(instr.source("texture")) || isHandle(instr.source("sampler"));
}

function isHandle(source: Instr | undefined): boolean {
  return source !== undefined && source.info.kind !== "deref";
}
