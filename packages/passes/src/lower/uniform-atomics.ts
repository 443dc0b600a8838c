/**
 * Where every lane applies an atomic to one address, the wave combines its data first and one lane does the atomic.
 * Each lane's result is then what it would have seen, had the lanes gone in order.
 */
import {
  atomicInfo,
  Attribute,
  Builder,
  Divergence,
  Op,
  opInfo,
  Stage,
  walkOps,
  type Instr,
  type Shader,
} from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { ATOMIC_INTRINSICS } from "./atomics.ts";

function optUniformAtomics(shader: Shader): boolean {
  if (shader.workgroupSize.every((extent) => extent === 1)) return false;
  if (!shader.mayContainAny(ATOMIC_INTRINSICS)) return false;
  const divergence = new Divergence(shader);
  const found: Instr[] = [];
  walkOps(shader.body, ATOMIC_INTRINSICS, (instr) => {
    if (reductionOf(instr) === undefined) return;
    const address = instr.sources.slice(0, instr.info.dataSource);
    if (!address.some((source) => divergence.isDivergent(source)) && !runsInOneLane(instr, divergence)) {
      found.push(instr);
    }
  });
  const b = new Builder(shader);
  for (const atomic of found) combineAcrossWave(b.moveBefore(atomic), atomic);
  return found.length > 0;
}

export const OPT_UNIFORM_ATOMICS = definePass({
  name: "opt-uniform-atomics",
  doc: "Combines a wave's atomics on one address into a reduction and a single atomic.",
  stages: [Stage.compute, Stage.task],
  run: optUniformAtomics,
});

/** The ALU op of the old value and the data, if that is all that the atomic stores and order cannot matter. */
function reductionOf(atomic: Instr): Op | undefined {
  const { stores } = atomicInfo(atomic.get(Attribute.atomic_op));
  if (typeof stores !== "object" || stores.sources[0] !== "old" || stores.sources[1] !== "data")
    return undefined;
  const { associative, commutative, identity, result } = opInfo(stores.op);
  return associative && commutative && identity !== undefined && result!.base !== "float"
    ? stores.op
    : undefined;
}

/** Whether the shader seems to have chosen a lane itself. A wrong guess only costs speed. */
function runsInOneLane(instr: Instr, divergence: Divergence): boolean {
  const choosesLane = (condition: Instr): boolean => {
    if (condition.op === Op.iand)
      return condition.sources.some((part) => part.op === Op.elect || isLaneTest(part));
    return condition.op === Op.elect || isLaneTest(condition);
  };
  const isLaneTest = (test: Instr): boolean => test.op === Op.ieq && divergence.isDivergent(test);
  for (let block = instr.block!; block.owner; block = block.parent!) {
    const { op, bodies, sources } = block.owner;
    if (op === Op.if && block === bodies[0] && choosesLane(sources[0])) return true;
  }
  return false;
}

function combineAcrossWave(b: Builder, atomic: Instr): void {
  const reduction = reductionOf(atomic)!;
  const position = atomic.info.dataSource!;
  const data = atomic.sources[position];
  const sources = atomic.sources.slice();
  sources[position] = b.reduce(data, { reduction });

  const chosen = b.beginIf(b.elect());
  const old = b.intrinsicLike(atomic, atomic.op, sources);
  b.end(chosen);
  if (atomic.useCount > 0) {
    const first = b.readFirstInvocation(b.exitPhi(chosen, [old, b.undef(old.bits)]));
    atomic.replaceUsesWith(b.alu(reduction, [first, b.exclusiveScan(data, { reduction })]));
  }
  atomic.remove();
}
