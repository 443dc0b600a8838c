/** Turns the IR's coordinates into the hardware's. */
import { Attribute, Dim, list, Op, type Instr } from "@wavesmith/ir";
import { Generation, ImageDimension, Opcode } from "@wavesmith/isa";
import { constant, float, type Value } from "../machine/value.ts";
import { cheapMultiplyAdd } from "../target.ts";
import type { Context } from "./context.ts";
import { permuteQuads } from "./lanes.ts";

/** Patterns that give a whole quad its lane 0, 1 or 2. */
const TOP_LEFT_AND_NEIGHBOURS = [0x00, 0x55, 0xaa];
const LOWEST_FLOAT = constant(0xff7fffff);

/** The coordinates that come before the layer. */
export function axesOf(dim: Dim): number {
  if (dim === Dim["1d"] || dim === Dim.buffer) return 1;
  return dim === Dim["3d"] || dim === Dim.cube ? 3 : 2;
}

/** An input attachment is read at the fragment's layer. */
export function isLayered(instr: Instr): boolean {
  return instr.get(Attribute.array) || instr.get(Attribute.dim) === Dim.subpass;
}

/** GFX9 keeps a 1D image as a 2D one with a single row. */
function hasHiddenRow(context: Context, instr: Instr): boolean {
  return context.generation === Generation.gfx9 && instr.get(Attribute.dim) === Dim["1d"];
}

/** Only a sampler sees a cube as one; to other accesses it is an array of faces. */
export function dimensionOf(instr: Instr, isSampled: boolean): ImageDimension {
  const isArray = isLayered(instr);
  switch (instr.get(Attribute.dim)) {
    case Dim["1d"]:
      return isArray ? ImageDimension.D1Array : ImageDimension.D1;
    case Dim["3d"]:
      return ImageDimension.D3;
    case Dim.cube:
      return isSampled ? ImageDimension.Cube : ImageDimension.D2Array;
    default:
      if (instr.get(Attribute.multisampled))
        return isArray ? ImageDimension.D2MultisampleArray : ImageDimension.D2Multisample;
      return isArray ? ImageDimension.D2Array : ImageDimension.D2;
  }
}

/** The integer coordinates of a texel, with its sample. */
export function texelAddress(context: Context, instr: Instr): Value[] {
  const { info, sources } = instr;
  const dim = instr.get(Attribute.dim);
  const hasLayer = instr.get(Attribute.array) && dim !== Dim.cube;
  const address = context
    .components(sources[info.coordinateSource!])
    .slice(0, axesOf(dim) + Number(hasLayer));
  if (dim === Dim.subpass) {
    const here =
      context.attachmentTexel?.() ?? context.refuse("an input attachment outside a fragment shader");
    here.forEach((value, axis) => (address[axis] = axis < 2 ? context.sum(value, address[axis]) : value));
  }
  const offset = instr.source("texel_offset");
  if (offset)
    context.components(offset).forEach((step, axis) => (address[axis] = context.sum(address[axis], step)));
  if (hasHiddenRow(context, instr)) address.splice(1, 0, constant(0));
  if (instr.get(Attribute.multisampled)) address.push(context.value(sources[info.sampleSource!]));
  return address;
}

export interface SampleCoordinates {
  /** Along x, then along y. */
  readonly gradients: Value[];
  readonly coordinates: Value[];
}

export function sampleCoordinates(context: Context, instr: Instr): SampleCoordinates {
  const dim = instr.get(Attribute.dim);
  const given = context.components(instr.source("coord")!);
  const axes = given.slice(0, axesOf(dim));
  const hasLayer = instr.get(Attribute.array) && instr.op !== Op.tex_query_lod;
  const layer = hasLayer ? roundedLayer(context, instr.source("coord")!, axes.length) : undefined;
  const ddx = instr.source("ddx");
  const slopes = ddx
    ? list(context.components(ddx), context.components(instr.source("ddy")!))
    : list<Value[]>();
  if (dim === Dim.cube) return cubeCoordinates(context, axes, layer, slopes);

  const addsRow = hasHiddenRow(context, instr);
  const gradients = list<Value>();
  for (const slope of slopes) gradients.push(...(addsRow ? [slope[0], constant(0)] : slope));
  if (addsRow) axes.push(float(0.5));
  if (layer) axes.push(layer);
  return { gradients, coordinates: axes };
}

/** The hardware would truncate it. */
function roundedLayer(context: Context, coordinate: Instr, axis: number): Value {
  const value = context.components(coordinate)[axis];
  const source = coordinate.op === Op.vec ? coordinate.sources[axis] : undefined;
  if (source && isWholeNumber(source)) return value;
  const known = context.roundedLayers.get(value);
  if (known?.scope.encloses(context.scope)) return known.rounded;
  const rounded = context.alu(Opcode.v_rndne_f32, [value]);
  context.roundedLayers.set(value, { scope: context.scope, rounded });
  return rounded;
}

function isWholeNumber(value: Instr): boolean {
  return value.isConstant
    ? Number.isInteger(value.floatValue)
    : value.op === Op.i2f32 || value.op === Op.u2f32;
}

/** A direction as the cube instructions see it. */
interface CubeFace {
  readonly face: Value;
  readonly twiceMajor: Value;
  /** The reciprocal of the magnitude of `twiceMajor`. */
  readonly scale: Value;
  /** The two other components, turned to the face's axes. */
  readonly across: readonly Value[];
}

/** The hardware takes a place on a face, from 1 to 2, and the face's number plus eight times the layer. */
function cubeCoordinates(
  context: Context,
  direction: Value[],
  layer: Value | undefined,
  gradients: (readonly Value[])[],
): SampleCoordinates {
  const cube = (opcode: Opcode): Value => context.alu(opcode, direction);
  const face = cube(Opcode.v_cubeid_f32);
  const twiceMajor = cube(Opcode.v_cubema_f32);
  const scale = context.alu(Opcode.v_rcp_f32, [twiceMajor], 0, 1);
  const across = [cube(Opcode.v_cubesc_f32), cube(Opcode.v_cubetc_f32)];
  const multiplyAdd = cheapMultiplyAdd(context.program.chip);

  const coordinates = across.map((value) => context.alu(multiplyAdd, [value, scale, float(1.5)]));
  // Before GFX9, clamping a negative layer would also change the face.
  const slice =
    layer && context.generation < Generation.gfx9
      ? context.alu(Opcode.v_max_f32, [constant(0), layer])
      : layer;
  coordinates.push(slice ? context.alu(multiplyAdd, [slice, float(8), face]) : face);
  return {
    coordinates,
    gradients: gradients.flatMap((gradient) =>
      cubeGradient(context, gradient, { face, twiceMajor, scale, across }),
    ),
  };
}

/** The quotient rule on `across / |twiceMajor|`, with the gradient turned as the direction was for its face. */
function cubeGradient(
  context: Context,
  [x, y, z]: readonly Value[],
  { face, twiceMajor, scale, across }: CubeFace,
): Value[] {
  const multiply = (a: Value, b: Value, neg = 0): Value => context.alu(Opcode.v_mul_f32, [a, b], neg);
  const pastX = context.alu(Opcode.v_cmp_le_f32, [float(2), face]);
  const pastY = context.alu(Opcode.v_cmp_le_f32, [float(4), face]);
  const choose = (condition: Value, no: Value, yes: Value): Value =>
    context.alu(Opcode.v_cndmask_b32, [no, yes, condition]);
  const byAxis = (onX: Value, onY: Value, onZ: Value): Value => choose(pastY, choose(pastX, onX, onY), onZ);

  const sign = choose(context.alu(Opcode.v_cmp_gt_f32, [constant(0), twiceMajor]), float(1), float(-1));
  const downwards = multiply(float(-1), y);
  const turned = [
    byAxis(multiply(z, sign, 1), x, multiply(x, sign)),
    byAxis(downwards, multiply(z, sign), downwards),
  ];
  const growth = multiply(multiply(multiply(float(2), sign), byAxis(x, y, z)), scale);
  return turned.map((value, axis) =>
    multiply(context.alu(Opcode.v_sub_f32, [value, multiply(across[axis], growth)]), scale),
  );
}

/** A coordinate that is the same all over its quad has a level of detail of minus infinity, which the hardware misses. */
export function lowestIfStill(context: Context, query: Instr, lod: Value): Value {
  const axes = context.components(query.source("coord")!).slice(0, axesOf(query.get(Attribute.dim)));
  let moves: Value | undefined;
  for (const axis of axes.filter((value) => value.inVgprs)) {
    const [corner, ...neighbours] = TOP_LEFT_AND_NEIGHBOURS.map((lanes) =>
      permuteQuads(context, axis, lanes),
    );
    for (const neighbour of neighbours) {
      const differs = context.alu(Opcode.v_cmp_neq_f32, [corner, neighbour]);
      moves = moves ? context.mask(Opcode.s_or_b64, moves, differs) : differs;
    }
  }
  return moves ? context.alu(Opcode.v_cndmask_b32, [LOWEST_FLOAT, lod, moves]) : LOWEST_FLOAT;
}

/** Texel offsets go in one word, six bits in each byte. */
export function packTexelOffset(context: Context, offset: Instr): Value {
  const fields = context.components(offset).map((value, axis) => {
    if (value.isConstant) return constant((value.low & 63) << (8 * axis));
    return context.alu(Opcode.v_lshlrev_b32, [
      constant(8 * axis),
      context.alu(Opcode.v_and_b32, [constant(63), value]),
    ]);
  });
  return fields.reduce((packed, field) => context.sum(packed, field));
}
