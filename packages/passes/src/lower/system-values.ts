/**
 * Computes the compute and task system values that hardware does not supply, from those that it does:
 * the local id, the workgroup's id, the number of workgroups, and the subgroup's and the lane's ids.
 */
import { Attribute, Builder, Op, OpSet, Scope, Stage, walkOps, type Instr, type Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import type { TargetOptions } from "../frame/target.ts";
import { replaceComponents, usedComponents } from "./vectors.ts";

const LOWERED_OPS = OpSet.of(
  Op.load_local_invocation_id,
  Op.load_global_invocation_id,
  Op.load_local_invocation_index,
  Op.load_subgroup_size,
  Op.load_num_subgroups,
  Op.load_subgroup_id,
  Op.barrier,
);

function lowerSystemValues(shader: Shader, { waveSize }: TargetOptions): boolean {
  if (!shader.mayContainAny(LOWERED_OPS)) return false;
  const b = new Builder(shader, { numbering: true, expected: 0 });
  const size = shader.workgroupSize;
  const subgroups = Math.ceil((size[0] * size[1] * size[2]) / waveSize);
  const isOneWave = subgroups === 1 && (shader.stage === Stage.compute || shader.stage === Stage.task);
  const flatAxes = size.reduce((mask, extent, axis) => (extent === 1 ? mask | (1 << axis) : mask), 0);

  let changed = false;
  walkOps(shader.body, LOWERED_OPS, (instr) => {
    switch (instr.op) {
      case Op.load_local_invocation_id:
        if (!(usedComponents(instr) & flatAxes)) return;
        replaceComponents(b.moveBefore(instr), instr, (axis) => localId(b, axis));
        break;
      case Op.load_global_invocation_id:
        replaceComponents(b.moveBefore(instr), instr, (axis) => globalId(b, axis));
        break;
      case Op.load_local_invocation_index:
        instr.replaceWith(localIndex(b.moveBefore(instr)));
        break;
      case Op.load_subgroup_size:
        instr.replaceWith(b.int(waveSize));
        break;
      case Op.load_num_subgroups:
        instr.replaceWith(b.int(subgroups));
        break;
      case Op.load_subgroup_id:
        if (!isOneWave) return;
        instr.replaceWith(b.int(0));
        break;
      case Op.barrier:
        if (!isOneWave || !narrowToSubgroup(instr)) return;
        break;
      default:
        return;
    }
    changed = true;
  });
  return changed;
}

export const LOWER_SYSTEM_VALUES = definePass({
  name: "lower-system-values",
  doc: "Computes ids and subgroup sizes from what hardware supplies, and narrows a lone wave's barriers.",
  run: (shader, _, target) => lowerSystemValues(shader, target),
});

function localId(b: Builder, axis: number): Instr {
  return b.shader.workgroupSize[axis] === 1 ? b.int(0) : b.extract(b.loadLocalInvocationId(), axis);
}

function globalId(b: Builder, axis: number): Instr {
  const group = b.extract(b.loadWorkgroupId(), axis);
  const extent = b.shader.workgroupSize[axis];
  return extent === 1 ? group : b.iadd(b.imul(group, b.int(extent)), localId(b, axis));
}

function localIndex(b: Builder): Instr {
  let index: Instr | undefined;
  for (let axis = 2; axis >= 0; axis--) {
    const extent = b.shader.workgroupSize[axis];
    if (extent > 1) index = index ? b.iadd(b.imul(index, b.int(extent)), localId(b, axis)) : localId(b, axis);
  }
  return index ?? b.int(0);
}

function narrowToSubgroup(barrier: Instr): boolean {
  let narrowed = false;
  for (const scope of [Attribute.execution_scope, Attribute.memory_scope] as const) {
    if (barrier.get(scope) !== Scope.workgroup) continue;
    barrier.set(scope, Scope.subgroup);
    narrowed = true;
  }
  return narrowed;
}
