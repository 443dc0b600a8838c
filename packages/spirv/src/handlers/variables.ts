import { Access, Attribute, ImageFormat, Mode, Stage, type Instr, type Type } from "@wavesmith/ir";
import { invalid, unsupported } from "../errors.ts";
import { SpvDecoration, SpvStorageClass, STORAGE_CLASS } from "../generated/enumerants.ts";
import { SpvOp } from "../generated/instructions.ts";
import { declareInterface } from "../interface.ts";
import { storeValue } from "../large-values.ts";
import { mapList } from "../lists.ts";
import { bufferLayout, explicitLayout, freeLayout } from "../module/layout.ts";
import { Kind, MAX_SSA_SCALARS, UNSIZED, type SpirvType } from "../module/types.ts";
import type { Reader } from "../reader.ts";
import {
  checkShape,
  Deferred,
  DESCRIPTOR_MODES,
  LocalPointer,
  MemoryPointer,
  type Pointer,
} from "../values.ts";

/** It joins the shader when it is first used, so that an entry point has only its own. */
class GlobalVariable extends Deferred {
  private readonly reader: Reader;
  private readonly id: number;

  constructor(reader: Reader, id: number) {
    super();
    this.reader = reader;
    this.id = id;
  }

  make(): Pointer {
    const { reader: r, id } = this;
    const { storage, pointee } = r.values.typeOf(id);
    if (storage === SpvStorageClass.Input || storage === SpvStorageClass.Output) {
      return declareInterface(r, id, pointee);
    }
    if (storage !== SpvStorageClass.Private || !staysInSsa(r, id, pointee)) return declareInMemory(r, id);
    const initialiser = initialiserOf(r, id);
    const initial: Instr[] = initialiser ? r.values.numbers(initialiser) : [];
    if (initialiser) checkShape(initial, pointee);
    const slots = mapList(pointee.widths, (bits, position) => r.ssa.newGlobalSlot(bits, initial[position]));
    return new LocalPointer(slots, 0, pointee, undefined);
  }
}

export function variable(r: Reader): void {
  const { resultId: id } = r;
  const { storage, pointee } = r.resultType;
  const isGlobal = r.at < r.module.functionsStart;
  const hasAddress = storage === SpvStorageClass.PhysicalStorageBuffer || storage === SpvStorageClass.Image;
  if (isGlobal === (storage === SpvStorageClass.Function) || hasAddress) {
    throw invalid(`a variable here cannot have the storage class ${STORAGE_CLASS.name(storage)}`);
  }
  if (!isGlobal) {
    const pointer = staysInSsa(r, id, pointee) ? r.newLocal(pointee) : declareInMemory(r, id);
    r.define(pointer);
    if (r.operandCount > 1) storeValue(r, pointer, r.word(1));
    return;
  }
  if (r.operandCount > 1) {
    const initialiser = r.module.definitionOf(r.word(1));
    if (initialiser >= r.at || r.module.opcodeAt(initialiser) === SpvOp.Variable) {
      throw invalid("the initialiser is not a constant");
    }
    r.initialised.push(id);
  }
  if (storage === SpvStorageClass.Private) r.functions.addRoot(id);
  if (storage === SpvStorageClass.Output && isInvariant(r, pointee)) r.invariantOutputs.push(id);
  r.define(new GlobalVariable(r, id));
}

/** Stores the initialisers of the entry point's outputs, and of the private variables that are in memory. */
export function declareInitialised(r: Reader, listed: ReadonlySet<number>): void {
  for (const id of r.initialised) {
    const { storage, pointee } = r.values.typeOf(id);
    const isPrivateMemory = storage === SpvStorageClass.Private && !staysInSsa(r, id, pointee);
    if (isPrivateMemory || (storage === SpvStorageClass.Output && listed.has(id))) {
      storeValue(r, r.values.get(id) as Pointer, initialiserOf(r, id));
    } else if (storage === SpvStorageClass.Workgroup && listed.has(id)) {
      // Even unused, it clears the blocks that it overlays.
      r.values.get(id);
    }
  }
}

function isInvariant(r: Reader, type: SpirvType): boolean {
  for (let i = 0; i < type.members.length; i++)
    if (type.decorationsOf(i).has(SpvDecoration.Invariant)) return true;
  return r.isDecorated(SpvDecoration.Invariant);
}

/** An id, or 0. */
function initialiserOf({ module }: Reader, id: number): number {
  const at = module.definitionOf(id);
  return at + 4 < module.endOf(at) ? module.words[at + 4] : 0;
}

function staysInSsa(r: Reader, id: number, type: SpirvType): boolean {
  if (type.size === UNSIZED)
    throw unsupported("a local variable that holds a logical pointer, an image or a sampler");
  return type.size <= MAX_SSA_SCALARS && !r.functions.isDynamicallyIndexed(id);
}

function declareInMemory(r: Reader, id: number): MemoryPointer {
  const { module } = r;
  const { storage, pointee: type } = r.values.typeOf(id);
  const inner = type.withoutArrays;
  const decorations = module.decorations(id);
  const mode = modeOf(storage, inner);
  const { stage } = r.shader;
  if (mode === Mode.shared && (stage === Stage.vertex || stage === Stage.fragment))
    throw invalid(`a ${Stage[stage]} shader has no Workgroup memory`);
  const isOverlay = mode === Mode.shared && inner.decorations.has(SpvDecoration.Block);
  const name = module.nameOf(id) || module.nameOf(inner.id) || `${Mode[mode]}${id}`;
  const variable = r.shader.addVariable(name, mode, isOverlay ? explicitLayout(type) : layoutIn(mode, type));

  if (mode & DESCRIPTOR_MODES) {
    variable.set(Attribute.set, decorations.get(SpvDecoration.DescriptorSet) ?? 0);
    variable.set(Attribute.binding, decorations.get(SpvDecoration.Binding) ?? 0);
  }
  if (inner.image.format !== ImageFormat.unknown) variable.set(Attribute.format, inner.image.format);
  const attachment = decorations.get(SpvDecoration.InputAttachmentIndex);
  if (attachment !== undefined) variable.set(Attribute.input_attachment_index, attachment);
  if (decorations.has(SpvDecoration.RelaxedPrecision)) variable.set(Attribute.mediump, true);
  if (isOverlay) variable.set(Attribute.aliased, true);
  if (mode === Mode.shared && initialiserOf(r, id) !== 0) variable.set(Attribute.zero_initialised, true);
  const access = decorations.access | accessOfAllMembers(inner);
  if (access !== Access.none) variable.set(Attribute.access, access);
  return new MemoryPointer(mode, type, variable.type, access, variable, undefined);
}

function modeOf(storage: SpvStorageClass, inner: SpirvType): Mode {
  const mode = STORAGE_CLASS.get(storage);
  if ((mode === Mode.uniform) !== inner.isHandle) {
    throw invalid("images and samplers, and nothing else, must be in UniformConstant storage");
  }
  if (mode === Mode.ubo && inner.decorations.has(SpvDecoration.BufferBlock)) return Mode.ssbo;
  return inner.kind === Kind.image && inner.image.isStorage ? Mode.image : mode;
}

function layoutIn(mode: Mode, type: SpirvType): Type {
  if (mode === Mode.ubo || mode === Mode.ssbo) return bufferLayout(type);
  return mode === Mode.push_constant ? explicitLayout(type) : freeLayout(type);
}

function accessOfAllMembers(type: SpirvType): Access {
  let { access } = type.decorationsOf(0);
  for (let i = 1; i < type.members.length; i++) access &= type.decorationsOf(i).access;
  return access;
}
