/** Starts the waves of a compute shader. */
import { SPI_COMPUTE_INPUT_CNTL, SQ_LDS_ALLOC } from "@wavesmith/isa/r600";
import { LARGEST_WORKGROUP, type Triple } from "../../core/engine.ts";
import { badProgram, EmulatorError } from "../../core/error.ts";
import type { Listing } from "../listing.ts";
import type { Slots } from "../memory/slots.ts";
import { WaveState, Workgroup } from "../state.ts";

export class ComputeStage {
  readonly listing: Listing;
  private readonly size: readonly number[];
  private readonly lanes: number;
  private readonly ldsWords: number;

  constructor(listing: Listing) {
    const { chip } = listing.settings;
    if (!chip.features.compute) throw new EmulatorError("unsupported", `${chip.name} has no compute shaders`);
    const { words, waves } = listing.register(SQ_LDS_ALLOC);
    this.listing = listing;
    this.size = ["X", "Y", "Z"].map((axis) => listing.word(`SPI_COMPUTE_NUM_THREAD_${axis}`));
    this.lanes = this.size.reduce((product, side) => product * side);
    this.ldsWords = words;
    if (this.lanes < 1 || this.lanes > LARGEST_WORKGROUP)
      throw new EmulatorError("limit", `a workgroup has 1 to ${LARGEST_WORKGROUP} lanes, not ${this.lanes}`);
    if (4 * words > chip.ldsBytes)
      throw new EmulatorError(
        "limit",
        `the shader declares ${4 * words} bytes of LDS, but ${chip.name} has ${chip.ldsBytes}`,
      );
    if (waves * chip.waveSize < this.lanes)
      throw badProgram(`SQ_LDS_ALLOC declares ${waves} waves, which cannot hold ${this.lanes} lanes`);
  }

  startWorkgroup(id: Triple, slots: Slots): WaveState[] {
    const { settings } = this.listing;
    const { chip, gprs } = settings;
    const { localId, workgroupId } = this.listing.register(SPI_COMPUTE_INPUT_CNTL);
    const workgroup = new Workgroup(this.ldsWords);
    const strides = [1, this.size[0], this.size[0] * this.size[1]];
    return Array.from({ length: Math.ceil(this.lanes / chip.waveSize) }, (_, index) => {
      const first = index * chip.waveSize;
      const wave = new WaveState(
        settings,
        slots,
        { stage: "compute" },
        Math.min(this.lanes - first, chip.waveSize),
        workgroup,
      );
      for (const [axis, side] of this.size.entries()) {
        if (localId)
          wave.rows.fillWords(gprs.row(0, axis), (lane) => Math.floor((first + lane) / strides[axis]) % side);
        if (workgroupId) wave.rows.fill(gprs.row(1, axis), id[axis]);
      }
      return wave;
    });
  }
}
