import type { ShaderBinary } from "@wavesmith/isa";
import type { Dispatch, Engine, RunStatistics } from "../core/engine.ts";
import { EmulatorError } from "../core/error.ts";

/** Runs and checks GCN and RDNA machine code. */
export class GcnEngine implements Engine {
  private readonly binary: ShaderBinary;

  constructor(binary: ShaderBinary) {
    this.binary = binary;
  }

  dispatch(_dispatch: Dispatch): RunStatistics {
    throw new EmulatorError("unsupported", `the emulator cannot run ${this.binary.target} code`);
  }
}
