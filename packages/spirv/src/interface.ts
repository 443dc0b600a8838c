/** Inputs and outputs. A struct is split, so that each variable has one built-in meaning or one run of locations. */
import { Access, Attribute, Interpolation, Mode, Op, Sampling, Stage, type Variable } from "@wavesmith/ir";
import { invalid, unsupported } from "./errors.ts";
import { BUILT_IN } from "./generated/built-ins.ts";
import { SpvDecoration, STORAGE_CLASS } from "./generated/enumerants.ts";
import type { Decorations } from "./module/decorations.ts";
import { freeLayout } from "./module/layout.ts";
import { Kind, type SpirvType } from "./module/types.ts";
import type { Reader } from "./reader.ts";
import { InterfaceBlock, LocalPointer, MemoryPointer, type Pointer } from "./values.ts";

/** What the members of a block may differ in, and those of one variable cannot. */
const INTERPOLATION = [
  SpvDecoration.Flat,
  SpvDecoration.NoPerspective,
  SpvDecoration.Centroid,
  SpvDecoration.Sample,
  SpvDecoration.PerVertexKHR,
];

export function declareInterface(r: Reader, id: number, type: SpirvType): Pointer {
  type.checkIsValue();
  const own = r.module.decorations(id);
  const inner = type.withoutArrays;
  // A block may have its location on the first member.
  const location = memberLocation(inner, 0) ?? own.get(SpvDecoration.Location);
  if (inner.kind !== Kind.struct) return declare(r, id, "", type, own, location);
  if (type === inner) return new InterfaceBlock(id, "", type, partLocations(type, location));

  let decorations = own;
  for (const kind of INTERPOLATION)
    if (inner.decorationsOf(0).has(kind)) decorations = decorations.with(kind, 0);
  // An array of blocks stays whole if it can, so that any index will do.
  if (hasLikeMembers(inner)) return declare(r, id, "", type, decorations, location);
  if (decorations.has(SpvDecoration.PerVertexKHR)) {
    throw unsupported("a block of per-vertex inputs whose members are decorated differently");
  }
  return new InterfaceBlock(id, "", type, partLocations(type, location));
}

/** Whether the members follow one another, and are interpolated alike. */
function hasLikeMembers(block: SpirvType): boolean {
  const first = block.decorationsOf(0);
  let next = memberLocation(block, 0);
  return block.members.every((member, i) => {
    const decorations = block.decorationsOf(i);
    const isInPlace =
      (memberLocation(block, i) ?? next) === next && !decorations.get(SpvDecoration.Component);
    if (next !== undefined) next += locationCount(member);
    return isInPlace && INTERPOLATION.every((kind) => decorations.has(kind) === first.has(kind));
  });
}

/** A member of a block, or an element of an array of them. */
export function interfacePart(r: Reader, block: InterfaceBlock, position: number): Pointer {
  return (block.parts[position] ??= declarePart(r, block, position));
}

function declarePart(r: Reader, { id, suffix, type, locations }: InterfaceBlock, position: number): Pointer {
  const part = type.part(position);
  const partSuffix = `${suffix}_${position}`;
  const location = locations[position];
  if (type.kind === Kind.array)
    return new InterfaceBlock(id, partSuffix, part, partLocations(part, location));
  const decorations = type.decorationsOf(position).withAll(r.module.decorations(id));
  return declare(r, id, partSuffix, part, decorations, location);
}

/** A part follows the one before it, unless it has a location of its own. Those move with the first part. */
function partLocations(type: SpirvType, first: number | undefined): (number | undefined)[] {
  const shift = first === undefined ? 0 : first - (memberLocation(type, 0) ?? first);
  const locations: (number | undefined)[] = [];
  let next = first;
  for (let i = 0; i < type.length; i++) {
    const own = memberLocation(type, i);
    const location = own === undefined ? next : own + shift;
    locations.push(location);
    next = location === undefined ? undefined : location + locationCount(type.part(i));
  }
  return locations;
}

function memberLocation(type: SpirvType, member: number): number | undefined {
  return type.decorationsOf(member).get(SpvDecoration.Location);
}

function locationCount(type: SpirvType): number {
  if (type.isLeaf || type.size === 0) return Math.ceil((type.bits * type.size) / 128);
  if (type.kind === Kind.struct) return type.members.reduce((sum, member) => sum + locationCount(member), 0);
  return type.length * locationCount(type.element!);
}

function declare(
  r: Reader,
  id: number,
  suffix: string,
  type: SpirvType,
  decorations: Decorations,
  location: number | undefined,
): Pointer {
  const mode = STORAGE_CLASS.get(r.values.typeOf(id).storage);
  const code = decorations.get(SpvDecoration.BuiltIn);
  const builtIn = code === undefined ? undefined : BUILT_IN.get(code);
  if (builtIn && mode === Mode.input && (builtIn.load !== undefined || builtIn.variable === undefined)) {
    noteSampling(r, builtIn.load, decorations);
    return new LocalPointer(builtIn, 0, type, undefined);
  }
  if (r.shader.stage === Stage.compute) throw invalid("a compute shader has no input or output variables");

  const name = builtIn ? BUILT_IN.name(builtIn.code) : (r.module.nameOf(id) || `${Mode[mode]}${id}`) + suffix;
  const variable = r.shader.addVariable(name, mode, freeLayout(type));
  if (builtIn) {
    if (builtIn.variable === undefined) throw invalid(`the built-in ${name} cannot be an output`);
    variable.set(Attribute.built_in, builtIn.variable);
  } else {
    if (location === undefined) throw invalid(`the ${Mode[mode]} ${name} has no location`);
    variable.set(Attribute.slot, location);
  }
  describe(variable, decorations);
  return new MemoryPointer(mode, type, variable.type, Access.none, variable, undefined);
}

/** Naming a value of the sample is what asks for sample shading, though the value may be optimised away. */
function noteSampling(r: Reader, load: Op | undefined, decorations: Decorations): void {
  if (load === Op.load_sample_id || load === Op.load_sample_position || decorations.has(SpvDecoration.Sample))
    r.shader.set(Attribute.sample_shading, true);
  const isInterpolated = load === Op.load_barycentric_coord || load === Op.load_linear_barycentric_coord;
  if (isInterpolated && decorations.has(SpvDecoration.Centroid))
    throw unsupported("taking barycentric coordinates at the centroid");
}

function describe(variable: Variable, decorations: Decorations): void {
  const component = decorations.get(SpvDecoration.Component);
  const index = decorations.get(SpvDecoration.Index);
  if (component) variable.set(Attribute.component, component);
  if (index) variable.set(Attribute.blend_index, index);
  if (decorations.has(SpvDecoration.RelaxedPrecision)) variable.set(Attribute.mediump, true);
  if (decorations.has(SpvDecoration.NoPerspective))
    variable.set(Attribute.interpolation, Interpolation.noperspective);
  if (decorations.has(SpvDecoration.Flat)) variable.set(Attribute.interpolation, Interpolation.flat);
  if (decorations.has(SpvDecoration.PerVertexKHR))
    variable.set(Attribute.interpolation, Interpolation.per_vertex);
  if (decorations.has(SpvDecoration.Centroid)) variable.set(Attribute.sampling, Sampling.centroid);
  if (decorations.has(SpvDecoration.Sample)) variable.set(Attribute.sampling, Sampling.sample);
}
