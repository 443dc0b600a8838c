import { EmulatorError } from "../core/error.ts";

export function badProgram(reason: string, lane?: number): EmulatorError {
  return new EmulatorError("bad-program", reason, lane === undefined ? {} : { lane });
}

export function unsupported(what: string): EmulatorError {
  return new EmulatorError("unsupported", `the emulator does not run ${what}`);
}
