import { Attribute } from "@wavesmith/ir";
import type { Dispatch } from "../core/engine.ts";
import { EmulatorError } from "../core/error.ts";
import type { Environment } from "./wave.ts";

/** The resources that a dispatch binds. */
export function boundEnvironment(dispatch: Dispatch): Environment {
  const { memory, bindings, workgroups, pushConstants = new Uint8Array() } = dispatch;
  return {
    workgroups,
    pushConstants: new DataView(pushConstants.buffer, pushConstants.byteOffset, pushConstants.byteLength),
    helpersWrite: false,
    descriptor: (part, variable, element) =>
      bindings.get(part, variable.get(Attribute.set), variable.get(Attribute.binding), element),
    global(address, size) {
      const buffer = memory.access(address, size);
      return { view: buffer.view, at: address - buffer.address };
    },
    systemValue({ info }) {
      throw new EmulatorError("bad-program", `a compute shader cannot use ${info.name}`);
    },
    input() {
      throw new EmulatorError("bad-program", "a compute shader has no inputs");
    },
  };
}
