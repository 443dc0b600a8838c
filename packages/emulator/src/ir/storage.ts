/** Where variables lie in the memory of a lane or a workgroup. */
import {
  accessedModes,
  alignUp,
  Attribute,
  memberOffset,
  Mode,
  Op,
  sizeOf,
  Stage,
  strideOf,
  walk,
  type NumericType,
  type Shader,
  type Type,
  type Variable,
} from "@wavesmith/ir";
import { EmulatorError } from "../core/error.ts";

export interface Extent {
  readonly start: number;
  readonly size: number;
}

/** A scalar within a larger type. */
export interface Scalar {
  readonly offset: number;
  /** The scalar or vector that it is part of. */
  readonly type: NumericType;
  readonly component: number;
}

/** What explicit accesses may use of a space whose size the shader does not state. */
const UNSTATED_SIZE = 4096;
/** Keeps the lanes and workgroups that are resident at once within reason. */
const LARGEST_PRIVATE = 2 ** 18;
const LARGEST_SHARED = 2 ** 20;

/** Explicit offsets address the start of each space; shared and private variables follow. */
export class Storage {
  readonly explicitShared: Extent;
  readonly scratch: Extent;
  readonly payloadSize: number;
  readonly zeroedShared: Extent[] = [];
  sharedSize: number;
  privateSize: number;
  private readonly stage: Stage;
  private readonly extents = new Map<Variable, Extent>();

  constructor(shader: Shader) {
    this.stage = shader.stage;
    // A block that is never named may still give its zeros to those that it overlays.
    const used = new Set(shader.variables.filter((variable) => variable.get(Attribute.zero_initialised)));
    let explicitModes = Mode.none;
    walk(shader.body, (instr) => {
      if (instr.op === Op.deref_var) used.add(instr.variable!);
      else if (instr.op === Op.deref_cast) explicitModes |= instr.get(Attribute.mode);
      else if (!instr.info.spaceFromDeref) explicitModes |= accessedModes(instr);
    });
    const explicitSize = (attribute: Attribute, mode: Mode): number =>
      shader.attributes.get(attribute) ?? (explicitModes & mode ? UNSTATED_SIZE : 0);
    const largest = (variables: Variable[]): number =>
      Math.max(0, ...variables.map(({ type }) => sizeOf(type)));

    this.explicitShared = { start: 0, size: explicitSize(Attribute.shared_size, Mode.shared) };
    this.scratch = { start: 0, size: explicitSize(Attribute.scratch_size, Mode.private) };
    this.payloadSize = Math.max(
      explicitSize(Attribute.task_payload_size, Mode.task_payload),
      largest(shader.variables.filter(({ mode }) => mode === Mode.task_payload)),
    );
    const overlayStart = alignUp(this.explicitShared.size, 8);
    this.sharedSize = overlayStart + largest([...used].filter((variable) => variable.get(Attribute.aliased)));
    this.privateSize = this.scratch.size;
    for (const variable of used) this.place(variable, overlayStart);

    checkSize("private memory for each lane", this.privateSize, LARGEST_PRIVATE);
    checkSize("shared memory", this.sharedSize, LARGEST_SHARED);
    checkSize("task payload", this.payloadSize, LARGEST_SHARED);
  }

  /** Undefined for a variable that the shader never uses, or that is in neither space. */
  extentOf(variable: Variable): Extent | undefined {
    return this.extents.get(variable);
  }

  /** A task shader's outputs belong to its workgroup. */
  isShared({ mode }: Variable): boolean {
    return mode === Mode.shared || (mode === Mode.output && this.stage === Stage.task);
  }

  private place(variable: Variable, overlayStart: number): void {
    const size = sizeOf(variable.type);
    if (this.isShared(variable)) {
      const start = variable.get(Attribute.aliased) ? overlayStart : alignUp(this.sharedSize, 8);
      this.sharedSize = Math.max(this.sharedSize, start + size);
      this.extents.set(variable, { start, size });
      const startsAtZero = variable.mode === Mode.output || variable.get(Attribute.zero_initialised);
      if (startsAtZero) this.zeroedShared.push({ start, size });
    } else if (variable.mode & (Mode.private | Mode.input | Mode.output)) {
      this.extents.set(variable, { start: this.privateSize, size });
      this.privateSize += size;
    }
  }
}

function checkSize(what: string, size: number, limit: number): void {
  if (size > limit) throw new EmulatorError("limit", `${size} bytes of ${what} pass the limit of ${limit}`);
}

/** Every scalar of a type, in order. A runtime-sized array is taken to have `longest` elements, and none to have more. */
export function scalarsOf(type: Type, longest?: number): Scalar[] {
  const scalars: Scalar[] = [];
  const visit = (part: Type, offset: number): void => {
    if (part.kind === "numeric") {
      for (let component = 0; component < part.components; component++) {
        scalars.push({ offset: offset + component * strideOf(part), type: part, component });
      }
    } else if (part.kind === "array") {
      const length = Math.min(part.length ?? longest ?? 0, longest ?? Infinity);
      for (let index = 0; index < length; index++) visit(part.element, offset + index * strideOf(part));
    } else if (part.kind === "struct") {
      part.members.forEach((member, index) => visit(member.type, offset + memberOffset(part, index)));
    }
  };
  visit(type, 0);
  return scalars;
}
