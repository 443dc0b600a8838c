/** For targets on which a helper lane's writes would reach memory: skips them in those lanes. */
import { Builder, EXTERNAL_MODES, Op, Stage, walk, type Instr, type Shader } from "@wavesmith/ir";
import { definePass } from "../frame/pass.ts";
import { modesWritten } from "../memory/accesses.ts";

export interface HelperWritesOptions {
  readonly lowerPlainStores: boolean;
}

export const LOWER_HELPER_WRITES = definePass<HelperWritesOptions>({
  name: "lower-helper-writes",
  doc: "Keeps helper lanes from performing atomics on buffers, images and global memory, lowered or not.",
  stages: [Stage.fragment],
  options: { lowerPlainStores: { kind: "boolean", default: false, doc: "Whether to guard stores as well." } },
  run: lowerHelperWrites,
});

function lowerHelperWrites(shader: Shader, { lowerPlainStores }: HelperWritesOptions): boolean {
  const builder = new Builder(shader);
  let changed = false;
  walk(shader.body, (instr) => {
    const isPlainStore = !instr.info.result;
    if (!(modesWritten(instr) & EXTERNAL_MODES) || (isPlainStore && !lowerPlainStores)) return;
    if (isGuarded(instr)) return;

    builder.moveBefore(instr);
    const guard = builder.beginIf(builder.inot(builder.isHelperInvocation()));
    instr.moveTo(builder.block);
    if (instr.useCount > 0) {
      instr.replaceUsesWith(builder.exitPhi(guard, [instr, builder.undef(instr.bits, instr.components)]));
    }
    changed = true;
  });
  return changed;
}

/** Whether the write stands as this pass leaves it, with no room for a demote since the test. */
function isGuarded(write: Instr): boolean {
  const guard = write.block!.owner;
  if (guard?.op !== Op.if || guard.bodies[0].first !== write) return false;
  const [condition] = guard.sources;
  if (condition.op !== Op.inot || guard.previous !== condition) return false;
  return condition.sources[0].op === Op.is_helper_invocation && condition.previous === condition.sources[0];
}
