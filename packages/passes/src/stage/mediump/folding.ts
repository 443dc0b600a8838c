/** Removes the conversions around texture and image instructions that can take or give 16 bits themselves. */
import {
  Attribute,
  Builder,
  Dim,
  Family,
  FloatControl,
  isAtomic,
  Op,
  Operation,
  opInfo,
  walk,
} from "@wavesmith/ir";
import type { BaseType, Instr, Shader } from "@wavesmith/ir";
import { PassUsageError, type OptionSpecs } from "../../frame/options.ts";
import { baseTypeOf, narrowParts } from "./conversions.ts";

/** Texture sources that are 16 bits wide together or not at all. */
export interface SourceGroup {
  /** Every shape, if absent. */
  readonly dims?: readonly Dim[];
  readonly sources: readonly string[];
}

export interface FoldingOptions {
  readonly roundingMode: "nearest_even" | "toward_zero";
  readonly textureResults: readonly BaseType[];
  readonly imageResults: readonly BaseType[];
  readonly storeData: boolean;
  readonly imageSources: boolean;
  readonly textureSources?: readonly SourceGroup[];
}

const NUMBERS: readonly BaseType[] = ["float", "int", "uint"];
/** A coordinate that the two extensions disagree on is outside every image either way. */
const EITHER_EXTENSION: readonly BaseType[] = ["int", "uint"];

const DEFAULT_GROUPS: readonly SourceGroup[] = [
  { sources: ["coord", "bias", "lod", "min_lod", "sample_index"] },
  { sources: ["ddx", "ddy"] },
];

export const FOLDING_OPTIONS: OptionSpecs<FoldingOptions> = {
  roundingMode: {
    kind: "choice",
    words: ["nearest_even", "toward_zero"],
    default: "nearest_even",
    doc: "How the hardware rounds a 16-bit float result.",
  },
  textureResults: {
    kind: "list",
    words: NUMBERS,
    default: NUMBERS,
    doc: "The texture results that may fold.",
  },
  imageResults: {
    kind: "list",
    words: NUMBERS,
    default: NUMBERS,
    doc: "The image load results that may fold.",
  },
  storeData: { kind: "boolean", default: true, doc: "Whether the data of image stores may fold." },
  imageSources: {
    kind: "boolean",
    default: true,
    doc: "Whether an image's coordinate, sample and level may fold.",
  },
  textureSources: {
    kind: "custom",
    syntax: "[DIM+...@]SOURCE+.../...",
    parse: parseGroups,
    doc:
      "Groups of texture sources that fold together or not at all, or none. Unless given, they are " +
      `${DEFAULT_GROUPS.map(({ sources }) => sources.join("+")).join("/")}.`,
  },
};

function parseGroups(text: string): SourceGroup[] {
  const names = opInfo(Op.tex_sample).sources.flatMap(({ name, bits }) => (bits === undefined ? [name] : []));
  const shapes = Object.keys(Dim).filter((key) => typeof Dim[key as keyof typeof Dim] === "number");
  const wordsIn = (list: string, known: readonly string[]): string[] => {
    const words = list.split(/[+|]/);
    const unknown = words.find((word) => !known.includes(word));
    if (unknown === undefined) return words;
    throw new PassUsageError(
      `lower-mediump: in textureSources, "${unknown}" is not one of ${known.join(", ")}`,
    );
  };
  if (text === "none") return [];
  return text.split("/").map((group) => {
    const at = group.indexOf("@");
    const dims = at < 0 ? undefined : wordsIn(group.slice(0, at), shapes);
    return {
      dims: dims?.map((word) => Dim[word as keyof typeof Dim]),
      sources: wordsIn(group.slice(at + 1), names),
    };
  });
}

/** A source, and the ways of widening it that the instruction would agree with. */
type Operand = readonly [position: number, bases: readonly BaseType[]];

export function foldConversions(shader: Shader, options: FoldingOptions): boolean {
  const builder = new Builder(shader);
  let changed = false;
  walk(shader.body, (instr) => {
    const { family, imageForm, operation, info } = instr.info;
    const isTexture = family === Family.tex;
    if ((!isTexture && !imageForm) || info.includes("query")) return;

    const groups = isTexture ? textureGroups(instr, options) : imageGroups(instr, options);
    for (const group of groups) changed = foldSources(builder, instr, group) || changed;
    const results = isTexture ? options.textureResults : options.imageResults;
    if ((isTexture || operation === Operation.load) && results.includes(baseTypeOf(instr))) {
      changed = foldResult(shader, instr, options) || changed;
    }
  });
  return changed;
}

function textureGroups(access: Instr, { textureSources = DEFAULT_GROUPS }: FoldingOptions): Operand[][] {
  const dim = access.get(Attribute.dim);
  // A buffer may have more texels than 16 bits can count.
  if (dim === Dim.buffer) return [];
  const basesOf = (name: string): readonly BaseType[] => {
    if (name === "texel_offset") return ["int"];
    return access.info.operation === Operation.fetch ? EITHER_EXTENSION : ["float"];
  };
  return textureSources
    .filter(({ dims }) => dims?.includes(dim) ?? true)
    .map(({ sources }) =>
      access.info.sources.flatMap(({ name }, position): Operand[] =>
        sources.includes(name) && access.source(name) ? [[position, basesOf(name)]] : [],
      ),
    );
}

function imageGroups(access: Instr, { storeData, imageSources }: FoldingOptions): Operand[][] {
  const { dataSource, coordinateSource, sampleSource, lodSource } = access.info;
  const groups: Operand[][] = [];
  if (storeData && dataSource !== undefined && !isAtomic(access.op))
    groups.push([[dataSource, [baseTypeOf(access)]]]);
  if (imageSources && access.get(Attribute.dim) !== Dim.buffer) {
    const sample = access.get(Attribute.multisampled) ? sampleSource : undefined;
    const positions = [coordinateSource, sample, lodSource].filter((position) => position !== undefined);
    groups.push(positions.map((position) => [position, EITHER_EXTENSION]));
  }
  return groups;
}

function foldSources(builder: Builder, access: Instr, group: readonly Operand[]): boolean {
  const wide = group.filter(([position]) => access.sources[position].bits !== 16);
  const narrowed = wide.map(([position, bases]) => narrowParts(builder, access.sources[position], bases));
  if (wide.length === 0 || narrowed.includes(undefined)) return false;
  builder.moveBefore(access);
  wide.forEach(([position], i) => access.setSource(position, builder.vec(narrowed[i]!)));
  return true;
}

function foldResult(shader: Shader, access: Instr, options: FoldingOptions): boolean {
  if (access.bits !== 32 || access.get(Attribute.sparse)) return false;
  const scalars = access.components === 1 ? [access] : access.users();
  if (scalars.some((scalar) => scalar !== access && scalar.op !== Op.extract)) return false;
  const conversions = scalars.flatMap((scalar) => scalar.users());
  const allowed =
    baseTypeOf(access) === "float" ? floatNarrowings(shader, options) : [Op.i2imp, Op.i2i16, Op.u2u16];
  if (conversions.length === 0 || !conversions.every(({ op }) => allowed.includes(op))) return false;

  access.bits = 16;
  for (const scalar of scalars) scalar.bits = 16;
  for (const conversion of conversions) conversion.replaceWith(conversion.sources[0]);
  return true;
}

/** The conversions to a half float that the hardware's own rounding may stand in for. */
function floatNarrowings(shader: Shader, { roundingMode }: FoldingOptions): Op[] {
  const isTowardZero = roundingMode === "toward_zero";
  const otherMode = isTowardZero ? FloatControl.round_to_even : FloatControl.round_to_zero;
  const ops = [Op.f2fmp];
  if (isTowardZero) ops.push(Op.f2f16_rtz);
  if (!(shader.get(Attribute.float16_controls) & otherMode)) ops.push(Op.f2f16);
  return ops;
}
