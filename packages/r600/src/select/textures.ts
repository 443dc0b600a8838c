/** Sampling, and derivatives, which the texture unit computes too. */
import {
  Attribute,
  axesOf,
  DataType,
  Dim,
  FloatControl,
  Op,
  Operation,
  Stage,
  type Instr,
} from "@wavesmith/ir";
import {
  AluOp,
  ChipClass,
  FETCH_OPS,
  FetchOp,
  hasOpcode,
  IndexMode,
  TextureFetch,
  type SamplingForm,
} from "@wavesmith/isa/r600";
import type { Node } from "../machine/node.ts";
import { CHANNELS, floatLiteral, OperandKind, UNUSED, ZERO, type Operand } from "../machine/operand.ts";
import { vector, type Context } from "./context.ts";
import { CubeFace } from "./cube.ts";
import { addFetch, descriptorOf, fetchUnsampled, resultsOf, type Descriptor } from "./fetches.ts";

const Z = 2;
const W = 3;
/** An instruction's offsets are five signed bits, in half texels. */
const LOWEST_OFFSET = -8;
const HIGHEST_OFFSET = 7;
const FINE = 1;

export function derivative(context: Context, value: Operand, isVertical: boolean, isFine: boolean): Operand {
  if (context.shader.stage !== Stage.fragment) context.refuse("a derivative outside a fragment shader");
  if (isFine && context.chip.class < ChipClass.evergreen) context.refuse("a fine derivative");
  const isUniform = value.kind === OperandKind.Literal || value.kind === OperandKind.Constant;
  // An infinity less itself is no zero.
  if (isUniform && !(context.shader.floatControls(32) & FloatControl.preserve_special)) return ZERO;
  const fetch = new TextureFetch(isVertical ? FetchOp.GET_GRADIENTS_V : FetchOp.GET_GRADIENTS_H, 0, 0);
  fetch.modifier = isFine ? FINE : 0;
  return resultsOf(addFetch(context, fetch, 1, vector([value])))[0];
}

export function selectSample(context: Context, instr: Instr): void {
  const { operation } = instr.info;
  const fetch = new TextureFetch(FetchOp.SAMPLE, 0, 0);
  const { coordinates, gradients } = sampleCoordinates(context, instr, fetch);
  const offsets = placeOffsets(context, instr, fetch);
  const comparator = instr.source("comparator");
  const texture = descriptorOf(context, instr.source("texture"));
  const sampler = descriptorOf(context, instr.source("sampler"), true);
  const isClamped = instr.source("min_lod") !== undefined;
  let level = levelOf(context, instr);
  if (isClamped) {
    if (instr.op !== Op.tex_sample) context.refuse("a least level of detail with gradients");
    const query = new TextureFetch(FetchOp.GET_LOD, 0, 0);
    query.normalised = fetch.normalised;
    const [implied] = resultsOf(addSampled(context, query, texture, sampler, [coordinates]));
    const biased = level ? context.alu(AluOp.ADD, implied, level) : implied;
    level = context.alu(AluOp.MAX_DX10, biased, context.operand(instr.source("min_lod")!));
  }
  if (operation === Operation.gather && instr.get(Attribute.data_type) !== DataType.float) {
    centreIntegerGather(context, instr, texture, coordinates);
  }
  if (level) coordinates[W] = level;
  if (comparator && level && coordinates[Z] !== UNUSED) {
    context.refuse("a comparison in an array or a cube with a level of detail or a bias");
  }
  if (comparator) coordinates[level ? Z : W] = context.operand(comparator);

  fetch.op = opcodeOf(context, instr, level !== undefined, offsets !== undefined);
  if (!hasOpcode(context.chip, FETCH_OPS[fetch.op])) context.refuse("a texture gather");
  if (operation === Operation.gather && !comparator) fetch.modifier = instr.get(Attribute.component);

  const node = addSampled(context, fetch, texture, sampler, [
    coordinates,
    ...(offsets ? [offsets] : gradients),
  ]);
  if (offsets) node.setups = [FetchOp.SET_TEXTURE_OFFSETS];
  else if (gradients.length > 0) node.setups = [FetchOp.SET_GRADIENTS_H, FetchOp.SET_GRADIENTS_V];

  const [x, y, z, w] = resultsOf(node);
  if (operation === Operation.query_lod) context.defineComponents(instr, [y, x]);
  else if (operation === Operation.gather && context.chip.class < ChipClass.cayman) {
    context.defineComponents(instr, [y, z, x, w]);
  } else context.defineComponents(instr, [x, y, z, w]);
}

function addSampled(
  context: Context,
  fetch: TextureFetch,
  texture: Descriptor,
  sampler: Descriptor,
  vectors: readonly (readonly Operand[])[],
): Node {
  fetch.resource = texture.slots.first + texture.element;
  fetch.sampler = sampler.slots.first + sampler.element;
  const node = addFetch(context, fetch, CHANNELS, vectors.flatMap(vector), texture.index);
  if (sampler.index) {
    if (sampler.index.value !== texture.index?.value) node.addIndex(sampler.index);
    fetch.samplerIndexMode = node.indexCount === 1 ? IndexMode.Index0 : IndexMode.Index1;
  }
  return node;
}

/** The hardware rounds an integer format's coordinates as if for the nearest texel, which is half a texel late. */
function centreIntegerGather(
  context: Context,
  instr: Instr,
  texture: Descriptor,
  coordinates: Operand[],
): void {
  if (instr.get(Attribute.dim) === Dim.cube) return;
  const size = resultsOf(
    fetchUnsampled(context, FetchOp.GET_TEXTURE_RESINFO, texture, [ZERO, ZERO, ZERO, ZERO]),
  );
  for (const axis of [0, 1]) {
    const texel = context.alu(AluOp.RECIP_IEEE, context.alu(AluOp.INT_TO_FLT, size[axis]));
    coordinates[axis] = context.alu(AluOp.MULADD_IEEE, texel, floatLiteral(-0.5), coordinates[axis]);
  }
}

/** What goes in w: a level of detail or a bias, unless it is zero. */
function levelOf(context: Context, instr: Instr): Operand | undefined {
  const level = instr.source("lod") ?? instr.source("bias");
  if (!level || (level.isConstant && level.floatValue === 0)) return undefined;
  if (instr.op === Op.tex_gather) context.refuse("a gather with a level of detail or a bias");
  return context.operand(level);
}

function opcodeOf(context: Context, instr: Instr, hasLod: boolean, hasSetOffsets: boolean): FetchOp {
  if (instr.op === Op.tex_query_lod) return FetchOp.GET_LOD;
  const gradients = gradientsOf(instr);
  if (gradients === "quad" && context.shader.stage !== Stage.fragment)
    context.refuse("an implicit level of detail outside a fragment shader");
  const compares = instr.source("comparator") !== undefined;
  const gathers = instr.op === Op.tex_gather;
  const found = FETCH_OPS.findIndex(
    ({ sampling }, op: FetchOp) =>
      sampling !== undefined &&
      op !== FetchOp.GET_LOD &&
      sampling.gradients === gradients &&
      Boolean(sampling.hasLod) === hasLod &&
      Boolean(sampling.compares) === compares &&
      Boolean(sampling.gathers) === gathers &&
      Boolean(sampling.hasSetOffsets) === hasSetOffsets,
  );
  return found < 0 ? context.refuse("a sample with both gradients and a level of detail") : found;
}

/** A sample with a least level of detail has had its level worked out already. */
function gradientsOf(instr: Instr): SamplingForm["gradients"] {
  if (instr.op === Op.tex_sample_grad) return "set";
  return instr.op === Op.tex_sample && !instr.source("min_lod") ? "quad" : undefined;
}

/** A layer or a face goes in z, and is not normalised. */
function sampleCoordinates(
  context: Context,
  instr: Instr,
  fetch: TextureFetch,
): { coordinates: Operand[]; gradients: (readonly Operand[])[] } {
  const dim = instr.get(Attribute.dim);
  const given = context.components(instr.source("coord")!);
  const axes = given.slice(0, axesOf(dim));
  const hasLayer = instr.get(Attribute.array) && given.length > axes.length;
  const layer = hasLayer ? context.alu(AluOp.RNDNE, given[axes.length]) : undefined;
  const gradients = [instr.source("ddx"), instr.source("ddy")].flatMap((source) =>
    source ? [context.components(source)] : [],
  );
  if (layer || dim === Dim.cube) fetch.normalised &= ~(1 << Z);
  if (dim !== Dim.cube) return { coordinates: vector([axes[0], axes[1], layer ?? axes[Z]]), gradients };

  if (layer && context.chip.class < ChipClass.evergreen) context.refuse("an array of cubes");
  const face = new CubeFace(context, axes);
  return { coordinates: vector(face.coordinates(layer)), gradients: gradients.map(face.gradient, face) };
}

/** Puts the texel offsets in the instruction, or returns those of a gather that do not fit there. */
function placeOffsets(context: Context, instr: Instr, fetch: TextureFetch): Operand[] | undefined {
  const source = instr.source("texel_offset");
  if (!source) return undefined;
  const [x, y = ZERO, z = ZERO] = context.components(source);
  const fits = ({ kind, word }: Operand): boolean =>
    kind === OperandKind.Literal && word >= LOWEST_OFFSET && word <= HIGHEST_OFFSET;
  if (![x, y, z].every(fits)) {
    if (instr.op === Op.tex_gather) return [x, y, z];
    context.refuse(`a texel offset that is not a constant from ${LOWEST_OFFSET} to ${HIGHEST_OFFSET}`);
  }
  fetch.offsetX = 2 * x.word;
  fetch.offsetY = 2 * y.word;
  fetch.offsetZ = 2 * z.word;
  return undefined;
}
