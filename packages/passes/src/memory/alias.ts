/** The alias analysis of the store passes: which derefs name the same memory, and which may overlap. */
import { Access, Attribute, elementType, Mode, Op } from "@wavesmith/ir";
import type { Instr, StructType, Type, Variable } from "@wavesmith/ir";
import { BUFFER_MODES, descriptorShape } from "./accesses.ts";

/** A member's position or a constant index; or the value of any other index. */
type Step = number | Instr;

/** The memory that a path names. Paths with the same root and the same steps share one Location. */
export class Location {
  readonly type: Type;
  readonly mode: Mode;
  /** Undefined behind a cast. */
  readonly variable: Variable | undefined;
  /** The flags of the variable. */
  readonly access: Access;
  readonly parent: Location | undefined;
  readonly root: Location;
  readonly step: Step;
  readonly depth: number;
  /** How many steps from the root choose a descriptor. */
  readonly descriptorDepth: number;
  private children: Map<Step, Location> | undefined;

  constructor(type: Type, mode: Mode, variable: Variable | undefined, parent?: Location, step: Step = 0) {
    this.type = type;
    this.mode = mode;
    this.variable = variable;
    this.access = parent?.access ?? variable?.get(Attribute.access) ?? Access.none;
    this.parent = parent;
    this.root = parent?.root ?? this;
    this.step = step;
    this.depth = parent ? parent.depth + 1 : 0;
    this.descriptorDepth = parent?.descriptorDepth ?? (variable ? descriptorShape(variable).depth : 0);
    this.children = undefined;
  }

  /** The vector of which this is a component with a constant index; or else this location. */
  get whole(): Location {
    return this.parent?.type.kind === "numeric" && typeof this.step === "number" ? this.parent : this;
  }

  /** Where this starts within `whole`. */
  get firstComponent(): number {
    return this.whole === this ? 0 : (this.step as number);
  }

  /** The components of a scalar or a vector; 0 for any other type. */
  get components(): number {
    return this.type.kind === "numeric" ? this.type.components : 0;
  }

  /** Whether this is a constant component that its vector does not have. */
  get isOutOfRange(): boolean {
    const { whole, firstComponent } = this;
    return whole !== this && (firstComponent < 0 || firstComponent >= whole.components);
  }

  child(step: Step): Location {
    this.children ??= new Map();
    let child = this.children.get(step);
    if (!child) {
      const type = elementType(this.type) ?? (this.type as StructType).members[step as number].type;
      child = new Location(type, this.mode, this.variable, this, step);
      this.children.set(step, child);
    }
    return child;
  }

  /** Whether `inner` is this location or a part of it. */
  contains(inner: Location): boolean {
    return inner.root === this.root && ancestorAt(inner, this.depth) === this;
  }
}

/** Hands out the Locations of one shader. */
export class Locations {
  private readonly roots = new Map<Variable | Instr, Location>();

  /** What an instruction may touch through one of its derefs. A count of bytes can run on past the path's end. */
  touchedBy(instr: Instr, position: number): Location {
    const location = this.of(instr.sources[position]);
    return instr.source("byte_count") ? location.root : location;
  }

  of(deref: Instr): Location {
    if (deref.op === Op.deref_struct) return this.of(deref.sources[0]).child(deref.attributes[0]);
    if (deref.op === Op.deref_array) {
      const index = deref.sources[1];
      return this.of(deref.sources[0]).child(index.isConstant ? index.signedValue : index);
    }
    const { variable } = deref;
    let root = this.roots.get(variable ?? deref);
    if (!root) {
      root = new Location(
        variable?.type ?? deref.type!,
        variable?.mode ?? deref.get(Attribute.mode),
        variable,
      );
      this.roots.set(variable ?? deref, root);
    }
    return root;
  }
}

/** The modes that may hold the same bytes as these. */
export function aliasingModes(modes: Mode): Mode {
  return modes & BUFFER_MODES ? modes | BUFFER_MODES : modes;
}

export function mayAlias(left: Location, right: Location): boolean {
  if (left.root !== right.root) return rootsMayAlias(left, right);
  // Two descriptors of one array may be bound to the same buffer, at any offsets.
  if (left.descriptorDepth > 0 && left.mode === Mode.ssbo && !(left.access & Access.restrict)) {
    if (ancestorAt(left, left.descriptorDepth) !== ancestorAt(right, left.descriptorDepth)) return true;
  }
  let one = ancestorAt(left, right.depth);
  let other = ancestorAt(right, left.depth);
  for (; one !== other; one = one.parent!, other = other.parent!) {
    if (typeof one.step === "number" && typeof other.step === "number" && one.step !== other.step)
      return false;
  }
  return true;
}

function rootsMayAlias(left: Location, right: Location): boolean {
  if (!(aliasingModes(left.mode) & right.mode)) return false;
  if (!left.variable || !right.variable || left.mode !== right.mode) return true;
  if (left.mode === Mode.ssbo) return !((left.access | right.access) & Access.restrict);
  return (
    left.mode === Mode.shared && left.variable.get(Attribute.aliased) && right.variable.get(Attribute.aliased)
  );
}

function ancestorAt(location: Location, depth: number): Location {
  while (location.depth > depth) location = location.parent!;
  return location;
}
