/** Turns the steps of a deref path into descriptor elements and byte offsets. */
import {
  Access,
  Attribute,
  CompileError,
  elementType,
  holdsDescriptors,
  memberOffset,
  Mode,
  Op,
  strideOf,
  type ArrayType,
  type Builder,
  type Instr,
  type NumericType,
  type StructType,
  type Type,
  type Variable,
} from "@wavesmith/ir";
import { DESCRIPTOR_MODES } from "../../memory/accesses.ts";

/** The widest alignment that any access can use. */
export const MAX_ALIGNMENT = 16;

/** A buffer may be bound at any whole word. */
const BUFFER_ALIGNMENT = 4;

/** Where a deref points: at `dynamic + constant` bytes into its space, or into one descriptor's buffer. */
export class Place {
  /** The descriptor's position in its variable. Undefined stands for 0. */
  element: Instr | undefined = undefined;
  dynamic: Instr | undefined = undefined;
  constant = 0;
  /** A power of two that divides everything in the address but `constant`. */
  multiple = MAX_ALIGNMENT;
  choosesDescriptor = false;
  /** The latest load of all that the place holds, if that is constant. */
  loaded: Instr | undefined = undefined;
  readonly mode: Mode;
  readonly variable: Variable | undefined;
  type: Type;

  constructor(mode: Mode, variable: Variable | undefined, type: Type) {
    this.mode = mode;
    this.variable = variable;
    this.type = type;
  }

  get access(): Access {
    return this.variable?.get(Attribute.access) ?? Access.none;
  }

  /** The place that holds a value of `type`, some bytes further on. */
  advanced(type: Type, bytes: number): Place {
    const place = new Place(this.mode, this.variable, type);
    place.element = this.element;
    place.dynamic = this.dynamic;
    place.constant = this.constant + bytes;
    place.multiple = this.multiple;
    return place;
  }
}

/** The greatest power of two that divides `offset`, up to `limit`. */
export function alignmentWithin(limit: number, offset: number): number {
  const bits = limit | offset;
  return (bits & -bits) >>> 0;
}

export function placeOfVariable(variable: Variable, offset: number): Place {
  const place = new Place(variable.mode, variable, variable.type);
  place.constant = offset;
  if (variable.mode & DESCRIPTOR_MODES) {
    place.choosesDescriptor = holdsDescriptors(variable.type);
    place.multiple = BUFFER_ALIGNMENT;
  }
  return place;
}

export function placeOfCast(cast: Instr): Place {
  const mode = cast.get(Attribute.mode);
  if (mode !== Mode.global) {
    throw new CompileError("unsupported", `a pointer cast into ${Mode[mode]} memory`, cast.position);
  }
  const place = new Place(mode, undefined, cast.type!);
  place.dynamic = cast.sources[0];
  place.multiple = 1;
  return place;
}

/** Follows a deref_struct or a deref_array from its parent's place, building any arithmetic at the cursor. */
export function placeOfStep(b: Builder, parent: Place, step: Instr): Place {
  if (step.op === Op.deref_struct) {
    const struct = parent.type as StructType;
    const member = step.get(Attribute.member);
    return parent.advanced(struct.members[member].type, memberOffset(struct, member));
  }
  const index = step.sources[1];
  return parent.choosesDescriptor ? chooseDescriptor(b, parent, index) : chooseElement(b, parent, index);
}

function chooseDescriptor(b: Builder, parent: Place, index: Instr): Place {
  const { element, length } = parent.type as ArrayType;
  const place = parent.advanced(element, 0);
  const position = b.convert(index, "int", "int", 32);
  place.element = parent.element ? b.iadd(b.imul(parent.element, b.int(length!)), position) : position;
  place.choosesDescriptor = holdsDescriptors(element);
  return place;
}

function chooseElement(b: Builder, parent: Place, index: Instr): Place {
  const type = elementType(parent.type)!;
  const stride = strideOf(parent.type as ArrayType | NumericType);
  if (index.isConstant && Math.abs(index.signedValue) < 2 ** 31 / Math.max(stride, 1)) {
    return parent.advanced(type, index.signedValue * stride);
  }
  const bits = parent.mode === Mode.global ? 64 : 32;
  const position = b.convert(index, "int", "int", bits);
  const bytes = stride === 1 ? position : b.amul(position, b.int(stride, bits));
  return displaced(b, parent, type, bytes, stride);
}

/** The place that holds a value of `type`, a run-time multiple of `stride` bytes further on. */
export function displaced(b: Builder, parent: Place, type: Type, bytes: Instr, stride: number): Place {
  const place = parent.advanced(type, 0);
  place.dynamic = parent.dynamic ? b.iadd(parent.dynamic, bytes) : bytes;
  place.multiple = alignmentWithin(parent.multiple, stride);
  return place;
}

export function handleOf(b: Builder, place: Place): Instr {
  return b.resourceIndex(place.variable!, place.element ?? b.int(0));
}
