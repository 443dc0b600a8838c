/**
 * Numbers a kernel's textures, images and samplers as OpenCL binds them, each from 0 in the order of declaration.
 * A variable's number goes in its `base`. A read-only image is bound as a texture, so it is read as one too.
 */
import {
  Access,
  Attribute,
  axesOf,
  Builder,
  CompileError,
  derefPath,
  derefType,
  derefVariable,
  Dim,
  Family,
  flatLength,
  Op,
  Operation,
  opInfo,
  Stage,
  twinOf,
  walk,
  withoutArrays,
} from "@wavesmith/ir";
import type { Instr, Shader, Variable } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { addScaled, removeUnusedPath } from "../memory/accesses.ts";

export interface ClImagesOptions {
  readonly lowerImageDerefs: boolean;
  readonly lowerSamplerDerefs: boolean;
}

export const LOWER_CL_IMAGES = definePass<ClImagesOptions>({
  name: "lower-cl-images",
  doc:
    "Numbers textures, images and samplers as OpenCL does. Combined samplers and bindings out of order are errors " +
    "in a kernel; a shader with descriptor sets that has them is left alone.",
  stages: [Stage.compute],
  options: {
    lowerImageDerefs: { kind: "boolean", default: false, doc: "Whether images are then reached by number." },
    lowerSamplerDerefs: {
      kind: "boolean",
      default: false,
      doc: "Whether textures and samplers are then reached by number.",
    },
  },
  run: lowerClImages,
});

const TABLES = {
  texture: { count: Attribute.texture_count, used: Attribute.textures_used },
  image: { count: Attribute.image_count, used: Attribute.images_used },
  sampler: { count: Attribute.sampler_count, used: Attribute.samplers_used },
} as const;

type Table = keyof typeof TABLES;

const TEXTURE_SOURCES = [
  { name: "texture", offset: "texture_offset", index: Attribute.texture_index },
  { name: "sampler", offset: "sampler_offset", index: Attribute.sampler_index },
] as const;

function lowerClImages(shader: Shader, options: ClImagesOptions): boolean {
  const variables = shader.variables.filter((variable) => tableOf(variable) !== undefined);
  const fault = kernelFault(variables);
  if (fault !== undefined) {
    if (variables.some((variable) => variable.has(Attribute.set))) return false;
    throw new CompileError("invalid", fault);
  }

  let changed = numberVariables(shader, variables);
  const builder = new Builder(shader);
  walk(shader.body, (instr) => {
    builder.moveBefore(instr);
    if (options.lowerImageDerefs && instr.info.imageForm === "deref") {
      changed = lowerImage(builder, instr) || changed;
    } else if (options.lowerSamplerDerefs && instr.info.family === Family.tex) {
      changed = lowerTexture(builder, instr) || changed;
    }
  });
  return changed;
}

function tableOf(variable: Variable): Table | undefined {
  const { kind } = withoutArrays(variable.type);
  if (kind === "image") return variable.get(Attribute.access) & Access.non_writeable ? "texture" : "image";
  if (kind === "texture" || kind === "combined") return "texture";
  return kind === "sampler" ? "sampler" : undefined;
}

function kernelFault(variables: readonly Variable[]): string | undefined {
  let lastBinding = -1;
  for (const variable of variables) {
    const { name, type } = variable;
    if (withoutArrays(type).kind === "combined")
      return `${name} combines an image and a sampler, which OpenCL cannot`;
    if (flatLength(type) === undefined) return `${name} has no fixed length, which OpenCL needs`;
    if (!variable.has(Attribute.binding)) continue;
    if (variable.get(Attribute.binding) <= lastBinding)
      return `the binding of ${name} is not above those before it`;
    lastBinding = variable.get(Attribute.binding);
  }
  return undefined;
}

function numberVariables(shader: Shader, variables: readonly Variable[]): boolean {
  let changed = false;
  const record = ({ attributes }: Shader | Variable, attribute: Attribute, value: number): void => {
    changed ||= attributes.get(attribute) !== value;
    attributes.set(attribute, value);
  };
  for (const [table, { count, used }] of Object.entries(TABLES)) {
    let next = 0;
    for (const variable of variables.filter((candidate) => tableOf(candidate) === table)) {
      record(variable, Attribute.base, next);
      next += flatLength(variable.type)!;
    }
    if (next === 0 && !shader.has(count)) continue;
    record(shader, count, next);
    record(shader, used, 2 ** Math.min(next, 32) - 1);
  }
  return changed;
}

/** The number that a deref names, as a constant and whatever is added to it at run time. */
function numberOf(builder: Builder, deref: Instr): { constant: number; computed: Instr | undefined } {
  const [root, ...steps] = derefPath(deref);
  let constant = root.variable!.get(Attribute.base);
  let computed: Instr | undefined;
  for (const step of steps) {
    const stride = flatLength(derefType(step))!;
    const index = builder.convert(step.sources[1], "int", "int", 32);
    if (index.isConstant) constant += index.low * stride;
    else computed = addScaled(builder, computed, index, stride);
  }
  return { constant, computed };
}

function isNumbered(deref: Instr): boolean {
  const variable = derefVariable(deref);
  return variable !== undefined && tableOf(variable) !== undefined;
}

function lowerImage(builder: Builder, access: Instr): boolean {
  const position = access.info.resourceSource!;
  const deref = access.sources[position];
  if (!isNumbered(deref)) return false;
  const variable = derefVariable(deref)!;

  let lowered: Instr | undefined;
  if (tableOf(variable) === "texture") {
    lowered = asTextureAccess(builder, access, deref);
    if (!lowered) return false;
    lowerTexture(builder.moveBefore(lowered), lowered);
  } else {
    const { constant, computed } = numberOf(builder, deref);
    const first = builder.int(constant);
    const sources = access.sources.slice();
    sources[position] = computed ? builder.iadd(computed, first) : first;
    lowered = builder.intrinsicLike(access, twinOf(access.op, Family.image)!, sources);
    lowered.set(Attribute.range_base, variable.get(Attribute.base));
  }
  access.replaceWith(lowered);
  removeUnusedPath(deref);
  return true;
}

/** The texture instruction that does what an image load or query does, if there is one. */
function asTextureAccess(builder: Builder, access: Instr, deref: Instr): Instr | undefined {
  const isLoad = access.info.operation === Operation.load;
  const op = isLoad ? Op.tex_fetch : twinOf(access.op, Family.tex);
  if (op === undefined) return undefined;

  const dim = access.get(Attribute.dim);
  const isCubeLoad = isLoad && dim === Dim.cube;
  const multisampled = access.get(Attribute.multisampled);
  const given: Record<string, Instr | undefined> = { texture: deref };
  if (!multisampled && dim !== Dim.buffer) given.lod = access.source("level");
  if (multisampled) given.sample_index = access.source("sample");
  if (isLoad) {
    const axes = axesOf(isCubeLoad ? Dim["2d"] : dim);
    const length = axes + Number(isCubeLoad || access.get(Attribute.array));
    const coordinate = access.source("coordinate")!;
    given.coord = builder.vec(Array.from({ length }, (_, axis) => builder.extract(coordinate, axis)));
  }
  const sources = opInfo(op).sources.map(({ name }) => given[name] ?? builder.absent);
  const lowered = builder.intrinsicLike(access, op, sources);
  lowered.set(Attribute.texture_non_uniform, (access.get(Attribute.access) & Access.non_uniform) !== 0);
  if (isCubeLoad) {
    // An image addresses the faces of a cube as layers.
    lowered.set(Attribute.dim, Dim["2d"]);
    lowered.set(Attribute.array, true);
  }
  return lowered;
}

function lowerTexture(builder: Builder, access: Instr): boolean {
  const positionOf = (name: string): number =>
    access.info.sources.findIndex((source) => source.name === name);
  let changed = false;
  for (const { name, offset, index } of TEXTURE_SOURCES) {
    const deref = access.source(name);
    if (!deref || deref.info.kind !== "deref" || !isNumbered(deref)) continue;
    const { constant, computed } = numberOf(builder, deref);
    access.set(index, constant);
    access.setSource(positionOf(name), builder.absent);
    if (computed) access.setSource(positionOf(offset), computed);
    removeUnusedPath(deref);
    changed = true;
  }
  return changed;
}
