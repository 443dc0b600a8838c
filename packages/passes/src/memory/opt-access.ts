/**
 * Finds the buffers and images that a shader never writes, or never reads, and says so on their variables and
 * accesses. A load from memory that nothing writes may then be merged, moved, and served by the scalar cache.
 */
import { Access, Attribute, derefMode, Dim, Mode, Op, OpSet, walkOps, withoutArrays } from "@wavesmith/ir";
import type { Instr, Shader, Variable } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { accessFlags, BUFFER_MODES, resourceVariable } from "./accesses.ts";

export interface AccessOptions {
  readonly isVulkan: boolean;
}

export const OPT_ACCESS = definePass<AccessOptions>({
  name: "opt-access",
  doc: "Infers which buffers and images are only read or only written, and lets read-only loads be reordered.",
  options: {
    isVulkan: { kind: "boolean", default: true, doc: "Whether an image may share memory with a buffer." },
  },
  run: optAccess,
});

const INFERRED_MODES = BUFFER_MODES | Mode.image;
/** What holds for memory that nothing touches. Each read or write refutes one half. */
const UNTOUCHED = Access.non_readable | Access.non_writeable;

const EXPLICIT_ACCESSES = OpSet.where(({ space }) => (space & INFERRED_MODES) !== 0);
const ACCESSES = OpSet.where(({ reads, writes }) => reads || writes);

/** One end of an access: a copy has two. */
interface Target {
  readonly mode: Mode;
  readonly variable: Variable | undefined;
  readonly isBuffer: boolean;
}

/** The flags that the shader's accesses refute, for each class of memory and each variable. */
class Usage {
  private buffers = Access.none;
  private images = Access.none;
  private untracedBuffers = Access.none;
  private untracedImages = Access.none;
  private readonly variables: Uint8Array;
  private readonly classesAlias: boolean;

  constructor(shader: Shader, classesAlias: boolean) {
    this.variables = new Uint8Array(shader.variableBound);
    this.classesAlias = classesAlias;
  }

  record({ mode, variable, isBuffer }: Target, refuted: Access): void {
    if (isBuffer || this.classesAlias) this.buffers |= refuted;
    if (!isBuffer || this.classesAlias) this.images |= refuted;
    if (variable) this.variables[variable.id] |= refuted;
    else if (mode === Mode.ssbo) this.untracedBuffers |= refuted;
    else if (mode === Mode.image) this.untracedImages |= refuted;
  }

  flagsOfClass({ mode, isBuffer }: Target): Access {
    if (mode === Mode.global) return UNTOUCHED & ~(this.buffers | this.images);
    return UNTOUCHED & ~(isBuffer ? this.buffers : this.images);
  }

  flagsOfVariable(variable: Variable): Access {
    const { mode } = variable;
    const type = withoutArrays(variable.type);
    const isBuffer = type.kind !== "image" || type.dim === Dim.buffer;
    const ofClass = this.flagsOfClass({ mode, variable, isBuffer });
    if (!(variable.get(Attribute.access) & Access.restrict)) return ofClass;
    const untraced = mode === Mode.ssbo ? this.untracedBuffers : this.untracedImages;
    return ofClass | (UNTOUCHED & ~(this.variables[variable.id] | untraced));
  }
}

function optAccess(shader: Shader, { isVulkan }: AccessOptions): boolean {
  const variables = shader.variables.filter(({ mode }) => mode & (Mode.ssbo | Mode.image));
  if (variables.length === 0 && !shader.mayContain(Op.deref_cast) && !shader.mayContainAny(EXPLICIT_ACCESSES))
    return false;

  const usage = new Usage(shader, isVulkan);
  const plainAccesses: [Instr, Target][] = [];
  walkOps(shader.body, ACCESSES, (instr) => {
    const { reads, writes, derefsRead, derefsWritten } = instr.info;
    const read = reads ? targetOf(instr, derefsRead) : undefined;
    const written = writes ? targetOf(instr, derefsWritten) : undefined;
    if (read) usage.record(read, Access.non_readable);
    if (written) usage.record(written, Access.non_writeable);
    const target = read ?? written;
    if (target && reads !== writes && instr.has(Attribute.access)) plainAccesses.push([instr, target]);
  });

  let changed = false;
  for (const variable of variables) changed = addFlags(variable, usage.flagsOfVariable(variable)) || changed;
  for (const [instr, target] of plainAccesses) {
    const known = accessFlags(instr, target.variable);
    const inherited = instr.info.imageForm === "bindless" ? instr.get(Attribute.access) : known;
    let flags = (inherited & UNTOUCHED) | usage.flagsOfClass(target);
    if (instr.info.reads && flags & Access.non_writeable && !(known & Access.volatile)) {
      flags |= Access.can_reorder;
    }
    changed = addFlags(instr, flags) || changed;
  }
  return changed;
}

function targetOf(instr: Instr, derefs: readonly number[]): Target | undefined {
  const { space, spaceFromDeref, resourceSource } = instr.info;
  const position = spaceFromDeref ? derefs[0] : resourceSource;
  const mode = spaceFromDeref ? derefMode(instr.sources[position!]) : space;
  if (!(mode & INFERRED_MODES)) return undefined;
  return {
    mode,
    variable: position === undefined ? undefined : resourceVariable(instr.sources[position]),
    isBuffer: mode !== Mode.image || instr.get(Attribute.dim) === Dim.buffer,
  };
}

function addFlags(holder: Instr | Variable, flags: Access): boolean {
  const before = holder.get(Attribute.access);
  if ((before | flags) === before) return false;
  holder.set(Attribute.access, before | flags);
  return true;
}
