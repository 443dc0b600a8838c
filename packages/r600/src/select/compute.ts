import { Attribute, Op, type Instr } from "@wavesmith/ir";
import { packRegister, SPI_COMPUTE_INPUT_CNTL, SQ_LDS_ALLOC } from "@wavesmith/isa/r600";
import { checkCount } from "../abi/bindings.ts";
import type { Operand } from "../machine/operand.ts";
import { driverWords } from "./constants.ts";
import type { Context } from "./context.ts";
import type { StageInterface, StageSelector } from "./stage.ts";

const MOST_INVOCATIONS = 1024;

export class ComputeSelector implements StageSelector {
  private readonly context: Context;
  /** The local id in R0, and the workgroup's in R1. */
  private readonly ids: Operand[][];

  constructor(context: Context) {
    this.context = context;
    this.ids = [0, 1].map((gpr) => [0, 1, 2].map((channel) => context.input(channel, gpr)));
    context.program.inputGprs = this.ids.length;
  }

  load({ op }: Instr): readonly Operand[] | undefined {
    if (op === Op.load_local_invocation_id) return this.ids[0];
    if (op === Op.load_workgroup_id) return this.ids[1];
    return op === Op.load_num_workgroups
      ? driverWords(this.context, { kind: "workgroup-count" }, 3)
      : undefined;
  }

  store(): void {
    this.context.refuse("an output of a compute shader");
  }

  finish(): StageInterface {
    const { shader, chip } = this.context;
    const [x, y, z] = shader.workgroupSize;
    const ldsBytes = shader.get(Attribute.shared_size);
    checkCount(x * y * z, MOST_INVOCATIONS, "invocations in a workgroup");
    checkCount(ldsBytes, chip.ldsBytes, "bytes of shared memory");
    const registers = {
      SQ_LDS_ALLOC: packRegister(SQ_LDS_ALLOC, chip.class, {
        words: Math.ceil(ldsBytes / 4),
        waves: Math.ceil((x * y * z) / chip.waveSize),
      }),
      SPI_COMPUTE_NUM_THREAD_X: x,
      SPI_COMPUTE_NUM_THREAD_Y: y,
      SPI_COMPUTE_NUM_THREAD_Z: z,
      SPI_COMPUTE_INPUT_CNTL: packRegister(SPI_COMPUTE_INPUT_CNTL, chip.class, {
        localId: true,
        workgroupId: true,
        disableIndexPack: true,
      }),
    };
    return { resources: "SQ_PGM_RESOURCES_LS", registers, layout: {} };
  }
}
