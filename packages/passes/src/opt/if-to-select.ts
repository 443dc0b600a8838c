/**
 * Runs both arms of a small if and selects between their results. An if that holds only a little such code
 * and another if is joined with that one, under both conditions.
 */
import { Builder, Op, type Block, type Instr, type Shader } from "@wavesmith/ir";
import { canSpeculate, costOf } from "../frame/cost.ts";
import { definePass } from "../frame/pass.ts";
import { moveTail, select } from "../frame/structure.ts";

export interface IfToSelectOptions {
  readonly limit: number;
}

const USUAL_LIMIT = 12;

export function optIfToSelect(shader: Shader, options: IfToSelectOptions = { limit: USUAL_LIMIT }): boolean {
  return shader.mayContain(Op.if) && flattenBlock(new Builder(shader), shader.body, options.limit);
}

export const OPT_IF_TO_SELECT = definePass<IfToSelectOptions>({
  name: "opt-if-to-select",
  doc: "Replaces small ifs that have no side effects with selects, and joins nested ifs.",
  options: {
    limit: {
      kind: "integer",
      default: USUAL_LIMIT,
      doc: "The most instructions that may run needlessly for one if.",
    },
  },
  run: optIfToSelect,
});

function flattenBlock(b: Builder, block: Block, limit: number): boolean {
  let changed = false;
  for (let instr = block.first; instr; instr = instr.next) {
    const { bodies } = instr;
    for (let i = 0; i < bodies.length; i++) changed = flattenBlock(b, bodies[i], limit) || changed;
    if (instr.op === Op.if && (flatten(b, instr, limit) || joinNested(b, instr, limit))) changed = true;
  }
  return changed;
}

/** The cost of running everything from `first` up to `end`; Infinity if that is unsafe or past the limit. */
function speculationCost(first: Instr | undefined, end: Instr | undefined, limit: number): number {
  let cost = 0;
  for (let instr = first; instr && instr !== end; instr = instr.next) {
    cost += costOf(instr);
    if (cost > limit || !canSpeculate(instr)) return Infinity;
  }
  return cost;
}

function flatten(b: Builder, branch: Instr, limit: number): boolean {
  const first = branch.bodies[0].first;
  const second = branch.bodies[1].first;
  if (speculationCost(first, undefined, limit) + speculationCost(second, undefined, limit) > limit)
    return false;
  moveTail(first, branch.block!, branch);
  moveTail(second, branch.block!, branch);
  b.moveBefore(branch);
  for (const phi of branch.exitPhis())
    phi.replaceWith(select(b, branch.sources[0], phi.sources[0], phi.sources[1]));
  branch.remove();
  return true;
}

/** `if a { ...; if c { X } }` becomes `...; if a & c { X }`, with either arm of each if as the empty one. */
function joinNested(b: Builder, outer: Instr, limit: number): boolean {
  const outerArm = onlyArm(outer);
  if (outerArm === undefined) return false;
  const body = outer.bodies[outerArm];
  let inner = body.last;
  while (inner?.op === Op.phi) inner = inner.previous;
  const innerArm = inner?.op === Op.if ? onlyArm(inner) : undefined;
  if (!inner || innerArm === undefined || speculationCost(body.first, inner, limit) > limit) return false;

  // The two ways round X must give each phi one value.
  const innerPhis = new Set(inner.exitPhis());
  const from = (phi: Instr, arm: number): Instr => {
    const value = phi.sources[outerArm];
    return innerPhis.has(value) ? value.sources[arm] : value;
  };
  const phis = outer.exitPhis();
  const agree = (phi: Instr): boolean => from(phi, 1 - innerArm) === phi.sources[1 - outerArm];
  if (!phis.every(agree)) return false;

  while (body.first !== inner) body.first!.moveTo(outer.block!, outer);
  b.moveBefore(outer);
  const innerCondition = innerArm === outerArm ? inner.sources[0] : b.inot(inner.sources[0]);
  outer.setSource(0, b.alu(outerArm === 0 ? Op.iand : Op.ior, [outer.sources[0], innerCondition]));
  for (const phi of phis) phi.setSource(outerArm, from(phi, innerArm));
  for (const phi of innerPhis) phi.remove();
  moveTail(inner.bodies[innerArm].first, body);
  inner.remove();
  return true;
}

/** The arm that has code, if the other has none. */
function onlyArm({ bodies }: Instr): number | undefined {
  if (!bodies[1].first) return 0;
  return bodies[0].first ? undefined : 1;
}
