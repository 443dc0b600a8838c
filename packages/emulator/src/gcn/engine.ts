/** Dispatches compute shaders. */
import {
  COMPUTE_NUM_THREAD,
  COMPUTE_PGM_RSRC1,
  COMPUTE_PGM_RSRC2,
  COMPUTE_PGM_RSRC3,
  COMPUTE_TMPRING_SIZE,
  Generation,
  PACKED_LOCAL_ID,
  packRegister,
  VGPR0,
  WORKGROUP_INFO,
  type ComputePgmRsrc2Fields,
  type ShaderBinary,
} from "@wavesmith/isa";
import {
  LARGEST_WORKGROUP,
  type Dispatch,
  type Engine,
  type RunStatistics,
  type Triple,
} from "../core/engine.ts";
import { EmulatorError } from "../core/error.ts";
import { runWorkgroups } from "../core/scheduler.ts";
import { Driver } from "./driver/driver.ts";
import { ShaderRegisters } from "./driver/settings.ts";
import { Listing } from "./program.ts";
import { rowOf, type WaveState } from "./state.ts";
import type { Wave } from "./wave.ts";

/** Runs and checks GCN and RDNA machine code. It knows only what a driver would be told. */
export class GcnEngine implements Engine {
  private readonly listing: Listing;
  private readonly generation: Generation;
  private readonly inputs: ComputePgmRsrc2Fields;
  /** For each VGPR that holds local ids, its word in each invocation. */
  private readonly localIds: readonly Int32Array[];

  constructor(binary: ShaderBinary) {
    const registers = new ShaderRegisters(binary, "compute");
    const mode = registers.read(COMPUTE_PGM_RSRC1);
    this.inputs = registers.read(COMPUTE_PGM_RSRC2);
    const [x, y, z] = ["X", "Y", "Z"].map(
      (axis) => registers.read(COMPUTE_NUM_THREAD, `COMPUTE_NUM_THREAD_${axis}`).full,
    );
    if (x * y * z < 1 || x * y * z > LARGEST_WORKGROUP) {
      const reason = `a workgroup has 1 to ${LARGEST_WORKGROUP} invocations, not ${x} x ${y} x ${z}`;
      throw new EmulatorError("limit", reason);
    }
    const floatMode =
      mode.round32 | (mode.round16And64 << 2) | (mode.denormal32 << 4) | (mode.denormal16And64 << 6);
    const fields = { ...mode, ...this.inputs, ...registers.optional(COMPUTE_PGM_RSRC3), floatMode };
    this.listing = new Listing(binary, registers.settings(fields, 0, COMPUTE_TMPRING_SIZE));
    this.generation = registers.chip.generation;
    this.localIds = this.listLocalIds([x, y, z]);
  }

  dispatch(dispatch: Dispatch): RunStatistics {
    const driver = new Driver(this.listing, dispatch);
    try {
      driver.upload(({ kind }) => (kind === "workgroup-count" ? dispatch.workgroups : undefined));
      return runWorkgroups(dispatch, (id) => this.startWorkgroup(driver, id));
    } finally {
      driver.release();
    }
  }

  private startWorkgroup(driver: Driver, id: Triple): Wave[] {
    const { waveSize } = this.listing.settings;
    const lds = driver.createLds();
    const count = Math.ceil(this.localIds[0].length / waveSize);
    return Array.from({ length: count }, (_, index) => {
      const wave = driver.createWave();
      wave.state.lds = lds;
      driver.setSystemSgprs(wave.state, this.systemSgprs(id, index, count));
      this.setLocalIds(wave.state, index * waveSize);
      return wave;
    });
  }

  private systemSgprs(id: Triple, index: number, count: number): number[] {
    const { inputs, generation } = this;
    const enabled = [inputs.workgroupIdX, inputs.workgroupIdY, inputs.workgroupIdZ];
    const words = id.filter((_, axis) => enabled[axis]);
    if (inputs.workgroupInfo) {
      // From GFX10.3 only `waveIndex` can be relied on.
      const orderedAppend = generation < Generation.gfx10_3 ? index : 0;
      const fields = { waves: count, orderedAppend, waveIndex: index, firstWave: index === 0 };
      words.push(packRegister(WORKGROUP_INFO, generation, fields));
    }
    return words;
  }

  /** Lanes past the end of the workgroup stay inactive and unwritten. */
  private setLocalIds(wave: WaveState, firstInvocation: number): void {
    const lanes = Math.min(wave.size, this.localIds[0].length - firstInvocation);
    wave.activateLanes(lanes);
    for (const [vgpr, words] of this.localIds.entries()) {
      const row = rowOf(VGPR0 + vgpr);
      wave.i32.set(words.subarray(firstInvocation, firstInvocation + lanes), row);
      wave.defineLanes(row, lanes);
    }
  }

  private listLocalIds([width, height, depth]: Triple): Int32Array[] {
    const each = (word: (invocation: number) => number): Int32Array =>
      Int32Array.from({ length: width * height * depth }, (_, invocation) => word(invocation));
    const axes = [
      each((invocation) => invocation % width),
      each((invocation) => Math.floor(invocation / width) % height),
      each((invocation) => Math.floor(invocation / (width * height))),
    ].slice(0, this.inputs.lastLocalId + 1);
    if (this.generation < Generation.gfx11) return axes;
    const packed = each((invocation) => {
      const [x, y = 0, z = 0] = axes.map((ids) => ids[invocation]);
      return packRegister(PACKED_LOCAL_ID, this.generation, { x, y, z });
    });
    return [packed];
  }
}
