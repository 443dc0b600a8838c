import { printShader } from "@wavesmith/ir";
import { findFault, type Fault, type Target } from "./compare.ts";
import type { RandomProgram } from "./generate.ts";
import { shrink } from "./shrink.ts";

/** A fault that needs register pressure leaves a large program, whose every edit would take minutes to try. */
const SHRINK_SECONDS = 60;

/** Equal for faults that probably have one cause: all mismatches, or errors that differ only in their details. */
export function faultSignature({ kind, message }: Fault): string {
  return kind === "mismatch"
    ? kind
    : message
        .split(/\n| \(in `/)[0]
        .replace(/0x[\da-f]+|\d+|free:|loose:/g, "")
        .slice(0, 90);
}

/** The fault as a comment, then the smallest program found that still shows it, as text IR. */
export function shrunkReport(program: RandomProgram, target: Target, fault: Fault): string {
  let last = fault;
  const shader = shrink(
    program.shader,
    (candidate) => {
      const found = findFault({ ...program, shader: candidate }, target);
      if (!found || faultSignature(found) !== faultSignature(fault)) return false;
      last = found;
      return true;
    },
    SHRINK_SECONDS,
  );
  const limit = program.maxVgprs === undefined ? "" : `, at most ${program.maxVgprs} VGPRs`;
  const heading = `seed ${program.seed} on ${target.name}, wave${target.waveSize}${limit}: ${last.message}`;
  return `${heading.replace(/^/gm, "# ")}\n${printShader(shader, { positions: false })}`;
}
