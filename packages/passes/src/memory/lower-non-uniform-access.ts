/**
 * The hardware takes one descriptor for a whole wave. So a flagged access goes into a loop, each round of which
 * serves the lanes that name the same resource as the first lane that is left.
 *
 * Only the access and its handle move. Coordinates stay ahead of the loop, where quads are still whole, so an
 * implicit level of detail can draw on lanes that another round serves. That takes a back end which leaves the
 * coordinates where they are. For any other, `wholeQuads` takes a sample's gradients ahead of the loop, and runs
 * a query of the level in every lane in each round.
 */
import {
  Attribute,
  Builder,
  derefPath,
  Op,
  type Instr,
  type ResourceClass,
  type Shader,
} from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { removeUnusedPath, repeatStep } from "./accesses.ts";
import {
  descriptorSteps,
  flaggedAccesses,
  flaggedResources,
  RESOURCE_CLASSES,
  selectorsOf,
} from "./non-uniform.ts";

export interface NonUniformAccessOptions {
  readonly classes: readonly ResourceClass[];
  readonly wholeQuads: boolean;
  readonly comparedComponents?: (access: Instr, handle: Instr) => number;
}

export const LOWER_NON_UNIFORM_ACCESS = definePass<NonUniformAccessOptions>({
  name: "lower-non-uniform-access",
  doc: "Puts each access whose resource may differ between lanes in a loop that serves one resource at a time.",
  options: {
    classes: { kind: "list", words: RESOURCE_CLASSES, default: RESOURCE_CLASSES, doc: "What to lower." },
    wholeQuads: {
      kind: "boolean",
      default: false,
      doc: "Leaves nothing in the loop that reads a lane which is off.",
    },
    comparedComponents: {
      kind: "custom",
      doc: "A mask of the indices in a handle that may differ, outermost first. By default, all may.",
    },
  },
  run: lowerNonUniformAccess,
});

function lowerNonUniformAccess(shader: Shader, options: NonUniformAccessOptions): boolean {
  let changed = false;
  for (const access of flaggedAccesses(shader, options.classes)) {
    const resources = flaggedResources(access);
    const positions = resources.flatMap((resource) => resource.positions);
    const selectors = positions.flatMap((position) => {
      const handle = access.sources[position];
      const mask = options.comparedComponents?.(access, handle) ?? ~0;
      // Constants, undefs and absent sources are in no block, and cannot differ.
      return selectorsOf(handle).filter((selector, index) => selector.block && mask & (1 << index));
    });
    if (selectors.length === 0) continue;
    if (options.wholeQuads && access.op === Op.tex_sample) takeGradients(shader, access);
    const serve = options.wholeQuads && access.info.convergent ? serveInEveryLane : serveInTurn;
    serve(new Builder(shader).moveBefore(access), access, positions, new Set(selectors));
    for (const { clearFlag } of resources) clearFlag();
    changed = true;
  }
  return changed;
}

/** A bias of the level of detail is the same as a scale of the gradients. */
function takeGradients(shader: Shader, sample: Instr): void {
  const builder = new Builder(shader).moveBefore(sample);
  const set = (name: string, value: Instr): void =>
    sample.setSource(
      sample.info.sources.findIndex((source) => source.name === name),
      value,
    );
  const axes = builder.split(sample.source("coord")!).slice(0, sample.get(Attribute.array) ? -1 : undefined);
  const bias = sample.source("bias");
  const scaled = (gradient: Instr): Instr => (bias ? builder.fmul(gradient, builder.fexp2(bias)) : gradient);
  set("ddx", builder.vec(axes.map((axis) => scaled(builder.ddx(axis)))));
  set("ddy", builder.vec(axes.map((axis) => scaled(builder.ddy(axis)))));
  set("bias", builder.absent);
  shader.changeOp(sample, Op.tex_sample_grad);
}

function serveInTurn(builder: Builder, access: Instr, positions: number[], selectors: Set<Instr>): void {
  const loop = builder.beginLoop();
  const { chosen, matches } = choose(builder, selectors, (selector) => builder.readFirstInvocation(selector));
  builder.beginIf(matches);
  moveAccess(builder, access, positions, chosen);
  builder.break();
  if (access.useCount > 0) access.replaceUsesWith(builder.exitPhi(loop, [access]));
}

/** No lane leaves before the last round. Each keeps the result of the round that served its own resource. */
function serveInEveryLane(builder: Builder, access: Instr, positions: number[], selectors: Set<Instr>): void {
  const users = access.users();
  const loop = builder.beginLoop();
  const waiting = builder.headerPhi(loop, builder.bool(true));
  const earlier = Array.from({ length: access.components }, () =>
    builder.headerPhi(loop, builder.undef(access.bits)),
  );
  const lane = builder.findLsb(builder.ballot(waiting));
  const { chosen, matches } = choose(builder, selectors, (selector) =>
    builder.readInvocation(selector, lane),
  );
  moveAccess(builder, access, positions, chosen);

  const kept = earlier.map((phi, i) => builder.bcsel(matches, builder.extract(access, i), phi));
  const stillWaiting = builder.iand(waiting, builder.inot(matches));
  earlier.forEach((phi, i) => phi.setSource(1, kept[i]));
  waiting.setSource(1, stillWaiting);
  builder.beginIf(builder.inot(builder.voteAny(stillWaiting)));
  builder.break();

  const results = kept.map((value) => builder.exitPhi(loop, [value]));
  const result = builder.moveAfter(loop).vec(results);
  for (const user of users) user.replaceSource(access, result);
}

/** One lane's value of each selector, and whether a lane has all the same. */
function choose(
  builder: Builder,
  selectors: Set<Instr>,
  read: (selector: Instr) => Instr,
): { chosen: Map<Instr, Instr>; matches: Instr } {
  const chosen = new Map<Instr, Instr>();
  let matches: Instr | undefined;
  for (const selector of selectors) {
    chosen.set(selector, read(selector));
    const equal = builder.ieq(selector, chosen.get(selector)!);
    matches = matches ? builder.iand(matches, equal) : equal;
  }
  return { chosen, matches: matches! };
}

function moveAccess(builder: Builder, access: Instr, positions: number[], chosen: Map<Instr, Instr>): void {
  for (const handle of new Set(positions.map((position) => access.sources[position]))) {
    const uniform = rebuildHandle(builder, handle, chosen);
    // Every use changes: a combined sampler is its texture's handle, even if only one of them is flagged.
    access.replaceSource(handle, uniform);
    removeUnusedPath(handle);
  }
  access.moveTo(builder.block);
}

function rebuildHandle(builder: Builder, handle: Instr, replacements: Map<Instr, Instr>): Instr {
  if (!selectorsOf(handle).some((selector) => replacements.has(selector))) return handle;
  if (handle.op === Op.resource_index) {
    return builder.resourceIndex(handle.variable!, replacements.get(handle.sources[0])!);
  }
  if (handle.info.kind !== "deref") return replacements.get(handle)!;

  const choosing = descriptorSteps(handle);
  const [root, ...steps] = derefPath(handle);
  return steps.reduce((parent, step) => {
    const replacement = choosing.includes(step) ? replacements.get(step.sources[1]) : undefined;
    return replacement ? builder.derefArray(parent, replacement) : repeatStep(builder, parent, step);
  }, root);
}
