import type { ShaderBinary } from "@wavesmith/isa";
import type { Dispatch, Engine, RunStatistics } from "../core/engine.ts";
import { runWorkgroups } from "../core/scheduler.ts";
import { Driver } from "./driver/driver.ts";
import { readSettings, type Settings } from "./driver/settings.ts";
import { Listing, Program } from "./program.ts";
import { Wave } from "./wave.ts";

/** Runs and checks GCN and RDNA machine code. It knows only what a driver would be told. */
export class GcnEngine implements Engine {
  private readonly binary: ShaderBinary;
  private readonly settings: Settings;
  private readonly listing: Listing;

  constructor(binary: ShaderBinary) {
    this.binary = binary;
    this.settings = readSettings(binary);
    this.listing = new Listing(binary, this.settings);
  }

  dispatch(dispatch: Dispatch): RunStatistics {
    const program = new Program(this.listing, this.settings);
    const driver = new Driver(this.binary, this.settings, dispatch);
    try {
      driver.upload();
      return runWorkgroups(dispatch, (id) =>
        driver.startWorkgroup(id).map((state) => new Wave(state, program, driver)),
      );
    } finally {
      driver.release();
    }
  }
}
