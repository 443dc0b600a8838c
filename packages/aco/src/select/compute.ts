/** What only compute shaders have. */
import { Op, type Instr } from "@wavesmith/ir";
import { fieldPosition, Generation, M0, Opcode, PACKED_LOCAL_ID, WORKGROUP_INFO } from "@wavesmith/isa";
import type { ComputeArguments } from "../abi/compute.ts";
import { constant, fixed, type Value } from "../machine/value.ts";
import type { Context } from "./context.ts";
import type { StageSelector } from "./stage.ts";

/** Before GFX10.3, the wave's index is this many low bits of the ordered-append field. */
const WAVE_INDEX_BITS = 6;

export class ComputeSelector implements StageSelector {
  private readonly context: Context;
  private readonly args: ComputeArguments;

  constructor(context: Context, args: ComputeArguments) {
    this.context = context;
    this.args = args;
  }

  enter(): void {
    const { context } = this;
    context.defineArguments();
    // Before GFX9, M0 bounds every LDS access.
    if (context.generation < Generation.gfx9 && context.program.ldsBytes > 0) {
      context.add(Opcode.s_mov_b32, [fixed(M0, 1)], [constant(-1)]);
    }
  }

  /** Components that nothing reads are zero. */
  select({ op }: Instr): readonly Value[] | undefined {
    const { context, args } = this;
    switch (op) {
      case Op.load_local_invocation_id:
        return this.localIds();
      case Op.load_workgroup_id:
        return args.workgroupId.map((id) => id ?? constant(0));
      case Op.load_num_workgroups:
        return args.workgroupCount;
      case Op.load_subgroup_id: {
        const field = fieldPosition(WORKGROUP_INFO, context.generation, "waveIndex");
        const { shift } = field ?? fieldPosition(WORKGROUP_INFO, context.generation, "orderedAppend")!;
        return [context.bitField(args.workgroupInfo!, shift, field?.width ?? WAVE_INDEX_BITS)];
      }
      default:
        return undefined;
    }
  }

  leave(): void {}

  private localIds(): Value[] {
    const { context } = this;
    const { localIds } = this.args;
    const [, height, depth] = context.shader.workgroupSize;
    return (["x", "y", "z"] as const).map((name, axis) => {
      const field = fieldPosition(PACKED_LOCAL_ID, context.generation, name);
      const isAlone = axis === 0 && height * depth === 1;
      return field && !isAlone
        ? context.bitField(localIds[0], field.shift, field.width)
        : (localIds[axis] ?? constant(0));
    });
  }
}
