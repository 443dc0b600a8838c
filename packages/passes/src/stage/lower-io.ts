/**
 * Replaces loads, stores, copies and interpolation of input and output variables with accesses to numbered
 * locations. The variables stay, as the record of the interface.
 */
import {
  Attribute,
  Builder,
  CompileError,
  DataType,
  derefMode,
  Family,
  Interpolation,
  list,
  Mode,
  Op,
  opInfo,
  OpSet,
  Sampling,
  twinOf,
  walkOps,
} from "@wavesmith/ir";
import type { Instr, NumericType, Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { select } from "../frame/structure.ts";
import { expandCopies } from "../lower/explicit-io/copies.ts";
import { addScaled, removeUnusedPath } from "../memory/accesses.ts";
import {
  IO_MODES,
  loweredAccesses,
  renumberBases,
  slotPath,
  variableSlots,
  type SlotPath,
} from "./io-slots.ts";

export interface IoOptions {
  readonly modes: Mode;
}

export const LOWER_IO = definePass<IoOptions>({
  name: "lower-io",
  doc: "Replaces accesses to input and output variables with load_input, store_output and their kin.",
  options: { modes: { kind: "flags", members: Mode, default: IO_MODES, doc: "Inputs, outputs or both." } },
  run: lowerIo,
});

const INTERPOLATIONS: ReadonlyMap<Op, Op> = new Map([
  [Op.interpolate_at_centroid, Op.load_input],
  [Op.interpolate_at_sample, Op.load_input_at_sample],
  [Op.interpolate_at_offset, Op.load_input_at_offset],
]);

const LOWERED_OPS = OpSet.of(Op.load_deref, Op.store_deref, ...INTERPOLATIONS.keys());

const DATA_TYPES = { bool: DataType.uint, uint: DataType.uint, int: DataType.int, float: DataType.float };

const LAST_VERTEX = 2;

export function lowerIo(shader: Shader, options: IoOptions): boolean {
  const modes = options.modes & IO_MODES;
  if (!shader.variables.some((variable) => variable.mode & modes)) return false;
  const builder = new Builder(shader);
  let changed = expandCopies(shader, modes);
  walkOps(shader.body, LOWERED_OPS, (access) => {
    const isStore = access.op === Op.store_deref;
    const deref = access.sources[isStore ? 1 : 0];
    const path = derefMode(deref) & modes ? slotPath(deref) : undefined;
    if (path?.type.kind !== "numeric") return;

    builder.moveBefore(access);
    if (isStore) lowerStore(builder, access, path);
    else access.replaceUsesWith(lowerLoad(builder, access, path));
    access.remove();
    removeUnusedPath(deref);
    changed = true;
  });
  if (changed) renumberBases(loweredAccesses(shader));
  return changed;
}

function lowerLoad(builder: Builder, load: Instr, path: SlotPath): Instr {
  const { component, vertex } = path;
  const { bits, components } = path.type as NumericType;
  if (vertex && !vertex.isConstant) {
    const fromVertex = (i: number): Instr => lowerLoad(builder, load, { ...path, vertex: builder.int(i) });
    let value = fromVertex(0);
    for (let i = 1; i <= LAST_VERTEX; i++)
      value = select(builder, isIndex(builder, vertex, i), fromVertex(i), value);
    return value;
  }
  if (isOutOfRange(path)) return builder.undef(bits, load.components);
  if (!component || component.isConstant) return buildAccess(builder, load, path, component?.low ?? 0);
  return builder
    .split(buildAccess(builder, load, path, 0, components))
    .reduce((others, part, i) => builder.bcsel(isIndex(builder, component, i), part, others));
}

function lowerStore(builder: Builder, store: Instr, path: SlotPath): void {
  const { component } = path;
  if (isOutOfRange(path)) return;
  if (!component || component.isConstant) {
    buildAccess(builder, store, path, component?.low ?? 0);
    return;
  }
  for (let i = 0; i < (path.type as NumericType).components; i++) {
    const chosen = builder.beginIf(isIndex(builder, component, i));
    buildAccess(builder, store, path, i);
    builder.end(chosen);
  }
}

function isOutOfRange({ isInRange, component, vertex, type }: SlotPath): boolean {
  if (vertex && vertex.low > LAST_VERTEX) return true;
  return !isInRange || (!!component?.isConstant && component.low >= (type as NumericType).components);
}

function isIndex(builder: Builder, index: Instr, value: number): Instr {
  return builder.ieq(index, builder.int(value, index.bits));
}

/** The lowered twin of a load or a store, starting at a component of the vector that the path names. */
function buildAccess(
  builder: Builder,
  access: Instr,
  path: SlotPath,
  firstComponent: number,
  components = access.components,
): Instr {
  const { variable, computed } = path;
  const { base, bits } = path.type as NumericType;
  const word = variable.get(Attribute.component) + firstComponent * (bits === 64 ? 2 : 1);
  const constant = path.offset + (word >> 2);
  const isInOffset = computed.length > 0 || variable.get(Attribute.built_in);

  let offset: Instr | undefined;
  for (const { index, stride } of computed) offset = addScaled(builder, offset, index, stride);
  const added = builder.int(isInOffset ? constant : 0);
  offset = offset ? builder.iadd(offset, added) : added;

  const op = loweredOp(access, path);
  const { convergent } = opInfo(op);
  const sources = access.info.writes ? list(access.sources[0], offset) : list(offset);
  if (convergent) sources.push(access.sources[1]);
  const lowered = builder.insert(op, access.bits, components, sources, access.attributesFor(op));
  for (const attribute of variable.attributes.keys()) {
    if (lowered.has(attribute)) lowered.set(attribute, variable.get(attribute));
  }
  lowered.set(Attribute.slot, lowered.get(Attribute.slot) + (isInOffset ? 0 : constant));
  lowered.set(Attribute.slot_count, computed.length > 0 ? variableSlots(variable) : 0);
  lowered.set(Attribute.component, word & 3);
  lowered.set(Attribute.data_type, DATA_TYPES[base]);
  if (path.vertex) lowered.set(Attribute.vertex, path.vertex.low);
  if (convergent) lowered.set(Attribute.sampling, Sampling.center);
  if (access.op === Op.interpolate_at_centroid) lowered.set(Attribute.sampling, Sampling.centroid);
  return lowered;
}

function loweredOp(access: Instr, { variable, vertex }: SlotPath): Op {
  if (vertex && !access.info.writes) return Op.load_vertex_input;
  const interpolation = INTERPOLATIONS.get(access.op);
  if (interpolation !== undefined) {
    return variable.get(Attribute.interpolation) === Interpolation.flat ? Op.load_input : interpolation;
  }
  const op = twinOf(access.op, variable.mode === Mode.input ? Family.input : Family.output);
  if (op === undefined)
    throw new CompileError("invalid", `the input ${variable.name} is written`, access.position);
  return op;
}
