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

export function declareInterface(r: Reader, id: number, type: SpirvType): Pointer {
  type.checkIsValue();
  if (type.kind === Kind.struct) return new InterfaceBlock(id, type, memberLocations(r, id, type));
  const decorations = r.module.decorations(id);
  // An array of blocks may have its location on the first member.
  const location = decorations.get(SpvDecoration.Location) ?? memberLocation(type.withoutArrays, 0);
  return declare(r, id, "", type, decorations, location);
}

export function interfaceMember(r: Reader, block: InterfaceBlock, member: number): Pointer {
  const known = block.members[member];
  if (known) return known;
  const { id, type, locations } = block;
  const decorations = type.decorationsOf(member).withAll(r.module.decorations(id));
  const pointer = declare(r, id, `_${member}`, type.members[member], decorations, locations[member]);
  return (block.members[member] = pointer);
}

/** A member with no location of its own follows the one before it. */
function memberLocations(r: Reader, id: number, type: SpirvType): (number | undefined)[] {
  const locations: (number | undefined)[] = [];
  let next = r.module.decorations(id).get(SpvDecoration.Location);
  for (let i = 0; i < type.members.length; i++) {
    const location = memberLocation(type, i) ?? next;
    locations.push(location);
    next = location === undefined ? undefined : location + locationCount(type.members[i]);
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
