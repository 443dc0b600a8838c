/** The registers that a compute wave starts with, and those that dispatch it. */
import { Op, type Shader } from "@wavesmith/ir";
import {
  COMPUTE_NUM_THREAD,
  COMPUTE_PGM_RSRC1,
  COMPUTE_PGM_RSRC2,
  COMPUTE_PGM_RSRC3,
  COMPUTE_TMPRING_SIZE,
  Generation,
  packRegister,
} from "@wavesmith/isa";
import type { Program } from "../machine/program.ts";
import type { Value } from "../machine/value.ts";
import { Arguments, SCRATCH_SGPR } from "./arguments.ts";
import type { Needs } from "./needs.ts";
import type { WaveResources } from "./registers.ts";

const MAX_USER_SGPRS = 16;
const AXES = [0, 1, 2];

export class ComputeArguments extends Arguments {
  readonly stage = "compute";
  readonly workgroupCount: readonly Value[] = [];
  readonly workgroupId: readonly (Value | undefined)[];
  readonly workgroupInfo: Value | undefined = undefined;
  /** One for each axis up to the last that is read; from GFX11, one that packs them all. */
  readonly localIds: readonly Value[];
  private readonly lastLocalId: number;
  private readonly userSgprs: number;

  constructor(program: Program, shader: Shader, needs: Needs) {
    const needsCount = needs.reads(Op.load_num_workgroups);
    const end = MAX_USER_SGPRS - (needsCount ? AXES.length : 0);
    super(program, shader, needs, { first: SCRATCH_SGPR + 2, end });
    this.keepScratchSgprs();
    if (needsCount) {
      this.workgroupCount = [
        this.user({ kind: "workgroup-count", sgpr: this.sgprs }),
        this.sgpr(),
        this.sgpr(),
      ];
    }
    this.userSgprs = this.sgprs;

    const workgroupAxes = needs.components(Op.load_workgroup_id);
    this.workgroupId = AXES.map((axis) => (workgroupAxes & (1 << axis) ? this.sgpr() : undefined));
    this.workgroupInfo = needs.reads(Op.load_subgroup_id) ? this.sgpr() : undefined;
    this.lastLocalId = 31 - Math.clz32(needs.components(Op.load_local_invocation_id) | 1);
    const vgprs = program.generation >= Generation.gfx11 ? 1 : this.lastLocalId + 1;
    this.localIds = AXES.slice(0, vgprs).map((axis) => this.vgpr(axis));
  }

  stateRegisters(resources: WaveResources): Record<string, number> {
    const { generation } = this.program;
    const { vgprs, sgprs, sharedVgprs, ldsSize, scratchSize } = resources;
    const registers: Record<string, number> = {
      COMPUTE_PGM_RSRC1: packRegister(COMPUTE_PGM_RSRC1, generation, {
        vgprs,
        sgprs,
        ...resources.floatModes,
        dx10Clamp: true,
        wgpMode: true,
        memOrdered: true,
      }),
      COMPUTE_PGM_RSRC2: packRegister(COMPUTE_PGM_RSRC2, generation, {
        scratchEnable: scratchSize > 0,
        userSgprs: this.userSgprs,
        workgroupIdX: this.workgroupId[0] !== undefined,
        workgroupIdY: this.workgroupId[1] !== undefined,
        workgroupIdZ: this.workgroupId[2] !== undefined,
        workgroupInfo: this.workgroupInfo !== undefined,
        lastLocalId: this.lastLocalId,
        ldsSize,
      }),
    };
    if (generation >= Generation.gfx10)
      registers.COMPUTE_PGM_RSRC3 = packRegister(COMPUTE_PGM_RSRC3, generation, { sharedVgprs });
    this.shader.workgroupSize.forEach((full, axis) => {
      registers[`COMPUTE_NUM_THREAD_${"XYZ"[axis]}`] = packRegister(COMPUTE_NUM_THREAD, generation, { full });
    });
    if (scratchSize > 0)
      registers.COMPUTE_TMPRING_SIZE = packRegister(COMPUTE_TMPRING_SIZE, generation, {
        waveSize: scratchSize,
      });
    return registers;
  }
}
