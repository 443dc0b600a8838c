/** The validator's rules for derefs, and for what is accessed through them. */
import { Attribute, Dim, Family, Mode, Op } from "../generated/enums.ts";
import type { Instr } from "../instr.ts";
import { derefMode, derefType } from "../memory.ts";
import type { Variable } from "../shader.ts";
import { axesOf, elementType, type Type } from "../types.ts";

export function memoryFault(instr: Instr, variables: ReadonlySet<Variable>): string | undefined {
  const { info } = instr;
  if (info.names === "variable" && !variables.has(instr.variable!))
    return "its variable is not in the shader";
  if (info.names === "type" && !instr.type) return "it needs a type";
  if (info.kind === "deref") return pathFault(instr);
  return info.kind === "intrinsic" ? (accessFault(instr) ?? imageFault(instr)) : undefined;
}

/** What is wrong with the last step of a path, whose parent is a deref. */
export function pathFault(deref: Instr): string | undefined {
  if (deref.op === Op.deref_var) return undefined;
  if (deref.op === Op.deref_cast) {
    const mode = deref.get(Attribute.mode);
    return mode === Mode.none || mode & (mode - 1) ? "a cast needs exactly one mode" : undefined;
  }
  const parent = derefType(deref.sources[0]);
  if (deref.op === Op.deref_array) return elementType(parent) ? undefined : "its parent has no elements";
  const hasMember = parent.kind === "struct" && deref.get(Attribute.member) < parent.members.length;
  return hasMember ? undefined : "its parent has no such member";
}

function accessFault(instr: Instr): string | undefined {
  const { info, sources } = instr;
  const value = info.dataSource === undefined ? instr : sources[info.dataSource];
  if (instr.get(Attribute.write_mask) >= 2 ** value.components)
    return "its write mask is wider than its data";
  if (info.derefsWritten.some((position) => derefMode(sources[position]) & (Mode.ubo | Mode.push_constant))) {
    return "it writes memory that is read-only";
  }
  if (instr.op === Op.copy_deref) {
    return haveSameParts(derefType(sources[0]), derefType(sources[1]))
      ? undefined
      : "its two ends differ in type";
  }
  if (info.family === Family.deref) {
    const type = derefType(sources[info.derefsRead[0] ?? info.derefsWritten[0]]);
    const matches =
      type.kind === "numeric" && type.bits === value.bits && type.components === value.components;
    return matches ? undefined : "its value does not have the deref's type";
  }
  return instr.has(Attribute.align) && value.bits === 1
    ? "an explicit access cannot be of booleans"
    : undefined;
}

/** Whether two types differ only in their layouts, and in how their bits are read. */
function haveSameParts(left: Type, right: Type): boolean {
  if (left.kind === "numeric" && right.kind === "numeric") {
    return left.bits === right.bits && left.components === right.components;
  }
  if (left.kind === "array" && right.kind === "array") {
    return left.length === right.length && haveSameParts(left.element, right.element);
  }
  if (left.kind !== "struct" || right.kind !== "struct") return left.kind === right.kind;
  const { members } = right;
  return (
    left.members.length === members.length &&
    left.members.every(({ type }, index) => haveSameParts(type, members[index].type))
  );
}

function imageFault(instr: Instr): string | undefined {
  const { info, sources } = instr;
  if (!instr.has(Attribute.dim)) return undefined;
  const resource = sources[info.resourceSource!];
  if (resource.info.kind === "deref" && !("dim" in derefType(resource)))
    return "its deref is not of an image";
  if (info.coordinateSource === undefined) return undefined;
  const coordinate = sources[info.coordinateSource];
  if (coordinate.op === Op.absent) return info.reads ? "it needs a coordinate" : undefined;
  // The level of detail does not depend on the layer, and a storage cube counts layers with its faces.
  const dim = instr.get(Attribute.dim);
  const hasLayer =
    instr.get(Attribute.array) && (info.reads || info.writes) && !(info.imageForm && dim === Dim.cube);
  const needed = axesOf(dim) + Number(hasLayer);
  return coordinate.components < needed ? `its coordinate needs ${needed} components` : undefined;
}
