import { EmulatorError } from "../core/error.ts";

export function unsupported(what: string): EmulatorError {
  return new EmulatorError("unsupported", `the emulator does not run ${what}`);
}
