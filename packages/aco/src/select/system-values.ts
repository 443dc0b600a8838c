import { Op, type Instr } from "@wavesmith/ir";
import { fieldPosition, PACKED_LOCAL_ID, WORKGROUP_INFO } from "@wavesmith/isa";
import { constant, type Value } from "../machine/value.ts";
import type { Context } from "./context.ts";
import { laneIndex } from "./lanes.ts";

/** Before GFX10.3, the wave's index is this many low bits of the ordered-append field. */
const WAVE_INDEX_BITS = 6;

/** The components of a system value, or undefined if a compute wave does not have it. Unread ones are zero. */
export function selectSystemValue(context: Context, { op }: Instr): readonly Value[] | undefined {
  const args = context.arguments;
  switch (op) {
    case Op.load_local_invocation_id:
      return localIds(context);
    case Op.load_workgroup_id:
      return args.workgroupId.map((id) => id ?? constant(0));
    case Op.load_num_workgroups:
      return args.workgroupCount;
    case Op.load_subgroup_invocation:
      return [laneIndex(context)];
    case Op.load_subgroup_id: {
      const field = fieldPosition(WORKGROUP_INFO, context.generation, "waveIndex");
      const { shift } = field ?? fieldPosition(WORKGROUP_INFO, context.generation, "orderedAppend")!;
      return [context.bitField(args.workgroupInfo!, shift, field?.width ?? WAVE_INDEX_BITS)];
    }
    default:
      return undefined;
  }
}

function localIds(context: Context): Value[] {
  const { localIds } = context.arguments;
  const [, height, depth] = context.shader.workgroupSize;
  return (["x", "y", "z"] as const).map((name, axis) => {
    const field = fieldPosition(PACKED_LOCAL_ID, context.generation, name);
    const isAlone = axis === 0 && height * depth === 1;
    return field && !isAlone
      ? context.bitField(localIds[0], field.shift, field.width)
      : (localIds[axis] ?? constant(0));
  });
}
