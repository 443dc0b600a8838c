/** What the two non-uniform passes share: which accesses are flagged, and which values choose their resource. */
import { Access, Attribute, derefMode, derefPath, Mode, Op, OpSet, walkOps } from "@wavesmith/ir";
import type { Instr, ResourceClass, Shader } from "@wavesmith/ir";
import { descriptorShape } from "./accesses.ts";

export const RESOURCE_CLASSES: readonly ResourceClass[] = ["ubo", "ssbo", "ssbo_size", "texture", "image"];

/** A resource of an access that may differ between lanes. A texture and its sampler are two. */
export interface FlaggedResource {
  /** The positions of the sources that together name it. */
  readonly positions: readonly number[];
  readonly clearFlag: () => void;
}

const TEXTURE_RESOURCES = [
  { flag: Attribute.texture_non_uniform, sources: ["texture", "texture_offset"] },
  { flag: Attribute.sampler_non_uniform, sources: ["sampler", "sampler_offset"] },
] as const;

const RESOURCE_ACCESSES = OpSet.where(
  ({ kind, resourceClass, sources }) =>
    kind === "intrinsic" && (resourceClass !== undefined || sources.some(({ isDeref }) => isDeref)),
);

/** Whether any access to these classes of resource is still flagged as non-uniform. */
export function hasNonUniformAccess(
  shader: Shader,
  classes: readonly ResourceClass[] = RESOURCE_CLASSES,
): boolean {
  return flaggedAccesses(shader, classes).length > 0;
}

export function flaggedAccesses(shader: Shader, classes: readonly ResourceClass[]): Instr[] {
  const accesses: Instr[] = [];
  walkOps(shader.body, RESOURCE_ACCESSES, (instr) => {
    if (isFlagged(instr) && classesOf(instr).some((found) => classes.includes(found))) accesses.push(instr);
  });
  return accesses;
}

function isFlagged(instr: Instr): boolean {
  if (instr.info.resourceClass !== "texture") return (instr.get(Attribute.access) & Access.non_uniform) !== 0;
  return instr.get(Attribute.texture_non_uniform) || instr.get(Attribute.sampler_non_uniform);
}

/** The table gives the class of a lowered access. For one through derefs, their modes do. */
function classesOf(instr: Instr): ResourceClass[] {
  const { resourceClass, reads, writes } = instr.info;
  if (resourceClass) return [resourceClass];
  return derefPositions(instr).flatMap((position): ResourceClass[] => {
    const mode = derefMode(instr.sources[position]);
    if (mode === Mode.ssbo) return [reads || writes ? "ssbo" : "ssbo_size"];
    return mode === Mode.ubo ? ["ubo"] : [];
  });
}

function derefPositions({ info }: Instr): number[] {
  return [...info.sources.keys()].filter((position) => info.sources[position].isDeref);
}

export function flaggedResources(access: Instr): FlaggedResource[] {
  const { resourceClass, resourceSource, sources } = access.info;
  if (resourceClass === "texture") {
    return TEXTURE_RESOURCES.filter(({ flag }) => access.get(flag)).map(({ flag, sources: names }) => ({
      positions: names.map((name) => sources.findIndex((source) => source.name === name)),
      clearFlag: () => access.set(flag, false),
    }));
  }
  return [
    {
      positions: resourceSource === undefined ? derefPositions(access) : [resourceSource],
      clearFlag: () => access.set(Attribute.access, access.get(Attribute.access) & ~Access.non_uniform),
    },
  ];
}

/** The steps of a path that index an array of descriptors. */
export function descriptorSteps(deref: Instr): Instr[] {
  const path = derefPath(deref);
  const { variable } = path[0];
  return variable ? path.slice(1, 1 + descriptorShape(variable).depth) : [];
}

/** The values that choose a resource: a deref's descriptor indices, a handle's element, or else the source itself. */
export function selectorsOf(resource: Instr): Instr[] {
  if (resource.info.kind === "deref") return descriptorSteps(resource).map((step) => step.sources[1]);
  return [resource.op === Op.resource_index ? resource.sources[0] : resource];
}
